//! Prolog text in colour, with its problems underlined.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Color32, FontId, Stroke};

use crate::game::{CellLook, Colour, Edge, Shape, Tiling};
use crate::syntax::Severity;
use crate::syntax::lexer::{Span, Token, tokenize};
use crate::ui::parts::theme::Palette;

pub const FONT: FontId = FontId::monospace(13.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Plain,
    Comment,
    Variable,
    Literal,
    Mark,
    /// The name that a clause starts with.
    Head,
    Invalid,
}

/// Pieces that cover `text` from end to end.
pub fn highlight(text: &str) -> Vec<(Span, Highlight)> {
    let mut pieces: Vec<(Span, Highlight)> = Vec::new();
    let mut starts_clause = true;
    for (token, span) in tokenize(text) {
        let style = match &token {
            Token::Comment => Highlight::Comment,
            Token::Variable(_) => Highlight::Variable,
            Token::Number(_) | Token::Text(_) | Token::QuotedName(_) => Highlight::Literal,
            Token::Name(name) if ["cross", "nought", "empty"].contains(&name.as_str()) => Highlight::Mark,
            Token::Name(_) if starts_clause => Highlight::Head,
            Token::Name(name) if is_about_looks(name) && !text[span.end..].starts_with('(') => Highlight::Mark,
            Token::Invalid { .. } => Highlight::Invalid,
            _ => Highlight::Plain,
        };
        starts_clause = token == Token::FullStop || (starts_clause && token == Token::Comment);
        let end = pieces.last().map_or(0, |(last, _)| last.end);
        pieces.extend(
            [(end..span.start, Highlight::Plain), (span, style)].into_iter().filter(|(span, _)| !span.is_empty()),
        );
    }
    let end = pieces.last().map_or(0, |(last, _)| last.end);
    pieces.push((end..text.len(), Highlight::Plain));
    pieces
}

/// The atoms that describe a board and its pieces.
fn is_about_looks(name: &str) -> bool {
    Tiling::named(name).is_some()
        || Edge::named(name).is_some()
        || CellLook::named(name).is_some()
        || Shape::written(name, None).is_some()
        || Colour::named(name).is_some()
}

pub fn colour_of(severity: Severity, palette: &Palette) -> Color32 {
    match severity {
        Severity::Error => palette.bad,
        Severity::Warning => palette.warning,
        Severity::Note => palette.muted,
    }
}

pub fn layout(text: &str, marked: &[(Span, Severity)], palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (span, style) in highlight(text) {
        let color = match style {
            Highlight::Plain => palette.text,
            Highlight::Comment => palette.muted,
            Highlight::Variable => palette.marks[1],
            Highlight::Literal | Highlight::Mark => palette.good,
            Highlight::Head => palette.accent,
            Highlight::Invalid => palette.bad,
        };
        let severity = marked
            .iter()
            .filter(|(marked, _)| marked.start < span.end && span.start < marked.end)
            .map(|&(_, severity)| severity)
            .min();
        let problem = severity.map(|severity| colour_of(severity, palette));
        let underline = problem.map_or(Stroke::NONE, |colour| Stroke::new(2.0, colour));
        let background = problem.map_or(Color32::TRANSPARENT, |colour| colour.gamma_multiply(0.14));
        job.append(&text[span], 0.0, TextFormat { font_id: FONT, color, underline, background, ..Default::default() });
    }
    job
}
