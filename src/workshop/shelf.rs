//! Every game that there is to choose from.

use std::sync::Arc;

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Options, Size};
use crate::platform::Task;
use crate::rules::{About, GameId, Library, RuleFile, RuleSet, Toolkit, fixed_size};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// The file, as messages name it.
    pub source: String,
    pub about: About,
    pub size: Option<Size>,
    pub problem: Option<Error>,
}

/// Reads each game's file without running it, which is quick enough for the first frame.
pub fn list(library: &Library) -> Vec<Entry> {
    let entry = |name: String| match library.game_source(&GameId::Named(name.clone())).map(RuleFile::parse) {
        Ok(file) => {
            let about = About::read(&file);
            Entry {
                name,
                source: file.source.label(),
                size: fixed_size(&file).or(about.default_size()),
                about,
                problem: None,
            }
        }
        Err(finding) => Entry {
            name,
            source: finding.file.clone(),
            about: About::default(),
            size: None,
            problem: Some(finding.into()),
        },
    };
    library.games().into_iter().map(entry).collect()
}

/// As [`list`], and tries out each file that is not a shipped one unchanged.
pub fn list_and_try(library: &Library, cancel: &Cancel) -> Vec<Entry> {
    let mut entries = list(library);
    let Ok(toolkit) = Toolkit::load(library).map(Arc::new) else { return entries };
    for entry in &mut entries {
        let Ok(source) = library.game_source(&GameId::Named(entry.name.clone())) else { continue };
        if library.original(&source.name) != Some(&source.text) {
            match Engine::load_without_patterns(RuleSet::new(toolkit.clone(), source, None), &Options::new(), cancel) {
                Ok(engine) => entry.size = Some(engine.rules().layout.size),
                Err(problem) => entry.problem = Some(problem),
            }
        }
    }
    entries
}

pub struct TryShelf(pub Library);

impl Task for TryShelf {
    type Reply = Vec<Entry>;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Vec<Entry>> {
        Ok(list_and_try(&self.0, cancel))
    }
}
