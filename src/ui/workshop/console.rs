//! Goals typed at the rules in force.

use std::time::Duration;

use eframe::egui::{Align, Key, Layout, ScrollArea, TextEdit, TextStyle, Ui};

use crate::engine::{Answers, Result};
use crate::game::Size;
use crate::table::{Job, Table, Waker};
use crate::ui::marks::picture;
use crate::ui::theme::Palette;
use crate::ui::widgets::{announce, code, muted, named, primary, scrolling};

const MOST_ANSWERS: usize = 12;
/// There is a button to stop it sooner.
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Console {
    pub wants_focus: bool,
    goal: String,
    running: Option<Job<(Answers, Size)>>,
    result: Option<Result<(Answers, Size)>>,
}

impl Console {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn tick(&mut self) {
        self.result = Job::finish(&mut self.running).or(self.result.take());
    }

    pub fn show(&mut self, ui: &mut Ui, area: ScrollArea, table: &Table, waker: &Waker) {
        ui.allocate_ui_with_layout(
            eframe::egui::vec2(ui.available_width(), 30.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                let button = if self.running.is_some() { ui.button(t!("stop")) } else { primary(ui, t!("run")) };
                let edit = TextEdit::singleline(&mut self.goal)
                    .font(TextStyle::Monospace)
                    .hint_text("?- move(Board, Player, Move, Next)");
                let field = named(
                    ui.add(edit.desired_width(f32::INFINITY).margin(7).background_color(Palette::of(ui).surface)),
                    &t!("query"),
                );
                // The click that opened the console would take the focus away again.
                if self.wants_focus && !ui.input(|input| input.pointer.any_click()) {
                    self.wants_focus = false;
                    field.request_focus();
                }
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if button.clicked() && self.running.is_some() {
                    (self.running, self.result) = (None, Some(Err(crate::engine::Error::Input(t!("query-stopped")))));
                } else if let (true, Some(cpu), Some(ply)) =
                    (button.clicked() || entered, table.cpu().cloned(), table.ply().cloned())
                {
                    let goal = self.goal.clone();
                    self.result = None;
                    self.running = Some(Job::spawn(waker, move |cancel| {
                        Ok((
                            cpu.engine.query(&goal, &ply.state, MOST_ANSWERS, LONGEST, cancel)?,
                            ply.state.board.size(),
                        ))
                    }));
                    field.request_focus();
                }
            },
        );
        scrolling(ui, area, |ui| match &self.result {
            Some(Ok((answers, size))) => show_answers(ui, answers, *size),
            Some(Err(error)) => announce(&ui.colored_label(Palette::of(ui).bad, error.to_string())),
            None => _ = muted(ui, if self.running.is_some() { t!("query-running") } else { t!("query-help") }),
        });
    }
}

fn show_answers(ui: &mut Ui, answers: &Answers, size: Size) {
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
                match value.as_picture(size) {
                    Some(board) => {
                        code(ui, format!("{name} ="));
                        let side = (f32::from(size.columns().max(size.rows())) * 10.0).clamp(62.0, 200.0);
                        picture(ui, side, &board, &[], None, &format!("{name} = {board}"));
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
