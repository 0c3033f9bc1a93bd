//! All that a person has made, as one file. Restoring it adds to what is there, and replaces nothing.
//!
//! An archive may come from anyone, so none of its names is used as a path as it stands.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{draft, handout, replaced};
use crate::eval::WeightsFile;
use crate::platform::FileError;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::rules::{GameId, Library, Place};
use crate::storage::backups::{self, Backup, Item, Text};
use crate::storage::scores::Scores;
use crate::storage::settings::Settings;
use crate::storage::{Record, json, store};

pub const EXTENSION: &str = "tictaclog";
const MAX_BYTES: usize = 64 << 20;
const MAX_RULE_FILES: usize = 1000;
const MAX_ITEMS: usize = 5000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Archive {
    /// Those that are not shipped ones, by their place under a rules folder.
    pub rule_files: BTreeMap<String, String>,
    pub unsaved: Vec<Text>,
    pub games: Vec<Record>,
    pub backups: Vec<Backup>,
    pub scores: Scores,
    pub settings: Settings,
    /// By the name of their file, in hexadecimal.
    pub weights: BTreeMap<String, String>,
}

/// What restoring has done.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restored {
    /// Files and games that were not there.
    pub added: usize,
    /// The new names of games whose own were taken.
    pub renamed: BTreeMap<String, String>,
    /// Rule files that went to the backups, and are not in force.
    pub set_aside: Vec<String>,
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

impl Archive {
    /// Also gives why anything had to be left out.
    pub fn gather(library: &Library, data_folder: &Path) -> (Self, Vec<anyhow::Error>) {
        fn sound<T>(all: impl IntoIterator<Item = Result<T>>, left_out: &mut Vec<anyhow::Error>) -> Vec<T> {
            all.into_iter().filter_map(|read| read.map_err(|error| left_out.push(error)).ok()).collect()
        }
        let (mut archive, mut left_out) = (Self::default(), vec![]);
        let read = |path: &Path| files::read_bytes(path, MAX_FILE_BYTES).with_context(|| path.display().to_string());
        let rule_files = library.files().into_iter().filter(|path| files::is_rule_file(path));
        let rule_files = rule_files.map(|path| Ok((library.name_of(&path), crate::platform::decode(&read(&path)?))));
        let mut seen = HashSet::new();
        for (file, text) in sound(rule_files, &mut left_out) {
            let (is_in_force, is_own) = (seen.insert(file.clone()), library.original(&file) != Some(&text));
            if is_own && is_in_force {
                archive.rule_files.insert(file, text);
            } else if is_own {
                archive.backups.push(Backup { time: backups::now(), item: Item::Text(Text { file, text }) });
            }
        }
        let unsaved = draft::unsaved(library, data_folder).map(|read| read.map(|(_, text)| text));
        archive.unsaved = sound(unsaved, &mut left_out);
        archive.games = sound(store::games(data_folder), &mut left_out);
        archive.backups.extend(sound(replaced::read(library, data_folder, None), &mut left_out));
        (archive.settings, archive.scores) = store::read_shared(data_folder, &mut left_out);
        let weights = files::list(&data_folder.join("weights")).into_iter().filter_map(|path| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
            Some(read(&path).map(|bytes| (name, bytes.iter().map(|byte| format!("{byte:02x}")).collect())))
        });
        archive.weights = sound(weights, &mut left_out).into_iter().collect();
        (archive, left_out)
    }

    /// Fails rather than give what could not be restored.
    pub fn to_json(&self) -> Result<String> {
        self.require_within_limits()?;
        let text = json::to_json(self)?;
        files::require_size(text.len(), MAX_BYTES)?;
        Ok(text)
    }

    /// Checks all of it, so that a damaged one changes nothing.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let text = String::from_utf8(files::read_bytes(path, MAX_BYTES)?).ok().context(FileError::Damaged)?;
            let archive: Self = json::from_json(&text)?;
            archive.require_within_limits()?;
            anyhow::Ok(archive)
        };
        read().with_context(|| path.display().to_string())
    }

    fn require_within_limits(&self) -> Result<()> {
        let rule_files = self.rule_files.len().max(self.unsaved.len());
        ensure!(rule_files <= MAX_RULE_FILES, "it has more than the limit of {MAX_RULE_FILES} rule files");
        let items = self.games.len() + self.backups.len() + self.weights.len() + self.scores.count_kept();
        ensure!(items <= MAX_ITEMS, "it has more than the limit of {MAX_ITEMS} games, scores, backups and weights");
        let mut texts: Vec<_> = self.rule_files.iter().collect();
        texts.extend(self.unsaved.iter().map(|Text { file, text }| (file, text)));
        let mut games: Vec<&Record> = self.games.iter().collect();
        for backup in &self.backups {
            match &backup.item {
                Item::Game(game) => games.push(game),
                Item::Text(Text { file, text }) => texts.push((file, text)),
            }
        }
        for (file, text) in texts {
            files::require_size(file.len().max(text.len()), MAX_FILE_BYTES).with_context(|| format!("{file:.60}"))?;
        }
        for (name, digits) in &self.weights {
            ensure!(digits.len() <= 2 * MAX_FILE_BYTES && from_hex(digits).is_some(), "{name:.60}: it is damaged");
        }
        games.into_iter().try_for_each(Record::require_within_limit)
    }

    /// Doing it again adds nothing, so it can be repeated after a failure.
    pub fn restore(&self, library: &Library, data_folder: &Path) -> Result<Restored> {
        let mut restoring = Restoring { library, data_folder, done: Restored::default() };
        for (file, text) in &self.rule_files {
            restoring.rule_file(file, text, &self.rule_files)?;
        }
        self.unsaved.iter().try_for_each(|text| restoring.unsaved(text))?;
        restoring.games(&self.games, &self.backups)?;
        restoring.weights(&self.weights)?;
        store::absorb(data_folder, &self.settings, &self.scores.renamed(&restoring.done.renamed))?;
        Ok(restoring.done)
    }
}

/// A browser stores only text, and has room only for weights that play.
fn storable(name: &str, weights: Vec<u8>) -> Option<Vec<u8>> {
    if cfg!(not(web)) {
        return Some(weights);
    }
    (name.split('.').count() == 2).then(|| WeightsFile::from_bytes(&weights).ok())?.map(|file| file.to_text().into())
}

struct Restoring<'a> {
    library: &'a Library,
    data_folder: &'a Path,
    done: Restored,
}

impl Restoring<'_> {
    fn rule_file(&mut self, file: &str, text: &str, all: &BTreeMap<String, String>) -> Result<()> {
        let (library, place) = (self.library, Place::of(file));
        let original = library.original(file);
        let present = original.and_then(|_| library.source(file).ok()).map(|source| source.text);
        let game = place.as_ref().and_then(Place::game);
        let cpu = game.and_then(|game| all.get(&Place::Cpu(game.clone()).file())).map(String::as_str);
        let is_unedited = original.is_some() && present.as_deref() == original;
        match place {
            Some(Place::Cpu(game)) if all.contains_key(&game.file_name()) => {}
            _ if present.as_deref() == Some(text) && cpu.is_none() => {}
            Some(_) if is_unedited && cpu.is_none() => {
                let path = library.path_to_edit(file)?;
                files::replace(&path, text).with_context(|| path.display().to_string())?;
                self.done.added += 1;
            }
            Some(Place::Game(game)) => {
                let is_same = |name: &str| handout::has_files(name, text, cpu, library);
                let (name, is_new) = handout::shelve(&game.name(), text, cpu, library, is_same)?;
                self.done.added += usize::from(is_new);
                self.done.renamed.extend((name != game.name()).then(|| (game.name(), name)));
            }
            // `lib/` must match the release, and is not held to what a game may do.
            _ => self.set_aside(Text { file: file.into(), text: text.into() })?,
        }
        Ok(())
    }

    fn set_aside(&mut self, text: Text) -> Result<()> {
        let file = format!("{:.60}", text.file);
        if backups::add_for_good(self.data_folder, &Backup { time: backups::now(), item: Item::Text(text) })? {
            self.done.added += 1;
            self.done.set_aside.push(file);
        }
        Ok(())
    }

    fn name(&self, game: &str) -> String {
        self.done.renamed.get(game).map_or(game, String::as_str).into()
    }

    fn moved(&self, item: &Item) -> Item {
        match item {
            Item::Game(game) => Item::Game(Record { game: self.name(&game.game), ..game.clone() }),
            Item::Text(text) => Item::Text(self.moved_text(text)),
        }
    }

    fn moved_text(&self, Text { file, text }: &Text) -> Text {
        let renamed = |game: GameId| GameId::Named(self.name(&game.name()));
        let file = match Place::of(file) {
            Some(Place::Game(game)) => Place::Game(renamed(game)).file(),
            Some(Place::Cpu(game)) => Place::Cpu(renamed(game)).file(),
            _ => file.clone(),
        };
        Text { file, text: text.clone() }
    }

    fn unsaved(&mut self, text: &Text) -> Result<()> {
        let text = self.moved_text(text);
        if self.library.can_edit(&text.file)
            && let Some(is_new) = draft::offer(&text, self.library, self.data_folder)?
        {
            self.done.added += usize::from(is_new);
            return Ok(());
        }
        self.set_aside(text)
    }

    fn games(&mut self, games: &[Record], backups: &[Backup]) -> Result<()> {
        let mut known: HashSet<String> =
            store::games(self.data_folder).flatten().map(|game| Item::Game(game).key()).collect();
        let replaced = replaced::read(self.library, self.data_folder, None);
        known.extend(replaced.into_iter().flatten().map(|backup| backup.item.key()));
        for game in games.iter().filter(|game| game.has_begun()) {
            let game = Record { game: self.name(&game.game), ..game.clone() };
            let item = Item::Game(game.clone());
            if known.insert(item.key()) {
                if game.is_unfinished() {
                    store::add_waiting(self.data_folder, &game)?;
                } else {
                    backups::add_for_good(self.data_folder, &Backup { time: backups::now(), item })?;
                }
                self.done.added += 1;
            }
        }
        for backup in backups {
            let backup = Backup { time: backup.time, item: self.moved(&backup.item) };
            if known.insert(backup.item.key()) {
                self.done.added += usize::from(backups::add_for_good(self.data_folder, &backup)?);
            }
        }
        Ok(())
    }

    fn weights(&mut self, weights: &BTreeMap<String, String>) -> Result<()> {
        let folder = self.data_folder.join("weights");
        let read = |path: &Path| files::read_bytes(path, MAX_FILE_BYTES).ok();
        for (name, bytes) in
            weights.iter().filter_map(|(name, digits)| Some((name, storable(name, from_hex(digits)?)?)))
        {
            let words: Vec<_> = name.split('.').take(4).filter_map(|word| handout::name_for(word).ok()).collect();
            let plain = if words.is_empty() { "weights".into() } else { format!("{:.100}", words.join(".")) };
            let mut paths = (0..).map(|number| match number {
                0 => folder.join(&plain),
                _ => folder.join(format!("{plain}.{number}.bak")),
            });
            let own = paths.find(|path| !files::exists(path) || read(path).as_ref() == Some(&bytes));
            if let Some(path) = own.filter(|path| !files::exists(path)) {
                files::create_new(&path, bytes).with_context(|| path.display().to_string())?;
                self.done.added += 1;
            }
        }
        Ok(())
    }
}

fn from_hex(digits: &str) -> Option<Vec<u8>> {
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok()).collect()
}
