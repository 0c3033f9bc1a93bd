//! The choice of a piece for one cell, which opens over it.

use eframe::egui::{Align2, Area, Frame, Id, Order, Ui};

use crate::engine::Rules;
use crate::game::{Cell, Move, State};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::marks::piece_button;

pub fn show(ui: &Ui, grid: &Grid, rules: &Rules, state: &State, cell: Cell) -> Option<Move> {
    let area = Area::new(Id::unique("picker")).order(Order::Foreground).constrain_to(ui.clip_rect());
    let area = area.pivot(Align2::CENTER_CENTER).fixed_pos(grid.centre(cell));
    let mut chosen = None;
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(grid.rect.width());
            ui.horizontal_wrapped(|ui| {
                let in_order = state
                    .legal
                    .iter()
                    .filter_map(|&step| if let Move::Put(_, piece) = step { Some(piece) } else { None });
                for (place, piece) in in_order.enumerate() {
                    let button = piece_button(ui, rules, piece, grid.side.clamp(38.0, 64.0), false);
                    if place == 0 && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                        button.request_focus();
                    }
                    chosen = chosen.or(button.clicked().then_some(Move::Put(cell, piece)));
                }
            });
        })
    });
    chosen
}
