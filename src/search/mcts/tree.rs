//! One tree, with proofs carried up it (MCTS-Solver), and moves also judged by every line
//! in which they were played later on (RAVE).

use std::cmp::Reverse;
use std::num::NonZeroU32;
use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::survey::Tuning;
use crate::eval::{Evaluator, PRIOR_UNIT, Prior, expected_points};
use crate::game::{Action, Aim, Effort, MoveId, Side, Simulation, Value, drawn};
use crate::platform::Deadline;
use crate::search::root::RootMove;

/// For all cores together. The last search's trees take up to as much again. A Web Worker never gives memory back.
const MOST_BYTES: usize = if cfg!(web) { 24 << 20 } else { 100 << 20 };
/// The next search can go on from a position up to so many plies on.
const REUSED_PLIES: usize = 4;
/// A learnt prior counts for this much of itself.
const LEARNT_WEIGHT: f32 = 0.25;
/// A move that rollouts seldom play is explored by this much more, since RAVE cannot speak for it.
const RAVE_DOUBT: f32 = 0.3;
/// RAVE starts each move with so many draws.
const UNTRIED_VISITS: f32 = 2.0;
/// After so many iterations, rollouts have played every move of the root that stays legal.
const HEARING: u32 = 100;
/// With no more moves than this, each is tried for a win at once when a node is expanded.
const FEW_MOVES: usize = 40;
/// The evaluator gives a node's moves their priors once it has had this many visits.
const PRIOR_VISITS: u32 = 100;
/// The same for the root, whose moves have those of the first impression until then.
const ROOT_PRIOR_VISITS: u32 = 400;

/// A move. Its points and proof are for the side that makes it.
#[derive(Debug, Clone, Copy)]
struct TreeEdge {
    action: Action,
    id: u32,
    first_child: u32,
    children: u16,
    side: Side,
    prior: i8,
    proof: Proof,
    visits: u32,
    points: f32,
    rave_visits: f32,
    rave_points: f32,
    /// The same move in the last search's tree.
    earlier: Option<NonZeroU32>,
}

/// What a search leaves for the next: its counts, but not its proofs, which may rest on the game so far.
#[derive(Default)]
pub struct EarlierTree {
    nodes: Vec<TreeEdge>,
    /// The nodes near the root, by the key of the position that they lead to.
    by_key: FxHashMap<u64, u32>,
}

/// An `Option<Value>` in four bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Proof {
    Open,
    Win(u16),
    Draw,
    Loss(u16),
}

impl Proof {
    fn new(value: Option<Value>) -> Self {
        match value {
            Some(Value::Win(plies)) => Self::Win(plies as u16),
            Some(Value::Loss(plies)) => Self::Loss(plies as u16),
            Some(_) => Self::Draw,
            None => Self::Open,
        }
    }

    fn points(self) -> Option<f32> {
        match self {
            Self::Open => None,
            Self::Win(_) => Some(1.0),
            Self::Draw => Some(0.5),
            Self::Loss(_) => Some(0.0),
        }
    }

    fn value(self) -> Option<Value> {
        match self {
            Self::Open => None,
            Self::Win(plies) => Some(Value::Win(plies.into())),
            Self::Draw => Some(Value::Draw),
            Self::Loss(plies) => Some(Value::Loss(plies.into())),
        }
    }
}

fn narrow(prior: Prior) -> i8 {
    prior.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

pub struct Tree<S: Simulation, E> {
    pub position: S,
    evaluator: E,
    tuning: Tuning,
    rng: Rng,
    /// The first stands for the root.
    nodes: Vec<TreeEdge>,
    by_key: FxHashMap<u64, u32>,
    earlier: Vec<TreeEdge>,
    /// In bytes: what it may take, and what the position keeps for it.
    room: usize,
    kept: usize,
    /// By move: the iteration in which it was last played, and by whom first.
    used: Vec<(u32, Side)>,
    /// The moves of this iteration.
    line: Vec<(Side, MoveId)>,
    iterations: u32,
    /// The root's one move that rollouts never play, such as a swap. RAVE cannot weigh it against the others, so
    /// it gets as many visits as the favourite among them, and their means decide.
    unheard: Option<usize>,
    deepest: usize,
    actions: Vec<Action>,
    spare: S::Snapshot,
}

impl<S: Simulation, E: Evaluator<S>> Tree<S, E> {
    /// One of `trees` that share the memory.
    pub fn new(position: S, evaluator: E, tuning: Tuning, trees: usize, rng: Rng) -> Self {
        Self {
            spare: position.snapshot(),
            position,
            evaluator,
            tuning,
            rng,
            nodes: vec![],
            by_key: FxHashMap::default(),
            earlier: vec![],
            room: MOST_BYTES / trees,
            kept: 0,
            used: vec![],
            line: vec![],
            iterations: 0,
            unheard: None,
            deepest: 1,
            actions: vec![],
        }
    }

    pub fn rooted(mut self, moves: &[RootMove], EarlierTree { nodes, by_key }: EarlierTree) -> Self {
        let earlier = by_key.get(&self.position.key()).copied().and_then(NonZeroU32::new);
        (self.earlier, self.actions) = (nodes, moves.iter().map(|one| one.action).collect());
        self.nodes.push(TreeEdge { earlier, ..self.node(moves[0].action) });
        self.add_children(0);
        for (node, one) in self.nodes[1..].iter_mut().zip(moves) {
            (node.prior, node.proof) =
                (if node.prior == 0 { narrow(one.prior) } else { node.prior }, Proof::new(one.proof));
        }
        self.nodes[0].visits = self.nodes[1..].iter().map(|node| node.visits).sum();
        self
    }

    pub fn into_earlier(self) -> EarlierTree {
        EarlierTree { nodes: self.nodes, by_key: self.by_key }
    }

    fn node(&self, action: Action) -> TreeEdge {
        TreeEdge {
            action,
            id: self.position.move_id(action) as u32,
            first_child: 0,
            children: 0,
            side: self.position.turn(),
            prior: 0,
            proof: Proof::Open,
            visits: 0,
            points: 0.0,
            rave_visits: UNTRIED_VISITS,
            rave_points: UNTRIED_VISITS / 2.0,
            earlier: None,
        }
    }

    fn add_children(&mut self, parent: usize) {
        let (first, count) = (self.nodes.len() as u32, self.actions.len());
        (self.nodes[parent].first_child, self.nodes[parent].children) = (first, count as u16);
        (0..count).for_each(|place| self.nodes.push(self.node(self.actions[place])));
        self.take_over_counts(parent);
        if E::IS_LEARNT {
            self.set_priors(parent);
        }
    }

    fn take_over_counts(&mut self, parent: usize) -> Option<()> {
        let TreeEdge { first_child, children, .. } = self.earlier[self.nodes[parent].earlier?.get() as usize];
        let places = first_child..first_child + u32::from(children);
        let by_id: FxHashMap<u32, u32> = places.map(|place| (self.earlier[place as usize].id, place)).collect();
        for child in self.children(parent) {
            let new = &mut self.nodes[child];
            let Some(&place) = by_id.get(&new.id) else { continue };
            let TreeEdge { prior, proof, visits, points, rave_visits, rave_points, .. } = self.earlier[place as usize];
            let points = proof.points().map_or(points, |share| share * visits as f32);
            *new =
                TreeEdge { prior, visits, points, rave_visits, rave_points, earlier: NonZeroU32::new(place), ..*new };
        }
        Some(())
    }

    fn children(&self, parent: usize) -> Range<usize> {
        let TreeEdge { first_child, children, .. } = self.nodes[parent];
        first_child as usize..first_child as usize + usize::from(children)
    }

    pub fn add_to(&self, moves: &mut [RootMove], effort: &mut Effort) {
        for (one, node) in moves.iter_mut().zip(&self.nodes[self.children(0)]) {
            one.proof = one.proof.or(node.proof.value());
            (one.visits, one.points) = (one.visits + node.visits, one.points + node.points);
        }
        if let Some([unheard, favourite]) = self.rivals() {
            let mean = |node: usize| self.nodes[node].points / self.nodes[node].visits.max(1) as f32;
            // Moves are ranked by their visits.
            let winner = if mean(unheard) > mean(favourite) { unheard } else { favourite };
            let (one, extra) = (&mut moves[winner - 1], self.nodes[winner].visits.div_ceil(2));
            (one.visits, one.points) = (one.visits + extra, one.points + extra as f32 * mean(winner));
        }
        effort.depth = effort.depth.max(self.deepest as u32);
        effort.positions += u64::from(self.iterations);
    }

    pub fn grow(&mut self, aim: Aim, most: u64, deadline: Deadline) {
        let (root, mut path) = (self.position.snapshot(), vec![]);
        while u64::from(self.iterations) < most.min(1 << 24) && !deadline.is_up() && !self.position.has_failed() {
            let proofs = || self.nodes[self.children(0)].iter().map(|node| node.proof);
            if proofs().all(|proof| proof != Proof::Open)
                || (aim == Aim::BestMove && proofs().any(|proof| matches!(proof, Proof::Win(_))))
            {
                break;
            }
            self.iterations += 1;
            if self.iterations == HEARING && self.tuning.moves_last {
                let is_unheard =
                    |&child: &usize| self.nodes[child].rave_visits <= UNTRIED_VISITS + self.nodes[child].visits as f32;
                self.unheard = if let [sole] = Vec::from_iter(self.children(0).filter(is_unheard))[..] {
                    Some(sole)
                } else {
                    None
                };
            }
            let leaf = self.descend(&mut path);
            let crosses_points = self.evaluate(self.nodes[leaf], path.len() - 1);
            self.back_up(&path, crosses_points);
            self.position.restore(&root);
        }
    }

    /// Plays down the tree to a leaf or a proof, and gives that node.
    // A browser optimises a function only between its calls.
    #[inline(never)]
    fn descend(&mut self, path: &mut Vec<usize>) -> usize {
        path.clear();
        let (mut here, mut siblings) = (0, 0);
        loop {
            path.push(here);
            let node = self.nodes[here];
            if node.proof == Proof::Open && node.children == 0 {
                if node.visits > siblings / 12 && size_of_val(&self.nodes[..]) + self.kept < self.room {
                    self.by_key.extend((path.len() <= 1 + REUSED_PLIES).then(|| (self.position.key(), here as u32)));
                    self.expand(here);
                } else {
                    self.judge(here);
                }
            }
            if self.nodes[here].proof != Proof::Open || self.nodes[here].children == 0 {
                return here;
            }
            if self.is_chance(here) {
                let weights = self.nodes[self.children(here)].iter().map(|node| self.position.weight(node.action));
                (siblings, here) = (0, self.children(here).start + drawn(weights, self.rng.u32(..)));
                self.position.play(self.nodes[here].action);
                continue;
            }
            if !E::IS_LEARNT && node.visits == if here == 0 { ROOT_PRIOR_VISITS } else { PRIOR_VISITS } {
                self.set_priors(here);
            }
            (siblings, here) = (self.nodes[here].children.into(), self.select(here));
            self.position.play(self.nodes[here].action);
        }
    }

    /// Whether the node's children, of which it has some, are outcomes of chance.
    fn is_chance(&self, parent: usize) -> bool {
        self.position.weight(self.nodes[self.children(parent).start].action) > 0
    }

    /// Notes whether the game is over after the node's move, which has been played.
    fn judge(&mut self, node: usize) {
        self.nodes[node].proof = Proof::new(Value::of_outcome(self.position.outcome(), self.nodes[node].side));
    }

    fn expand(&mut self, parent: usize) {
        let outcome = self.position.actions(&mut self.actions);
        self.nodes[parent].proof = Proof::new(Value::of_outcome(outcome, self.nodes[parent].side));
        self.kept = self.position.keep_actions();
        self.rng.shuffle(&mut self.actions);
        self.add_children(parent);
        if (1..=FEW_MOVES).contains(&self.actions.len()) {
            self.position.save(&mut self.spare);
            for child in self.children(parent) {
                self.position.play(self.nodes[child].action);
                self.judge(child);
                self.position.restore(&self.spare);
            }
            self.prove(parent);
        }
    }

    fn set_priors(&mut self, parent: usize) {
        let (children, mut priors) = (self.children(parent), vec![]);
        self.actions.clear();
        self.actions.extend(
            self.nodes[children.clone()].iter().filter(|node| node.proof == Proof::Open).map(|node| node.action),
        );
        self.evaluator.priors(&mut self.position, &self.actions, &mut priors);
        if let Some(best) = priors.iter().map(|&(prior, _)| prior).max().filter(|_| E::IS_LEARNT) {
            priors.iter_mut().for_each(|(prior, _)| *prior = ((*prior - best) as f32 * LEARNT_WEIGHT) as Prior);
        }
        let mut priors = priors.into_iter().peekable();
        for node in &mut self.nodes[children] {
            node.prior = priors.next_if(|&(_, action)| action == node.action).map_or(0, |(prior, _)| narrow(prior));
        }
    }

    /// The unheard move and the favourite, while both are open.
    fn rivals(&self) -> Option<[usize; 2]> {
        let is_open = |&child: &usize| self.nodes[child].proof == Proof::Open;
        let unheard = self.unheard.filter(is_open)?;
        let others = self.children(0).filter(|&child| child != unheard).filter(is_open);
        Some([unheard, others.max_by_key(|&child| self.nodes[child].visits)?])
    }

    /// UCT, with the prior as a bias that fades.
    fn select(&self, parent: usize) -> usize {
        let skipped = match (parent == 0).then(|| self.rivals()).flatten() {
            Some([unheard, favourite]) if self.nodes[unheard].visits < self.nodes[favourite].visits => return unheard,
            rivals => rivals.map_or(0, |[unheard, _]| unheard),
        };
        let Tuning { rave_equivalence, exploration_constant, .. } = self.tuning;
        let exploration = exploration_constant * ((self.nodes[parent].visits + 1) as f32).ln().sqrt();
        let urgency = |node: &TreeEdge| {
            let visits = node.visits as f32;
            let (mean, rave_mean) = (node.points / visits.max(1.0), node.rave_points / node.rave_visits);
            let weight = node.rave_visits / (node.rave_visits + visits + node.rave_visits * visits / rave_equivalence);
            let bonus = (exploration + f32::from(node.prior) / PRIOR_UNIT) / (visits + 0.5).sqrt();
            match node.proof {
                Proof::Open => mean + weight * (rave_mean - mean + RAVE_DOUBT / node.rave_visits.sqrt()) + bonus,
                Proof::Draw => 0.5,
                // At the root, an analysis goes on with the other moves.
                Proof::Win(_) | Proof::Loss(_) => -1.0,
            }
        };
        let best = self.children(parent).fold((0, f32::MIN), |best, child| {
            let urgency = urgency(&self.nodes[child]);
            if urgency > best.1 && child != skipped { (child, urgency) } else { best }
        });
        best.0
    }

    /// X's points at the end of the path.
    #[inline(never)]
    fn evaluate(&mut self, leaf: TreeEdge, depth: usize) -> f32 {
        self.line.clear();
        let (side, points) = match leaf.proof.points() {
            Some(points) => (leaf.side, points),
            None => {
                self.deepest = self.deepest.max(depth);
                let found = (self.position.turn(), expected_points(self.evaluator.value(&mut self.position)));
                self.line.extend_from_slice(self.evaluator.continuation());
                found
            }
        };
        [points, 1.0 - points][side]
    }

    #[inline(never)]
    fn back_up(&mut self, path: &[usize], crosses_points: f32) {
        let points = [crosses_points, 1.0 - crosses_points];
        (0..self.line.len()).rev().for_each(|place| self.note_use(self.line[place]));
        self.line.extend(path[1..].iter().map(|&here| (self.nodes[here].side, self.nodes[here].id as MoveId)));
        self.evaluator.observe(&self.line, crosses_points);
        let mut is_proved = false;
        for &here in path.iter().rev() {
            if is_proved && here != 0 {
                self.prove(here);
            }
            let children = self.children(here);
            for child in &mut self.nodes[children] {
                let was_played = f32::from(self.used.get(child.id as MoveId) == Some(&(self.iterations, child.side)));
                child.rave_visits += was_played;
                child.rave_points += was_played * points[child.side];
            }
            let node = &mut self.nodes[here];
            (node.visits, node.points) = (node.visits + 1, node.points + points[node.side]);
            is_proved = node.proof != Proof::Open;
            self.note_use((self.nodes[here].side, self.nodes[here].id as MoveId));
        }
    }

    #[inline(always)]
    fn note_use(&mut self, (side, id): (Side, MoveId)) {
        if id >= self.used.len() {
            self.used.resize(id + 1, (0, side));
        }
        self.used[id] = (self.iterations, side);
    }

    /// A move is settled by one winning move after it, or by all of them being settled, unless chance chooses.
    fn prove(&mut self, parent: usize) {
        if self.is_chance(parent) {
            return;
        }
        let children = &self.nodes[self.children(parent)];
        let order = |proof: &Proof| match *proof {
            Proof::Win(plies) => (3, Reverse(i32::from(plies))),
            Proof::Open => (2, Reverse(0)),
            Proof::Draw => (1, Reverse(0)),
            Proof::Loss(plies) => (0, Reverse(-i32::from(plies))),
        };
        let best = children.iter().map(|child| child.proof).max_by_key(order).and_then(Proof::value);
        let (mover, next) = (self.nodes[parent].side, children[0].side);
        self.nodes[parent].proof = Proof::new(best.map(|best| best.before(mover, next)));
    }
}
