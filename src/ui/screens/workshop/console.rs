//! Goals typed at the rules in force.

use eframe::egui::{Align, Id, Key, Label, Layout, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui, vec2};

use super::desk::Desk;
use crate::engine::{Answers, Error};
use crate::ui::model::{Exchange, Model, UiAction};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::icons::Icon;
use crate::ui::parts::picture::picture;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, caption, code, icon_button, muted, named, primary, scrolling};

const SHOWN_PORTS: usize = 6;

pub fn show(ui: &mut Ui, area: ScrollArea, model: &Model, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let console = &model.workshop.console;
    let (mut goal, id) = (console.goal.clone(), Id::unique("goal"));
    recall(ui, id, &console.history, &mut desk.recalled, &mut goal);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
        actions.extend(
            icon_button(ui, Icon::Close, &t!("clear-console"), !console.transcript.is_empty())
                .clicked()
                .then_some(UiAction::ClearConsole),
        );
        let button = if console.is_busy() { ui.button(t!("stop")) } else { primary(ui, t!("run")) };
        let edit = TextEdit::singleline(&mut goal).id(id).font(TextStyle::Monospace).hint_text("?- help");
        let field = named(
            ui.add(edit.desired_width(f32::INFINITY).margin(7).background_color(Palette::of(ui).surface)),
            &t!("query"),
        );
        // The click that opened the console would take the focus away again.
        if desk.console_wants_focus && !ui.input(|input| input.pointer.any_click()) {
            desk.console_wants_focus = false;
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if button.clicked() && console.is_busy() {
            actions.push(UiAction::StopQuery);
        } else if (button.clicked() || entered) && model.table.cpu().is_some() && model.table.ply().is_some() {
            actions.push(UiAction::RunQuery);
            desk.recalled = 0;
            field.request_focus();
        }
    });
    actions.extend((goal != console.goal).then_some(UiAction::SetGoal(goal)));
    scrolling(ui, area, |ui| {
        if console.transcript.is_empty() {
            muted(ui, t!("query-help"));
        }
        // The latest stands first, under the field.
        for Exchange { number, goal, asked, unsaved } in console.transcript.iter().rev() {
            ui.add(Label::new(RichText::new(format!("?- {goal}")).monospace().weak()).selectable(true).wrap());
            match &asked.answer {
                Some(Err(Error::Rules(_)) | Ok(Answers { error: Some(_), .. })) if let Some(name) = unsaved => {
                    announce(&ui.colored_label(Palette::of(ui).warning, t!("query-unsaved", name = name.as_str())))
                }
                Some(Ok(Answers { reference: Some(text), .. })) => _ = code(ui, text.trim_end()),
                Some(Ok(answers)) if trace(ui, *number, answers, desk, actions) => show_answers(ui, answers),
                Some(Ok(_)) => {}
                Some(Err(Error::Cancelled)) => announce(&ui.colored_label(Palette::of(ui).bad, t!("query-stopped"))),
                Some(Err(error)) => announce(&ui.colored_label(Palette::of(ui).bad, error.to_string())),
                None => _ = muted(ui, t!("query-running")),
            }
        }
    });
}

/// Up and Down go through the history.
fn recall(ui: &Ui, id: Id, history: &[String], recalled: &mut usize, goal: &mut String) {
    let pressed =
        |key| ui.memory(|memory| memory.has_focus(id)) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let wanted = (*recalled + usize::from(pressed(Key::ArrowUp)))
        .saturating_sub(usize::from(pressed(Key::ArrowDown)))
        .min(history.len());
    if std::mem::replace(recalled, wanted) != wanted {
        *goal = history.get(history.len() - wanted).cloned().unwrap_or_default();
        super::editor::select(ui.ctx(), id, goal, &(goal.len()..goal.len()));
    }
}

/// Shows the ports up to the one that has been stepped to. True once that is the last.
fn trace(ui: &mut Ui, number: u64, answers: &Answers, desk: &mut Desk, actions: &mut Vec<UiAction>) -> bool {
    let (id, ports) = (Id::unique(("trace", number)), &answers.trace);
    let Some(last) = ports.len().checked_sub(1) else { return true };
    let before = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let mut at: usize = before;
    ui.horizontal_wrapped(|ui| {
        let end_of_goal = (at + 1..last).find(|&later| ports[later].level <= ports[at].level).unwrap_or(last);
        for (name, to) in [
            (t!("step-back"), at.saturating_sub(1)),
            (t!("step"), last.min(at + 1)),
            (t!("step-over"), end_of_goal),
            (t!("step-end"), last),
        ] {
            at = if ui.button(name).clicked() { to } else { at };
        }
        caption(ui, format!("{} / {}{}", at + 1, last + 1, if answers.is_trace_cut { "+" } else { "" }));
    });
    if let Some(spot) = ports[at].spot.as_ref().filter(|_| at != before) {
        desk.go_to_spot(spot, actions);
        desk.editor.leaves_focus = true;
    }
    ui.data_mut(|data| data.insert_temp(id, at));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ports[at.saturating_sub(SHOWN_PORTS - 1)..=at]
            .iter()
            .for_each(|port| super::why::port(ui, port, true, desk, actions));
    });
    at == last
}

fn show_answers(ui: &mut Ui, answers: &Answers) {
    let size = answers.layout.size;
    if !answers.output.is_empty() {
        code(ui, answers.output.trim_end());
    }
    for bindings in &answers.bindings {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 24.0;
            if bindings.is_empty() {
                code(ui, "true");
            }
            for (name, value) in bindings {
                match value.as_picture(&answers.layout) {
                    Some(board) => {
                        code(ui, format!("{name} ="));
                        let grid = Grid::new(size, &answers.layout.style, answers.layout.sub_boards);
                        let longest = grid.extent().max_elem();
                        let space = grid.extent() * (longest * 10.0).clamp(52.0, 200.0) / longest + vec2(10.0, 10.0);
                        picture(ui, space, grid, &board, &[], &format!("{name} = {board}"));
                    }
                    None if let Some(named) = answers.move_named(name, value) => {
                        _ = code(ui, format!("{name} = {value} ({named})"))
                    }
                    None => announce(&code(ui, format!("{name} = {value}"))),
                }
            }
        });
    }
    match &answers.error {
        _ if answers.has_more => _ = muted(ui, t!("more-answers")),
        Some(error) => announce(&ui.colored_label(Palette::of(ui).bad, error)),
        None if answers.bindings.is_empty() => _ = code(ui, "false"),
        None => {}
    }
}
