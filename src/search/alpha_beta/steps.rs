use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use super::negamax::Negamax;
use crate::engine::{Engine, Result};
use crate::eval::tuples::{TupleAccumulator, TupleNetwork};
use crate::eval::{Evaluator, Lead};
use crate::game::{Aim, Cancel, Level, Limits, Simulation};
use crate::platform::{Deadline, cores, on_each_core};
use crate::search::interface::{Findings, Method, Search, SearchRequest};
use crate::search::mcts::try_to_solve;
use crate::search::root::{Root, WHOLE_SHARE, on_compiled_rules};
use crate::search::solver::Budget;
use crate::search::transposition::TranspositionTable;

/// For a search by the clock, and for one of a number of positions.
const TABLE_BYTES: [usize; 2] = [16 << 20, 1 << 20];
const DEEPEST: i32 = 80;
/// From this many cells, rollouts tell so little that the lower levels use a network too.
const HUGE_BOARD: usize = 200;
/// The same where pieces move, and the first plies of a random game offer so many moves in all.
const WANDERING_MOVES: usize = 3500;
const WANDERING_PLIES: usize = 200;
const NAMED_DEPTHS: [i32; 3] = [1, 2, 4];

fn wanders(mut position: impl Simulation) -> bool {
    let (mut rng, mut actions, mut offered) = (Rng::with_seed(1), vec![], 0);
    for _ in 0..WANDERING_PLIES {
        if offered > WANDERING_MOVES || position.actions(&mut actions).is_over() {
            break;
        }
        let action = position.draw(&actions, &mut rng);
        offered += position.name(action).origin().map_or(0, |_| actions.len());
        position.play(action);
    }
    offered > WANDERING_MOVES
}

#[derive(Clone)]
pub enum Judge {
    Lead(Lead),
    Network(Arc<TupleNetwork>),
}

/// Its table lasts from move to move. A copy starts with none.
pub struct AlphaBeta {
    pub judge: Judge,
    table: OnceLock<TranspositionTable>,
    plays_every_level: OnceLock<bool>,
}

impl Clone for AlphaBeta {
    fn clone(&self) -> Self {
        Self::new(self.judge.clone())
    }
}

impl Search for AlphaBeta {
    fn for_game(engine: &Engine) -> Option<Self> {
        Lead::of(&mut engine.compiled_start()?).map(|lead| Self::new(Judge::Lead(lead)))
    }

    fn method(&self) -> Method {
        Method::AlphaBeta
    }

    fn search(
        &self,
        request @ SearchRequest { engine, aim, limits, cancel, .. }: SearchRequest,
    ) -> Result<Option<Findings>> {
        if limits.level != Level::Max && !self.plays_every_level.get_or_init(|| self.is_better_than_rollouts(engine)) {
            return Ok(None);
        }
        on_compiled_rules(request, |position| self.run(position, aim, limits, cancel))
    }
}

impl AlphaBeta {
    pub fn new(judge: Judge) -> Self {
        Self { judge, table: OnceLock::new(), plays_every_level: OnceLock::new() }
    }

    /// The lower levels are left to rollouts, whose mistakes are more like a person's, unless a few of those tell nothing.
    fn is_better_than_rollouts(&self, engine: &Engine) -> bool {
        let is_huge = engine.rules().layout.size.area() >= HUGE_BOARD && matches!(self.judge, Judge::Network(_));
        is_huge || engine.compiled_start().is_some_and(wanders)
    }

    /// `position` has some legal move.
    pub fn run<S: Simulation>(&self, position: &mut S, aim: Aim, limits: Limits, cancel: &Cancel) -> Findings {
        let mut root = Root::new(position, aim, limits, cancel);
        if limits.level == Level::Max && limits.positions.is_none() && !root.is_settled() {
            root.find_quick_wins();
        }
        if aim == Aim::EveryValue && limits.level == Level::Max && !root.is_settled() {
            try_to_solve(&mut root);
        }
        match &self.judge {
            _ if root.is_settled() => {}
            Judge::Lead(lead) => self.deepen(&mut root, || lead),
            Judge::Network(network) => self.deepen(&mut root, || TupleAccumulator::new(network)),
        }
        root.finish()
    }

    /// Each core searches the same position, in an order of its own, and they share the table. The deepest counts.
    fn deepen<S: Simulation, E: Evaluator<S>>(&self, root: &mut Root<S>, evaluator: impl Fn() -> E + Sync) {
        let Root { aim, limits: Limits { level, positions, .. }, .. } = *root;
        let deepest = level.pick(NAMED_DEPTHS).or(level.plies().map(i32::from)).unwrap_or(DEEPEST);
        let is_timed = positions.is_none() && level == Level::Max;
        // A level must not know what a deeper search has left in the table.
        let own_table = (level != Level::Max).then(|| TranspositionTable::new(TABLE_BYTES[1]));
        let new_table = || TranspositionTable::new(TABLE_BYTES[usize::from(!is_timed)]);
        let table = own_table.as_ref().unwrap_or_else(|| self.table.get_or_init(new_table));
        let (deadline, finished) = (root.until(WHOLE_SHARE), Cancel::default());
        let start = |core| {
            let mut moves = root.moves.clone();
            root.rng.shuffle(&mut moves[if core == 0 { 0..0 } else { 0..root.moves.len() }]);
            (core, root.position.clone(), moves, 0, 0)
        };
        let threads = (0..if is_timed { cores() } else { 1 }).map(start).collect();
        let threads = on_each_core(threads, |(core, position, moves, depth, searched)| {
            let deadline = if *core == 0 { deadline } else { Deadline { cancel: &finished, ..deadline } };
            let mut negamax = Negamax::new(position, evaluator(), table, Budget { deadline, positions });
            (*depth, *searched) = (negamax.deepen(moves, aim, deepest), negamax.positions);
            if *core == 0 {
                finished.cancel();
            }
        });
        let mut reached = -1;
        for (core, position, moves, depth, searched) in threads {
            root.effort.positions += searched;
            // The first may have stopped because it knows the answer.
            if position.has_failed() {
                *root.position = position;
            } else if core == 0 || (depth > reached && !root.is_settled()) {
                (root.moves, reached, root.effort.depth) = (moves, depth, depth.max(1) as u32);
            }
        }
    }
}
