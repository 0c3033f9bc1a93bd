//! Moving through a game's history, and from one game to the next.

use super::{Event, Table};
use crate::game::Options;
use crate::rules::GameId;
use crate::storage::store::Left;
use crate::storage::{Correspondence, Record, Seat, Seats};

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

    /// Takes a friend's copy of the game in place of this one, which is backed up unless that only continues it.
    pub fn go_on_with(&mut self, record: Record, is_continuation: bool) {
        self.left.extend((!is_continuation).then(|| Left::Line(self.record.clone())));
        let replaced = self.replaced.take();
        self.opening = None;
        self.load_game(self.game_named(&record.game), record);
        self.replaced = replaced;
    }

    /// The sender keeps the side that chose the last move. Before any, the friend starts.
    pub fn begin_correspondence(&mut self, id: u32) {
        let Some(shown) = self.ply().filter(|_| self.record.friend.is_none()) else { return };
        let chooser = self.plies[..self.cursor()].iter().rfind(|ply| !ply.state.is_chance());
        let side = chooser.map_or(shown.state.turn.other(), |ply| ply.state.turn);
        self.set_seats(Seats::TWO_PLAYERS);
        self.continue_from_here();
        (self.record.friend, self.record.is_puzzle) = (Some(Correspondence { id, side, address: None }), false);
    }

    /// Goes back to a position for the person to play its move anew.
    pub fn try_again(&mut self, cursor: usize) {
        self.go_to(cursor);
        if let Some(side) = self.ply().map(|ply| ply.state.turn).filter(|_| self.seat_to_move() == Some(Seat::Cpu)) {
            self.set_seats([Seats::AS_X, Seats::AS_O][side]);
        }
        self.continue_from_here();
    }

    /// The games and moves that have left the table, for whoever keeps them.
    pub fn take_left(&mut self) -> Vec<Left> {
        std::mem::take(&mut self.left)
    }

    /// The game that undo brings back.
    pub fn replaced(&self) -> Option<&Record> {
        self.replaced.as_ref().map(|(_, record)| record)
    }

    pub fn set_replaced(&mut self, record: Record) {
        self.replaced = Some((self.game_named(&record.game), record));
    }

    /// That on the table, which may come from a file, or else one of the shelf.
    pub fn game_named(&self, name: &str) -> GameId {
        if name == self.record.game { self.game.clone() } else { GameId::Named(name.into()) }
    }

    pub(super) fn leave(&mut self) {
        let left = if self.record.is_unfinished() { Left::Waiting } else { Left::Closed };
        self.left.push(left(self.record.clone()));
    }

    fn start_over(&mut self, game: GameId, options: Options, seats: Seats) {
        let is_loaded = game == self.game && options == self.record.options && self.cpu.is_some();
        let is_loaded = is_loaded && self.record.start.is_none() && self.record.ruling.is_none();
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
        self.left.push(Left::Closed(self.record.clone()));
        self.start_over(self.game.clone(), self.record.options.clone(), seats);
    }

    /// The moves stay, and so does any score that they have earned.
    pub fn set_seats(&mut self, seats: Seats) {
        if self.record.seats != seats {
            self.record.set_seats(seats);
            self.record.friend = None;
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
            (None, Some((game, record))) => {
                self.resume(game, record);
                self.events.push(Event::BroughtBack);
            }
            (None, None) if self.record.start.is_some() => self.go_to(0),
            // Only the CPU has moved, so it opens again.
            (None, None) if self.cursor() > 0 => {
                let luck = self.record.luck.clone();
                self.rematch(false);
                self.record.luck = luck;
            }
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
