//! What tictaclog is, and its manual.

use eframe::egui::Ui;

use super::licences::Licences;
use super::manual;
use crate::ui::parts::widgets::{heading, muted, page, subheading};

#[derive(Default)]
pub struct Reading {
    /// Of the manual. The one after its last has the licences.
    page: Option<usize>,
    licences: Licences,
}

pub fn show(ui: &mut Ui, Reading { page: open, licences }: &mut Reading) {
    page(ui, &format!("about {open:?}"), 820.0, |ui| {
        let pages = manual::pages();
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(open, None, "tictaclog");
            pages.iter().zip(0..).for_each(|((title, _), place)| _ = ui.selectable_value(open, Some(place), title));
            ui.selectable_value(open, Some(pages.len()), t!("licences"));
        });
        match open.map(|place| pages.get(place)) {
            Some(Some((_, markdown))) => return *open = manual::show(ui, markdown).or(*open),
            Some(None) => return licences.show(ui),
            None => {}
        }
        heading(ui, "tictaclog");
        muted(ui, t!("about-version", version = env!("CARGO_PKG_VERSION")));
        for (title, body) in [
            (t!("about-rules-title"), t!("about-rules")),
            (t!("about-cpu-title"), t!("about-cpu")),
            (t!("about-terminal-title"), t!("about-terminal")),
            (t!("about-credits-title"), t!("about-credits")),
        ] {
            ui.add_space(10.0);
            subheading(ui, title);
            ui.label(body);
        }
    });
}
