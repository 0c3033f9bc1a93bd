use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "x")]
    Cross,
    #[serde(rename = "o")]
    Nought,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Cross, Self::Nought];

    pub fn other(self) -> Self {
        match self {
            Self::Cross => Self::Nought,
            Self::Nought => Self::Cross,
        }
    }

    /// The player's place in [`Self::BOTH`].
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["X", "O"][self.index()])
    }
}

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    Empty,
    Of(Side),
}

impl Mark {
    pub fn player(self) -> Option<Side> {
        match self {
            Self::Empty => None,
            Self::Of(player) => Some(player),
        }
    }

    pub fn letter(self) -> char {
        self.player().map_or('.', |player| ['x', 'o'][player.index()])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'x' => Some(Self::Of(Side::Cross)),
            'o' => Some(Self::Of(Side::Nought)),
            '.' => Some(Self::Empty),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Ongoing,
    Won(Side),
    Draw,
}

impl Outcome {
    pub fn is_over(self) -> bool {
        self != Self::Ongoing
    }
}
