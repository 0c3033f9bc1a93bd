//! A moving bar under the header, while any work is taking a while.

use std::time::Duration;

use eframe::egui::{Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::ui::parts::theme::Palette;

/// In seconds. Shorter waits would only flicker.
const SHOWN_AFTER: f64 = 0.7;
const SWEEP: f64 = 2.0;
/// Few frames, because the work needs the processor, and a browser without a graphics card draws slowly.
const FRAME: Duration = Duration::from_millis(if cfg!(web) { 400 } else { 80 });

#[derive(Default)]
pub struct ProgressBar {
    busy_since: Option<f64>,
}

impl ProgressBar {
    /// Draws along the top of `area`.
    pub fn show(&mut self, ui: &Ui, area: Rect, is_busy: bool) {
        let now = ui.input(|input| input.time);
        self.busy_since = is_busy.then(|| self.busy_since.unwrap_or(now));
        let Some(since) = self.busy_since else { return };
        let shown_for = now - since - SHOWN_AFTER;
        if shown_for < 0.0 {
            return ui.ctx().request_repaint_after(Duration::from_secs_f64(-shown_for));
        }
        ui.ctx().request_repaint_after(FRAME);
        let track = Rect::from_min_size(area.min, vec2(area.width(), 3.0));
        ui.interact(track, Id::unique("progress"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, t!("working")));
        let along = (1.0 - (shown_for / SWEEP % 2.0 - 1.0).abs()) as f32;
        let bar =
            Rect::from_min_size(track.min + vec2(along * 0.8 * track.width(), 0.0), track.size() * vec2(0.2, 1.0));
        let accent = Palette::of(ui).accent;
        ui.painter().rect_filled(track, 0, accent.gamma_multiply(0.2));
        ui.painter().rect_filled(bar, 1, accent);
    }
}
