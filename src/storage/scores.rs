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
    fn opponents(seats: Seats) -> &'static str {
        match seats {
            Seats::TWO_PLAYERS => "two_players",
            Seats::WATCH => "cpu_against_itself",
            _ => "against_cpu",
        }
    }

    pub fn of(&self, record: &Record) -> [u64; 3] {
        let score = self.games.get(&record.game).and_then(|game| game.get(Self::opponents(record.seats)));
        score.copied().unwrap_or_default()
    }

    fn entry(&mut self, game: &str, seats: Seats) -> &mut [u64; 3] {
        self.games.entry(game.into()).or_default().entry(Self::opponents(seats).into()).or_default()
    }

    /// `remove` is the game's earlier ending, and the seats that it had then.
    pub fn count(&mut self, record: &Record, add: Tally, remove: Option<(Tally, Seats)>) {
        if let Some((remove, seats)) = remove {
            let count = &mut self.entry(&record.game, seats)[remove as usize];
            *count = count.saturating_sub(1);
        }
        let count = &mut self.entry(&record.game, record.seats)[add as usize];
        *count = count.saturating_add(1);
    }

    pub fn reset(&mut self, record: &Record) {
        *self.entry(&record.game, record.seats) = [0; 3];
    }

    /// How many scores there are.
    pub fn count_kept(&self) -> usize {
        self.games.values().map(BTreeMap::len).sum()
    }

    pub fn renamed(&self, names: &BTreeMap<String, String>) -> Self {
        let games = self.games.iter().map(|(game, kinds)| (names.get(game).unwrap_or(game).clone(), kinds.clone()));
        Self { games: games.collect(), applied: vec![] }
    }

    /// Takes the larger of each two counts, since both may hold the same games.
    pub(super) fn absorb(&mut self, other: &Self) {
        for (game, kinds) in &other.games {
            for (kind, counts) in kinds {
                let own = self.games.entry(game.clone()).or_default().entry(kind.clone()).or_default();
                *own = std::array::from_fn(|place| own[place].max(counts[place]));
            }
        }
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
