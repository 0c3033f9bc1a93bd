//! How a game's players name its cells. Prolog and saved games always have the plain names, from a1 at the bottom left.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Board, Cell, Move, NotationError};

/// How people write a slide.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(web, derive(serde::Serialize))]
#[serde(rename_all = "lowercase")]
pub enum Writing {
    /// `a1-b2`
    #[default]
    Coordinates,
    /// The same, but `a1xc3` over a piece.
    Jumps,
    /// `Nxf3`
    Algebraic,
}

/// An answer of `game_notation/1`.
pub enum Convention {
    IsTopDown(bool),
    Columns(String),
    Number(Cell, u32),
    Moves(Writing),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Notation {
    /// Row 1 is drawn and typed first.
    pub is_top_down: bool,
    /// The letter of each column, unless they run from a to z.
    pub columns: Option<String>,
    /// The cells that go by a number.
    pub numbers: BTreeMap<Cell, u32>,
    pub writing: Writing,
}

impl FromIterator<Convention> for Notation {
    fn from_iter<I: IntoIterator<Item = Convention>>(conventions: I) -> Self {
        let mut notation = Self::default();
        for convention in conventions {
            match convention {
                Convention::IsTopDown(is_top_down) => notation.is_top_down = is_top_down,
                Convention::Columns(letters) => notation.columns = Some(letters),
                Convention::Number(cell, number) => _ = notation.numbers.insert(cell, number),
                Convention::Moves(writing) => notation.writing = writing,
            }
        }
        notation
    }
}

impl Notation {
    pub fn column(&self, column: u8) -> char {
        let own = self.columns.as_ref().and_then(|letters| letters.chars().nth(column.into()));
        own.unwrap_or(char::from(b'a' + column))
    }

    pub fn cell(&self, cell: Cell) -> String {
        self.numbers.get(&cell).map_or_else(|| format!("{}{}", self.column(cell.column), cell.row + 1), u32::to_string)
    }

    /// A cell that has a number may still be given by its column and row.
    pub fn read_cell(&self, text: &str) -> Option<Cell> {
        if let Ok(number) = text.parse::<u32>() {
            return self.numbers.iter().find_map(|(&cell, &own)| (own == number).then_some(cell));
        }
        let plain: Cell = text.parse().ok()?;
        let Some(letters) = &self.columns else { return Some(plain) };
        Some(Cell { column: letters.find(char::from(b'a' + plain.column))? as u8, ..plain })
    }

    /// The move in a form that needs no position to be read.
    pub fn spell(&self, played: Move) -> String {
        with_cells(&played.to_string(), |name| Some(self.cell(name.parse().ok()?)))
    }

    pub fn spell_all(&self, moves: &[Move]) -> String {
        Vec::from_iter(moves.iter().map(|&played| self.spell(played))).join(" ")
    }

    /// A spelt move with the plain names of its cells.
    pub fn plain(&self, word: &str) -> Result<String, NotationError> {
        let mut stranger = None;
        let plain = with_cells(word, |name| {
            let cell = self.read_cell(name);
            stranger = stranger.take().or(self.why_no_cell(name).filter(|_| cell.is_none()));
            Some(cell?.to_string())
        });
        stranger.map_or(Ok(plain), Err)
    }

    fn why_no_cell(&self, name: &str) -> Option<NotationError> {
        let expected = match (&self.columns, self.numbers.values().max()) {
            (Some(letters), _) if name.parse::<Cell>().is_ok() => format!("a cell: the columns are {letters}"),
            (_, Some(last)) if name.parse::<u32>().is_ok() => format!("a cell: their numbers end at {last}"),
            _ => return None,
        };
        Some(NotationError::new(name, &expected))
    }

    /// A typed board, with its rows in the order of the rules.
    pub fn in_plain_order(&self, board: &Board) -> Board {
        let rows = board.marks().rchunks(board.size().columns().into()).flatten().copied();
        self.is_top_down.then(|| Board::from_marks(board.size(), rows.collect())).flatten().unwrap_or(board.clone())
    }

    /// A board, or its plain text, as it is typed.
    pub fn board(&self, board: &impl ToString) -> String {
        let plain = board.to_string();
        if self.is_top_down { Vec::from_iter(plain.rsplit('/')).join("/") } else { plain }
    }
}

/// A move's text, with whatever `rename` gives for the names of its cells.
fn with_cells(text: &str, mut rename: impl FnMut(&str) -> Option<String>) -> String {
    const JOINS: [char; 3] = ['-', '/', '='];
    let (mut renamed, mut is_piece) = (String::new(), false);
    for part in text.split_inclusive(JOINS) {
        let (name, join) = part.split_at(part.trim_end_matches(JOINS).len());
        renamed += &(!is_piece).then(|| rename(name)).flatten().unwrap_or_else(|| name.into());
        renamed += join;
        is_piece = join == "=" || (is_piece && join == "-");
    }
    renamed
}
