//! Wins, draws and losses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::{Record, Seats, Tally};

const REMEMBERED: usize = 64;

/// For each game and kind of opponents, the games that went to each [`Tally`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    games: BTreeMap<String, BTreeMap<String, [u64; 3]>>,
    /// The latest changes that are in these figures, so that none is made twice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    applied: Vec<u64>,
}

/// What one window did to the scores. It is stored with the game that caused it until the scores have it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Change {
    pub id: u64,
    pub before: Scores,
    pub now: Scores,
}

impl Scores {
    fn opponents(record: &Record) -> &'static str {
        match record.seats {
            Seats::TWO_PLAYERS => "two_players",
            Seats::WATCH => "cpu_against_itself",
            _ => "against_cpu",
        }
    }

    pub fn of(&self, record: &Record) -> [u64; 3] {
        self.games.get(&record.game).and_then(|game| game.get(Self::opponents(record))).copied().unwrap_or_default()
    }

    fn entry(&mut self, record: &Record) -> &mut [u64; 3] {
        self.games.entry(record.game.clone()).or_default().entry(Self::opponents(record).into()).or_default()
    }

    pub fn count(&mut self, record: &Record, add: Tally, remove: Option<Tally>) {
        let score = self.entry(record);
        if let Some(remove) = remove {
            score[remove as usize] = score[remove as usize].saturating_sub(1);
        }
        score[add as usize] = score[add as usize].saturating_add(1);
    }

    pub fn reset(&mut self, record: &Record) {
        *self.entry(record) = [0; 3];
    }

    pub(super) fn apply(&mut self, Change { id, before, now }: &Change) {
        if self.applied.contains(id) {
            return;
        }
        self.applied.insert(0, *id);
        self.applied.truncate(REMEMBERED);
        for (game, kinds) in &now.games {
            for (kind, now) in kinds {
                let before = before.games.get(game).and_then(|kinds| kinds.get(kind)).copied().unwrap_or_default();
                let total = self.games.entry(game.clone()).or_default().entry(kind.clone()).or_default();
                *total =
                    std::array::from_fn(|place| total[place].saturating_add(now[place]).saturating_sub(before[place]));
            }
        }
    }
}
