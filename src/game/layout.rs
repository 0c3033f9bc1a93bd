use super::{Options, Repetition, Size, Style};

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
    pub repetition: Repetition,
}

impl Layout {
    /// With the defaults for all else.
    pub fn plain(size: Size, options: Options) -> Self {
        let (style, repetition) = Default::default();
        Self { size, gravity: false, sub_boards: None, options, style, repetition }
    }
}
