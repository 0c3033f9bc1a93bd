//! Finding the weights that a game's CPU plays by: the user's own, kept under the fingerprint of its rules, or shipped ones.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use super::schooling::{Origin, Schooling};
use super::shipped_weights;
use crate::engine::Rules;
use crate::eval::WeightsFile;
use crate::game::{SearchKind, swap2};
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::players::Cpu;
use crate::rules::fingerprint;
use crate::syntax::Source;
use crate::train::{Course, Length};

/// Options that only change how a game opens.
const OPENING_OPTIONS: [&str; 3] = [swap2::OPTION, "swap", "opening_rule"];

fn name(rules: &Rules) -> String {
    Path::new(&rules.game_file().source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `None` if there is no such file. The error says what is wrong with it.
pub fn read(path: &Path) -> Result<Option<WeightsFile>, String> {
    let read =
        || Ok(WeightsFile::from_bytes(&files::read_bytes(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?)?);
    files::exists(path).then(read).transpose()
}

impl Cpu {
    /// The pattern search's weights serve at any size.
    fn fingerprints(&self) -> Vec<String> {
        let mut options = self.rules().layout.options.clone();
        let is_size = |name: &str| self.patterns().is_some() && ["columns", "rows"].contains(&name);
        options.retain(|name, _| !OPENING_OPTIONS.contains(&name.as_str()) && !is_size(name));
        let with_options = |code: String| {
            if options.is_empty() { code } else { Source::new("", None, format!("'{code}' {options:?}")).fingerprint() }
        };
        fingerprint::all(&self.rules().game_file().source).into_iter().map(with_options).collect()
    }

    /// Where training keeps its weights.
    pub fn weights_path(&self) -> Option<PathBuf> {
        let name = format!("{}.{}", name(self.rules()), self.schooling.fingerprints.first()?);
        Some(self.rules().toolkit().weights_folder.as_ref()?.join(name))
    }

    /// Whether weights were made for these rules. Those of format 1 cannot tell.
    pub fn suits(&self, file: &WeightsFile) -> bool {
        file.rules.as_ref().is_none_or(|rules| self.schooling.fingerprints.contains(rules))
    }

    /// The user's file for these rules, under whichever game's name.
    pub fn own_weights_path(&self) -> Option<PathBuf> {
        let own = self.weights_path()?;
        let fits =
            |path: &PathBuf| self.schooling.fingerprints.iter().any(|known| path.extension() == Some(known.as_ref()));
        files::list(own.parent()?).into_iter().filter(fits).max_by_key(|path| *path == own)
    }

    /// The latest of the user's files for a game of this name, whatever its rules were.
    fn earlier_weights_path(&self) -> Option<PathBuf> {
        let own = self.weights_path()?;
        files::list(own.parent()?).into_iter().rfind(|path| path.file_stem() == own.file_stem())
    }

    fn shipped_weights(&self) -> Option<WeightsFile> {
        shipped_weights::of(fingerprint::shipped_name(&self.rules().game_file().source)?)
            .filter(|file| self.suits(file))
    }

    fn stamp(&self) -> Option<u64> {
        Some(rustc_hash::FxBuildHasher.hash_one(files::read_bytes(&self.own_weights_path()?, MAX_FILE_BYTES).ok()))
    }

    /// Whether the user's weights are others than when it took them up.
    pub fn has_new_weights(&self) -> bool {
        self.stamp() != self.schooling.stamp
    }

    pub fn with_trained_weights(mut self) -> Self {
        if self.search(None) == SearchKind::Compiled || self.may_have_weights() {
            self.take_up_weights();
        }
        self
    }

    /// It compiles the rules only if there are weights under the game's name.
    fn may_have_weights(&self) -> bool {
        let is_named = |path: &PathBuf| path.file_stem() == Some(name(self.rules()).as_ref());
        self.rules().toolkit().weights_folder.as_ref().is_some_and(|folder| files::list(folder).iter().any(is_named))
            && self.why_not_compiled().is_none()
    }

    /// The same even for a game that `minimax.pl` plays unless it is told otherwise.
    pub fn take_up_weights(&mut self) {
        self.schooling.fingerprints = self.fingerprints();
        let ignore = |path: &Path, why: &str| Some(format!("the weights in {} are ignored: {why}", path.display()));
        let (mut origin, mut ignored, stamp) = (None, None, self.stamp());
        if let Some(path) = self.own_weights_path() {
            let used = read(&path).and_then(|file| {
                let is_used = file.is_some_and(|file| {
                    self.suits(&file) && self.searches.use_weights(&self.engine, Some(file.learnt))
                });
                is_used.then_some(()).ok_or_else(|| "they were trained for other rules".into())
            });
            match used {
                Ok(()) => origin = Some(Origin::Own),
                Err(why) => ignored = ignore(&path, &format!("{why}. Move the file away to train anew.")),
            }
        }
        let shipped = origin.is_none().then(|| self.shipped_weights()).flatten();
        if shipped.is_some_and(|file| self.searches.use_weights(&self.engine, Some(file.learnt))) {
            origin = Some(Origin::Shipped);
        } else if let (None, None, Some(path)) = (origin, &ignored, self.earlier_weights_path()) {
            ignored = ignore(
                &path,
                "they were trained for other rules or options. Training starts from them, if the board has the same size.",
            );
        }
        let origin = origin.or(self.patterns().map(|_| Origin::General));
        self.schooling = Schooling { origin, ignored, stamp, ..std::mem::take(&mut self.schooling) };
    }

    /// It goes on from the weights in `latest`, or else from those that play, or else from those of the game before it was edited.
    pub fn course(&self, latest: Option<WeightsFile>, length: Length, seed: u64) -> Course<'_> {
        let readable = |path: Option<PathBuf>| read(&path?).ok().flatten();
        let best = readable(self.own_weights_path()).filter(|file| self.suits(file)).or_else(|| self.shipped_weights());
        let earlier = || readable(self.earlier_weights_path()).or_else(|| shipped_weights::of(&name(self.rules())));
        Course {
            engine: &self.engine,
            patterns: self.patterns(),
            rules: self.schooling.fingerprints.first().cloned().unwrap_or_default(),
            start: latest.or_else(|| best.clone()).or_else(earlier),
            is_fresh: false,
            best: best.map(|file| file.learnt),
            length,
            seed,
        }
    }
}
