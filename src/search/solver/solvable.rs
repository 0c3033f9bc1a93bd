//! What the solver needs of a position.

use crate::game::{Action, Outcome, Reversible, Simulation, Value};
use crate::platform::Deadline;
use crate::search::score::WIN;

/// A move at the root, and what is proved of it.
pub type RootProof = (Action, Option<Value>);

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub deadline: Deadline<'a>,
    pub positions: Option<u64>,
}

impl Budget<'_> {
    pub fn is_spent(&self, positions: u64) -> bool {
        self.deadline.is_up() || self.positions.is_some_and(|most| positions >= most)
    }
}

pub trait Solvable: Reversible {
    /// The least and the most that the side to move can score, counted from here. Unless they are equal, it lists
    /// every move that may score more than the least. `None` if the value cannot be told from the position.
    fn bounds(&mut self, actions: &mut Vec<Action>) -> Option<[i32; 2]>;

    /// Whether one of `actions` wins. It need not say so where the bounds have. `here` is this position.
    fn wins_at_once(&mut self, _actions: &[Action], _here: &Self::Snapshot) -> bool {
        false
    }
}

impl<S: Simulation> Solvable for S {
    fn bounds(&mut self, actions: &mut Vec<Action>) -> Option<[i32; 2]> {
        // Where a position recurs, its value depends on the way to it.
        (!self.is_repeated() && !self.is_chance() && !self.has_failed()).then(|| match self.actions(actions) {
            Outcome::Ongoing => [1 - WIN, WIN - 1],
            Outcome::Draw => [0; 2],
            Outcome::Won(winner) => [if winner == self.turn() { WIN } else { -WIN }; 2],
        })
    }

    fn wins_at_once(&mut self, actions: &[Action], here: &Self::Snapshot) -> bool {
        let won = Outcome::Won(self.turn());
        actions.iter().any(|&action| {
            self.play(action);
            let outcome = self.outcome();
            self.restore(here);
            outcome == won
        })
    }
}
