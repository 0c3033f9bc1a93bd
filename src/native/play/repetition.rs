//! Telling positions apart, and the rule about one that comes again. `lib/position.pl` has the same in Prolog.

use super::game::NativeGame;
use super::path::Path;
use super::position::{Position, Snapshot};
use crate::game::{Outcome, Penalty, Placement, Side};
use crate::native::vm::term::Tagged;

const TURN_KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

/// SplitMix64's finaliser: each bit of a word reaches every bit of the key before the next word does.
#[inline(always)]
fn mix(key: u64, word: &Tagged) -> u64 {
    let key = key ^ word.0;
    let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

impl NativeGame {
    /// A key that is equal for positions that repeat each other.
    #[inline(always)]
    pub(super) fn likeness(&self, board: u64, turn: Side, state: &[Tagged]) -> u64 {
        match self.rules.clock {
            _ if self.rules.repetition.penalty == Penalty::Illegal => board,
            None => board ^ state.iter().fold(TURN_KEYS[turn], mix),
            Some(clock) => {
                let is_time =
                    |place: usize| place > 0 && state[place - 1] == clock && state[place].as_integer().is_some();
                let kept = state.iter().enumerate().filter(|&(place, _)| !is_time(place));
                board ^ kept.map(|(_, word)| word).fold(TURN_KEYS[turn], mix)
            }
        }
    }

    /// Whether a move with these changes would bring back a board once too often.
    #[inline(always)]
    pub(super) fn forbids(&self, at: &Snapshot, path: &Path, changes: &[Placement]) -> bool {
        let key = |cell: u16, piece: u8| self.keys[usize::from(cell) * self.rules.pieces.len() + usize::from(piece)];
        let change = |sum: u64, &(cell, new): &Placement| sum ^ key(cell, at.cells[usize::from(cell)]) ^ key(cell, new);
        self.rules.repetition.penalty == Penalty::Illegal && {
            let next = changes.iter().fold(at.now.board_key, change);
            next != at.now.board_key && path.count(next) + 1 >= self.rules.repetition.times.into()
        }
    }
}

impl Position {
    /// Where the way to a position can decide who wins there, that is part of it.
    #[inline(always)]
    pub(super) fn full_key(&self) -> u64 {
        self.at.now.board_key ^ self.at.state.iter().fold(TURN_KEYS[self.at.now.turn], mix) ^ self.at.now.history
    }

    #[inline(always)]
    pub fn likeness(&self) -> u64 {
        self.game.likeness(self.at.now.board_key, self.at.now.turn, &self.at.state)
    }

    /// Counts one more coming of the position with this likeness.
    #[inline(always)]
    pub(super) fn remember(&mut self, likeness: u64) {
        let now = &mut self.at.now;
        now.occurrences = (1 + self.path.count(likeness)).min(u8::MAX.into()) as u8;
        now.length = self.path.push(likeness);
        if self.game.rules.repetition.penalty.needs_history() {
            now.history = now.history.wrapping_add(mix(0, &Tagged(likeness)));
        }
    }

    /// After a move, which was played on a board with that key.
    #[inline(always)]
    pub(super) fn remember_move(&mut self, board_before: u64) {
        let now = &mut self.at.now;
        let is_spared = match self.game.rules.repetition.penalty {
            Penalty::Illegal => now.board_key == board_before,
            Penalty::Nothing => self.game.rules.has_chance,
            Penalty::Draw | Penalty::Loss => false,
        };
        if is_spared {
            // The path's length counts the plies.
            (now.occurrences, now.length) = (1, self.path.push(now.length as u64));
        } else {
            self.remember(self.likeness());
        }
    }

    #[inline(always)]
    pub fn outcome_by_repetition(&self) -> Outcome {
        match self.game.rules.repetition.penalty {
            _ if self.at.now.occurrences < self.game.rules.repetition.times => Outcome::Ongoing,
            Penalty::Draw => Outcome::Draw,
            Penalty::Loss => Outcome::Won(self.at.now.mover.other()),
            Penalty::Illegal | Penalty::Nothing => Outcome::Ongoing,
        }
    }
}
