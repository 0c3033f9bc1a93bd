//! Opening games and rules: from files, and from the clipboard.

use std::path::{Path, PathBuf};

use super::{Dialog, Model, Notice};
use crate::game::{MoveText, Transcript};
use crate::platform::{FileError, files};
use crate::records::{self, Import, Listed};
use crate::rules::{Hook, MINIMAX, RuleFile};
use crate::storage::Record;
use crate::storage::backups::Text;
use crate::storage::psq::Rule;
use crate::syntax::Source;
use crate::ui::cause::why;
use crate::workshop::handout::{self, Handout, Received};
use crate::workshop::{archive, link};

impl Model {
    /// Files that come together are opened in turn.
    pub fn queue_file(&mut self, path: PathBuf) {
        if self.is_opening() {
            self.notices.push(Notice::info(t!("several-files")));
        } else {
            self.notices.retain(|notice| notice.lasts);
        }
        self.queued_files.push_back(path);
    }

    pub(super) fn is_opening(&self) -> bool {
        !self.queued_files.is_empty() || self.incoming.is_some() || self.table.is_opening()
    }

    /// `chosen` is the game that the user has named for another program's record.
    pub fn open_file(&mut self, path: &Path, chosen: Option<&str>) {
        if archive::is_archive(path) {
            let failure = self.restore_archive(path).err();
            return self.notices.extend(failure.iter().map(Notice::failure));
        }
        let games = if files::is_rule_file(path) {
            let saved = handout::of_rule_file(path);
            if let Some(text) = saved.iter().flat_map(|saved| &saved.rule_file).find(|text| is_cpu(path, text)) {
                return self.open_cpu(text.clone());
            }
            saved.map(|saved| vec![Import::from(saved).into()])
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
        anyhow::ensure!(MoveText::read(text, true).map_or(true, |read| !read.words.is_empty()), FileError::NoGame);
        Ok(Import::new(Record::new(game, options, seats), Transcript::typed(text)))
    }

    fn offer(&mut self, games: anyhow::Result<Vec<Listed>>) {
        match games {
            Ok(games) => self.listed = games,
            Err(error) => return self.refuse(&error),
        }
        if self.listed.len() == 1 {
            return self.open_listed(0);
        }
        self.dialog = Some(Dialog::ChooseGame { filter: String::new() });
    }

    pub fn open_listed(&mut self, place: usize) {
        match std::mem::take(&mut self.listed).into_iter().nth(place).map(|listed| listed.import) {
            Some(Ok(import)) => self.incoming = Some(import),
            Some(Err(why)) => self.refuse(&anyhow::anyhow!(why)),
            None => {}
        }
    }

    fn psq_rule(&self) -> Rule<'_> {
        if self.suits_psq() { Rule::LeagueOr(&self.table.record().game) } else { Rule::USUAL }
    }

    pub(super) fn open(&mut self, record: Record) {
        (self.incoming_weights, self.arriving) = (None, None);
        self.table.open(record);
    }

    pub(super) fn take_in(&mut self) {
        // Another game has been started meanwhile.
        self.arriving.take_if(|_| !self.table.is_opening());
        while self.dialog.is_none() {
            if let Some(import) = self.incoming.take() {
                self.open_import(import);
            } else if !self.table.is_opening()
                && let Some(path) = self.queued_files.pop_front()
            {
                self.open_file(&path, None);
            } else {
                return;
            }
            (self.waker)();
        }
    }

    fn open_import(&mut self, Import { mut saved, transcript }: Import) {
        (self.incoming_weights, self.arriving) = (saved.weights.take(), None);
        if saved.rule_file.is_none() {
            return self.table.open_as_told(saved.record, transcript);
        }
        match Handout::from(saved).receive(&self.library, self.store.folder()) {
            Ok(received) => {
                self.table.open_as_told(received.record.clone(), transcript);
                self.arriving = Some(received);
                self.try_shelf();
            }
            Err(error) => self.refuse(&error),
        }
    }

    /// Tells why a game was not opened, and takes any rules that it has brought off the shelf again.
    pub(super) fn refuse(&mut self, error: &anyhow::Error) {
        self.notices.push(Notice::problem(t!("not-opened", why = why(error))));
        let is_refused = !self.table.is_opening();
        if let Some(Received { record, .. }) = self.arriving.take_if(|received| is_refused && received.is_new) {
            self.delete_game(record.game);
        }
    }

    /// A CPU is no game, so it becomes unsaved text of the one that plays.
    fn open_cpu(&mut self, text: String) {
        let opened = self.edit_again(Text { file: self.library.cpu_file(self.table.game()), text });
        self.notices.push(opened.map_or_else(|error| Notice::failure(&error), |()| Notice::info(t!("cpu-opened"))));
    }
}

fn is_cpu(path: &Path, text: &str) -> bool {
    let has = |hook| !RuleFile::parse(Source::new(MINIMAX, None, text.into())).clauses(hook).is_empty();
    (path.ends_with(MINIMAX) || has(Hook::BestMove)) && !has(Hook::Win)
}

/// What the user should know of a handout's files.
pub(super) fn news(Received { record, is_new, differs_from, has_own_cpu }: &Received) -> Option<Notice> {
    let news = [
        differs_from.as_deref().map(|own| t!("rules-differ", name = own)),
        is_new.then(|| t!("shelved", name = record.game.as_str())),
        has_own_cpu.then(|| t!("link-has-cpu")),
    ];
    let news = Vec::from_iter(news.into_iter().flatten()).join(" ");
    (!news.is_empty()).then(|| Notice::info(news))
}
