//! The data folder: games in progress, settings and scores.
//!
//! A file that cannot be read is reported and never written over. Each window saves its game in a
//! slot that it holds a lock on, and changes shared files only under a lock, after reading them again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::backups::{self, Item};
use super::claim::Claim;
use super::json::{self, read, write};
use super::record::Record;
use super::scores::{Change, Scores};
use super::settings::Settings;
use super::slot::{Content, Slot};
use crate::platform::files::{Lock, remove_partial_files};

/// What becomes of moves that leave the table.
#[derive(Debug, Clone)]
pub enum Left {
    /// The game waits to be resumed.
    Waiting(Record),
    /// The game is over or given up, and goes to the backups.
    Closed(Record),
    /// The game goes on another way from an earlier move. This is how it was, for the backups.
    Line(Record),
}

pub struct Store {
    folder: PathBuf,
    /// Chosen at a game's first save.
    slot: Option<Slot>,
    /// Unfinished games that have left the table, until they are on the disk.
    leaving: Vec<(Slot, Record)>,
    /// Those for the backups, with any slot to clear once they are there.
    closing: Vec<(Option<Slot>, Record)>,
    /// The game that Undo brings back, which is saved with the one on the table.
    pub replaced: Option<Record>,
    saved_settings: Settings,
    saved_scores: Scores,
}

/// What was found at the start.
#[derive(Default)]
pub struct Stored {
    pub game: Option<Record>,
    pub settings: Settings,
    pub scores: Scores,
    pub unreadable: Vec<anyhow::Error>,
}

impl Store {
    pub fn open(folder: PathBuf) -> (Self, Stored) {
        [folder.clone(), folder.join("drafts"), folder.join("backups")]
            .iter()
            .for_each(|folder| remove_partial_files(folder));
        let (mut unreadable, mut latest, mut closing) = (Vec::new(), None, vec![]);
        for slot in Slot::free(&folder) {
            let Ok(mut slot) = slot.map_err(|error| unreadable.push(error)) else { continue };
            if let Some(Content { record, score_change: Some(change), replaced }) = slot.content.clone() {
                // If this fails, the change waits for the next start.
                _ = change_scores(&folder, &change).and_then(|_| slot.write(&record, replaced.as_ref(), None));
            }
            match slot.content.clone() {
                _ if latest.is_none() => latest = Some(slot),
                // Another window ended it, and no screen would offer it.
                Some(Content { record, score_change: None, .. }) if record.has_begun() && !record.is_unfinished() => {
                    closing.push((Some(slot), record))
                }
                _ => {}
            }
        }
        let (settings, scores) = read_shared(&folder, &mut unreadable);
        let game = latest.as_ref().and_then(Slot::record).cloned();
        let store = Self {
            folder,
            replaced: latest.as_ref().and_then(|slot| slot.content.as_ref()?.replaced.clone()),
            slot: latest,
            leaving: vec![],
            closing,
            saved_settings: settings.clone(),
            saved_scores: scores.clone(),
        };
        (store, Stored { game, settings, scores, unreadable })
    }

    /// For what must be known before there is a window. A fault is reported when the store is opened.
    pub fn peek_at_settings(folder: &Path) -> Settings {
        read_or_default(&folder.join("settings.json"), &mut vec![])
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Takes `settings` for saved, so that only later changes are written.
    pub fn pass_over(&mut self, settings: &Settings) {
        self.saved_settings = settings.clone();
    }

    /// The settings and scores as they are stored now.
    pub fn read_again(&mut self) -> Result<(Settings, Scores)> {
        let mut unreadable = vec![];
        let shared = read_shared(&self.folder, &mut unreadable);
        unreadable.pop().map_or(Ok(()), Err)?;
        (self.saved_settings, self.saved_scores) = shared.clone();
        Ok(shared)
    }

    pub fn leave(&mut self, left: Left) {
        match left {
            Left::Waiting(record) => {
                self.leaving.push((self.slot.take().unwrap_or_else(|| Slot::find(&self.folder, &record)), record))
            }
            Left::Closed(record) if record.has_begun() => self.closing.push((self.slot.take(), record)),
            Left::Closed(_) => self.slot.take().into_iter().for_each(Slot::clear),
            Left::Line(record) => self.closing.push((None, record)),
        }
    }

    /// Moves a game that waits to the backups.
    pub fn give_up(&mut self, record: Record) {
        let leaving = self.leaving.extract_if(.., |(_, left)| *left == record).next().map(|(slot, _)| slot);
        self.closing.push((Some(leaving.unwrap_or_else(|| Slot::find(&self.folder, &record))), record));
    }

    /// The games that wait to be resumed, the latest first.
    pub fn unfinished(&self) -> Vec<Record> {
        let stored = Slot::free(&self.folder).flatten().filter_map(|slot| Some(slot.content?.record));
        self.leaving
            .iter()
            .rev()
            .map(|(_, record)| record.clone())
            .chain(stored)
            .filter(Record::is_unfinished)
            .collect()
    }

    /// The games that have left the table, and could not be written yet.
    pub fn unsaved(&self) -> impl Iterator<Item = &Record> {
        self.leaving.iter().map(|(_, record)| record).chain(self.closing.iter().map(|(_, record)| record))
    }

    /// Whether quitting now would lose moves of an unfinished game.
    pub fn is_behind(&self, game: &Record) -> bool {
        let saved = self.slot.as_ref().and_then(Slot::record);
        self.unsaved().any(Record::is_unfinished)
            || (game.is_unfinished() && saved.is_none_or(|saved| saved.moves != game.moves))
    }

    /// Writes whatever differs from what was last written. What fails is tried again next time.
    pub fn save(&mut self, game: &Record, settings: &Settings, scores: &mut Scores) -> Result<()> {
        [self.save_closing(), self.save_leaving(game), self.save_game(game, scores), self.save_settings(settings)]
            .into_iter()
            .collect()
    }

    fn save_closing(&mut self) -> Result<()> {
        while let Some((_, record)) = self.closing.first() {
            backups::add(&self.folder, Item::Game(record.clone()))?;
            self.closing.remove(0).0.into_iter().for_each(Slot::clear);
        }
        Ok(())
    }

    fn save_leaving(&mut self, game: &Record) -> Result<()> {
        if self.slot.is_none() {
            self.slot = self.leaving.extract_if(.., |(_, record)| record == game).next().map(|(slot, _)| slot);
        }
        while let Some((slot, record)) = self.leaving.last_mut() {
            slot.write(record, None, None)?;
            self.leaving.pop();
        }
        Ok(())
    }

    /// A game and its result are written as one, so that no kill can part them.
    fn save_game(&mut self, game: &Record, scores: &mut Scores) -> Result<()> {
        let slot = self.slot.get_or_insert_with(|| Slot::find(&self.folder, game));
        let (is_new, replaced) = (slot.content.is_none(), self.replaced.as_ref());
        if *scores != self.saved_scores {
            let change = Change { id: fastrand::u64(..), before: self.saved_scores.clone(), now: scores.clone() };
            // A failure shows again below, and must not hold back the score.
            _ = slot.write(game, replaced, Some(change.clone()));
            *scores = change_scores(&self.folder, &change)?;
            self.saved_scores = scores.clone();
        }
        slot.write(game, replaced, None)?;
        if is_new {
            backups::remove(&self.folder, &Item::Game(game.clone()));
        }
        Ok(())
    }

    /// Writes only the settings that this window changed.
    fn save_settings(&mut self, settings: &Settings) -> Result<()> {
        if *settings == self.saved_settings {
            return Ok(());
        }
        let (before, now) = (serde_json::to_value(&self.saved_settings)?, serde_json::to_value(settings)?);
        let path = self.folder.join("settings.json");
        read::<Settings>(&path)?;
        update(&path, |stored: &mut Map<String, Value>| {
            let changed = now.as_object().into_iter().flatten().filter(|(name, value)| before[name] != **value);
            stored.extend(changed.map(|(name, value)| (name.clone(), value.clone())));
        })?;
        self.saved_settings = settings.clone();
        Ok(())
    }
}

/// Those on any window's table, and those that wait.
pub fn games(folder: &Path) -> impl Iterator<Item = Result<Record>> + use<> {
    json::list(folder, "game-").into_iter().filter_map(|path| read(&path).transpose())
}

/// Adds a game to those that wait.
pub fn add_waiting(folder: &Path, game: &Record) -> Result<()> {
    // Numbered from the game, since counting up from 1 for each of many would be slow.
    let key = Item::Game(game.clone()).key();
    write(&Claim::unused(|number| folder.join(format!("game-{key}-{number}.json"))).path, game)
}

pub fn read_shared(folder: &Path, unreadable: &mut Vec<anyhow::Error>) -> (Settings, Scores) {
    (
        read_or_default(&folder.join("settings.json"), unreadable),
        read_or_default(&folder.join("scores.json"), unreadable),
    )
}

/// Takes in settings and scores from elsewhere. A setting that has been chosen here stays.
pub fn absorb(folder: &Path, settings: &Settings, scores: &Scores) -> Result<()> {
    update(&folder.join("scores.json"), |stored: &mut Scores| stored.absorb(scores))?;
    update(&folder.join("settings.json"), |stored: &mut Settings| stored.absorb(settings)).map(drop)
}

/// Adds one window's change to those of any other.
fn change_scores(folder: &Path, change: &Change) -> Result<Scores> {
    update(&folder.join("scores.json"), |stored: &mut Scores| stored.apply(change))
}

fn read_or_default<T: Default + DeserializeOwned>(path: &Path, unreadable: &mut Vec<anyhow::Error>) -> T {
    read(path).map_err(|error| unreadable.push(error)).ok().flatten().unwrap_or_default()
}

fn update<T: Default + Serialize + DeserializeOwned>(path: &Path, change: impl FnOnce(&mut T)) -> Result<T> {
    let _lock = Lock::wait_for(path);
    let mut content = read(path)?.unwrap_or_default();
    change(&mut content);
    write(path, &content)?;
    Ok(content)
}
