//! Which search plays a game when the player leaves the choice open.

use std::fmt;

use super::Cpu;
use crate::game::{Search, Simulation};
use crate::rules::Hook;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(web, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Minimax,
    Patterns,
    General,
}

impl Cpu {
    pub fn method(&self) -> Method {
        match self.search(None) {
            Search::Prolog => Method::Minimax,
            Search::Compiled if self.patterns.is_some() || self.adviser.is_some() => Method::Patterns,
            Search::Compiled => Method::General,
        }
    }

    /// Whether that search asks the game's own `evaluate/3`. `None` if it has none.
    pub fn uses_evaluation(&self) -> Option<bool> {
        self.rules().features().has(Hook::Evaluate).then(|| match self.method() {
            Method::Minimax => true,
            Method::Patterns => false,
            Method::General => self.compiled().at_start(&self.engine).is_some_and(|mut start| start.guess().is_some()),
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Minimax => "minimax.pl",
            Self::Patterns => "the pattern search",
            Self::General => "the general search",
        })
    }
}
