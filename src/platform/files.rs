//! Reading text files, and writing them so that a crash or a full disk leaves the old content whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::decode::decode;

pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Where games, settings and an installed copy's rule files are kept.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "tictaclog").map(|folders| folders.data_dir().to_owned())
}

/// Editors keep locks and swap files under names that start with `.` or `#`.
pub fn is_rule_file(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
    !hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pl"))
}

/// Reads a small text file in whatever encoding it was saved.
pub fn read_text(path: &Path) -> io::Result<String> {
    // Opening a named pipe would wait for a writer for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 MiB"));
    }
    Ok(decode(&bytes))
}

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let file = write_beside(&path, text)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Fails rather than overwrite.
pub fn create_new(path: &Path, text: &str) -> io::Result<()> {
    write_beside(path, text)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

fn write_beside(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any new file is, since a plain temporary file is private to its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
