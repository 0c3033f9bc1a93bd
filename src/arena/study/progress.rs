//! How far a study has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::report::Report;
use crate::platform::lock;

/// Shared with whoever shows it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    planned: AtomicU64,
    so_far: Mutex<Option<Report>>,
}

impl Progress {
    /// The games played, and the most that there will be.
    pub fn get(&self) -> (u64, u64) {
        #[cfg(web)]
        if let [played, planned] = crate::platform::browser::host::studied()[..] {
            return (played as u64, planned as u64);
        }
        (self.played.load(Relaxed), self.planned.load(Relaxed))
    }

    /// The report on the games that have ended, for a study that is stopped.
    pub fn so_far(&self) -> Option<Report> {
        #[cfg(web)]
        if let Some(report) = crate::platform::browser::host::studiedSoFar() {
            return serde_json::from_str(&report).ok()?;
        }
        lock(&self.so_far).clone()
    }

    pub(super) fn set_so_far(&self, report: Option<Report>) {
        #[cfg(web)]
        crate::platform::browser::host::reportSoFar(&serde_json::to_string(&report).unwrap_or_default());
        *lock(&self.so_far) = report;
    }

    /// From now on, so many games are still to come.
    pub(super) fn expect(&self, games: u64) {
        self.planned.store(self.played.load(Relaxed).saturating_add(games), Relaxed);
    }

    pub(super) fn count_game(&self) {
        self.played.fetch_add(1, Relaxed);
        #[cfg(web)]
        crate::platform::browser::host::progress(self.played.load(Relaxed) as f64, self.planned.load(Relaxed) as f64);
    }
}
