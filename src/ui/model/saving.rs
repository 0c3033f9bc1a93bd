//! Saving games and rules.

use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::{FileTask, Model, Notice};
use crate::eval::WeightsFile;
use crate::game::Move;
use crate::platform::files;
use crate::players::cpu::Origin;
use crate::records::sgf;
use crate::storage::saved_game::SavedGame;
use crate::storage::{psq, to_json};
use crate::ui::cause::Said;
use crate::ui::parts::figure::{Figure, Format};
use crate::workshop::draft::Draft;

impl Model {
    pub fn save_file(&mut self, task: FileTask, path: &Path) {
        let written = if task == FileTask::Archive { self.write_archive(path) } else { self.write_game(task, path) };
        self.notices.push(match written {
            Ok(()) => Notice::info(t!("saved-as", path = path.display().to_string())),
            Err(error) => Notice::failure(&error.context(path.display().to_string())),
        });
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

    pub(super) fn suits_psq(&self) -> bool {
        self.table.rules().is_some_and(|rules| psq::suits(rules))
    }

    /// The extensions of the other programs' formats that can hold the game.
    pub fn export_formats(&self) -> impl Iterator<Item = &'static str> {
        let record = self.table.record();
        let is_plain = record.start.is_none() && record.moves.iter().all(|played| matches!(played, Move::At(_)));
        [sgf::can_hold(&record.game).then_some("sgf"), (self.suits_psq() && is_plain).then_some("psq")]
            .into_iter()
            .flatten()
    }

    fn write_game(&self, task: FileTask, path: &Path) -> anyhow::Result<()> {
        let (record, rules) = (self.table.record(), self.table.rules().context(Said(t!("status-no-rules"))));
        if task == FileTask::Picture {
            let format = Format::of(path).context(Said(t!("name-for-picture")))?;
            let values = self.analysis.values.get().map_or(&[][..], Vec::as_slice);
            let figure = Figure {
                rules: rules?,
                ply: self.table.ply().context(Said(t!("status-no-rules")))?,
                numbered: self.numbered(),
                values,
            };
            return Ok(files::export(path, figure.encode(format)?)?);
        }
        let is = |kind| files::has_extension(path, kind);
        let text = if is("psq") {
            anyhow::ensure!(self.suits_psq(), Said(t!("not-for-psq")));
            psq::write(rules?.layout.size, record)?
        } else if is("sgf") {
            sgf::write(&rules?.layout, record)?
        } else if let FileTask::Export(extension) = task {
            anyhow::bail!(Said(t!("name-for-export", extension = extension)))
        } else {
            anyhow::ensure!(is("json") || path.extension().is_none(), Said(t!("name-for-game")));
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
