//! The questions for `minimax.pl`.

use std::time::{Duration, Instant};

use super::blame::Suspect;
use super::process::{SILENCE, Timing};
use super::session::Question;
use super::{Cancel, Engine, Result, State};
use crate::game::{Level, Move, Value};
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::{Finding, MINIMAX};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub level: Level,
    pub time: Duration,
    /// Decides between equally good moves.
    pub seed: u64,
    /// Stops a native search as time does, but at the same point on any machine.
    pub positions: Option<u64>,
}

impl Limits {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    pub fn new(level: Level, time: Duration, seed: u64) -> Self {
        Self { level, time, seed, positions: None }
    }
}

/// What a search did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    pub depth: u32,
    pub positions: u64,
    pub time: Duration,
}

impl Engine {
    /// Loads `minimax.pl` now, so that the first search does not wait for it.
    pub fn warm_up_cpu(&self, cancel: &Cancel) -> Result<()> {
        if self.rules.cpu_file().is_none() {
            return Err(Finding::error(MINIMAX.into(), "the CPU is not loaded").into());
        }
        self.session().warm_up(true, cancel)
    }

    /// The game must not be over.
    pub fn best_move(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<(Move, Effort)> {
        let suspect = Suspect::Cpu("best_move", 3);
        let (chosen, effort) = self.search("choose", &suspect, state, limits, cancel)?;
        self.require_legal(&suspect, state, chosen)?;
        Ok((chosen, effort))
    }

    /// Every legal move with its value, best first.
    pub fn move_values(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<(Vec<(Move, Value)>, Effort)> {
        let suspect = Suspect::Cpu("move_values", 3);
        let stop_at = Instant::now() + limits.time.mul_f32(0.9);
        let has_cycles = limits.level == Level::Max && self.has_small_cycles();
        let limits = Limits {
            time: if has_cycles { (limits.time / 8).min(Limits::DEFAULT_TIME) } else { limits.time },
            ..limits
        };
        let (given, effort): (Vec<(Move, Value)>, _) = self.search("rate_moves", &suspect, state, limits, cancel)?;
        let mut values: Vec<(Move, Value)> = Vec::new();
        for (rated, value) in given.into_iter().chain(state.legal.iter().map(|&legal| (legal, Value::Unknown))) {
            self.require_legal(&suspect, state, rated)?;
            if values.iter().all(|(known, _)| *known != rated) {
                values.push((rated, value));
            }
        }
        if has_cycles
            && values.iter().any(|(_, value)| !value.is_proved())
            && let Some(exact) = self.solve_graph(state, stop_at, cancel)?
        {
            values.iter_mut().for_each(|(rated, value)| *value = exact.get(rated).copied().unwrap_or(*value));
            values.sort_by_key(|(_, value)| std::cmp::Reverse(value.rank()));
        }
        Ok((values, effort))
    }

    fn require_legal(&self, suspect: &Suspect, state: &State, given: Move) -> Result<()> {
        if state.legal.contains(&given) {
            return Ok(());
        }
        let error = ShapeError::new(format!("a legal move on the board {}", state.board), &given.to_term(self.size()));
        Err(suspect.accuse(&self.rules.recipe, error).into())
    }

    fn search<T: FromTerm>(
        &self,
        name: &str,
        suspect: &Suspect,
        state: &State,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(T, Effort)> {
        self.warm_up_cpu(cancel)?;
        let size = self.size();
        let [position, history] = self.position_terms(state);
        // Mixed, because neighbouring seeds must not give like games, and cut to a small integer.
        let seed = fastrand::Rng::with_seed(limits.seed).i64(0..1 << 50);
        let term = Term::apply(name, [position, history, limits.level.to_term(size), Term::Integer(seed)]);
        let mut session = self.session();
        let started = Instant::now();
        // Returning from a deep search takes a little time too.
        let stop_at = started + limits.time.mul_f32(0.95);
        let timing =
            Timing { stop_at: Some(stop_at), patience: limits.time + SILENCE, give_up_at: Some(stop_at + SILENCE) };
        let answer = session.ask(&Question { term, suspect: suspect.clone(), timing, cancel })?;
        let read = || {
            let [result, depth] = answer.term.fields("searched")?;
            Ok((
                result.read(size)?,
                Effort { depth: depth.read(size)?, positions: answer.positions, time: started.elapsed() },
            ))
        };
        read().map_err(|error: ShapeError| suspect.accuse(&self.rules.recipe, error).into())
    }
}
