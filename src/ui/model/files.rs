//! Opening and saving games and rules.

use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::{Dialog, FileTask, Model, Notice, Screen};
use crate::eval::WeightsFile;
use crate::game::{Move, MoveText, Transcript};
use crate::platform::files;
use crate::players::cpu::Origin;
use crate::records::{self, Import, Listed, sgf};
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::storage::{Record, Seats, psq, to_json};
use crate::ui::parts::figure::{Figure, Format};
use crate::workshop::archive;
use crate::workshop::draft::Draft;
use crate::workshop::handout::{self, Handout, Received};
use crate::workshop::link;

impl Model {
    /// `chosen` is the game that the user has named for another program's record.
    pub fn open_file(&mut self, path: &Path, chosen: Option<&str>) {
        if archive::is_archive(path) {
            let failure = self.restore_archive(path).err();
            return self.notices.extend(failure.iter().map(Notice::failure));
        }
        let games = if files::is_rule_file(path) {
            handout::of_rule_file(path).map(|saved| vec![Import::from(saved).into()])
        } else {
            records::read(path, chosen.map_or(self.psq_rule(), Rule::Chosen), |text| self.untold(text, chosen).ok())
        };
        self.offer(games);
    }

    /// Moves, a position, a link, or the text of a saved game or a record.
    pub fn paste(&mut self, text: &str) {
        if let Some((address, packed)) = link::find(text) {
            return self.open_link(address, packed);
        }
        let games = records::from_text(text, self.psq_rule());
        self.offer(games.unwrap_or_else(|| Ok(vec![self.untold(text, None)?.into()])));
    }

    /// A text that names no game is of the one on the table, unless it is plainly of another.
    fn untold(&self, text: &str, chosen: Option<&str>) -> anyhow::Result<Import> {
        let (Record { game, options, seats, .. }, rules) = (self.table.record().clone(), self.table.rules());
        let other = chosen.or_else(|| records::other_game(text, rules.map(|rules| &rules.layout)));
        if let Some(other) = other.filter(|other| *other != game) {
            return Ok(Import::of(other, Default::default(), Transcript::typed(text)));
        }
        anyhow::ensure!(
            MoveText::read(text, true).map_or(true, |read| !read.words.is_empty()),
            "the text has no moves"
        );
        Ok(Import::new(Record::new(game, options, seats), Transcript::typed(text)))
    }

    fn offer(&mut self, games: anyhow::Result<Vec<Listed>>) {
        match games {
            Ok(games) => self.listed = games,
            Err(error) => return self.open(Err(error)),
        }
        if self.listed.len() == 1 {
            return self.open_listed(0);
        }
        self.dialog = Some(Dialog::ChooseGame { filter: String::new() });
    }

    pub fn open_listed(&mut self, place: usize) {
        match std::mem::take(&mut self.listed).into_iter().nth(place).map(|listed| listed.import) {
            Some(Ok(import)) => self.incoming.push(import),
            Some(Err(why)) => self.open(Err(anyhow::anyhow!(why))),
            None => {}
        }
    }

    fn psq_rule(&self) -> Rule<'_> {
        if self.suits_psq() { Rule::LeagueOr(&self.table.record().game) } else { Rule::USUAL }
    }

    pub(super) fn take_in(&mut self) {
        while self.dialog.is_none()
            && let Some(Import { saved, transcript }) = self.incoming.pop()
        {
            let (weights, record) = (
                saved.weights.clone(),
                match saved.rule_file {
                    Some(_) => self.receive(saved.into()).map(|(record, _)| record),
                    None => Ok(saved.record),
                },
            );
            self.open_as_told(record, transcript);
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

    fn suits_psq(&self) -> bool {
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

    pub fn open(&mut self, record: anyhow::Result<Record>) {
        self.open_as_told(record, None);
    }

    fn open_as_told(&mut self, record: anyhow::Result<Record>, transcript: Option<Transcript>) {
        self.incoming_weights = None;
        match record {
            Ok(record) => self.table.open_as_told(record, transcript),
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
        let is = |kind| files::has_extension(path, kind);
        let text = if is("psq") {
            anyhow::ensure!(self.suits_psq(), t!("not-for-psq"));
            psq::write(rules?.layout.size, record)?
        } else if is("sgf") {
            sgf::write(&rules?.layout, record)?
        } else if let FileTask::Export(extension) = task {
            anyhow::bail!(t!("name-for-export", extension = extension))
        } else {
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
