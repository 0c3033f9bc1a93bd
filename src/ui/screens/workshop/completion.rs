//! The names that the one being typed may become.

use eframe::egui::{Area, Button, Event, Frame, Id, Key, Modifiers, Order, Pos2, Response, RichText, Ui, vec2};

use crate::rules::Toolkit;
use crate::rules::reference::ENTRIES;
use crate::syntax::lexer::Span;
use crate::workshop::editing::{completions, name_at};

const MOST_SHOWN: usize = 8;
/// In bytes. For a shorter start, the list must be asked for.
const SHORTEST: usize = 3;

#[derive(Default)]
pub struct Completion {
    typed: Span,
    names: Vec<String>,
    chosen: usize,
    /// The user has asked for the list, or moved in it. Until then, Enter starts a new line.
    is_wanted: bool,
}

impl Completion {
    pub fn is_open(&self) -> bool {
        !self.names.is_empty()
    }

    /// Gives the rest of the name that Tab or Enter accepts.
    pub fn keys(&mut self, ui: &Ui) -> Option<String> {
        // Letters that come in the same frame have made the list stale.
        let is_typing = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
        let count = Some(self.names.len()).filter(|&count| count > 0 && !is_typing)?;
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp));
        self.chosen = (self.chosen + count + usize::from(down) - usize::from(up)) % count;
        self.is_wanted |= down || up;
        (pressed(Key::Tab) || (self.is_wanted && pressed(Key::Enter)))
            .then(|| std::mem::take(&mut self.names)[self.chosen][self.typed.len()..].into())
    }

    /// Gives what a click on a name replaces, and with what.
    pub fn show(
        &mut self,
        ui: &Ui,
        field: &Response,
        text: &str,
        cursor: Option<(usize, Pos2)>,
        toolkit: Option<&Toolkit>,
    ) -> Option<(Span, String)> {
        let is_asked = ui.input(|input| input.modifiers.ctrl && input.key_pressed(Key::Space));
        let has_typed =
            field.changed() && ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
        if let Some((offset, _)) = cursor.filter(|_| is_asked || has_typed) {
            self.typed = name_at(text, offset)
                .filter(|name| name.end == offset && (is_asked || name.len() >= SHORTEST))
                .unwrap_or(0..0);
            let library = toolkit.into_iter().flat_map(|toolkit| &toolkit.before_game);
            self.names =
                if self.typed.is_empty() { vec![] } else { completions(&text[self.typed.clone()], text, library) };
            self.names.truncate(MOST_SHOWN);
            (self.chosen, self.is_wanted) = (0, is_asked);
        }
        let is_dismissed = self.is_open() && ui.input(|input| input.key_pressed(Key::Escape));
        if is_dismissed {
            field.request_focus();
        }
        let is_current =
            |(offset, _): &(usize, Pos2)| *offset == self.typed.end && text.is_char_boundary(self.typed.start);
        let Some((_, below)) = cursor.filter(is_current).filter(|_| self.is_open() && !is_dismissed) else {
            self.names.clear();
            return None;
        };
        let list = Area::new(Id::unique("completion")).order(Order::Foreground).fixed_pos(below).show(ui.ctx(), |ui| {
            let list = Frame::popup(ui.style()).inner_margin(2).show(ui, |ui| {
                let spacing = ui.spacing_mut();
                (spacing.item_spacing.y, spacing.button_padding, spacing.interact_size.y) = (0.0, vec2(6.0, 2.0), 20.0);
                let is_clicked = |(place, name): &(usize, &String)| {
                    let usage =
                        ENTRIES.iter().find(|entry| entry.name == *name).map_or(name.as_str(), |entry| entry.usage);
                    ui.add(Button::selectable(*place == self.chosen, RichText::new(usage).monospace())).clicked()
                };
                self.names.iter().enumerate().filter(is_clicked).last().map(|(_, name)| name.clone())
            });
            list.inner
        });
        if list.inner.is_some() || (!field.has_focus() && !list.response.contains_pointer()) {
            self.names.clear();
        }
        list.inner.inspect(|_| field.request_focus()).map(|name| (self.typed.clone(), name))
    }
}
