//! Principal variation search. It skips and shortens unpromising moves, but never while every move
//! tried so far loses, so a win or a loss that it reports is a proof.

use super::margins::*;
use super::searcher::{DEEPEST, Searcher, Situation};
use crate::eval::{Evaluator, Prior};
use crate::search::score::{PROVED, WIN};
use crate::threats::bitboard::{Bitboard, NO_SQUARE, Square};
use crate::threats::position::PatternPosition;
use crate::threats::threat::Rank;

/// A position whose moves are being tried.
#[derive(Clone, Copy)]
struct SearchNode {
    alpha: i32,
    beta: i32,
    depth: i32,
    ply: i32,
    /// The depth that a move from here uses up: a whole ply, unless it answers a threat.
    cost: i32,
    hash_move: Square,
    best: i32,
    best_square: Square,
}

impl SearchNode {
    fn depth_below(&self) -> i32 {
        self.depth - self.cost
    }

    fn plies_left(&self) -> i32 {
        self.depth_below() / PLY + 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NullMove {
    Allowed,
    JustMade,
}

/// Moves are listed only when those before them have not been enough.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Likely,
    Rest,
}

#[derive(Clone, Copy, Default)]
struct NextMove {
    square: Square,
    /// From 1.
    number: i32,
    reduction: i32,
}

impl<'a, E: Evaluator<PatternPosition<'a>>> Searcher<'a, E> {
    pub fn search(&mut self, alpha: i32, beta: i32, depth: i32, ply: i32) -> i32 {
        self.search_node(alpha, beta, depth, ply, NullMove::Allowed)
    }

    fn search_node(&mut self, alpha: i32, beta: i32, depth: i32, ply: i32, null_move: NullMove) -> i32 {
        if depth <= 0 || ply >= DEEPEST {
            return self.quiesce(beta, ply);
        }
        // Any other move scores `best`.
        let (moves, best, cost) = match self.situation(ply) {
            Situation::Decided(score) => return score,
            Situation::Forced(stops) => (stops, -(WIN - ply - 2), 0),
            Situation::Threatened(defences) => (defences, -(WIN - ply - 4), DEFENCE_COST),
            Situation::Free => (self.position.free, -WIN, PLY),
        };
        if alpha >= WIN - ply - 3 {
            return WIN - ply - 3;
        }
        let (key, is_principal) = (self.salted_key(), beta - alpha > 1);
        let entry = self.table.get(key);
        let trusted = entry.filter(|entry| entry.is_proof() || (i32::from(entry.depth) >= depth && !is_principal));
        if let Some(score) = trusted.and_then(|entry| entry.settles(alpha, beta, ply)) {
            return score;
        }
        let hash_move = entry.map_or(NO_SQUARE, |entry| entry.best);
        let mut node = SearchNode { alpha, beta, depth, ply, cost, hash_move, best, best_square: NO_SQUARE };
        if cost == PLY {
            let evaluation = self.evaluate();
            let cutoff = self.reverse_futility(&node, evaluation);
            let cutoff = cutoff.or_else(|| (self.follows_forcing && entry.is_none()).then(|| self.chain(ply))?);
            let cutoff = cutoff.or_else(|| self.razor(&node, evaluation));
            if let Some(score) = cutoff.or_else(|| self.null_move(&node, evaluation, null_move)) {
                return score;
            }
            // With no move to go by, a shallower search finds one for next time.
            node.depth -= if hash_move == NO_SQUARE && depth >= UNGUIDED_DEPTH { PLY } else { 0 };
        }
        self.try_moves(moves, &mut node);
        if !self.stopped {
            self.table.put(key, node.depth as i16, node.best, (alpha, beta), node.best_square, ply);
        }
        node.best
    }

    fn may_prune(&self, node: &SearchNode) -> bool {
        node.beta - node.alpha == 1 && node.beta.abs() < PROVED && self.follows_forcing
    }

    /// Whether a mover who is ahead can be trusted to stay so.
    fn is_calm(&self, node: &SearchNode) -> bool {
        self.may_prune(node) && !self.position.has(self.position.mover.other(), Rank::ForcingAndThreat)
    }

    fn reverse_futility(&self, node: &SearchNode, evaluation: i32) -> Option<i32> {
        (self.is_calm(node) && evaluation - SAFELY_ABOVE * node.depth / PLY >= node.beta).then_some(evaluation)
    }

    fn razor(&self, node: &SearchNode, evaluation: i32) -> Option<i32> {
        let is_hopeless = evaluation + HOPELESS + SAFELY_BELOW * node.depth / PLY <= node.alpha;
        (self.may_prune(node) && node.depth <= HOPELESS_DEPTH && is_hopeless).then_some(evaluation)
    }

    fn null_move(&mut self, node: &SearchNode, evaluation: i32, null_move: NullMove) -> Option<i32> {
        let SearchNode { alpha, beta, depth, ply, .. } = *node;
        (null_move == NullMove::Allowed && self.is_calm(node) && evaluation >= beta && depth >= NULL_REDUCTION)
            .then_some(())?;
        self.position.pass();
        let score =
            -self.search_node(-beta, -alpha, depth - NULL_REDUCTION - depth / NULL_SHARE, ply + 1, NullMove::JustMade);
        self.position.pass();
        (score >= beta).then_some(score.min(PROVED / 2).max(beta))
    }

    fn try_moves(&mut self, moves: Bitboard, node: &mut SearchNode) {
        let (base, mover, plies) = (self.stack.len(), self.position.mover, node.plies_left());
        let most = (MOVE_COUNT[0] + MOVE_COUNT[1] * plies + MOVE_COUNT[2] * plies * plies) / 8
            + if node.beta - node.alpha > 1 { PRINCIPAL_MOVES } else { 0 };
        let (mut left, mut tried, mut top_prior) = (moves, 0, Prior::MIN);
        // A move that another thread is searching comes last, when the table may have its answer.
        let (mut put_off, mut waiting) = ([NextMove::default(); 4], 0);
        'stages: for stage in [Stage::HashMove, Stage::Likely, Stage::Rest] {
            match stage {
                Stage::HashMove if node.hash_move == NO_SQUARE || !moves.contains(node.hash_move) => {}
                Stage::HashMove => self.stack.push((0, node.hash_move)),
                Stage::Likely if left.iter().nth(1).is_none() => {
                    self.stack.extend(left.iter().map(|last| (top_prior, last)))
                }
                Stage::Likely => top_prior = self.stack_likely(moves, node),
                Stage::Rest if node.best > -PROVED => break,
                Stage::Rest => self.stack_moves(left),
            }
            while let Some((prior, square)) = self.next_move(base) {
                if node.best > -PROVED && (tried >= most || stage == Stage::Rest) {
                    break 'stages;
                }
                left.toggle(square);
                // Any other move is asked about only if it wins.
                if self.legality.is_some() && self.position.is_sharp(square, mover) && !self.allows(square, mover) {
                    continue;
                }
                tried += 1;
                let next = self.reduced(node, square, tried, top_prior.saturating_sub(prior));
                if tried > 1 && waiting < put_off.len() && self.is_taken(square, node.depth_below()) {
                    (put_off[waiting], waiting) = (next, waiting + 1);
                } else if self.try_move(next, node) {
                    waiting = 0;
                    break 'stages;
                }
            }
        }
        _ = put_off[..waiting].iter().any(|&next| self.try_move(next, node));
        self.stack.truncate(base);
    }

    /// Late move reductions. The move's prior is `doubt` below the highest.
    #[inline(always)]
    fn reduced(&self, node: &SearchNode, square: Square, number: i32, doubt: Prior) -> NextMove {
        let mut reduction = 0;
        if number > 1 && node.depth_below() >= PLY {
            reduction = late_reduction(number, node.plies_left() + 1) + doubt_reduction(doubt);
        }
        // An aimless forcing move only puts things off.
        if number > 1 && node.best > -PROVED && self.position.rank(square, self.position.mover) == Rank::Forcing {
            reduction += AIMLESS_REDUCTION;
        }
        NextMove { square, number, reduction }
    }

    /// True if no other move need be tried.
    #[inline(always)]
    fn try_move(&mut self, NextMove { square, number, reduction }: NextMove, node: &mut SearchNode) -> bool {
        let (SearchNode { alpha, beta, ply, .. }, depth) = (*node, node.depth_below());
        let claim = self.claim(square, depth).filter(|_| number > 1).inspect(|&claim| self.table.claims.take(claim));
        let score = self.after(square, |next| {
            if number == 1 {
                return -next.search(-beta, -alpha, depth, ply + 1);
            }
            let mut score = -next.search(-alpha - 1, -alpha, depth - reduction, ply + 1);
            claim.into_iter().for_each(|claim| next.table.claims.release(claim));
            if score > alpha && reduction > 0 && score < PROVED {
                score = -next.search(-alpha - 1, -alpha, depth, ply + 1);
            }
            if score > alpha && score < beta { -next.search(-beta, -alpha, depth, ply + 1) } else { score }
        });
        if score >= PROVED && !self.allows(square, self.position.mover) {
            return false;
        }
        node.best = node.best.max(score);
        if score > alpha {
            (node.alpha, node.best_square) = (score, square);
        }
        let is_done = self.stopped || score >= beta || score >= PROVED.max(node.alpha);
        if is_done && node.cost == PLY {
            self.reward(square, node);
        }
        is_done
    }

    /// The move's name among threads, if there are any and it is worth sharing out.
    pub fn claim(&self, square: Square, depth: i32) -> Option<u64> {
        (self.has_company && depth >= SHARED_DEPTH)
            .then(|| self.salted_key() ^ u64::from(square).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn is_taken(&self, square: Square, depth: i32) -> bool {
        self.claim(square, depth).is_some_and(|claim| self.table.claims.has(claim))
    }

    /// Stacks the moves whose priors are near the highest, and gives that.
    fn stack_likely(&mut self, moves: Bitboard, node: &SearchNode) -> Prior {
        let base = self.stack.len();
        self.evaluator.priors(&mut self.position, &moves, &mut self.stack);
        let top_prior = self.stack[base..].iter().map(|&(prior, _)| prior).max().unwrap_or(0);
        let (least, mut kept) = (top_prior - DOUBTFUL[0] - DOUBTFUL[1] * node.plies_left(), base);
        for place in base..self.stack.len() {
            let (prior, square) = self.stack[place];
            self.stack[kept] = (prior, square);
            kept += usize::from((prior >= least) & (square != node.hash_move));
        }
        self.stack.truncate(kept);
        for (prior, square) in &mut self.stack[base..] {
            *prior += if self.killers[node.ply as usize].contains(square) { KILLER_BONUS } else { 0 }
                + self.history[usize::from(*square)][self.position.mover] / HISTORY_SHARE;
        }
        top_prior
    }

    fn reward(&mut self, square: Square, node: &SearchNode) {
        let killers = &mut self.killers[node.ply as usize];
        if killers[0] != square {
            *killers = [square, killers[0]];
        }
        let history = &mut self.history[usize::from(square)][self.position.mover];
        let bonus = (node.plies_left().pow(2) * REWARD).min(LARGEST_REWARD);
        *history += bonus - *history * bonus / HISTORY_CEILING;
    }
}

/// For the move with that `number`.
pub fn late_reduction(number: i32, plies: i32) -> i32 {
    let quarter_bits = |number: i32| i64::from(number.max(1)).pow(4).ilog2() as i32;
    quarter_bits(number) * quarter_bits(plies) * LATE_REDUCTION / 1024
}

/// For a move whose prior is so far below the highest.
pub fn doubt_reduction(doubt: Prior) -> i32 {
    (doubt / DOUBT_STEP).clamp(0, MOST_DOUBT)
}
