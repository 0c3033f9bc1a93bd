//! Which search plays. Nothing else decides that.

use super::general::GeneralSearches;
use super::interface::{Findings, Method, Search, SearchRequest};
use super::mcts::Mcts;
use super::minimax::MinimaxFile;
use super::patterns::PatternSearch;
use crate::engine::{Engine, Error, Result};
use crate::eval::Learnt;
use crate::eval::network::Weights;
use crate::eval::tuples::TupleWeights;
use crate::game::{Cancel, SearchKind, Simulation};
use crate::rules::Hook;
use crate::syntax::Finding;

/// Games of up to this many cells, and without chance, stay with `minimax.pl` unless the player says otherwise.
const SMALL_GAME: usize = 9;

/// One game's searches. A copy remembers nothing of earlier searches.
#[derive(Clone, Default)]
pub struct Searches {
    pub patterns: Option<PatternSearch>,
    pub general: GeneralSearches,
}

impl Searches {
    pub fn new(engine: &Engine) -> Self {
        let patterns = PatternSearch::for_game(engine);
        let is_general = patterns.is_none() && Self::usual_kind(engine) == SearchKind::Compiled;
        let general = if is_general { GeneralSearches::untrained(engine) } else { GeneralSearches::default() };
        let searches = Self { patterns, general };
        // The rules are compiled now, if they will be needed.
        searches.kind(engine, None);
        searches
    }

    /// Without weights, it plays as it does untrained. False if they are for another kind of game or board.
    pub fn use_weights(&mut self, engine: &Engine, learnt: Option<Learnt>) -> bool {
        let fits = |weights: &TupleWeights| {
            engine.compiled_start().is_some_and(|start| weights.fits(engine.rules().layout.size, start.pieces()))
        };
        match (learnt, &mut self.patterns) {
            (None, Some(search)) => search.use_weights(Weights::general()),
            (None, None) => self.general = GeneralSearches::untrained(engine),
            (Some(Learnt::Patterns(weights)), Some(search)) => search.use_weights(weights),
            (Some(Learnt::Tuples(weights)), None) if fits(&weights) => {
                self.general = GeneralSearches::trained(*weights)
            }
            _ => return false,
        }
        true
    }

    /// The kind that plays unless the player asks for another, or the rules do not compile.
    pub fn usual_kind(engine: &Engine) -> SearchKind {
        let is_small = engine.rules().layout.size.area() <= SMALL_GAME && !engine.rules().features().has(Hook::Chance);
        if is_small { SearchKind::Prolog } else { SearchKind::Compiled }
    }

    /// Whether the winning patterns are all the rules that a search needs.
    pub fn is_all_patterns(&self) -> bool {
        self.patterns.as_ref().is_some_and(|search| search.placing.is_none())
    }

    /// Why no compiled search can play this game.
    pub fn why_not_compiled<'a>(&self, engine: &'a Engine) -> Option<&'a Finding> {
        if self.is_all_patterns() { engine.rules().difference() } else { engine.why_not_compiled() }
    }

    /// The kind that plays when `wanted` is asked for.
    pub fn kind(&self, engine: &Engine, wanted: Option<SearchKind>) -> SearchKind {
        match wanted.unwrap_or(Self::usual_kind(engine)) {
            SearchKind::Compiled if self.is_all_patterns() && engine.rules().difference().is_none() => {
                SearchKind::Compiled
            }
            SearchKind::Compiled if Mcts::for_game(engine).is_some() => SearchKind::Compiled,
            _ => SearchKind::Prolog,
        }
    }

    /// The compiled searches that may play, the strongest first.
    fn compiled(&self, engine: &Engine, wanted: Option<SearchKind>) -> impl Iterator<Item = &dyn Search> {
        let all: [Option<&dyn Search>; 3] = [
            self.patterns.as_ref().map(|own| own as _),
            self.general.alpha_beta.as_ref().map(|own| own as _),
            Some(&self.general.mcts),
        ];
        (self.kind(engine, wanted) == SearchKind::Compiled).then_some(all).into_iter().flatten().flatten()
    }

    fn first(&self, engine: &Engine, wanted: Option<SearchKind>) -> &dyn Search {
        self.compiled(engine, wanted).next().unwrap_or(&MinimaxFile)
    }

    pub fn method(&self, engine: &Engine) -> Method {
        self.first(engine, None).method()
    }

    pub fn warm_up(&self, engine: &Engine, wanted: Option<SearchKind>, cancel: &Cancel) -> Result<()> {
        self.first(engine, wanted).warm_up(engine, cancel)
    }

    /// `None` where `minimax.pl` is to do it.
    pub fn search_compiled(&self, request: SearchRequest, wanted: Option<SearchKind>) -> Result<Option<Findings>> {
        if request.state.legal.is_empty() {
            return Err(Error::GameOver);
        }
        let found = self.compiled(request.engine, wanted).find_map(|search| search.search(request).transpose());
        if request.cancel.is_cancelled() { Err(Error::Cancelled) } else { found.transpose() }
    }

    pub fn search(&self, request: SearchRequest, wanted: Option<SearchKind>) -> Result<Findings> {
        match self.search_compiled(request, wanted)? {
            Some(found) => Ok(found),
            None => MinimaxFile.search(request)?.ok_or(Error::GameOver),
        }
    }
}
