//! Find and replace, in a bar above the editor.

use eframe::egui::{Button, Key, Modifiers, Response, TextEdit, Ui};

use crate::platform::files::MAX_FILE_BYTES;
use crate::syntax::lexer::Span;
use crate::ui::parts::icons::Icon;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, caption, icon_button, named};
use crate::workshop::editing::{find, replace};

#[derive(Default)]
pub struct Finder {
    pub is_open: bool,
    wants_focus: bool,
    wanted: String,
    replacement: String,
    /// Which match is the current one.
    place: usize,
}

fn field(ui: &mut Ui, text: &mut String, name: String) -> Response {
    let edit = TextEdit::singleline(text)
        .hint_text(&name)
        .desired_width(110.0)
        .margin(6)
        .background_color(Palette::of(ui).surface);
    named(ui.add(edit), &name)
}

impl Finder {
    pub fn open(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    /// Gives the current match, and whether it has just become that.
    pub fn show(&mut self, ui: &mut Ui, text: &mut String) -> Option<(Span, bool)> {
        if [Key::F, Key::H].into_iter().any(|key| ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))) {
            self.open();
        }
        if !self.is_open {
            return None;
        }
        let bar = ui.horizontal_wrapped(|ui| {
            let wanted = field(ui, &mut self.wanted, t!("find"));
            let (mut found, mut is_new) = (find(text, &self.wanted), wanted.changed());
            let (count, pressed) =
                (found.len().max(1), |key| wanted.lost_focus() && ui.input(|input| input.key_pressed(key)));
            let (entered, backwards) = (pressed(Key::Enter), ui.input(|input| input.modifiers.shift));
            if entered || (self.wants_focus && !ui.input(|input| input.pointer.any_click())) {
                self.wants_focus = false;
                wanted.request_focus();
            }
            if ui.add_enabled(!found.is_empty(), Button::new(t!("find-next"))).clicked() || entered {
                (self.place, is_new) = (self.place + if backwards { count - 1 } else { 1 }, true);
            }
            self.place = if wanted.changed() { 0 } else { self.place % count };
            announce(&caption(ui, format!("{} / {}", found.len().min(self.place + 1), found.len())));
            let replacement = field(ui, &mut self.replacement, t!("replace-with"));
            let escaped =
                (wanted.lost_focus() || replacement.lost_focus()) && ui.input(|input| input.key_pressed(Key::Escape));
            let fits = !found.is_empty() && found.len() * self.replacement.len() <= MAX_FILE_BYTES;
            let [one, all] =
                [t!("replace"), t!("replace-all")].map(|name| ui.add_enabled(fits, Button::new(name)).clicked());
            if one || all {
                let after = found[self.place].start + self.replacement.len();
                *text = replace(text, if all { &found } else { &found[self.place..=self.place] }, &self.replacement);
                (found, is_new) = (find(text, &self.wanted), true);
                self.place = found.iter().position(|span| span.start >= after).unwrap_or(0);
            }
            self.is_open = !icon_button(ui, Icon::Close, &t!("close"), true).clicked() && !escaped;
            Some((found.get(self.place)?.clone(), is_new))
        });
        bar.inner
    }
}
