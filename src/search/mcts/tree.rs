//! One tree, with proofs carried up it (MCTS-Solver), and moves also judged by every line
//! in which they were played later on (RAVE).

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;

use super::survey::Tuning;
use crate::eval::{Evaluator, PRIOR_UNIT, Prior, expected_points};
use crate::game::{Action, Aim, Effort, MoveId, Side, Simulation, Value};
use crate::platform::Deadline;
use crate::search::root::RootMove;

/// For all cores together.
const MOST_BYTES: usize = 150 << 20;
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
    /// In bytes: what it may take, and what the position keeps for it.
    room: usize,
    kept: usize,
    /// By move: the iteration in which it was last played, and by whom first.
    used: Vec<(u32, Side)>,
    /// The moves of this iteration.
    line: Vec<(Side, MoveId)>,
    iterations: u32,
    deepest: usize,
    actions: Vec<Action>,
    spare: S::Snapshot,
}

impl<S: Simulation, E: Evaluator<S>> Tree<S, E> {
    /// One of `trees` that share the memory.
    pub fn new(position: S, evaluator: E, moves: &[RootMove], tuning: Tuning, trees: usize, rng: Rng) -> Self {
        let mut tree = Self {
            spare: position.snapshot(),
            position,
            evaluator,
            tuning,
            rng,
            nodes: vec![],
            room: MOST_BYTES / trees,
            kept: 0,
            used: vec![],
            line: vec![],
            iterations: 0,
            deepest: 1,
            actions: moves.iter().map(|one| one.action).collect(),
        };
        tree.nodes.push(tree.node(moves[0].action));
        tree.add_children(0);
        for (node, one) in tree.nodes[1..].iter_mut().zip(moves) {
            (node.prior, node.proof) = (narrow(one.prior), Proof::new(one.proof));
        }
        tree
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
            rave_visits: 2.0,
            rave_points: 1.0,
        }
    }

    fn add_children(&mut self, parent: usize) {
        let (first, count) = (self.nodes.len() as u32, self.actions.len());
        (self.nodes[parent].first_child, self.nodes[parent].children) = (first, count as u16);
        (0..count).for_each(|place| self.nodes.push(self.node(self.actions[place])));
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
                    self.expand(here);
                } else {
                    self.judge(here);
                }
            }
            if self.nodes[here].proof != Proof::Open || self.nodes[here].children == 0 {
                return here;
            }
            if node.visits == if here == 0 { ROOT_PRIOR_VISITS } else { PRIOR_VISITS } {
                self.set_priors(here);
            }
            (siblings, here) = (self.nodes[here].children.into(), self.select(here));
            self.position.play(self.nodes[here].action);
        }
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
        let mut priors = priors.into_iter().peekable();
        for node in &mut self.nodes[children] {
            node.prior = priors.next_if(|&(_, action)| action == node.action).map_or(0, |(prior, _)| narrow(prior));
        }
    }

    /// UCT, with the prior as a bias that fades.
    fn select(&self, parent: usize) -> usize {
        let Tuning { rave_equivalence, exploration_constant } = self.tuning;
        let exploration = exploration_constant * ((self.nodes[parent].visits + 1) as f32).ln().sqrt();
        let urgency = |node: &TreeEdge| {
            let visits = node.visits as f32;
            let (mean, rave_mean) = (node.points / visits.max(1.0), node.rave_points / node.rave_visits);
            let weight = node.rave_visits / (node.rave_visits + visits + node.rave_visits * visits / rave_equivalence);
            let bonus = (exploration + f32::from(node.prior) / PRIOR_UNIT) / (visits + 0.5).sqrt();
            match node.proof {
                Proof::Open => mean + weight * (rave_mean - mean) + bonus,
                Proof::Draw => 0.5,
                // At the root, an analysis goes on with the other moves.
                Proof::Win(_) | Proof::Loss(_) => -1.0,
            }
        };
        let best = self.children(parent).fold((0, f32::MIN), |best, child| {
            let urgency = urgency(&self.nodes[child]);
            if urgency > best.1 { (child, urgency) } else { best }
        });
        best.0
    }

    /// X's points at the end of the path.
    #[inline(never)]
    fn evaluate(&mut self, leaf: TreeEdge, depth: usize) -> f32 {
        self.line.clear();
        let (side, points) = match leaf.proof {
            Proof::Win(_) => (leaf.side, 1.0),
            Proof::Draw => (leaf.side, 0.5),
            Proof::Loss(_) => (leaf.side, 0.0),
            Proof::Open => {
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

    /// A move is settled by one winning move after it, or by all of them being settled.
    fn prove(&mut self, parent: usize) {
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
