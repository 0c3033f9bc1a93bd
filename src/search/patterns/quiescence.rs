//! The quiescence search, past the last ply. It follows forcing threats: moves that each leave a win in one, until two are left at once.

use super::searcher::{DEEPEST, Searcher};
use crate::eval::Evaluator;
use crate::search::score::WIN;
use crate::threats::bitboard::Square;
use crate::threats::position::PatternPosition;
use crate::threats::threat::Rank;

/// The most forcing moves in a row.
const LONGEST_CHAIN: i32 = 14;
/// The most positions that one chain search may visit.
const BUDGET: u64 = 300;

impl<'a, E: Evaluator<PatternPosition<'a>>> Searcher<'a, E> {
    /// The score at the last ply, once forced replies have been made.
    pub fn quiesce(&mut self, beta: i32, ply: i32) -> i32 {
        let mover = self.position.mover;
        if self.position.has(mover, Rank::Win) {
            return WIN - ply - 1;
        }
        if let Some(square) = self.position.winning_square(mover.other()).filter(|_| ply < DEEPEST) {
            let scores = self.stops(square).iter().map(|stop| -self.after(stop, |next| next.quiesce(WIN, ply + 1)));
            return scores.max().unwrap_or(-(WIN - ply - 2));
        }
        if !self.follows_forcing || ply >= DEEPEST {
            return self.evaluate();
        }
        if self.has_unstoppable(mover) {
            return WIN - ply - 3;
        }
        let evaluation = self.evaluate();
        if evaluation >= beta { evaluation } else { self.chain(ply).unwrap_or(evaluation) }
    }

    /// The score of a win by forcing moves alone, if there is one.
    pub fn chain(&mut self, ply: i32) -> Option<i32> {
        let mover = self.position.mover;
        let can_start =
            self.position.has(mover, Rank::ForcingAndMore) || self.position.has(mover, Rank::ForcingAndThreat);
        let budget = self.positions + BUDGET;
        can_start.then(|| self.attack(None, LONGEST_CHAIN, budget))?.map(|plies| WIN - ply - plies)
    }

    /// The plies to a win for the mover, whose `last` move was forcing.
    fn attack(&mut self, last: Option<Square>, left: i32, budget: u64) -> Option<i32> {
        let (position, mover) = (&self.position, self.position.mover);
        if position.has(mover, Rank::Win) {
            return Some(1);
        }
        if let Some(square) = position.winning_square(mover.other()) {
            return (position.rank(square, mover) >= Rank::Forcing).then(|| self.force(square, left, budget))?;
        }
        if self.has_unstoppable(mover) {
            return Some(3);
        }
        let position = &self.position;
        if left <= 0 {
            return None;
        }
        // A forcing move that has nothing to do with the last could as well have come first.
        let near = last.map_or(position.free, |last| position.game.reach[usize::from(last)]);
        let strongest = position.ranked(mover, Rank::ForcingAndThreat).iter();
        let mut candidates = strongest.chain(position.ranked(mover, Rank::ForcingAndMore).intersection(&near).iter());
        candidates.find_map(|square| self.force(square, left, budget))
    }

    fn force(&mut self, square: Square, left: i32, budget: u64) -> Option<i32> {
        if self.positions > budget {
            return None;
        }
        let plies = self.after(square, |defender| {
            let side = defender.position.mover;
            let threat =
                defender.position.winning_square(side.other()).filter(|_| !defender.position.has(side, Rank::Win))?;
            let mut stops = defender.stops(threat).iter();
            stops.try_fold(3, |longest, stop| {
                Some(longest.max(2 + defender.after(stop, |attacker| attacker.attack(Some(square), left - 1, budget))?))
            })
        });
        plies.filter(|_| self.allows(square, self.position.mover))
    }
}
