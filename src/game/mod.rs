//! The nouns of a game and their notation. No rules and no I/O.

mod board;
mod moves;
mod pattern;
mod player;
mod value;

pub use board::{Board, Cell, Size};
pub use moves::Move;
pub use pattern::{Diagram, Pattern, diagrams};
pub use player::{Mark, Outcome, Player};
pub use value::{Level, Value};

/// Text that is not the cell, move, board, size or level it was meant to be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    fn new(text: &str, expected: &str) -> Self {
        let mut shown: String = text.chars().take(40).collect();
        if shown.len() < text.len() {
            shown.push_str("...");
        }
        Self(format!("`{}` is not {expected}", shown.escape_debug()))
    }
}

/// Stores a type in JSON as the text that people type.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
serde_as_text!(Move);
serde_as_text!(Level);
