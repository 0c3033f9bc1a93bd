//! The nouns of a game and their notation. No rules and no I/O.

mod board;
mod chance;
mod ending;
mod fen;
mod layout;
mod level;
mod limits;
mod model;
mod move_list;
mod move_text;
mod moves;
mod notation;
mod notation_error;
mod option;
mod pattern;
mod seen;
mod side;
mod simulation;
mod style;
pub mod swap2;
mod transcript;
mod value;
mod word;
mod writing;

pub use board::{Board, Cell, Size};
pub use chance::{Luck, drawn};
pub use ending::Ending;
pub use fen::{Fen, Past, is_chess_fen, is_draughts_fen};
pub use layout::Layout;
pub use level::Level;
pub use limits::{Aim, Cancel, Effort, Limits, MANY_MOVES, MAX_MOVES, SearchKind, Strength};
pub use model::{Game, IllegalMove, State};
pub use move_text::{MoveText, read_result};
pub use moves::{LONGEST_STEPS, Move};
pub use notation::{Convention, Notation, Writing};
pub use notation_error::NotationError;
pub use option::{OptionRange, OptionValue, Options};
pub use pattern::{Diagram, Pattern, diagrams};
pub use seen::{Penalty, Repetition, Seen};
pub use side::{Mark, Outcome, Side};
pub use simulation::{
    Action, MoveId, MoveStatistics, Placement, Placing, Reversible, RolloutMove, STATE_FEATURES, Simulation,
};
pub use style::{CellLook, Chessman, Colour, Edge, Look, Shape, Style, Tiling};
pub use transcript::{Cause, Ruling, Setup, Transcript, Written};
pub use value::{Rating, Value};
pub use word::Word;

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
serde_as_text!(Cell);
serde_as_text!(Move);
serde_as_text!(Level);
