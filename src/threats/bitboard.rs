//! Cells by their numbers, and sets of them.

/// A cell's place in the board's list.
pub type Square = u16;
pub const NO_SQUARE: Square = Square::MAX;

const WORDS: usize = 11;

/// A set of cells, with a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bitboard([u64; WORDS]);

impl Bitboard {
    pub fn toggle(&mut self, square: Square) {
        self.0[usize::from(square / 64)] ^= 1 << (square % 64);
    }

    pub fn insert(&mut self, square: Square) {
        self.0[usize::from(square / 64)] |= 1 << (square % 64);
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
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

    pub fn only(square: Square) -> Self {
        let mut squares = Self::default();
        squares.insert(square);
        squares
    }

    /// Each 64 cells as the first of them, and a bit for each.
    pub fn words(self) -> impl Iterator<Item = (usize, u64)> {
        (0..).step_by(64).zip(self.0).filter(|&(_, bits)| bits != 0)
    }

    pub fn iter(self) -> impl Iterator<Item = Square> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let square = (word as u32 * 64 + bits.trailing_zeros()) as Square;
            bits &= bits - 1;
            Some(square)
        })
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut all = Self::default();
        squares.into_iter().for_each(|square| all.insert(square));
        all
    }
}
