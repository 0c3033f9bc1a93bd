//! The board that people play on. It offers only the moves that Prolog has listed.

mod paint;
mod state;

use eframe::egui::{Sense, Ui, vec2};

pub use self::state::{BoardState, View};
use super::marks::Grid;
use crate::game::Move;

/// Gives the move that was chosen in this frame.
pub fn show(ui: &mut Ui, board: &mut BoardState, view: &View) -> Option<Move> {
    let now = ui.input(|input| input.time);
    let (space, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let grid =
        Grid::fit(space.shrink2(vec2(24.0, 22.0)).translate(vec2(6.0, -4.0)), view.layout.size, ui.pixels_per_point());
    let (chosen, focused) = board.interact(ui, &grid, view, now);
    paint::paint(ui, &grid, view, board, focused, now);
    chosen
}
