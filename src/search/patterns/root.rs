//! Iterative deepening over the moves that Prolog has listed.

use std::cmp::Reverse;
use std::collections::VecDeque;

use fastrand::Rng;

use super::alpha_beta::{doubt_reduction, late_reduction};
use super::margins::*;
use super::memory::{PROVED, WIN};
use super::network::IDLE;
use super::searcher::{Searcher, Situation};
use super::spots::{Spot, Spots};
use super::threat::Rank;
use crate::game::{Level, Limits, Value};
use crate::platform::Instant;

/// With no more empty cells than this, a search to the end is tried first.
pub const SOLVABLE: usize = 20;
const DEEPEST_PASS: u32 = 60;
/// By level from 1: how much chance is added to each guess, so that low levels err as people do.
const NOISE: [i32; 9] = [400, 200, 120, 70, 40, 20, 10, 0, 0];
/// The first numbered level that follows forcing moves past its last ply. Hard does not, since few people do.
const FORCING_LEVEL: u8 = 4;
/// How deep Easy, Medium and Hard look into their candidates. A forced reply costs no depth.
const NAMED_DEPTHS: [u32; 3] = [1, 2, 4];
const CANDIDATES: usize = 10;
/// The threats on the board show every win of up to this many plies, so none of them has a shorter one.
const THREAT_PLIES: u32 = 4;

#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub spot: Spot,
    pub value: Value,
    noise: i32,
    /// How far below the first move the network orders it.
    doubt: i32,
}

pub struct Root<'s, 'a> {
    searcher: &'s mut Searcher<'a>,
    /// Best first.
    pub choices: Vec<Choice>,
    pub depth: u32,
    /// As in an `Effort`.
    pub exact_plies: u32,
    limits: Limits,
    started: Instant,
}

fn value_of(score: i32, is_exact: bool) -> Value {
    match score {
        PROVED.. => Value::Win((WIN - score) as u32),
        _ if score <= -PROVED => Value::Loss((WIN + score) as u32),
        _ if is_exact => Value::Draw,
        _ => Value::Estimate(score.into()),
    }
}

impl<'s, 'a> Root<'s, 'a> {
    /// `spots` must not be empty.
    pub fn new(searcher: &'s mut Searcher<'a>, spots: Spots, limits: Limits, started: Instant) -> Self {
        let mut rng = Rng::with_seed(limits.seed);
        let mut noise = 0;
        if let Some(plies) = limits.level.plies() {
            searcher.salt = fastrand::u64(..) << 32;
            searcher.follows_forcing = matches!(limits.level, Level::Plies(FORCING_LEVEL..));
            noise = NOISE[usize::from(plies) - 1];
        }
        searcher.order(spots);
        let mut spots = std::mem::take(&mut searcher.stack);
        let top_order = spots.iter().map(|&(order, _)| order).max().unwrap_or(0).max(IDLE / 2);
        rng.shuffle(&mut spots);
        let field = &searcher.field;
        let (columns, rows) = (i32::from(field.game.size.columns()), i32::from(field.game.size.rows()));
        let off_centre = |spot: Spot| {
            (i32::from(spot) % columns * 2 + 1 - columns).abs().max((i32::from(spot) / columns * 2 + 1 - rows).abs())
        };
        spots.sort_by_key(|&(order, spot)| (Reverse(order), off_centre(spot)));
        let choice = |(order, spot)| {
            let value = if field.rank(spot, field.mover) == Rank::Win { Value::Win(1) } else { Value::Unknown };
            Choice { spot, value, noise: rng.i32(0..=noise), doubt: top_order - order }
        };
        let mut choices: Vec<Choice> = spots.into_iter().map(choice).collect();
        choices.sort_by_key(|choice| {
            (Reverse(choice.value.rank()), Reverse(field.rank(choice.spot, field.mover ^ 1) == Rank::Win))
        });
        Self { searcher, choices, depth: 1, exact_plies: THREAT_PLIES, limits, started }
    }

    fn run_until(&mut self, share: f32) {
        let positions = self.limits.positions.map_or(u64::MAX, |most| (most as f32 * share) as u64);
        self.searcher.run_until(self.started + self.limits.time.mul_f32(share), positions);
    }

    fn deepest(&self) -> u32 {
        let wanted = self.limits.level.plies().map_or(DEEPEST_PASS, u32::from);
        wanted.min(self.searcher.field.empties as u32 + 8)
    }

    fn sort(&mut self) {
        self.choices.sort_by_key(|choice| Reverse(choice.value.rank()));
    }

    /// Brings the best move to the front.
    pub fn find_best(&mut self) {
        if !self.solve(SOLVING_SHARE[0]) {
            self.run_until(WHOLE_SHARE);
            self.deepen(true);
        }
    }

    /// Fills the table for another thread that searches the same position.
    pub fn help(&mut self) {
        self.run_until(WHOLE_SHARE);
        self.deepen(false);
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
        self.deepen(false);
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
            let score =
                is_wanted.then(|| -self.searcher.after(choice.spot, |next| next.search(-WIN, WIN, below, 1, true)));
            choice.value = match score.filter(|_| !self.searcher.stopped) {
                Some(score) => {
                    scores.extend((score > -PROVED).then_some(i64::from(score)));
                    value_of(score, false)
                }
                // A glance must not outrank a move that was looked into.
                None => Value::Estimate(scores.iter().fold(glance, |least, score| least.min(score - 1))),
            };
        }
        self.sort();
    }

    /// True if every move now has its exact value.
    fn solve(&mut self, share: f32) -> bool {
        let field = &self.searcher.field;
        let is_dead = !field.can_still_win(0) && !field.can_still_win(1);
        if self.limits.level != Level::Max || (field.empties > SOLVABLE && !is_dead) || self.searcher.legality.is_some()
        {
            return false;
        }
        self.run_until(share);
        for choice in self.choices.iter_mut().filter(|choice| !choice.value.is_proved()) {
            // A narrow window settles a draw sooner than a wide one.
            let score = -self.searcher.after(choice.spot, |next| match next.solve(-1, 1, 1) {
                0 => 0,
                1.. => next.solve(0, WIN, 1),
                _ => next.solve(-WIN, 0, 1),
            });
            if self.searcher.stopped {
                return false;
            }
            choice.value = value_of(score, true);
        }
        (self.depth, self.exact_plies) = (self.searcher.field.empties as u32, u32::MAX);
        self.sort();
        true
    }

    /// False if time ran out, or nothing was left to prove.
    fn rate_each(&mut self, depth: u32) -> bool {
        let mut values = vec![];
        for (place, choice) in self.choices.iter().enumerate().filter(|(_, choice)| !choice.value.is_proved()) {
            let score =
                -self.searcher.after(choice.spot, |next| next.search(-WIN, WIN, (depth as i32 - 1) * PLY, 1, true));
            if self.searcher.stopped {
                // Guesses from different depths do not compare, but a proof is a proof.
                values.retain(|(_, value): &(usize, Value)| value.is_proved());
                break;
            }
            values.push((place, value_of(score, false)));
        }
        values.iter().for_each(|&(place, value)| self.choices[place].value = value);
        !self.searcher.stopped && !values.is_empty()
    }

    fn deepen(&mut self, may_hurry: bool) {
        // A search to the end that ran out of time may have proved a win on its way.
        self.choices.sort_by_key(|choice| if let Value::Win(plies) = choice.value { plies } else { u32::MAX });
        let mut guess = 0;
        for depth in 1..=self.deepest() {
            if matches!(self.choices[0].value, Value::Win(_)) {
                break;
            }
            let mut window = if depth >= WINDOW_DEPTH { WINDOW } else { 2 * WIN };
            loop {
                let (alpha, beta) = ((guess - window).max(-WIN), (guess + window).min(WIN));
                guess = self.pass(depth, alpha, beta);
                window = if guess.abs() >= PROVED { 2 * WIN } else { window * WIDENING };
                if self.searcher.stopped
                    || guess >= PROVED
                    || (alpha < guess && guess < beta)
                    || alpha == -WIN && guess <= alpha
                {
                    break;
                }
            }
            if self.searcher.stopped {
                break;
            }
            self.depth = depth;
            let open = self.choices.iter().filter(|choice| !matches!(choice.value, Value::Loss(_))).count();
            if open == 0 || (open == 1 && may_hurry) {
                break;
            }
        }
        // The longest defence, if the first has turned out to lose.
        if matches!(self.choices[0].value, Value::Loss(_)) {
            self.sort();
        }
    }

    fn pass(&mut self, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let is_free = matches!(self.searcher.situation(0), Situation::Free);
        let below = (depth as i32 - 1) * PLY;
        let mut best = -WIN;
        let open = self.choices.iter().copied().filter(|choice| !matches!(choice.value, Value::Loss(_)));
        let mut queue: VecDeque<_> = open.zip(1..).map(|(choice, tried)| (choice, tried, tried > 1)).collect();
        while let Some((choice @ Choice { spot, value, noise, doubt }, tried, may_wait)) = queue.pop_front() {
            let plies = depth as i32;
            if is_free && best > -PROVED && tried > ROOT_MOVES && doubt > DOUBTFUL[0] + DOUBTFUL[1] * plies {
                continue;
            }
            if may_wait && self.searcher.is_taken(spot, below) {
                queue.push_back((choice, tried, false));
                continue;
            }
            let claim = self.searcher.claim(spot, below).inspect(|&claim| self.searcher.memory.claims.take(claim));
            let is_late = tried > FULL_ROOT_MOVES && depth > 2;
            let reduction = if is_late { late_reduction(tried, plies) + doubt_reduction(doubt) } else { 0 };
            let shift = |bound: i32| if bound.abs() < PROVED { bound - noise } else { bound };
            let (low, high) = (shift(alpha), shift(beta));
            let score = self.searcher.after(spot, |next| {
                if value == Value::Draw {
                    return 0;
                }
                let is_better = |next: &mut Searcher, depth| -next.search(-low - 1, -low, depth, 1, true);
                let mut score = if tried == 1 { high } else { is_better(next, below - reduction) };
                claim.into_iter().for_each(|claim| next.memory.claims.release(claim));
                if tried > 1 && score > low && reduction > 0 {
                    score = is_better(next, below);
                }
                if score > low { -next.search(-high, -low, below, 1, true) } else { score }
            });
            if self.searcher.stopped {
                break;
            }
            let place = self.choices.iter().position(|choice| choice.spot == spot).unwrap_or(0);
            if !value.is_proved() && ((score > low && score > -PROVED) || (score <= -PROVED && score < high)) {
                self.choices[place].value = value_of(score, false);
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
