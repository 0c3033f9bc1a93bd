//! Opening and saving games and rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;

use super::{Dialog, FileTask, Model, Notice, Screen};
use crate::engine::Rules;
use crate::eval::WeightsFile;
use crate::game::Move;
use crate::game::swap2;
use crate::platform::files;
use crate::players::cpu::Origin;
use crate::rules::Hook;
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::storage::{Record, Seats, psq, to_json};
use crate::ui::parts::figure::{Figure, Format};
use crate::workshop::archive;
use crate::workshop::draft::Draft;
use crate::workshop::handout::{self, Handout, Received};

impl Model {
    /// `chosen` is the game that the user has named for a `.psq` file.
    pub fn open_file(&mut self, path: &Path, chosen: Option<&str>) {
        if archive::is_archive(path) {
            let failure = self.restore_archive(path).err();
            return self.notices.extend(failure.iter().map(Notice::failure));
        }
        self.queue(handout::read(path, chosen.map_or(self.psq_rule(), Rule::Chosen)));
    }

    /// Moves, or the text of a saved game.
    pub fn paste(&mut self, text: &str) {
        if let Some(saved) = SavedGame::from_text(text, self.psq_rule()) {
            return self.queue(saved);
        }
        let moves = self.table.rules().map_or_else(|| Move::parse_list(text), |rules| rules.parse_moves(text));
        self.open(moves.map_err(Into::into).and_then(|moves| self.table.record().with_moves(moves)));
    }

    fn queue(&mut self, saved: anyhow::Result<SavedGame>) {
        match saved {
            Ok(saved) => self.incoming.push(saved),
            Err(error) => self.open(Err(error)),
        }
    }

    fn psq_rule(&self) -> Rule<'_> {
        if self.suits_psq() { Rule::LeagueOr(&self.table.record().game) } else { Rule::USUAL }
    }

    pub(super) fn take_in(&mut self) {
        while self.dialog.is_none()
            && let Some(saved) = self.incoming.pop()
        {
            let (weights, record) = (
                saved.weights.clone(),
                match saved.rule_file {
                    Some(_) => self.receive(saved.into()).map(|(record, _)| record),
                    None => Ok(saved.record),
                },
            );
            self.open(record);
            self.incoming_weights = weights;
        }
    }

    /// Puts its files on the shelf. Gives its game, and the screen that shows what it has brought.
    pub(super) fn receive(&mut self, handout: Handout) -> anyhow::Result<(Record, Screen)> {
        let edited = handout.unsaved.iter().position(Option::is_some);
        let Received { record, is_new, has_own_cpu } = handout.receive(&self.library, self.store.folder())?;
        if is_new {
            self.notices.push(Notice::info(t!("shelved", name = record.game.as_str())));
            self.try_shelf();
        }
        self.notices.extend(has_own_cpu.then(|| Notice::info(t!("link-has-cpu"))));
        self.notices.extend(edited.map(|_| Notice::info(t!("link-has-unsaved"))));
        self.workshop.tab = edited.unwrap_or(self.workshop.tab);
        Ok((record, if edited.is_some() { Screen::Workshop } else { Screen::Play }))
    }

    pub fn save_file(&mut self, task: FileTask, path: &Path) {
        let written = if task == FileTask::Archive { self.write_archive(path) } else { self.write_game(task, path) };
        self.notices.push(match written {
            Ok(()) => Notice::info(t!("saved-as", path = path.display().to_string())),
            Err(error) => Notice::failure(&error.context(path.display().to_string())),
        });
    }

    pub fn create_game(&mut self, title: &str, is_copy: bool) {
        match (self.workshop.new_game(title, is_copy), &mut self.dialog) {
            (Ok(game), _) => {
                self.dialog = None;
                self.table.start(game, Default::default(), Seats::AS_X);
                (self.screen, self.workshop.tab) = (Screen::Workshop, 0);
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
            Ok(_) => Notice::info(t!("backed-up")).with_backups(),
            Err(error) => Notice::failure(&error),
        });
        self.reload();
    }

    /// A `.psq` file holds a size and no other option, so it suits a game whose only choice is its size.
    fn suits_psq(&self) -> bool {
        let suits = |rules: &Arc<Rules>| {
            rules.layout.options.keys().filter(|name| *name != swap2::OPTION).eq(["columns", "rows"])
                && rules.features().first_of([Hook::Grid, Hook::Start]).is_none()
        };
        self.table.rules().is_some_and(suits)
    }

    pub fn can_export(&self) -> bool {
        self.suits_psq() && self.table.record().moves.iter().all(|played| matches!(played, Move::At(_)))
    }

    pub fn open(&mut self, record: anyhow::Result<Record>) {
        self.incoming_weights = None;
        match record {
            Ok(record) => self.table.open(record),
            Err(error) => self.notices.push(Notice::problem(t!("not-opened", why = format!("{error:#}")))),
        }
    }

    fn write_game(&self, task: FileTask, path: &Path) -> anyhow::Result<()> {
        let (record, rules) = (self.table.record(), self.table.rules().context(t!("status-no-rules")));
        if task == FileTask::Picture {
            let format = Format::of(path).context(t!("name-for-picture"))?;
            let values = self.analysis.values.get().map_or(&[][..], Vec::as_slice);
            let figure = Figure {
                rules: rules?,
                ply: self.table.ply().context(t!("status-no-rules"))?,
                numbered: self.numbered(),
                values,
            };
            return Ok(files::export(path, figure.encode(format)?)?);
        }
        let is = |kind| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        let text = if is("psq") {
            anyhow::ensure!(self.suits_psq(), t!("not-for-psq"));
            psq::write(rules?.layout.size, record)?
        } else {
            anyhow::ensure!(task != FileTask::Export, t!("name-for-psq"));
            anyhow::ensure!(is("json") || path.extension().is_none(), t!("name-for-game"));
            let rule_file = (task == FileTask::HandOut)
                .then_some(rules)
                .transpose()?
                .map(|rules| rules.game_file().source.text.clone());
            let own_weights = self
                .table
                .cpu()
                .filter(|cpu| cpu.schooling.origin == Some(Origin::Own))
                .and_then(|cpu| cpu.own_weights_path());
            let weights = own_weights
                .filter(|_| rule_file.is_some())
                .map(|path| files::read_bytes(&path, files::MAX_FILE_BYTES))
                .transpose()?;
            let weights = weights.and_then(|bytes| WeightsFile::from_bytes(&bytes).ok()).map(|file| file.to_text());
            to_json(&SavedGame { record: record.clone(), rule_file, weights })?
        };
        // A larger one could not be opened again.
        files::require_size(text.len(), files::MAX_FILE_BYTES)?;
        Ok(files::export(path, &text)?)
    }
}
