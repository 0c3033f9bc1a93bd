//! The board that people play on. It offers only the moves that Prolog has listed.

mod advice;
mod entry;
mod motion;
mod offer;
mod paint;
mod picker;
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
    // Room for the columns' letters.
    let lift = if layout.style.notation.is_top_down { 4.0 } else { -4.0 };
    let mut grid = Grid::new(layout.size, &layout.style, layout.sub_boards)
        .fit(space.shrink2(vec2(24.0, 22.0)).translate(vec2(6.0, lift)), ui.pixels_per_point());
    grid.is_flipped = view.is_flipped;
    board.catch_up(view, now);
    let state = &board.shown(&view.ply.state).clone();
    let is_offered = view.is_persons_turn && !layout.gravity;
    let offer = if is_offered { Offer::new(state, &grid, board.lifted) } else { Offer::default() };
    let (step, focused) = board.interact(ui, &grid, view, state, &offer, now);
    paint::paint(ui, &grid, view, board, &offer, focused, now);
    let picked = board.entry.awaited_piece().and_then(|cell| picker::show(ui, &grid, view.rules, state, cell));
    let chosen = picked.or(step).and_then(|step| board.enter(&view.ply.state, step));
    if picked.or(step).is_some() {
        ui.ctx().request_repaint();
    }
    chosen
}
