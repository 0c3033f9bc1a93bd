//! A stored file that no other window uses.

use std::path::{Path, PathBuf};

use crate::platform::files::{self, Lock};

pub struct Claim {
    pub path: PathBuf,
    _lock: Lock,
}

impl Claim {
    /// `None` if another window has it.
    pub fn take(path: PathBuf) -> Option<Self> {
        Some(Self { _lock: Lock::take(&path)?, path })
    }

    /// The first of `path(1)`, `path(2)` and so on that neither exists nor is claimed.
    pub fn unused(path: impl Fn(usize) -> PathBuf) -> Self {
        let mut number = 0;
        loop {
            number += 1;
            let claim = Some(path(number)).filter(|path| !files::exists(path)).and_then(Self::take);
            if let Some(claim) = claim.filter(|claim| !files::exists(&claim.path)) {
                return claim;
            }
        }
    }

    /// Each `PREFIX*.json` in `folder` that no window has, the latest first.
    pub fn free(folder: &Path, prefix: &str) -> impl Iterator<Item = Self> + use<> {
        super::json::list(folder, prefix).into_iter().filter_map(Self::take)
    }
}
