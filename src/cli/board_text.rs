//! Boards and results for a terminal.

use anstyle::{AnsiColor, Style};

use crate::game::{Board, Cell, Mark, Outcome, Side, Size, State};

pub fn status(state: &State) -> String {
    match state.outcome {
        Outcome::Ongoing => format!("{} to move", state.turn),
        Outcome::Won(winner) => format!("{winner} wins"),
        Outcome::Draw => "Draw".into(),
    }
}

/// The board with its coordinates. The `marked` cells stand out, where `anstream` lets colours through.
pub fn draw(board: &Board, sub_boards: Option<Size>, marked: &[Cell]) -> String {
    let size = board.size();
    let (across, down) = sub_boards.map_or((u8::MAX, u8::MAX), |small| (small.columns(), small.rows()));
    let gap = |column: u8| if column > 0 && column.is_multiple_of(across) { "   " } else { " " };
    let mut text = String::new();
    for (rows_above, row) in (0..size.rows()).rev().enumerate() {
        if rows_above > 0 && rows_above.is_multiple_of(down.into()) {
            text.push('\n');
        }
        text += &format!("{:>2}", row + 1);
        for column in 0..size.columns() {
            let cell = Cell { column, row };
            let (letter, style) = match board.get(cell) {
                Mark::Of(Side::Cross) => ('X', AnsiColor::Blue.on_default().bold()),
                Mark::Of(Side::Nought) => ('O', AnsiColor::Yellow.on_default().bold()),
                Mark::Empty => ('.', Style::new().dimmed()),
            };
            let style = if marked.contains(&cell) { style.invert() } else { style };
            text += gap(column);
            text += &format!("{style}{letter}{style:#}");
        }
        text.push('\n');
    }
    text += "  ";
    text.extend(
        (0..size.columns()).map(|column| format!("{}{}", gap(column), Cell { column, row: 0 }.column_letter())),
    );
    text
}
