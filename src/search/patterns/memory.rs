//! The hash table of searched positions, and the scale of scores.

use super::compile::Spot;

/// A win in N plies from the root scores `WIN - N`.
pub const WIN: i32 = 30_000;
/// Scores from here outwards are proofs. Guesses stay inside.
pub const PROVED: i32 = 29_000;

/// The depth of an entry that was searched to the end of the game.
pub const SOLVED: i16 = i16::MAX;
pub const NO_SPOT: Spot = Spot::MAX;

#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    key: u64,
    score: i16,
    pub depth: i16,
    pub best: Spot,
    at_least: bool,
    at_most: bool,
}

impl Entry {
    /// The stored score, if it settles a search with this window.
    pub fn settles(&self, alpha: i32, beta: i32, ply: i32) -> Option<i32> {
        let score = self.score(ply);
        ((self.at_least || score <= alpha) && (self.at_most || score >= beta)).then_some(score)
    }

    /// A proof holds at any depth.
    pub fn is_proof(&self) -> bool {
        (self.at_least && i32::from(self.score) >= PROVED) || (self.at_most && i32::from(self.score) <= -PROVED)
    }

    fn score(&self, ply: i32) -> i32 {
        shifted(self.score.into(), -ply)
    }
}

/// The table counts a win's plies from its own position, and the search from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVED { score + score.signum() * plies } else { score }
}

pub struct Memory(Vec<Entry>);

impl Memory {
    pub fn new(bytes: usize) -> Self {
        Self(vec![Entry::default(); 1 << (bytes / size_of::<Entry>()).max(1024).ilog2()])
    }

    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.place(key)]).filter(|entry| entry.key == key && (entry.at_least || entry.at_most))
    }

    /// `score` came from a search with the `window` of alpha and beta.
    pub fn put(&mut self, key: u64, depth: i16, score: i32, window: (i32, i32), best: Spot, ply: i32) {
        let place = self.place(key);
        let old = self.0[place];
        let best = if best == NO_SPOT && old.key == key { old.best } else { best };
        let new = Entry {
            key,
            score: shifted(score, ply) as i16,
            depth,
            best,
            at_least: score > window.0,
            at_most: score < window.1,
        };
        if old.key != key || depth >= old.depth.saturating_sub(8) || new.is_proof() {
            self.0[place] = new;
        }
    }
}
