//! Swap2, which is not a rule of the board but a way to settle who takes which side. The opener makes
//! three moves. The other takes a side, or makes two more and leaves that choice to the opener.

use serde::{Deserialize, Serialize};

use super::Side;

/// The `game_option/4` with which a rule file offers it.
pub const OPTION: &str = "swap2";
/// After how many moves each of the two choices comes.
pub const CHOICE_PLIES: [usize; 2] = [3, 5];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    X,
    O,
    /// Two more moves.
    More,
}

impl From<Side> for Choice {
    fn from(side: Side) -> Self {
        [Self::X, Self::O][side]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Place { by_opener: bool },
    Choose { by_opener: bool },
}

/// What is due after `ply` of a game's `length` moves. `None` once the sides are settled.
pub fn step(choices: &[Choice], ply: usize, length: usize) -> Option<Step> {
    let [first, second] = CHOICE_PLIES;
    match choices {
        _ if ply < first => Some(Step::Place { by_opener: true }),
        [] if ply == first && ply == length => Some(Step::Choose { by_opener: false }),
        [Choice::More, ..] if ply < second => Some(Step::Place { by_opener: false }),
        [Choice::More] if ply == second && ply == length => Some(Step::Choose { by_opener: true }),
        _ => None,
    }
}

/// Whether the opener has become O.
pub fn has_swapped(choices: &[Choice]) -> bool {
    matches!(choices, [Choice::X] | [Choice::More, Choice::O])
}
