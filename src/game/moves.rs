use std::fmt;
use std::str::FromStr;

use super::{Cell, Mark, NotationError, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// `b2`
    At(Cell),
    /// `b2=o`
    Put(Cell, Mark),
    /// `a1-b1`
    Slide(Cell, Cell),
    /// `pass`
    Named(Word),
}

impl Move {
    /// Where the mark ends up.
    pub fn target(self) -> Option<Cell> {
        match self {
            Self::At(cell) | Self::Put(cell, _) | Self::Slide(_, cell) => Some(cell),
            Self::Named(_) => None,
        }
    }

    /// Where a sliding mark comes from.
    pub fn origin(self) -> Option<Cell> {
        match self {
            Self::Slide(from, _) => Some(from),
            _ => None,
        }
    }

    /// Reads moves parted by spaces or commas, skipping move numbers such as `1.`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, NotationError> {
        let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok());
        text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}'))
            .filter(|word| !word.is_empty() && !is_number(word))
            .map(str::parse)
            .collect()
    }

    pub fn format_list(moves: &[Self]) -> String {
        moves.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::At(cell) => cell.to_string(),
            Self::Put(cell, mark) => format!("{cell}={mark}"),
            Self::Named(name) => name.to_string(),
            Self::Slide(from, to) => format!("{from}-{to}"),
        })
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let parse = || {
            if let Some((cell, mark)) = text.split_once('=') {
                Some(Self::Put(cell.parse().ok()?, mark.parse().ok()?))
            } else if let Some((from, to)) = text.split_once('-').filter(|_| !text.contains(':')) {
                Some(Self::Slide(from.parse().ok()?, to.parse().ok()?))
            } else {
                // A word that is nearly a cell is a slip, not a name.
                let is_name = text.split(':').next()?.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
                if is_name { text.parse().ok().map(Self::Named) } else { text.parse().ok().map(Self::At) }
            }
        };
        parse().ok_or_else(|| NotationError::new(text, "a move such as b2, b2=o, a1-b1 or pass"))
    }
}
