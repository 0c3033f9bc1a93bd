//! Moving through a game's history, and from one game to the next.

use super::Table;
use crate::game::Options;
use crate::rules::GameId;
use crate::storage::{Record, Seat, Seats};

impl Table {
    /// Starts another game. Undo brings back the one that it replaces.
    pub fn start(&mut self, game: GameId, options: Options, seats: Seats) {
        self.leave();
        self.start_over(game, options, seats);
    }

    /// Goes on with a game that was left unfinished.
    pub fn resume(&mut self, game: GameId, record: Record) {
        self.leave();
        self.opening = None;
        self.load_game(game, record);
    }

    /// One entry for each game that has made way for another: its record, if it was unfinished.
    pub fn take_left(&mut self) -> Vec<Option<Record>> {
        std::mem::take(&mut self.left)
    }

    pub fn is_unfinished(&self) -> bool {
        let last = self.plies.get(self.record.moves.len());
        self.record.is_unfinished() && last.is_none_or(|ply| !ply.state.outcome.is_over())
    }

    pub(super) fn leave(&mut self) {
        self.left.push(self.is_unfinished().then(|| self.record.clone()));
    }

    fn start_over(&mut self, game: GameId, options: Options, seats: Seats) {
        let is_loaded = game == self.game && options == self.record.options && self.cpu.is_some();
        let rules = self.record.rules.clone().filter(|_| is_loaded);
        let record = Record { rules, ..Record::new(game.name(), options, seats) };
        self.opening = None;
        // Enough that no move of the next game has the seed of a move of this one.
        self.seed = self.seed.wrapping_add(1 << 16);
        if is_loaded {
            self.replace_game(game, record);
            self.plies.truncate(1);
        } else {
            self.load_game(game, record);
        }
    }

    pub fn rematch(&mut self, swap_sides: bool) {
        let seats = if swap_sides { self.record.first_seats().swapped() } else { self.record.first_seats() };
        self.start_over(self.game.clone(), self.record.options.clone(), seats);
    }

    /// The moves stay, and so does any score that they have earned.
    pub fn set_seats(&mut self, seats: Seats) {
        if std::mem::replace(&mut self.record.seats, seats) != seats {
            self.record.counted = None;
            self.note_turns();
            self.changed();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.cursor() > 0 || self.replaced.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.cursor() + 1 < self.plies.len()
    }

    /// Goes back to the last position in which a person was to move, or to the game before.
    pub fn undo(&mut self) {
        if self.take_back_choice() {
            return;
        }
        let earlier = (0..self.cursor()).rfind(|&cursor| self.is_stop(cursor));
        match (earlier, self.replaced.take_if(|_| earlier.is_none())) {
            (Some(cursor), _) => self.go_to(cursor),
            (None, Some((game, record))) => self.resume(game, record),
            // Only the CPU has moved, so it opens again.
            (None, None) if self.cursor() > 0 => self.rematch(false),
            (None, None) => {}
        }
    }

    pub fn redo(&mut self) {
        let last = self.plies.len().saturating_sub(1);
        self.go_to((self.cursor() + 1..last).find(|&cursor| self.is_stop(cursor)).unwrap_or(last));
    }

    /// Shows the position after `cursor` moves. The later ones stay until another is played.
    pub fn go_to(&mut self, cursor: usize) {
        if cursor < self.plies.len() && cursor != self.cursor() {
            self.record.undone = if cursor + 1 == self.plies.len() { 0 } else { self.record.moves.len() - cursor };
            self.changed();
        }
    }

    /// Whether the CPU would move here but for later moves, or a fault.
    pub fn is_cpu_held(&self) -> bool {
        self.seat_to_move() == Some(Seat::Cpu) && (self.cursor() < self.record.moves.len() || self.fault.is_some())
    }

    /// Gives up the moves after the position shown, and lets the game go on from it.
    pub fn continue_from_here(&mut self) {
        self.drop_later_moves();
        self.changed();
    }

    fn is_stop(&self, cursor: usize) -> bool {
        self.record.seats == Seats::WATCH || self.seat_at(cursor) == Seat::Human
    }

    fn load_game(&mut self, game: GameId, record: Record) {
        if game != self.game || record.options != self.record.options {
            (self.cpu, self.game_problem, self.cpu_problem) = (None, None, None);
        }
        self.replace_game(game, record);
        self.plies.clear();
        self.reload();
    }
}
