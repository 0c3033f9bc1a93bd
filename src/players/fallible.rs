//! Choosing as a person does: mostly well, and with small mistakes more often than large ones.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::game::{Level, Move, Value};

/// docs/benchmarks.md gives what these come to against random play.
pub struct Temper {
    /// How likely a move is beside the next better one, if they are worth the same.
    wandering: f64,
    /// How much a loss of worth puts it off.
    care: f64,
}

impl Temper {
    /// `None` for a level that makes no mistake on purpose.
    pub fn of(level: Level) -> Option<Self> {
        let (wandering, care) = match level {
            Level::Easy => (0.88, 0.15),
            Level::Medium => (0.75, 0.75),
            Level::Hard => (0.55, 1.4),
            Level::Plies(_) | Level::Max => return None,
        };
        Some(Self { wandering, care })
    }

    /// A worse move is never likelier than a better one. `None` if there is no move.
    pub fn choose(&self, mut values: Vec<(Move, Value)>, seed: u64) -> Option<Move> {
        let mut rng = Rng::with_seed(seed);
        rng.shuffle(&mut values);
        values.sort_by_key(|(_, value)| Reverse(value.rank()));
        let weight = |(&(_, value), place): (&(Move, Value), i32)| {
            self.wandering.powi(place) * (self.care * value.worth()).exp()
        };
        let weights: Vec<f64> = values.iter().zip(0..).map(weight).collect();
        let mut left = rng.f64() * weights.iter().sum::<f64>();
        let place = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        Some(values.get(place.unwrap_or(0))?.0)
    }
}
