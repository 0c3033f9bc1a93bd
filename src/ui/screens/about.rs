//! What tictaclog is, and what it is made of.

use eframe::egui::Ui;

use crate::ui::parts::widgets::{heading, muted, page, subheading};

pub fn show(ui: &mut Ui) {
    page(ui, "about", 680.0, |ui| {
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
