use rpds::{HashTrieMapSync, ListSync};

/// The rules' keys of a game's positions so far. States share it, so a move costs the same in a game of any length.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Seen {
    counts: HashTrieMapSync<i64, u8>,
    twice: ListSync<i64>,
    /// The last key, if it had occurred twice before.
    third_time: Option<i64>,
}

impl Seen {
    pub fn and(&self, key: i64) -> Self {
        let count = self.counts.get(&key).map_or(1, |count| count.saturating_add(1));
        let twice = if count == 2 { self.twice.push_front(key) } else { self.twice.clone() };
        Self { counts: self.counts.insert(key, count), twice, third_time: (count > 2).then_some(key) }
    }

    /// The positions that it would be a third repetition to reach.
    pub fn twice(&self) -> Vec<i64> {
        self.twice.iter().copied().collect()
    }

    pub fn third_time(&self) -> Option<i64> {
        self.third_time
    }
}
