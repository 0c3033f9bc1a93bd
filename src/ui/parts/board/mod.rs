//! The board that people play on. It offers only the moves that Prolog has listed.

mod offer;
mod paint;
mod state;

use eframe::egui::{Sense, Ui, vec2};

use self::offer::Offer;
pub use self::offer::pieces_on_offer;
pub use self::state::{BoardState, View};
use super::grid::Grid;
use crate::game::Move;

/// Gives the move that was tried in this frame, which may be one that the board has refused.
pub fn show(ui: &mut Ui, board: &mut BoardState, view: &View) -> Option<Move> {
    let now = ui.input(|input| input.time);
    let (space, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let layout = &view.rules.layout;
    let grid = Grid::new(layout.size, &layout.style, layout.sub_boards)
        .fit(space.shrink2(vec2(24.0, 22.0)).translate(vec2(6.0, -4.0)), ui.pixels_per_point());
    board.catch_up(view, now);
    let is_offered = view.is_persons_turn && !layout.gravity;
    let offer = if is_offered { Offer::new(&view.ply.state, &grid, board.lifted) } else { Offer::default() };
    let (chosen, focused) = board.interact(ui, &grid, view, &offer, now);
    paint::paint(ui, &grid, view, board, &offer, focused, now);
    chosen
}
