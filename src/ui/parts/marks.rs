//! Pieces, drawn as vectors.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::{Palette, bold};
use crate::engine::Rules;
use crate::game::{self, Look, Mark, Side, Style, Tiling};
use crate::ui::text;

/// Below this, an X and an O could not be told apart.
const SMALLEST_STROKED: f32 = 10.0;

pub fn round_line(painter: &Painter, points: Vec<Pos2>, stroke: Stroke) {
    // Caps would show through a translucent line as darker dots.
    for end in [points.first(), points.last()].into_iter().flatten().filter(|_| stroke.color.is_opaque()) {
        painter.circle_filled(*end, stroke.width / 2.0, stroke.color);
    }
    painter.add(Shape::line(points, stroke));
}

/// Draws a game's pieces as its style has them.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub palette: &'a Palette,
    pub style: &'a Style,
    /// The colour behind the piece.
    pub ground: Color32,
    /// Less than 1 fades the piece into the ground.
    pub strength: f32,
    /// Runs from 0 to 1 as the pen moves.
    pub drawn: f32,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, palette: &'a Palette, style: &'a Style) -> Self {
        Self { painter, palette, style, ground: palette.surface, strength: 1.0, drawn: 1.0 }
    }

    /// As [`Self::piece`], and keeps the board's lines from showing through it.
    pub fn on_board(&self, cell: Rect, mark: Mark) {
        if self.style.tiling == Tiling::Points || !self.style.lines.is_empty() {
            self.painter.circle_filled(cell.center(), cell.width() * 0.38, self.ground);
        }
        self.piece(cell, mark);
    }

    pub fn piece(&self, cell: Rect, mark: Mark) {
        let Some(Look { shape, colour }) = self.style.look(mark) else { return };
        let Self { painter, palette, drawn, .. } = *self;
        let fade = |colour| self.ground.lerp_to_gamma(colour, self.strength);
        let (fill, rim) = (fade(palette.paint(colour)), palette.rim(colour).map(fade));
        let (centre, side) = (cell.center(), cell.width());
        let edge = rim.map_or(Stroke::NONE, |rim| Stroke::new((side * 0.03).clamp(0.8, 2.0), rim));
        let grown = side * (0.6 + 0.4 * drawn);
        let polygon = |corners: u8, turn: f32, radius: f32, drop: f32| {
            let corner = |n| Vec2::angled(TAU * (f32::from(n) / f32::from(corners) + turn)) * radius + vec2(0.0, drop);
            painter.add(Shape::convex_polygon((0..corners).map(|n| centre + corner(n) * grown).collect(), fill, edge));
        };
        match shape {
            game::Shape::Disc => _ = painter.circle(centre, grown * 0.39, fill, edge),
            game::Shape::Square => polygon(4, 0.125, 0.44, 0.0),
            game::Shape::Diamond => polygon(4, 0.0, 0.4, 0.0),
            game::Shape::Triangle => polygon(3, -0.25, 0.42, 0.08),
            game::Shape::Text(text) => {
                if rim.is_some() {
                    painter.circle_filled(centre, side * 0.42, fade(palette.paint_behind(colour)));
                }
                let height = side * (1.1 / text.chars().count().max(1) as f32).min(0.58);
                let font = bold(height.round().clamp(5.0, 160.0));
                painter.text(centre, Align2::CENTER_CENTER, text, font, fill.gamma_multiply(drawn));
            }
            game::Shape::Cross | game::Shape::Ring => {
                let side = side.max(SMALLEST_STROKED);
                let width = (side * 0.1).max(1.3);
                let casing = rim.map(|rim| Stroke::new(width + 2.0 * edge.width, rim));
                for stroke in casing.into_iter().chain([Stroke::new(width, fill)]) {
                    if shape == game::Shape::Cross {
                        self.cross(centre, side * 0.23, stroke);
                    } else {
                        self.ring(centre, side * 0.26, stroke);
                    }
                }
            }
        }
    }

    fn cross(&self, centre: Pos2, reach: f32, stroke: Stroke) {
        for (arm, part) in [(vec2(1.0, 1.0), self.drawn * 2.0), (vec2(-1.0, 1.0), self.drawn * 2.0 - 1.0)] {
            let (from, to) = (centre - arm * reach, centre + arm * reach);
            if part > 0.0 {
                round_line(self.painter, vec![from, from.lerp(to, part.min(1.0))], stroke);
            }
        }
    }

    fn ring(&self, centre: Pos2, radius: f32, stroke: Stroke) {
        if self.drawn >= 1.0 {
            self.painter.circle_stroke(centre, radius - stroke.width / 2.0, stroke);
        } else {
            let point = |step| centre + Vec2::angled(TAU * (self.drawn * step as f32 / 48.0 - 0.25)) * radius;
            round_line(self.painter, (0..=48).map(point).collect(), stroke);
        }
    }
}

/// A piece in a line of text.
pub fn badge(ui: &mut Ui, style: &Style, mark: Mark, height: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(height * 0.9, height), Sense::hover());
    Pen::new(ui.painter(), Palette::of(ui), style)
        .piece(Rect::from_center_size(rect.center(), Vec2::splat(height)), mark);
    response
}

/// A side's piece, or just its colour where it has a name and an X or an O would contradict it.
pub fn side_badge(ui: &mut Ui, rules: &Rules, side: Side, height: f32) {
    let style = &rules.layout.style;
    if is_restyled(style, side) || text::side(&rules.about, side) == side.to_string() {
        badge(ui, style, Mark::Of(side), height);
    } else {
        let centre = badge(ui, style, Mark::Empty, height).rect.center();
        ui.painter().circle_filled(centre, height * 0.22, Palette::of(ui).side(style, side));
    }
}

/// Whether the game draws that side's piece as something else than X or O.
pub fn is_restyled(style: &Style, side: Side) -> bool {
    style.look(Mark::Of(side)) != Style::default().look(Mark::Of(side))
}
