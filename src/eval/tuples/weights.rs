//! The shape and the numbers of an n-tuple network. docs/training.md describes them.

use serde::{Deserialize, Serialize};

use crate::game::{Mark, STATE_FEATURES, Size};

/// Of the hidden layer.
pub const UNITS: usize = 32;
pub type UnitRow = [i16; UNITS];
/// A weight is a whole number of these parts.
pub const PARTS: f32 = 256.0;
/// A hidden unit lies between zero and this.
pub const MOST_ACTIVE: f32 = 4.0;
/// Of a network: its tuples, and the cells of each.
const MOST_TUPLES: usize = 8000;
const MOST_CELLS: usize = 9;

/// Cells whose pieces, read as the digits of a number with the lowest first, pick an entry of a table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tuple {
    pub cells: Vec<u16>,
    /// The table's first entry, which is for empty cells and counts for nothing.
    pub table: u32,
}

impl Tuple {
    pub fn entries(&self, pieces: usize) -> std::ops::Range<usize> {
        let start = self.table as usize;
        start..start.saturating_add(pieces.saturating_pow(self.cells.len() as u32))
    }
}

/// The search that did best with a network.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TupleSearch {
    AlphaBeta,
    Mcts,
}

/// A pair is by the side to move, and every value is for that side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TupleWeights {
    pub search: TupleSearch,
    /// Columns and rows.
    pub size: [u8; 2],
    /// The names of all that a cell can hold, in the order of their digits.
    pub pieces: Vec<String>,
    /// Their `entries` are summed.
    pub tuples: Vec<Tuple>,
    pub entries: Vec<[i16; 2]>,
    /// Their `rows` feed the hidden layer, as do those of the state's features, which come first.
    pub inputs: Vec<Tuple>,
    pub rows: Vec<UnitRow>,
    pub biases: [UnitRow; 2],
    pub outputs: [UnitRow; 2],
}

impl TupleWeights {
    /// Whether everything that it refers to is there.
    pub fn is_whole(&self) -> bool {
        let area = usize::from(self.size[0]) * usize::from(self.size[1]);
        let is_within = |tuple: &Tuple, count: usize| {
            let is_on_board = tuple.cells.iter().all(|&cell| usize::from(cell) < area);
            tuple.cells.len() <= MOST_CELLS && is_on_board && tuple.entries(self.pieces.len()).end <= count
        };
        self.tuples.len() + self.inputs.len() <= MOST_TUPLES
            && self.rows.len() >= STATE_FEATURES
            && self.tuples.iter().all(|tuple| is_within(tuple, self.entries.len()))
            && self.inputs.iter().all(|input| is_within(input, self.rows.len()))
    }

    /// Whether it can judge such boards.
    pub fn fits(&self, size: Size, pieces: &[Mark]) -> bool {
        self.size == [size.columns(), size.rows()] && pieces.iter().map(Mark::to_string).eq(self.pieces.iter().cloned())
    }
}
