//! A Prolog editor: colours, line numbers, and problems underlined in place.

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};
use eframe::egui::{self, Align2, Color32, FontId, Margin, ScrollArea, Stroke, TextBuffer, TextEdit, Ui, pos2};

use crate::game::{Colour, Edge, Shape, Tiling};
use crate::syntax::lexer::{Span, Token, tokenize};
use crate::syntax::{Finding, Severity};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{card, named};

const FONT: FontId = FontId::monospace(13.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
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
pub fn highlight(text: &str) -> Vec<(Span, Style)> {
    let mut pieces: Vec<(Span, Style)> = Vec::new();
    let mut starts_clause = true;
    for (token, span) in tokenize(text) {
        let style = match &token {
            Token::Comment => Style::Comment,
            Token::Variable(_) => Style::Variable,
            Token::Number(_) | Token::Text(_) | Token::QuotedName(_) => Style::Literal,
            Token::Name(name) if ["cross", "nought", "empty"].contains(&name.as_str()) => Style::Mark,
            Token::Name(_) if starts_clause => Style::Head,
            Token::Name(name) if is_about_looks(name) && !text[span.end..].starts_with('(') => Style::Mark,
            Token::Invalid { .. } => Style::Invalid,
            _ => Style::Plain,
        };
        starts_clause = token == Token::FullStop || (starts_clause && token == Token::Comment);
        let end = pieces.last().map_or(0, |(last, _)| last.end);
        pieces
            .extend([(end..span.start, Style::Plain), (span, style)].into_iter().filter(|(span, _)| !span.is_empty()));
    }
    let end = pieces.last().map_or(0, |(last, _)| last.end);
    pieces.push((end..text.len(), Style::Plain));
    pieces
}

/// The atoms that describe a board and its pieces.
fn is_about_looks(name: &str) -> bool {
    Tiling::named(name).is_some()
        || Edge::named(name).is_some()
        || Shape::named(name).is_some()
        || Colour::named(name).is_some()
}

pub fn colour_of(severity: Severity, palette: &Palette) -> Color32 {
    match severity {
        Severity::Error => palette.bad,
        Severity::Warning => palette.warning,
        Severity::Note => palette.muted,
    }
}

fn layout(text: &str, marked: &[(Span, Severity)], palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (span, style) in highlight(text) {
        let color = match style {
            Style::Plain => palette.text,
            Style::Comment => palette.muted,
            Style::Variable => palette.marks[1],
            Style::Literal | Style::Mark => palette.good,
            Style::Head => palette.accent,
            Style::Invalid => palette.bad,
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

/// Lets Ctrl+Z come back to `text`, which is about to be changed without typing.
pub fn mark_undo(context: &egui::Context, file: &str, text: &str) {
    let id = egui::Id::unique(file);
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    let mut undoer = state.undoer();
    undoer.add_undo(&(CCursorRange::one(CCursor::new(text.chars().count())), text.into()));
    state.set_undoer(undoer);
    state.store(context, id);
}

/// Has Tab and Shift+Tab shift the selected lines, where egui would delete them.
fn indent_selection(ui: &Ui, id: egui::Id, text: &mut String) -> Option<()> {
    let mut state = TextEdit::load_state(ui.ctx(), id).filter(|_| ui.memory(|memory| memory.has_focus(id)))?;
    let selected = state.cursor.char_range().filter(|range| !range.is_empty())?;
    let pressed = |modifiers| ui.input_mut(|input| input.consume_key(modifiers, egui::Key::Tab));
    let outwards = pressed(egui::Modifiers::SHIFT);
    if !outwards && !pressed(egui::Modifiers::NONE) {
        return None;
    }
    let selected = selected.slice_str(text);
    let from = selected.as_ptr().addr() - text.as_ptr().addr();
    let (start, end) = (text[..from].rfind('\n').map_or(0, |at| at + 1), from + selected.len());
    let shift = |line: &str| match line.strip_prefix('\t') {
        _ if !outwards => format!("\t{line}"),
        Some(rest) => rest.into(),
        None => line[line.bytes().take(4).take_while(|&byte| byte == b' ').count()..].into(),
    };
    let shifted: String = text[start..end].split_inclusive('\n').map(shift).collect();
    let first = text[..start].chars().count();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(first), CCursor::new(first + shifted.chars().count()))));
    state.store(ui.ctx(), id);
    text.replace_range(start..end, &shifted);
    Some(())
}

#[derive(Default)]
pub struct Editor {
    laid_out: (Vec<(Span, Severity)>, Color32, LayoutJob),
}

impl Editor {
    /// `jump` is the byte to put the cursor at.
    pub fn show(&mut self, ui: &mut Ui, file: &str, text: &mut String, findings: &[&Finding], jump: Option<usize>) {
        indent_selection(ui, egui::Id::unique(file), text);
        let palette = Palette::of(ui);
        let placed: Vec<_> = findings
            .iter()
            .filter(|finding| finding.severity != Severity::Note)
            .filter_map(|finding| Some((finding.place.as_ref()?, *finding)))
            .take(200)
            .collect();
        let marked: Vec<(Span, Severity)> =
            placed.iter().map(|(place, finding)| (place.span.clone(), finding.severity)).collect();
        let laid_out = &mut self.laid_out;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            if laid_out.2.text != text.as_str() || laid_out.0 != marked || laid_out.1 != palette.text {
                *laid_out = (marked.clone(), palette.text, layout(text.as_str(), &marked, palette));
            }
            ui.painter().layout_job(laid_out.2.clone())
        };
        card(ui).inner_margin(4).show(ui, |ui| {
            let space = ui.available_size();
            ScrollArea::both().id_salt(file).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                let frame = egui::Frame::new().inner_margin(Margin { left: 46, right: 8, top: 6, bottom: 6 });
                let edit = TextEdit::multiline(text)
                    .id(egui::Id::unique(file))
                    .code_editor()
                    .frame(frame)
                    .min_size(space)
                    .desired_width(space.x - 60.0);
                let mut output = edit.layouter(&mut layouter).show(ui);
                let response = named(output.response.response.clone(), &t!("editor"));
                let rows = output
                    .galley
                    .rows
                    .iter()
                    .zip(1..)
                    .map(|(row, number)| (row.rect().translate(output.galley_pos.to_vec2()), number));
                for (row, number) in rows.filter(|(row, _)| ui.clip_rect().y_range().intersects(row.y_range())) {
                    let finding = placed
                        .iter()
                        .filter(|(place, _)| place.line == number)
                        .map(|(_, finding)| finding)
                        .min_by_key(|finding| finding.severity);
                    let colour = finding
                        .map_or(palette.muted.gamma_multiply(0.7), |finding| colour_of(finding.severity, palette));
                    ui.painter().text(
                        pos2(output.galley_pos.x - 12.0, row.center().y),
                        Align2::RIGHT_CENTER,
                        number,
                        FONT,
                        colour,
                    );
                    if let Some(finding) = finding {
                        ui.painter().text(
                            pos2(row.right() + 24.0, row.center().y),
                            Align2::LEFT_CENTER,
                            &finding.message,
                            FontId::proportional(12.0),
                            colour,
                        );
                    }
                }
                if let Some(offset) = jump {
                    let cursor = CCursor::new(text[..text.floor_char_boundary(offset)].chars().count());
                    ui.scroll_to_rect(
                        output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2()).expand(50.0),
                        None,
                    );
                    output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                    output.state.store(ui.ctx(), response.id);
                    response.request_focus();
                }
            });
        });
    }
}
