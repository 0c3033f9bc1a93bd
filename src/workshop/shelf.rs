//! Every game that there is to choose from.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Options, Size};
use crate::platform::{Task, lock};
use crate::rules::{About, GameId, Library, RuleFile, RuleSet, Toolkit, fixed_size};
use crate::syntax::{Finding, Source};

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct ShelfEntry {
    pub name: String,
    /// The file, as messages name it.
    pub source: String,
    pub about: About,
    pub size: Option<Size>,
    pub problem: Option<Error>,
}

/// Only the letters and digits, in lower case and with no accents.
fn plain(text: &str) -> String {
    text.to_lowercase().replace('đ', "d").nfd().filter(|c| c.is_alphanumeric()).collect()
}

impl ShelfEntry {
    /// Whether its name, or a title in any language, has that text in it.
    pub fn is_called(&self, text: &str) -> bool {
        self.about.title.all().chain([self.name.as_str()]).any(|name| plain(name).contains(&plain(text)))
    }

    fn read(name: String, source: std::result::Result<Source, Finding>) -> Self {
        match source.map(RuleFile::parse) {
            Ok(file) => {
                let about = About::read(&file);
                let size = fixed_size(&file).or(about.default_size());
                Self { name, source: file.source.label(), size, about, problem: None }
            }
            Err(finding) => {
                let source = finding.file.clone();
                Self { name, source, about: About::default(), size: None, problem: Some(finding.into()) }
            }
        }
    }
}

/// The folders are listed once, and not again for each name.
fn sources(library: &Library) -> impl Iterator<Item = (String, std::result::Result<Source, Finding>)> {
    library.games().into_iter().map(|name| (name.clone(), library.source(&GameId::Named(name).file_name())))
}

/// Reads each game's file without running it, which is quick enough for the first frame.
pub fn list(library: &Library) -> Vec<ShelfEntry> {
    sources(library).map(|(name, source)| ShelfEntry::read(name, source)).collect()
}

/// As [`list`], and tries out each file that is not a shipped one unchanged.
pub fn list_and_try(library: &Library, cancel: &Cancel) -> Vec<ShelfEntry> {
    Trials::default().list(library, cancel)
}

/// What trying each game has shown. It holds until the game's file or `lib/` changes.
#[derive(Clone, Default)]
pub struct Trials(Arc<Mutex<HashMap<String, Trial>>>);

struct Trial {
    lib: Arc<Vec<Source>>,
    source: Source,
    entry: ShelfEntry,
}

impl Trials {
    /// As [`list_and_try`], but tries only what has changed.
    pub fn list(&self, library: &Library, cancel: &Cancel) -> Vec<ShelfEntry> {
        let Ok(toolkit) = Toolkit::load(library).map(Arc::new) else { return list(library) };
        let lib: Arc<Vec<Source>> = Arc::new(toolkit.files().map(|file| file.source.clone()).collect());
        let entry = |(name, source): (String, std::result::Result<Source, Finding>)| {
            let source = match source {
                Ok(source) if library.original(&source.name) != Some(&source.text) => source,
                other => return ShelfEntry::read(name, other),
            };
            if let Some(known) = lock(&self.0).get(&name).filter(|known| known.source == source && known.lib == lib) {
                return known.entry.clone();
            }
            let mut entry = ShelfEntry::read(name.clone(), Ok(source.clone()));
            let files = RuleSet::new(toolkit.clone(), source.clone(), None);
            match Engine::load_without_patterns(files, &Options::new(), cancel) {
                Ok(engine) => entry.size = Some(engine.rules().layout.size),
                Err(problem) => entry.problem = Some(problem),
            }
            // Any other problem is not the file's.
            if matches!(entry.problem, None | Some(Error::Rules(_))) && !cancel.is_cancelled() {
                lock(&self.0).insert(name, Trial { lib: lib.clone(), source, entry: entry.clone() });
            }
            entry
        };
        sources(library).take_while(|_| !cancel.is_cancelled()).map(entry).collect()
    }

    /// Gives each game that failed another chance.
    pub fn forget_problems(&self) {
        lock(&self.0).retain(|_, trial| trial.entry.problem.is_none());
    }
}

#[cfg(web)]
thread_local! {
    /// A Web Worker keeps its own, since they are not sent.
    static OWN: Trials = Trials::default();
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct TryShelf(pub Library, #[cfg_attr(web, serde(skip, default = "own_trials"))] pub Trials);

#[cfg(web)]
fn own_trials() -> Trials {
    OWN.with(Trials::clone)
}

impl Task for TryShelf {
    type Reply = Vec<ShelfEntry>;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Vec<ShelfEntry>> {
        Ok(self.1.list(&self.0, cancel))
    }
}
