//! Choosing how well the CPU plays.

use eframe::egui::Ui;

use crate::game::Level;
use crate::ui::model::UiAction;
use crate::ui::parts::widgets::{caption, choice, segments};
use crate::ui::text;

/// The numbered levels appear once one of them is in force.
pub fn show(ui: &mut Ui, before: Level, may_be_classic: bool, actions: &mut Vec<UiAction>) {
    let mut level = before;
    choice(ui, &t!("level"), &mut level, &Level::NAMED.map(|level| (level, text::level(level))));
    match before {
        Level::Plies(_) => level = segments(ui, &t!("level-numbered"), before, &numbered()).unwrap_or(level),
        Level::Max if may_be_classic => _ = caption(ui, t!("level-max-note")),
        _ => {}
    }
    actions.extend((level != before).then_some(UiAction::SetLevel(level)));
}

pub fn numbered() -> Vec<(Level, String)> {
    (1..=9).map(Level::Plies).map(|level| (level, text::level(level))).collect()
}
