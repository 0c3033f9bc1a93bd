//! The selective search. It skips and shortens unpromising moves, but never while every move
//! tried so far loses, so a win or a loss that it reports is a proof.

use super::compile::Spot;
use super::field::Spots;
use super::margins::*;
use super::memory::{NO_SPOT, PROVED, WIN};
use super::searcher::{DEEPEST, Searcher, Situation};
use super::threat::Rank;

const FIRST: i32 = 1 << 24;

impl Searcher<'_> {
    pub fn search(&mut self, alpha: i32, beta: i32, depth: i32, ply: i32, may_pass: bool) -> i32 {
        if depth <= 0 || ply >= DEEPEST {
            return self.settle(beta, ply);
        }
        let situation = self.situation(ply);
        if let Situation::Decided(score) = situation {
            return score;
        }
        if alpha >= WIN - ply - 3 {
            return WIN - ply - 3;
        }
        let (key, is_main_line) = (self.key(), beta - alpha > 1);
        let entry = self.memory.get(key);
        let trusted = entry.filter(|entry| entry.is_proof() || (i32::from(entry.depth) >= depth && !is_main_line));
        if let Some(score) = trusted.and_then(|entry| entry.settles(alpha, beta, ply)) {
            return score;
        }
        let remembered = entry.map_or(NO_SPOT, |entry| entry.best);
        let mut depth = depth;
        let (moves, floor, cost) = match situation {
            Situation::Forced(stops) => (stops, -(WIN - ply - 2), 0),
            Situation::Threatened(defences) => (defences, -(WIN - ply - 4), PLY / 4),
            _ => {
                if let Some(score) = self.shortcut(alpha, beta, depth, ply, may_pass, entry.is_none()) {
                    return score;
                }
                // With no move to go by, a shallower search finds one for next time.
                depth -= if remembered == NO_SPOT && depth >= UNGUIDED_DEPTH { PLY } else { 0 };
                (self.field.playable(), -WIN, PLY)
            }
        };
        let (score, best) = self.try_moves(moves, remembered, floor, (alpha, beta), depth - cost, ply, cost == PLY);
        if !self.stopped {
            self.memory.put(key, depth as i16, score, (alpha, beta), best, ply);
        }
        score
    }

    /// A score for a position with no threat against the mover, if one comes cheaply.
    fn shortcut(&mut self, alpha: i32, beta: i32, depth: i32, ply: i32, may_pass: bool, is_new: bool) -> Option<i32> {
        let guess = self.guess();
        let opponent = self.field.mover ^ 1;
        let may_trust = beta - alpha == 1 && beta.abs() < PROVED && !self.field.game.gravity && self.follows_forcing;
        let is_calm = !self.field.has(opponent, Rank::ForcingAndThreat);
        if may_trust && is_calm && guess - SAFELY_ABOVE * depth / PLY >= beta {
            return Some(guess);
        }
        if let Some(win) = (self.follows_forcing && is_new).then(|| self.chain(ply)).flatten() {
            return Some(win);
        }
        if may_trust && depth <= HOPELESS_DEPTH && guess + HOPELESS + SAFELY_BELOW * depth / PLY <= alpha {
            return Some(guess);
        }
        if may_trust && is_calm && may_pass && guess >= beta && depth >= PASS_REDUCTION {
            self.field.pass();
            let score = -self.search(-beta, -alpha, depth - PASS_REDUCTION - depth / PASS_SHARE, ply + 1, false);
            self.field.pass();
            return (score >= beta).then_some(score.min(PROVED / 2).max(beta));
        }
        None
    }

    /// `floor` is the score of any move that is not among `moves`.
    #[expect(clippy::too_many_arguments, reason = "a struct for them would be built at every node")]
    fn try_moves(
        &mut self,
        moves: Spots,
        remembered: Spot,
        floor: i32,
        (mut alpha, beta): (i32, i32),
        depth: i32,
        ply: i32,
        is_free: bool,
    ) -> (i32, Spot) {
        let (base, mover) = (self.stack.len(), self.field.mover);
        let selective = is_free && !self.field.game.gravity;
        let is_main_line = beta - alpha > 1;
        let plies = depth / PLY + 1;
        let most = (MOVE_COUNT[0] + MOVE_COUNT[1] * plies + MOVE_COUNT[2] * plies * plies) / 8
            + if is_main_line { MAIN_LINE_MOVES } else { 0 };
        let (mut best, mut best_spot, mut tried, mut top_order) = (floor, NO_SPOT, 0, 0);
        // First the remembered move, then the lively ones, and the idle ones only if need be.
        'stages: for stage in 0..3 {
            match stage {
                0 => self
                    .stack
                    .extend((remembered != NO_SPOT && moves.contains(remembered)).then_some((FIRST, remembered))),
                2 if !selective || best > -PROVED => break,
                _ => self.list(moves, remembered, ply, |order| !selective || (order >= IDLE) == (stage == 1)),
            }
            while let Some((_, spot)) = self.next_move(base) {
                let (rank, order) = (self.field.worth(spot, mover).rank, self.field.order(spot));
                top_order = top_order.max(order);
                let doubt = top_order - order;
                if selective && best > -PROVED && (tried >= most || doubt > DOUBTFUL[0] + DOUBTFUL[1] * plies) {
                    break 'stages;
                }
                tried += 1;
                let mut reduction = 0;
                if tried > 1 && depth >= PLY {
                    reduction = (ln(tried) * ln(plies + 1) * LATE_REDUCTION) as i32 + (doubt / DOUBT_STEP).min(2);
                }
                // An aimless forcing move only puts things off.
                if rank == Rank::Forcing && tried > 1 && best > -PROVED {
                    reduction += PLY + 1;
                }
                let score = self.after(spot, |next| {
                    if tried == 1 {
                        return -next.search(-beta, -alpha, depth, ply + 1, true);
                    }
                    let mut score = -next.search(-alpha - 1, -alpha, depth - reduction, ply + 1, true);
                    if score > alpha && reduction > 0 && score < PROVED {
                        score = -next.search(-alpha - 1, -alpha, depth, ply + 1, true);
                    }
                    if score > alpha && score < beta {
                        -next.search(-beta, -alpha, depth, ply + 1, true)
                    } else {
                        score
                    }
                });
                best = best.max(score);
                if score > alpha {
                    (alpha, best_spot) = (score, spot);
                }
                if self.stopped || score >= beta || score >= PROVED.max(alpha) {
                    self.reward(spot, plies, ply, is_free);
                    break 'stages;
                }
            }
        }
        self.stack.truncate(base);
        (best, best_spot)
    }

    fn list(&mut self, moves: Spots, remembered: Spot, ply: i32, is_wanted: impl Fn(i32) -> bool) {
        let killers = self.killers[ply as usize];
        for spot in moves.iter().filter(|&spot| spot != remembered) {
            let order = self.field.order(spot);
            if is_wanted(order) {
                let bonus = if killers.contains(&spot) { KILLER_BONUS } else { 0 }
                    + self.history[usize::from(spot)][self.field.mover] / HISTORY_SHARE;
                self.stack.push((order + bonus, spot));
            }
        }
    }

    fn reward(&mut self, spot: Spot, plies: i32, ply: i32, is_free: bool) {
        let killers = &mut self.killers[ply as usize];
        if is_free && killers[0] != spot {
            *killers = [spot, killers[0]];
        }
        let history = &mut self.history[usize::from(spot)][self.field.mover];
        let bonus = (plies * plies * REWARD).min(LARGEST_REWARD) * i32::from(is_free);
        *history += bonus - *history * bonus / HISTORY_CEILING;
    }
}

fn ln(number: i32) -> f32 {
    (number as f32).ln()
}
