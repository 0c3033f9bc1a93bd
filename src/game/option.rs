//! What a player chooses before a game.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::NotationError;

/// The player's values for a game's options, by name.
pub type Options = BTreeMap<String, OptionValue>;

/// A fraction has at most three decimals.
const PARTS: f64 = 1000.0;
const LARGEST_FRACTION: f64 = 1e9;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OptionValue {
    Whole(i64),
    /// Finite, and not whole.
    Fraction(f64),
    Name(String),
}

impl Eq for OptionValue {}

impl OptionValue {
    /// Rounded to three decimals.
    pub fn near(number: f64) -> Self {
        let rounded = (number * PARTS).round() / PARTS;
        let is_fraction = rounded.fract().abs() > 0.0 && rounded.abs() < LARGEST_FRACTION;
        if is_fraction { Self::Fraction(rounded) } else { Self::Whole(number.round() as i64) }
    }

    pub fn whole(&self) -> Option<i64> {
        if let Self::Whole(number) = *self { Some(number) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Fraction(number) = *self { Some(number) } else { self.whole().map(|number| number as f64) }
    }
}

impl From<i64> for OptionValue {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Fraction(number) => number.fmt(f),
            Self::Name(name) => f.pad(name),
        }
    }
}

/// The fingerprints of stored weights are made of this.
impl fmt::Debug for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for OptionValue {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let fraction = || text.parse().ok().filter(|&number| Self::near(number).number() == Some(number));
        let value = match text.parse() {
            _ if text.starts_with(char::is_alphabetic) => Some(Self::Name(text.into())),
            Ok(whole) => Some(Self::Whole(whole)),
            Err(_) => fraction().map(Self::near),
        };
        value.ok_or_else(|| NotationError::new(text, "a name, or a number with at most three decimals"))
    }
}

/// The values that an option can have.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(web, derive(Serialize, Deserialize))]
pub enum OptionRange {
    Whole(i64, i64),
    Fractions(f64, f64),
    Names(Vec<String>),
}

impl Eq for OptionRange {}

impl OptionRange {
    pub fn contains(&self, value: &OptionValue) -> bool {
        match self {
            &Self::Whole(least, most) => value.whole().is_some_and(|value| (least..=most).contains(&value)),
            &Self::Fractions(least, most) => value.number().is_some_and(|value| (least..=most).contains(&value)),
            Self::Names(names) => matches!(value, OptionValue::Name(name) if names.contains(name)),
        }
    }

    /// For a number outside it, the nearest inside.
    pub fn nearest(&self, value: OptionValue) -> OptionValue {
        match (self, value.whole(), value.number()) {
            (&Self::Whole(least, most), Some(value), _) => value.min(most).max(least).into(),
            (&Self::Fractions(least, most), _, Some(value)) => OptionValue::near(value.min(most).max(least)),
            _ => value,
        }
    }

    /// Up to `count` values, evenly spread.
    pub fn spread(&self, count: usize) -> Vec<OptionValue> {
        match self {
            &Self::Whole(least, most) => {
                let step = usize::try_from(most.abs_diff(least) / count as u64 + 1).unwrap_or(usize::MAX);
                (least..=most).step_by(step).take(count).map(OptionValue::from).collect()
            }
            &Self::Fractions(least, most) => {
                let step = (most - least) / (count - 1) as f64;
                let step = if step > 0.25 { (2.0 * step).ceil() / 2.0 } else { step.max(1.0 / PARTS) };
                let values = (0..count).map(|place| OptionValue::near(least + step * place as f64));
                values.filter(|value| self.contains(value)).collect()
            }
            Self::Names(names) => names.iter().take(count).cloned().map(OptionValue::Name).collect(),
        }
    }
}

impl fmt::Display for OptionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(least, most) => write!(f, "the limits here are {least} to {most}, in whole numbers"),
            Self::Fractions(least, most) => write!(f, "the limits here are {least} to {most}"),
            Self::Names(names) => write!(f, "the choices are {}", names.join(", ")),
        }
    }
}
