//! The data folder: the game in progress, settings and scores.
//!
//! A file that cannot be read is reported and never written over. Each window saves its game in a
//! slot that it holds a lock on, and changes shared files only under a lock, after reading them again.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::json::{read, write};
use super::record::{Record, Seats, Tally};
use super::settings::Settings;

const SLOTS: usize = 32;

/// For each game and kind of opponents, the games that went to each [`Tally`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    games: BTreeMap<String, BTreeMap<String, [u64; 3]>>,
}

impl Scores {
    fn opponents(record: &Record) -> &'static str {
        match record.seats {
            Seats::TWO_PLAYERS => "two_players",
            Seats::WATCH => "cpu_against_itself",
            _ => "against_cpu",
        }
    }

    pub fn of(&self, record: &Record) -> [u64; 3] {
        self.games.get(&record.game).and_then(|game| game.get(Self::opponents(record))).copied().unwrap_or_default()
    }

    fn entry(&mut self, record: &Record) -> &mut [u64; 3] {
        self.games.entry(record.game.clone()).or_default().entry(Self::opponents(record).into()).or_default()
    }

    pub fn count(&mut self, record: &Record, add: Tally, remove: Option<Tally>) {
        let score = self.entry(record);
        if let Some(remove) = remove {
            score[remove as usize] = score[remove as usize].saturating_sub(1);
        }
        score[add as usize] = score[add as usize].saturating_add(1);
    }

    pub fn reset(&mut self, record: &Record) {
        *self.entry(record) = [0; 3];
    }
}

pub struct Store {
    folder: PathBuf,
    slot: PathBuf,
    _slot_lock: Option<File>,
    saved_game: Option<Record>,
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
        let mut unreadable = Vec::new();
        let settings: Settings = read(&folder.join("settings.json"))
            .map_err(|error| unreadable.push(error))
            .ok()
            .flatten()
            .unwrap_or_default();
        let scores: Scores = read(&folder.join("scores.json"))
            .map_err(|error| unreadable.push(error))
            .ok()
            .flatten()
            .unwrap_or_default();
        let mut slots: Vec<PathBuf> = (1..=SLOTS).map(|number| folder.join(format!("game-{number}.json"))).collect();
        slots.sort_by_cached_key(|slot| Reverse(slot.metadata().and_then(|file| file.modified()).ok()));
        let free = slots.into_iter().find_map(|slot| {
            // Where no lock can be made, nothing can be saved either, but the game can still be read.
            let lock = lock_file(&slot).ok();
            if lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))) {
                return None;
            }
            let game = read::<Record>(&slot).map_err(|error| unreadable.push(error)).ok()?;
            Some((slot, lock, game))
        });
        let (slot, lock, game) =
            free.unwrap_or_else(|| (folder.join(format!("game-of-process-{}.json", std::process::id())), None, None));
        let store = Self {
            folder,
            slot,
            _slot_lock: lock,
            saved_game: game.clone(),
            saved_settings: settings.clone(),
            saved_scores: scores.clone(),
        };
        (store, Stored { game, settings, scores, unreadable })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes whatever differs from what was last written. What fails is tried again next time.
    pub fn save(&mut self, game: &Record, settings: &Settings, scores: &mut Scores) -> Result<()> {
        [self.save_game(game), self.save_settings(settings), self.save_scores(scores)].into_iter().collect()
    }

    fn save_game(&mut self, game: &Record) -> Result<()> {
        if self.saved_game.as_ref() != Some(game) {
            write(&self.slot, game)?;
            self.saved_game = Some(game.clone());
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

    /// Adds this window's changes to those of any other.
    fn save_scores(&mut self, scores: &mut Scores) -> Result<()> {
        if *scores == self.saved_scores {
            return Ok(());
        }
        *scores = update(&self.folder.join("scores.json"), |stored: &mut Scores| {
            for (game, kinds) in &scores.games {
                for (kind, now) in kinds {
                    let before = self
                        .saved_scores
                        .games
                        .get(game)
                        .and_then(|kinds| kinds.get(kind))
                        .copied()
                        .unwrap_or_default();
                    let total = stored.games.entry(game.clone()).or_default().entry(kind.clone()).or_default();
                    *total = std::array::from_fn(|place| {
                        total[place].saturating_add(now[place]).saturating_sub(before[place])
                    });
                }
            }
        })?;
        self.saved_scores = scores.clone();
        Ok(())
    }
}

fn update<T: Default + Serialize + DeserializeOwned>(path: &Path, change: impl FnOnce(&mut T)) -> Result<T> {
    let lock = lock_file(path).with_context(|| path.display().to_string())?;
    // Some file systems have no locks. The write is atomic even there.
    _ = lock.lock();
    let mut content = read(path)?.unwrap_or_default();
    change(&mut content);
    write(path, &content)?;
    Ok(content)
}

fn lock_file(guarded: &Path) -> std::io::Result<File> {
    guarded.parent().map(fs::create_dir_all).transpose()?;
    File::options().append(true).create(true).open(guarded.with_extension("lock"))
}
