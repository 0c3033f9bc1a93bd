//! Enlarging a board, and moving about on it.

use eframe::egui::{Pos2, Rect, Ui, Vec2};

/// No cell is enlarged past this.
const WIDEST_CELL: f32 = 64.0;

/// The part of the board that is in view.
pub struct Zoom {
    factor: f32,
    /// From the middle of the view to that of the board.
    shift: Vec2,
    most: f32,
    view: Rect,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, shift: Vec2::ZERO, most: 1.0, view: Rect::ZERO }
    }
}

impl Zoom {
    /// Follows two fingers and the wheel. `side` is a cell's width when the whole board is in `view`.
    pub fn follow(&mut self, ui: &Ui, view: Rect, side: f32) {
        (self.view, self.most) = (view, (WIDEST_CELL / side).max(1.0));
        let (fingers, pointer, factor) =
            ui.input(|input| (input.multi_touch(), input.pointer.hover_pos(), input.zoom_delta()));
        let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
        match fingers {
            Some(fingers) if is_free && view.contains(fingers.start_pos) => {
                self.scale(factor, Some(fingers.center_pos));
                self.pan(fingers.translation_delta);
            }
            None if let Some(pointer) = pointer.filter(|_| ui.rect_contains_pointer(view)) => {
                self.scale(factor, Some(pointer));
                if self.is_in() {
                    self.pan(ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta)));
                }
            }
            _ => self.scale(1.0, None),
        }
    }

    pub fn is_in(&self) -> bool {
        self.factor > 1.0
    }

    pub fn can_grow(&self) -> bool {
        self.factor < self.most
    }

    /// Where the whole board would be drawn.
    pub fn whole(&self) -> Rect {
        Rect::from_center_size(self.view.center() + self.shift, self.view.size() * self.factor)
    }

    /// What is at `fixed`, or else in the middle, stays there.
    pub fn scale(&mut self, by: f32, fixed: Option<Pos2>) {
        let (factor, arm) =
            ((self.factor * by).clamp(1.0, self.most), fixed.map_or(Vec2::ZERO, |fixed| fixed - self.view.center()));
        (self.shift, self.factor) = (arm + (self.shift - arm) * factor / self.factor, factor);
        self.pan(Vec2::ZERO);
    }

    pub fn pan(&mut self, by: Vec2) {
        let slack = self.view.size().max(Vec2::ZERO) * (self.factor - 1.0) / 2.0;
        self.shift = (self.shift + by).clamp(-slack, slack);
    }

    pub fn bring_into_view(&mut self, cell: Rect) {
        let inner = self.view.shrink2((cell.size() * 1.5).min(self.view.size() / 2.0));
        if !self.view.contains_rect(cell) {
            self.pan(inner.clamp(cell.center()) - cell.center());
        }
    }
}
