//! Reading text files, and writing them so that a crash or a full disk leaves the old content whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use super::decode::decode;

pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Starts the name of a file that is still being written.
const PARTIAL: &str = ".tictaclog-partial-";

/// Where games, settings and an installed copy's rule files are kept.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "tictaclog").map(|folders| folders.data_dir().to_owned())
}

/// Editors keep locks and swap files under names that start with `.` or `#`.
pub fn is_rule_file(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
    !hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pl"))
}

/// Whether `name` stays inside any folder that it is joined to.
pub fn is_plain_name(name: &str) -> bool {
    matches!(Path::new(name).components().next(), Some(Component::Normal(first)) if first == name)
}

/// Reads a small text file in whatever encoding it was saved.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&read_bytes(path, MAX_FILE_BYTES)?))
}

pub fn read_bytes(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for a writer for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    require_size(bytes.len(), most)?;
    Ok(bytes)
}

pub fn require_size(bytes: usize, most: usize) -> io::Result<()> {
    if bytes > most {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", most >> 20)));
    }
    Ok(())
}

/// Replaces the file at `path`, or the one that it links to, keeping its permissions.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let file = write_beside(&path, content.as_ref())?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Fails rather than overwrite.
pub fn create_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    write_beside(path, content.as_ref())?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Removes what killed writers left in `folder`. A live one holds a lock on its file.
pub fn remove_partial_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PARTIAL)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = fs::File::open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn write_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_partial_files(folder);
    // Made as any new file is, since a plain temporary file is private to its owner.
    let mut file = tempfile::Builder::new().prefix(PARTIAL).make_in(folder, |path| {
        let file = fs::File::create_new(path)?;
        _ = file.lock();
        // If another window tidied it away before the lock, this error has a new name tried.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })?;
    file.as_file_mut().write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}
