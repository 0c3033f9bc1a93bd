use std::fmt;
use std::str::FromStr;

use super::NotationError;

const LONGEST: usize = 31;

/// The name of a piece or a move: `pass`, `7`, or parts joined by colons such as `turn:2:left`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Word([u8; LONGEST]);

impl Word {
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for Word {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let lower = text.to_lowercase();
        let is_part = |part: &str| match part.parse::<i32>() {
            Ok(number) => number.to_string() == part,
            Err(_) => part.starts_with(char::is_alphabetic) && part.chars().all(|c| c.is_alphanumeric() || c == '_'),
        };
        if lower.len() > LONGEST || !lower.split(':').all(is_part) {
            return Err(NotationError::new(text, &format!("a name of at most {LONGEST} letters or digits")));
        }
        Ok(Self(std::array::from_fn(|place| lower.as_bytes().get(place).copied().unwrap_or(0))))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
