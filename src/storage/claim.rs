//! Keeping other windows away from a stored file. A lock ends with its process, however that ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub struct Claim {
    pub path: PathBuf,
    /// Where no lock can be made, nothing can be saved either, but the file can still be read.
    lock: Option<File>,
}

impl Claim {
    /// `None` if another window has it.
    pub fn take(path: PathBuf) -> Option<Self> {
        let lock = lock_file(&path);
        let is_taken = lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Self { path, lock })
    }

    pub fn wait_for(path: PathBuf) -> Self {
        let lock = lock_file(&path);
        // Some file systems have no locks. Writes are atomic even there.
        _ = lock.as_ref().map(File::lock);
        Self { path, lock }
    }

    /// The first of `path(1)`, `path(2)` and so on that neither exists nor is claimed.
    pub fn unused(path: impl Fn(usize) -> PathBuf) -> Self {
        let mut number = 0;
        loop {
            number += 1;
            let claim = Some(path(number)).filter(|path| !path.exists()).and_then(Self::take);
            if let Some(claim) = claim.filter(|claim| !claim.path.exists()) {
                return claim;
            }
        }
    }

    /// Each `PREFIX*.json` in `folder` that no window has, the latest first.
    pub fn free(folder: &Path, prefix: &str) -> impl Iterator<Item = Self> + use<> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries
            .filter(|entry| {
                entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(".json"))
            })
            .map(|entry| entry.path())
            .collect();
        paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        paths.into_iter().rev().filter_map(Self::take)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // A worker that is being started shares the open file for a moment, so closing is not enough.
        _ = self.lock.as_ref().map(File::unlock);
    }
}

fn lock_file(guarded: &Path) -> Option<File> {
    fs::create_dir_all(guarded.parent()?).ok()?;
    File::options().read(true).append(true).create(true).open(guarded.with_extension("lock")).ok()
}
