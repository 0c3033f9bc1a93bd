//! The position as the exact solver sees it. The threats on the board bound its score, and leave few moves to try.

use super::searcher::{Searcher, Situation};
use crate::eval::Evaluator;
use crate::game::{Action, MoveId, Reversible, Side};
use crate::search::score::WIN;
use crate::search::solver::Solvable;
use crate::threats::bitboard::Square;
use crate::threats::position::PatternPosition;

/// A snapshot is the number of marks, and an action is a cell.
impl<E> Reversible for Searcher<'_, E> {
    type Snapshot = usize;

    fn snapshot(&self) -> usize {
        self.position.marks.len()
    }

    fn save(&self, into: &mut usize) {
        *into = self.snapshot();
    }

    fn restore(&mut self, from: &usize) {
        (*from..self.snapshot()).for_each(|_| self.position.undo());
    }

    fn play(&mut self, action: Action) {
        self.position.play(action as Square);
    }

    fn turn(&self) -> Side {
        self.position.mover
    }

    fn key(&self) -> u64 {
        self.position.key
    }

    fn move_id(&self, action: Action) -> MoveId {
        action as MoveId
    }
}

impl<'a, E: Evaluator<PatternPosition<'a>>> Solvable for Searcher<'a, E> {
    fn bounds(&mut self, actions: &mut Vec<Action>) -> Option<[i32; 2]> {
        let (moves, floor) = match self.situation(0) {
            Situation::Decided(score) => return Some([score; 2]),
            Situation::Forced(stops) => (stops, 2 - WIN),
            Situation::Threatened(defences) => (defences, 4 - WIN),
            Situation::Free if self.position.can_still_win(self.position.mover.other()) => (self.position.free, -WIN),
            Situation::Free => (self.position.free, 0),
        };
        let position = &self.position;
        // Unless a mark can do harm, a cell that is in no open pattern is never the best.
        let is_of_use =
            |&square: &Square| position.game.has_bans || Side::BOTH.iter().any(|&side| position.is_alive(square, side));
        actions.clear();
        actions.extend(moves.iter().filter(is_of_use).map(Action::from));
        Some([floor, if position.can_still_win(position.mover) { WIN - 3 } else { 0 }])
    }
}
