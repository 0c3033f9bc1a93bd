//! A line of shares, from 0 to 100%.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::theme::{Palette, RADIUS};

const HEIGHT: f32 = 84.0;
const SCALE_WIDTH: f32 = 34.0;

pub struct Chart<'a> {
    /// For screen readers.
    pub description: String,
    pub colour: Color32,
    /// How far along, and the share, each from 0 to 1.
    pub points: &'a [[f32; 2]],
    /// Places among them: those to stand out as bad, and the one that is shown elsewhere.
    pub marked: &'a [usize],
    pub current: Option<usize>,
}

impl Chart<'_> {
    /// Gives the place of the point that is clicked.
    pub fn show(self, ui: &mut Ui) -> Option<usize> {
        let (palette, sense) = (Palette::of(ui), if self.current.is_some() { Sense::CLICK } else { Sense::hover() });
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &self.description));
        let frame = Rect::from_min_max(whole.min + vec2(SCALE_WIDTH, 0.0), whole.max);
        let (painter, plot) = (ui.painter(), frame.shrink(7.0));
        let place = |&[along, share]: &[f32; 2]| plot.lerp_inside(vec2(along, 1.0 - share));
        painter.rect_filled(frame, RADIUS, palette.surface);
        for percent in [0_u8, 50, 100] {
            let y = place(&[0.0, f32::from(percent) / 100.0]).y;
            painter.hline(
                plot.x_range(),
                y,
                Stroke::new(1.0, if percent == 50 { palette.line } else { palette.control }),
            );
            painter.text(
                pos2(frame.left() - 3.0, y),
                Align2::RIGHT_CENTER,
                format!("{percent}%"),
                FontId::proportional(11.0),
                palette.muted,
            );
        }
        let points: Vec<Pos2> = self.points.iter().map(place).collect();
        if let Some(current) = self.current.and_then(|current| points.get(current)) {
            painter.vline(current.x, frame.y_range(), Stroke::new(1.0, palette.text));
        }
        painter.add(Shape::line(points.clone(), Stroke::new(2.0, self.colour)));
        points.last().into_iter().for_each(|&last| _ = painter.circle_filled(last, 3.0, self.colour));
        self.marked
            .iter()
            .filter_map(|&marked| points.get(marked))
            .for_each(|&point| _ = painter.circle_filled(point, 4.0, palette.bad));
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked())?;
        (0..points.len()).min_by_key(|&place| (points[place].x - clicked.x).abs() as u32)
    }
}
