//! The CPU, whichever search plays for it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Cancel, Effort, Engine, Limits, Result, Rules, State};
use crate::game::{Move, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Search {
    /// prolog/minimax.pl
    Prolog,
    /// The native search, compiled from the game's winning patterns
    Compiled,
}

/// A game's rules together with the searches that can play it.
pub struct Cpu {
    pub engine: Engine,
}

impl Cpu {
    pub fn new(engine: Engine) -> Self {
        Self { engine }
    }

    /// The same game with a worker and a memory of its own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self::new(Engine::for_rules(self.rules().clone()))
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    /// Why the compiled search cannot play this game.
    pub fn why_not_compiled(&self) -> Option<&str> {
        Some("there is none")
    }

    /// Whether the game is too large for `minimax.pl` to be the default.
    pub fn wants_compiling(&self) -> bool {
        false
    }

    /// The search that plays when `wanted` is asked for.
    pub fn search(&self, _wanted: Option<Search>) -> Search {
        Search::Prolog
    }

    pub fn warm_up(&self, _wanted: Option<Search>, cancel: &Cancel) -> Result<()> {
        self.engine.warm_up_cpu(cancel)
    }

    pub fn best_move(
        &self,
        state: &State,
        _wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Move, Effort)> {
        self.engine.best_move(state, limits, cancel)
    }

    /// Every legal move with its value, best first.
    pub fn move_values(
        &self,
        state: &State,
        _wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Vec<(Move, Value)>, Effort)> {
        self.engine.move_values(state, limits, cancel)
    }
}
