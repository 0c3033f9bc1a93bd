use std::fmt;
use std::str::FromStr;

use super::NotationError;

/// What a move is worth to the player who makes it. Plies count the move itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Win(u32),
    Draw,
    Loss(u32),
    /// Not proved: above zero favours the mover.
    Estimate(i64),
    /// The search did not reach this move.
    Unknown,
}

impl Value {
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

/// How far the CPU looks ahead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Level {
    /// From 1 to 9.
    Plies(u8),
    #[default]
    Max,
}

impl Level {
    /// The level that a digit key stands for: 0 is `max`.
    pub fn from_digit(digit: u8) -> Self {
        if (1..=9).contains(&digit) { Self::Plies(digit) } else { Self::Max }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plies(plies) => write!(f, "{plies}"),
            Self::Max => f.write_str("max"),
        }
    }
}

impl FromStr for Level {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text.parse() {
            Ok(plies @ 1..=9) => Ok(Self::Plies(plies)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err(NotationError::new(text, "a level from 1 to 9, or max")),
        }
    }
}
