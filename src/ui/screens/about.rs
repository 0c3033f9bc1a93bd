//! What tictaclog is, and its manual.

use eframe::egui::Ui;

use super::manual;
use crate::ui::parts::widgets::{heading, muted, page, subheading};

/// `open` is the page of the manual that is being read.
pub fn show(ui: &mut Ui, open: &mut Option<usize>) {
    page(ui, &format!("about {open:?}"), 820.0, |ui| {
        let pages = manual::pages();
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(open, None, "tictaclog");
            pages.iter().zip(0..).for_each(|((title, _), place)| _ = ui.selectable_value(open, Some(place), title));
        });
        if let Some(place) = *open {
            *open = manual::show(ui, pages[place].1).or(*open);
            return;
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
