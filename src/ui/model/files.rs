//! Opening and saving games, and the other errands to the file system.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;

use super::{Action, Dialog, FileTask, Model, Notice};
use crate::engine::Rules;
use crate::game::Move;
use crate::platform::Job;
use crate::platform::desktop::ChooseFile;
use crate::platform::desktop::ShowFolder;
use crate::platform::files;
use crate::rules::Hook;
use crate::storage::{Record, Seats, psq, to_json};
use crate::workshop::draft::Draft;

/// The game that a `.psq` file is opened as, unless the one on the table has a size to choose.
const PSQ_GAME: &str = "gomoku";

impl Model {
    pub fn open_file(&mut self, path: &Path) {
        self.open(Record::read(path, if self.suits_psq() { &self.table.record().game } else { PSQ_GAME }));
    }

    pub fn save_file(&mut self, task: FileTask, path: &Path) {
        self.notices.push(match self.write_game(task, path) {
            Ok(()) => Notice::info(t!("saved-as", path = path.display().to_string())),
            Err(error) => Notice::failure(&error.context(path.display().to_string())),
        });
    }

    pub fn browse(&mut self, task: FileTask, suggested: PathBuf) {
        self.chooser = Some(Job::spawn(&self.waker, ChooseFile { to_open: task == FileTask::Open, suggested }));
    }

    pub fn is_browsing(&self) -> bool {
        self.chooser.is_some()
    }

    /// What to do with the file that the system's chooser gave, which also ends the dialog.
    pub fn take_chosen_file(&mut self) -> Option<Action> {
        let chosen = Job::finish(&mut self.chooser)?.ok().flatten();
        if let Some(Dialog::File { browsed_in_vain, .. }) = &mut self.dialog {
            *browsed_in_vain = chosen.is_none();
        }
        let path = chosen?;
        let Some(Dialog::File { task, .. }) = self.dialog.take() else { return None };
        Some(Action::for_file(task, path))
    }

    pub fn copy_game(&mut self, title: &str) {
        match (self.workshop.copy_game(title), &mut self.dialog) {
            (Ok(game), _) => {
                self.close_dialog();
                self.table.start(game, Default::default(), Seats::AS_X);
                self.reload();
            }
            (Err(error), Some(Dialog::NewGame { problem, .. })) => *problem = Some(format!("{error:#}")),
            (Err(_), _) => {}
        }
    }

    /// `replace` gives the backup of the text that it drops.
    pub fn replace_draft(&mut self, replace: fn(&mut Draft) -> anyhow::Result<PathBuf>) {
        let Ok(draft) = &mut self.workshop.drafts[self.workshop.tab] else { return };
        self.notices.push(match replace(draft) {
            Ok(backup) => Notice::info(t!("backed-up", path = backup.display().to_string())),
            Err(error) => Notice::failure(&error),
        });
        self.reload();
    }

    /// A `.psq` file holds a size and no rule, so it suits a game whose only choice is its size.
    fn suits_psq(&self) -> bool {
        let suits = |rules: &Arc<Rules>| {
            rules.layout.options.keys().eq(["columns", "rows"])
                && rules.features().first_of([Hook::Grid, Hook::Start]).is_none()
        };
        self.table.rules().is_some_and(suits)
    }

    pub fn can_export(&self) -> bool {
        self.suits_psq() && self.table.record().moves.iter().all(|played| matches!(played, Move::At(_)))
    }

    pub fn open(&mut self, record: anyhow::Result<Record>) {
        match record {
            Ok(record) => self.table.open(record),
            Err(error) => self.notices.push(Notice::problem(t!("not-opened", why = format!("{error:#}")))),
        }
    }

    fn write_game(&self, task: FileTask, path: &Path) -> anyhow::Result<()> {
        let record = self.table.record();
        let is = |kind| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        let text = if is("psq") {
            anyhow::ensure!(self.suits_psq(), t!("not-for-psq"));
            psq::write(self.table.rules().context(t!("status-no-rules"))?.layout.size, &record.moves)?
        } else {
            anyhow::ensure!(task != FileTask::Export, t!("name-for-psq"));
            anyhow::ensure!(is("json") || path.extension().is_none(), t!("name-for-game"));
            to_json(record)?
        };
        Ok(files::replace(path, &text)?)
    }

    pub fn open_rules_folder(&mut self) {
        let in_force =
            self.table.rules().and_then(|rules| Some(rules.game_file().source.path.as_ref()?.parent()?.to_owned()));
        let Some(folder) = in_force.or(self.library.home().ok().map(Path::to_owned)) else { return };
        self.errand = Some(Job::spawn(&self.waker, ShowFolder(folder)));
    }
}
