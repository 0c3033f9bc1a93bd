//! Prolog terms in one word each.

use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tagged(pub u64);

/// Addresses are places in the machine's heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TermView {
    /// Unbound while the heap holds this same word there.
    Variable(usize),
    Atom(u32),
    Integer(i64),
    /// The head, then the tail.
    Pair(usize),
    /// A [`Functor`], then the arguments.
    Compound(usize),
    Array(Array),
    Float(usize),
    /// What a cell holds, when the rules are run on all boards at once, or a register while a graph is recorded.
    Unknown(usize),
}

/// A whole list with its items side by side, so that a board has a length and an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Array {
    pub start: usize,
    pub length: usize,
    /// Every item is a constant or an `Unknown`, and stands there itself.
    pub is_flat: bool,
}

impl Array {
    pub fn places(self) -> std::ops::Range<usize> {
        self.start..self.start + self.length
    }

    pub fn skip(self, count: usize) -> Tagged {
        Tagged::array(Self { start: self.start + count, length: self.length - count, ..self })
    }
}

pub const NIL: Tagged = Tagged::atom(0);
pub const EMPTY: Tagged = Tagged::atom(1);
pub const SIDES: [Tagged; 2] = [Tagged::atom(2), Tagged::atom(3)];
pub const DRAW: Tagged = Tagged::atom(4);
pub const EDGE: Tagged = Tagged::atom(5);
pub const MINUS: u32 = 6;
/// `<`, `=` and `>`.
pub const ORDERS: [Tagged; 3] = [Tagged::atom(7), Tagged::atom(8), Tagged::atom(9)];
/// Top, bottom, left and right.
pub const EDGES: [Tagged; 4] = [Tagged::atom(10), Tagged::atom(11), Tagged::atom(12), Tagged::atom(13)];
/// What Scryer and SWI-Prolog call a list's cell. A compound of such a name would have to be a list.
pub const LIST_NAMES: [u32; 2] = [14, 15];
const KNOWN: [&str; 16] = [
    "[]", "empty", "cross", "nought", "draw", "edge", "-", "<", "=", ">", "top", "bottom", "left", "right", ".", "[|]",
];

impl Tagged {
    pub const fn variable(address: usize) -> Self {
        Self((address as u64) << 3)
    }

    pub const fn atom(number: u32) -> Self {
        Self((number as u64) << 3 | 1)
    }

    /// The number must fit 61 bits.
    pub const fn integer(number: i64) -> Self {
        Self((number << 3 | 2) as u64)
    }

    /// The number of the cell at that place in the board's list.
    pub const fn cell(place: usize) -> Self {
        Self::integer(place as i64 + 1)
    }

    pub fn checked(number: i64) -> Option<Self> {
        (number << 3 >> 3 == number).then_some(Self::integer(number))
    }

    pub const fn pair(address: usize) -> Self {
        Self((address as u64) << 3 | 3)
    }

    pub const fn compound(address: usize) -> Self {
        Self((address as u64) << 3 | 4)
    }

    #[inline]
    pub fn array(Array { start, length, is_flat }: Array) -> Self {
        if length == 0 { NIL } else { Self((start as u64) << 32 | (length as u64) << 4 | u64::from(is_flat) << 3 | 5) }
    }

    pub const fn float(address: usize) -> Self {
        Self((address as u64) << 3 | 6)
    }

    pub const fn unknown(cell: usize) -> Self {
        Self((cell as u64) << 3 | 7)
    }

    #[inline(always)]
    pub fn view(self) -> TermView {
        let address = (self.0 >> 3) as usize;
        match self.0 & 7 {
            0 => TermView::Variable(address),
            1 => TermView::Atom(address as u32),
            2 => TermView::Integer(self.0 as i64 >> 3),
            3 => TermView::Pair(address),
            4 => TermView::Compound(address),
            5 => TermView::Array(Array {
                start: (self.0 >> 32) as usize,
                length: (self.0 as u32 >> 4) as usize,
                is_flat: self.0 & 8 != 0,
            }),
            6 => TermView::Float(address),
            _ => TermView::Unknown(address),
        }
    }

    #[inline(always)]
    pub fn as_integer(self) -> Option<i64> {
        (self.0 & 7 == 2).then_some(self.0 as i64 >> 3)
    }

    /// The number of an `Unknown`. It is also right about a word of the heap that is no term.
    #[inline(always)]
    pub fn as_register(self) -> Option<usize> {
        (self.0 & 7 == 7 && self.0 >> 19 == 0).then_some((self.0 >> 3) as usize)
    }

    #[inline(always)]
    pub fn as_array(self) -> Option<Array> {
        if let TermView::Array(array) = self.view() { Some(array) } else { None }
    }

    #[inline(always)]
    pub fn is_variable(self) -> bool {
        self.0 & 7 == 0
    }

    /// An atom or an integer: equal to another term only if the words are.
    #[inline(always)]
    pub fn is_constant(self) -> bool {
        matches!(self.0 & 7, 1 | 2)
    }

    #[inline(always)]
    pub fn is_flat(self) -> bool {
        matches!(self.0 & 7, 1 | 2 | 7)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Functor {
    pub name: u32,
    pub arity: usize,
}

impl Functor {
    /// Tagged as a compound, which it never is in this place.
    pub fn word(self) -> Tagged {
        Tagged::compound((self.name as usize) << 16 | self.arity)
    }

    pub fn of(word: Tagged) -> Self {
        Self { name: (word.0 >> 19) as u32, arity: (word.0 >> 3) as usize & 0xffff }
    }
}

/// Stored weights rest on it, so it must never change. Its high bits are the best.
pub fn hash_of(name: &str) -> u32 {
    name.bytes().fold(0, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b9))
}

#[derive(Debug, Clone)]
pub struct Atoms {
    names: Vec<String>,
    hashes: Vec<u32>,
    numbers: HashMap<String, u32>,
}

impl Default for Atoms {
    fn default() -> Self {
        Self {
            hashes: KNOWN.map(hash_of).into(),
            names: KNOWN.map(String::from).into(),
            numbers: KNOWN.map(String::from).into_iter().zip(0..).collect(),
        }
    }
}

impl Atoms {
    pub fn add(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.names.len() as u32);
            self.names.push(name.into());
            self.hashes.push(hash_of(name));
            self.names.len() as u32 - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    #[inline(always)]
    pub fn hash(&self, number: u32) -> u32 {
        self.hashes[number as usize]
    }

    pub fn name(&self, number: u32) -> &str {
        &self.names[number as usize]
    }
}
