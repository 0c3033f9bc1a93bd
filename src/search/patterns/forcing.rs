//! The search of forcing threats: moves that each leave a win in one, until two are left at once.

use super::memory::WIN;
use super::searcher::{DEEPEST, Searcher};
use super::spots::Spot;
use super::threat::Rank;

/// The most forcing moves in a row.
const LONGEST_CHAIN: i32 = 14;
/// The most positions that one chain search may visit.
const BUDGET: u64 = 300;

impl Searcher<'_> {
    /// The score at the last ply, once forced replies have been made.
    pub fn settle(&mut self, beta: i32, ply: i32) -> i32 {
        let mover = self.field.mover;
        if self.field.has(mover, Rank::Win) {
            return WIN - ply - 1;
        }
        if let Some(spot) = self.field.winning_spot(mover ^ 1).filter(|_| ply < DEEPEST) {
            let scores = self.stops(spot).iter().map(|stop| -self.after(stop, |next| next.settle(WIN, ply + 1)));
            return scores.max().unwrap_or(-(WIN - ply - 2));
        }
        if !self.follows_forcing || ply >= DEEPEST {
            return self.guess();
        }
        if self.has_unstoppable(mover) {
            return WIN - ply - 3;
        }
        let guess = self.guess();
        if guess >= beta { guess } else { self.chain(ply).unwrap_or(guess) }
    }

    /// The score of a win by forcing moves alone, if there is one.
    pub fn chain(&mut self, ply: i32) -> Option<i32> {
        let mover = self.field.mover;
        let can_start = self.field.has(mover, Rank::ForcingAndMore) || self.field.has(mover, Rank::ForcingAndThreat);
        let budget = self.positions + BUDGET;
        can_start.then(|| self.attack(None, LONGEST_CHAIN, budget))?.map(|plies| WIN - ply - plies)
    }

    /// The plies to a win for the mover, whose `last` move was forcing.
    fn attack(&mut self, last: Option<Spot>, left: i32, budget: u64) -> Option<i32> {
        let (field, mover) = (&self.field, self.field.mover);
        if field.has(mover, Rank::Win) {
            return Some(1);
        }
        if let Some(spot) = field.winning_spot(mover ^ 1) {
            return (field.rank(spot, mover) >= Rank::Forcing).then(|| self.force(spot, left, budget))?;
        }
        if self.has_unstoppable(mover) {
            return Some(3);
        }
        let field = &self.field;
        if left <= 0 {
            return None;
        }
        // A forcing move that has nothing to do with the last could as well have come first.
        let near = last.map_or(field.free, |last| field.game.reach[usize::from(last)]);
        let strongest = field.ranked(mover, Rank::ForcingAndThreat).iter();
        let mut candidates = strongest.chain(field.ranked(mover, Rank::ForcingAndMore).intersection(&near).iter());
        candidates.find_map(|spot| self.force(spot, left, budget))
    }

    fn force(&mut self, spot: Spot, left: i32, budget: u64) -> Option<i32> {
        if self.positions > budget {
            return None;
        }
        let plies = self.after(spot, |defender| {
            let side = defender.field.mover;
            let threat = defender.field.winning_spot(side ^ 1).filter(|_| !defender.field.has(side, Rank::Win))?;
            let mut stops = defender.stops(threat).iter();
            stops.try_fold(3, |longest, stop| {
                Some(longest.max(2 + defender.after(stop, |attacker| attacker.attack(Some(spot), left - 1, budget))?))
            })
        });
        plies.filter(|_| self.allows(spot, self.field.mover))
    }
}
