//! The notation of the Gomocup protocol.

use anyhow::{Context, Result};

use crate::game::{Cell, Size};

/// The protocol's numbers for the games that it knows.
pub const RULES: [(i64, &str); 5] = [(0, "gomoku"), (1, "gomoku-exact"), (4, "renju"), (8, "caro"), (9, "caro-exact")];

pub fn coordinates(size: Size, cell: Cell) -> String {
    format!("{},{}", cell.column, size.rows() - 1 - cell.row)
}

pub fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<i64>>>()?.try_into().ok()
}

pub fn parse_cell(size: Size, text: &str) -> Result<Cell> {
    let [x, y] = numbers(text).with_context(|| format!("`{text}` is not a cell such as 7,7"))?;
    size.cell_from_top(x, y).with_context(|| format!("{x},{y} is off the {size} board"))
}
