//! The search that plays from a list of winning patterns.

mod alpha_beta;
mod compile;
mod exact;
mod field;
mod forcing;
mod margins;
mod memory;
mod root;
mod searcher;
mod threat;
mod weights;
mod worth;

use std::sync::{Arc, Mutex};

use self::compile::{Compiled, Spot, compile};
use self::field::Field;
use self::memory::Memory;
use self::root::Root;
use self::searcher::Searcher;
use crate::game::{Aim, Cancel, Effort, Layout, Limits, Move, Pattern, State, Value};
use crate::platform::{Instant, lock};

const TABLE_BYTES: usize = 32 << 20;

pub struct PatternSearch {
    game: Arc<Compiled>,
    /// Made at the first search.
    memory: Mutex<Option<Memory>>,
    table_bytes: usize,
}

impl PatternSearch {
    /// The error says why these patterns are beyond it.
    pub fn new(patterns: &[Pattern], layout: &Layout) -> Result<Self, String> {
        let game = Arc::new(compile(patterns, layout.size, layout.gravity)?);
        Ok(Self { game, memory: Mutex::default(), table_bytes: TABLE_BYTES })
    }

    /// Keeps the hash table within `bytes`, or at its usual size if that is smaller.
    pub fn limit_table(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes.min(TABLE_BYTES)) != self.table_bytes {
            self.memory = Mutex::default();
        }
    }

    pub fn warm_up(&self) {
        lock(&self.memory).get_or_insert_with(|| Memory::new(self.table_bytes));
    }

    /// The legal moves, of which there must be some, best first.
    pub fn run(&self, aim: Aim, state: &State, limits: Limits, cancel: &Cancel) -> (Vec<(Move, Value)>, Effort) {
        let mut memory = lock(&self.memory);
        let (game, started) = (&*self.game, Instant::now());
        let spots = state.legal.iter().filter_map(|legal| Some(game.size.index(legal.target()?)? as Spot)).collect();
        let memory = memory.get_or_insert_with(|| Memory::new(self.table_bytes));
        let searcher = Searcher::new(Field::new(game, &state.board, state.turn), memory, cancel);
        let mut root = Root::new(searcher, spots, limits, started);
        match aim {
            Aim::BestMove => root.find_best(),
            Aim::EveryValue => root.rate_all(),
        }
        let values = root
            .choices
            .iter()
            .filter_map(|choice| Some((Move::At(game.size.cell(choice.spot.into())?), choice.value)))
            .collect();
        (values, Effort { depth: root.depth, positions: root.searcher.positions, time: started.elapsed() })
    }
}

impl Clone for PatternSearch {
    /// The copy remembers nothing.
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), memory: Mutex::default(), table_bytes: self.table_bytes }
    }
}
