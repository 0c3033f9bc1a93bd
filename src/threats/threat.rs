//! How strong a mark on an empty cell would be: along one lane, and over all the cell's lanes.
//!
//! Everything is counted in marks still missing from a pattern, so nothing here knows a shape
//! or a length. The remarks name what each comes to in gomoku.

/// What a mark would make of the patterns of one lane. `AwayN` leaves N marks to go. An open
/// threat can be followed by an open one a step nearer, and a wide one in several ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Threat {
    Dead,
    Far,
    OpenAway4,
    Away3,
    OpenAway3,
    WideAway3,
    /// A closed three.
    Away2,
    /// An open three.
    OpenAway2,
    WideAway2,
    /// A four.
    Away1,
    /// An open four: no single reply stops the win.
    Unstoppable,
    Wins,
}

use Threat::*;

pub const THREATS: [Threat; 12] =
    [Dead, Far, OpenAway4, Away3, OpenAway3, WideAway3, Away2, OpenAway2, WideAway2, Away1, Unstoppable, Wins];

impl Threat {
    /// From what one more mark of its own, or of the opponent's, on each empty cell would make.
    pub fn before(own: &[Self], replies: &[Self]) -> Self {
        let count = |least: Self| own.iter().filter(|&&next| next >= least).count();
        match own.iter().copied().max().unwrap_or(Dead) {
            Wins if replies.iter().all(|&left| left >= Away1) => Unstoppable,
            Wins => Away1,
            Unstoppable if count(Unstoppable) >= 2 => WideAway2,
            Unstoppable => OpenAway2,
            Away1 => Away2,
            OpenAway2 | WideAway2 if count(OpenAway2) >= 3 => WideAway3,
            OpenAway2 | WideAway2 => OpenAway3,
            Away2 => Away3,
            OpenAway3 | WideAway3 => OpenAway4,
            Away3 | OpenAway4 | Far => Far,
            Dead => Dead,
        }
    }

    pub fn with_missing(marks: usize) -> Self {
        [Wins, Away1, Away2, Away3].get(marks).copied().unwrap_or(Far)
    }
}

/// What a mark would do over all its lanes. Proofs rest only on `Win`, `Unstoppable`, and on
/// every rank from `Forcing` up leaving a win in one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Rank {
    Quiet,
    Forcing,
    /// Forcing, and of some use in another lane.
    ForcingAndMore,
    ForcingAndThreat,
    Unstoppable,
    Win,
}

pub const RANKS: usize = 6;

/// The threats of a cell's four strongest lanes, four bits each.
pub type Code = u16;

/// The strongest first.
pub fn two_strongest(code: Code) -> (Threat, Threat) {
    let lanes = [0, 4, 8, 12].map(|shift| THREATS[usize::from(code >> shift & 15).min(THREATS.len() - 1)]);
    lanes.into_iter().fold((Dead, Dead), |(first, second), lane| (first.max(lane), second.max(first.min(lane))))
}

/// The rank of every code. In a game with `separate_lanes`, no one reply can stop two lanes of a cell.
pub fn ranks(separate_lanes: bool) -> Box<[Rank; 1 << 16]> {
    let rank = |code| match two_strongest(code) {
        (Wins, _) => Rank::Win,
        (Unstoppable, _) => Rank::Unstoppable,
        (Away1, Away1) if separate_lanes => Rank::Unstoppable,
        (Away1, second) if second >= OpenAway2 => Rank::ForcingAndThreat,
        (Away1, second) if second >= Away3 => Rank::ForcingAndMore,
        (Away1, _) => Rank::Forcing,
        _ => Rank::Quiet,
    };
    Box::new(std::array::from_fn(|code| rank(code as Code)))
}
