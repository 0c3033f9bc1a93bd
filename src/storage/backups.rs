//! `backups/`: games and texts that were replaced. A file is named by its content, so nothing is there twice.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use super::json;
use super::record::Record;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::syntax::Source;

/// Of games, and of texts. A browser gives a site about 5 MB.
const MOST_KEPT: usize = 200;
const MOST_BYTES: usize = 512 << 10;
/// The latest stay, however large they are.
const LEAST_KEPT: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// In seconds since 1970.
    pub time: u64,
    #[serde(flatten)]
    pub item: Item,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "there are a few hundred at most")]
pub enum Item {
    Game(Record),
    Text(Text),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// The place under a rules folder, such as `games/caro.pl`.
    pub file: String,
    pub text: String,
}

impl Item {
    /// The same for a game wherever in it its player stands.
    pub fn key(&self) -> String {
        let content = match self {
            Self::Game(game) => serde_json::json!([game.game, game.options, game.seats, game.moves]),
            Self::Text(text) => serde_json::json!(text),
        };
        // Quoted, so that layout and comments count.
        Source::new("", None, format!("{:?}", content.to_string())).fingerprint()
    }

    fn kind(&self) -> &'static str {
        if matches!(self, Self::Game(_)) { "game" } else { "text" }
    }
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn path(data_folder: &Path, kind: &str, item: &Item) -> PathBuf {
    data_folder.join("backups").join(format!("{kind}-{}.json", item.key()))
}

/// The oldest of its kind make room for it.
pub fn add(data_folder: &Path, item: Item) -> Result<()> {
    let kind = item.kind();
    json::write(&path(data_folder, kind, &item), &Backup { time: now(), item })?;
    let mut bytes = 0;
    for (place, path) in json::list(&data_folder.join("backups"), kind).iter().enumerate() {
        bytes += files::read_at_most(path, MAX_FILE_BYTES).map_or(0, |content| content.len());
        if place >= MOST_KEPT || (place >= LEAST_KEPT && bytes > MOST_BYTES) {
            files::remove(path);
        }
    }
    Ok(())
}

/// As [`add`], but it pushes out no other, and none pushes it out. False if it is there already.
pub fn add_for_good(data_folder: &Path, backup: &Backup) -> Result<bool> {
    let [passing, lasting] = [backup.item.kind(), "kept"].map(|kind| path(data_folder, kind, &backup.item));
    let is_new = !files::exists(&passing) && !files::exists(&lasting);
    if is_new {
        json::write(&lasting, backup)?;
    }
    Ok(is_new)
}

/// For a game that is back on a table.
pub(super) fn remove(data_folder: &Path, item: &Item) {
    [item.kind(), "kept"].iter().for_each(|kind| files::remove(&path(data_folder, kind, item)));
}

pub fn list(data_folder: &Path) -> impl Iterator<Item = Result<Backup>> + use<> {
    json::list(&data_folder.join("backups"), "").into_iter().filter_map(|path| json::read(&path).transpose())
}
