//! A finger hides the cell that it is on, so it is shown what it would play. On small cells, it aims first.

use eframe::egui::{Align2, Event, LayerId, Order, Rect, Stroke, TouchPhase, Ui, vec2};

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
    /// The board's cells are small, unless it is zoomed.
    pub must_aim: bool,
    /// The touch chooses nothing: a second finger has joined it, or the system has taken it.
    pub is_void: bool,
    pub aim: Option<Cell>,
    was_down: bool,
}

impl Finger {
    pub fn follow(&mut self, ui: &Ui) {
        ui.input(|input| {
            let has = |wanted| {
                input.events.iter().any(|event| matches!(event, Event::Touch { phase, .. } if *phase == wanted))
            };
            let touches = input.any_touches() || has(TouchPhase::End);
            if touches || input.pointer.any_pressed() {
                self.is_used = touches;
            }
            // egui knows of a second finger only once it has moved.
            let is_joined = input.multi_touch().is_some() || (self.was_down && has(TouchPhase::Start));
            let is_fresh = !self.was_down && input.pointer.any_pressed();
            self.is_void = is_joined
                || has(TouchPhase::Cancel)
                || (self.is_void && !is_fresh && (touches || input.pointer.any_down()));
            self.was_down = input.any_touches();
        });
    }

    /// Whether a tap there is to aim, and not to play.
    pub fn is_unsure_of(&self, cell: Option<Cell>) -> bool {
        (self.must_aim || self.aim.is_some()) && cell != self.aim
    }

    /// Marks the row and the column of the aim, and names it while the finger is down.
    pub fn paint(&self, ui: &Ui, grid: &Grid) {
        let Some(aim) = self.aim else { return };
        let (palette, cell, painter) = (Palette::of(ui), grid.cell(aim), ui.painter());
        let sight = Stroke::new(2.0, palette.accent.gamma_multiply(0.6));
        painter.hline(grid.rect.x_range(), cell.center().y, sight);
        // A column of hexagons slants.
        let [one, other] = [0, grid.size.rows() - 1].map(|row| grid.own_bounds(Cell { row, ..aim }).center());
        let beyond = (other - one).normalized() * grid.side / 2.0;
        painter.line_segment([one - beyond, other + beyond], sight);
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
