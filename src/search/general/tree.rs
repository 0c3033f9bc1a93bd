//! Monte Carlo tree search, with proofs carried up the tree, and moves also judged by every game
//! in which they were played later on (RAVE).

use std::cmp::Reverse;

use fastrand::Rng;

use super::clock::Clock;
use super::survey::Survey;
use crate::game::{Action, Aim, Effort, Merits, Outcome, Side, Simulation, Value};

/// For all cores together: about 150 MiB.
const MOST_NODES: usize = 4_000_000;
/// A random game that is longer counts as a draw.
const LONGEST_GAME: usize = 1000;
/// A random game looks at the clock each time that it has had this many moves to choose from.
const CHOICES_BETWEEN_LOOKS: usize = 4096;
/// With no more moves than this, each is tried for a win at once when a node is opened.
const FEW_MOVES: usize = 40;
/// A node's moves get their bias once it has had this many visits.
const WORTH_GUESSING: u32 = 100;
/// The same for the root, whose moves have their priors until then.
const PRIORS_LAST: u32 = 400;
/// The most that an evaluation adds to the promise of a move, before that has been tried.
const GUESS_WEIGHT: f32 = 0.85;
/// What a move gains by leaving e times fewer replies, in a game where moves do not stay legal.
const FREEDOM_WEIGHT: f32 = 0.6;
const BIAS_UNIT: f32 = 1.0 / 64.0;
/// Below this share of moves that stay legal, a move decides what the opponent may do.
const FLEETING: f32 = 0.88;

/// How far to trust a move's later uses, in visits, and how much to explore. A move means most apart
/// from its moment in a game where moves stay legal.
fn temperament(lasting: f32) -> (f32, f32) {
    match lasting {
        0.985.. => (2000.0, 0.05),
        FLEETING.. => (200.0, 0.3),
        _ => (5.0, 0.3),
    }
}

/// What is known of a move at the root.
#[derive(Debug, Clone, Copy)]
pub struct Rated {
    pub action: Action,
    pub proof: Option<Value>,
    /// A score that did not come from random games.
    pub advised: Option<i64>,
    /// How it looks beside the other moves, from -1 to 1.
    prior: f32,
    visits: u32,
    points: f32,
}

impl Rated {
    pub fn new(action: Action, proof: Option<Value>) -> Self {
        Self { action, proof, advised: None, prior: 0.0, visits: 0, points: 0.0 }
    }

    pub fn with_prior(self, prior: f32) -> Self {
        Self { prior, ..self }
    }

    /// A lead of 200 multiplies the odds of winning by e.
    pub fn value(&self) -> Value {
        let odds = (self.points + 0.5) / (self.visits as f32 - self.points + 0.5);
        self.proof.or(self.advised.map(Value::Estimate)).unwrap_or(if self.visits == 0 {
            Value::Unknown
        } else {
            Value::Estimate((200.0 * odds.ln()) as i64)
        })
    }

    /// The move that was tried most is the surest.
    pub fn rank(&self) -> (u8, u32, i64) {
        let (class, merit) = self.value().rank();
        (class, if class == 2 { self.visits } else { 0 }, merit)
    }
}

/// A move. Its points and proof are for the side that makes it.
#[derive(Debug, Clone, Copy)]
struct Node {
    action: Action,
    slot: u32,
    first: u32,
    count: u16,
    side: Side,
    /// By how many `BIAS_UNIT`s it is to be preferred.
    bias: i8,
    proof: Proof,
    visits: u32,
    points: f32,
    later_visits: f32,
    later_points: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Proof {
    Open,
    Win(u16),
    Draw,
    Loss(u16),
}

impl Proof {
    fn value(self) -> Option<Value> {
        match self {
            Self::Open => None,
            Self::Win(plies) => Some(Value::Win(plies.into())),
            Self::Draw => Some(Value::Draw),
            Self::Loss(plies) => Some(Value::Loss(plies.into())),
        }
    }

    fn of(outcome: Outcome, side: Side) -> Self {
        match outcome {
            Outcome::Ongoing => Self::Open,
            Outcome::Draw => Self::Draw,
            Outcome::Won(winner) => {
                if winner == side {
                    Self::Win(1)
                } else {
                    Self::Loss(1)
                }
            }
        }
    }
}

pub struct Tree<S: Simulation> {
    pub game: S,
    nodes: Vec<Node>,
    room: usize,
    rng: Rng,
    trust: f32,
    curiosity: f32,
    has_guesses: bool,
    counts_replies: bool,
    /// By slot: the game in which it was last played, and by whom first.
    used: Vec<(u32, Side)>,
    merits: Merits,
    /// The moves of the game in hand.
    played: Vec<(Side, usize)>,
    games: u32,
    deepest: usize,
    actions: Vec<Action>,
    spare: S::Snapshot,
}

impl<S: Simulation> Tree<S> {
    pub fn new(game: S, rated: &[Rated], survey: Survey, cores: usize, rng: Rng) -> Self {
        let ((trust, curiosity), spare) = (temperament(survey.lasting), game.snapshot());
        let (room, has_guesses, actions) =
            (MOST_NODES / cores, survey.has_guesses, rated.iter().map(|rated| rated.action).collect());
        let mut tree = Self {
            game,
            nodes: vec![],
            room,
            rng,
            trust,
            curiosity,
            has_guesses,
            counts_replies: survey.lasting < FLEETING,
            used: vec![],
            merits: Merits::default(),
            played: vec![],
            games: 0,
            deepest: 1,
            actions,
            spare,
        };
        tree.nodes.push(tree.node(rated[0].action));
        tree.add_children(0);
        for (node, rated) in tree.nodes[1..].iter_mut().zip(rated) {
            node.bias = (GUESS_WEIGHT * rated.prior / BIAS_UNIT) as i8;
            node.proof = match rated.proof {
                Some(Value::Win(plies)) => Proof::Win(plies as u16),
                Some(Value::Loss(plies)) => Proof::Loss(plies as u16),
                proof => {
                    if proof.is_some() {
                        Proof::Draw
                    } else {
                        Proof::Open
                    }
                }
            };
        }
        tree
    }

    fn node(&self, action: Action) -> Node {
        let (slot, side) = (self.game.slot(action) as u32, self.game.turn());
        Node {
            action,
            slot,
            first: 0,
            count: 0,
            side,
            bias: 0,
            proof: Proof::Open,
            visits: 0,
            points: 0.0,
            later_visits: 2.0,
            later_points: 1.0,
        }
    }

    fn add_children(&mut self, parent: usize) {
        (self.nodes[parent].first, self.nodes[parent].count) = (self.nodes.len() as u32, self.actions.len() as u16);
        for place in 0..self.actions.len() {
            self.nodes.push(self.node(self.actions[place]));
        }
    }

    fn children(&self, parent: usize) -> std::ops::Range<usize> {
        let Node { first, count, .. } = self.nodes[parent];
        first as usize..first as usize + usize::from(count)
    }

    pub fn add_to(&self, rated: &mut [Rated], effort: &mut Effort) {
        for (rated, node) in rated.iter_mut().zip(&self.nodes[1..]) {
            *rated = Rated {
                proof: rated.proof.or(node.proof.value()),
                visits: rated.visits + node.visits,
                points: rated.points + node.points,
                ..*rated
            };
        }
        (effort.depth, effort.positions) =
            (effort.depth.max(self.deepest as u32), effort.positions + u64::from(self.games));
    }

    pub fn grow(&mut self, aim: Aim, most: u64, clock: Clock) {
        let (root, mut path) = (self.game.snapshot(), vec![]);
        while u64::from(self.games) < most.min(1 << 24) && !clock.is_up() && !self.game.has_failed() {
            let proofs = || self.nodes[self.children(0)].iter().map(|node| node.proof);
            if proofs().all(|proof| proof != Proof::Open)
                || (aim == Aim::BestMove && proofs().any(|proof| matches!(proof, Proof::Win(_))))
            {
                break;
            }
            self.games += 1;
            let outcome = self.descend(&mut path, clock);
            self.learn(&path, outcome);
            self.game.restore(&root);
        }
    }

    /// Goes down the tree, and plays on at random from where it ends.
    // A browser optimises a function only between its calls.
    #[inline(never)]
    fn descend(&mut self, path: &mut Vec<usize>, clock: Clock) -> Outcome {
        path.clear();
        self.played.clear();
        path.push(0);
        let (mut here, mut siblings) = (0, 0);
        loop {
            let node = self.nodes[here];
            let is_ripe = node.visits > siblings / 12 && self.nodes.len() < self.room && !self.game.is_full();
            if node.proof == Proof::Open && node.count == 0 {
                if is_ripe {
                    self.open(here)
                } else {
                    self.nodes[here].proof = Proof::of(self.game.outcome(), node.side)
                }
            }
            match self.nodes[here].proof {
                Proof::Open => {}
                Proof::Win(_) => return Outcome::Won(node.side),
                Proof::Draw => return Outcome::Draw,
                Proof::Loss(_) => return Outcome::Won(node.side.other()),
            }
            if self.nodes[here].count == 0 {
                break;
            }
            let is_due = match here {
                0 => node.visits == PRIORS_LAST,
                _ => node.visits == WORTH_GUESSING && (self.has_guesses || self.counts_replies),
            };
            if is_due {
                self.guess(here, clock);
            }
            (siblings, here) = (self.nodes[here].count.into(), self.select(here));
            self.game.play(self.nodes[here].action);
            path.push(here);
        }
        self.deepest = self.deepest.max(path.len() - 1);
        let (used, games, record) = (&mut self.used, self.games, &mut self.played);
        let mut choices = 0;
        self.game.play_out(&mut self.rng, Some(&self.merits), |played| {
            if played.slot >= used.len() {
                used.resize(played.slot + 1, (0, played.side));
            }
            if used[played.slot].0 != games {
                used[played.slot] = (games, played.side);
            }
            record.push((played.side, played.slot));
            // Few moves can still be slow to list.
            choices = choices % CHOICES_BETWEEN_LOOKS + played.choices.max(CHOICES_BETWEEN_LOOKS / 16);
            record.len() < LONGEST_GAME && (choices < CHOICES_BETWEEN_LOOKS || !clock.is_up())
        })
    }

    fn open(&mut self, parent: usize) {
        self.nodes[parent].proof = Proof::of(self.game.actions(&mut self.actions), self.nodes[parent].side);
        self.rng.shuffle(&mut self.actions);
        self.add_children(parent);
        if (1..=FEW_MOVES).contains(&self.actions.len()) {
            self.game.save(&mut self.spare);
            for child in self.children(parent) {
                self.game.play(self.nodes[child].action);
                self.nodes[child].proof = Proof::of(self.game.outcome(), self.nodes[child].side);
                self.game.restore(&self.spare);
            }
            self.prove(parent);
        }
    }

    /// Only the order of the evaluations counts, since their scale is the game's own.
    fn guess(&mut self, parent: usize, clock: Clock) {
        self.game.save(&mut self.spare);
        let (mut guesses, mut freedoms) = (vec![], vec![]);
        for child in self.children(parent) {
            if clock.is_up() {
                return;
            }
            self.game.play(self.nodes[child].action);
            let sign = if self.game.turn() == self.nodes[child].side { 1.0 } else { -1.0 };
            let is_open = self.nodes[child].proof == Proof::Open;
            guesses.push(if is_open && self.has_guesses { sign * self.game.guess().unwrap_or(0.0) } else { 0.0 });
            self.actions.clear();
            if self.counts_replies && !self.game.is_full() {
                self.game.actions(&mut self.actions);
            }
            freedoms.push(sign as f32 * (self.actions.len() as f32).ln_1p());
            self.game.restore(&self.spare);
        }
        let (count, mut sorted) = (guesses.len() as f32, guesses.clone());
        sorted.sort_by(f64::total_cmp);
        let usual = freedoms.iter().sum::<f32>() / count;
        for ((child, own), freedom) in self.children(parent).zip(&guesses).zip(freedoms) {
            let (worse, no_better) =
                (sorted.partition_point(|other| other < own), sorted.partition_point(|other| other <= own));
            let lead = worse as i32 - (sorted.len() - no_better) as i32;
            let bias = GUESS_WEIGHT * lead as f32 / count + FREEDOM_WEIGHT * (freedom - usual);
            self.nodes[child].bias = (bias / BIAS_UNIT) as i8;
        }
    }

    fn select(&self, parent: usize) -> usize {
        let reach = self.curiosity * ((self.nodes[parent].visits + 1) as f32).ln().sqrt();
        let promise = |node: &Node| {
            let visits = node.visits as f32;
            let (later, weight) = (
                node.later_points / node.later_visits,
                node.later_visits / (node.later_visits + visits + node.later_visits * visits / self.trust),
            );
            let own = node.points / visits.max(1.0);
            match node.proof {
                Proof::Open => {
                    own + weight * (later - own) + (reach + BIAS_UNIT * f32::from(node.bias)) / (visits + 0.5).sqrt()
                }
                Proof::Draw => 0.5,
                // At the root, an analysis goes on with the other moves.
                Proof::Win(_) | Proof::Loss(_) => -1.0,
            }
        };
        let best = self.children(parent).fold((0, f32::MIN), |best, child| {
            let promise = promise(&self.nodes[child]);
            if promise > best.1 { (child, promise) } else { best }
        });
        best.0
    }

    #[inline(never)]
    fn learn(&mut self, path: &[usize], outcome: Outcome) {
        let points = |side: Side| if let Outcome::Won(winner) = outcome { f32::from(winner == side) } else { 0.5 };
        self.played.extend(path[1..].iter().map(|&here| (self.nodes[here].side, self.nodes[here].slot as usize)));
        self.played.iter().for_each(|&(side, slot)| self.merits.add(side, slot, points(side)));
        let mut is_proved = false;
        for &here in path.iter().rev() {
            if is_proved && here != 0 {
                self.prove(here);
            }
            let children = self.children(here);
            for child in &mut self.nodes[children] {
                let was_played = f32::from(self.used.get(child.slot as usize) == Some(&(self.games, child.side)));
                child.later_visits += was_played;
                child.later_points += was_played * points(child.side);
            }
            let node = &mut self.nodes[here];
            (node.visits, node.points, is_proved) =
                (node.visits + 1, node.points + points(node.side), node.proof != Proof::Open);
            self.used.resize(self.used.len().max(node.slot as usize + 1), (0, node.side));
            self.used[node.slot as usize] = (self.games, node.side);
        }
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
        let is_own = children[0].side == self.nodes[parent].side;
        self.nodes[parent].proof = match children.iter().map(|child| child.proof).max_by_key(order) {
            Some(best @ (Proof::Win(plies) | Proof::Loss(plies))) => {
                if (best == Proof::Win(plies)) == is_own {
                    Proof::Win(plies + 1)
                } else {
                    Proof::Loss(plies + 1)
                }
            }
            best => best.unwrap_or(Proof::Open),
        };
    }
}
