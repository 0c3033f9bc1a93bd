//! An outcome of chance, as dice.

use eframe::egui::{Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::theme::Palette;
use crate::game::{Colour, Move};

pub const DIE: f32 = 40.0;

/// The numbers of an outcome such as `die(3)` or `dice(2, 6)`, if they are all on a die.
pub fn faces(outcome: Move) -> Option<Vec<u8>> {
    let Move::Named(name) = outcome else { return None };
    let faces = name.as_str().split_once(':')?.1.split(':');
    faces.map(|face| face.parse::<u8>().ok().filter(|face| *face <= 6)).collect()
}

/// `tumble` runs from 1 down to 0 while the die comes to rest. An earlier roll is `faded`.
pub fn die(ui: &mut Ui, face: u8, tumble: f32, faded: bool) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(DIE), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, t!("die", face = face)));
    let (palette, strength) = (Palette::of(ui), if faded { 0.45 } else { 1.0 });
    let [white, black] =
        [Colour::White, Colour::Black].map(|colour| palette.surface.lerp_to_gamma(palette.paint(colour), strength));
    let rect =
        Rect::from_center_size(rect.center() - vec2(0.0, 10.0 * tumble * tumble), rect.size() * (1.0 - 0.4 * tumble));
    ui.painter().rect(rect, 8, white, (1.0, palette.muted), StrokeKind::Inside);
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].into_iter().take(usize::from(face / 2));
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        ui.painter().circle_filled(rect.center() + pip * rect.width() * 0.25, rect.width() * 0.09, black);
    }
}
