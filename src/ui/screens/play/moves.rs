//! The list of moves.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Align, Button, FontId, Layout, Rect, Ui, Vec2, ViewportCommand, vec2};

use crate::game::Mark;
use crate::ui::model::{Dialog, FileTask, Model, UiAction};
use crate::ui::parts::marks::{Pen, is_restyled};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::subheading;
use crate::ui::text;

/// A long game is listed a page at a time, so that a frame costs the same however long it is.
const PAGE: usize = 200;
const BADGE: f32 = 14.0;

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let (table, palette) = (&model.table, Palette::of(ui));
    ui.separator();
    ui.horizontal(|ui| {
        subheading(ui, t!("moves"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            file_menu(ui, model, actions);
            actions.extend(ui.button(t!("share")).clicked().then_some(UiAction::Share));
        });
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().button_padding = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 24.0;
        let first = table.cursor().saturating_sub(1) / PAGE * PAGE;
        if first > 0 && ui.button(t!("earlier-moves")).clicked() {
            actions.push(UiAction::GoTo(first));
        }
        for place in (first..table.record().moves.len()).take(PAGE) {
            let is_mistake = model.analysis.mistakes().iter().any(|mistake| mistake.cursor == place);
            let (is_shown, fits) = (place + 1 == table.cursor(), place + 1 < table.plies().len());
            let mover = table.plies().get(place + 1).map(|ply| ply.state.mover).zip(table.rules());
            // Black and white are no colours for text, so such a side is told by its piece.
            let badge = mover.filter(|(side, rules)| is_restyled(&rules.layout.style, *side));
            let colour = match mover {
                Some(_) if is_mistake && !is_shown => palette.bad,
                Some((side, rules)) if badge.is_none() && !is_shown => palette.side(&rules.layout.style, side),
                _ => palette.text,
            };
            let mut label = LayoutJob::default();
            label.append(
                &format!("{} {}{}", table.move_number(place), table.written(place), if is_mistake { "?" } else { "" }),
                if badge.is_some() { BADGE } else { 0.0 },
                TextFormat::simple(FontId::proportional(14.0), colour),
            );
            let button = ui.add_enabled(fits, Button::selectable(is_shown, label));
            if let Some((side, rules)) = badge {
                let square = Rect::from_center_size(button.rect.left_center() + vec2(11.0, 0.0), Vec2::splat(BADGE));
                Pen::new(ui.painter(), palette, &rules.layout.style).piece(square, Mark::Of(side));
            }
            if let Some((side, rules)) = mover {
                ui.ctx().accesskit_node_builder(button.id, |node| node.set_description(text::side(&rules.about, side)));
            }
            actions.extend(button.clicked().then_some(UiAction::GoTo(place + 1)));
        }
        let next = first + PAGE + 1;
        if next < table.plies().len() && ui.button(t!("later-moves")).clicked() {
            actions.push(UiAction::GoTo(next));
        }
    });
}

fn file_menu(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    ui.menu_button(t!("more"), |ui| {
        let exports = model
            .export_formats()
            .map(|own| (t!("export", extension = own), UiAction::AskForFile(FileTask::Export(own))));
        let items = [
            (t!("friend-begin"), UiAction::SendToFriend),
            (t!("puzzle"), UiAction::FindPuzzle(model.puzzle_depth)),
            (t!("set-up"), UiAction::SetUp),
            (t!("open-game"), UiAction::AskForFile(FileTask::Open)),
            (t!("save-game"), UiAction::AskForFile(FileTask::Save)),
            (t!("save-picture"), UiAction::AskForFile(FileTask::Picture)),
        ];
        let later = [
            (t!("copy-moves"), UiAction::CopyMoves),
            (t!("backups"), UiAction::ShowBackups),
            (t!("reset-score"), UiAction::Ask(Dialog::ResetScore)),
        ];
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 28.0);
        for (name, action) in items.into_iter().chain(exports).chain(later) {
            actions.extend(ui.button(name).clicked().then_some(action));
        }
        if model.can_train() && ui.button(t!("train")).clicked() {
            actions.push(UiAction::Train);
        }
        if ui.button(t!("paste-moves")).clicked() {
            #[cfg(web)]
            actions.push(UiAction::Run(crate::ui::model::Errand::Paste));
            #[cfg(not(web))]
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
    });
}
