//! A game as a search wants it: one position that is changed in place, many thousands of times a second.

use fastrand::Rng;

use super::{Move, Outcome, Side};

/// A move with what it does. It stands for the same in every position of one simulation.
pub type Action = u32;

/// A move of a random game.
#[derive(Debug, Clone, Copy)]
pub struct Played {
    pub side: Side,
    pub slot: usize,
    /// How many moves were legal, or a number that is that on average.
    pub choices: usize,
}

/// How well each side's moves have done, by slot, wherever in a game they were played.
#[derive(Debug, Clone, Default)]
pub struct Merits([Vec<Merit>; 2]);

#[derive(Debug, Clone, Copy)]
struct Merit {
    mean: f32,
    games: f32,
}

const UNTRIED: Merit = Merit { mean: 0.5, games: 2.0 };

impl Merits {
    #[inline(always)]
    pub fn of(&self, side: Side, slot: usize) -> f32 {
        self.0[side.index()].get(slot).unwrap_or(&UNTRIED).mean
    }

    #[inline(always)]
    pub fn add(&mut self, side: Side, slot: usize, points: f32) {
        let merits = &mut self.0[side.index()];
        if slot >= merits.len() {
            merits.resize(slot + 1, UNTRIED);
        }
        let Merit { mean, games } = &mut merits[slot];
        *games += 1.0;
        *mean += (points - *mean) / *games;
    }
}

pub trait Simulation: Clone + Send {
    type Snapshot: Clone + Send;

    fn snapshot(&self) -> Self::Snapshot;
    fn save(&self, into: &mut Self::Snapshot);
    /// Goes back to a position that led to this one.
    fn restore(&mut self, from: &Self::Snapshot);

    fn turn(&self) -> Side;
    fn key(&self) -> u64;
    fn is_repeated(&self) -> bool;
    fn outcome(&mut self) -> Outcome;
    /// Replaces `actions` with the legal moves, which are none if the game is over.
    fn actions(&mut self, actions: &mut Vec<Action>) -> Outcome;
    fn play(&mut self, action: Action);
    /// Plays random moves until the game ends or `each` gives false. With `merits`, it leans to the
    /// better moves, and takes wins and stops them where it can see them.
    fn play_out(&mut self, rng: &mut Rng, merits: Option<&Merits>, each: impl FnMut(Played) -> bool) -> Outcome;

    /// A small number that is the same for the same move, whatever it does.
    fn slot(&self, action: Action) -> usize;
    fn name(&self, action: Action) -> Move;
    /// By how many marks a legal move widens the mover's lead.
    fn gain(&self, action: Action) -> i64;
    /// How far ahead the player to move is, if the game has an evaluation.
    fn guess(&mut self) -> Option<f64>;

    /// A rule has gone wrong, and nothing that follows means anything.
    fn has_failed(&self) -> bool;
    /// It should be asked for no more lists of moves.
    fn is_full(&self) -> bool;
}

/// The rules of a game in which a move puts the mover's mark on an empty cell, but not on just any.
pub trait Placing: Send + Sync {
    /// Cells are places in the board's list. Each of `marks` has the index of its side.
    fn allows(&mut self, marks: &[(u16, u8)], side: Side, cell: u16) -> bool;
    fn copy(&self) -> Box<dyn Placing>;
}
