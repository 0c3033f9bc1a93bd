//! A move of several steps, each of which is a plain move.

use std::fmt;
use std::io::Write;

use super::{Cell, Move};

/// In bytes, as players write it.
pub const LONGEST_STEPS: usize = 63;

/// Two steps or more, held as their notation. A `/` parts them, unless a step goes on from where the last slide ended,
/// as in `c3-e5-g7` and `e7-e8=queen:cross`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Steps([u8; LONGEST_STEPS]);

impl Steps {
    /// `None` if that would be too long.
    pub(super) fn new(steps: &[Move]) -> Option<Self> {
        let (mut text, mut landing) = ([0; LONGEST_STEPS], None);
        let mut room = &mut text[..];
        for (place, &step) in steps.iter().enumerate() {
            match step {
                Move::Steps(_) => return None,
                Move::Slide(from, to) if landing == Some(from) => write!(room, "-{to}"),
                Move::Put(cell, piece) if landing == Some(cell) => write!(room, "={piece}"),
                _ => write!(room, "{}{step}", if place == 0 { "" } else { "/" }),
            }
            .ok()?;
            landing = step.origin().and(step.target());
        }
        Some(Self(text))
    }

    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(LONGEST_STEPS);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

/// The steps of any move.
pub(super) fn parse(text: &str) -> Option<Vec<Move>> {
    let mut steps = vec![];
    for part in text.split('/') {
        let (path, piece) = part.split_once('=').map_or((part, None), |(path, piece)| (path, Some(piece)));
        // A word that is nearly a cell is a slip, not a name.
        if path.split(':').next()?.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2 {
            steps.push(Move::Named(part.parse().ok()?));
            continue;
        }
        let cells: Vec<Cell> = path.split('-').map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        steps.extend(cells.windows(2).map(|pair| Move::Slide(pair[0], pair[1])));
        match (piece, &cells[..]) {
            (Some(piece), &[.., last]) => steps.push(Move::Put(last, piece.parse().ok()?)),
            (None, &[only]) => steps.push(Move::At(only)),
            _ => {}
        }
    }
    Some(steps)
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
