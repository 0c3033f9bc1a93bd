//! How a game's board and pieces look.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::{Cell, Mark, Notation, Side, Size, Writing};

const MISSING: &str = "missing";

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
named!(Tiling, CellLook, Edge, Chessman, Shape, Colour, Writing);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Tiling {
    #[default]
    Squares,
    /// Squares that are light and dark by turns. a1 is dark.
    Chequered,
    /// Each row lies half a cell to the right of the row below it.
    Hexagons,
    /// Pieces stand on the ends of lines.
    Points,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum CellLook {
    /// No part of the board. It holds the piece of that name.
    Missing,
    Dark,
    Dot,
    Pit,
    /// A pit that takes the room of the missing cells above and below it.
    Store,
    /// The space between cells. A column or a row of nothing else is narrow.
    Gap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Chessman {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Chessman {
    const ALL: [Self; 6] = [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];

    pub fn letter(self) -> char {
        ['K', 'Q', 'R', 'B', 'N', 'P'][self as usize]
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|man| man.letter() == letter)
    }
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
    /// A disc with a crown on it.
    Crown,
    /// A disc for each mark of a piece that is a list.
    Stack,
    Chess(Chessman),
    Text(String),
    /// A square with text on it.
    Tile(String),
    /// So many counters.
    Pile(u32),
}

impl Shape {
    /// The shape that a rule file writes with that name and argument.
    pub fn written(name: &str, argument: Option<String>) -> Option<Self> {
        let glyphs = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().zip(Chessman::ALL.into_iter().cycle());
        let Some(text) = argument else { return Self::named(name).or(Chessman::named(name).map(Self::Chess)) };
        let chessman = glyphs.into_iter().find(|(glyph, _)| text == glyph.to_string());
        match name {
            "text" => Some(chessman.map_or(Self::Text(text), |(_, man)| Self::Chess(man))),
            "tile" => Some(Self::Tile(text)),
            "pile" => text.parse().ok().map(Self::Pile),
            _ => None,
        }
    }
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
    pub cells: BTreeMap<Cell, CellLook>,
    pub lines: Vec<(Cell, Cell)>,
    /// The edges that each side aims for.
    pub edges: Vec<(Edge, Side)>,
    pub pieces: Vec<(Mark, Look)>,
    pub notation: Notation,
}

impl Style {
    /// `None` for a cell that is empty or missing.
    pub fn look(&self, mark: Mark) -> Option<Look> {
        let (shape, colour) = match mark {
            Mark::Empty => return None,
            _ if matches!(mark, Mark::Piece(name) if name.as_str() == MISSING) && self.missing_piece().is_some() => {
                return None;
            }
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

    pub fn is(&self, cell: Cell, look: CellLook) -> bool {
        self.cells.get(&cell) == Some(&look)
    }

    /// What the missing cells hold, if there are any.
    pub fn missing_piece(&self) -> Option<Mark> {
        self.cells.values().find(|&&look| look == CellLook::Missing).and_then(|_| MISSING.parse().ok())
    }

    /// All that a cell can hold, beside X, O and nothing.
    pub fn own_pieces(&self) -> impl Iterator<Item = Mark> {
        let declared = self.pieces.iter().map(|&(piece, _)| piece);
        declared.filter(|piece| matches!(piece, Mark::Piece(_))).chain(self.missing_piece())
    }

    pub fn has_own_pieces(&self) -> bool {
        self.own_pieces().next().is_some()
    }
}
