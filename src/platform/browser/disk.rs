//! Files in the browser's storage. A write that it refuses is kept in memory, and the page says so.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::host;
pub use super::host::licences as licence_notices;

fn key(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

pub fn data_folder() -> Option<PathBuf> {
    Some("/data".into())
}

pub fn documents_folder() -> PathBuf {
    PathBuf::new()
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().into())
}

pub fn exists(path: &Path) -> bool {
    host::read(key(path)).is_some()
}

pub fn is_writable(_: &Path) -> bool {
    true
}

/// The latest last.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    host::paths().into_iter().map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}

/// In seconds since 1970.
pub fn modified(path: &Path) -> u64 {
    (host::modified(key(path)) / 1000.0) as u64
}

/// False while what was last written to it is in memory only.
pub fn is_kept(path: &Path) -> bool {
    host::isKept(key(path))
}

pub fn remove(path: &Path) {
    host::remove(key(path));
}

pub fn read_at_most(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = host::read(key(path)).ok_or(ErrorKind::NotFound)?;
    bytes.truncate(most);
    Ok(bytes)
}

pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    host::write(key(path), content.as_ref());
    Ok(())
}

pub fn create_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, content) }
}

/// Hands a file to the user.
pub fn export(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    host::download(key(path.file_name().ok_or(ErrorKind::InvalidFilename)?.as_ref()), content.as_ref());
    Ok(())
}

/// A write is whole at once, so there are none.
pub fn remove_partial_files(_: &Path) {}

/// Keeps other tabs away from a file.
pub struct Lock(Option<PathBuf>);

impl Lock {
    pub fn take(guarded: &Path) -> Option<Self> {
        host::claim(key(guarded)).then(|| Self(Some(guarded.into())))
    }

    /// A page cannot wait, and no tab holds one of these for longer than a write.
    pub fn wait_for(guarded: &Path) -> Self {
        Self::take(guarded).unwrap_or(Self(None))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| host::release(key(path)));
    }
}
