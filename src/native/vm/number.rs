//! The value of a sum.

use std::cmp::Ordering;

#[derive(Debug, Clone, Copy)]
pub enum Number {
    Whole(i64),
    Real(f64),
}

use Number::{Real, Whole};

impl Number {
    pub fn real(self) -> f64 {
        match self {
            Whole(number) => number as f64,
            Real(number) => number,
        }
    }

    /// `None` for a whole number that a float cannot hold exactly, which Prologs round in their own ways.
    pub fn exactly_real(self) -> Option<f64> {
        (!matches!(self, Whole(number) if number.unsigned_abs() > 1 << f64::MANTISSA_DIGITS)).then(|| self.real())
    }

    #[inline(always)]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Whole(a), Whole(b)) => Some(a.cmp(&b)),
            _ => self.exactly_real()?.partial_cmp(&other.exactly_real()?),
        }
    }
}
