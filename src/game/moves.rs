use std::fmt;
use std::io::Write;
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
    /// `c3-e5-g7`, `d1-d7/g7`
    Steps(Steps),
}

impl Move {
    /// One step is a move by itself. `None` if there are none, or too many.
    pub fn of_steps(steps: &[Self]) -> Option<Self> {
        match *steps {
            [] | [Self::Steps(_)] => None,
            [only] => Some(only),
            _ => Steps::new(steps).map(Self::Steps),
        }
    }

    pub fn steps(self) -> Vec<Self> {
        if let Self::Steps(own) = self { parse_steps(own.as_str()).unwrap_or_default() } else { vec![self] }
    }

    /// Where the mark ends up. Of several steps, it is the last cell that they name.
    pub fn target(self) -> Option<Cell> {
        match self {
            Self::At(cell) | Self::Put(cell, _) | Self::Slide(_, cell) => Some(cell),
            Self::Named(_) => None,
            Self::Steps(_) => self.steps().into_iter().rev().find_map(Self::target),
        }
    }

    /// Where a sliding mark comes from.
    pub fn origin(self) -> Option<Cell> {
        match self {
            Self::Slide(from, _) => Some(from),
            Self::Steps(_) => self.steps().into_iter().find_map(Self::origin),
            _ => None,
        }
    }

    /// The steps that may come after those that have been `entered`. Steps that all put a piece may come in any order.
    pub fn next_steps(self, entered: &[Self]) -> Option<Vec<Self>> {
        let mut steps = self.steps();
        if !steps.iter().all(|step| matches!(step, Self::Put(..))) {
            return Some(Vec::from_iter(steps.strip_prefix(entered)?.first().copied()));
        }
        for step in entered {
            steps.remove(steps.iter().position(|own| own == step)?);
        }
        Some(steps)
    }

    /// All that it names, in order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.steps().into_iter().flat_map(|step| step.origin().into_iter().chain(step.target()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(cell) => write!(f, "{cell}"),
            Self::Put(cell, mark) => write!(f, "{cell}={mark}"),
            Self::Named(name) => f.write_str(name.as_str()),
            Self::Slide(from, to) => write!(f, "{from}-{to}"),
            Self::Steps(steps) => f.write_str(steps.as_str()),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let parsed = parse_steps(text).and_then(|steps| Self::of_steps(&steps));
        parsed.ok_or_else(|| NotationError::new(text, "a move such as b2, b2=o, a1-b1 or pass"))
    }
}

/// In bytes, as players write it.
pub const LONGEST_STEPS: usize = 63;

/// Two steps or more, held as their notation. A `/` parts them, unless a step goes on from where the last slide ended,
/// as in `c3-e5-g7` and `e7-e8=queen:cross`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Steps([u8; LONGEST_STEPS]);

impl Steps {
    /// `None` if that would be too long.
    fn new(steps: &[Move]) -> Option<Self> {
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
fn parse_steps(text: &str) -> Option<Vec<Move>> {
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
