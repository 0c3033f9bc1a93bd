use crate::game::{Action, MoveId, Side, Simulation, Value};

/// A value that is this much higher multiplies the odds of winning by e.
pub const LEAD: f32 = 200.0;

/// How promising a move looks before it is searched. With `PRIOR_UNIT` more, it is e times as likely to be the best.
pub type Prior = i32;
pub const PRIOR_UNIT: f32 = 64.0;

/// From 0 to 1.
pub fn expected_points(value: f32) -> f32 {
    1.0 / (1.0 + (-(value / LEAD)).exp())
}

/// A move's chance of winning, with a draw as half.
pub fn chance(value: Value) -> Option<f32> {
    match value {
        Value::Win(_) => Some(1.0),
        Value::Draw => Some(0.5),
        Value::Loss(_) => Some(0.0),
        Value::Estimate(score) => Some(expected_points(score as f32)),
        Value::Unknown => None,
    }
}

/// A kind of position, and how its searches hold its moves.
pub trait Evaluable {
    type Move;
    type Moves: ?Sized;
}

impl<S: Simulation> Evaluable for S {
    type Move = Action;
    type Moves = [Action];
}

/// Searches are generic over it, so a call costs what its body does. No proof depends on one.
pub trait Evaluator<P: Evaluable> {
    /// Its values are true odds, and its priors are cheap and cover every move.
    const IS_LEARNT: bool = false;

    /// How far the side to move is ahead, in a game that is not over. It may leave a simulation further on.
    fn value(&mut self, position: &mut P) -> f32;

    /// Adds those of `moves` that it has an opinion of, in their order.
    fn priors(&mut self, position: &mut P, moves: &P::Moves, priors: &mut Vec<(Prior, P::Move)>);

    /// The moves that the last `value` played on with.
    fn continuation(&self) -> &[(Side, MoveId)] {
        &[]
    }

    /// Hears what a line of the search has earned X.
    fn observe(&mut self, _line: &[(Side, MoveId)], _crosses_points: f32) {}
}
