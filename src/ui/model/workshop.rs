//! The files being edited, and what checking them has found.

use crate::platform::{Instant, Job, Waker};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::console::Console;
use super::insight::Insight;
use super::study::Studying;
use super::{Comparison, Notice};
use crate::engine::{Error, Rules};
use crate::platform::files::{MAX_FILE_BYTES, is_plain_name};
use crate::rules::{GameId, Library, MINIMAX};
use crate::syntax::Finding;
use crate::table::Table;
use crate::ui::cause::why;
use crate::workshop::check::{CheckDrafts, Checkup};
use crate::workshop::draft::Draft;
use crate::workshop::editing::{EMPTY_GAME, retitled, title_fact};
use crate::workshop::handout;

/// How soon after a keystroke unsaved text is put where a crash cannot lose it.
const KEEP_AFTER: Duration = Duration::from_millis(500);
const MOST_OUTPUT: usize = 32 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Problems,
    Console,
    Why,
    Tree,
    Output,
    Study,
}

/// Findings, and the game's and the CPU's texts that they are about.
type CheckState = (Checkup, [String; 2]);

pub struct Workshop {
    library: Library,
    data_folder: PathBuf,
    waker: Waker,
    /// The game whose file is open.
    game: Option<GameId>,
    /// The game's file and `minimax.pl`, or why one cannot be opened.
    pub drafts: [Result<Draft>; 2],
    /// Drafts of other games whose text could not be put on the disk.
    stranded: Vec<Draft>,
    /// Why unsaved text is in this window only.
    pub keep_problem: Option<String>,
    pub tab: usize,
    pub pane: Pane,
    pub console: Console,
    pub study: Studying,
    pub insight: Insight,
    pub comparison: Comparison,
    /// What the rules in play have written.
    pub output: String,
    pub report: CheckState,
    pub checking: Option<Job<Checkup, Error>>,
    /// The texts last sent to be checked, and whether both were saved.
    checked: Option<([String; 2], bool)>,
    keep_at: Option<Instant>,
}

fn closed_drafts() -> [Result<Draft>; 2] {
    [(); 2].map(|()| Err(anyhow::anyhow!("the file is not open yet")))
}

impl Workshop {
    pub fn new(library: Library, data_folder: PathBuf, waker: Waker) -> Self {
        Self {
            library,
            data_folder,
            comparison: Comparison::new(waker.clone()),
            waker,
            game: None,
            drafts: closed_drafts(),
            stranded: vec![],
            keep_problem: None,
            tab: 0,
            pane: Pane::Problems,
            console: Console::default(),
            study: Studying::default(),
            insight: Insight::default(),
            output: String::new(),
            report: CheckState::default(),
            checking: None,
            checked: None,
            keep_at: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.checking.is_some()
            || self.console.is_busy()
            || self.comparison.is_busy()
            || self.study.is_busy()
            || self.insight.is_busy()
    }

    /// Whether the report may still change: a check is running, or is waiting for the game to load.
    pub fn is_finding_out(&self) -> bool {
        self.checking.is_some() || !self.is_checked()
    }

    /// Whether the texts have been sent to be checked as they are now.
    fn is_checked(&self) -> bool {
        let [Ok(game), Ok(cpu)] = &self.drafts else { return true };
        let is_saved = !game.is_unsaved() && !cpu.is_unsaved();
        self.checked
            .as_ref()
            .is_some_and(|(texts, saved)| *saved == is_saved && texts[0] == game.text && texts[1] == cpu.text)
    }

    /// Gives the time at which to call again, if any.
    pub fn tick(&mut self, table: &Table, is_shown: bool) -> Option<Instant> {
        self.output.extend(table.cpu().map(|cpu| cpu.engine.take_output()));
        self.output.drain(..self.output.floor_char_boundary(self.output.len().saturating_sub(MOST_OUTPUT)));
        self.console.tick();
        self.study.tick(table);
        self.insight.tick(table, is_shown && self.pane == Pane::Tree, is_shown && self.pane == Pane::Why, &self.waker);
        self.comparison.tick(is_shown);
        if let (Some(found), Some((texts, _))) = (Job::finish(&mut self.checking), &self.checked) {
            let checkup = found.unwrap_or_else(|error| match error {
                Error::Rules(findings) => Checkup { findings, ..Checkup::default() },
                other => Checkup {
                    findings: vec![Finding::error(table.game().file_name(), other.to_string())],
                    ..Checkup::default()
                },
            });
            self.report = (checkup, texts.clone());
        }
        if self.keep_at.take_if(|at| *at <= Instant::now() || !is_shown).is_some() {
            self.keep_drafts();
        }
        if is_shown {
            self.follow(table.game());
            self.start_check(table);
        }
        self.keep_at
    }

    /// Opens that game's file, unless it is open.
    pub fn follow(&mut self, game: &GameId) {
        if self.game.as_ref() != Some(game) {
            self.game = Some(game.clone());
            self.open_drafts(true);
            self.keep_drafts();
        }
    }

    /// They are opened again, with any unsaved text that has been stored meanwhile, when they are next shown.
    pub fn close_drafts(&mut self) {
        self.stranded.extend(std::mem::replace(&mut self.drafts, closed_drafts()).into_iter().flatten());
        self.game = None;
        self.keep_drafts();
    }

    pub fn files_changed(&mut self, notices: &mut Vec<Notice>) {
        self.open_drafts(false);
        let errors = self.drafts.iter_mut().flatten().filter_map(|draft| draft.look_at_file().err());
        notices.extend(errors.map(|error| Notice::failure(&error)));
        self.checked = None;
    }

    pub fn rules_changed(&mut self, before: Option<Arc<Rules>>, now: Option<&Arc<Rules>>) {
        now.into_iter().for_each(|now| self.comparison.compare(before.clone(), now.clone()));
    }

    /// Saves the file in the editor.
    pub fn save(&mut self, notices: &mut Vec<Notice>) {
        let Ok(draft) = &mut self.drafts[self.tab] else { return };
        notices.extend(draft.save().err().map(|error| Notice::failure(&error)));
        if !draft.is_unsaved() && !draft.is_kept() {
            notices.push(Notice::problem(t!("saved-in-memory")));
        }
        if let Some(backup) = draft.encoding_backup.take() {
            notices.push(Notice::info(t!("old-encoding-kept", path = backup.display().to_string())));
        }
        self.keep_drafts();
    }

    pub fn edit(&mut self, tab: usize, text: String, notices: &mut Vec<Notice>) {
        let Ok(draft) = &mut self.drafts[tab] else { return };
        if text.len() > MAX_FILE_BYTES.max(draft.text.len()) {
            notices.push(Notice::problem(t!("text-too-long")));
        } else {
            draft.text = text;
            self.keep_at = self.keep_at.or(Some(Instant::now() + KEEP_AFTER));
            // A page may be closed without notice, and its storage is quick.
            if cfg!(web) {
                self.keep_drafts();
            }
        }
    }

    pub fn keep_drafts(&mut self) {
        let mut problem = None;
        let mut is_kept = |draft: &mut Draft| draft.keep().map_err(|error| problem = Some(why(&error))).is_ok();
        self.stranded.retain_mut(|draft| !is_kept(draft));
        self.drafts.iter_mut().flatten().for_each(|draft| _ = is_kept(draft));
        self.keep_problem = problem;
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.iter().flatten().chain(&self.stranded).filter(|draft| draft.is_unsaved())
    }

    /// All text that is not in its file, each under the file's name.
    pub fn unsaved_text(&self) -> String {
        self.unsaved().map(|draft| format!("% {}\n{}\n", draft.label(), draft.text)).collect()
    }

    /// A copy of the game in the editor, or else an empty one.
    pub fn new_game(&self, title: &str, is_copy: bool) -> Result<GameId> {
        let open = self.drafts[0].as_ref().ok().context("the game's file is not open");
        let rules = if is_copy { retitled(&open?.text, "") } else { EMPTY_GAME.into() };
        handout::create_game(handout::name_for(title)?, &format!("{}\n{rules}", title_fact(title)), &self.library)
    }

    /// Opens each file that is not open yet, and the game's anew if the game is `another`.
    fn open_drafts(&mut self, another: bool) {
        let Some(game) = &self.game else { return };
        for (tab, name) in [game.file_name(), self.library.cpu_file(game)].iter().enumerate() {
            let own = if let (0, GameId::File(path)) = (tab, game) { Some(path.clone()) } else { None };
            let original = self.library.original(if tab == 0 { name } else { MINIMAX }).filter(|_| own.is_none());
            let path =
                own.map_or_else(|| self.library.path_to_edit(name), Ok).and_then(crate::platform::files::absolute);
            let is_stale = |draft: &Draft| {
                let is_elsewhere = path.as_deref().ok() != Some(draft.path());
                (another && (tab == 0 || is_elsewhere)) || (!draft.is_unsaved() && is_elsewhere)
            };
            if self.drafts[tab].as_ref().map_or(true, is_stale) {
                let closed = Err(anyhow::anyhow!("there is no game called `{}`", game.name()));
                self.stranded.extend(std::mem::replace(&mut self.drafts[tab], closed));
                // The name may come from a stored file, and must not lead out of the rules folder.
                if tab == 0 && !is_plain_name(&format!("{}.pl", game.name())) {
                    continue;
                }
                self.drafts[tab] = path.map_err(Into::into).and_then(|path| {
                    let held = self.stranded.extract_if(.., |draft| draft.path() == path).next();
                    let mut draft = held.map_or_else(|| Draft::open(name, path, original, &self.data_folder), Ok)?;
                    // An unreadable file is reported when it is saved, and must not cost the text.
                    _ = draft.look_at_file();
                    Ok(draft)
                });
            }
        }
    }

    /// Unsaved text is only read. Saved text gets all that `tictaclog check` does.
    fn start_check(&mut self, table: &Table) {
        let [Ok(game), Ok(cpu)] = &self.drafts else { return };
        let is_saved = !game.is_unsaved() && !cpu.is_unsaved();
        if self.is_checked() {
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
