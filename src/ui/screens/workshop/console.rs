//! Goals typed at the rules in force.

use eframe::egui::{Align, Key, Layout, ScrollArea, TextEdit, TextStyle, Ui, vec2};

use crate::engine::Answers;
use crate::engine::Error;
use crate::ui::model::{Action, Model};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::picture::picture;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, code, muted, named, primary, scrolling};

pub fn show(ui: &mut Ui, area: ScrollArea, model: &Model, wants_focus: &mut bool, actions: &mut Vec<Action>) {
    let console = &model.workshop.console;
    let mut goal = console.goal.clone();
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
        let button = if console.is_busy() { ui.button(t!("stop")) } else { primary(ui, t!("run")) };
        let edit =
            TextEdit::singleline(&mut goal).font(TextStyle::Monospace).hint_text("?- move(Board, Player, Move, Next)");
        let field = named(
            ui.add(edit.desired_width(f32::INFINITY).margin(7).background_color(Palette::of(ui).surface)),
            &t!("query"),
        );
        // The click that opened the console would take the focus away again.
        if *wants_focus && !ui.input(|input| input.pointer.any_click()) {
            *wants_focus = false;
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if button.clicked() && console.is_busy() {
            actions.push(Action::StopQuery);
        } else if (button.clicked() || entered) && model.table.cpu().is_some() && model.table.ply().is_some() {
            actions.push(Action::RunQuery);
            field.request_focus();
        }
    });
    actions.extend((goal != console.goal).then_some(Action::SetGoal(goal)));
    scrolling(ui, area, |ui| match &console.result {
        Some(Ok(answers)) => show_answers(ui, answers),
        Some(Err(Error::Cancelled)) => announce(&ui.colored_label(Palette::of(ui).bad, t!("query-stopped"))),
        Some(Err(error)) => announce(&ui.colored_label(Palette::of(ui).bad, error.to_string())),
        None => _ = muted(ui, if console.is_busy() { t!("query-running") } else { t!("query-help") }),
    });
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
                    None => _ = code(ui, format!("{name} = {value}")),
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
