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
                Err(Error::OptionOutOfRange { name, value, range }) if self.wanted.contains_key(&name) => {
                    self.wanted.remove(&name);
                    self.wanted.extend(Some((name, range.nearest(value))).filter(|(_, near)| range.contains(near)));
                }
                loaded => return Ok(loaded?.rules().layout.options.clone()),
            }
        }
    }
}
