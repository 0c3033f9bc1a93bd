//! The CPU, whichever search plays for it.

use std::sync::{Arc, OnceLock};

use super::compiled::{Compiled, Rated, WIDE_POSITION, follow_patterns};
use super::fallible::Temper;
use super::suitability::{adviser, pattern_search};
use crate::engine::{Engine, Error, Result, Rules};
use crate::game::{Aim, Cancel, Effort, Game, IllegalMove, Limits, Move, Search, State};
use crate::search::{PatternSearch, Weights};
use crate::syntax::Finding;

/// Games of up to this many cells stay with `minimax.pl` unless the player says otherwise.
const SMALL_GAME: usize = 9;

/// A game's rules together with the searches that can play it.
pub struct Cpu {
    pub engine: Engine,
    pub(super) patterns: Option<PatternSearch>,
    /// For the general search, in a game that is nearly one of patterns.
    pub(super) adviser: Option<PatternSearch>,
    /// Made when it is first needed.
    pub(super) compiled: Arc<OnceLock<Compiled>>,
    /// Why weights that were trained for this game do not play.
    pub ignored_weights: Option<String>,
    #[cfg(web)]
    pub(super) passport: OnceLock<Passport>,
}

/// What a CPU crosses to a Web Worker as.
#[cfg(web)]
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Passport {
    pub number: u32,
    /// As JSON, which is read only where the number is new.
    pub rules: String,
}

impl Cpu {
    pub fn new(engine: Engine) -> Self {
        let compiled: Arc<OnceLock<Compiled>> = Arc::default();
        let compile = || compiled.get_or_init(|| Compiled::new(&engine));
        let patterns = pattern_search(&engine, compile);
        let cpu = Self {
            adviser: if patterns.is_none() { adviser(&engine, compile) } else { None },
            patterns,
            compiled,
            ignored_weights: None,
            engine,
            #[cfg(web)]
            passport: OnceLock::new(),
        };
        cpu.search(None);
        cpu
    }

    /// The same game with a worker and a memory of its own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self {
            engine: Engine::for_rules(self.rules().clone()),
            patterns: self.patterns.clone(),
            adviser: self.adviser.clone(),
            compiled: self.compiled.clone(),
            ignored_weights: None,
            #[cfg(web)]
            passport: OnceLock::new(),
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    pub fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Compiled::new(&self.engine))
    }

    pub fn patterns(&self) -> Option<&PatternSearch> {
        self.patterns.as_ref().filter(|_| self.why_not_compiled().is_none())
    }

    pub fn use_weights(&mut self, weights: &Weights) {
        self.patterns.iter_mut().for_each(|search| search.use_weights(weights.clone()));
    }

    pub fn limit_table(&mut self, bytes: usize) {
        self.patterns.iter_mut().for_each(|search| search.limit_table(bytes));
    }

    /// Whether the search goes by the winning patterns alone.
    pub(super) fn is_all_patterns(&self) -> bool {
        self.patterns.as_ref().is_some_and(|search| !search.asks_the_rules())
    }

    /// Why no compiled search can play this game.
    pub fn why_not_compiled(&self) -> Option<&Finding> {
        let problem = if self.is_all_patterns() { None } else { self.compiled().problem() };
        self.rules().difference().or(problem)
    }

    /// Whether the game is too large for `minimax.pl` to be the default.
    pub fn wants_compiling(&self) -> bool {
        self.rules().layout.size.area() > SMALL_GAME
    }

    /// The search that plays when `wanted` is asked for.
    pub fn search(&self, wanted: Option<Search>) -> Search {
        let is_wanted = wanted.map_or(self.wants_compiling(), |wanted| wanted == Search::Compiled);
        if is_wanted && self.why_not_compiled().is_none() { Search::Compiled } else { Search::Prolog }
    }

    /// Does now what the first search would otherwise spend its time on.
    pub fn warm_up(&self, wanted: Option<Search>, cancel: &Cancel) -> Result<()> {
        if self.search(wanted) == Search::Prolog {
            return self.engine.warm_up_cpu(cancel);
        }
        self.patterns.iter().chain(&self.adviser).for_each(PatternSearch::warm_up);
        Ok(())
    }

    /// The number of move sequences of exactly `depth` plies from the start.
    pub fn perft(&self, depth: u32, wanted: Option<Search>, cancel: &Cancel) -> Result<u64> {
        let native =
            if wanted == Some(Search::Prolog) { None } else { self.compiled().perft(&self.engine, depth, cancel)? };
        native.map_or_else(|| Ok(self.engine.perft(depth, cancel)? as u64), Ok)
    }

    /// The game must not be over.
    pub fn best_move(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Move, Effort)> {
        if let Some(temper) = Temper::of(limits.level) {
            let native = self.natively(Aim::Candidates, state, wanted, limits, cancel)?;
            let (values, effort) = native.map_or_else(|| self.engine.opinions(state, limits, cancel), Ok)?;
            return Ok((temper.choose(values, limits.seed).ok_or(Error::GameOver)?, effort));
        }
        match self.natively(Aim::BestMove, state, wanted, limits, cancel)? {
            Some((values, effort)) => Ok((values[0].0, effort)),
            None => self.engine.best_move(state, limits, cancel),
        }
    }

    /// `None` where `minimax.pl` is to do it.
    pub(super) fn natively(
        &self,
        aim: Aim,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Option<Rated>> {
        let found = match &self.patterns {
            _ if self.search(wanted) == Search::Prolog => None,
            _ if state.legal.is_empty() => return Err(Error::GameOver),
            Some(search) if search.can_play(state) => Some(search.run(aim, state, limits, cancel)),
            _ => {
                let adviser = self.adviser.as_ref().filter(|_| state.legal.len() > WIDE_POSITION);
                let advice = if aim == Aim::BestMove { Aim::EveryValue } else { aim };
                let ask =
                    adviser.map(|search| move |time| search.run(advice, state, Limits { time, ..limits }, cancel));
                self.compiled().search(&self.engine, ask.as_ref().map(|ask| ask as _), aim, state, limits, cancel)?
            }
        };
        if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(found) }
    }
}

/// Scryer's game, with the compiled rules held against it at every move.
impl Game for Cpu {
    type Error = Error;

    fn start(&self, cancel: &Cancel) -> Result<State> {
        self.engine.start(cancel)
    }

    fn apply(&self, state: &State, legal: Move, cancel: &Cancel) -> Result<State> {
        let next = self.engine.apply(state, legal, cancel)?;
        self.compiled.get().into_iter().for_each(|compiled| compiled.follow(&self.engine, state, legal, &next));
        if self.is_all_patterns() {
            follow_patterns(&self.engine, &next);
        }
        Ok(next)
    }

    fn explain(&self, state: &State, illegal: IllegalMove, cancel: &Cancel) -> Error {
        self.engine.explain(state, illegal, cancel)
    }
}
