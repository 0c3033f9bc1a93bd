//! The workshop's layout.

use std::path::PathBuf;

use eframe::egui::{self, Button, Margin, Panel, RichText, ScrollArea, Ui};

use super::{Pane, Workshop, editor, examples};
use crate::rules::{Finding, Severity};
use crate::search::Search;
use crate::table::draft::Draft;
use crate::ui::action::Action;
use crate::ui::app::App;
use crate::ui::dialogs::Dialog;
use crate::ui::notices::Notice;
use crate::ui::play;
use crate::ui::theme::Palette;
use crate::ui::widgets::{announce, caption, code, muted, panel_frame, primary, scrolling, segments};

const MOST_LISTED: usize = 100;

pub fn show(ui: &mut Ui, app: &mut App, actions: &mut Vec<Action>) {
    let space = ui.available_size();
    let frame = panel_frame(ui, Margin { left: 2, right: 12, top: 10, bottom: 4 });
    Panel::right("trial")
        .exact_size((space.x * 0.36).clamp(262.0, 900.0))
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| {
            scrolling(ui, ScrollArea::vertical().auto_shrink(false), |ui| {
                app.workshop.comparison.show(ui);
                let side = ui.available_width().min(ui.available_height() - 140.0).max(190.0);
                ui.allocate_ui(egui::vec2(ui.available_width(), side), |ui| play::board(ui, app, actions));
                play::status(ui, app, false);
                play::buttons(ui, app, actions);
            });
        });
    app.study.point_at(&app.table, app.board.pointed);
    let frame = panel_frame(ui, Margin { left: 12, right: 10, top: 4, bottom: 8 });
    Panel::bottom("panes")
        .exact_size((space.y * 0.34).max(110.0))
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, |ui| panes(ui, app));
    egui::CentralPanel::default().frame(panel_frame(ui, Margin { left: 12, right: 10, top: 10, bottom: 4 })).show(
        ui,
        |ui| {
            toolbar(ui, app, actions);
            let Workshop { drafts, tab, editor, report: (findings, texts), .. } = &mut app.workshop;
            match &mut drafts[*tab] {
                Ok(draft) => {
                    conflict(ui, draft, &mut app.notices, actions);
                    let file = draft.label();
                    let marked: Vec<&Finding> =
                        findings.iter().filter(|finding| finding.file == file && texts[*tab] == draft.text).collect();
                    editor.show(ui, &file, &mut draft.text, &marked);
                }
                Err(error) => _ = muted(ui, format!("{error:#}")),
            }
        },
    );
}

fn toolbar(ui: &mut Ui, app: &mut App, actions: &mut Vec<Action>) {
    let workshop = &mut app.workshop;
    let names = [app.table.game().file_name(), crate::rules::MINIMAX.into()];
    let tabs = [0, 1].map(|tab| {
        let is_unsaved = workshop.drafts[tab].as_ref().is_ok_and(Draft::is_unsaved);
        (tab, format!("{}{}", names[tab].trim_start_matches("games/"), if is_unsaved { " •" } else { "" }))
    });
    ui.horizontal_wrapped(|ui| {
        ui.allocate_ui(egui::vec2(ui.available_width().min(280.0), 30.0), |ui| {
            workshop.tab = segments(ui, &t!("file"), workshop.tab, &tabs).unwrap_or(workshop.tab);
        });
        let Ok(draft) = &mut workshop.drafts[workshop.tab] else { return };
        let save = if draft.is_unsaved() { primary(ui, t!("save")) } else { ui.button(t!("save")) };
        actions.extend(save.on_hover_text(draft.label()).clicked().then_some(Action::SaveDraft));
        if let Some(rules) = app.table.rules().filter(|_| workshop.tab == 0) {
            ui.menu_button(t!("examples"), |ui| {
                for (name, clauses) in examples::for_rules(rules) {
                    if ui.add_enabled(!draft.text.contains(&clauses), Button::new(&name)).clicked() {
                        editor::mark_undo(ui.ctx(), &draft.label(), &draft.text);
                        draft.text = format!("{}\n\n% {name}.\n{clauses}\n", draft.text.trim_end());
                        workshop.editor.go_to(draft.text.len());
                        actions.push(Action::SaveDraft);
                    }
                }
            });
        }
        ui.menu_button(t!("more"), |ui| {
            actions.extend(
                ui.button(t!("copy-game"))
                    .clicked()
                    .then_some(Action::Ask(Dialog::NewGame { title: String::new(), problem: None })),
            );
            if ui.add_enabled(draft.can_restore(), Button::new(t!("restore-original"))).clicked() {
                backed_up(draft.restore(), &mut app.notices, actions);
            }
        });
    });
    if workshop.tab == 1 && app.table.cpu().is_some_and(|cpu| cpu.search(app.settings.search) == Search::Compiled) {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(Palette::of(ui).warning, t!("minimax-not-playing"));
            if ui.button(t!("use-minimax")).clicked() {
                app.settings.search = Some(Search::Prolog);
            }
        });
    }
}

fn conflict(ui: &mut Ui, draft: &mut Draft, notices: &mut Vec<Notice>, actions: &mut Vec<Action>) {
    if draft.has_conflict() {
        announce(&ui.colored_label(Palette::of(ui).warning, t!("conflict")));
        ui.horizontal_wrapped(|ui| {
            if ui.button(t!("keep-mine")).clicked() {
                backed_up(draft.keep_mine(), notices, actions);
            }
            if ui.button(t!("take-theirs")).clicked() {
                backed_up(draft.take_theirs(), notices, actions);
            }
        });
    }
}

fn backed_up(backup: anyhow::Result<PathBuf>, notices: &mut Vec<Notice>, actions: &mut Vec<Action>) {
    notices.push(backup.map_or_else(
        |error| Notice::failure(&error),
        |path| Notice::info(t!("backed-up", path = path.display().to_string())),
    ));
    actions.push(Action::Reload);
}

fn panes(ui: &mut Ui, app: &mut App) {
    let workshop = &mut app.workshop;
    let problems = workshop.report.0.iter().filter(|finding| finding.severity != Severity::Note).count();
    let panes = [
        (Pane::Problems, t!("pane-problems", count = problems)),
        (Pane::Console, t!("pane-console")),
        (Pane::Output, t!("pane-output")),
    ];
    let picked = segments(ui, &t!("pane"), workshop.pane, &panes);
    workshop.pane = picked.unwrap_or(workshop.pane);
    workshop.console.wants_focus |= picked == Some(Pane::Console);
    let area = ScrollArea::vertical().id_salt(workshop.pane as u8).auto_shrink(false).min_scrolled_height(0.0);
    match workshop.pane {
        Pane::Problems => scrolling(ui, area, |ui| problems_list(ui, workshop)),
        Pane::Console => workshop.console.show(ui, area, &app.table, &workshop.waker),
        Pane::Output if workshop.output.is_empty() => _ = muted(ui, t!("no-output")),
        Pane::Output => scrolling(ui, area.stick_to_bottom(true), |ui| _ = code(ui, &workshop.output)),
    }
}

fn problems_list(ui: &mut Ui, workshop: &mut Workshop) {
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
                workshop.tab = tab;
                workshop.editor.go_to(place.span.start);
            }
        }
        finding.help.iter().for_each(|help| _ = ui.indent(help, |ui| caption(ui, help)));
    }
}
