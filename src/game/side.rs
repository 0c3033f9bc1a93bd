use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{NotationError, Word};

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

    /// As Prolog calls it.
    pub fn atom(self) -> &'static str {
        ["cross", "nought"][self]
    }

    pub fn named(atom: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.atom() == atom)
    }

    /// The player's place in [`Self::BOTH`].
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A pair holds a thing for each side, X's first.
impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["X", "O"][*self])
    }
}

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Mark {
    Empty,
    Of(Side),
    /// One of the game's own pieces.
    Piece(Word),
}

impl Mark {
    pub fn player(self) -> Option<Side> {
        match self {
            Self::Of(player) => Some(player),
            _ => None,
        }
    }

    /// Its part in the hash of a board that has it at that place.
    pub fn zobrist(self, place: usize) -> u64 {
        let mix = |key: u64, byte: u8| fastrand::Rng::with_seed(key ^ u64::from(byte) << 32).u64(..);
        self.name().bytes().fold(place as u64, mix)
    }

    fn name(&self) -> &str {
        match self {
            Self::Empty => ".",
            Self::Of(player) => ["x", "o"][*player],
            Self::Piece(name) => name.as_str(),
        }
    }

    /// The piece that is a list of these marks, the top one first.
    pub fn stack(sides: impl Iterator<Item = Side>) -> Option<Self> {
        let letters: String = sides.map(|side| ['x', 'o'][side]).collect();
        format!("{STACK}{letters}").parse().ok().map(Self::Piece)
    }

    /// The marks of a piece that is a list.
    pub fn stacked(self) -> Option<Vec<Side>> {
        let side = |letter| "xo".find(letter).map(|place| Side::BOTH[place]);
        self.name().strip_prefix(STACK)?.chars().map(side).collect()
    }
}

/// How the name of a list of marks begins.
const STACK: &str = "stack:";

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mark {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Ok(match text.to_lowercase().as_str() {
            "x" | "cross" => Self::Of(Side::Cross),
            "o" | "nought" => Self::Of(Side::Nought),
            "." | "empty" => Self::Empty,
            _ => Self::Piece(text.parse()?),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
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
