//! Storing what a course of training gives. No file is written over unless it holds weights for the same rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::trained;
use crate::eval::WeightsFile;
use crate::platform::files;
use crate::players::Cpu;
use crate::train::Milestone;

/// A browser's storage has room for the weights that play, but not for their forerunners and successors.
const HAS_ROOM: bool = cfg!(not(web));

pub struct Keeper {
    pub path: PathBuf,
    fingerprints: Vec<String>,
    /// Whether only weights that have won a trial go to `path`.
    is_on_trial: bool,
    is_backed_up: bool,
}

impl Keeper {
    /// For the weights that the CPU plays by, or else for a file of the user's choice.
    pub fn new(cpu: &Cpu, output: Option<PathBuf>) -> Result<Self> {
        let (is_on_trial, fingerprints) = (output.is_none(), cpu.schooling.fingerprints.clone());
        let path = output.or_else(|| cpu.weights_path()).context("there is no data folder")?;
        let is_writable = cfg!(web)
            || files::absolute(&path)?
                .ancestors()
                .skip(1)
                .find(|folder| folder.exists())
                .is_some_and(|folder| folder.is_dir() && files::is_writable(folder));
        ensure!(!path.is_dir(), "{}: it is a folder; name a file", path.display());
        ensure!(is_writable, "{}: it cannot be written", path.display());
        let keeper = Self { path, fingerprints, is_on_trial, is_backed_up: !HAS_ROOM };
        keeper.read(&keeper.path).and_then(|_| keeper.read(&keeper.path.with_added_extension("bak")))?;
        Ok(keeper)
    }

    /// Holds a run's newest weights. Those on trial wait there until it has shown that they should play.
    pub fn latest_path(&self) -> PathBuf {
        if self.is_on_trial { self.path.with_added_extension("latest") } else { self.path.clone() }
    }

    pub fn latest(&self) -> Result<Option<WeightsFile>> {
        self.read(&self.latest_path())
    }

    /// Keeps a copy of the newest weights, for a run that will not go on from them.
    pub fn back_up_latest(&self) -> Result<()> {
        let latest = self.latest()?.filter(|_| self.is_on_trial);
        latest.map_or(Ok(()), |file| {
            self.write(&self.latest_path().with_added_extension("bak"), file.to_text().as_bytes())
        })
    }

    /// True if the weights at `path` are new.
    pub fn hear(&mut self, milestone: &Milestone) -> Result<bool> {
        match milestone {
            Milestone::Latest(text) if !self.is_on_trial => self.keep(text).map(|()| true),
            Milestone::Latest(text) if HAS_ROOM => self.write(&self.latest_path(), text.as_bytes()).map(|()| false),
            Milestone::Trial(trial, text) if trial.is_won || !self.is_on_trial => {
                self.keep(text)?;
                if self.is_on_trial {
                    files::remove(&self.latest_path());
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    pub fn keep(&mut self, text: &str) -> Result<()> {
        let previous = files::read_bytes(&self.path, files::MAX_FILE_BYTES).ok().filter(|bytes| !bytes.is_empty());
        if let (Some(previous), false) = (&previous, std::mem::replace(&mut self.is_backed_up, true)) {
            self.write(&self.path.with_added_extension("bak"), previous)?;
        }
        self.write(&self.path, text.as_bytes())?;
        if !files::is_kept(&self.path) {
            // Or they would keep the user's games out of the storage too.
            previous.map_or_else(|| files::remove(&self.path), |previous| _ = files::replace(&self.path, previous));
            anyhow::bail!("the browser's storage has no room for the weights");
        }
        let is_forerunner =
            |path: &PathBuf| !HAS_ROOM && path.file_stem() == self.path.file_stem() && *path != self.path;
        self.path
            .parent()
            .into_iter()
            .flat_map(files::list)
            .filter(is_forerunner)
            .for_each(|path| files::remove(&path));
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<Option<WeightsFile>> {
        if files::read_at_most(path, 1).is_ok_and(|bytes| bytes.is_empty()) {
            return Ok(None);
        }
        let is_foreign =
            |file: &WeightsFile| file.rules.as_ref().is_some_and(|rules| !self.fingerprints.contains(rules));
        let checked = trained::read(path).and_then(|file| match file {
            Some(file) if is_foreign(&file) => Err("it holds weights for other rules".into()),
            file => Ok(file),
        });
        let advice = if self.is_on_trial { "move it away to train anew" } else { "choose another file" };
        checked.map_err(|why| anyhow!("{}: {why}, so it is left as it is; {advice}", path.display()))
    }

    fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.read(path)?;
        files::replace(path, content).with_context(|| path.display().to_string())
    }
}
