//! Wins and losses that are only a move or two away, which random games can miss.

use super::clock::Clock;
use super::tree::Rated;
use crate::game::{Action, MANY_MOVES, Outcome, Simulation, Value};

/// What a move is worth if it ends the game.
pub fn result_of<S: Simulation>(game: &mut S, action: Action) -> Option<Value> {
    let (before, mover) = (game.snapshot(), game.turn());
    game.play(action);
    let outcome = game.outcome();
    game.restore(&before);
    match outcome {
        Outcome::Won(winner) => Some(if winner == mover { Value::Win(1) } else { Value::Loss(1) }),
        _ => (outcome == Outcome::Draw).then_some(Value::Draw),
    }
}

/// Marks the moves that let the opponent win at once, up to the first that does not.
pub fn find_losses<S: Simulation>(game: &mut S, rated: &mut [Rated], clock: Clock) {
    let (mut refuter, is_wide) = (Refuter::default(), rated.len() > MANY_MOVES);
    for choice in rated.iter_mut().filter(|choice| !matches!(choice.proof, Some(Value::Loss(_)))) {
        if choice.proof.is_some() || (is_wide && clock.is_up()) {
            return;
        }
        choice.proof = refuter.quick_loss(game, choice.action, false);
        if choice.proof.is_none() {
            return;
        }
    }
}

/// Remembers the slot of the last reply that won, since it is likely to win again.
#[derive(Default)]
pub struct Refuter(Option<usize>);

impl Refuter {
    /// The loss, if the opponent can answer `action` with a win. Where the mover moves again, and
    /// `looks_on`, it is a loss if every second move is.
    pub fn quick_loss<S: Simulation>(&mut self, game: &mut S, action: Action, looks_on: bool) -> Option<Value> {
        let (before, mover, mut next) = (game.snapshot(), game.turn(), vec![]);
        game.play(action);
        let plies = match game.actions(&mut next) {
            Outcome::Ongoing if game.turn() != mover => self.can_win(game, next).then_some(2),
            Outcome::Ongoing if looks_on && next.len() <= MANY_MOVES => next
                .iter()
                .try_fold(0, |longest, &second| Some(longest.max(1 + self.quick_loss(game, second, false)?.plies()?))),
            outcome => (outcome == Outcome::Won(mover.other())).then_some(1),
        };
        game.restore(&before);
        plies.map(Value::Loss)
    }

    fn can_win<S: Simulation>(&mut self, game: &mut S, mut replies: Vec<Action>) -> bool {
        if let Some(place) = replies.iter().position(|&reply| Some(game.slot(reply)) == self.0) {
            replies.swap(0, place);
        }
        let winning = replies.into_iter().find(|&reply| result_of(game, reply) == Some(Value::Win(1)));
        self.0 = winning.map(|reply| game.slot(reply)).or(self.0);
        winning.is_some()
    }
}
