//! Cells by their numbers, and sets of them.

/// A cell's place in the board's list.
pub type Spot = u16;
pub const NO_SPOT: Spot = Spot::MAX;

const WORDS: usize = 11;

/// A set of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spots([u64; WORDS]);

impl Spots {
    pub fn toggle(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] ^= 1 << (spot % 64);
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] |= 1 << (spot % 64);
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 == 1
    }

    pub fn union(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn intersection(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn only(spot: Spot) -> Self {
        let mut spots = Self::default();
        spots.insert(spot);
        spots
    }

    /// Each 64 cells as the first of them, and a bit for each.
    pub fn words(self) -> impl Iterator<Item = (usize, u64)> {
        (0..).step_by(64).zip(self.0).filter(|&(_, bits)| bits != 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let spot = (word as u32 * 64 + bits.trailing_zeros()) as Spot;
            bits &= bits - 1;
            Some(spot)
        })
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut all = Self::default();
        spots.into_iter().for_each(|spot| all.insert(spot));
        all
    }
}
