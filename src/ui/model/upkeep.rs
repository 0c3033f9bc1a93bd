//! What happens without the user's doing: work finishes, files change, and the state is saved.

use crate::platform::{Instant, Job, Watch};
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::opening::news;
use super::{Model, Notice, Screen};
use crate::engine::Rules;
use crate::game::Outcome;
use crate::platform::sound::Sound;
use crate::rules::GameId;
use crate::rules::fingerprint::{self, Likeness};
use crate::storage::scores::Scores;
use crate::storage::settings::Settings;
use crate::storage::{Changes, Record, Seats, Tally};
use crate::table::Event;
use crate::ui::cause::why;
use crate::ui::text;
use crate::workshop::shelf;

impl Model {
    pub(super) fn watch_files(&mut self) {
        let mut folders = self.library.folders().to_vec();
        if let GameId::File(path) = self.table.game() {
            folders
                .extend(crate::platform::files::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())));
        }
        let (changed, waker) = (self.files_changed.clone(), self.waker.clone());
        match Watch::start(folders, move || {
            changed.store(true, Ordering::Relaxed);
            waker();
        }) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => self.notices.push(Notice::problem(t!("cannot-watch", why = error.to_string())).lasting()),
        }
    }

    /// Takes up whatever the rule files hold now.
    pub fn reload(&mut self) {
        self.table.reload();
        self.fits.clear();
        self.workshop.files_changed(&mut self.notices);
        self.try_shelf();
    }

    pub(super) fn try_shelf(&mut self) {
        let library = self.library.clone();
        self.trying_shelf = Some(Job::spawn(&self.waker, shelf::TryShelf(library, self.trials.clone())));
    }

    pub(super) fn tell_of_copying(&mut self, is_copied: bool) {
        self.notices.extend(self.copying.take().map(|copying| Notice::of_copying(copying, is_copied)));
    }

    /// Gives the time at which to call again, if any.
    pub fn tick(&mut self) -> Option<Instant> {
        text::set_language(self.settings.language.as_deref().or(self.system_language.as_deref()));
        if self.files_changed.swap(false, Ordering::Relaxed) {
            self.reload();
        }
        if let Some(Ok(shelf)) = Job::finish(&mut self.trying_shelf) {
            self.shelf = shelf;
        }
        let shows_board = matches!(self.screen, Screen::Play | Screen::Workshop);
        self.table.set_strength(self.settings.strength());
        let size = self.table.rules().map(|rules| rules.layout.size);
        self.arrangement.take_if(|own| Some(own.ply.state.board.size()) != size);
        self.table.set_paused(
            !shows_board || self.arrangement.is_some() || (self.paused && self.table.record().seats == Seats::WATCH),
        );
        let move_due = self.table.tick(Instant::now());
        for event in self.table.take_events() {
            self.hear(event);
        }
        self.take_in();
        self.tick_options();
        self.analysis.tick(&self.table, self.analysing && shows_board);
        let puzzle_due = self.tick_puzzle();
        let keep_due = self.workshop.tick(&self.table, self.screen == Screen::Workshop);
        let training_due = self.tick_training();
        // A failure that comes again is told once.
        let mut told = HashSet::new();
        self.notices.retain(|notice| told.insert(notice.text.clone()));
        move_due.into_iter().chain(keep_due).chain(training_due).chain(puzzle_due).min()
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Moved { player, outcome, .. } => {
                let human = self.table.record().seats.lone_human();
                let sound = match outcome {
                    Outcome::Ongoing => Sound::Move(player),
                    Outcome::Draw => Sound::Draw,
                    Outcome::Won(winner) if human == Some(winner.other()) => Sound::Loss,
                    Outcome::Won(_) => Sound::Win,
                };
                self.speaker.play(sound, self.settings.loudness());
            }
            Event::Counted { add, remove } => {
                let (record, level) = (self.table.record(), self.settings.level);
                self.scores.count(record, add, remove);
                let before = if (&self.losing.0, self.losing.1) == (&record.game, level) { self.losing.2 } else { 0 };
                let is_loss = add == Tally::Second && record.seats.lone_human().is_some();
                self.losing = (
                    record.game.clone(),
                    level,
                    if is_loss { before + u32::from(remove.map(|(tally, _)| tally) != Some(add)) } else { 0 },
                );
            }
            Event::SidesChosen => {
                let person = self.table.record().seats.lone_human().zip(self.table.rules());
                let side = person.map(|(side, rules)| text::side(&rules.about, side));
                self.notices.extend(side.map(|side| Notice::info(t!("swap2-settled", player = side))));
            }
            Event::Reloaded(before) => self.rules_changed(before),
            Event::Opened { had_variations } => {
                (self.screen, self.arrangement) = (Screen::Play, None);
                self.notices.extend(had_variations.then(|| Notice::info(t!("main-line-only"))));
                self.rules_changed(None);
                self.notices.extend(self.arriving.take().iter().flat_map(news));
                self.receive_weights();
            }
            Event::NotOpened(why) => self.refuse(&anyhow::anyhow!(why)),
            Event::Replayed(changes) => {
                self.tell_of(changes);
                self.check_friends_moves();
            }
            Event::BroughtBack => self.notices.push(Notice::info(t!("game-brought-back"))),
        }
    }

    fn tell_of(&mut self, Changes { rules, result }: Changes) {
        let rules = match rules {
            Likeness::Same => None,
            Likeness::Changed => Some(t!("rules-changed-since")),
            Likeness::Unknown => Some(t!("rules-edited-since")),
        };
        let result = result.zip(self.table.rules()).map(|(outcomes, rules)| {
            let [saved, now] = outcomes.map(|outcome| text::result(&rules.about, outcome));
            t!("result-changed", saved = saved, now = now)
        });
        self.notices.extend(rules.into_iter().chain(result).map(Notice::info));
    }

    fn rules_changed(&mut self, before: Option<Arc<Rules>>) {
        self.workshop.rules_changed(before, self.table.rules());
        let ignored = self.table.cpu().and_then(|cpu| cpu.schooling.ignored.as_deref());
        self.notices.extend(ignored.map(|why| Notice::info(t!("weights-ignored", why = why))));
        let is_named = matches!(self.table.game(), GameId::Named(_));
        let shipped = self.library.only_built_in().source(&self.table.game().file_name()).ok().filter(|_| is_named);
        let texts = shipped.as_ref().zip(self.table.rules().map(|rules| &rules.game_file().source));
        self.is_edited = texts.map(|(shipped, own)| !fingerprint::are_same_rules(shipped, own));
        self.is_shipped_text = texts.is_some_and(|(shipped, own)| shipped.text == own.text);
    }

    pub fn save(&mut self) {
        for left in self.table.take_left() {
            self.store.leave(left);
            (self.offered, self.unfinished) = (None, None);
        }
        let is_offered = |(record, settings, scores): &(Record, Settings, Scores)| {
            (record, settings, scores) == (self.table.record(), &self.settings, &self.scores)
        };
        if !self.offered.as_ref().is_some_and(is_offered) {
            self.store.replaced = self.table.replaced().cloned();
            let saved = self.store.save(self.table.record(), &self.settings, &mut self.scores);
            self.save_problem = saved.err().map(|error| why(&error));
            self.offered = Some((self.table.record().clone(), self.settings.clone(), self.scores.clone()));
        }
        let known = self.unfinished.take();
        self.unfinished = (self.screen == Screen::Home).then(|| known.unwrap_or_else(|| self.store.unfinished()));
    }

    /// Tries once more to save everything. False if text or moves would be lost by quitting.
    pub fn save_all(&mut self) -> bool {
        self.offered = None;
        self.save();
        self.workshop.keep_drafts();
        self.workshop.keep_problem.is_none() && !self.store.is_behind(self.table.record())
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.save_all();
    }
}
