//! Creating, renaming and deleting the user's games.

use anyhow::Result;

use super::{Dialog, Model, Notice, Screen};
use crate::rules::{GameId, MINIMAX};
use crate::storage::Seats;
use crate::ui::cause::why;
use crate::workshop::draft::Draft;
use crate::workshop::handout::name_for;

impl Model {
    pub fn create_game(&mut self, title: &str, is_copy: bool) {
        let created = self.workshop.new_game(title, is_copy);
        if let Some(game) = self.answer_dialog(created) {
            self.table.start(game, Default::default(), Seats::AS_X);
            (self.screen, self.workshop.tab) = (Screen::Workshop, 0);
            self.reload();
        }
    }

    /// Only the title changes, since saved games, scores and weights go by the file's name.
    pub fn rename_game(&mut self, game: String, title: &str) {
        let file = GameId::Named(game).file_name();
        let renamed = name_for(title).and_then(|_| self.own_file(&file)?.retitle(title));
        self.answer_dialog(renamed);
        self.reload();
    }

    pub fn delete_game(&mut self, name: String) {
        let game = GameId::Named(name.clone());
        let files = [game.file_name(), self.library.cpu_file(&game)];
        let deleted = files.iter().filter(|file| *file != MINIMAX).try_for_each(|file| self.own_file(file)?.delete());
        if let Err(error) = deleted {
            return self.notices.push(Notice::failure(&error));
        }
        if *self.table.game() == game {
            self.table.start(GameId::classic(), Default::default(), Seats::AS_X);
        }
        self.notices.push(Notice::info(t!("game-deleted", name = name.as_str())).with_backups());
        self.shelf.retain(|entry| entry.name != name);
        self.try_shelf();
    }

    /// With its unsaved text, which the workshop lets go of.
    fn own_file(&mut self, file: &str) -> Result<Draft> {
        self.workshop.close_drafts();
        Draft::open(file, self.library.path_to_edit(file)?, None, self.store.folder())
    }

    /// Closes the dialog that has asked for a title, or has it tell what is wrong.
    fn answer_dialog<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match (&outcome, &mut self.dialog) {
            (Err(error), Some(Dialog::Title { problem, .. })) => *problem = Some(why(error)),
            _ => self.dialog = None,
        }
        outcome.ok()
    }
}
