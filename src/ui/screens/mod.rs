//! Draws the model, which it cannot change, and lists what the user asks for.

mod about;
mod backups;
mod dialogs;
mod header;
mod home;
mod levels;
mod licences;
mod manual;
mod notices;
mod play;
mod progress;
mod rules;
mod shortcuts;
mod workshop;

use eframe::egui::Ui;

pub use self::workshop::highlight;
use super::model::{Model, Screen, UiAction};
use super::parts::board::BoardState;

/// What the screens remember between frames: cursors, animations and caches.
#[derive(Default)]
pub struct Screens {
    pub board: BoardState,
    diagrams: rules::Diagrams,
    desk: workshop::Desk,
    about: about::Reading,
    home: home::Home,
    progress: progress::ProgressBar,
}

impl Screens {
    pub fn show(&mut self, ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
        header::show(ui, model, actions);
        let below_header = ui.available_rect_before_wrap();
        notices::show(ui, model, actions);
        match model.screen {
            Screen::Home => home::show(ui, model, &mut self.home, actions),
            Screen::Play => play::show(ui, model, &mut self.board, actions),
            Screen::Rules => rules::show(ui, model, &mut self.diagrams, actions),
            Screen::Workshop => workshop::show(ui, model, &mut self.board, &mut self.desk, actions),
            Screen::About => about::show(ui, &mut self.about),
        }
        self.progress.show(ui, below_header, model.is_busy());
        dialogs::show(ui.ctx(), model, actions);
    }
}
