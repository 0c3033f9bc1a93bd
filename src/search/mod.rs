//! The CPU, whichever search plays for it: `minimax.pl`, or a native search compiled from the
//! patterns that Prolog lists. The native one only proposes: Prolog lists, applies and judges moves.

mod alpha_beta;
mod compile;
mod exact;
mod field;
mod forcing;
mod memory;
mod root;
mod searcher;
mod threat;
mod weights;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use self::compile::{Compiled, Spot, compile};
use self::field::Field;
use self::memory::Memory;
use self::root::Root;
use self::searcher::Searcher;
use crate::engine::{Cancel, Effort, Engine, Error, Limits, Result, Rules, State, lock};
use crate::game::{Move, Value};

/// Games of up to this many cells stay with `minimax.pl` unless the player says otherwise.
const SMALL_GAME: usize = 9;
const TABLE_BYTES: usize = 32 << 20;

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
    compiled: Arc<std::result::Result<Compiled, String>>,
    /// Made at the first compiled search.
    memory: Mutex<Option<Memory>>,
    table_bytes: usize,
}

fn compile_rules(rules: &Rules) -> std::result::Result<Compiled, String> {
    let own = [("move", 4), ("move_after", 5), ("draw", 1), ("evaluate", 3)]
        .into_iter()
        .find(|&(name, arity)| rules.defines(name, arity));
    if let Some((name, arity)) = own {
        return Err(format!("the file has its own `{name}/{arity}`, which only Prolog can run"));
    }
    let patterns = rules.patterns.as_ref().map_err(|why| format!("the winning patterns cannot be listed: {why}"))?;
    compile(patterns, rules.layout.size, rules.layout.gravity)
}

impl Cpu {
    pub fn new(engine: Engine) -> Self {
        Self {
            compiled: Arc::new(compile_rules(engine.rules())),
            engine,
            memory: Mutex::new(None),
            table_bytes: TABLE_BYTES,
        }
    }

    /// The same game with a worker and a memory of its own, so that neither waits for the other.
    pub fn sibling(&self) -> Self {
        Self {
            engine: Engine::for_rules(self.rules().clone()),
            compiled: self.compiled.clone(),
            memory: Mutex::new(None),
            table_bytes: self.table_bytes,
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    /// Keeps the hash table within `bytes`, or at its usual size if that is smaller.
    pub fn limit_table(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes.min(TABLE_BYTES)) != self.table_bytes {
            self.memory = Mutex::new(None);
        }
    }

    /// Why the compiled search cannot play this game.
    pub fn why_not_compiled(&self) -> Option<&str> {
        self.compiled.as_ref().as_ref().err().map(String::as_str)
    }

    /// Whether the game is too large for `minimax.pl` to be the default.
    pub fn wants_compiling(&self) -> bool {
        self.rules().layout.size.area() > SMALL_GAME
    }

    /// The search that plays when `wanted` is asked for.
    pub fn search(&self, wanted: Option<Search>) -> Search {
        if self.native(wanted).is_some() { Search::Compiled } else { Search::Prolog }
    }

    fn native(&self, wanted: Option<Search>) -> Option<&Compiled> {
        self.compiled
            .as_ref()
            .as_ref()
            .ok()
            .filter(|_| wanted.map_or(self.wants_compiling(), |wanted| wanted == Search::Compiled))
    }

    /// Does now what the first search would otherwise spend its time on.
    pub fn warm_up(&self, wanted: Option<Search>, cancel: &Cancel) -> Result<()> {
        if self.native(wanted).is_none() {
            return self.engine.warm_up_cpu(cancel);
        }
        lock(&self.memory).get_or_insert_with(|| Memory::new(self.table_bytes));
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
        let Some(game) = self.native(wanted) else { return self.engine.best_move(state, limits, cancel) };
        self.run(game, state, limits, cancel, |root| root.find_best()).map(|(values, effort)| (values[0].0, effort))
    }

    /// Every legal move with its value, best first.
    pub fn move_values(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<(Vec<(Move, Value)>, Effort)> {
        let Some(game) = self.native(wanted) else { return self.engine.move_values(state, limits, cancel) };
        self.run(game, state, limits, cancel, |root| root.rate_all())
    }

    fn run(
        &self,
        game: &Compiled,
        state: &State,
        limits: Limits,
        cancel: &Cancel,
        search: impl FnOnce(&mut Root),
    ) -> Result<(Vec<(Move, Value)>, Effort)> {
        let mut memory = lock(&self.memory);
        let started = Instant::now();
        let spots: Vec<Spot> =
            state.legal.iter().filter_map(|legal| Some(game.size.index(legal.target())? as Spot)).collect();
        if spots.is_empty() {
            return Err(Error::Input("the game is over".into()));
        }
        let memory = memory.get_or_insert_with(|| Memory::new(self.table_bytes));
        let mut root = Root::new(
            Searcher::new(Field::new(game, &state.board, state.turn), memory, cancel),
            spots,
            limits,
            started,
        );
        search(&mut root);
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let values = root
            .choices
            .iter()
            .filter_map(|choice| Some((Move::At(game.size.cell(choice.spot.into())?), choice.value)))
            .collect();
        Ok((values, Effort { depth: root.depth, positions: root.searcher.positions, time: started.elapsed() }))
    }
}
