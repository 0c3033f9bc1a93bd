//! One game's patterns, network and table, and the threads that search with them.

use std::sync::{Arc, OnceLock};

use super::legality::{LegalityCache, Reuse};
use super::root::{Deepening, RootSquare, SOLVABLE};
use super::searcher::Searcher;
use super::support::{is_about_patterns, mild_restrictions};
use crate::engine::{Engine, Result};
use crate::eval::network::{Accumulators, Network, Weights};
use crate::eval::{Evaluator, Prior};
use crate::game::{Aim, Cancel, Effort, Level, Limits, Move, Pattern, Placing, Size, State, Value};
use crate::platform::{Instant, cores};
use crate::rules::Hook;
use crate::search::interface::{Findings, Method, Search, SearchRequest};
use crate::search::transposition::TranspositionTable;
use crate::threats::bitboard::Square;
use crate::threats::compile::{PatternTables, compile};
use crate::threats::position::PatternPosition;

const TABLE_BYTES: usize = 32 << 20;
/// Keeps what rests on remembered answers of the rules out of an analysis.
const EXACT_SALT: u64 = 0xd6e8_feb8_6659_fd93;

pub struct PatternSearch {
    pub game: Arc<PatternTables>,
    pub network: Arc<Network>,
    /// The rules, if they forbid some moves.
    pub placing: Option<Arc<dyn Placing>>,
    /// Made at the first search.
    table: OnceLock<TranspositionTable>,
    table_bytes: usize,
}

impl Search for PatternSearch {
    fn for_game(engine: &Engine) -> Option<Self> {
        let rules = engine.rules();
        let patterns = rules.patterns().as_ref().ok().filter(|_| is_about_patterns(rules))?;
        let mut placing: Option<Arc<dyn Placing>> = None;
        if rules.features().has(Hook::Move) {
            placing = Some(Arc::new(mild_restrictions(engine, patterns)?));
        }
        Self::new(patterns, rules.layout.size, placing)
    }

    fn method(&self) -> Method {
        Method::Patterns
    }

    fn warm_up(&self, _: &Engine, _: &Cancel) -> Result<()> {
        self.table();
        Ok(())
    }

    fn search(&self, SearchRequest { state, aim, limits, cancel, .. }: SearchRequest) -> Result<Option<Findings>> {
        Ok(self.can_play(state).then(|| self.run(aim, state, limits, cancel)))
    }
}

impl PatternSearch {
    /// `None` if these patterns are beyond it.
    pub fn new(patterns: &[Pattern], size: Size, placing: Option<Arc<dyn Placing>>) -> Option<Self> {
        let game = Arc::new(compile(patterns, size)?);
        let network = Arc::new(Network::new(&game, Weights::general()));
        Some(Self { game, network, placing, table: OnceLock::new(), table_bytes: TABLE_BYTES })
    }

    pub fn use_weights(&mut self, weights: Weights) {
        (self.network, self.table) = (Arc::new(Network::new(&self.game, weights)), OnceLock::new());
    }

    /// Keeps the transposition table within `bytes`, or at its usual size if that is smaller.
    pub fn limit_table(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes.min(TABLE_BYTES)) != self.table_bytes {
            self.table = OnceLock::new();
        }
    }

    fn table(&self) -> &TranspositionTable {
        self.table.get_or_init(|| TranspositionTable::new(self.table_bytes))
    }

    /// Where moves are forbidden, it cannot tell a game that ends for want of one.
    pub fn can_play(&self, state: &State) -> bool {
        self.placing.is_none() || state.legal.len() > SOLVABLE
    }

    /// The network's, for the legal moves that it has an opinion of.
    pub fn priors(&self, state: &State) -> Vec<(Prior, Move)> {
        let (mut position, mut priors) = (PatternPosition::new(&self.game, &state.board, state.turn), vec![]);
        let free = position.free;
        Accumulators::new(&self.network, &self.game).priors(&mut position, &free, &mut priors);
        let named = |(prior, square): (Prior, Square)| Some((prior, Move::At(self.game.size.cell(square.into())?)));
        priors.into_iter().filter_map(named).filter(|(_, rated)| state.legal.contains(rated)).collect()
    }

    /// The legal moves, of which there must be some, best first.
    pub fn run(&self, aim: Aim, state: &State, limits: Limits, cancel: &Cancel) -> Findings {
        let (game, started, finished) = (&*self.game, Instant::now(), Cancel::default());
        let squares =
            state.legal.iter().filter_map(|legal| Some(game.size.index(legal.target()?)? as Square)).collect();
        // A level, or a count of positions, should play the same on any machine.
        let threads = if limits.level == Level::Max && limits.positions.is_none() { cores() } else { 1 };
        let find = |aim_of_thread: Option<Aim>, cancel: &Cancel| {
            let position = PatternPosition::new(game, &state.board, state.turn);
            let mut searcher = Searcher::new(position, Accumulators::new(&self.network, game), self.table(), cancel);
            searcher.has_company = threads > 1;
            if let Some(rules) = &self.placing {
                let (reuse, salt) =
                    if aim == Aim::EveryValue { (Reuse::SamePosition, EXACT_SALT) } else { (Reuse::SameLanes, 0) };
                (searcher.legality, searcher.salt) = (Some(LegalityCache::new(rules.copy(), reuse)), salt);
            }
            let mut root = Deepening::new(&mut searcher, squares, limits, started);
            match aim_of_thread {
                Some(Aim::BestMove) => root.find_best(),
                Some(Aim::EveryValue) => root.rate_all(),
                Some(Aim::Candidates) => root.rate_candidates(),
                None => root.help(),
            }
            let Deepening { depth, exact_plies, choices, .. } = root;
            ThreadResult { depth, exact_plies, choices, positions: searcher.positions }
        };
        let (own, others): (ThreadResult, Vec<ThreadResult>) = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(|| find(None, &finished))).collect();
            let own = find(Some(aim), cancel);
            finished.cancel();
            (own, helpers.into_iter().filter_map(|helper| helper.join().ok()).collect())
        });
        let positions = others.iter().chain([&own]).map(|found| found.positions).sum();
        let may_differ = aim == Aim::BestMove && !own.choices[0].value.is_proved();
        let trust = |found: &&ThreadResult| (matches!(found.choices[0].value, Value::Win(_)), found.depth);
        let best = others.iter().filter(|_| may_differ).chain([&own]).max_by_key(trust).unwrap_or(&own);
        let rated = |choice: &RootSquare| Some((Move::At(game.size.cell(choice.square.into())?), choice.value));
        let effort = Effort { depth: best.depth, positions, time: started.elapsed(), exact_plies: best.exact_plies };
        (best.choices.iter().filter_map(rated).collect(), effort)
    }
}

/// By one thread.
struct ThreadResult {
    choices: Vec<RootSquare>,
    depth: u32,
    exact_plies: u32,
    positions: u64,
}

impl Clone for PatternSearch {
    /// The copy remembers nothing.
    fn clone(&self) -> Self {
        let (game, network, placing) = (self.game.clone(), self.network.clone(), self.placing.clone());
        Self { game, network, placing, table: OnceLock::new(), table_bytes: self.table_bytes }
    }
}
