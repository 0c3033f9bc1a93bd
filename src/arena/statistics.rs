//! What many games add up to, whoever played them. Its size does not depend on their number.

use super::matches::score;
use crate::game::{Ending, Move, Outcome, Side};

/// All that is kept of one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Summary {
    /// `Ongoing` if the game was cut short.
    pub outcome: Outcome,
    pub ending: Ending,
    pub length: u32,
    /// The first move's place among the legal moves of the start.
    pub first: Option<usize>,
    /// The number of legal moves before each move, summed.
    pub branching: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Results {
    pub x: u64,
    pub o: u64,
    pub draws: u64,
    pub unfinished: u64,
}

impl Results {
    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won(Side::Cross) => self.x += 1,
            Outcome::Won(Side::Nought) => self.o += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Ongoing => self.unfinished += 1,
        }
    }

    pub fn count(self, outcome: Outcome) -> u64 {
        match outcome {
            Outcome::Won(side) => [self.x, self.o][side],
            Outcome::Draw => self.draws,
            Outcome::Ongoing => self.unfinished,
        }
    }

    pub fn games(self) -> u64 {
        self.x + self.o + self.draws + self.unfinished
    }

    /// The share of the games that ended so, and its 95% interval.
    pub fn share(self, outcome: Outcome) -> (f64, f64, f64) {
        score([self.count(outcome), 0, self.games() - self.count(outcome)])
    }

    /// A game that nobody won counts half.
    pub fn score(self, side: Side) -> (f64, f64, f64) {
        let wins = |side| self.count(Outcome::Won(side));
        score([wins(side), self.draws + self.unfinished, wins(side.other())])
    }

    /// The outcomes to report: cut games only if there were any.
    pub fn outcomes(self) -> impl Iterator<Item = Outcome> {
        let cut = (self.unfinished > 0).then_some(Outcome::Ongoing);
        Side::BOTH.map(Outcome::Won).into_iter().chain([Outcome::Draw]).chain(cut)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Statistics {
    pub results: Results,
    pub shortest: u32,
    pub longest: u32,
    endings: [u64; Ending::ALL.len()],
    moves: u64,
    squared_lengths: u128,
    branching: u64,
    first_moves: Vec<(Move, Results)>,
}

impl Statistics {
    /// With the legal moves of the start.
    pub fn new(first_moves: &[Move]) -> Self {
        Self {
            results: Results::default(),
            shortest: u32::MAX,
            longest: 0,
            endings: Default::default(),
            moves: 0,
            squared_lengths: 0,
            branching: 0,
            first_moves: first_moves.iter().map(|&first| (first, Results::default())).collect(),
        }
    }

    pub fn add(&mut self, game: Summary) {
        self.results.add(game.outcome);
        self.endings[game.ending as usize] += 1;
        (self.shortest, self.longest) = (self.shortest.min(game.length), self.longest.max(game.length));
        self.moves += u64::from(game.length);
        self.squared_lengths += u128::from(game.length).pow(2);
        self.branching += game.branching;
        if let Some((_, results)) = game.first.and_then(|place| self.first_moves.get_mut(place)) {
            results.add(game.outcome);
        }
    }

    /// Those that occurred, with their counts.
    pub fn endings(&self) -> impl Iterator<Item = (Ending, u64)> {
        Ending::ALL.into_iter().zip(self.endings).filter(|&(_, count)| count > 0)
    }

    pub fn mean_length(&self) -> f64 {
        self.moves as f64 / self.results.games().max(1) as f64
    }

    /// The standard deviation.
    pub fn length_deviation(&self) -> f64 {
        let mean_square = self.squared_lengths as f64 / self.results.games().max(1) as f64;
        (mean_square - self.mean_length().powi(2)).max(0.0).sqrt()
    }

    /// Over every position in which a move was made.
    pub fn mean_branching(&self) -> f64 {
        self.branching as f64 / self.moves.max(1) as f64
    }

    /// Those that were played, the best for `starter` first. Past `most`, the middle ones are left out and counted.
    pub fn first_moves(&self, starter: Side, most: usize) -> (Vec<(Move, Results)>, usize) {
        let mut played: Vec<_> = self.first_moves.iter().copied().filter(|(_, results)| results.games() > 0).collect();
        // The middle of the interval, so that one lucky game does not outrank nine wins in ten.
        let worth = |results: Results| results.score(starter).1 + results.score(starter).2;
        played.sort_by(|a, b| worth(b.1).total_cmp(&worth(a.1)).then(a.0.cmp(&b.0)));
        let left_out = played.len().saturating_sub(most);
        if left_out > 0 {
            played.drain(most / 2..most / 2 + left_out);
        }
        (played, left_out)
    }
}
