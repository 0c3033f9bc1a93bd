//! A finger hides the cell that it is on, so it is shown what it would play. On small cells, it aims first.

use eframe::egui::{Align2, Event, LayerId, Order, Rect, Stroke, Ui, vec2};

use crate::game::Cell;
use crate::ui::parts::grid::Grid;
use crate::ui::parts::theme::{Palette, RADIUS, bold};

/// The least width of a cell that a finger hits surely.
pub const SURE_CELL: f32 = 32.0;
/// How far above the fingertip its cell is named.
const LIFT: f32 = 56.0;

#[derive(Default)]
pub struct Finger {
    /// The last press was a finger's.
    pub is_used: bool,
    /// A second finger has come down since the first.
    pub is_pinching: bool,
    pub aim: Option<Cell>,
}

impl Finger {
    pub fn follow(&mut self, ui: &Ui) {
        ui.input(|input| {
            let touches = input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            if touches || input.pointer.any_pressed() {
                self.is_used = touches;
            }
            self.is_pinching = input.multi_touch().is_some() || (self.is_pinching && touches);
        });
    }

    /// Marks the row and the column of the aim, and names it while the finger is down.
    pub fn paint(&self, ui: &Ui, grid: &Grid) {
        let Some(aim) = self.aim else { return };
        let (palette, cell, painter) = (Palette::of(ui), grid.cell(aim), ui.painter());
        let sight = Stroke::new(2.0, palette.accent.gamma_multiply(0.6));
        painter.hline(grid.rect.x_range(), cell.center().y, sight);
        painter.vline(cell.center().x, grid.rect.y_range(), sight);
        painter.add(grid.patch(aim, Default::default(), Stroke::new(2.0, palette.accent)));
        if ui.input(|input| input.pointer.any_down()) {
            let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id()));
            let label = Rect::from_center_size(cell.center() - vec2(0.0, LIFT), vec2(52.0, 32.0));
            painter.rect_filled(label, RADIUS, palette.accent);
            let name = grid.style.notation.cell(aim);
            painter.text(label.center(), Align2::CENTER_CENTER, name, bold(17.0), palette.on_accent);
        }
    }
}
