//! The transposition table. It counts a win's plies from the entry's own position, and the search from the root.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::score::{PROVED, delayed};

pub const NO_MOVE: u16 = u16::MAX;

#[derive(Debug, Clone, Copy)]
pub struct TableEntry {
    score: i16,
    pub depth: i16,
    /// A cell, or the low bits of a `MoveId`.
    pub best: u16,
    at_least: bool,
    at_most: bool,
}

impl TableEntry {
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
        delayed(self.score.into(), ply)
    }

    fn pack(self) -> u64 {
        let bounds = u16::from(self.at_least) | u16::from(self.at_most) << 1;
        [self.score as u16, self.depth as u16, self.best, bounds]
            .iter()
            .fold(0, |all, &part| all << 16 | u64::from(part))
    }

    fn unpack(word: u64) -> Self {
        let [score, depth, best] = [48, 32, 16].map(|shift| (word >> shift) as u16);
        Self { score: score as i16, depth: depth as i16, best, at_least: word & 1 != 0, at_most: word & 2 != 0 }
    }
}

/// Threads share it without locks. A key is stored mixed with its entry, so a pair that two of them wrote fits no key.
pub struct TranspositionTable {
    slots: Vec<[AtomicU64; 2]>,
    pub claims: Claims,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let slots = (0..1_usize << (bytes / 16).max(1024).ilog2()).map(|_| Default::default()).collect();
        Self { slots, claims: Claims((0..CLAIMS).map(|_| AtomicU64::new(0)).collect()) }
    }

    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.slots[key as usize & (self.slots.len() - 1)]
    }

    pub fn get(&self, key: u64) -> Option<TableEntry> {
        let [mixed, word] = self.slot(key).each_ref().map(|part| part.load(Relaxed));
        (mixed ^ word == key && word != 0).then(|| TableEntry::unpack(word))
    }

    /// `score` came from a search with the `window` of alpha and beta.
    pub fn put(&self, key: u64, depth: i16, score: i32, window: (i32, i32), best: u16, ply: i32) {
        let old = self.get(key);
        let best = old.filter(|_| best == NO_MOVE).map_or(best, |old| old.best);
        let (at_least, at_most) = (score > window.0, score < window.1);
        let new = TableEntry { score: delayed(score, -ply) as i16, depth, best, at_least, at_most };
        if old.is_none_or(|old| depth >= old.depth.saturating_sub(8)) || new.is_proof() {
            let [mixed, word] = self.slot(key);
            mixed.store(key ^ new.pack(), Relaxed);
            word.store(new.pack(), Relaxed);
        }
    }
}

const CLAIMS: usize = 4096;

/// The moves that threads are searching now. One that is lost or mistaken only changes an order.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    pub fn has(&self, claim: u64) -> bool {
        self.0[claim as usize % CLAIMS].load(Relaxed) == claim
    }

    pub fn take(&self, claim: u64) {
        self.0[claim as usize % CLAIMS].store(claim, Relaxed);
    }

    pub fn release(&self, claim: u64) {
        self.0[claim as usize % CLAIMS].store(0, Relaxed);
    }
}
