//! Wins and losses that are only a move or two away, which rollouts can miss.

use super::moves::RootMove;
use crate::game::{Action, MANY_MOVES, MoveId, Outcome, Simulation, Value};
use crate::platform::Deadline;

/// What a move is worth if it ends the game.
pub fn result_of<S: Simulation>(position: &mut S, action: Action) -> Option<Value> {
    let (before, mover) = (position.snapshot(), position.turn());
    position.play(action);
    let outcome = position.outcome();
    position.restore(&before);
    Value::of_outcome(outcome, mover)
}

/// Marks the moves that let the opponent win at once, up to the first that does not.
pub fn find_losses<S: Simulation>(position: &mut S, moves: &mut [RootMove], deadline: Deadline) {
    let (mut refuter, is_wide) = (Refuter::default(), moves.len() > MANY_MOVES);
    for choice in moves.iter_mut().filter(|choice| !matches!(choice.proof, Some(Value::Loss(_)))) {
        if choice.proof.is_some() || (is_wide && deadline.is_up()) {
            return;
        }
        choice.proof = refuter.quick_loss(position, choice.action);
        if choice.proof.is_none() {
            return;
        }
    }
}

/// Remembers the last reply that won, since it is likely to win again.
#[derive(Default)]
pub struct Refuter(Option<MoveId>);

impl Refuter {
    /// The loss, if the opponent can answer `action` with a win.
    fn quick_loss<S: Simulation>(&mut self, position: &mut S, action: Action) -> Option<Value> {
        self.loss_after(position, action, |_, _, _| None)
    }

    /// The same, and where the mover moves again, it is a loss if every second move is.
    pub fn lost_turn<S: Simulation>(&mut self, position: &mut S, action: Action) -> Option<Value> {
        self.loss_after(position, action, |refuter, position, seconds| {
            let longer = |longest: u32, &second| Some(longest.max(1 + refuter.quick_loss(position, second)?.plies()?));
            (seconds.len() <= MANY_MOVES).then(|| seconds.iter().try_fold(0, longer))?
        })
    }

    /// `again` gives the plies to the loss where the mover moves again.
    fn loss_after<S: Simulation>(
        &mut self,
        position: &mut S,
        action: Action,
        again: fn(&mut Self, &mut S, &[Action]) -> Option<u32>,
    ) -> Option<Value> {
        let (before, mover, mut next) = (position.snapshot(), position.turn(), vec![]);
        position.play(action);
        let plies = match position.actions(&mut next) {
            Outcome::Ongoing if position.is_chance() => None,
            Outcome::Ongoing if position.turn() != mover => self.can_win(position, next).then_some(2),
            Outcome::Ongoing => again(self, position, &next),
            outcome => (outcome == Outcome::Won(mover.other())).then_some(1),
        };
        position.restore(&before);
        plies.map(Value::Loss)
    }

    fn can_win<S: Simulation>(&mut self, position: &mut S, mut replies: Vec<Action>) -> bool {
        if let Some(place) = replies.iter().position(|&reply| Some(position.move_id(reply)) == self.0) {
            replies.swap(0, place);
        }
        let winning = replies.into_iter().find(|&reply| result_of(position, reply) == Some(Value::Win(1)));
        self.0 = winning.map(|reply| position.move_id(reply)).or(self.0);
        winning.is_some()
    }
}
