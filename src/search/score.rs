//! The scale on which alpha-beta compares positions.

use crate::game::Value;

/// A win in N plies scores `WIN - N`.
pub const WIN: i32 = 30_000;
/// Scores from here outwards are proofs. Evaluations stay inside.
pub const PROVED: i32 = 29_000;

/// The score of the same result, if it came that many plies later.
pub fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVED { score - score.signum() * plies } else { score }
}

pub fn value_of(score: i32) -> Value {
    match score {
        PROVED.. => Value::Win((WIN - score) as u32),
        _ if score <= -PROVED => Value::Loss((WIN + score) as u32),
        _ => Value::Estimate(score.into()),
    }
}
