//! A game that the user brings: in a file, or as pasted moves.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::json::from_json;
use super::psq::{self, Rule};
use super::record::Record;
use crate::game::MAX_MOVES;
use crate::rules::fingerprint;
use crate::syntax::Source;

/// A game as the user keeps or hands it on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(flatten)]
    pub record: Record,
    /// The text of the game's rules, for whoever does not have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_file: Option<String>,
    /// The text of the file of weights that were trained for those rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<String>,
}

impl From<Record> for SavedGame {
    fn from(record: Record) -> Self {
        Self { record, rule_file: None, weights: None }
    }
}

impl SavedGame {
    /// `None` if the text is in neither format.
    pub fn from_text(text: &str, rule: Rule) -> Option<Result<Self>> {
        if psq::is_psq(text) {
            return Some(psq::read(text, rule).and_then(Record::within_limit).map(Self::from));
        }
        text.trim_start().starts_with('{').then(|| Self::from_json(text))
    }

    pub fn from_json(text: &str) -> Result<Self> {
        // Only an error from the plain record has the right line.
        let mut saved = Self { record: from_json::<Record>(text)?.within_limit()?, ..from_json(text)? };
        // An old fingerprint covers the rules' words too, but here they are at hand to take a new one.
        if let Some(rules) = saved.rule_file.clone().map(|text| Source::new("", None, text))
            && saved.record.rules == Some(rules.fingerprint())
        {
            saved.record.rules = Some(fingerprint::of(&rules));
        }
        Ok(saved)
    }
}

impl Record {
    pub fn require_within_limit(&self) -> Result<()> {
        ensure!(self.moves.len() <= MAX_MOVES, "it has {} moves, and the limit is {MAX_MOVES}", self.moves.len());
        Ok(())
    }

    fn within_limit(self) -> Result<Self> {
        self.require_within_limit().map(|()| self)
    }
}
