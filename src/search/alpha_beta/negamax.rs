//! Principal variation search, with late move reductions, futility pruning and a search of captures.
//!
//! A win or a loss that it reports is a proof: it leaves moves out only once one is known not to lose.

use std::cmp::Reverse;

use crate::eval::{Evaluator, LEAD, Prior, expected_points};
use crate::game::{Action, Outcome, Side, Simulation};
use crate::search::score::{PROVED, WIN};
use crate::search::solver::Budget;
use crate::search::transposition::{NO_MOVE, TranspositionTable};

const DEEPEST: usize = 100;
/// Past the last ply, captures are followed for so many more, unless the moves are too many to list each time.
const CAPTURE_PLIES: i32 = 6;
/// With a network, only so many of them.
const CAPTURES_TRIED: usize = 2;
const VERY_MANY_MOVES: usize = 100;
/// With more moves than this, only those with the best priors are tried: some, and more for each ply that is left.
const MANY_MOVES: usize = 24;
const FIRST_MOVES: usize = 3;
const MOVES_A_PLY: usize = 3;
/// With no more than this, a network orders them so well that late ones are reduced further.
const FEW_MOVES: usize = 7;
/// So near the last ply, a prior costs nearly as much as a look at the move.
const PLIES_WITHOUT_PRIORS: i32 = 2;
const SORTED_MOVES: usize = 32;
/// Within so many plies of the end, a position that is ahead of beta by this for each needs no search.
const FUTILE_PLIES: i32 = 4;
const FUTILE_MARGIN: i32 = 70;
/// In an average, no outcome counts as surer than this.
const SUREST: i32 = 3000;
/// In the order of moves, above any prior.
const HASH_MOVE: Prior = 1 << 30;
const CAPTURE: Prior = 1 << 29;
const KILLER: Prior = 1 << 28;

/// The scores between which a search must be exact.
pub type Window = [i32; 2];
pub const WHOLE_WINDOW: Window = [-WIN, WIN];

pub struct Negamax<'a, S: Simulation, E> {
    pub position: &'a mut S,
    pub evaluator: E,
    table: &'a TranspositionTable,
    /// Tells apart the positions of games in which different ones have come twice.
    salt: u64,
    budget: Budget<'a>,
    pub positions: u64,
    /// Every score since is void.
    pub is_stopped: bool,
    /// Whether any score since this was cleared has rested on an evaluation, or on the table.
    pub has_guessed: bool,
    /// By side and move, how well it has done.
    history: [Vec<Prior>; 2],
    killers: [u16; DEEPEST],
    actions: Vec<Action>,
    /// How many moves the last list had.
    pub(super) width: usize,
    spare: Vec<Frame<S>>,
}

struct Frame<S: Simulation> {
    here: S::Snapshot,
    /// Best first.
    moves: Vec<(Prior, Action)>,
}

impl<'a, S: Simulation, E: Evaluator<S>> Negamax<'a, S, E> {
    pub fn new(position: &'a mut S, evaluator: E, table: &'a TranspositionTable, budget: Budget<'a>) -> Self {
        Self {
            salt: position.repetition_key(),
            position,
            evaluator,
            table,
            budget,
            positions: 0,
            is_stopped: false,
            has_guessed: false,
            history: Default::default(),
            killers: [NO_MOVE; DEEPEST],
            actions: vec![],
            width: 0,
            spare: vec![],
        }
    }

    /// The best move in a game that is not over, with its score. Of equal moves, `shuffle` decides.
    pub fn best(&mut self, depth: i32, shuffle: impl FnOnce(&mut [Action])) -> Option<(Action, i32)> {
        let mut frame = self.frame();
        self.position.actions(&mut self.actions);
        self.width = self.actions.len();
        shuffle(&mut self.actions);
        self.order(&mut frame.moves, depth, 0, NO_MOVE);
        let (score, best) = self.choose(&frame, depth, WHOLE_WINDOW, 0, -WIN);
        self.spare.push(frame);
        best.filter(|_| !self.is_stopped).map(|best| (best, score))
    }

    /// The score of a move at `ply` for the side that makes it. `depth` counts the move. It is not taken back.
    pub fn after(&mut self, action: Action, depth: i32, [alpha, beta]: Window, ply: usize) -> i32 {
        let (mover, captures) =
            (self.position.turn(), depth <= 1 && self.width <= VERY_MANY_MOVES && self.captures(action));
        self.position.play(action);
        // A turn is never judged half way through.
        let depth = if self.position.is_mid_turn() { (depth - 1).max(1) } else { depth - 1 };
        self.for_side(mover, depth, [alpha, beta], ply + 1, captures)
    }

    fn for_side(&mut self, side: Side, depth: i32, [alpha, beta]: Window, ply: usize, has_captured: bool) -> i32 {
        if self.position.turn() == side {
            self.search(depth, [alpha, beta], ply, has_captured)
        } else {
            -self.search(depth, [-beta, -alpha], ply, has_captured)
        }
    }

    /// Where chance moves, the score whose odds are the mean of its outcomes'. That is never a proof.
    pub fn expectation(&mut self, depth: i32, ply: usize) -> i32 {
        let outcome = self.position.actions(&mut self.actions);
        if let Some(score) = self.result(outcome, ply) {
            return score;
        }
        let (mut frame, side, [mut won, mut lost]) = (self.frame(), self.position.turn(), [0.0; 2]);
        frame.moves.clear();
        frame.moves.extend(self.actions.iter().map(|&action| (0, action)));
        for &(_, action) in &frame.moves {
            let weight = self.position.weight(action) as f32;
            self.position.play(action);
            // An outcome takes a ply only if no choice follows, which would.
            let depth = depth - i32::from(self.position.is_chance());
            let score = self.for_side(side, depth, WHOLE_WINDOW, ply + 1, false).clamp(-SUREST, SUREST) as f32;
            self.position.restore(&frame.here);
            (won, lost) = (won + weight * expected_points(score), lost + weight * expected_points(-score));
        }
        self.spare.push(frame);
        self.has_guessed = true;
        (LEAD * (won / lost).ln()).round() as i32
    }

    /// Whether a move leaves fewer pieces on the board.
    fn captures(&self, action: Action) -> bool {
        let (changes, cells) = (self.position.changes(action), self.position.cells());
        let freed = |&(cell, new): &(u16, u8)| i32::from(new == 0) - i32::from(cells[usize::from(cell)] == 0);
        changes.iter().map(freed).sum::<i32>() > 0
    }

    fn value(&mut self) -> i32 {
        self.has_guessed = true;
        (self.evaluator.value(self.position) as i32).clamp(1 - PROVED, PROVED - 1)
    }

    fn result(&self, outcome: Outcome, ply: usize) -> Option<i32> {
        match outcome {
            Outcome::Ongoing => None,
            Outcome::Draw => Some(0),
            Outcome::Won(winner) => Some((WIN - ply as i32) * if winner == self.position.turn() { 1 } else { -1 }),
        }
    }

    fn frame(&mut self) -> Frame<S> {
        let mut frame = self.spare.pop().unwrap_or_else(|| Frame { here: self.position.snapshot(), moves: vec![] });
        self.position.save(&mut frame.here);
        frame
    }

    fn search(&mut self, depth: i32, window @ [alpha, beta]: Window, ply: usize, has_captured: bool) -> i32 {
        self.positions += 1;
        let declared = self.position.declared();
        if let Some(score) = self.result(declared, ply) {
            return score;
        } else if self.position.is_repeated() {
            return self
                .position
                .penalised()
                .and_then(|loser| self.result(Outcome::Won(loser.other()), ply))
                .unwrap_or(0);
        }
        let is_chance = self.position.is_chance();
        if ply >= DEEPEST || depth <= if has_captured && !is_chance { -CAPTURE_PLIES } else { 0 } {
            return self.value();
        }
        self.is_stopped |= self.budget.is_spent(self.positions) || self.position.has_failed();
        if self.is_stopped {
            return 0;
        }
        let key = self.position.key() ^ self.salt;
        let known = self.table.get(key);
        let settling = known.filter(|entry| i32::from(entry.depth) >= depth || entry.is_proof());
        if let Some(score) = settling.and_then(|entry| entry.settles(alpha, beta, ply as i32)) {
            self.has_guessed |= score.abs() < PROVED;
            return score;
        }
        if is_chance {
            let score = self.expectation(depth, ply);
            if !self.is_stopped {
                self.table.put(key, depth as i16, score, (-WIN, WIN), NO_MOVE, ply as i32);
            }
            return score;
        }
        if E::IS_LEARNT && (1..=FUTILE_PLIES).contains(&depth) && beta == alpha + 1 && !self.position.is_mid_turn() {
            let value = self.value();
            if value - FUTILE_MARGIN * depth >= beta {
                return value;
            }
        }
        let hash_move = known.map_or(NO_MOVE, |entry| entry.best);
        let likeliest = if hash_move == NO_MOVE { self.killers[ply] } else { hash_move };
        if let Some(score) = self.refute(likeliest, depth, beta, ply) {
            self.table.put(key, depth as i16, score, (alpha, beta), likeliest, ply as i32);
            return score;
        }
        let outcome = self.position.actions(&mut self.actions);
        if let Some(score) = self.result(outcome, ply) {
            return score;
        }
        self.width = self.actions.len();
        let (floor, depth) = match (depth, self.width) {
            (..=0, _) => (self.keep_captures(), depth),
            (_, 1) if !self.position.has_chance() => (-WIN, depth + 1),
            _ => (-WIN, depth),
        };
        if floor >= beta || self.actions.is_empty() {
            return floor;
        }
        let mut frame = self.frame();
        self.order(&mut frame.moves, depth, ply, hash_move);
        let (score, best) = self.choose(&frame, depth, window, ply, floor);
        self.spare.push(frame);
        if !self.is_stopped {
            let best = best.filter(|_| score > alpha).map_or(NO_MOVE, |best| self.position.move_id(best) as u16);
            self.table.put(key, depth as i16, score, (alpha, beta), best, ply as i32);
        }
        score
    }

    /// The move's score if it reaches beta. Where the last list was long, that is worth trying before making another.
    fn refute(&mut self, likeliest: u16, depth: i32, beta: i32, ply: usize) -> Option<i32> {
        (depth > 0 && beta < WIN && likeliest != NO_MOVE && self.width > MANY_MOVES).then_some(())?;
        let (action, frame) = (self.position.quick_action(|id| id as u16 == likeliest)?, self.frame());
        let score = self.try_move(&frame.here, action, 0, depth, [beta - 1, beta], ply);
        self.spare.push(frame);
        (score >= beta && !self.is_stopped).then_some(score)
    }

    /// Drops the other moves, and gives what they are taken to be worth.
    fn keep_captures(&mut self) -> i32 {
        let mut actions = std::mem::take(&mut self.actions);
        let all = actions.len();
        actions.retain(|&action| self.captures(action));
        self.actions = actions;
        if self.actions.len() < all { self.value() } else { -WIN }
    }

    fn order(&mut self, moves: &mut Vec<(Prior, Action)>, depth: i32, ply: usize, hash_move: u16) {
        moves.clear();
        let has_priors =
            E::IS_LEARNT && (!(1..=PLIES_WITHOUT_PRIORS).contains(&depth) || self.actions.len() > MANY_MOVES);
        if has_priors {
            self.evaluator.priors(self.position, &self.actions, moves);
        } else {
            let history = &self.history[self.position.turn()];
            let done = |action| history.get(self.position.move_id(action)).copied().unwrap_or(0);
            moves.extend(self.actions.iter().map(|&action| (done(action), action)));
        }
        for (prior, action) in moves.iter_mut() {
            *prior += match self.position.move_id(*action) as u16 {
                id if id == hash_move => HASH_MOVE,
                _ if !has_priors && self.captures(*action) => CAPTURE,
                id if id == self.killers[ply] && (!has_priors || self.actions.len() > MANY_MOVES) => KILLER,
                _ => 0,
            };
        }
        // The rest are tried only where all of these lose.
        let sorted = if has_priors { moves.len().min(SORTED_MOVES) } else { moves.len() };
        if sorted < moves.len() {
            moves.select_nth_unstable_by_key(sorted, |&(prior, _)| Reverse(prior));
        }
        moves[..sorted].sort_by_key(|&(prior, _)| Reverse(prior));
    }

    /// The score, if it is above `floor`, and the move that has it.
    fn choose(
        &mut self,
        frame: &Frame<S>,
        depth: i32,
        [alpha, beta]: Window,
        ply: usize,
        floor: i32,
    ) -> (i32, Option<Action>) {
        let is_pruned = E::IS_LEARNT && (depth <= 0 || frame.moves.len() > MANY_MOVES);
        let enough = match (ply, depth) {
            (0, _) => MANY_MOVES,
            (_, ..=0) => CAPTURES_TRIED,
            _ => FIRST_MOVES + MOVES_A_PLY * depth as usize,
        };
        let (mut best, mut best_action) = (floor, None);
        for (place, &(_, action)) in frame.moves.iter().enumerate() {
            if is_pruned && best > -PROVED && place >= enough {
                break;
            }
            let score = self.try_move(&frame.here, action, place, depth, [alpha.max(best), beta], ply);
            if self.is_stopped {
                break;
            } else if score > best {
                (best, best_action) = (score, Some(action));
            }
            if best >= beta {
                self.reward(action, depth, ply);
                break;
            }
        }
        (best, best_action)
    }

    /// The score of the move at that place in the order. A later one must first show, with less depth, that it beats alpha.
    pub fn try_move(
        &mut self,
        here: &S::Snapshot,
        action: Action,
        place: usize,
        depth: i32,
        [alpha, beta]: Window,
        ply: usize,
    ) -> i32 {
        let caution = if E::IS_LEARNT && self.width <= FEW_MOVES { 2 } else { 3 };
        let reduction =
            if depth < 3 || place == 0 { 0 } else { (depth.ilog2() * place.ilog2()).div_ceil(caution) as i32 };
        let mut look = |depth, window| {
            let score = self.after(action, depth, window, ply);
            self.position.restore(here);
            score
        };
        if place == 0 || depth <= 1 {
            return look(depth, [alpha, beta]);
        }
        let mut score = look((depth - reduction).max(1), [alpha, alpha + 1]);
        if score > alpha && reduction > 0 {
            score = look(depth, [alpha, alpha + 1]);
        }
        if score > alpha && score < beta { look(depth, [alpha, beta]) } else { score }
    }

    fn reward(&mut self, action: Action, depth: i32, ply: usize) {
        let (history, id) = (&mut self.history[self.position.turn()], self.position.move_id(action));
        history.resize(history.len().max(id + 1), 0);
        (history[id], self.killers[ply]) = ((history[id] + depth * depth).min(KILLER / 2), id as u16);
    }
}
