use std::sync::Arc;

use super::handicap::Handicap;
use super::schooling::Schooling;
use crate::engine::{Engine, Error, Result, Rules};
use crate::eval::Lead;
use crate::game::{Aim, Cancel, Effort, Game, IllegalMove, Limits, Move, SearchKind, Simulation, State};
use crate::rules::Hook;
use crate::search::{GeneralSearches, Method, PatternSearch, SearchRequest, Searches};
use crate::syntax::Finding;

/// A game's rules together with the searches that can play it.
pub struct Cpu {
    pub engine: Engine,
    pub(super) searches: Searches,
    pub schooling: Schooling,
    #[cfg(web)]
    pub(super) passport: std::sync::OnceLock<Passport>,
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
        Self::with_searches(Searches::new(&engine), engine)
    }

    pub(super) fn with_searches(searches: Searches, engine: Engine) -> Self {
        Self {
            engine,
            searches,
            schooling: Schooling::default(),
            #[cfg(web)]
            passport: Default::default(),
        }
    }

    /// The same game with a worker and a memory of its own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self { schooling: self.schooling.clone(), ..Self::with_searches(self.searches.clone(), self.engine.sibling()) }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    pub fn patterns(&self) -> Option<&PatternSearch> {
        self.searches.patterns.as_ref().filter(|_| self.why_not_compiled().is_none())
    }

    /// Searches that play on the compiled rules alone, with a memory of their own.
    pub fn general_searches(&self) -> GeneralSearches {
        self.searches.general.clone()
    }

    pub fn forget_training(&mut self) {
        self.searches.use_weights(&self.engine, None);
    }

    pub fn limit_table(&mut self, bytes: usize) {
        self.searches.patterns.iter_mut().for_each(|search| search.limit_table(bytes));
    }

    pub fn why_not_compiled(&self) -> Option<&Finding> {
        self.searches.why_not_compiled(&self.engine)
    }

    /// Why `minimax.pl` plays a game that is too large for it.
    pub fn why_weak(&self) -> Option<&Finding> {
        (Searches::usual_kind(&self.engine) == SearchKind::Compiled).then(|| self.why_not_compiled())?
    }

    /// The kind of search that plays when `wanted` is asked for.
    pub fn search(&self, wanted: Option<SearchKind>) -> SearchKind {
        self.searches.kind(&self.engine, wanted)
    }

    /// The search that plays when the choice is left open.
    pub fn method(&self) -> Method {
        self.searches.method(&self.engine)
    }

    /// Whether that search asks the game's own `evaluate/3`. `None` if it has none.
    pub fn uses_evaluation(&self) -> Option<bool> {
        self.rules().features().has(Hook::Evaluate).then(|| match self.method() {
            Method::Minimax => true,
            Method::AlphaBeta => self.searches.general.lead().is_some_and(Lead::uses_evaluation),
            _ if self.schooling.origin.is_some() => false,
            Method::Patterns => false,
            Method::Mcts => self.engine.compiled_start().is_some_and(|mut start| start.evaluation().is_some()),
        })
    }

    /// Does now what the first search would otherwise spend its time on.
    pub fn warm_up(&self, wanted: Option<SearchKind>, cancel: &Cancel) -> Result<()> {
        self.searches.warm_up(&self.engine, wanted, cancel)
    }

    /// The number of move sequences of exactly `depth` plies from the start.
    pub fn perft(&self, depth: u32, wanted: Option<SearchKind>, cancel: &Cancel) -> Result<u64> {
        let compiled =
            if wanted == Some(SearchKind::Prolog) { None } else { self.engine.compiled_perft(depth, cancel)? };
        compiled.map_or_else(|| Ok(self.engine.perft(depth, cancel)? as u64), Ok)
    }

    /// The game must not be over. Where chance moves, the seed draws the outcome.
    pub fn best_move(
        &self,
        state: &State,
        wanted: Option<SearchKind>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Move, Effort)> {
        if let Some(outcome) = state.outcome_of(limits.luck()) {
            return Ok((outcome, Effort::default()));
        }
        let handicap = Handicap::of(limits.level);
        let aim = if handicap.is_some() { Aim::Candidates } else { Aim::BestMove };
        let (values, effort) =
            self.searches.search(SearchRequest { engine: &self.engine, state, aim, limits, cancel }, wanted)?;
        let best = values.first().map(|&(best, _)| best);
        Ok((handicap.map_or(best, |handicap| handicap.choose(values, limits.seed)).ok_or(Error::GameOver)?, effort))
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
        self.engine.follow(state, legal, &next);
        if self.searches.is_all_patterns() {
            self.engine.follow_patterns(&next);
        }
        Ok(next)
    }

    fn explain(&self, state: &State, illegal: IllegalMove, cancel: &Cancel) -> Error {
        self.engine.explain(state, illegal, cancel)
    }
}
