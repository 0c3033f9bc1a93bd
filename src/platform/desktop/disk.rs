//! Files, written so that a crash or a full disk leaves the old content whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
pub use std::path::absolute;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub use self::replace as export;
use crate::platform::FileError;

/// Starts the name of a file that is still being written.
const PARTIAL: &str = ".tictaclog-partial-";

/// Where games, settings and an installed copy's rule files are kept.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "tictaclog").map(|folders| folders.data_dir().to_owned())
}

/// Where to offer to save a file.
pub fn documents_folder() -> PathBuf {
    directories::UserDirs::new()
        .map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).into())
        .unwrap_or_default()
}

/// Those that a package has put beside the executable, or where Debian and macOS keep such files.
pub fn licence_notices() -> Option<String> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    let read = |place: &&str| fs::read_to_string(folder.join(place).join("NOTICES.txt")).ok();
    [".", "../share/doc/tictaclog", "../Resources"].iter().find_map(read)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_writable(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}

/// The latest last.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths
}

/// In seconds since 1970.
pub fn modified(path: &Path) -> u64 {
    let time = path.metadata().and_then(|file| file.modified()).ok();
    time.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok()).map_or(0, |since| since.as_secs())
}

/// A write that fails says so, and none waits in memory.
pub fn is_kept(_: &Path) -> bool {
    true
}

pub fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

pub fn read_at_most(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for a writer for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other(FileError::NotOrdinary));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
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

/// Keeps other windows away from a file. It ends with its process, however that ends.
/// Where no lock can be made, nothing can be saved either, but the file can still be read.
pub struct Lock(Option<File>);

impl Lock {
    /// `None` if another window has it.
    pub fn take(guarded: &Path) -> Option<Self> {
        let file = lock_file(guarded);
        (!file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock))))
            .then(|| Self(file))
    }

    pub fn wait_for(guarded: &Path) -> Self {
        // Some file systems have no locks. Writes are atomic even there.
        Self(lock_file(guarded).inspect(|file| _ = file.lock()))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A worker that is being started shares the open file for a moment, so closing is not enough.
        _ = self.0.as_ref().map(File::unlock);
    }
}

/// Windows locks only a file that is open for reading too.
fn lock_file(guarded: &Path) -> Option<File> {
    fs::create_dir_all(guarded.parent()?).ok()?;
    File::options().read(true).append(true).create(true).open(guarded.with_extension("lock")).ok()
}
