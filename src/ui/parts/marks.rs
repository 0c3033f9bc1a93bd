//! Pieces, drawn as vectors.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Button, Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::figurines::{self, Part};
use super::grid::Grid;
use super::theme::{Palette, bold};
use crate::engine::Rules;
use crate::game::{self, Cell, Colour, Look, Mark, Side, Style, Tiling};
use crate::ui::text;

/// Below this, an X and an O could not be told apart.
const SMALLEST_STROKED: f32 = 10.0;
/// A smaller pile has no room for its number.
const SMALLEST_COUNTED: f32 = 26.0;
const MOST_COUNTERS: u32 = 48;
const GOLDEN_ANGLE: f32 = 2.399_963;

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

    /// A piece in a gap is a wall or a line, whatever its shape.
    pub fn on_cell(&self, grid: &Grid, cell: Cell, mark: Mark) {
        match self.style.look(mark).filter(|_| grid.narrowness(cell) != [false; 2]) {
            Some(Look { colour, .. }) => {
                let (bounds, fill) = (grid.bounds(cell), self.faded(self.palette.paint(colour)));
                // It reaches into the crossings at its ends, and is thinner than the gap.
                let thickness = bounds.size().min_elem();
                let [across, down] = grid.narrowness(cell).map(|is_narrow| if is_narrow { -0.15 } else { 0.5 });
                self.painter.rect_filled(bounds.expand2(vec2(across, down) * thickness).intersect(grid.rect), 0, fill);
            }
            None => self.on_board(grid.cell(cell), mark),
        }
    }

    fn faded(&self, colour: Color32) -> Color32 {
        self.ground.lerp_to_gamma(colour, self.strength)
    }

    /// As [`Self::piece`], and keeps the board's lines from showing through it.
    pub fn on_board(&self, cell: Rect, mark: Mark) {
        if self.style.look(mark).is_some() && (self.style.tiling == Tiling::Points || !self.style.lines.is_empty()) {
            self.painter.circle_filled(cell.center(), cell.width() * 0.38, self.ground);
        }
        self.piece(cell, mark);
    }

    pub fn piece(&self, cell: Rect, mark: Mark) {
        let Some(Look { shape, colour }) = self.style.look(mark) else { return };
        let Self { painter, palette, drawn, .. } = *self;
        let fade = |colour| self.faded(colour);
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
            game::Shape::Crown => {
                painter.circle(centre, grown * 0.39, fill, edge);
                let gold = if colour == Colour::Yellow { Colour::Black } else { Colour::Yellow };
                self.figure(cell, &figurines::crown(), fade(palette.paint(gold)), Stroke::NONE);
            }
            game::Shape::Chess(man) => {
                let ((parts, lines), [black, white]) =
                    (figurines::chessman(man), [Colour::Black, Colour::White].map(|own| fade(palette.paint(own))));
                let width = (side * 0.028).max(0.7);
                let is_black = colour == Colour::Black;
                self.figure(cell, &parts, fill, Stroke::new(2.0 * width, if is_black { edge.color } else { black }));
                for line in lines {
                    painter.line_segment(
                        line.map(|point| place(cell, point)),
                        (width, if is_black { white } else { black }),
                    );
                }
            }
            game::Shape::Stack => self.stack(cell, &mark.stacked().unwrap_or_default()),
            game::Shape::Pile(count) => self.pile(cell, count, fill, edge),
            game::Shape::Tile(text) => {
                painter.rect(
                    Rect::from_center_size(centre, Vec2::splat(grown * 0.76)),
                    side * 0.12,
                    fill,
                    edge,
                    StrokeKind::Inside,
                );
                let height = side * (0.9 / text.chars().count().max(1) as f32).min(0.5);
                painter.text(centre, Align2::CENTER_CENTER, text, bold(height.round().clamp(5.0, 160.0)), ink_on(fill));
            }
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

    /// The outline goes round all the parts together.
    fn figure(&self, cell: Rect, parts: &[Part], fill: Color32, outline: Stroke) {
        let corners = |part: &Part| Vec::from_iter(part.iter().map(|&point| place(cell, point)));
        for corners in parts.iter().map(corners).filter(|_| !outline.is_empty()) {
            self.painter.add(Shape::closed_line(corners, outline));
        }
        // The hairline closes the seams between parts.
        self.painter.extend(parts.iter().map(|part| Shape::convex_polygon(corners(part), fill, (0.4, fill))));
    }

    /// Counters wind outwards like the seeds of a sunflower.
    fn pile(&self, cell: Rect, count: u32, fill: Color32, edge: Stroke) {
        let (side, shown) = (cell.width(), count.min(MOST_COUNTERS));
        let radius = side * (0.2 / (shown as f32).sqrt()).min(0.085);
        for place in 0..shown {
            let away = if shown == 1 { 0.0 } else { 1.3 * radius * (place as f32 + 0.5).sqrt() };
            let centre = cell.center() - vec2(0.0, side * 0.07) + Vec2::angled(place as f32 * GOLDEN_ANGLE) * away;
            self.painter.circle(
                centre,
                radius,
                fill,
                if edge.is_empty() { Stroke::new(0.5, self.ground) } else { edge },
            );
        }
        if side >= SMALLEST_COUNTED {
            let (foot, font) = (cell.center_bottom() - vec2(0.0, side * 0.06), bold((side * 0.2).round().max(9.0)));
            self.painter.text(foot, Align2::CENTER_BOTTOM, count, font, self.faded(self.palette.text));
        }
    }

    fn stack(&self, cell: Rect, marks: &[Side]) {
        let (side, step) = (cell.width(), cell.width() * (0.6 / marks.len() as f32).min(0.18));
        for (height, &owner) in marks.iter().rev().enumerate() {
            let colour = Palette::colour_of(self.style, owner);
            let centre = cell.center() + vec2(0.0, step * ((marks.len() - 1) as f32 / 2.0 - height as f32));
            let (disc, rim) = (
                Rect::from_center_size(centre, vec2(side * 0.68, step)),
                self.palette.rim(colour).unwrap_or(self.ground),
            );
            self.painter.rect(disc, step * 0.4, self.faded(self.palette.paint(colour)), (1.0, rim), StrokeKind::Inside);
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

/// A point of a figurine.
fn place(cell: Rect, [x, y]: [f32; 2]) -> Pos2 {
    cell.min + vec2(x, y) * cell.width() / 100.0
}

pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE }
}

/// One of the pieces that a player can choose from.
pub fn piece_button(ui: &mut Ui, rules: &Rules, piece: Mark, side: f32, is_chosen: bool) -> Response {
    let (name, palette) = (text::piece(rules, piece), Palette::of(ui));
    let face = Button::new(if piece == Mark::Empty { name.as_str() } else { "" }).min_size(Vec2::splat(side));
    let button = ui.add(if is_chosen { face.fill(palette.surface).stroke((2.0, palette.accent)) } else { face });
    let label = format!("{}: {name}", t!("mark-to-put"));
    button.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, &label));
    let square = Rect::from_center_size(button.rect.center(), Vec2::splat(side - 4.0));
    Pen::new(ui.painter(), palette, &rules.layout.style).piece(square, piece);
    button.on_hover_text(name)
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
