//! The search to the very end, for when few cells are left. It alone can prove a draw, and its
//! wins and losses are the shortest and the longest.

use super::memory::{SOLVED, WIN};
use super::searcher::{Searcher, Situation};
use super::spots::{NO_SPOT, Spot};

/// Keeps its entries apart from the selective search's.
const SALT: u64 = 0x5851_f42d_4c95_7f2d;

impl Searcher<'_> {
    pub fn solve(&mut self, alpha: i32, beta: i32, ply: i32) -> i32 {
        let mover = self.field.mover;
        let (moves, floor) = match self.situation(ply) {
            Situation::Decided(score) => return score,
            Situation::Forced(stops) => (stops, -(WIN - ply - 2)),
            Situation::Threatened(defences) => (defences, -(WIN - ply - 4)),
            Situation::Free => (self.field.free, -WIN),
        };
        let ceiling = if self.field.can_still_win(mover) { WIN - ply - 3 } else { 0 };
        if ceiling <= alpha {
            return ceiling;
        }
        if beta <= 0 && !self.field.can_still_win(mover ^ 1) {
            return 0;
        }
        let (key, beta) = (self.field.key ^ SALT, beta.min(ceiling));
        let entry = self.memory.get(key);
        if let Some(score) = entry.and_then(|entry| entry.settles(alpha, beta, ply)) {
            return score;
        }
        // Unless a mark can do harm, a cell that is in no open pattern is never the best.
        let is_of_use = |&spot: &Spot| self.field.game.has_bans || (0..2).any(|side| self.field.is_alive(spot, side));
        let (base, moves) = (self.stack.len(), moves.iter().filter(is_of_use).collect());
        self.order(moves);
        let remembered = self.stack[base..].iter_mut().find(|(_, spot)| entry.is_some_and(|entry| entry.best == *spot));
        remembered.into_iter().for_each(|(order, _)| *order = i32::MAX);
        let (mut best, mut best_spot) = (floor, NO_SPOT);
        while let Some((_, spot)) = self.next_move(base).filter(|_| best < beta && !self.stopped) {
            let score = -self.after(spot, |next| next.solve(-beta, -alpha.max(best), ply + 1));
            if score > best {
                (best, best_spot) = (score, spot);
            }
        }
        self.stack.truncate(base);
        if !self.stopped {
            self.memory.put(key, SOLVED, best, (alpha, beta), best_spot, ply);
        }
        best
    }
}
