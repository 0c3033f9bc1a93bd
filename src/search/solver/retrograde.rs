//! Retrograde analysis, for a game whose positions recur. No search of limited depth can prove such a game
//! drawn, so this lists every position, and works backwards from the ends.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::solvable::{Budget, RootProof};
use crate::game::{Effort, Side, Simulation, Value};

/// About 60 MiB.
const MOST_MOVES: usize = 2_000_000;

/// A position in which the game goes on.
struct Vertex {
    /// The position that first led here, and the place of the move in its list.
    from: (usize, usize),
    turn: Side,
    moves: Range<usize>,
}

#[derive(Clone, Copy)]
enum Arrow {
    Ends(Value),
    Leads(usize),
}

/// Proves every move at once, or none if the budget does not reach.
pub fn solve_backwards<S: Simulation>(position: &mut S, claims: &mut [RootProof], budget: Budget, effort: &mut Effort) {
    let (root, graph) = (position.snapshot(), Graph::list(position, budget));
    position.restore(&root);
    let Some((graph, values)) = graph.and_then(|graph| graph.values(budget).map(|values| (graph, values))) else {
        return;
    };
    let mut actions = vec![];
    position.actions(&mut actions);
    for (claimed, proof) in claims {
        let place = actions.iter().position(|&action| position.name(action) == position.name(*claimed));
        *proof = place.map(|place| graph.value_of(&graph.vertices[0], graph.arrows[place], &values));
    }
    (effort.exact_plies, effort.positions) = (u32::MAX, effort.positions + graph.arrows.len() as u64);
}

/// The root comes first.
struct Graph {
    vertices: Vec<Vertex>,
    arrows: Vec<Arrow>,
}

impl Graph {
    /// Breadth first, so that no position recurs on the way to another.
    fn list<S: Simulation>(position: &mut S, budget: Budget) -> Option<Self> {
        let mut graph =
            Self { vertices: vec![Vertex { from: (0, 0), turn: position.turn(), moves: 0..0 }], arrows: vec![] };
        let (mut numbers, mut trail) = (FxHashMap::from_iter([(position.key(), 0)]), vec![(0, position.snapshot())]);
        let (mut number, mut actions) = (0, vec![]);
        while number < graph.vertices.len() {
            let count = graph.arrows.len();
            if count > MOST_MOVES || budget.is_spent(count as u64) || position.has_failed() {
                return None;
            }
            graph.go_to(position, &mut trail, number);
            position.actions(&mut actions);
            let mover = position.turn();
            for (place, &action) in actions.iter().enumerate() {
                position.play(action);
                let arrow = Value::of_outcome(position.outcome(), mover).map(Arrow::Ends).unwrap_or_else(|| {
                    Arrow::Leads(*numbers.entry(position.key()).or_insert_with(|| {
                        graph.vertices.push(Vertex { from: (number, place), turn: position.turn(), moves: 0..0 });
                        graph.vertices.len() - 1
                    }))
                });
                graph.arrows.push(arrow);
                position.restore(&trail.last()?.1);
            }
            graph.vertices[number].moves = count..graph.arrows.len();
            number += 1;
        }
        Some(graph)
    }

    /// `trail` has the positions from the root to the last one visited, and keeps as many as lead to `number` too.
    fn go_to<S: Simulation>(&self, position: &mut S, trail: &mut Vec<(usize, S::Snapshot)>, number: usize) {
        let (mut way, mut here, mut actions) = (vec![], number, vec![]);
        // A position's number is higher than those before it.
        while let Some(&(passed, _)) = trail.last().filter(|(passed, _)| *passed != here) {
            if passed > here {
                trail.pop();
            } else {
                way.push(here);
                here = self.vertices[here].from.0;
            }
        }
        trail.last().into_iter().for_each(|(_, shared)| position.restore(shared));
        for next in way.into_iter().rev() {
            position.actions(&mut actions);
            position.play(actions[self.vertices[next].from.1]);
            trail.push((next, position.snapshot()));
        }
    }

    /// Of each position's best move. Each round finds the wins and losses that take one ply longer than the last.
    /// In a position that no round decides, neither side can force a win.
    fn values(&self, budget: Budget) -> Option<Vec<Value>> {
        let mut values = vec![Value::Draw; self.vertices.len()];
        for plies in 1.. {
            let mut has_decided = false;
            for (number, vertex) in self.vertices.iter().enumerate() {
                let moves =
                    self.arrows[vertex.moves.clone()].iter().map(|&arrow| self.value_of(vertex, arrow, &values));
                if let Some(best) = moves.max_by_key(|value| value.rank()).filter(|best| best.plies() == Some(plies)) {
                    (values[number], has_decided) = (best, true);
                }
            }
            if !has_decided {
                break;
            }
            (!budget.deadline.is_up()).then_some(())?;
        }
        Some(values)
    }

    fn value_of(&self, from: &Vertex, arrow: Arrow, values: &[Value]) -> Value {
        match arrow {
            Arrow::Ends(value) => value,
            Arrow::Leads(next) => values[next].before(from.turn, self.vertices[next].turn),
        }
    }
}
