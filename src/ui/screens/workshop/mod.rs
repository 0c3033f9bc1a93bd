//! The rule workshop: an editor beside a live board.

mod console;
mod editor;
mod examples;
mod study;
mod verdict;

use eframe::egui::{self, Button, Margin, Panel, RichText, ScrollArea, Ui};

pub use self::editor::highlight;
use super::play;
use crate::game::Search;
use crate::storage::settings::Settings;
use crate::syntax::{Finding, Severity};
use crate::ui::model::{Action, Dialog, Model, Pane, Workshop};
use crate::ui::parts::board::BoardState;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, caption, code, muted, panel_frame, primary, scrolling, segments};
use crate::workshop::draft::Draft;

const MOST_LISTED: usize = 100;

/// What the workshop's screen remembers between frames.
#[derive(Default)]
pub struct Desk {
    editor: editor::Editor,
    /// The byte to put the cursor at in the next frame, when the model has the tab and text that it is in.
    jump: Option<usize>,
    console_wants_focus: bool,
}

pub fn show(ui: &mut Ui, model: &Model, board: &mut BoardState, desk: &mut Desk, actions: &mut Vec<Action>) {
    let jump = desk.jump.take();
    let space = ui.available_size();
    let frame = panel_frame(ui, Margin { left: 2, right: 12, top: 10, bottom: 4 });
    Panel::right("trial")
        .exact_size((space.x * 0.36).clamp(262.0, 900.0))
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| {
            scrolling(ui, ScrollArea::vertical().auto_shrink(false), |ui| {
                verdict::show(ui, &model.workshop.comparison, actions);
                let side = ui.available_width().min(ui.available_height() - 140.0).max(190.0);
                ui.allocate_ui(egui::vec2(ui.available_width(), side), |ui| play::position(ui, model, board, actions));
                play::status(ui, model, board, false);
                play::buttons(ui, model, board, actions);
            });
        });
    actions.push(Action::PointAt(board.pointed));
    let frame = panel_frame(ui, Margin { left: 12, right: 10, top: 4, bottom: 8 });
    Panel::bottom("panes")
        .exact_size((space.y * if model.workshop.pane == Pane::Study { 0.66 } else { 0.34 }).max(110.0))
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| panes(ui, model, desk, actions));
    egui::CentralPanel::default().frame(panel_frame(ui, Margin { left: 12, right: 10, top: 10, bottom: 4 })).show(
        ui,
        |ui| {
            toolbar(ui, model, desk, actions);
            let Workshop { drafts, tab, report: (findings, texts), .. } = &model.workshop;
            match &drafts[*tab] {
                Ok(draft) => {
                    conflict(ui, draft, actions);
                    let file = draft.label();
                    let marked: Vec<&Finding> =
                        findings.iter().filter(|finding| finding.file == file && texts[*tab] == draft.text).collect();
                    let mut text = draft.text.clone();
                    desk.editor.show(ui, &file, &mut text, &marked, jump);
                    actions.extend((text != draft.text).then_some(Action::SetDraft(*tab, text)));
                }
                Err(error) => _ = muted(ui, format!("{error:#}")),
            }
        },
    );
}

fn toolbar(ui: &mut Ui, model: &Model, desk: &mut Desk, actions: &mut Vec<Action>) {
    let workshop = &model.workshop;
    let names = [model.table.game().file_name(), crate::rules::MINIMAX.into()];
    let tabs = [0, 1].map(|tab| {
        let is_unsaved = workshop.drafts[tab].as_ref().is_ok_and(Draft::is_unsaved);
        (tab, format!("{}{}", names[tab].trim_start_matches("games/"), if is_unsaved { " •" } else { "" }))
    });
    ui.horizontal_wrapped(|ui| {
        ui.allocate_ui(egui::vec2(ui.available_width().min(280.0), 30.0), |ui| {
            actions.extend(segments(ui, &t!("file"), workshop.tab, &tabs).map(Action::ShowTab));
        });
        let Ok(draft) = &workshop.drafts[workshop.tab] else { return };
        let save = if draft.is_unsaved() { primary(ui, t!("save")) } else { ui.button(t!("save")) };
        actions.extend(save.on_hover_text(draft.label()).clicked().then_some(Action::SaveDraft));
        let examples = model.table.rules().map(|rules| examples::for_rules(rules)).unwrap_or_default();
        if workshop.tab == 0 && !examples.is_empty() {
            ui.menu_button(t!("examples"), |ui| {
                for (name, clauses) in examples {
                    if ui.add_enabled(!draft.text.contains(&clauses), Button::new(&name)).clicked() {
                        editor::mark_undo(ui.ctx(), &draft.label(), &draft.text);
                        let text = format!("{}\n\n% {name}.\n{clauses}\n", draft.text.trim_end());
                        desk.jump = Some(text.len());
                        actions.extend([Action::SetDraft(workshop.tab, text), Action::SaveDraft]);
                    }
                }
            });
        }
        ui.menu_button(t!("more"), |ui| {
            let ask_for_title = Action::Ask(Dialog::NewGame { title: String::new(), problem: None });
            actions.extend(ui.button(t!("copy-game")).clicked().then_some(ask_for_title));
            if ui.add_enabled(draft.can_restore(), Button::new(t!("restore-original"))).clicked() {
                actions.push(Action::RestoreOriginal);
            }
        });
    });
    if workshop.tab == 1 && model.table.cpu().is_some_and(|cpu| cpu.search(model.settings.search) == Search::Compiled) {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(Palette::of(ui).warning, t!("minimax-not-playing"));
            if ui.button(t!("use-minimax")).clicked() {
                actions.push(Action::SetSettings(Settings { search: Some(Search::Prolog), ..model.settings.clone() }));
            }
        });
    }
}

fn conflict(ui: &mut Ui, draft: &Draft, actions: &mut Vec<Action>) {
    if draft.has_conflict() {
        announce(&ui.colored_label(Palette::of(ui).warning, t!("conflict")));
        ui.horizontal_wrapped(|ui| {
            actions.extend(ui.button(t!("keep-mine")).clicked().then_some(Action::KeepMine));
            actions.extend(ui.button(t!("take-theirs")).clicked().then_some(Action::TakeTheirs));
        });
    }
}

fn panes(ui: &mut Ui, model: &Model, desk: &mut Desk, actions: &mut Vec<Action>) {
    let workshop = &model.workshop;
    let problems = workshop.report.0.iter().filter(|finding| finding.severity != Severity::Note).count();
    let panes = [
        (Pane::Problems, t!("pane-problems", count = problems)),
        (Pane::Console, t!("pane-console")),
        (Pane::Output, t!("pane-output")),
        (Pane::Study, t!("pane-study")),
    ];
    let picked = segments(ui, &t!("pane"), workshop.pane, &panes);
    actions.extend(picked.map(Action::ShowPane));
    desk.console_wants_focus |= picked == Some(Pane::Console);
    let area = ScrollArea::vertical().id_salt(workshop.pane as u8).auto_shrink(false).min_scrolled_height(0.0);
    match workshop.pane {
        Pane::Problems => scrolling(ui, area, |ui| problems_list(ui, workshop, desk, actions)),
        Pane::Console => console::show(ui, area, model, &mut desk.console_wants_focus, actions),
        Pane::Study => study::show(ui, area, model, actions),
        Pane::Output if workshop.output.is_empty() => _ = muted(ui, t!("no-output")),
        Pane::Output => scrolling(ui, area.stick_to_bottom(true), |ui| _ = code(ui, &workshop.output)),
    }
}

fn problems_list(ui: &mut Ui, workshop: &Workshop, desk: &mut Desk, actions: &mut Vec<Action>) {
    let findings = &workshop.report.0;
    if findings.is_empty() {
        muted(ui, if workshop.checking.is_some() { t!("checking") } else { t!("no-problems") });
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
    ui.spacing_mut().interact_size.y = 20.0;
    for finding in findings.iter().take(MOST_LISTED) {
        let name = finding.file.rsplit(std::path::is_separator).next().unwrap_or_default();
        let line = finding.line().map(|line| format!(":{line}")).unwrap_or_default();
        let label = RichText::new(format!("{name}{line}: {}", finding.message))
            .color(editor::colour_of(finding.severity, Palette::of(ui)));
        if ui.add(Button::new(label).frame_when_inactive(false).wrap()).clicked() {
            let tab = workshop
                .drafts
                .iter()
                .position(|draft| draft.as_ref().is_ok_and(|draft| draft.label() == finding.file));
            if let (Some(tab), Some(place)) = (tab, &finding.place) {
                actions.push(Action::ShowTab(tab));
                desk.jump = Some(place.span.start);
            }
        }
        finding.help.iter().for_each(|help| _ = ui.indent(help, |ui| caption(ui, help)));
    }
}
