//! The board that people play on. It offers only the moves that Prolog has listed.

mod advice;
mod entry;
mod finger;
mod motion;
mod offer;
mod paint;
mod picker;
mod state;
mod zoom;

use eframe::egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use self::finger::SURE_CELL;
use self::offer::Offer;
pub use self::offer::pieces_on_offer;
pub use self::state::{BoardState, View};
use super::grid::Grid;
use super::icons::Icon;
use super::widgets::{announce, icon_button, primary};
use crate::game::Move;

/// The height of the buttons under a board with small cells.
const STRIP: f32 = 32.0;
const ZOOM_STEP: f32 = 1.8;

/// Gives the move that was tried in this frame, which may be one that the board has refused.
pub fn show(ui: &mut Ui, board: &mut BoardState, view: &View) -> Option<Move> {
    let (now, pixels) = (ui.input(|input| input.time), ui.pixels_per_point());
    let (mut space, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let layout = &view.rules.layout;
    // Room for the columns' letters.
    let lift = if layout.style.notation.is_top_down { 4.0 } else { -4.0 };
    let mut unfitted = Grid::new(layout.size, &layout.style, layout.sub_boards);
    unfitted.is_flipped = view.is_flipped;
    let fit = |space: Rect| unfitted.fit(space.shrink2(vec2(24.0, 22.0)).translate(vec2(6.0, lift)), pixels);
    let strip = (fit(space).side < SURE_CELL).then(|| space.with_min_y(space.bottom() - STRIP));
    space.max.y = strip.map_or(space.max.y, |strip| strip.top() - 4.0);
    board.finger.must_aim = strip.is_some();
    let is_new = board.catch_up(view, now);
    board.zoom.follow(ui, space, fit(space).side);
    let grid = fit(board.zoom.whole());

    let mut on_board = ui.new_child(UiBuilder::new().max_rect(space));
    if board.zoom.is_in() {
        on_board.shrink_clip_rect(space);
    }
    let state = &board.shown(&view.ply.state).clone();
    let is_offered = view.is_persons_turn && !layout.gravity;
    let offer = if is_offered { Offer::new(state, &grid, board.lifted) } else { Offer::default() };
    let (step, focused) = board.interact(&on_board, &grid, view, state, &offer, now);
    paint::paint(&on_board, &grid, view, board, &offer, focused, now);
    board.finger.paint(&on_board, &grid);
    let confirmed =
        strip.and_then(|strip| buttons(&mut ui.new_child(UiBuilder::new().max_rect(strip)), board, view, &grid));
    let has_keys = ui.input(|input| !input.keys_down.is_empty());
    let last = view.ply.state.previous.and_then(Move::target).filter(|_| is_new);
    if let Some(cell) = last.or(focused.filter(|_| has_keys)).filter(|_| board.zoom.is_in()) {
        board.zoom.bring_into_view(grid.bounds(cell));
        ui.ctx().request_repaint();
    }
    let picked = board.entry.awaited_piece().and_then(|cell| picker::show(ui, &grid, view.rules, state, cell));
    let step = picked.or(step).or(confirmed);
    if step.is_some() {
        board.finger.aim = None;
        ui.ctx().request_repaint();
    }
    step.and_then(|step| board.enter(&view.ply.state, step))
}

/// Gives the step that a finger has aimed at, once it is confirmed.
fn buttons(ui: &mut Ui, board: &mut BoardState, view: &View, grid: &Grid) -> Option<Move> {
    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let wanted = board.finger.aim.or(view.ply.state.previous.and_then(Move::target));
        for (icon, name, is_enabled, by) in [
            (Icon::ZoomIn, t!("zoom-in"), board.zoom.can_grow(), ZOOM_STEP),
            (Icon::ZoomOut, t!("zoom-out"), board.zoom.is_in(), ZOOM_STEP.recip()),
        ] {
            if icon_button(ui, icon, &name, is_enabled).clicked() {
                board.zoom.scale(by, wanted.filter(|_| !board.zoom.is_in()).map(|cell| grid.centre(cell)));
            }
        }
        let (cell, step) = board.aimed(view)?;
        let confirm = primary(ui, t!("play-aimed", cell = view.rules.notation().cell(cell)));
        announce(&confirm);
        confirm.clicked().then_some(step)
    });
    row.inner
}
