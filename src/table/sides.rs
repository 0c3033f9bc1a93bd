//! Who is to move, which under Swap2 is not yet a matter of sides.

use super::live::{Event, Table};
use crate::game::swap2::{self, CHOICE_PLIES, Choice, Step};
use crate::players::balance::plays_swap2;
use crate::storage::Seat;

impl Table {
    fn step_at(&self, cursor: usize) -> Option<Step> {
        self.rules().filter(|rules| plays_swap2(rules))?;
        swap2::step(&self.record.swap2, cursor, self.record.moves.len())
    }

    /// What Swap2 asks for in the position shown.
    pub fn swap2_step(&self) -> Option<Step> {
        self.seat_to_move().and_then(|_| self.step_at(self.cursor()))
    }

    pub(super) fn seat_at(&self, cursor: usize) -> Seat {
        match self.step_at(cursor) {
            Some(Step::Place { by_opener: true } | Step::Choose { by_opener: true }) => self.record.first_seats().x,
            Some(_) => self.record.first_seats().o,
            None => self.record.seats.of(self.plies[cursor].state.turn),
        }
    }

    pub fn seat_to_move(&self) -> Option<Seat> {
        self.ply().filter(|ply| !ply.state.outcome.is_over()).map(|_| self.seat_at(self.cursor()))
    }

    /// What whoever is to move may choose under Swap2.
    pub fn choices(&self) -> &'static [Choice] {
        match self.swap2_step() {
            Some(Step::Choose { by_opener: false }) => &[Choice::X, Choice::O, Choice::More],
            Some(Step::Choose { by_opener: true }) => &[Choice::X, Choice::O],
            _ => &[],
        }
    }

    /// For the person whose turn it is. At any other time the choice is dropped.
    pub fn choose(&mut self, choice: Choice) {
        if self.awaits_human() {
            self.commit_choice(choice);
        }
    }

    pub(super) fn commit_choice(&mut self, choice: Choice) {
        if self.choices().contains(&choice) {
            self.record.set_swap2([&self.record.swap2[..], &[choice]].concat());
            self.events.extend((choice != Choice::More).then_some(Event::SidesChosen));
            self.note_turns();
            self.changed();
        }
    }

    /// Those that came after `cursor` moves.
    pub(super) fn drop_later_choices(&mut self, cursor: usize) {
        let kept = self.record.swap2.iter().zip(CHOICE_PLIES).filter(|&(_, ply)| ply <= cursor);
        self.record.set_swap2(kept.map(|(&choice, _)| choice).collect());
    }
}
