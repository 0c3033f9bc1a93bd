//! Boards and results for a terminal.

use crate::engine::State;
use crate::game::{Board, Cell, Mark, Outcome, Player, Size};

pub fn status(state: &State) -> String {
    match state.outcome {
        Outcome::Ongoing => format!("{} to move", state.turn),
        Outcome::Won(winner) => format!("{winner} wins"),
        Outcome::Draw => "Draw".into(),
    }
}

/// The board with its coordinates. With `colour`, the `marked` cells stand out.
pub fn draw(board: &Board, sub_boards: Option<Size>, marked: &[Cell], colour: bool) -> String {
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
                Mark::Of(Player::Cross) => ('X', "1;34"),
                Mark::Of(Player::Nought) => ('O', "1;33"),
                Mark::Empty => ('.', "2"),
            };
            let reverse = if marked.contains(&cell) { ";7" } else { "" };
            text += gap(column);
            text += &if colour { format!("\x1b[{style}{reverse}m{letter}\x1b[0m") } else { letter.into() };
        }
        text.push('\n');
    }
    text += "  ";
    text.extend(
        (0..size.columns()).map(|column| format!("{}{}", gap(column), Cell { column, row: 0 }.column_letter())),
    );
    text
}
