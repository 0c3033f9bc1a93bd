use std::fmt;
use std::str::FromStr;

use super::{Mark, NotationError, Side};

/// A cell by its coordinates, so that `b2` means the same on a board of any size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From 0, at the left.
    pub column: u8,
    /// From 0, at the bottom.
    pub row: u8,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let parse = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
                return None;
            }
            let row = text[1..].parse::<u8>().ok()?.checked_sub(1)?;
            let column = letter.to_ascii_lowercase() - b'a';
            (row < Size::LONGEST_SIDE).then_some(Self { column, row })
        };
        parse().ok_or_else(|| NotationError::new(text, "a cell from a1 to z26"))
    }
}

/// Columns by rows, each from 1 to 26.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    /// Columns are named by one letter.
    pub const LONGEST_SIDE: u8 = 26;

    pub fn new(columns: i64, rows: i64) -> Result<Self, NotationError> {
        let side = |n: i64| u8::try_from(n).ok().filter(|n| (1..=Self::LONGEST_SIDE).contains(n));
        match (side(columns), side(rows)) {
            (Some(columns), Some(rows)) => Ok(Self { columns, rows }),
            _ => Err(NotationError(format!(
                "a board of {columns}x{rows} is impossible: each side is from 1 to {}",
                Self::LONGEST_SIDE
            ))),
        }
    }

    pub fn columns(self) -> u8 {
        self.columns
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// The cell's place in a board, counted from 0 at the top left.
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.column < self.columns && cell.row < self.rows)
            .then(|| usize::from(self.rows - 1 - cell.row) * usize::from(self.columns) + usize::from(cell.column))
    }

    pub fn cell(self, index: usize) -> Option<Cell> {
        let columns = usize::from(self.columns);
        self.cell_from_top((index % columns) as i64, i64::try_from(index / columns).ok()?)
    }

    /// The cell `x` columns right of and `y` rows below the top left one.
    pub fn cell_from_top(self, x: i64, y: i64) -> Option<Cell> {
        let column = u8::try_from(x).ok().filter(|&x| x < self.columns)?;
        let y = u8::try_from(y).ok().filter(|&y| y < self.rows)?;
        Some(Cell { column, row: self.rows - 1 - y })
    }

    /// Every cell, top row first.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).rev().flat_map(move |row| (0..self.columns).map(move |column| Cell { column, row }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Size {
    type Err = NotationError;

    /// Reads `7x6`, or `15` for a square.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows),
            _ => Err(NotationError::new(text, "a size such as 7x6 (columns by rows, at most 26x26)")),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    size: Size,
    marks: Vec<Mark>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self { size, marks: vec![Mark::Empty; size.area()] }
    }

    /// `None` unless there is one mark for each cell, top row first.
    pub fn from_marks(size: Size, marks: Vec<Mark>) -> Option<Self> {
        (marks.len() == size.area()).then_some(Self { size, marks })
    }

    /// Reads `x../.o./...`. The slashes are optional, but where given they must part whole rows.
    /// Othello's `*` and `-` are an x and a dot.
    /// Each of the game's own `pieces` is its name, in brackets if that is longer than a letter.
    pub fn parse(size: Size, text: &str) -> Result<Self, NotationError> {
        Self::parse_with(size, text, &[])
    }

    pub fn parse_with(size: Size, text: &str, pieces: &[Mark]) -> Result<Self, NotationError> {
        let error = |what: String| NotationError::new(text, &format!("a {size} board: {what}"));
        let (mut letters, mut marks, mut rows_are_whole) = (text.chars().filter(|c| !c.is_whitespace()), vec![], true);
        while let Some(letter) = letters.next() {
            if letter == '/' {
                rows_are_whole &= marks.len() % usize::from(size.columns) == 0;
                continue;
            }
            let name: String = match letter {
                '(' => letters.by_ref().take_while(|&c| c != ')').take(40).collect(),
                '*' => "x".into(),
                '-' => ".".into(),
                _ => letter.into(),
            };
            let mark = name.parse().ok().filter(|mark| !matches!(mark, Mark::Piece(_)) || pieces.contains(mark));
            let others = if pieces.is_empty() { "" } else { ", nor a piece of this game" };
            marks.push(mark.ok_or_else(|| error(format!("`{name}` is not x, o or a dot{others}")))?);
        }
        let count = marks.len();
        let board =
            Self::from_marks(size, marks).ok_or_else(|| error(format!("it has {count} cells, not {}", size.area())))?;
        if rows_are_whole { Ok(board) } else { Err(error(format!("each row has {} cells", size.columns))) }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Top row first.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// A cell off the board reads as empty.
    pub fn get(&self, cell: Cell) -> Mark {
        self.size.index(cell).map_or(Mark::Empty, |index| self.marks[index])
    }

    /// A cell off the board is left alone.
    pub fn set(&mut self, cell: Cell, mark: Mark) {
        if let Some(index) = self.size.index(cell) {
            self.marks[index] = mark;
        }
    }

    /// The cells that hold X or O, top row first.
    pub fn taken(&self) -> impl Iterator<Item = (Cell, Side)> + '_ {
        self.size.cells().zip(&self.marks).filter_map(|(cell, mark)| Some((cell, mark.player()?)))
    }

    /// The cells that are not empty, top row first.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.size.cells().zip(self.marks.iter().copied()).filter(|&(_, mark)| mark != Mark::Empty)
    }

    pub fn zobrist(&self) -> u64 {
        self.marks.iter().enumerate().fold(0, |key, (place, mark)| key ^ mark.zobrist(place))
    }

    /// In notation, X is to move unless X has more marks than O.
    pub fn implied_turn(&self) -> Side {
        let count = |player| self.marks.iter().filter(|&&mark| mark == Mark::Of(player)).count();
        if count(Side::Cross) > count(Side::Nought) { Side::Nought } else { Side::Cross }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self
            .marks
            .chunks(self.size.columns.into())
            .map(|row| {
                row.iter()
                    .map(Mark::to_string)
                    .map(|name| if name.chars().count() == 1 { name } else { format!("({name})") })
                    .collect()
            })
            .collect();
        f.write_str(&rows.join("/"))
    }
}
