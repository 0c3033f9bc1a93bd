//! In place of random games: the opinions of a search that knows the board, but not all that a move does to it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::clock::Clock;
use super::tree::Rated;
use crate::game::{Action, Effort, Move, Simulation, Value};

/// Values the legal moves in the time given.
pub type Adviser<'a> = &'a dyn Fn(Duration) -> (Vec<(Move, Value)>, Effort);

/// What each mark is worth that a move gains beside its own.
const MARK: i64 = 80;
/// How many of the best moves have their replies listed.
const LOOKED_INTO: usize = 24;

/// Corrects each opinion by the marks that the move takes, and by the most that a reply can take.
pub fn weigh<S: Simulation>(game: &mut S, rated: &mut [Rated], opinions: Vec<(Move, Value)>, clock: Clock) {
    let opinions: HashMap<Move, Value> = opinions.into_iter().collect();
    let taken = |game: &S, action: Action| MARK * (game.gain(action) - 1);
    for choice in rated.iter_mut() {
        if let Some(Value::Estimate(score)) = opinions.get(&game.name(choice.action)).map(|value| value.as_guess()) {
            choice.advised = Some(score + taken(game, choice.action));
        }
    }
    rated.sort_by_key(|choice| Reverse(choice.rank()));
    let (start, mut replies, mut worst) = (game.snapshot(), vec![], 0);
    for (place, choice) in rated.iter_mut().enumerate() {
        let mut risk = worst;
        if place < LOOKED_INTO && !clock.is_up() {
            game.play(choice.action);
            game.actions(&mut replies);
            risk = replies.iter().map(|&reply| taken(game, reply)).max().unwrap_or(0);
            game.restore(&start);
        }
        worst = worst.max(risk);
        choice.advised = choice.advised.map(|score| score - risk);
    }
}
