//! Options whose limits depend on each other, which only Prolog can tell.

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Options};
use crate::platform::Task;
use crate::rules::{GameId, Library, RuleSet};

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct FitOptions {
    pub library: Library,
    pub game: GameId,
    pub wanted: Options,
}

impl Task for FitOptions {
    /// The value of each option that the game then has, as near to the wanted one as it allows.
    type Reply = Options;
    type Error = Error;

    fn run(mut self, cancel: &Cancel) -> Result<Options> {
        let files = RuleSet::read(&self.library, &self.game, false)?;
        loop {
            match Engine::load_without_patterns(files.clone(), &self.wanted, cancel) {
                Ok(engine) => return Ok(engine.rules().layout.options.clone()),
                Err(error) => self.wanted = nearer(&self.wanted, &error).ok_or(error)?,
            }
        }
    }
}

/// With the value that `error` refuses moved to the nearest that is allowed, or else left to its default.
pub fn nearer(options: &Options, error: &Error) -> Option<Options> {
    let Error::OptionOutOfRange { name, value, range } = error else { return None };
    let mut options = options.clone();
    options.remove(name)?;
    options.extend(Some((name.clone(), range.nearest(value.clone()))).filter(|(_, near)| range.contains(near)));
    Some(options)
}
