//! Boards and results for a terminal.

use anstyle::{AnsiColor, Style};

use crate::game::{Board, Cell, CellLook, Colour, Layout, Look, Mark, Outcome, Shape, Side, State, Tiling};
use crate::rules::About;
use crate::syntax::printable;

/// X and O, with the game's own names for them if it has any.
pub fn side(about: &About, side: Side) -> String {
    let name = printable(about.side(side, "en"));
    if name == side.to_string() { name } else { format!("{side} ({name})") }
}

pub fn status(state: &State) -> String {
    match state.outcome {
        Outcome::Ongoing if state.is_chance() => format!("Chance to move, for {}", state.turn),
        Outcome::Ongoing => format!("{} to move", state.turn),
        Outcome::Won(winner) => format!("{winner} wins"),
        Outcome::Draw => "Draw".into(),
    }
}

/// The board with its coordinates. The `marked` cells stand out, where `anstream` lets colours through.
pub fn draw(board: &Board, layout: &Layout, marked: &[Cell]) -> String {
    let size = board.size();
    let (across, down) = layout.sub_boards.map_or((u8::MAX, u8::MAX), |small| (small.columns(), small.rows()));
    let gap = |column: u8| if column > 0 && column.is_multiple_of(across) { "   " } else { " " };
    let width = size.cells().map(|cell| name(board, layout, cell).chars().count()).max().unwrap_or(1);
    let (notation, mut text) = (&layout.style.notation, String::new());
    let letters = (0..size.columns()).map(|column| format!("{}{:>width$}", gap(column), notation.column(column)));
    let letters =
        format!("{}{}", if layout.style.tiling == Tiling::Hexagons { " " } else { "  " }, String::from_iter(letters));
    for rows_above in 0..size.rows() {
        let row = if notation.is_top_down { rows_above } else { size.rows() - 1 - rows_above };
        if rows_above > 0 && rows_above.is_multiple_of(down) {
            text.push('\n');
        }
        let slant = if layout.style.tiling == Tiling::Hexagons { usize::from(row) * (width + 1) / 2 } else { 0 };
        text += &format!("{:slant$}{:>2}", "", row + 1);
        for column in 0..size.columns() {
            let cell = Cell { column, row };
            let style = style_of(board.get(cell), layout);
            let style = if marked.contains(&cell) { style.invert() } else { style };
            text += &format!("{}{style}{:>width$}{style:#}", gap(column), name(board, layout, cell));
        }
        text.push('\n');
    }
    if notation.is_top_down { format!("{letters}\n{}", text.trim_end_matches('\n')) } else { text + &letters }
}

/// A chessman is its letter, and a side's name is shortened to X or O. An empty cell shows its number, if it has one.
fn name(board: &Board, layout: &Layout, cell: Cell) -> String {
    match (board.get(cell), layout.style.look(board.get(cell))) {
        _ if layout.style.is(cell, CellLook::Missing) => String::new(),
        (Mark::Empty, _) if layout.style.is(cell, CellLook::Gap) => String::new(),
        (Mark::Empty, _) if let Some(number) = layout.style.notation.numbers.get(&cell) => number.to_string(),
        (_, Some(_)) if layout.style.is(cell, CellLook::Gap) => "#".into(),
        (_, Some(Look { shape: Shape::Chess(man), colour })) => {
            let letter = man.letter().to_string();
            if matches!(colour, Colour::Black | Colour::Nought) { letter.to_lowercase() } else { letter }
        }
        (mark, _) => mark.to_string().replace(":cross", ":x").replace(":nought", ":o").to_uppercase(),
    }
}

fn style_of(mark: Mark, layout: &Layout) -> Style {
    let colour = match layout.style.look(mark).map(|look| look.colour) {
        None => return Style::new().dimmed(),
        Some(Colour::Red) => AnsiColor::Red,
        Some(Colour::Green) => AnsiColor::Green,
        Some(Colour::Grey) => return Style::new().bold(),
        // Black or white would vanish on half of all terminals.
        Some(Colour::Cross | Colour::Black) => AnsiColor::Blue,
        Some(Colour::Nought | Colour::White | Colour::Yellow) => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}
