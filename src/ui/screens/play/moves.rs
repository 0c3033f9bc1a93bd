//! The list of moves.

use eframe::egui::{Align, Button, Layout, RichText, Ui, ViewportCommand, vec2};

use crate::game::Side;
use crate::ui::model::{Action, FileTask, Model};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::subheading;

/// A long game is listed a page at a time, so that a frame costs the same however long it is.
const PAGE: usize = 200;

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) {
    let (table, palette) = (&model.table, Palette::of(ui));
    ui.separator();
    ui.horizontal(|ui| {
        subheading(ui, t!("moves"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| file_menu(ui, model, actions));
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().button_padding = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 24.0;
        let first = table.cursor().saturating_sub(1) / PAGE * PAGE;
        if first > 0 && ui.button(t!("earlier-moves")).clicked() {
            actions.push(Action::GoTo(first));
        }
        for (place, played) in table.record().moves.iter().enumerate().skip(first).take(PAGE) {
            let is_mistake = model.analysis.review.get().into_iter().flatten().any(|mistake| mistake.cursor == place);
            let colour = if is_mistake { palette.bad } else { palette.mark(Side::BOTH[place % 2]) };
            let label = RichText::new(format!("{}. {played}{}", place + 1, if is_mistake { "?" } else { "" }));
            let is_shown = place + 1 == table.cursor();
            let button = Button::selectable(is_shown, if is_shown { label } else { label.color(colour) });
            actions.extend(
                ui.add_enabled(place + 1 < table.plies().len(), button).clicked().then_some(Action::GoTo(place + 1)),
            );
        }
        let next = first + PAGE + 1;
        if next < table.plies().len() && ui.button(t!("later-moves")).clicked() {
            actions.push(Action::GoTo(next));
        }
    });
}

fn file_menu(ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) {
    ui.menu_button(t!("more"), |ui| {
        for (name, action) in [
            (t!("open-game"), Action::AskForFile(FileTask::Open)),
            (t!("save-game"), Action::AskForFile(FileTask::Save)),
            (t!("export-psq"), Action::AskForFile(FileTask::Export)),
            (t!("copy-moves"), Action::CopyMoves),
            (t!("reset-score"), Action::ResetScore),
        ] {
            if model.can_export() || !matches!(action, Action::AskForFile(FileTask::Export)) {
                actions.extend(ui.button(name).clicked().then_some(action));
            }
        }
        if ui.button(t!("paste-moves")).clicked() {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
    });
}
