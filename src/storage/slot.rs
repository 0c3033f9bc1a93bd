//! One `game-N.json`: the game on a window's table, or one that waits to be resumed.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::json;
use super::record::Record;
use super::scores::Change;
use crate::platform::files;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Content {
    #[serde(flatten)]
    pub record: Record,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_change: Option<Change>,
    /// The game that Undo brings back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<Record>,
}

pub struct Slot {
    claim: Claim,
    /// What the file holds.
    pub content: Option<Content>,
}

impl Slot {
    /// Those that no window has, the latest first.
    pub fn free(folder: &Path) -> impl Iterator<Item = Result<Self>> + use<> {
        Claim::free(folder, "game-").map(|claim| {
            // Only an error from the plain record has the right line.
            let content =
                json::read(&claim.path).map_err(|error| json::read::<Record>(&claim.path).err().unwrap_or(error))?;
            Ok(Self { claim, content })
        })
    }

    /// The one that holds `record` already, or else an unused one.
    pub fn find(folder: &Path, record: &Record) -> Self {
        let plain = |record: &Record| Record { rules: None, result: None, ..record.clone() };
        let own = Self::free(folder).flatten().find(|slot| slot.record().map(plain) == Some(plain(record)));
        let unused = || Claim::unused(|number| folder.join(format!("game-{number}.json")));
        // Written anew in either case, so that it is the latest.
        Self { claim: own.map_or_else(unused, |slot| slot.claim), content: None }
    }

    pub fn record(&self) -> Option<&Record> {
        self.content.as_ref().map(|content| &content.record)
    }

    pub fn write(&mut self, record: &Record, replaced: Option<&Record>, score_change: Option<Change>) -> Result<()> {
        let content = Content { record: record.clone(), score_change, replaced: replaced.cloned() };
        if self.content.as_ref() != Some(&content) {
            json::write(&self.claim.path, &content)?;
            self.content = Some(content);
        }
        Ok(())
    }

    pub fn clear(self) {
        files::remove(&self.claim.path);
    }
}
