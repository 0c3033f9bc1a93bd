//! Iterative deepening over the moves that Prolog has listed.

use std::cmp::Reverse;
use std::collections::VecDeque;

use fastrand::Rng;

use super::alpha_beta::{doubt_reduction, late_reduction};
use super::margins::*;
use super::searcher::{IDLE, Searcher, Situation};
use crate::eval::{Evaluator, Prior};
use crate::game::{Aim, Effort, Level, Limits, Value};
use crate::platform::Instant;
use crate::search::score::{PROVED, WIN, value_of};
use crate::search::solver::solve;
use crate::threats::bitboard::{Bitboard, Square};
use crate::threats::position::PatternPosition;
use crate::threats::threat::Rank;

/// With no more empty cells than this, a search to the end is tried first.
pub const SOLVABLE: usize = 20;
const DEEPEST_ITERATION: u32 = 60;
/// By level from 1: how much chance is added to each evaluation, so that low levels err as people do.
const NOISE: [i32; 9] = [400, 200, 120, 70, 40, 20, 10, 0, 0];
/// The first numbered level that follows forcing moves past its last ply. Hard does not, since few people do.
const FORCING_LEVEL: u8 = 4;
/// How deep Easy, Medium and Hard look into their candidates. A forced reply costs no depth.
const NAMED_DEPTHS: [u32; 3] = [1, 2, 4];
const CANDIDATES: usize = 10;
/// The threats on the board show every win of up to this many plies, so none of them has a shorter one.
const THREAT_PLIES: u32 = 4;

#[derive(Debug, Clone, Copy)]
pub struct RootSquare {
    pub square: Square,
    pub value: Value,
    noise: i32,
    /// How far its prior is below the highest.
    doubt: Prior,
}

pub struct Deepening<'s, 'a, E> {
    searcher: &'s mut Searcher<'a, E>,
    /// Best first.
    pub choices: Vec<RootSquare>,
    pub depth: u32,
    /// As in an `Effort`.
    pub exact_plies: u32,
    limits: Limits,
    started: Instant,
}

impl<'s, 'a, E: Evaluator<PatternPosition<'a>>> Deepening<'s, 'a, E> {
    /// `squares` must not be empty.
    pub fn new(searcher: &'s mut Searcher<'a, E>, squares: Bitboard, limits: Limits, started: Instant) -> Self {
        let mut rng = Rng::with_seed(limits.seed);
        let mut noise = 0;
        if let Some(plies) = limits.level.plies() {
            searcher.salt = fastrand::u64(..) << 32;
            searcher.follows_forcing = matches!(limits.level, Level::Plies(FORCING_LEVEL..));
            noise = NOISE[usize::from(plies) - 1];
        }
        searcher.stack_moves(squares);
        let mut squares = std::mem::take(&mut searcher.stack);
        let top_prior = squares.iter().map(|&(prior, _)| prior).max().unwrap_or(0).max(IDLE / 2);
        rng.shuffle(&mut squares);
        let position = &searcher.position;
        let (columns, rows) = (i32::from(position.game.size.columns()), i32::from(position.game.size.rows()));
        let off_centre = |square: Square| {
            (i32::from(square) % columns * 2 + 1 - columns)
                .abs()
                .max((i32::from(square) / columns * 2 + 1 - rows).abs())
        };
        squares.sort_by_key(|&(prior, square)| (Reverse(prior), off_centre(square)));
        let choice = |(prior, square)| {
            let value = if position.rank(square, position.mover) == Rank::Win { Value::Win(1) } else { Value::Unknown };
            RootSquare { square, value, noise: rng.i32(0..=noise), doubt: top_prior - prior }
        };
        let mut choices: Vec<RootSquare> = squares.into_iter().map(choice).collect();
        choices.sort_by_key(|choice| {
            (Reverse(choice.value.rank()), Reverse(position.rank(choice.square, position.mover.other()) == Rank::Win))
        });
        Self { searcher, choices, depth: 1, exact_plies: THREAT_PLIES, limits, started }
    }

    fn run_until(&mut self, share: f32) {
        let positions = self.limits.positions.map(|most| (most as f32 * share) as u64);
        self.searcher.run_until(self.started + self.limits.time.mul_f32(share), positions);
    }

    fn deepest(&self) -> u32 {
        let wanted = self.limits.level.plies().map_or(DEEPEST_ITERATION, u32::from);
        wanted.min(self.searcher.position.empties as u32 + 8)
    }

    fn sort(&mut self) {
        self.choices.sort_by_key(|choice| Reverse(choice.value.rank()));
    }

    /// Brings the best move to the front.
    pub fn find_best(&mut self) {
        if !self.solve(SOLVING_SHARE[0]) {
            self.run_until(WHOLE_SHARE);
            self.deepen(Aim::BestMove);
        }
    }

    /// Fills the table for another thread that searches the same position.
    pub fn help(&mut self) {
        self.run_until(WHOLE_SHARE);
        self.deepen(Aim::EveryValue);
    }

    /// Gives every move a value, and sorts them.
    pub fn rate_all(&mut self) {
        if self.solve(SOLVING_SHARE[1]) {
            return;
        }
        self.run_until(WHOLE_SHARE);
        self.rate_each(1);
        self.sort();
        self.run_until(BEST_LINE_SHARE);
        self.deepen(Aim::EveryValue);
        let (best, depth) = (self.choices[0], self.depth);
        self.run_until(WHOLE_SHARE);
        (2..=self.deepest()).take_while(|&depth| self.rate_each(depth)).for_each(drop);
        // The best move was searched deepest, so no mere guess about another may outrank it.
        if let (Value::Estimate(top), Value::Estimate(_)) = (best.value, self.choices[0].value) {
            self.choices[0].value = best.value;
            for other in &mut self.choices[1..] {
                if let Value::Estimate(score) = &mut other.value {
                    *score = (top - 1).min(*score);
                }
            }
        }
        self.depth = depth;
        self.sort();
    }

    /// Glances at every move, and looks into those that seem best until a few do not lose.
    pub fn rate_candidates(&mut self) {
        self.run_until(WHOLE_SHARE);
        self.rate_each(1);
        self.sort();
        self.depth = self.limits.level.pick(NAMED_DEPTHS).unwrap_or(1);
        let (below, mut scores) = ((self.depth as i32 - 1) * PLY, vec![]);
        for choice in &mut self.choices {
            let Value::Estimate(glance) = choice.value else { continue };
            let is_wanted = scores.len() < CANDIDATES && !self.searcher.stopped;
            let score = is_wanted.then(|| -self.searcher.after(choice.square, |next| next.search(-WIN, WIN, below, 1)));
            choice.value = match score.filter(|_| !self.searcher.stopped) {
                Some(score) => {
                    scores.extend((score > -PROVED).then_some(i64::from(score)));
                    value_of(score)
                }
                // A glance must not outrank a move that was looked into.
                None => Value::Estimate(scores.iter().fold(glance, |least, score| least.min(score - 1))),
            };
        }
        self.sort();
    }

    /// True if every move now has its exact value.
    fn solve(&mut self, share: f32) -> bool {
        let Searcher { position, legality, .. } = &self.searcher;
        if self.limits.level != Level::Max || (position.empties > SOLVABLE && !position.is_dead()) || legality.is_some()
        {
            return false;
        }
        self.run_until(share);
        let claim = |choice: &RootSquare| (choice.square.into(), Some(choice.value).filter(|value| value.is_proved()));
        let (mut claims, mut effort) = (Vec::from_iter(self.choices.iter().map(claim)), Effort::default());
        let budget = self.searcher.budget;
        solve(self.searcher, &mut claims, Aim::EveryValue, budget, &mut effort);
        self.searcher.positions += effort.positions;
        self.choices
            .iter_mut()
            .zip(claims)
            .for_each(|(choice, (_, proof))| choice.value = proof.unwrap_or(choice.value));
        let is_solved = effort.exact_plies == u32::MAX;
        if is_solved {
            (self.depth, self.exact_plies) = (self.searcher.position.empties as u32, u32::MAX);
            self.sort();
        }
        is_solved
    }

    /// False if time ran out, or nothing was left to prove.
    fn rate_each(&mut self, depth: u32) -> bool {
        let mut values = vec![];
        for (place, choice) in self.choices.iter().enumerate().filter(|(_, choice)| !choice.value.is_proved()) {
            let score = -self.searcher.after(choice.square, |next| next.search(-WIN, WIN, (depth as i32 - 1) * PLY, 1));
            if self.searcher.stopped {
                // Guesses from different depths do not compare, but a proof is a proof.
                values.retain(|(_, value): &(usize, Value)| value.is_proved());
                break;
            }
            values.push((place, value_of(score)));
        }
        values.iter().for_each(|&(place, value)| self.choices[place].value = value);
        !self.searcher.stopped && !values.is_empty()
    }

    fn deepen(&mut self, aim: Aim) {
        // A search to the end that ran out of time may have proved a win on its way.
        self.choices.sort_by_key(|choice| if let Value::Win(plies) = choice.value { plies } else { u32::MAX });
        let mut expected = 0;
        for depth in 1..=self.deepest() {
            if matches!(self.choices[0].value, Value::Win(_)) {
                break;
            }
            expected = self.aspire(depth, expected);
            if self.searcher.stopped {
                break;
            }
            self.depth = depth;
            let open = self.choices.iter().filter(|choice| !matches!(choice.value, Value::Loss(_))).count();
            if open == 0 || (open == 1 && aim == Aim::BestMove) {
                break;
            }
        }
        // The longest defence, if the first has turned out to lose.
        if matches!(self.choices[0].value, Value::Loss(_)) {
            self.sort();
        }
    }

    /// Searches in a narrow window around the `expected` score, and in wider ones until the score falls inside.
    fn aspire(&mut self, depth: u32, mut expected: i32) -> i32 {
        let mut window = if depth >= WINDOW_DEPTH { WINDOW } else { 2 * WIN };
        loop {
            let (alpha, beta) = ((expected - window).max(-WIN), (expected + window).min(WIN));
            expected = self.iterate(depth, alpha, beta);
            window = if expected.abs() >= PROVED { 2 * WIN } else { window * WIDENING };
            let is_inside = (alpha < expected && expected < beta) || (alpha == -WIN && expected <= alpha);
            if self.searcher.stopped || expected >= PROVED || is_inside {
                return expected;
            }
        }
    }

    fn iterate(&mut self, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let is_free = matches!(self.searcher.situation(0), Situation::Free);
        let below = (depth as i32 - 1) * PLY;
        let mut best = -WIN;
        let open = self.choices.iter().copied().filter(|choice| !matches!(choice.value, Value::Loss(_)));
        let mut queue: VecDeque<_> = open.zip(1..).map(|(choice, tried)| (choice, tried, tried > 1)).collect();
        while let Some((choice @ RootSquare { square, value, noise, doubt }, tried, may_wait)) = queue.pop_front() {
            let plies = depth as i32;
            if is_free && best > -PROVED && tried > ROOT_MOVES && doubt > DOUBTFUL[0] + DOUBTFUL[1] * plies {
                continue;
            }
            if may_wait && self.searcher.is_taken(square, below) {
                queue.push_back((choice, tried, false));
                continue;
            }
            let claim = self.searcher.claim(square, below).inspect(|&claim| self.searcher.table.claims.take(claim));
            let is_late = tried > FULL_ROOT_MOVES && depth > 2;
            let reduction = if is_late { late_reduction(tried, plies) + doubt_reduction(doubt) } else { 0 };
            let shift = |bound: i32| if bound.abs() < PROVED { bound - noise } else { bound };
            let (low, high) = (shift(alpha), shift(beta));
            let score = self.searcher.after(square, |next| {
                if value == Value::Draw {
                    return 0;
                }
                let is_better = |next: &mut Searcher<'a, E>, depth| -next.search(-low - 1, -low, depth, 1);
                let mut score = if tried == 1 { high } else { is_better(next, below - reduction) };
                claim.into_iter().for_each(|claim| next.table.claims.release(claim));
                if tried > 1 && score > low && reduction > 0 {
                    score = is_better(next, below);
                }
                if score > low { -next.search(-high, -low, below, 1) } else { score }
            });
            if self.searcher.stopped {
                break;
            }
            let place = self.choices.iter().position(|choice| choice.square == square).unwrap_or(0);
            if !value.is_proved() && ((score > low && score > -PROVED) || (score <= -PROVED && score < high)) {
                self.choices[place].value = value_of(score);
            }
            let felt = if score.abs() < PROVED { score + noise } else { score };
            best = best.max(felt);
            if felt > alpha && score > -PROVED {
                alpha = felt;
                self.choices[..=place].rotate_right(1);
                if felt >= beta.min(PROVED) {
                    break;
                }
            }
        }
        best
    }
}
