//! One game's patterns, network and table, and the threads that search with them.

use std::sync::{Arc, OnceLock};

use super::compile::{Compiled, compile};
use super::field::Field;
use super::legality::Legality;
use super::memory::Memory;
use super::network::Network;
use super::root::{Choice, Root, SOLVABLE};
use super::searcher::Searcher;
use super::spots::Spot;
use super::weights::Weights;
use crate::game::{Aim, Cancel, Effort, Level, Limits, Move, Pattern, Placing, Size, State, Value};
use crate::platform::{Instant, cores};

const TABLE_BYTES: usize = 32 << 20;
/// Keeps what rests on remembered answers of the rules out of an analysis.
const EXACT_SALT: u64 = 0xd6e8_feb8_6659_fd93;

pub struct PatternSearch {
    pub(super) game: Arc<Compiled>,
    pub(super) network: Arc<Network>,
    /// The rules, if they forbid some moves.
    pub(super) placing: Option<Arc<dyn Placing>>,
    /// Made at the first search.
    memory: OnceLock<Memory>,
    table_bytes: usize,
}

impl PatternSearch {
    /// The error says why these patterns are beyond it.
    pub fn new(patterns: &[Pattern], size: Size, placing: Option<Arc<dyn Placing>>) -> Result<Self, String> {
        let game = Arc::new(compile(patterns, size)?);
        let network = Arc::new(Network::new(&game, Weights::general()));
        Ok(Self { game, network, placing, memory: OnceLock::new(), table_bytes: TABLE_BYTES })
    }

    pub fn use_weights(&mut self, weights: Weights) {
        (self.network, self.memory) = (Arc::new(Network::new(&self.game, weights)), OnceLock::new());
    }

    /// Keeps the hash table within `bytes`, or at its usual size if that is smaller.
    pub fn limit_table(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes.min(TABLE_BYTES)) != self.table_bytes {
            self.memory = OnceLock::new();
        }
    }

    pub fn warm_up(&self) {
        self.memory();
    }

    fn memory(&self) -> &Memory {
        self.memory.get_or_init(|| Memory::new(self.table_bytes))
    }

    pub fn asks_the_rules(&self) -> bool {
        self.placing.is_some()
    }

    /// Where moves are forbidden, it cannot tell a game that ends for want of one.
    pub fn can_play(&self, state: &State) -> bool {
        self.placing.is_none() || state.legal.len() > SOLVABLE
    }

    /// The legal moves, of which there must be some, best first.
    pub fn run(&self, aim: Aim, state: &State, limits: Limits, cancel: &Cancel) -> (Vec<(Move, Value)>, Effort) {
        let (game, started, finished) = (&*self.game, Instant::now(), Cancel::default());
        let spots = state.legal.iter().filter_map(|legal| Some(game.size.index(legal.target()?)? as Spot)).collect();
        // A level, or a count of positions, should play the same on any machine.
        let threads = if limits.level == Level::Max && limits.positions.is_none() { cores() } else { 1 };
        let find = |aim_of_thread: Option<Aim>, cancel: &Cancel| {
            let field = Field::new(game, &state.board, state.turn);
            let mut searcher = Searcher::new(field, &self.network, self.memory(), cancel);
            searcher.has_company = threads > 1;
            if let Some(rules) = &self.placing {
                searcher.legality = Some(Legality::new(rules.copy(), aim == Aim::EveryValue));
                searcher.salt = if aim == Aim::EveryValue { EXACT_SALT } else { 0 };
            }
            let mut root = Root::new(&mut searcher, spots, limits, started);
            match aim_of_thread {
                Some(Aim::BestMove) => root.find_best(),
                Some(Aim::EveryValue) => root.rate_all(),
                Some(Aim::Candidates) => root.rate_candidates(),
                None => root.help(),
            }
            let Root { depth, exact_plies, choices, .. } = root;
            Found { depth, exact_plies, choices, positions: searcher.positions }
        };
        let (own, others): (Found, Vec<Found>) = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(|| find(None, &finished))).collect();
            let own = find(Some(aim), cancel);
            finished.cancel();
            (own, helpers.into_iter().filter_map(|helper| helper.join().ok()).collect())
        });
        let positions = others.iter().chain([&own]).map(|found| found.positions).sum();
        let may_differ = aim == Aim::BestMove && !own.choices[0].value.is_proved();
        let trust = |found: &&Found| (matches!(found.choices[0].value, Value::Win(_)), found.depth);
        let best = others.iter().filter(|_| may_differ).chain([&own]).max_by_key(trust).unwrap_or(&own);
        let rated = |choice: &Choice| Some((Move::At(game.size.cell(choice.spot.into())?), choice.value));
        let effort = Effort { depth: best.depth, positions, time: started.elapsed(), exact_plies: best.exact_plies };
        (best.choices.iter().filter_map(rated).collect(), effort)
    }
}

/// By one thread.
struct Found {
    choices: Vec<Choice>,
    depth: u32,
    exact_plies: u32,
    positions: u64,
}

impl Clone for PatternSearch {
    /// The copy remembers nothing.
    fn clone(&self) -> Self {
        let (game, network, placing) = (self.game.clone(), self.network.clone(), self.placing.clone());
        Self { game, network, placing, memory: OnceLock::new(), table_bytes: self.table_bytes }
    }
}
