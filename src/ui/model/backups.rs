//! Bringing back what was replaced, and keeping everything in one file.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Dialog, Model, Notice, Screen};
use crate::platform::files;
use crate::rules::{GameId, MINIMAX, Place};
use crate::storage::Seats;
use crate::storage::backups::{Item, Text};
use crate::ui::cause::{self, Said};
use crate::workshop::archive::{self, Archive};
use crate::workshop::{handout, replaced};

/// Of the games that a restore has renamed, and of the files that it has set aside.
const MOST_TOLD: usize = 20;

impl Model {
    pub fn show_backups(&mut self) {
        self.save_all();
        let own_file = if let GameId::File(path) = self.table.game() { files::absolute(path).ok() } else { None };
        self.backups = replaced::list(&self.library, self.store.folder(), own_file.as_deref());
        let open: Vec<Item> = self.workshop.drafts.iter().flatten().map(|draft| Item::Text(draft.to_text())).collect();
        self.backups.retain(|backup| !open.contains(&backup.item));
        self.dialog = Some(Dialog::Backups { reading: None });
    }

    pub fn open_backup(&mut self, item: Item) {
        self.dialog = None;
        match item {
            Item::Game(record)
                if !self.library.games().contains(&record.game) && record.game != self.table.record().game =>
            {
                self.notices
                    .push(Notice::problem(t!("rules-gone", name = format!("{:.60}", record.game))).with_backups())
            }
            Item::Game(record) => self.resume(record),
            Item::Text(text) => {
                let failure = self.edit_again(text).err();
                self.notices.extend(failure.iter().map(Notice::failure));
            }
        }
    }

    /// Puts the text in the editor of its file, which stays as it is until Save.
    pub(super) fn edit_again(&mut self, Text { file, text }: Text) -> Result<()> {
        let (current, games) = (self.table.game().clone(), self.library.games());
        let (game, tab) = match Place::of(&file).with_context(|| file.clone())? {
            _ if file == current.file_name() => (current, 0),
            _ if file == self.library.cpu_file(&current) => (current, 1),
            Place::Game(game) if games.contains(&game.name()) => (game, 0),
            Place::Game(gone) => {
                let (name, _) = handout::shelve(&gone.name(), &text, None, &self.library, |_| false)?;
                self.workshop.close_drafts();
                self.reload();
                (GameId::Named(name), 0)
            }
            Place::Cpu(game) if self.library.can_edit(&file) => (game, 1),
            _ if self.library.cpu_file(&current) == MINIMAX => (current, 1),
            _ => (GameId::classic(), 1),
        };
        if game != *self.table.game() {
            self.start(game.clone(), Seats::TWO_PLAYERS, Screen::Workshop);
        }
        self.workshop.follow(&game);
        (self.screen, self.workshop.tab) = (Screen::Workshop, tab);
        let draft = self.workshop.drafts[tab].as_mut().map_err(|error| Said(cause::why(error)))?;
        let backup = draft.replace_text(text)?;
        self.notices.extend(backup.map(|_| Notice::info(t!("backed-up")).with_backups()));
        self.workshop.keep_drafts();
        Ok(())
    }

    pub(super) fn write_archive(&mut self, path: &Path) -> Result<()> {
        ensure!(archive::is_archive(path), Said(t!("name-for-archive")));
        let is_all_stored = self.save_all();
        let (mut archive, left_out) = Archive::gather(&self.library, self.store.folder());
        if !is_all_stored {
            archive.games.push(self.table.record().clone());
            archive.games.extend(self.store.unsaved().cloned());
            // They are later than any stored text of their files, and the first is the one that the editor gets.
            archive.unsaved.splice(..0, self.workshop.unsaved().map(|draft| draft.to_text()));
        }
        files::export(path, archive.to_json()?)?;
        self.notices.extend(left_out.iter().map(|why| Notice::problem(t!("left-out", why = cause::why(why)))));
        Ok(())
    }

    pub(super) fn restore_archive(&mut self, path: &Path) -> Result<()> {
        let archive = Archive::read(path)?;
        self.dialog = None;
        self.save_all();
        self.workshop.close_drafts();
        let restored = archive.restore(&self.library, self.store.folder());
        self.unfinished = None;
        self.reload();
        let restored = restored?;
        (self.settings, self.scores) = self.store.read_again()?;
        self.screen = Screen::Home;
        self.notices.push(Notice::info(t!("restored", count = restored.added)));
        let renamed = restored.renamed.iter().take(MOST_TOLD);
        self.notices
            .extend(renamed.map(|(old, new)| Notice::info(t!("restored-as", old = format!("{old:.60}"), new = new))));
        let set_aside = restored.set_aside.iter().take(MOST_TOLD);
        self.notices.extend(set_aside.map(|file| Notice::info(t!("restored-aside", file = file)).with_backups()));
        Ok(())
    }
}
