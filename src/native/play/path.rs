//! The keys of a game's positions so far.

const FILTER: usize = 4096;

#[derive(Debug, Clone)]
pub struct Path {
    keys: Vec<u64>,
    /// How many of them end in each few bits.
    filter: Vec<u16>,
}

impl Default for Path {
    fn default() -> Self {
        Self { keys: vec![], filter: vec![0; FILTER] }
    }
}

impl Path {
    #[inline(always)]
    pub fn count(&self, key: u64) -> usize {
        if self.filter[key as usize % FILTER] == 0 { 0 } else { self.keys.iter().filter(|&&own| own == key).count() }
    }

    /// Gives its new length.
    #[inline(always)]
    pub fn push(&mut self, key: u64) -> usize {
        self.filter[key as usize % FILTER] = self.filter[key as usize % FILTER].wrapping_add(1);
        self.keys.push(key);
        self.keys.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        for key in self.keys.drain(length..) {
            self.filter[key as usize % FILTER] = self.filter[key as usize % FILTER].wrapping_sub(1);
        }
    }

    /// One key for all that have come so many times.
    pub fn key_of_repeated(&self, times: usize) -> u64 {
        let mut keys = self.keys.clone();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|same| same.len() >= times).fold(0, |all, same| all ^ same[0].rotate_left(17))
    }
}
