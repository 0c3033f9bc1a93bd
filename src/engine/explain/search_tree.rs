//! What `minimax.pl` searched for one move, as `lib/watch.pl` tells of it.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::session::{Question, Recipe, Session};
use crate::engine::worker::timing::{Fault, SILENCE, Timing, Transcript};
use crate::engine::{Engine, Error, Result};
use crate::game::{Board, Cancel, Limits, Move, Side, Size, State};
use crate::prolog::Term;
use crate::rules::Hook;

/// Why the search went no further at a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(web, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Searched,
    Over,
    Guessed,
    /// The player to move wins at once.
    Wins,
    /// Its score was in the table.
    Table,
    /// Alpha or beta settled it, with no look at its moves.
    Bound,
    /// An earlier move made it needless.
    Pruned,
    /// The search was cut inside it, or before it.
    Unfinished,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct TreeNode {
    pub parent: Option<usize>,
    pub played: Option<Move>,
    /// In notation, which takes a thirtieth of the room.
    pub board: String,
    pub turn: Side,
    pub depth: Option<i64>,
    pub alpha: Option<i64>,
    pub beta: Option<i64>,
    pub score: Option<i64>,
    pub fate: Fate,
    /// In the order of the search, and then those that it did not enter.
    pub children: Vec<usize>,
    /// The steps at which the search came to it, and had its score.
    pub entered: Option<usize>,
    pub left: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Cut {
    /// At this many positions.
    Nodes(usize),
    Time(Duration),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct SearchTree {
    pub nodes: Vec<TreeNode>,
    /// The position itself, once for each pass of iterative deepening.
    pub passes: Vec<usize>,
    /// The node that each step enters or leaves.
    pub steps: Vec<usize>,
    pub chosen: Option<Move>,
    pub cut: Option<Cut>,
}

impl SearchTree {
    /// A page would stand still while it read a larger one.
    pub const USUAL_NODES: usize = if cfg!(web) { 20_000 } else { 100_000 };

    /// Watching slows a search, so a small game is given time to finish it.
    pub fn usual_time(size: Size) -> Duration {
        Duration::from_secs(if size.area() <= 9 { 90 } else { 3 })
    }

    /// The positions that the search entered.
    pub fn searched(&self) -> usize {
        self.nodes.iter().filter(|node| node.entered.is_some()).count() - self.passes.len()
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.nodes.iter().filter(|node| node.fate == fate).count()
    }
}

impl Engine {
    pub fn search_tree(&self, state: &State, limits: Limits, most: usize, cancel: &Cancel) -> Result<SearchTree> {
        if state.outcome.is_over() {
            return Err(Error::GameOver);
        }
        let cpu = Some(Arc::new(self.require_cpu()?.watched(most)));
        let (mut session, mut heard) =
            (Session::new(Recipe { cpu, ..self.rules.recipe.clone() }), Transcript::default());
        session.warm_up(true, cancel)?;
        let (term, patience) = (self.search_term("choose", state, limits), limits.time + 4 * SILENCE);
        let timing = Timing { stop_after: Some(limits.time), patience, give_up_after: Some(patience) };
        let started = crate::platform::Instant::now();
        let answer = session.attempt(&Question { term, suspect: Hook::BestMove, timing, cancel }, &mut heard)?;
        let (cut, chosen) = match answer {
            Err(Fault::Threw(ball)) if ball == Term::atom("$full") => (Some(Cut::Nodes(most)), None),
            Ok(_) | Err(Fault::TimedOut) => (
                (started.elapsed() >= limits.time).then_some(Cut::Time(limits.time)),
                answer.ok().and_then(|term| term.fields::<2>("searched").ok()?[0].read(self.size()).ok()),
            ),
            // The file as it is written gets the better message.
            Err(fault) => {
                self.best_move(state, Limits { time: limits.time.min(Limits::DEFAULT_TIME), ..limits }, cancel)?;
                return Err(self
                    .rules
                    .recipe
                    .accuse(Hook::BestMove, crate::engine::session::blame::describe(&fault))
                    .into());
            }
        };
        let mut builder = Builder {
            tree: SearchTree { cut, chosen, ..Default::default() },
            state,
            numbered: vec![None],
            moves: vec![],
            is_new_pass: true,
        };
        heard.events().for_each(|event| _ = builder.hear(&event));
        Ok(builder.finish())
    }
}

struct Builder<'a> {
    tree: SearchTree,
    state: &'a State,
    /// The node for each of Prolog's numbers. The root's is that of the pass in hand.
    numbered: Vec<Option<usize>>,
    /// By Prolog's number of a node, where its moves lead.
    moves: Vec<Vec<(Move, String, Side)>>,
    is_new_pass: bool,
}

impl Builder<'_> {
    fn add(&mut self, parent: Option<usize>, played: Option<Move>, board: String, turn: Side) -> usize {
        let ((depth, alpha, beta, score, entered, left), node) = (Default::default(), self.tree.nodes.len());
        let (fate, children) = (Fate::Bound, vec![]);
        self.tree.nodes.push(TreeNode {
            parent,
            played,
            board,
            turn,
            depth,
            alpha,
            beta,
            score,
            fate,
            children,
            entered,
            left,
        });
        parent.into_iter().for_each(|parent| self.tree.nodes[parent].children.push(node));
        node
    }

    fn step(&mut self, node: usize) -> Option<usize> {
        self.tree.steps.push(node);
        Some(self.tree.steps.len() - 1)
    }

    /// `None` for an event that makes no sense, since a rule file can write anything.
    fn hear(&mut self, event: &Term) -> Option<()> {
        let size = self.state.board.size();
        let number = |term: &Term| term.read::<u32>(size).ok().map(|number| number as usize);
        let whole = |term: &Term| term.read::<Option<i64>>(size).ok().flatten();
        match event.parts()? {
            ("moves", [moves]) => {
                let moves = moves.read::<Vec<(Move, (Board, Side))>>(size).ok()?;
                self.moves.resize(self.numbered.len(), vec![]);
                *self.moves.last_mut()? =
                    moves.into_iter().map(|(played, (board, turn))| (played, board.to_string(), turn)).collect();
            }
            ("enter", [above, board, turn, depth, alpha, beta]) => {
                self.numbered.push(None);
                let node =
                    self.enter(number(above)?, board.read::<Board>(size).ok()?.to_string(), turn.read(size).ok()?)?;
                let (entered, found) = (self.step(node), &mut self.tree.nodes[node]);
                (found.depth, found.alpha, found.beta, found.entered) =
                    (whole(depth), whole(alpha), whole(beta), entered);
                *self.numbered.last_mut()? = Some(node);
            }
            ("leave", [node, score]) => {
                let node = (*self.numbered.get(number(node)?)?)?;
                (self.tree.nodes[node].left, self.tree.nodes[node].score) = (self.step(node), whole(score));
            }
            ("mark", [node, what]) => {
                let fate = match what.parts()?.0 {
                    "over" => Fate::Over,
                    "guessed" => Fate::Guessed,
                    "wins" => Fate::Wins,
                    "recalled" => Fate::Table,
                    _ => return self.end_pass(),
                };
                self.tree.nodes[(*self.numbered.get(number(node)?)?)?].fate = fate;
            }
            _ => {}
        }
        Some(())
    }

    fn enter(&mut self, above: usize, board: String, turn: Side) -> Option<usize> {
        let leading =
            self.moves.get(above).into_iter().flatten().filter(|(_, next, side)| (next, *side) == (&board, turn));
        let leading: Vec<Move> = leading.map(|&(played, ..)| played).collect();
        let untried = |builder: &Self| {
            let parent = &builder.tree.nodes[(*builder.numbered.get(above)?)?];
            leading
                .iter()
                .copied()
                .find(|&played| parent.children.iter().all(|&child| builder.tree.nodes[child].played != Some(played)))
        };
        // A move of the root that comes again starts a pass too.
        if above == 0 && (self.is_new_pass || untried(self).is_none()) {
            self.end_pass();
            let root = self.add(None, None, self.state.board.to_string(), self.state.turn);
            self.tree.nodes[root].entered = self.step(root);
            self.tree.passes.push(root);
            (self.numbered[0], self.is_new_pass) = (Some(root), false);
        }
        let played = untried(self).or(leading.first().copied());
        Some(self.add(Some((*self.numbered.get(above)?)?), played, board, turn))
    }

    fn end_pass(&mut self) -> Option<()> {
        let root = self.numbered[0].filter(|_| !std::mem::replace(&mut self.is_new_pass, true))?;
        let is_whole = self.tree.nodes[root].children.iter().all(|&child| self.tree.nodes[child].left.is_some());
        self.tree.nodes[root].left = if is_whole { self.step(root) } else { None };
        Some(())
    }

    fn finish(mut self) -> SearchTree {
        if self.tree.cut.is_none() {
            self.end_pass();
        }
        let roots = self.tree.passes.iter().map(|&root| (0, root));
        let entered: Vec<_> = roots
            .chain((0..).zip(&self.numbered).skip(1).filter_map(|(number, node)| Some((number, (*node)?))))
            .collect();
        for (number, node) in entered {
            let TreeNode { children, left, fate, .. } = &self.tree.nodes[node];
            let tried: Vec<_> = children.iter().filter_map(|&child| self.tree.nodes[child].played).collect();
            let (own, skipped) = match left {
                None => (Fate::Unfinished, Fate::Unfinished),
                Some(_) => (if children.is_empty() { *fate } else { Fate::Searched }, Fate::Pruned),
            };
            self.tree.nodes[node].fate = own;
            // A search that is given the root itself has one child there, which is no move.
            let moves = self.moves.get(number).filter(|_| !tried.is_empty()).cloned().unwrap_or_default();
            for (played, board, turn) in moves.into_iter().filter(|(played, ..)| !tried.contains(played)) {
                let child = self.add(Some(node), Some(played), board, turn);
                self.tree.nodes[child].fate = skipped;
            }
        }
        self.tree
    }
}
