//! The data folder: games in progress, settings and scores.
//!
//! A file that cannot be read is reported and never written over. Each window saves its game in a
//! slot that it holds a lock on, and changes shared files only under a lock, after reading them again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::json::{read, write};
use super::record::Record;
use super::scores::{Change, Scores};
use super::settings::Settings;
use super::slot::{Content, Slot};
use crate::platform::files::{Lock, remove_partial_files};

pub struct Store {
    folder: PathBuf,
    /// Chosen at a game's first save.
    slot: Option<Slot>,
    /// Unfinished games that have left the table, until they are on the disk.
    leaving: Vec<(Slot, Record)>,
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
        [folder.clone(), folder.join("drafts")].iter().for_each(|folder| remove_partial_files(folder));
        let (mut unreadable, mut latest) = (Vec::new(), None);
        for slot in Slot::free(&folder) {
            let Ok(mut slot) = slot.map_err(|error| unreadable.push(error)) else { continue };
            if let Some(Content { record, score_change: Some(change) }) = slot.content.clone() {
                // If this fails, the change waits for the next start.
                _ = change_scores(&folder, &change).and_then(|_| slot.write(&record, None));
            }
            latest = latest.or(Some(slot));
        }
        let settings: Settings = read_or_default(&folder.join("settings.json"), &mut unreadable);
        let scores: Scores = read_or_default(&folder.join("scores.json"), &mut unreadable);
        let game = latest.as_ref().and_then(Slot::record).cloned();
        let store = Self {
            folder,
            slot: latest,
            leaving: vec![],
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

    /// The game on the table has made way for another. If it is `unfinished`, it keeps its slot.
    pub fn leave(&mut self, unfinished: Option<Record>) {
        match (self.slot.take(), unfinished) {
            (slot, Some(record)) => {
                self.leaving.push((slot.unwrap_or_else(|| Slot::find(&self.folder, &record)), record))
            }
            (slot, None) => slot.into_iter().for_each(Slot::clear),
        }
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

    /// Whether quitting now would lose moves of an unfinished game.
    pub fn is_behind(&self, game: &Record) -> bool {
        let saved = self.slot.as_ref().and_then(Slot::record);
        !self.leaving.is_empty() || (game.is_unfinished() && saved.is_none_or(|saved| saved.moves != game.moves))
    }

    /// Writes whatever differs from what was last written. What fails is tried again next time.
    pub fn save(&mut self, game: &Record, settings: &Settings, scores: &mut Scores) -> Result<()> {
        [self.save_leaving(game), self.save_game(game, scores), self.save_settings(settings)].into_iter().collect()
    }

    fn save_leaving(&mut self, game: &Record) -> Result<()> {
        if self.slot.is_none() {
            self.slot = self.leaving.extract_if(.., |(_, record)| record == game).next().map(|(slot, _)| slot);
        }
        while let Some((slot, record)) = self.leaving.last_mut() {
            slot.write(record, None)?;
            self.leaving.pop();
        }
        Ok(())
    }

    /// A game and its result are written as one, so that no kill can part them.
    fn save_game(&mut self, game: &Record, scores: &mut Scores) -> Result<()> {
        let slot = self.slot.get_or_insert_with(|| Slot::find(&self.folder, game));
        if *scores != self.saved_scores {
            let change = Change { id: fastrand::u64(..), before: self.saved_scores.clone(), now: scores.clone() };
            // A failure shows again below, and must not hold back the score.
            _ = slot.write(game, Some(change.clone()));
            *scores = change_scores(&self.folder, &change)?;
            self.saved_scores = scores.clone();
        }
        slot.write(game, None)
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
