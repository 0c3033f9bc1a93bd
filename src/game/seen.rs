use rpds::{HashTrieMapSync, ListSync};

use super::{Board, Side};

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Repeated {
    pub key: i64,
    pub board: Board,
    pub turn: Side,
    pub memory: String,
}

/// The rules' keys of a game's positions so far. States share it, so a move costs the same in a game of any length.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Seen {
    counts: HashTrieMapSync<i64, u8>,
    twice: ListSync<Repeated>,
    /// The last key, if it had occurred twice before.
    third_time: Option<i64>,
}

impl Seen {
    /// With the position of `key`, which the other arguments make up.
    pub fn and(&self, key: i64, board: &Board, turn: Side, memory: &str) -> Self {
        let count = self.counts.get(&key).map_or(1, |count| count.saturating_add(1));
        let twice = if count == 2 {
            self.twice.push_front(Repeated { key, board: board.clone(), turn, memory: memory.into() })
        } else {
            self.twice.clone()
        };
        Self { counts: self.counts.insert(key, count), twice, third_time: (count > 2).then_some(key) }
    }

    /// The positions that it would be a third repetition to reach.
    pub fn twice(&self) -> impl Iterator<Item = &Repeated> {
        self.twice.iter()
    }

    pub fn third_time(&self) -> Option<i64> {
        self.third_time
    }
}
