//! Runs each frame: brings the model up to date, has the screens draw it, and applies their actions.

mod keys;
#[cfg(web)]
mod page;
mod perform;
mod sizing;
#[cfg(not(web))]
mod window;

use crate::platform::Instant;
use std::sync::Arc;

use eframe::egui::{self, Ui};

#[cfg(web)]
pub use self::page::{open, show};
#[cfg(not(web))]
pub use self::window::run;
use super::model::{Dialog, Launch, Model, Notice, UiAction};
use super::parts::theme;
use super::screens::Screens;
use crate::platform::files::MAX_FILE_BYTES;
use crate::storage::settings::Theme;
use crate::table::Table;

pub struct App {
    model: Model,
    screens: Screens,
    sizing: sizing::Sizing,
    last_clicked: Option<egui::Id>,
}

impl App {
    pub fn new(context: &egui::Context, launch: Launch) -> Self {
        theme::install(context);
        let repaint = context.clone();
        Self::of(Model::new(launch, Arc::new(move || repaint.request_repaint())))
    }

    fn of(model: Model) -> Self {
        Self { model, screens: Screens::default(), sizing: Default::default(), last_clicked: None }
    }

    /// The second half of a double click, on a control that the first half has brought under the pointer.
    fn is_stray_click(&mut self, context: &egui::Context) -> bool {
        let primary = egui::PointerButton::Primary;
        let (is_click, is_repeated) = context.input(|input| {
            (
                input.pointer.any_click(),
                input.pointer.button_double_clicked(primary) || input.pointer.button_triple_clicked(primary),
            )
        });
        let clicked = context.interaction_snapshot(|snapshot| snapshot.clicked);
        if is_click && !is_repeated {
            self.last_clicked = clicked;
        }
        is_repeated && clicked != self.last_clicked
    }

    pub fn table(&self) -> &Table {
        &self.model.table
    }

    pub fn is_busy(&self) -> bool {
        self.model.is_busy()
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        context.set_theme(match self.model.settings.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Light => egui::ThemePreference::Light,
            Theme::Dark => egui::ThemePreference::Dark,
        });
        if let Some(due) = self.model.tick() {
            context.request_repaint_after(due.saturating_duration_since(Instant::now()));
        }
        if context.input(|input| input.viewport().close_requested()) && !self.model.may_quit && !self.model.save_all() {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.model.dialog = Some(Dialog::Quit);
        }
        // A slider that is being dragged would write at every frame.
        if context.dragged_id().is_none() {
            self.model.save();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.sizing.follow(ui.ctx(), &mut self.model.settings);
        // Before any field spends time on laying it out.
        let is_huge =
            |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if text.len() > MAX_FILE_BYTES);
        if ui.input_mut(|input| input.events.extract_if(.., is_huge).count()) > 0 {
            self.model.notices.push(Notice::problem(t!("text-too-long")));
        }
        let mut actions = keys::read(ui.ctx(), &self.model, self.screens.board.has_focus);
        actions.extend(self.model.finish_errands());
        let mut pointed = vec![];
        self.screens.show(ui, &self.model, &mut pointed);
        let is_stray = self.is_stray_click(ui.ctx());
        actions.extend(pointed.into_iter().filter(|action| !is_stray || action.is_edit()));
        // Pointing is reported at every frame, so it must not ask for another.
        if actions.iter().any(|action| !matches!(action, UiAction::PointAt(_))) {
            ui.ctx().request_repaint();
        }
        actions.sort_by_key(|action| !action.is_edit());
        for action in actions {
            perform::perform(action, &mut self.model, &mut self.screens.board, ui.ctx());
        }
    }
}
