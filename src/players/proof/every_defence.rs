//! Proofs in a game whose rules forbid some moves.
//!
//! There the pattern search only conjectures: any reply might make the winning move a forbidden one.
//! So it proposes the winner's moves, and the compiled rules list and play every move of the loser's.

use std::time::Duration;

use crate::game::{Action, Aim, Cancel, Level, Limits, Move, Outcome, Reversible, Simulation, Value};
use crate::native::Position;
use crate::platform::Instant;
use crate::search::PatternSearch;

/// For finding one move of a win again.
const POSITIONS: u64 = 20_000;

pub struct EveryDefence<'a> {
    pub search: &'a PatternSearch,
    pub expected: Outcome,
    pub deadline: Instant,
    pub cancel: &'a Cancel,
}

impl EveryDefence<'_> {
    /// Whether `first` leads to the expected win within `plies`, which count it. `position` is left as it was.
    pub fn confirms(&self, position: &mut Position, first: Move, plies: u32) -> bool {
        let mut actions = vec![];
        position.actions(&mut actions);
        let action = actions.into_iter().find(|&action| position.name(action) == first);
        action.is_some_and(|action| self.holds_after(position, action, plies, &mut None)) && !position.has_failed()
    }

    /// `finisher` is the move that last ended a line. Most replies leave it as good as it was.
    fn holds_after(&self, position: &mut Position, action: Action, plies: u32, finisher: &mut Option<Move>) -> bool {
        let before = position.snapshot();
        position.play(action);
        let holds = self.holds(position, plies.saturating_sub(1), finisher);
        position.restore(&before);
        holds
    }

    fn holds(&self, position: &mut Position, plies: u32, finisher: &mut Option<Move>) -> bool {
        if plies == 0 {
            return position.outcome() == self.expected;
        }
        let (mut actions, time) = (vec![], self.deadline.saturating_duration_since(Instant::now()));
        let outcome = position.actions(&mut actions);
        if outcome.is_over() || time == Duration::ZERO || self.cancel.is_cancelled() {
            return outcome == self.expected;
        }
        if Outcome::Won(position.turn()) != self.expected {
            return actions.into_iter().all(|action| self.holds_after(position, action, plies, finisher));
        }
        let find =
            |position: &Position, wanted| actions.iter().copied().find(|&own| Some(position.name(own)) == wanted);
        if find(position, *finisher).is_some_and(|action| self.holds_after(position, action, 1, finisher)) {
            return true;
        }
        let limits = Limits { positions: Some(POSITIONS), ..Limits::new(Level::Max, time, 0) };
        let (values, _) = self.search.run(Aim::BestMove, &position.judged(), limits, self.cancel);
        let Some(&(proposed, Value::Win(needed))) = values.first() else { return false };
        *finisher = if needed == 1 { Some(proposed) } else { *finisher };
        needed <= plies
            && find(position, Some(proposed)).is_some_and(|action| self.holds_after(position, action, plies, finisher))
    }
}
