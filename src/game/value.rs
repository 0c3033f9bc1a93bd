use std::fmt;

use super::{Outcome, Side};

/// What a move is worth to the player who makes it. Plies count the move itself, and are those of the
/// proof that was found: a [`Rating`] tells whether there may be a shorter one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    Win(u32),
    Draw,
    Loss(u32),
    /// Not proved: above zero favours the mover.
    Estimate(i64),
    /// The search did not reach this move.
    Unknown,
}

/// A value as people are told it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Rating {
    pub value: Value,
    /// The win or the loss may come sooner than its plies say.
    pub is_bound: bool,
}

impl Value {
    /// Of the move by which `mover` has ended the game so.
    pub fn of_outcome(outcome: Outcome, mover: Side) -> Option<Self> {
        match outcome {
            Outcome::Ongoing => None,
            Outcome::Draw => Some(Self::Draw),
            Outcome::Won(winner) => Some(if winner == mover { Self::Win(1) } else { Self::Loss(1) }),
        }
    }

    /// The proved value of `mover`'s move, if this is that of the best that `next` has after it.
    pub fn before(self, mover: Side, next: Side) -> Self {
        match (self, mover == next) {
            (Self::Win(plies), true) | (Self::Loss(plies), false) => Self::Win(plies + 1),
            (Self::Win(plies), false) | (Self::Loss(plies), true) => Self::Loss(plies + 1),
            _ => self,
        }
    }

    /// As found by a search with those [`Effort::exact_plies`](super::Effort::exact_plies).
    pub fn rating(self, exact_plies: u32) -> Rating {
        Rating { value: self, is_bound: self.plies().is_some_and(|plies| plies > exact_plies) }
    }

    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            _ => None,
        }
    }

    pub fn is_proved(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw | Self::Loss(_))
    }

    /// The same leaning, with no claim to a proof.
    pub fn as_guess(self) -> Self {
        match self {
            Self::Win(plies) => Self::Estimate(1_000_000 - i64::from(plies)),
            Self::Loss(plies) => Self::Estimate(i64::from(plies) - 1_000_000),
            Self::Draw => Self::Estimate(0),
            guess => guess,
        }
    }

    /// From -3 to 3, so that two values can be subtracted. A quick end counts for more than a slow one.
    pub fn worth(self) -> f64 {
        match self {
            Self::Win(plies) => 1.0 + 2.0 / f64::from(plies.max(1)),
            Self::Loss(plies) => -Self::Win(plies).worth(),
            Self::Estimate(score) => 0.5 * score as f64 / ((score as f64).abs() + 400.0),
            Self::Draw => 0.0,
            Self::Unknown => -0.5,
        }
    }

    /// A key that sorts better values higher: the winner hurries and the loser delays.
    pub fn rank(self) -> (u8, i64) {
        match self {
            Self::Loss(plies) => (0, plies.into()),
            Self::Unknown => (1, 0),
            Self::Draw => (2, 0),
            Self::Estimate(score) => (2, score),
            Self::Win(plies) => (3, -i64::from(plies)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "wins in {plies}"),
            Self::Loss(plies) => write!(f, "loses in {plies}"),
            Self::Draw => f.write_str("draws"),
            Self::Estimate(_) | Self::Unknown => f.write_str("is not proved"),
        }
    }
}
