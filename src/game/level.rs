use std::fmt;
use std::str::FromStr;

use super::NotationError;

/// How well the CPU plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    /// From 1 to 9. It always plays the best move that it sees.
    Plies(u8),
    #[default]
    Max,
}

impl Level {
    pub const NAMED: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Max];

    /// The level that a digit key stands for: 0 is `max`.
    pub fn from_digit(digit: u8) -> Self {
        if (1..=9).contains(&digit) { Self::Plies(digit) } else { Self::Max }
    }

    /// How far it looks ahead, unless only time limits that.
    pub fn plies(self) -> Option<u8> {
        match self {
            Self::Easy => Some(2),
            Self::Medium => Some(3),
            Self::Hard => Some(4),
            Self::Plies(plies) => Some(plies),
            Self::Max => None,
        }
    }

    /// Of three things for Easy, Medium and Hard, this level's.
    pub fn pick<T: Copy>(self, named: [T; 3]) -> Option<T> {
        Self::NAMED.into_iter().zip(named).find_map(|(level, its)| (level == self).then_some(its))
    }

    pub fn easier(self) -> Option<Self> {
        match self {
            Self::Easy => None,
            Self::Medium => Some(Self::Easy),
            Self::Hard | Self::Plies(..=4) => Some(Self::Medium),
            Self::Plies(_) | Self::Max => Some(Self::Hard),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Easy => f.write_str("easy"),
            Self::Medium => f.write_str("medium"),
            Self::Hard => f.write_str("hard"),
            Self::Plies(plies) => write!(f, "{plies}"),
            Self::Max => f.write_str("max"),
        }
    }
}

impl FromStr for Level {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let numbered = text.parse().ok().filter(|plies| (1..=9).contains(plies)).map(Self::Plies);
        numbered
            .or_else(|| Self::NAMED.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text)))
            .ok_or_else(|| NotationError::new(text, "a level from 1 to 9, or easy, medium, hard or max"))
    }
}
