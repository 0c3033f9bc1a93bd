//! Who is to move, which under Swap2 is not yet a matter of sides.

use super::live::{Event, Table};
use crate::game::swap2::{self, CHOICE_PLIES, Choice, Step};
use crate::players::cpu::swap2::plays_swap2;
use crate::storage::Seat;

impl Table {
    fn step_at(&self, cursor: usize) -> Option<Step> {
        self.rules()
            .filter(|rules| plays_swap2(rules) && self.record.start.is_none() && self.record.friend.is_none())?;
        let (choices, length) = (&self.record.swap2, self.record.moves.len());
        // A person who comes back to a choice may make it anew.
        match self.persons_choice_at(cursor).filter(|_| cursor < length) {
            Some(place) => swap2::step(&choices[..place], cursor, cursor),
            None => swap2::step(choices, cursor, length),
        }
    }

    /// Which of the record's choices a person made after `cursor` moves.
    fn persons_choice_at(&self, cursor: usize) -> Option<usize> {
        let seats = self.record.first_seats();
        let mut made = CHOICE_PLIES.into_iter().zip([seats.o, seats.x]).take(self.record.swap2.len());
        made.position(|choice| choice == (cursor, Seat::Human))
    }

    /// Whether there was a person's choice that no move had followed.
    pub(super) fn take_back_choice(&mut self) -> bool {
        let cursor = self.cursor();
        let is_last = cursor == self.record.moves.len() && self.persons_choice_at(cursor).is_some();
        if is_last {
            self.drop_later_choices(cursor - 1);
            self.note_turns();
            self.changed();
        }
        is_last
    }

    /// What Swap2 asks for in the position shown.
    pub fn swap2_step(&self) -> Option<Step> {
        self.seat_to_move().and_then(|_| self.step_at(self.cursor()))
    }

    pub(super) fn seat_at(&self, cursor: usize) -> Seat {
        match self.step_at(cursor) {
            Some(Step::Place { by_opener: true } | Step::Choose { by_opener: true }) => self.record.first_seats().x,
            Some(_) => self.record.first_seats().o,
            // The table rolls the dice.
            None if self.plies[cursor].state.is_chance() => Seat::Cpu,
            None => self.record.seats.of(self.plies[cursor].state.turn),
        }
    }

    pub fn seat_to_move(&self) -> Option<Seat> {
        self.ply().filter(|ply| !ply.state.outcome.is_over()).map(|_| self.seat_at(self.cursor()))
    }

    /// Whether a person is to move who is here, and not at the other end of a link.
    pub fn is_persons_turn(&self) -> bool {
        self.seat_to_move() == Some(Seat::Human) && !self.awaits_friend()
    }

    pub fn awaits_friend(&self) -> bool {
        let turn = self.ply().map(|ply| ply.state.turn).filter(|_| self.seat_to_move() == Some(Seat::Human));
        self.record.friend.as_ref().is_some_and(|own| turn == Some(own.side.other()))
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
            self.drop_later_moves();
            self.drop_later_choices(self.cursor() - 1);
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
