//! The CPU, whichever search plays for it.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Error, Result, Rules};
use crate::game::Game;
use crate::game::Level;
use crate::game::Outcome;
use crate::game::{Cancel, Effort, Limits, Move, Search, State, Value};
use crate::search::{Aim, PatternSearch};

/// Games of up to this many cells stay with `minimax.pl` unless the player says otherwise.
const SMALL_GAME: usize = 9;
/// For each move of a line that has been proved already.
const REPLAY_POSITIONS: u64 = 2000;
const REPLAY_TIME: Duration = Duration::from_millis(5);

/// A game's rules together with the searches that can play it.
pub struct Cpu {
    pub engine: Engine,
    compiled: std::result::Result<PatternSearch, String>,
}

fn compile(rules: &Rules) -> std::result::Result<PatternSearch, String> {
    if let Some(hook) = rules.features().beyond_patterns() {
        return Err(format!("the file has its own `{hook}`, which only Prolog can run"));
    }
    let patterns = rules.patterns.as_ref().map_err(|why| format!("the winning patterns cannot be listed: {why}"))?;
    PatternSearch::new(patterns, &rules.layout)
}

impl Cpu {
    pub fn new(engine: Engine) -> Self {
        Self { compiled: compile(engine.rules()), engine }
    }

    /// The same game with a worker and a memory of its own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self { engine: Engine::for_rules(self.rules().clone()), compiled: self.compiled.clone() }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    pub fn limit_table(&mut self, bytes: usize) {
        self.compiled.iter_mut().for_each(|search| search.limit_table(bytes));
    }

    /// Why the compiled search cannot play this game.
    pub fn why_not_compiled(&self) -> Option<&str> {
        self.compiled.as_ref().err().map(String::as_str)
    }

    /// Whether the game is too large for `minimax.pl` to be the default.
    pub fn wants_compiling(&self) -> bool {
        self.rules().layout.size.area() > SMALL_GAME
    }

    /// The search that plays when `wanted` is asked for.
    pub fn search(&self, wanted: Option<Search>) -> Search {
        if self.native(wanted).is_some() { Search::Compiled } else { Search::Prolog }
    }

    fn native(&self, wanted: Option<Search>) -> Option<&PatternSearch> {
        self.compiled
            .as_ref()
            .ok()
            .filter(|_| wanted.map_or(self.wants_compiling(), |wanted| wanted == Search::Compiled))
    }

    /// Does now what the first search would otherwise spend its time on.
    pub fn warm_up(&self, wanted: Option<Search>, cancel: &Cancel) -> Result<()> {
        let Some(search) = self.native(wanted) else { return self.engine.warm_up_cpu(cancel) };
        search.warm_up();
        Ok(())
    }

    /// The game must not be over.
    pub fn best_move(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Move, Effort)> {
        let Some(search) = self.native(wanted) else { return self.engine.best_move(state, limits, cancel) };
        run(search, Aim::BestMove, state, limits, cancel).map(|(values, effort)| (values[0].0, effort))
    }

    /// Every legal move with its value, best first.
    pub fn move_values(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Vec<(Move, Value)>, Effort)> {
        let Some(search) = self.native(wanted) else { return self.engine.move_values(state, limits, cancel) };
        let (mut values, effort) = run(search, Aim::EveryValue, state, limits, cancel)?;
        if self.is_refuted(search, state, values[0], cancel)? {
            values.iter_mut().for_each(|(_, value)| *value = value.as_guess());
        }
        Ok((values, effort))
    }

    /// Has Prolog replay the line behind a claimed win or loss, for as long as the search stands by it.
    fn is_refuted(
        &self,
        search: &PatternSearch,
        state: &State,
        mut claim: (Move, Value),
        cancel: &Cancel,
    ) -> Result<bool> {
        let mut state = state.clone();
        while let (played, value) = claim
            && let Some(plies) = value.plies()
        {
            let winner = if value == Value::Win(plies) { state.turn } else { state.turn.other() };
            state = match self.engine.play(&state, played, cancel) {
                Err(Error::Illegal(_)) => return Ok(true),
                next => next?,
            };
            if state.outcome.is_over() || plies == 1 {
                return Ok(state.outcome != Outcome::Won(winner));
            }
            let limits = Limits { positions: Some(REPLAY_POSITIONS), ..Limits::new(Level::Max, REPLAY_TIME, 0) };
            claim = run(search, Aim::BestMove, &state, limits, cancel)?.0[0];
        }
        Ok(false)
    }
}

fn run(
    search: &PatternSearch,
    aim: Aim,
    state: &State,
    limits: Limits,
    cancel: &Cancel,
) -> Result<(Vec<(Move, Value)>, Effort)> {
    if state.legal.is_empty() {
        return Err(Error::GameOver);
    }
    let found = search.run(aim, state, limits, cancel);
    if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(found) }
}
