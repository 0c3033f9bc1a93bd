use std::collections::BTreeMap;

use super::{Size, Style};

/// The player's values for a game's `game_option/4`, by name.
pub type Options = BTreeMap<String, i64>;

/// What a game's board is like.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Layout {
    pub size: Size,
    pub gravity: bool,
    /// The size of each small board, in a game that has them.
    pub sub_boards: Option<Size>,
    /// The value of each of the game's options, defaults included.
    pub options: Options,
    pub style: Style,
}
