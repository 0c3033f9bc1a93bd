//! The rule workshop: an editor beside a live board.

mod colours;
mod completion;
mod console;
mod desk;
mod editor;
mod examples;
mod finder;
mod problems;
mod study;
mod tree;
mod verdict;
mod why;

use eframe::egui::{self, Button, Margin, Panel, RichText, ScrollArea, Ui};

pub use self::colours::highlight;
pub use self::desk::Desk;
use self::editor::{Lookup, Sheet};
use super::play;
use crate::game::SearchKind;
use crate::rules::reference::Wanted;
use crate::storage::settings::Settings;
use crate::syntax::{Finding, Severity};
use crate::ui::cause;
use crate::ui::model::{Dialog, Model, Pane, Titled, UiAction, Workshop};
use crate::ui::parts::board::BoardState;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::is_narrow;
use crate::ui::parts::widgets::{announce, code, muted, panel_frame, primary, scrolling, segments};
use crate::workshop::draft::Draft;

pub fn show(ui: &mut Ui, model: &Model, board: &mut BoardState, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    if is_narrow(ui) {
        Panel::top("view")
            .frame(panel_frame(ui, Margin { left: 12, right: 10, top: 6, bottom: 0 }))
            .show_separator_line(false)
            .show(ui, |ui| {
                let views = [(false, t!("view-editor")), (true, t!("view-board"))];
                desk.shows_board = segments(ui, &t!("view"), desk.shows_board, &views).unwrap_or(desk.shows_board);
            });
        if desk.shows_board {
            egui::CentralPanel::default().frame(panel_frame(ui, 10)).show(ui, |ui| trial(ui, model, board, actions));
            desk.shows_board = !actions.iter().any(|action| matches!(action, UiAction::AskWhy(_)));
            return actions.push(UiAction::PointAt(board.pointed));
        }
    }
    let (jump, space) = (desk.jump.take(), ui.available_size());
    if !is_narrow(ui) {
        Panel::right("trial")
            .default_size((space.x * 0.36).clamp(262.0, 900.0))
            .size_range(220.0..=(space.x - 340.0).max(220.0))
            .frame(panel_frame(ui, Margin { left: 10, right: 12, top: 10, bottom: 4 }))
            .show(ui, |ui| trial(ui, model, board, actions));
    }
    actions.push(UiAction::PointAt(board.pointed));
    // Each kind of pane keeps the height that it was dragged to.
    let is_tall = matches!(model.workshop.pane, Pane::Study | Pane::Tree);
    let least_for_editor = if desk.editor.finder.is_open { 220.0 } else { 100.0 };
    Panel::bottom(("panes", is_tall))
        .resizable(true)
        .default_size(space.y * if is_tall { 0.6 } else { 0.34 })
        .size_range(90.0..=(space.y - least_for_editor).max(90.0))
        .frame(panel_frame(ui, Margin { left: 12, right: 10, top: 8, bottom: 8 }))
        .show(ui, |ui| {
            ui.set_min_height(ui.available_height());
            panes(ui, model, desk, actions);
        });
    let frame = panel_frame(ui, Margin { left: 12, right: 10, top: 10, bottom: 8 });
    egui::CentralPanel::default().frame(frame).show(ui, |ui| writing(ui, model, desk, jump, actions));
}

fn trial(ui: &mut Ui, model: &Model, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    scrolling(ui, ScrollArea::vertical().auto_shrink(false), |ui| {
        verdict::show(ui, &model.workshop.comparison, actions);
        let tallest = if is_narrow(ui) { ui.available_height() } else { ui.available_height() - 160.0 };
        let side = ui.available_width().min(tallest).max(190.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), side), |ui| play::position(ui, model, board, actions));
        play::status(ui, model, board, false, actions);
        play::buttons(ui, model, board, actions);
        play::training::show(ui, model, actions);
    });
}

fn writing(ui: &mut Ui, model: &Model, desk: &mut Desk, jump: Option<usize>, actions: &mut Vec<UiAction>) {
    let Workshop { drafts, tab, report: (checkup, texts), .. } = &model.workshop;
    let toolkit = model.table.rules().map(|rules| &**rules.toolkit());
    let lookup = if let Some(source) = desk.reading.clone() {
        ui.horizontal_wrapped(|ui| {
            desk.reading.take_if(|_| primary(ui, t!("back")).clicked());
            muted(ui, t!("read-only", file = source.name.as_str()));
        });
        desk.editor.show(ui, &mut source.text.clone(), Sheet { file: &source.name, findings: &[], jump, toolkit: None })
    } else {
        toolbar(ui, model, desk, actions);
        let Ok(draft) = drafts[*tab].as_ref().map_err(|error| muted(ui, cause::why(error))) else { return };
        conflict(ui, draft, actions);
        let (file, mut text) = (draft.label(), draft.text.clone());
        let findings: Vec<&Finding> =
            checkup.findings.iter().filter(|finding| finding.file == file && texts[*tab] == text).collect();
        let lookup = desk.editor.show(ui, &mut text, Sheet { file: &file, findings: &findings, jump, toolkit });
        actions.extend((text != draft.text).then_some(UiAction::SetDraft(*tab, text)));
        lookup
    };
    match lookup {
        Some(Lookup::Definition(name)) => desk.go_to_definition(&name, model, actions),
        Some(Lookup::Hovered(name)) => explain(ui, &name, model, desk),
        None => {}
    }
}

/// Waits for the pointer to rest, since reading the files takes a moment.
fn explain(ui: &Ui, name: &str, model: &Model, desk: &Desk) {
    let wait = ui.style().interaction.tooltip_delay - ui.input(|input| input.pointer.time_since_last_movement());
    if wait > 0.0 {
        return ui.ctx().request_repaint_after_secs(wait);
    }
    if ui.input(|input| {
        input.events.is_empty() && input.pointer.time_since_last_click() > input.pointer.time_since_last_movement()
    }) && let Some(help) = desk.with_files(model, |files| Wanted(name, None).help(files))
    {
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            egui::Id::unique("help"),
            egui::PopupAnchor::Pointer,
        )
        .gap(14.0)
        .show(|ui| ui.label(RichText::new(help).monospace()));
    }
}

fn toolbar(ui: &mut Ui, model: &Model, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let workshop = &model.workshop;
    let names = [model.table.game().file_name(), crate::rules::MINIMAX.into()];
    let tabs = [0, 1].map(|tab| {
        let is_unsaved = workshop.drafts[tab].as_ref().is_ok_and(|draft| !draft.is_kept());
        (tab, format!("{}{}", names[tab].trim_start_matches("games/"), if is_unsaved { " •" } else { "" }))
    });
    ui.horizontal_wrapped(|ui| {
        ui.allocate_ui(egui::vec2((ui.available_width() - 150.0).clamp(150.0, 280.0), 30.0), |ui| {
            actions.extend(segments(ui, &t!("file"), workshop.tab, &tabs).map(UiAction::ShowTab));
        });
        let Ok(draft) = &workshop.drafts[workshop.tab] else { return };
        let save = if draft.is_kept() { ui.button(t!("save")) } else { primary(ui, t!("save")) };
        actions.extend(save.on_hover_text(draft.label()).clicked().then_some(UiAction::SaveDraft));
        let has_room = ui.available_size_before_wrap().x > 190.0;
        if has_room {
            examples_menu(ui, model, draft, desk, actions);
        }
        ui.menu_button(t!("more"), |ui| {
            if !has_room {
                examples_menu(ui, model, draft, desk, actions);
            }
            if ui.button(t!("find-replace")).clicked() {
                desk.editor.finder.open();
            }
            for (name, titled) in [(t!("copy-game"), Titled::Copy), (t!("empty-game"), Titled::Empty)] {
                actions.extend(ui.button(name).clicked().then(|| UiAction::Ask(Dialog::new_game(titled))));
            }
            #[cfg(web)]
            for (name, action) in [
                (t!("download"), UiAction::Run(crate::ui::model::Errand::DownloadDraft)),
                (t!("share"), UiAction::Share),
            ] {
                actions.extend(ui.button(name).clicked().then_some(action));
            }
            actions.extend(ui.button(t!("backups")).clicked().then_some(UiAction::ShowBackups));
            if ui.add_enabled(draft.can_restore(), Button::new(t!("restore-original"))).clicked() {
                actions.push(UiAction::RestoreOriginal);
            }
        });
    });
    if workshop.tab == 1
        && model.table.cpu().is_some_and(|cpu| cpu.search(model.settings.search) == SearchKind::Compiled)
    {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(Palette::of(ui).warning, t!("minimax-not-playing"));
            if ui.button(t!("use-minimax")).clicked() {
                actions.push(UiAction::SetSettings(Settings {
                    search: Some(SearchKind::Prolog),
                    ..model.settings.clone()
                }));
            }
        });
    }
}

fn examples_menu(ui: &mut Ui, model: &Model, draft: &Draft, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let workshop = &model.workshop;
    let examples = model.table.rules().map(|rules| examples::for_rules(rules)).unwrap_or_default();
    if workshop.tab == 0 && !examples.is_empty() {
        ui.menu_button(t!("examples"), |ui| {
            for (name, clauses) in examples {
                if ui.add_enabled(!draft.text.contains(&clauses), Button::new(&name)).clicked() {
                    editor::mark_undo(ui.ctx(), &draft.label(), &draft.text);
                    let text = format!("{}\n\n% {name}.\n{clauses}\n", draft.text.trim_end());
                    desk.jump = Some(text.len());
                    actions.extend([UiAction::SetDraft(workshop.tab, text), UiAction::SaveDraft]);
                }
            }
        });
    }
}

fn conflict(ui: &mut Ui, draft: &Draft, actions: &mut Vec<UiAction>) {
    if draft.has_conflict() {
        announce(&ui.colored_label(Palette::of(ui).warning, t!("conflict")));
        ui.horizontal_wrapped(|ui| {
            actions.extend(ui.button(t!("keep-mine")).clicked().then_some(UiAction::KeepMine));
            actions.extend(ui.button(t!("take-theirs")).clicked().then_some(UiAction::TakeTheirs));
        });
    }
}

fn panes(ui: &mut Ui, model: &Model, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let workshop = &model.workshop;
    let problems = workshop.report.0.findings.iter().filter(|finding| finding.severity != Severity::Note).count();
    let panes = [
        (Pane::Problems, t!("pane-problems", count = problems)),
        (Pane::Console, t!("pane-console")),
        (Pane::Why, t!("pane-why")),
        (Pane::Tree, t!("pane-tree")),
        (Pane::Output, t!("pane-output")),
        (Pane::Study, t!("pane-study")),
    ];
    let picked = segments(ui, &t!("pane"), workshop.pane, &panes);
    actions.extend(picked.map(UiAction::ShowPane));
    desk.console_wants_focus |= picked == Some(Pane::Console);
    let area = ScrollArea::vertical().id_salt(workshop.pane as u8).auto_shrink(false).min_scrolled_height(0.0);
    match workshop.pane {
        Pane::Problems => scrolling(ui, area, |ui| problems::show(ui, workshop, desk, actions)),
        Pane::Why => scrolling(ui, area, |ui| why::show(ui, model, desk, actions)),
        Pane::Tree => tree::show(ui, model, &mut desk.outline, actions),
        Pane::Console => console::show(ui, area, model, desk, actions),
        Pane::Study => study::show(ui, area, model, actions),
        Pane::Output if workshop.output.is_empty() => _ = muted(ui, t!("no-output")),
        Pane::Output => scrolling(ui, area.stick_to_bottom(true), |ui| _ = code(ui, &workshop.output)),
    }
}
