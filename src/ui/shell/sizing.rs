//! The window's size: what is drawn grows with it, and it is remembered.

use std::time::Duration;

use eframe::egui::{Context, Vec2, vec2};

use crate::storage::settings::Settings;

/// Up to this size, nothing is enlarged.
const PLAIN: Vec2 = vec2(1400.0, 860.0);
/// In seconds. A window that is being dragged would be saved at every frame.
const SETTLED: f64 = 0.5;

#[derive(Default)]
pub struct Sizing {
    /// As the system gives it, and since when.
    last: Option<(Vec2, f64)>,
    zoom: Option<f32>,
}

impl Sizing {
    pub fn follow(&mut self, context: &Context, settings: &mut Settings) {
        let (viewport, now) = context.input(|input| (input.viewport().clone(), input.time));
        let inner = if cfg!(web) { Some(context.content_rect()) } else { viewport.inner_rect };
        let Some(size) = inner.map(|rect| (rect.size() * context.zoom_factor()).round()) else { return };
        let since = self.last.filter(|(last, _)| (*last - size).length() < 4.0).map_or(now, |(_, since)| since);
        self.last = Some((size, since));
        if now - since < SETTLED && self.zoom.is_some() {
            return context.request_repaint_after(Duration::from_secs_f64(SETTLED));
        }
        // Only a change is applied, so that Ctrl+Plus and Ctrl+Minus keep their effect.
        let zoom = (((size / PLAIN).min_elem() * 4.0).floor() / 4.0).clamp(1.0, 4.0);
        if self.zoom.replace(zoom) != Some(zoom) {
            context.set_zoom_factor(zoom);
        }
        let is_known = settings
            .window_size
            .is_some_and(|[width, height]| (vec2(width.into(), height.into()) - size).length() < 4.0);
        if !cfg!(web) && !is_known && viewport.maximized != Some(true) && viewport.fullscreen != Some(true) {
            settings.window_size = Some([size.x as u16, size.y as u16]);
        }
    }
}
