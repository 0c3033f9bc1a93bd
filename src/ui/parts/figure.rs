//! A position as an SVG or a PNG file. The window's own board draws it, and its shapes are written out.

use std::path::Path;

use anyhow::Result;
use eframe::egui::epaint::{ColorMode, PathShape, RectShape, TextShape};
use eframe::egui::{self, Color32, FontFamily, Pos2, RawInput, Rect, Shape, Stroke, vec2};

use super::board::{self, BoardState, View};
use super::grid::Grid;
use super::theme;
use crate::engine::Rules;
use crate::game::{Move, Rating};
use crate::players::requests::Ply;

/// Of the board, in the SVG's units.
const LONGEST_SIDE: f32 = 600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [("svg", Self::Svg), ("png", Self::Png)]
            .into_iter()
            .find_map(|(name, format)| extension.eq_ignore_ascii_case(name).then_some(format))
    }
}

pub struct Figure<'a> {
    pub ply: &'a Ply,
    pub rules: &'a Rules,
    pub numbered: &'a [Move],
    pub values: &'a [(Move, Rating)],
}

impl Figure<'_> {
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            #[cfg(not(web))]
            Format::Png => super::png::from_svg(&self.svg()),
            // A page turns it into pixels as it is downloaded, which spares the site a renderer.
            _ => Ok(self.svg().into_bytes()),
        }
    }

    fn svg(&self) -> String {
        let Self { ply, rules, numbered, values } = *self;
        let extent = Grid::new(rules.layout.size, &rules.layout.style, rules.layout.sub_boards).extent();
        let size = (extent * (LONGEST_SIDE / extent.max_elem()).min(140.0) + vec2(64.0, 60.0)).round();
        let view = View { numbered, values, ..View::plain(ply, rules) };
        let context = egui::Context::default();
        theme::install(&context);
        context.set_theme(egui::Theme::Light);
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)), ..Default::default() };
        let mut output = context.run_ui(input, |ui| _ = board::show(ui, &mut BoardState::default(), &view));
        output.textures_delta.clear();
        let shapes: String = output.shapes.iter().map(|clipped| element(&clipped.shape)).collect();
        let (width, height, title) = (size.x, size.y, escaped(&rules.notation().board(&ply.state.board)));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Inter, sans-serif\" text-anchor=\"middle\" stroke-linejoin=\"round\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{shapes}</svg>\n"
        )
    }
}

/// A piece's text comes from a rule file.
fn escaped(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn paint(attribute: &str, colour: Color32) -> String {
    match colour.to_srgba_unmultiplied() {
        [.., 0] => format!(" {attribute}=\"none\""),
        [r, g, b, 255] => format!(" {attribute}=\"#{r:02x}{g:02x}{b:02x}\""),
        [r, g, b, a] => {
            format!(" {attribute}=\"#{r:02x}{g:02x}{b:02x}\" {attribute}-opacity=\"{:.2}\"", f32::from(a) / 255.0)
        }
    }
}

fn drawn(start: String, fill: Color32, stroke: Stroke) -> String {
    let edge = if stroke.is_empty() {
        String::new()
    } else {
        format!("{} stroke-width=\"{:.1}\"", paint("stroke", stroke.color), stroke.width)
    };
    format!("<{start}{}{edge}/>\n", paint("fill", fill))
}

fn through(tag: &str, points: &[Pos2]) -> String {
    let points: Vec<_> = points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
    format!("{tag} points=\"{}\"", points.join(" "))
}

/// egui strokes a circle outside its edge and the board's rectangles inside theirs; SVG does so along it.
fn element(shape: &Shape) -> String {
    match shape {
        Shape::Vec(shapes) => shapes.iter().map(element).collect(),
        Shape::Circle(circle) => {
            let (centre, radius) = (circle.center, circle.radius + circle.stroke.width / 2.0);
            drawn(
                format!("circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius:.1}\"", centre.x, centre.y),
                circle.fill,
                circle.stroke,
            )
        }
        Shape::LineSegment { points, stroke } => drawn(through("polyline", points), Color32::TRANSPARENT, *stroke),
        Shape::Path(PathShape { points, closed, fill, stroke, .. }) if let ColorMode::Solid(colour) = stroke.color => {
            drawn(
                through(if *closed { "polygon" } else { "polyline" }, points),
                *fill,
                Stroke::new(stroke.width, colour),
            )
        }
        Shape::Rect(RectShape { rect, corner_radius, fill, stroke, .. }) => {
            let (corner, size) = (rect.shrink(stroke.width / 2.0).min, rect.shrink(stroke.width / 2.0).size());
            let place =
                format!("x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\"", corner.x, corner.y, size.x, size.y);
            drawn(format!("rect {place} rx=\"{}\"", corner_radius.nw), *fill, *stroke)
        }
        Shape::Text(shape) => text(shape).unwrap_or_default(),
        _ => String::new(),
    }
}

fn text(TextShape { pos, galley, .. }: &TextShape) -> Option<String> {
    let (format, row) = (&galley.job.sections.first()?.format, galley.rows.first()?);
    let (x, y) = (pos.x + galley.rect.center().x, pos.y + row.pos.y + row.glyphs.first()?.pos.y);
    let weight = if format.font_id.family == FontFamily::Proportional { 400 } else { 600 };
    let (size, fill, words) = (format.font_id.size, paint("fill", format.color), escaped(galley.text()));
    Some(format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" font-weight=\"{weight}\"{fill}>{words}</text>\n"
    ))
}
