//! The positions that a game has been through, and what comes of meeting one again.

use rpds::{HashTrieMapSync, ListSync};

use super::{Board, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Penalty {
    Draw,
    /// For the player whose move repeats.
    Loss,
    /// Only boards are compared, and a move that changes no cell is spared.
    Illegal,
    Nothing,
}

impl Penalty {
    pub const ALL: [Self; 4] = [Self::Draw, Self::Loss, Self::Illegal, Self::Nothing];

    /// As Prolog calls it.
    pub fn atom(self) -> &'static str {
        ["draw", "loss", "illegal", "nothing"][self as usize]
    }

    /// Whether the way to a position can decide who wins there.
    pub fn needs_history(self) -> bool {
        matches!(self, Self::Loss | Self::Illegal)
    }
}

/// What a position's coming for that many times leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Repetition {
    pub times: u8,
    pub penalty: Penalty,
}

impl Default for Repetition {
    fn default() -> Self {
        Self { times: 3, penalty: Penalty::Draw }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Repeated {
    pub key: i64,
    /// Its Zobrist hash.
    pub board: u64,
    pub turn: Side,
    pub memory: String,
}

/// The rules' keys of a game's positions so far. States share it, so a move costs the same in a game of any length.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Seen {
    counts: HashTrieMapSync<i64, u8>,
    due: ListSync<Repeated>,
    /// The key of the last position, and how often it has come.
    last: (i64, u8),
}

impl Seen {
    /// With one more position, whose key that is.
    pub(super) fn and(&self, rule: Repetition, key: i64, board: &Board, turn: Side, memory: &str) -> Self {
        let count = self.counts.get(&key).map_or(1, |count| count.saturating_add(1));
        let entry = || Repeated { key, board: board.zobrist(), turn, memory: memory.into() };
        let due = if count == rule.times - 1 { self.due.push_front(entry()) } else { self.due.clone() };
        Self { counts: self.counts.insert(key, count), due, last: (key, count) }
    }

    /// The positions before the last that would bring the penalty if they came again, each as often as it has come.
    pub fn earlier(&self, rule: Repetition) -> impl Iterator<Item = &Repeated> {
        let (last, count) = self.last;
        self.due.iter().flat_map(move |due| {
            std::iter::repeat_n(due, usize::from(if due.key == last { count } else { rule.times }) - 1)
        })
    }

    /// The keys of the positions that would bring the penalty if they came again.
    pub fn due(&self) -> impl Iterator<Item = i64> {
        self.due.iter().map(|due| due.key)
    }

    pub fn last(&self) -> i64 {
        self.last.0
    }

    /// Whether the last position has brought the penalty.
    pub fn is_penalised(&self, rule: Repetition) -> bool {
        self.last.1 >= rule.times
    }
}
