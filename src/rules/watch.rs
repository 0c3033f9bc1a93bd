//! Noticing that a rule file was saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::library::is_rule_file;

/// Editors save in several steps: wait until they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);

enum Signal {
    Changed(Vec<PathBuf>),
    Stop,
}

/// Watches until it is dropped.
pub struct Watch(Sender<Signal>);

impl Watch {
    /// Calls `on_change` after any rule file in `folders` changes. The folders need not exist yet.
    /// Folders are watched, not files, because many editors save by renaming.
    pub fn start(folders: Vec<PathBuf>, on_change: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (sender, signals) = channel();
        let events = sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            // Reloading opens the files, which must not count as a change.
            if !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write)) {
                _ = events.send(Signal::Changed(event.paths));
            }
        })?;
        let folders: Vec<PathBuf> = folders
            .iter()
            .filter_map(|folder| std::path::absolute(folder).ok())
            .flat_map(|folder| [folder.join("games"), folder.join("lib"), folder])
            .collect();
        subscribe(&mut watcher, &folders);
        thread::spawn(move || {
            let matters = |path: &PathBuf| is_rule_file(path) || folders.iter().any(|folder| folder.starts_with(path));
            while let Ok(Signal::Changed(paths)) = signals.recv() {
                if !paths.is_empty() && !paths.iter().any(matters) {
                    continue;
                }
                while let Ok(signal) = signals.recv_timeout(QUIET) {
                    if matches!(signal, Signal::Stop) {
                        return;
                    }
                }
                subscribe(&mut watcher, &folders);
                on_change();
            }
        });
        Ok(Self(sender))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.0.send(Signal::Stop);
    }
}

/// Watches each folder or its nearest ancestor that exists, and the folders that links point into.
fn subscribe(watcher: &mut impl Watcher, folders: &[PathBuf]) {
    let linked = folders
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_symlink() && is_rule_file(&entry.path()))
        .filter_map(|entry| Some(entry.path().canonicalize().ok()?.parent()?.to_owned()));
    let nearest = folders.iter().filter_map(|folder| folder.ancestors().find(|path| path.is_dir()).map(Path::to_owned));
    for folder in nearest.chain(linked).collect::<BTreeSet<_>>() {
        // A folder that has just been removed is picked up through its parent next time.
        _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
    }
}
