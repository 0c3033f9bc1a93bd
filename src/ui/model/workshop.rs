//! The files being edited, and what checking them has found.

use crate::platform::Instant;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::console::Console;
use super::{Comparison, Notice};
use crate::engine::{Error, Rules};
use crate::platform::{Job, Waker};
use crate::rules::{GameId, Library, MINIMAX};
use crate::syntax::Finding;
use crate::table::Table;
use crate::workshop::check::CheckDrafts;
use crate::workshop::draft::Draft;

/// How soon after a keystroke unsaved text is put where a crash cannot lose it.
const KEEP_AFTER: Duration = Duration::from_millis(500);
const MOST_OUTPUT: usize = 32 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Problems,
    Console,
    Output,
}

/// Findings, and the game's and the CPU's texts that they are about.
type Report = (Vec<Finding>, [String; 2]);

pub struct Workshop {
    library: Library,
    data_folder: PathBuf,
    waker: Waker,
    /// The game whose file is open.
    game: Option<GameId>,
    /// The game's file and `minimax.pl`, or why one cannot be opened.
    pub drafts: [Result<Draft>; 2],
    pub tab: usize,
    pub pane: Pane,
    pub console: Console,
    pub comparison: Comparison,
    /// What the rules in play have written.
    pub output: String,
    pub report: Report,
    pub checking: Option<Job<Vec<Finding>, Error>>,
    /// The texts last sent to be checked, and whether both were saved.
    checked: Option<([String; 2], bool)>,
    keep_at: Option<Instant>,
}

impl Workshop {
    pub fn new(library: Library, data_folder: PathBuf, waker: Waker) -> Self {
        Self {
            library,
            data_folder,
            comparison: Comparison::new(waker.clone()),
            waker,
            game: None,
            drafts: [(); 2].map(|()| Err(anyhow::anyhow!("the file is not open yet"))),
            tab: 0,
            pane: Pane::Problems,
            console: Console::default(),
            output: String::new(),
            report: Report::default(),
            checking: None,
            checked: None,
            keep_at: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.checking.is_some() || self.console.is_busy() || self.comparison.is_busy()
    }

    /// Gives the time at which to call again, if any.
    pub fn tick(&mut self, table: &Table, is_shown: bool, notices: &mut Vec<Notice>) -> Option<Instant> {
        self.output.extend(table.cpu().map(|cpu| cpu.engine.take_output()));
        self.output.drain(..self.output.floor_char_boundary(self.output.len().saturating_sub(MOST_OUTPUT)));
        self.console.tick();
        self.comparison.tick(is_shown);
        if let (Some(found), Some((texts, _))) = (Job::finish(&mut self.checking), &self.checked) {
            let findings = match found {
                Ok(findings) | Err(Error::Rules(findings)) => findings,
                Err(other) => vec![Finding::error(String::new(), other.to_string())],
            };
            self.report = (findings, texts.clone());
        }
        if self.keep_at.take_if(|at| *at <= Instant::now() || !is_shown).is_some() {
            self.keep_drafts(notices);
        }
        if is_shown {
            if self.game.as_ref() != Some(table.game()) {
                self.keep_drafts(notices);
                self.game = Some(table.game().clone());
                self.open_drafts(true);
            }
            self.start_check(table);
        }
        self.keep_at
    }

    pub fn files_changed(&mut self, notices: &mut Vec<Notice>) {
        self.open_drafts(false);
        let errors = self.drafts.iter_mut().flatten().filter_map(|draft| draft.look_at_file().err());
        notices.extend(
            errors.map(|error| Notice::failure(&error)).filter(|notice| !notices.contains(notice)).collect::<Vec<_>>(),
        );
        self.checked = None;
    }

    pub fn rules_changed(&mut self, before: Option<Arc<Rules>>, now: Option<&Arc<Rules>>) {
        now.into_iter().for_each(|now| self.comparison.compare(before.clone(), now.clone()));
    }

    /// Saves the file in the editor.
    pub fn save(&mut self, notices: &mut Vec<Notice>) {
        if let Ok(Err(error)) = self.drafts[self.tab].as_mut().map(Draft::save) {
            notices.push(Notice::failure(&error));
        }
        self.keep_drafts(notices);
    }

    pub fn keep_drafts(&mut self, notices: &mut Vec<Notice>) {
        for error in self.drafts.iter_mut().flatten().filter_map(|draft| draft.keep().err()) {
            let notice = Notice::failure(&error).lasting();
            notices.retain(|old| *old != notice);
            notices.push(notice);
        }
    }

    pub fn copy_game(&self, title: &str) -> Result<GameId> {
        self.drafts[0].as_ref().ok().context("the game's file is not open")?.copy_as_game(title, &self.library)
    }

    /// Opens each file that is not open yet, and the game's anew if the game is `another`.
    fn open_drafts(&mut self, another: bool) {
        let Some(game) = &self.game else { return };
        for (tab, name) in [game.file_name(), MINIMAX.into()].iter().enumerate() {
            let own = if let (0, GameId::File(path)) = (tab, game) { Some(path.clone()) } else { None };
            let original = self.library.original(name).filter(|_| own.is_none());
            let path = own.map_or_else(|| self.library.path_to_edit(name), Ok).and_then(std::path::absolute);
            let is_stale = |draft: &Draft| {
                (another && tab == 0) || (!draft.is_unsaved() && path.as_deref().ok() != Some(draft.path()))
            };
            if self.drafts[tab].as_ref().map_or(true, is_stale) {
                self.drafts[tab] =
                    path.map_err(Into::into).and_then(|path| Draft::open(name, path, original, &self.data_folder));
            }
        }
    }

    /// Unsaved text is only read. Saved text gets all that `tictaclog check` does.
    fn start_check(&mut self, table: &Table) {
        let [Ok(game), Ok(cpu)] = &self.drafts else { return };
        let is_saved = !game.is_unsaved() && !cpu.is_unsaved();
        if self
            .checked
            .as_ref()
            .is_some_and(|(texts, saved)| *saved == is_saved && texts[0] == game.text && texts[1] == cpu.text)
        {
            return;
        }
        self.keep_at = self.keep_at.or(Some(Instant::now() + KEEP_AFTER));
        // The game on the board gets the processor first.
        if is_saved && table.is_loading() {
            return;
        }
        let texts = [game.text.clone(), cpu.text.clone()];
        self.checked = Some((texts, is_saved));
        let (library, game, cpu, options) =
            (self.library.clone(), game.source(), cpu.source(), table.record().options.clone());
        self.checking = Some(Job::spawn(&self.waker, CheckDrafts { library, game, cpu, options, is_saved }));
    }
}
