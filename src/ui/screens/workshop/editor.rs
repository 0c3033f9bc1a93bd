//! A Prolog editor: line numbers, problems in place, and the keys that edit.

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    self, Align2, Color32, Event, FontId, Id, Key, Margin, Modifiers, Rect, ScrollArea, TextBuffer, TextEdit, Ui, pos2,
};

use super::colours::{FONT, colour_of, layout};
use super::completion::Completion;
use super::finder::Finder;
use crate::rules::Toolkit;
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Location, Severity};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{card, named};
use crate::workshop::editing;

/// Lets Ctrl+Z come back to `text`, which is about to be changed without typing.
pub fn mark_undo(context: &egui::Context, file: &str, text: &str) {
    let id = egui::Id::unique(file);
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    let mut undoer = state.undoer();
    undoer.add_undo(&(CCursorRange::one(CCursor::new(text.chars().count())), text.into()));
    state.set_undoer(undoer);
    state.store(context, id);
}

fn cursor_at(text: &str, offset: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(offset)].chars().count())
}

fn offset_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(offset, _)| offset)
}

pub fn select(context: &egui::Context, id: Id, text: &str, span: &Span) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor_at(text, span.start), cursor_at(text, span.end))));
    state.store(context, id);
}

fn selection(context: &egui::Context, id: Id, text: &str) -> Option<Span> {
    let [start, end] = TextEdit::load_state(context, id)?.cursor.char_range()?.sorted_cursors();
    Some(offset_of(text, start)..offset_of(text, end))
}

fn insert(ui: &Ui, text: String) -> Option<Lookup> {
    ui.input_mut(|input| input.events.push(Event::Paste(text)));
    None
}

/// Makes Tab type spaces, and Enter the indent that goes with `before` and what is typed after it.
fn type_with_indents(events: &mut [Event], before: &str) {
    let mut line = before.rsplit('\n').next().unwrap_or_default().to_owned();
    for event in events {
        match event {
            Event::Key { key: Key::Tab, pressed: true, .. } => *event = Event::Paste(editing::INDENT.into()),
            Event::Key { key: Key::Enter, pressed: true, .. } => {
                *event = Event::Paste(format!("\n{}", editing::next_indent(&line)))
            }
            _ => {}
        }
        if let Event::Text(typed) | Event::Paste(typed) = event {
            line += typed;
        }
    }
}

/// A name that the user wants to know about.
pub enum Lookup {
    Hovered(String),
    Definition(String),
}

pub struct Sheet<'a> {
    pub file: &'a str,
    pub findings: &'a [&'a Finding],
    /// The byte to put the cursor at.
    pub jump: Option<usize>,
    pub toolkit: Option<&'a Toolkit>,
}

#[derive(Default)]
pub struct Editor {
    laid_out: (Vec<(Span, Severity)>, Color32, LayoutJob),
    pub finder: Finder,
    completion: Completion,
    /// The next jump only shows its place.
    pub leaves_focus: bool,
    /// The place of the last jump, until the text changes.
    visited: Option<(Id, usize)>,
    /// The byte under the pointer, and the name there.
    hovered: Option<(usize, Option<String>)>,
}

impl Editor {
    /// Takes the keys that egui's field would misread or ignore.
    fn keys(&mut self, ui: &Ui, file: &str, text: &mut String) -> Option<Lookup> {
        let id = Id::unique(file);
        let has_keys = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| !input.events.is_empty());
        let selected = has_keys.then(|| selection(ui.ctx(), id, text))??;
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let change = match () {
            () if let Some(name) = self.completion.keys(ui) => return insert(ui, name),
            () if pressed(Modifiers::NONE, Key::F12) => {
                return Some(Lookup::Definition(text[editing::name_at(text, selected.start)?].into()));
            }
            () if pressed(Modifiers::COMMAND, Key::Slash) => editing::toggle_comment,
            () if pressed(Modifiers::SHIFT, Key::Tab) => editing::outdent,
            () if !selected.is_empty() && pressed(Modifiers::NONE, Key::Tab) => editing::indent,
            () => {
                ui.input_mut(|input| type_with_indents(&mut input.events, &text[..selected.start]));
                return None;
            }
        };
        mark_undo(ui.ctx(), file, text);
        let selected = change(text, &selected);
        select(ui.ctx(), id, text, &selected);
        None
    }

    fn point(&mut self, ui: &Ui, output: &TextEditOutput, text: &str) -> Option<Lookup> {
        let pointer = output.response.response.hover_pos()? - output.galley_pos;
        let cursor = output.galley.cursor_from_pos(pointer);
        (output.galley.pos_from_cursor(cursor).center().to_vec2() - pointer).abs().max_elem().lt(&10.0).then_some(())?;
        let offset = offset_of(text, cursor);
        self.hovered.take_if(|(known, _)| *known != offset);
        let name = self
            .hovered
            .get_or_insert_with(|| (offset, editing::name_at(text, offset).map(|span| text[span].into())))
            .1
            .clone()?;
        let is_followed = output.response.response.clicked() && ui.input(|input| input.modifiers.command);
        Some(if is_followed { Lookup::Definition(name) } else { Lookup::Hovered(name) })
    }

    /// Goes to `jump`, and shades the row of the last one, and what the finder has `found`.
    fn show_places(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        text: &str,
        jump: Option<usize>,
        found: Option<(Span, bool)>,
    ) {
        let (response, palette, place) =
            (&output.response.response, Palette::of(ui), |offset| rect_at(output, text, offset));
        let id = response.id;
        if response.changed() {
            (self.visited, self.hovered) = (None, None);
        }
        if let Some(offset) = jump {
            ui.scroll_to_rect(place(offset).expand(50.0), None);
            select(ui.ctx(), id, text, &(offset..offset));
            self.visited = Some((id, offset));
            if !std::mem::take(&mut self.leaves_focus) {
                response.request_focus();
            }
        }
        if let Some((_, offset)) = self.visited.filter(|(own, _)| *own == id) {
            let row = Rect::from_x_y_ranges(ui.clip_rect().x_range(), place(offset).y_range());
            ui.painter().rect_filled(row, 0, palette.accent.gamma_multiply(0.14));
        }
        if let Some((span, is_new)) = found {
            let rect = place(span.start) | place(span.end);
            ui.painter().rect_filled(rect, 2, palette.warning.gamma_multiply(0.35));
            if is_new {
                ui.scroll_to_rect(rect.expand(50.0), None);
            }
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        Sheet { file, findings, jump, toolkit }: Sheet,
    ) -> Option<Lookup> {
        let id = Id::unique(file);
        let before = self.finder.is_open.then(|| text.clone());
        let found = self.finder.show(ui, text);
        if before.is_some() && !self.finder.is_open {
            found.iter().for_each(|(span, _)| select(ui.ctx(), id, text, span));
            ui.memory_mut(|memory| memory.request_focus(id));
            // Or the editor would be left by the same key.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        before.filter(|before| before != text).into_iter().for_each(|before| mark_undo(ui.ctx(), file, &before));
        let mut lookup = self.keys(ui, file, text);
        let palette = Palette::of(ui);
        let placed: Vec<_> = findings
            .iter()
            .filter(|finding| finding.severity != Severity::Note)
            .filter_map(|finding| Some((finding.place.as_deref()?, *finding)))
            .take(200)
            .collect();
        let marked: Vec<(Span, Severity)> =
            placed.iter().map(|(place, finding)| (place.span.clone(), finding.severity)).collect();
        let mut laid_out = std::mem::take(&mut self.laid_out);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            if laid_out.2.text != text.as_str() || laid_out.0 != marked || laid_out.1 != palette.text {
                laid_out = (marked.clone(), palette.text, layout(text.as_str(), &marked, palette));
            }
            ui.painter().layout_job(laid_out.2.clone())
        };
        card(ui).inner_margin(4).show(ui, |ui| {
            let space = ui.available_size();
            ScrollArea::both().id_salt(file).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                let frame = egui::Frame::new().inner_margin(Margin { left: 46, right: 8, top: 6, bottom: 6 });
                let edit = TextEdit::multiline(text)
                    .id(id)
                    .code_editor()
                    .frame(frame)
                    .min_size(space)
                    .desired_width(space.x - 60.0);
                let output = edit.layouter(&mut layouter).show(ui);
                let response = named(output.response.response.clone(), &t!("editor"));
                label_rows(ui, &output, &placed);
                self.show_places(ui, &output, text, jump, found);
                if response.has_focus() || self.completion.is_open() {
                    let cursor = selection(ui.ctx(), id, text)
                        .filter(Span::is_empty)
                        .map(|span| (span.start, rect_at(&output, text, span.start).left_bottom()));
                    if let Some((span, name)) = self.completion.show(ui, &response, text, cursor, toolkit) {
                        text.replace_range(span.clone(), &name);
                        select(ui.ctx(), id, text, &(span.start + name.len()..span.start + name.len()));
                    }
                }
                lookup = lookup.take().or_else(|| self.point(ui, &output, text));
            });
        });
        self.laid_out = laid_out;
        lookup
    }
}

fn rect_at(output: &TextEditOutput, text: &str, offset: usize) -> Rect {
    output.galley.pos_from_cursor(cursor_at(text, offset)).translate(output.galley_pos.to_vec2())
}

/// Paints each row's number, and its gravest finding after it.
fn label_rows(ui: &Ui, output: &TextEditOutput, placed: &[(&Location, &Finding)]) {
    let palette = Palette::of(ui);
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
        let colour = finding.map_or(palette.muted.gamma_multiply(0.7), |finding| colour_of(finding.severity, palette));
        ui.painter().text(pos2(output.galley_pos.x - 12.0, row.center().y), Align2::RIGHT_CENTER, number, FONT, colour);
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
}
