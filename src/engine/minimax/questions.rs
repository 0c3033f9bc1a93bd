//! The questions for `minimax.pl`.

use std::collections::HashSet;

use crate::engine::session::Question;
use crate::engine::worker::timing::{SILENCE, Timing};
use crate::engine::{Engine, Result};
use crate::game::{Cancel, Effort, Limits, Move, State, Value};
use crate::platform::Instant;
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::{Hook, MINIMAX, RuleFile};
use crate::syntax::{Finding, Severity};

impl Engine {
    /// Loads `minimax.pl` now, so that the first search does not wait for it.
    pub fn warm_up_cpu(&self, cancel: &Cancel) -> Result<()> {
        self.require_cpu()?;
        self.session().warm_up(true, cancel)
    }

    pub(crate) fn require_cpu(&self) -> Result<&RuleFile> {
        let cpu = self.rules.cpu_file().ok_or_else(|| Finding::error(MINIMAX.into(), "the CPU is not loaded"))?;
        let duties = [
            (
                Hook::Again,
                "moves_again",
                "takes every move to end a turn",
                "ask moves_again(Next) before you negate a score",
            ),
            (
                Hook::Chance,
                "by_chance",
                "chooses its own dice",
                "ask by_chance(Position, Outcomes), and average their scores",
            ),
        ];
        let is_neglected =
            |(hook, goal, ..): &(Hook, &str, &str, &str)| self.rules.features().has(*hook) && !cpu.mentions(goal);
        if let Some((hook, _, mistake, remedy)) = duties.into_iter().find(is_neglected) {
            let message = format!("this CPU {mistake}, but the game has `{hook}`");
            let finding = cpu.finding_about(Severity::Error, &Hook::BestMove.predicate(), message);
            return Err(finding.with_help(format!("{remedy}, as the built-in minimax.pl does")).into());
        }
        Ok(cpu)
    }

    /// The game must not be over.
    pub fn best_move(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<(Move, Effort)> {
        if let Some(outcome) = state.outcome_of(limits.luck()) {
            return Ok((outcome, Effort::default()));
        }
        let suspect = Hook::BestMove;
        let (chosen, effort) = self.search("choose", suspect, state, limits, cancel)?;
        self.require_legal(suspect, state, chosen)?;
        Ok((chosen, effort))
    }

    /// What `minimax.pl` thinks of each move, right or wrong, best first. Without `move_values/3`, it only prefers its choice.
    pub fn opinions(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<(Vec<(Move, Value)>, Effort)> {
        if self.rules.cpu_file().is_some_and(|cpu| cpu.defines(&Hook::MoveValues.predicate())) {
            let (mut values, effort) = self.claimed_values(state, limits, cancel)?;
            values.sort_by_key(|(_, value)| std::cmp::Reverse(value.rank()));
            return Ok((values, effort));
        }
        let (chosen, effort) = self.best_move(state, limits, cancel)?;
        let rate = |&legal: &Move| (legal, if legal == chosen { Value::Estimate(0) } else { Value::Unknown });
        let mut values: Vec<_> = state.legal.iter().map(rate).collect();
        values.sort_by_key(|&(rated, _)| rated != chosen);
        Ok((values, effort))
    }

    /// Every legal move with the value that `minimax.pl` gives it, best first.
    pub(crate) fn claimed_values(
        &self,
        state: &State,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Vec<(Move, Value)>, Effort)> {
        let suspect = Hook::MoveValues;
        if !self.require_cpu()?.defines(&suspect.predicate()) {
            return Err(self.rules.recipe.accuse(suspect, "is missing, so this CPU can play but not analyse").into());
        }
        let (given, effort): (Vec<(Move, Value)>, _) = self.search("rate_moves", suspect, state, limits, cancel)?;
        let legal: HashSet<Move> = state.legal.iter().copied().collect();
        if let Some(&(stranger, _)) = given.iter().find(|(rated, _)| !legal.contains(rated)) {
            self.require_legal(suspect, state, stranger)?;
        }
        let (mut unrated, unknown) = (legal, state.legal.iter().map(|&legal| (legal, Value::Unknown)));
        Ok((given.into_iter().chain(unknown).filter(|(rated, _)| unrated.remove(rated)).collect(), effort))
    }

    fn require_legal(&self, suspect: Hook, state: &State, given: Move) -> Result<()> {
        if state.legal.contains(&given) {
            return Ok(());
        }
        let error = ShapeError::new(format!("a legal move on the board {}", state.board), &given.to_term(self.size()));
        Err(self.rules.recipe.accuse(suspect, error).into())
    }

    pub(crate) fn search_term(&self, name: &str, state: &State, limits: Limits) -> Term {
        // Mixed, because neighbouring seeds must not give like games, and cut to a small integer.
        let seed = fastrand::Rng::with_seed(limits.seed).i64(0..1 << 50);
        Term::apply(name, [self.position_term(state), limits.level.to_term(self.size()), Term::Integer(seed)])
    }

    fn search<T: FromTerm>(
        &self,
        name: &str,
        suspect: Hook,
        state: &State,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(T, Effort)> {
        self.warm_up_cpu(cancel)?;
        let size = self.size();
        let term = self.search_term(name, state, limits);
        let mut session = self.session();
        let started = Instant::now();
        // Returning from a deep search takes a little time too.
        let stop = limits.time.mul_f32(0.95);
        let timing = Timing { stop_after: Some(stop), patience: stop + SILENCE, give_up_after: Some(stop + SILENCE) };
        let answer = session.ask(&Question { term, suspect, timing, cancel })?;
        let read = || {
            let [result, depth] = answer.term.fields("searched")?;
            let (positions, time) = (answer.positions, started.elapsed());
            // Minimax skips no move, so it meets the shortest win first.
            Ok((result.read(size)?, Effort { depth: depth.read(size)?, positions, time, exact_plies: u32::MAX }))
        };
        read().map_err(|error: ShapeError| self.rules.recipe.accuse(suspect, error).into())
    }
}
