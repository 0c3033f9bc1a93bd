//! Exact values in a small game whose positions recur, from the graph that Prolog lists.

use std::collections::HashMap;
use std::time::Duration;

use super::client::Timing;
use super::session::Question;
use super::{Engine, Result};
use crate::game::{Cancel, Move, Size, State, Value};
use crate::prolog::{FromTerm, ShapeError, Term};
use crate::rules::Hook;

/// The graph of a larger board is out of reach.
const LARGEST: usize = 12;

enum Node {
    /// What the move that led here is worth.
    Final(Value),
    Leads(Vec<i64>),
}

impl FromTerm for Node {
    fn from_term(term: &Term, size: Size) -> std::result::Result<Self, ShapeError> {
        match term.parts() {
            Some(("lost", [])) => Ok(Self::Final(Value::Win(1))),
            Some(("won", [])) => Ok(Self::Final(Value::Loss(1))),
            Some(("draw", [])) => Ok(Self::Final(Value::Draw)),
            _ => term.read(size).map(Self::Leads),
        }
    }
}

impl Engine {
    /// Whether the game is small, and has moves that may be taken back.
    pub(super) fn has_small_cycles(&self) -> bool {
        let features = self.rules.features();
        (features.slides || features.has(Hook::GameMove)) && !features.has(Hook::Again) && self.size().area() <= LARGEST
    }

    /// The exact value of every move, unless the graph is not complete in `time`.
    pub(super) fn solve_graph(
        &self,
        state: &State,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Option<HashMap<Move, Value>>> {
        let timing = Timing { stop_after: Some(time), ..Timing::PROMPT };
        let question =
            Question { term: Term::apply("graph", [self.position_term(state)]), suspect: Hook::Move, timing, cancel };
        let graph = self
            .session()
            .try_ask(&question)?
            .ok()
            .and_then(|term| term.read::<(Vec<(Move, i64)>, Vec<(i64, Node)>)>(self.size()).ok());
        Ok(graph.map(|(moves, nodes)| {
            let values = work_backwards(&nodes);
            moves.into_iter().map(|(played, key)| (played, values.get(&key).copied().unwrap_or(Value::Draw))).collect()
        }))
    }
}

/// The value of moving to each key, one ply further from the end in each round. From a key that
/// never gets one, neither player can force a win.
fn work_backwards(nodes: &[(i64, Node)]) -> HashMap<i64, Value> {
    let mut values = HashMap::new();
    loop {
        let decide = |node: &Node| match node {
            Node::Final(value) => Some(*value),
            Node::Leads(keys) => match keys
                .iter()
                .map(|key| values.get(key).copied().unwrap_or(Value::Draw))
                .max_by_key(|value| value.rank())?
            {
                Value::Win(plies) => Some(Value::Loss(plies + 1)),
                Value::Loss(plies) => Some(Value::Win(plies + 1)),
                _ => None,
            },
        };
        let open = nodes.iter().filter(|(key, _)| !values.contains_key(key));
        let decided: Vec<(i64, Value)> = open.filter_map(|(key, node)| Some((*key, decide(node)?))).collect();
        if decided.is_empty() {
            return values;
        }
        values.extend(decided);
    }
}
