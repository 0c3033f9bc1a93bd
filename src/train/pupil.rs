//! What a course of training needs of a kind of network.

use fastrand::Rng;

use crate::engine::Result;
use crate::eval::Learnt;
use crate::platform::Deadline;

/// Wins, draws and losses.
pub type Tally = [u64; 3];

pub fn tally(points: impl IntoIterator<Item = f32>) -> Tally {
    let mut tally = Tally::default();
    points.into_iter().for_each(|points| tally[usize::from(points < 1.0) + usize::from(points == 0.0)] += 1);
    tally
}

/// Some games of self-play, and learning from them.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    /// Of the course, from 0 to 1, before this round.
    pub share: f32,
    pub most_games: usize,
    pub deadline: Deadline<'a>,
}

/// What a round has done.
#[derive(Debug, Clone, Copy)]
pub struct Practice {
    pub games: usize,
    pub positions: usize,
    /// The mean cross-entropy of the network's values.
    pub error: f32,
}

/// Games from random openings, each of which is played from both sides.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub pairs: usize,
    /// Of the course, which must be above 0. It tells how much a duel may cost.
    pub share: f32,
    pub deadline: Deadline<'a>,
}

pub trait Pupil {
    fn practise(&mut self, round: Round, rng: &mut Rng) -> Result<Practice>;

    /// Its weights so far, once for each search that can play by them.
    fn candidates(&self) -> Vec<Learnt>;

    /// The first player's results. Without weights, the second is the untrained CPU.
    fn duel(&self, first: &Learnt, second: Option<&Learnt>, duel: Duel, rng: &mut Rng) -> Result<Tally>;
}
