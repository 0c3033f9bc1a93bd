//! Noticing that a file was saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode, Watcher};
use notify_debouncer_mini::{DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

use crate::platform::files::is_rule_file;
use crate::platform::work::lock;

/// Editors save in several steps: wait until they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);

/// Watches until it is dropped.
pub struct Watch {
    _debouncer: Arc<Mutex<Debouncer<RecommendedWatcher>>>,
}

impl Watch {
    /// Calls `on_change` after any rule file in `folders` changes. The folders need not exist yet.
    /// Folders are watched, not files, because many editors save by renaming.
    pub fn start(folders: Vec<PathBuf>, on_change: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (sender, batches) = channel();
        let debouncer = Arc::new(Mutex::new(new_debouncer(QUIET, sender)?));
        let folders: Vec<PathBuf> = folders
            .iter()
            .filter_map(|folder| std::path::absolute(folder).ok())
            .flat_map(|folder| [folder.join("games"), folder.join("cpus"), folder.join("lib"), folder])
            .collect();
        let mut watched = BTreeSet::new();
        subscribe(lock(&debouncer).watcher(), &folders, &mut watched);
        let alive = Arc::downgrade(&debouncer);
        thread::spawn(move || {
            let matters = |path: &Path| is_rule_file(path) || folders.iter().any(|folder| folder.starts_with(path));
            for batch in batches {
                if let Ok(DebouncedEventBatch::Events(events)) = batch
                    && !events.iter().any(|event| event.kind == DebouncedEventKind::Any && matters(&event.path))
                {
                    continue;
                }
                alive
                    .upgrade()
                    .into_iter()
                    .for_each(|debouncer| subscribe(lock(&debouncer).watcher(), &folders, &mut watched));
                on_change();
            }
        });
        Ok(Self { _debouncer: debouncer })
    }
}

/// Watches each folder or its nearest ancestor that exists, and the folders that links point into.
fn subscribe(watcher: &mut dyn Watcher, folders: &[PathBuf], watched: &mut BTreeSet<PathBuf>) {
    let linked = folders
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_symlink() && is_rule_file(&entry.path()))
        .filter_map(|entry| Some(entry.path().canonicalize().ok()?.parent()?.to_owned()));
    let nearest = folders.iter().filter_map(|folder| folder.ancestors().find(|path| path.is_dir()).map(Path::to_owned));
    // Windows keeps a handle for each time that a folder is watched. Linux would miss a save between the two calls.
    let before = std::mem::replace(watched, nearest.chain(linked).collect());
    before
        .iter()
        .filter(|folder| cfg!(windows) || !watched.contains(*folder))
        .for_each(|folder| _ = watcher.unwatch(folder));
    for folder in watched.iter() {
        // A folder that has just been removed is picked up through its parent next time.
        _ = watcher.watch(folder, RecursiveMode::NonRecursive);
    }
}
