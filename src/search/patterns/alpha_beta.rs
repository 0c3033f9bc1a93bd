//! The selective search. It skips and shortens unpromising moves, but never while every move
//! tried so far loses, so a win or a loss that it reports is a proof.

use super::margins::*;
use super::memory::{PROVED, WIN};
use super::searcher::{DEEPEST, Searcher, Situation};
use super::spots::{NO_SPOT, Spot, Spots};
use super::threat::Rank;

/// A position whose moves are being tried.
#[derive(Clone, Copy)]
struct Node {
    alpha: i32,
    beta: i32,
    depth: i32,
    ply: i32,
    is_free: bool,
    best: i32,
    best_spot: Spot,
}

#[derive(Clone, Copy, Default)]
struct Trial {
    spot: Spot,
    is_first: bool,
    reduction: i32,
}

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
            Situation::Threatened(defences) => (defences, -(WIN - ply - 4), DEFENCE_COST),
            _ => {
                if let Some(score) = self.shortcut(alpha, beta, depth, ply, may_pass, entry.is_none()) {
                    return score;
                }
                // With no move to go by, a shallower search finds one for next time.
                depth -= if remembered == NO_SPOT && depth >= UNGUIDED_DEPTH { PLY } else { 0 };
                (self.field.free, -WIN, PLY)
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
        let may_trust = beta - alpha == 1 && beta.abs() < PROVED && self.follows_forcing;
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
        (alpha, beta): (i32, i32),
        depth: i32,
        ply: i32,
        is_free: bool,
    ) -> (i32, Spot) {
        let (base, mover) = (self.stack.len(), self.field.mover);
        let is_main_line = beta - alpha > 1;
        let plies = depth / PLY + 1;
        let most = (MOVE_COUNT[0] + MOVE_COUNT[1] * plies + MOVE_COUNT[2] * plies * plies) / 8
            + if is_main_line { MAIN_LINE_MOVES } else { 0 };
        let doubtful = DOUBTFUL[0] + DOUBTFUL[1] * plies;
        let mut node = Node { alpha, beta, depth, ply, is_free, best: floor, best_spot: NO_SPOT };
        let (mut left, mut tried, mut top_order) = (moves, 0, i32::MIN);
        // A move that another thread is searching comes last, when the table may have its answer.
        let (mut put_off, mut waiting) = ([Trial::default(); 4], 0);
        // First the remembered move, then the likely ones, and the others only if need be.
        'stages: for stage in 0..3 {
            match stage {
                0 if remembered != NO_SPOT && moves.contains(remembered) => self.stack.push((0, remembered)),
                0 => {}
                1 if left.iter().nth(1).is_none() => self.stack.extend(left.iter().map(|spot| (top_order, spot))),
                1 => top_order = self.list_likely(moves, remembered, doubtful, ply),
                _ if node.best > -PROVED => break,
                _ => self.order(left),
            }
            while let Some((order, spot)) = self.next_move(base) {
                if node.best > -PROVED && (tried >= most || stage == 2) {
                    break 'stages;
                }
                left.toggle(spot);
                // Any other move is asked about only if it wins.
                if self.legality.is_some() && self.field.is_sharp(spot, mover) && !self.allows(spot, mover) {
                    continue;
                }
                tried += 1;
                let mut reduction = 0;
                if tried > 1 && depth >= PLY {
                    reduction = late_reduction(tried, plies + 1) + doubt_reduction(top_order.saturating_sub(order));
                }
                // An aimless forcing move only puts things off.
                if self.field.rank(spot, mover) == Rank::Forcing && tried > 1 && node.best > -PROVED {
                    reduction += AIMLESS_REDUCTION;
                }
                let trial = Trial { spot, is_first: tried == 1, reduction };
                if !trial.is_first && waiting < put_off.len() && self.is_taken(spot, depth) {
                    (put_off[waiting], waiting) = (trial, waiting + 1);
                } else if self.try_move(trial, &mut node) {
                    waiting = 0;
                    break 'stages;
                }
            }
        }
        _ = put_off[..waiting].iter().any(|&trial| self.try_move(trial, &mut node));
        self.stack.truncate(base);
        (node.best, node.best_spot)
    }

    /// True if no other move need be tried.
    #[inline(always)]
    fn try_move(&mut self, Trial { spot, is_first, reduction }: Trial, node: &mut Node) -> bool {
        let Node { alpha, beta, depth, ply, is_free, .. } = *node;
        let claim = self.claim(spot, depth).filter(|_| !is_first).inspect(|&claim| self.memory.claims.take(claim));
        let score = self.after(spot, |next| {
            if is_first {
                return -next.search(-beta, -alpha, depth, ply + 1, true);
            }
            let mut score = -next.search(-alpha - 1, -alpha, depth - reduction, ply + 1, true);
            claim.into_iter().for_each(|claim| next.memory.claims.release(claim));
            if score > alpha && reduction > 0 && score < PROVED {
                score = -next.search(-alpha - 1, -alpha, depth, ply + 1, true);
            }
            if score > alpha && score < beta { -next.search(-beta, -alpha, depth, ply + 1, true) } else { score }
        });
        if score >= PROVED && !self.allows(spot, self.field.mover) {
            return false;
        }
        node.best = node.best.max(score);
        if score > alpha {
            (node.alpha, node.best_spot) = (score, spot);
        }
        let is_done = self.stopped || score >= beta || score >= PROVED.max(node.alpha);
        if is_done {
            self.reward(spot, depth / PLY + 1, ply, is_free);
        }
        is_done
    }

    /// The move's name among threads, if there are any and it is worth sharing out.
    pub fn claim(&self, spot: Spot, depth: i32) -> Option<u64> {
        (self.has_company && depth >= SHARED_DEPTH)
            .then(|| self.key() ^ u64::from(spot).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn is_taken(&self, spot: Spot, depth: i32) -> bool {
        self.claim(spot, depth).is_some_and(|claim| self.memory.claims.has(claim))
    }

    /// Stacks the moves that are ordered no more than `doubtful` below the first, and gives the order of that one.
    fn list_likely(&mut self, moves: Spots, remembered: Spot, doubtful: i32, ply: i32) -> i32 {
        let (base, lively) = (self.stack.len(), self.lively());
        self.order(moves.intersection(&lively));
        let top_order = self.stack[base..].iter().map(|&(order, _)| order).max().unwrap_or(0);
        let mut kept = base;
        for place in base..self.stack.len() {
            let (order, spot) = self.stack[place];
            self.stack[kept] = (order, spot);
            kept += usize::from((order >= top_order - doubtful) & (spot != remembered));
        }
        self.stack.truncate(kept);
        for (order, spot) in &mut self.stack[base..] {
            *order += if self.killers[ply as usize].contains(spot) { KILLER_BONUS } else { 0 }
                + self.history[usize::from(*spot)][self.field.mover] / HISTORY_SHARE;
        }
        top_order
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

/// For the move with that `number`.
pub fn late_reduction(number: i32, plies: i32) -> i32 {
    let quarter_bits = |number: i32| i64::from(number.max(1)).pow(4).ilog2() as i32;
    quarter_bits(number) * quarter_bits(plies) * LATE_REDUCTION / 1024
}

/// For a move that is ordered so far below the first.
pub fn doubt_reduction(doubt: i32) -> i32 {
    (doubt / DOUBT_STEP).clamp(0, MOST_DOUBT)
}
