use std::sync::{Arc, Mutex};

use super::impression::{self, Scrutiny};
use super::survey::Survey;
use super::tree::{EarlierTree, Tree};
use crate::engine::{Engine, Result};
use crate::eval::tuples::{TupleAccumulator, TupleNetwork};
use crate::eval::{Evaluator, Heuristic, Rollouts};
use crate::game::{Aim, Cancel, Level, Limits, Simulation};
use crate::native::Position;
use crate::platform::{Deadline, cores, lock, on_each_core};
use crate::search::interface::{Findings, Method, Search, SearchRequest};
use crate::search::root::candidates::bring_near_first;
use crate::search::root::{Root, WHOLE_SHARE, on_compiled_rules};
use crate::search::solver::{self, Budget};

/// By level from 1: the rollouts behind a move.
const ROLLOUTS: [u64; 9] = [6, 20, 60, 180, 500, 1500, 5000, 15_000, 50_000];
/// The same for Easy, Medium and Hard, and the most of the time that they take where the rules are slow.
const NAMED_ROLLOUTS: [u64; 3] = [30, 250, 800];
const NAMED_SHARES: [f32; 3] = [0.03, 0.1, 0.3];
/// From this level, the first impression of a move includes the replies to it.
const REPLY_PLIES: u8 = 3;
/// Shares of the time.
const SURVEY_SHARE: f32 = 0.05;
const IMPRESSION_SHARE: f32 = 0.3;
/// On up to this many cells, an analysis lists every position of a game in which they recur.
const SMALL_BOARD: usize = 12;

/// Its trees last until the next search. A copy starts with none.
#[derive(Default)]
pub struct Mcts {
    /// For the top level.
    pub network: Option<Arc<TupleNetwork>>,
    earlier: Mutex<Vec<EarlierTree>>,
}

impl Clone for Mcts {
    fn clone(&self) -> Self {
        Self { network: self.network.clone(), ..Self::default() }
    }
}

impl Search for Mcts {
    fn for_game(engine: &Engine) -> Option<Self> {
        engine.why_not_compiled().is_none().then(Self::default)
    }

    fn method(&self) -> Method {
        Method::Mcts
    }

    fn search(&self, request @ SearchRequest { aim, limits, cancel, .. }: SearchRequest) -> Result<Option<Findings>> {
        on_compiled_rules(request, |position| self.run(position, aim, limits, cancel))
    }
}

impl Mcts {
    pub fn guided_by(network: Arc<TupleNetwork>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    /// `position` has some legal move.
    pub fn run(&self, position: &mut Position, aim: Aim, limits: Limits, cancel: &Cancel) -> Findings {
        let mut root = Root::new(position, aim, limits, cancel);
        if !root.is_settled() {
            let survey = if limits.level == Level::Max { try_to_solve(&mut root) } else { survey(&mut root) };
            if !root.is_settled() {
                self.grow_trees(&mut root, survey);
            }
        }
        root.finish()
    }

    fn grow_trees(&self, root: &mut Root<Position>, survey: Survey) {
        let (level, mut near) = (root.limits.level, root.moves.len());
        if let Some(network) = self.network.as_deref().filter(|_| level == Level::Max) {
            return self.grow_with(root, near, survey, |_| TupleAccumulator::new(network));
        } else if root.aim == Aim::Candidates {
            near = bring_near_first(root.position, &mut root.moves, &root.position.state().board);
        }
        let Survey { has_evaluation, .. } = survey;
        let heuristic = |deadline| Heuristic { has_evaluation, mobility_counts: survey.is_fleeting(), deadline };
        let look = if level.plies().is_none_or(|plies| plies >= REPLY_PLIES) {
            Scrutiny::WithReplies
        } else {
            Scrutiny::Glance
        };
        let judge = heuristic(root.within(IMPRESSION_SHARE));
        impression::form(root.position, &mut root.moves[..near], judge, look);
        self.grow_with(root, near, survey, heuristic);
    }

    /// Each core grows a tree of its own for the first `near` moves, and their counts are added. A number of
    /// rollouts is played on one, and from nothing, so that it repeats.
    fn grow_with<'a, E: Evaluator<Position> + Send>(
        &self,
        root: &mut Root<'a, Position>,
        near: usize,
        survey: Survey,
        guide: impl Fn(Deadline<'a>) -> E,
    ) {
        let (aim, level) = (root.aim, root.limits.level);
        let deadline = root.within(level.pick(NAMED_SHARES).unwrap_or(WHOLE_SHARE));
        let most = match level {
            Level::Plies(level) => Some(ROLLOUTS[usize::from(level) - 1]),
            level => level.pick(NAMED_ROLLOUTS).or(root.limits.positions),
        };
        let (count, mut earlier) =
            if most.is_some() { (1, vec![]) } else { (cores(), std::mem::take(&mut *lock(&self.earlier))) };
        let tree = |_| {
            let evaluator = Rollouts::new(guide(deadline), root.rng.fork(), deadline);
            let tree = Tree::new(root.position.clone(), evaluator, survey.tuning(), count, root.rng.fork());
            tree.rooted(&root.moves[..near], earlier.pop().unwrap_or_default())
        };
        for tree in
            on_each_core((0..count).map(tree).collect(), |tree| tree.grow(aim, most.unwrap_or(u64::MAX), deadline))
        {
            tree.add_to(&mut root.moves, &mut root.effort);
            if tree.position.has_failed() {
                *root.position = tree.position;
            } else if most.is_none() {
                lock(&self.earlier).push(tree.into_earlier());
            }
        }
    }
}

fn survey<S: Simulation>(root: &mut Root<S>) -> Survey {
    let deadline = root.until(SURVEY_SHARE);
    Survey::new(root.position, &mut root.rng, deadline)
}

/// Runs the solver, if a survey says that it may finish.
pub fn try_to_solve<S: Simulation>(root: &mut Root<S>) -> Survey {
    let survey = survey(root);
    // The share of the time, and the digits of the number of ways to play on that are worth trying in a second.
    let (share, digits) = if root.aim == Aim::EveryValue { (0.85, 15.0) } else { (0.3, 11.0) };
    let budget = Budget { deadline: root.until(share), positions: root.limits.positions };
    let mut proofs: Vec<_> = root.moves.iter().map(|one| (one.action, one.proof)).collect();
    let is_plain = !root.position.has_chance() && !root.position.has_own_repetition();
    let may_recur = is_plain && root.aim == Aim::EveryValue && root.position.cells().len() <= SMALL_BOARD;
    if may_recur || survey.digits <= digits + root.limits.time.as_secs_f64().log10() {
        solver::solve(root.position, &mut proofs, root.aim, budget, &mut root.effort);
    }
    if may_recur && root.effort.exact_plies != u32::MAX {
        solver::solve_backwards(root.position, &mut proofs, budget, &mut root.effort);
    }
    root.moves.iter_mut().zip(proofs).for_each(|(one, (_, proof))| one.proof = proof);
    survey
}
