//! All that can be brought back: replaced games and texts, `.bak` files, and unsaved text.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::draft;
use crate::platform::files::{self, read_text};
use crate::rules::Library;
use crate::storage::backups::{self, Backup, Item, Text};

/// `beside` is a game's file outside the library, whose backups are wanted too.
pub fn read(library: &Library, data_folder: &Path, beside: Option<&Path>) -> Vec<Result<Backup>> {
    let mut paths = library.files();
    let neighbours = beside.and_then(Path::parent).map(files::list).unwrap_or_default();
    paths.extend(neighbours.into_iter().filter(|path| backed_up_by(path).as_deref() == beside));
    let read = |path: &Path, file: PathBuf| {
        let text = read_text(path).with_context(|| path.display().to_string())?;
        Ok(Backup { time: files::modified(path), item: Item::Text(Text { file: library.name_of(&file), text }) })
    };
    let beside_files = paths.iter().filter_map(|path| Some(read(path, backed_up_by(path)?)));
    beside_files.chain(backups::list(data_folder)).collect()
}

/// As [`read`], with the unsaved text of every window. The latest first, and each once.
pub fn list(library: &Library, data_folder: &Path, beside: Option<&Path>) -> Vec<Backup> {
    let unsaved =
        draft::unsaved(library, data_folder).flatten().map(|(time, text)| Backup { time, item: Item::Text(text) });
    let mut all: Vec<Backup> = read(library, data_folder, beside).into_iter().flatten().chain(unsaved).collect();
    all.sort_by_key(|backup| std::cmp::Reverse(backup.time));
    let mut listed = std::collections::HashSet::new();
    all.retain(|backup| listed.insert(backup.item.key()));
    all
}

/// `win.pl` for `win.pl.2.bak`.
fn backed_up_by(path: &Path) -> Option<PathBuf> {
    let file = path.with_extension("").with_extension("");
    (path.extension()? == "bak" && files::is_rule_file(&file)).then_some(file)
}
