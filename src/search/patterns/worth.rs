//! What an empty cell is worth, from the threats of its lanes.

use super::threat::Threat::*;
use super::threat::{Code, Rank, THREATS};
use super::weights::{ORDER, SCORE, Weights};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Worth {
    pub rank: Rank,
    /// How early its player should try the cell, and how early the opponent should.
    pub order: [i16; 2],
    /// What it adds to the evaluation when its player is to move, and when waiting.
    pub score: [i16; 2],
}

/// The worth of every code. In a game with `separate_lanes`, no one reply can stop two lanes of a cell.
pub fn worths(separate_lanes: bool) -> Box<[Worth; 1 << 16]> {
    let worth = |code: Code| {
        let mut lanes = [0, 4, 8, 12].map(|shift| THREATS[usize::from(code >> shift & 15).min(THREATS.len() - 1)]);
        lanes.sort_unstable_by(|a, b| b.cmp(a));
        let rank = match (lanes[0], lanes[1]) {
            (Wins, _) => Rank::Win,
            (Unstoppable, _) => Rank::Unstoppable,
            (Away1, Away1) if separate_lanes => Rank::Unstoppable,
            (Away1, second) if second >= OpenAway2 => Rank::ForcingAndThreat,
            (Away1, second) if second >= Away3 => Rank::ForcingAndMore,
            (Away1, _) => Rank::Forcing,
            (_, OpenAway2 | WideAway2) => Rank::DoubleThreat,
            (OpenAway2 | WideAway2, _) => Rank::Threatening,
            (Dead, _) => Rank::Dead,
            _ => Rank::Quiet,
        };
        let sum = |weights: Weights| weights.sum(lanes);
        Worth { rank, order: ORDER.map(sum), score: SCORE.map(sum) }
    };
    let all: Box<[Worth]> = (0..=Code::MAX).map(worth).collect();
    all.try_into().unwrap_or_else(|_| unreachable!("there is one worth for each code"))
}
