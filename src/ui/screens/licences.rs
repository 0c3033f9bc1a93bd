//! The notices of the libraries and fonts, which `packaging/notices.py` gathers.

use eframe::egui::{CollapsingHeader, TextStyle, TextWrapMode, Ui, WidgetText};

use crate::platform::files::licence_notices;
use crate::ui::parts::widgets::{announce, code, muted};

/// The line before each notice.
const RULE: &str = "\n========\n";

#[derive(Default)]
pub struct Licences(Option<String>);

impl Licences {
    pub fn show(&mut self, ui: &mut Ui) {
        self.0 = self.0.take().or_else(licence_notices);
        let Some(text) = &self.0 else { return drop(muted(ui, t!("no-licences"))) };
        let mut parts = text.split(RULE);
        announce(&ui.label(parts.next().unwrap_or_default().trim()));
        let width = ui.available_width() - 2.0 * ui.spacing().indent;
        for (place, (holders, notice)) in parts.filter_map(|part| part.split_once('\n')).enumerate() {
            let title = WidgetText::from(holders).into_galley(ui, Some(TextWrapMode::Wrap), width, TextStyle::Body);
            CollapsingHeader::new(title).id_salt(place).show(ui, |ui| code(ui, notice.trim()));
        }
    }
}
