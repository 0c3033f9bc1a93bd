//! How a game's board and pieces look.

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::{Cell, Mark, Side, Size};

/// Gives an enum a reader of the atom that a rule file writes for it.
macro_rules! named {
    ($($type:ty),*) => {$(
        impl $type {
            pub fn named(atom: &str) -> Option<Self> {
                Self::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(atom)).ok()
            }
        }
    )*};
}
named!(Tiling, Edge, Shape, Colour);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Tiling {
    #[default]
    Squares,
    /// Each row lies half a cell to the right of the row below it.
    Hexagons,
    /// Pieces stand on the ends of lines.
    Points,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Cross,
    Ring,
    Disc,
    Square,
    Triangle,
    Diamond,
    Text(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The theme's colour for that side.
    Cross,
    Nought,
    Black,
    White,
    Grey,
    Red,
    Green,
    Yellow,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Look {
    pub shape: Shape,
    pub colour: Colour,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Style {
    pub tiling: Tiling,
    pub lines: Vec<(Cell, Cell)>,
    /// The edges that each side aims for.
    pub edges: Vec<(Edge, Side)>,
    pub pieces: Vec<(Mark, Look)>,
}

impl Style {
    /// `None` for an empty cell.
    pub fn look(&self, mark: Mark) -> Option<Look> {
        let (shape, colour) = match mark {
            Mark::Empty => return None,
            _ if let Some((_, look)) = self.pieces.iter().find(|(piece, _)| *piece == mark) => {
                return Some(look.clone());
            }
            Mark::Of(Side::Cross) => (Shape::Cross, Colour::Cross),
            Mark::Of(Side::Nought) => (Shape::Ring, Colour::Nought),
            Mark::Piece(name) => (Shape::Text(name.to_string()), Colour::Grey),
        };
        Some(Look { shape, colour })
    }

    /// For each cell in the board's order, those that a line joins it to, in that order too. Empty without lines.
    pub fn joined_cells(&self, size: Size) -> Vec<Vec<Cell>> {
        let mut joined = vec![vec![]; if self.lines.is_empty() { 0 } else { size.area() }];
        for (from, to) in self.lines.iter().flat_map(|&(from, to)| [(from, to), (to, from)]) {
            size.index(from).into_iter().for_each(|index| joined[index].push(to));
        }
        for cells in &mut joined {
            cells.sort_by_key(|&cell| size.index(cell));
            cells.dedup();
        }
        joined
    }

    /// Whether a cell can hold more than X, O or nothing.
    pub fn has_own_pieces(&self) -> bool {
        self.pieces.iter().any(|(piece, _)| matches!(piece, Mark::Piece(_)))
    }
}
