//! How a saved game differs when it is replayed under the rules in force.

use super::record::{Record, Tally};
use crate::game::{Outcome, Side};
use crate::rules::fingerprint::{self, Likeness};
use crate::syntax::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Changes {
    pub rules: Likeness,
    /// As it was saved and as it is now, if they differ.
    pub result: Option<[Outcome; 2]>,
}

impl Record {
    /// `outcome` is what all the moves come to under `rules`, if that is known.
    pub fn changes(&self, rules: &Source, outcome: Option<Outcome>) -> Changes {
        Changes {
            rules: self.rules.as_ref().map_or(Likeness::Same, |saved| fingerprint::compare(saved, rules)),
            result: self.saved_outcome().zip(outcome).filter(|(saved, now)| saved != now).map(Into::into),
        }
    }

    /// The first releases saved only where the result went in the score.
    fn saved_outcome(&self) -> Option<Outcome> {
        let first = self.seats_at_end().lone_human().unwrap_or(Side::Cross);
        let counted = self.counted.filter(|_| !self.played_on).map(|tally| match tally {
            Tally::First => Outcome::Won(first),
            Tally::Draw => Outcome::Draw,
            Tally::Second => Outcome::Won(first.other()),
        });
        self.result.map(Into::into).or(counted)
    }
}
