//! Weights that were trained for a game, kept under the fingerprint of its rules.

use std::path::{Path, PathBuf};

use crate::engine::Rules;
use crate::eval::network::Weights;
use crate::game::swap2;
use crate::platform::files;
use crate::platform::files::MAX_FILE_BYTES;
use crate::players::Cpu;
use crate::rules::fingerprint;
use crate::syntax::Source;

/// Those that these rules' weights may be kept under, today's first. Weights serve at any size, and after any opening.
fn fingerprints(rules: &Rules) -> Vec<String> {
    let mut options = rules.layout.options.clone();
    options.retain(|name, _| !["columns", "rows", swap2::OPTION].contains(&name.as_str()));
    let with_options = |code: String| {
        if options.is_empty() { code } else { Source::new("", None, format!("'{code}' {options:?}")).fingerprint() }
    };
    fingerprint::all(&rules.game_file().source).into_iter().map(with_options).collect()
}

fn name(rules: &Rules) -> String {
    Path::new(&rules.game_file().source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn path(rules: &Rules) -> Option<PathBuf> {
    Some(files::data_folder()?.join("weights").join(format!("{}.{}", name(rules), fingerprints(rules).first()?)))
}

/// `None` if there is no such file. The error says what is wrong with it.
pub fn read(path: &Path) -> Result<Option<Weights>, String> {
    let read =
        || Ok(Weights::from_bytes(&files::read_bytes(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?)?);
    files::exists(path).then(read).transpose()
}

/// The error is about a file that is there, and cannot be used.
fn find(rules: &Rules) -> Result<Option<Weights>, String> {
    let Some(own) = path(rules) else { return Ok(None) };
    let all = own.parent().map(files::list).unwrap_or_default();
    let ignore = |path: &Path, why: &str| format!("the weights in {} are ignored: {why}", path.display());
    // A copy of the game under another name shares them.
    let known = fingerprints(rules);
    let fits = |path: &&PathBuf| known.iter().any(|known| path.extension() == Some(known.as_ref()));
    if let Some(path) = all.iter().filter(fits).max_by_key(|path| **path == own) {
        return read(path).map_err(|why| ignore(path, &format!("{why}. Move the file away to train anew.")));
    }
    let stale = all.iter().rfind(|path| path.file_stem() == own.file_stem());
    let why = "they were trained for other rules or options. Run `tictaclog train` again, or delete the file.";
    stale.map_or(Ok(None), |path| Err(ignore(path, why)))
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
