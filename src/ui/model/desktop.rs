//! Errands to the system's file chooser and file manager.

use std::path::{Path, PathBuf};

use super::{Dialog, Errand, Model, Notice, UiAction};
use crate::platform::desktop::errands::{ChooseFile, ShowFolder};
use crate::platform::{Bug, Job};

#[derive(Default)]
pub struct Errands {
    chooser: Option<Job<Option<PathBuf>, Bug>>,
    showing_folder: Option<Job<Option<PathBuf>, Bug>>,
}

impl Model {
    pub fn run_errand(&mut self, errand: Errand) {
        match errand {
            Errand::Browse(task, suggested) => {
                self.errands.chooser = Some(Job::spawn(&self.waker, ChooseFile { to_open: task.opens(), suggested }));
            }
            Errand::OpenRulesFolder => {
                let in_force = self.table.rules().and_then(|rules| rules.game_file().source.path.as_ref()?.parent());
                let folder = in_force.or(self.library.home().ok()).map(Path::to_owned);
                self.errands.showing_folder = folder.map(|folder| Job::spawn(&self.waker, ShowFolder(folder)));
            }
        }
    }

    /// Where links lead.
    pub(super) fn site(&self) -> String {
        let chosen = self.settings.site.as_deref().map(str::trim).filter(|site| !site.is_empty());
        chosen.or(option_env!("TICTACLOG_SITE")).unwrap_or_default().into()
    }

    pub fn is_browsing(&self) -> bool {
        self.errands.chooser.is_some()
    }

    /// Gives what to do with the file that the system's chooser gave, which also ends the dialog.
    pub fn finish_errands(&mut self) -> Option<UiAction> {
        // egui reports no failure, and a desktop asks for no permission.
        self.tell_of_copying(true);
        if let Some(Ok(Some(folder))) = Job::finish(&mut self.errands.showing_folder) {
            self.notices.push(Notice::problem(t!("cannot-open-folder", path = folder.display().to_string())));
        }
        let Some(Dialog::File { task, browsed_in_vain, .. }) = &mut self.dialog else {
            self.errands.chooser = None;
            return None;
        };
        let chosen = Job::finish(&mut self.errands.chooser)?.ok().flatten();
        *browsed_in_vain = chosen.is_none();
        let action = UiAction::for_file(*task, chosen?);
        self.dialog = None;
        Some(action)
    }
}
