//! What can end a game.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Result,
    Win,
    Draw,
    Stuck,
    /// The player has no move, and the rules do not say what that means.
    NoMove,
    Repetition,
    /// It was cut short.
    Length,
    /// An outside engine failed.
    Forfeit,
}

impl Ending {
    pub const ALL: [Self; 8] =
        [Self::Result, Self::Win, Self::Draw, Self::Stuck, Self::NoMove, Self::Repetition, Self::Length, Self::Forfeit];

    /// As Prolog and JSON have it: the hook, or the app's own rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::Result => "game_result/4",
            Self::Win => "win/2",
            Self::Draw => "draw/1",
            Self::Stuck => "game_stuck/4",
            Self::NoMove => "no_move",
            Self::Repetition => "repetition",
            Self::Length => "length",
            Self::Forfeit => "forfeit",
        }
    }
}
