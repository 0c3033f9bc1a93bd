//! The versioned JSON of every file in the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform::{FileError, decode, files};

/// Of games, settings, scores and drafts alike. See docs/files.md before changing it.
pub const FORMAT_VERSION: u64 = 1;
/// Room for a draft, which holds two texts of the largest size with every letter escaped.
const MAX_STORED_BYTES: usize = 16 << 20;

#[derive(Serialize)]
struct Versioned<'a, T> {
    tictaclog: u64,
    #[serde(flatten)]
    content: &'a T,
}

pub fn to_json<T: Serialize>(content: &T) -> Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { tictaclog: FORMAT_VERSION, content })? + "\n")
}

/// On one line.
pub fn to_brief_json<T: Serialize>(content: &T) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { tictaclog: FORMAT_VERSION, content })?)
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut json: serde_json::Value = serde_json::from_str(text).context(FileError::DamagedOrForeign)?;
    let version = json.as_object_mut().and_then(|fields| fields.remove("tictaclog"));
    let version = version.context(FileError::Foreign)?;
    match version.as_u64() {
        Some(1..=FORMAT_VERSION) => serde_json::from_value(json)
            // Only an error from the text has a line.
            .map_err(|error| serde_json::from_str::<T>(text).err().unwrap_or(error))
            .context(FileError::Damaged),
        Some(format @ 1..) => bail!(FileError::Newer { format, known: FORMAT_VERSION }),
        _ => bail!(
            "its format is given as {:.40}, which is not a format's number: write \"tictaclog\": {FORMAT_VERSION}",
            version.to_string()
        ),
    }
}

/// Each `PREFIX*.json` in `folder`, the latest first.
pub fn list(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(".json");
    let mut paths = files::list(folder);
    paths.retain(|path| path.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
    paths.reverse();
    paths
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let read = || from_json(&decode(&files::read_bytes(path, MAX_STORED_BYTES)?));
    files::exists(path).then(|| read().with_context(|| path.display().to_string())).transpose()
}

pub fn write<T: Serialize>(path: &Path, content: &T) -> Result<()> {
    let text = to_json(content)?;
    files::require_size(text.len(), MAX_STORED_BYTES)
        .and_then(|()| files::replace(path, &text))
        .with_context(|| path.display().to_string())
}
