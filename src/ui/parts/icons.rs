//! Icons, painted as lines on a grid of 20 by 20.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Debug, Clone, Copy)]
pub enum Icon {
    Undo,
    Redo,
    Hint,
    Flip,
    Settings,
    Keys,
    Close,
    ZoomIn,
    ZoomOut,
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let stroke = Stroke::new(1.6, colour);
        let flip = if matches!(self, Self::Redo) { -1.0 } else { 1.0 };
        let at = |x: f32, y: f32| centre + vec2((x - 10.0) * flip, y - 10.0);
        let line = |points: &[(f32, f32)]| {
            _ = painter.add(Shape::line(points.iter().map(|&(x, y)| at(x, y)).collect(), stroke))
        };
        let arc = |x: f32, y: f32, radius: f32, from: f32, to: f32| {
            let angles = (0..=16).map(|step| (from + (to - from) * step as f32 / 16.0).to_radians());
            line(&angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect::<Vec<_>>());
        };
        match self {
            Self::Undo | Self::Redo => {
                line(&[(7.0, 3.5), (3.5, 7.0), (7.0, 10.5)]);
                line(&[(3.5, 7.0), (12.0, 7.0)]);
                arc(12.0, 11.5, 4.5, -90.0, 90.0);
                line(&[(12.0, 16.0), (7.0, 16.0)]);
            }
            Self::Hint => {
                arc(10.0, 8.0, 5.5, 120.0, 420.0);
                line(&[(7.3, 12.7), (7.6, 15.0), (12.4, 15.0), (12.7, 12.7)]);
                line(&[(8.0, 17.7), (12.0, 17.7)]);
            }
            Self::Flip => {
                line(&[(6.5, 16.5), (6.5, 3.5)]);
                line(&[(3.0, 7.0), (6.5, 3.5), (10.0, 7.0)]);
                line(&[(13.5, 3.5), (13.5, 16.5)]);
                line(&[(10.0, 13.0), (13.5, 16.5), (17.0, 13.0)]);
            }
            Self::Settings => {
                for (y, knob) in [(5.0, 13.0), (10.0, 7.0), (15.0, 12.0)] {
                    line(&[(3.0, y), (17.0, y)]);
                    painter.circle_filled(at(knob, y), 2.4, colour);
                }
            }
            Self::Keys => {
                arc(10.0, 7.0, 3.5, 180.0, 420.0);
                line(&[(11.8, 10.0), (10.0, 11.3), (10.0, 13.3)]);
                painter.circle_filled(at(10.0, 16.3), 1.2, colour);
            }
            Self::ZoomIn | Self::ZoomOut => {
                arc(8.5, 8.5, 6.0, 0.0, 360.0);
                line(&[(13.0, 13.0), (17.5, 17.5)]);
                line(&[(5.5, 8.5), (11.5, 8.5)]);
                if matches!(self, Self::ZoomIn) {
                    line(&[(8.5, 5.5), (8.5, 11.5)]);
                }
            }
            Self::Close => {
                line(&[(5.5, 5.5), (14.5, 14.5)]);
                line(&[(14.5, 5.5), (5.5, 14.5)]);
            }
        }
    }
}
