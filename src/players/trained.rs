//! Weights that were trained for a game, kept under the fingerprint of its rules.

use std::path::{Path, PathBuf};

use super::Cpu;
use crate::engine::Rules;
use crate::game::swap2;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::search::Weights;
use crate::syntax::Source;

/// Weights serve at any size, and after any opening.
fn fingerprint(rules: &Rules) -> String {
    let mut options = rules.layout.options.clone();
    options.retain(|name, _| !["columns", "rows", swap2::OPTION].contains(&name.as_str()));
    let code = rules.game_file().source.fingerprint();
    if options.is_empty() { code } else { Source::new("", None, format!("'{code}' {options:?}")).fingerprint() }
}

fn name(rules: &Rules) -> String {
    Path::new(&rules.game_file().source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn path(rules: &Rules) -> Option<PathBuf> {
    Some(files::data_folder()?.join("weights").join(format!("{}.{}", name(rules), fingerprint(rules))))
}

/// The error is about a file that is there, and cannot be used.
fn find(rules: &Rules) -> Result<Option<Weights>, String> {
    let Some(own) = path(rules) else { return Ok(None) };
    let all = own.parent().map(files::list).unwrap_or_default();
    let ignore = |path: &Path, why: &str| {
        format!(
            "the weights in {} are ignored: {why}. Run `tictaclog train` again, or delete the file.",
            path.display()
        )
    };
    // A copy of the game under another name shares them.
    if let Some(path) = all.iter().filter(|path| path.extension() == own.extension()).max_by_key(|path| **path == own) {
        let bytes = files::read_bytes(path, MAX_FILE_BYTES).map_err(|error| ignore(path, &error.to_string()))?;
        return Weights::from_bytes(&bytes).map(Some).map_err(|why| ignore(path, why));
    }
    let stale = all.iter().rfind(|path| path.file_stem() == own.file_stem());
    stale.map_or(Ok(None), |path| Err(ignore(path, "they were trained for other rules or options")))
}

impl Cpu {
    pub fn with_trained_weights(mut self) -> Self {
        match self.patterns().filter(|_| cfg!(not(web))).map_or(Ok(None), |_| find(self.rules())) {
            Ok(weights) => weights.iter().for_each(|weights| self.use_weights(weights)),
            Err(why) => self.ignored_weights = Some(why),
        }
        self
    }
}
