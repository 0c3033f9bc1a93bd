//! A game as a search wants it: one position that is changed in place, many thousands of times a second.

use fastrand::Rng;

use super::{Mark, Move, Outcome, Side, drawn};

/// A move with what it does. It lasts until the position that it was listed in is taken back.
pub type Action = u32;

/// A move's number, which depends on nothing but the move and the rules. Cells come first, in the board's
/// order. Each move on the board has its own, but two that are named, or have several steps, may share one.
pub type MoveId = usize;

/// A cell's place in the board's list, and the number of its piece: 0 if it is empty, 1 for X, 2 for O,
/// and then the game's own.
pub type Placement = (u16, u8);

/// The parts of a state are hashed to this many features.
pub const STATE_FEATURES: usize = 512;

/// A move of a rollout, which is a game that is played on at random.
#[derive(Debug, Clone, Copy)]
pub struct RolloutMove {
    pub side: Side,
    pub played: Move,
    pub id: MoveId,
    /// How many moves were legal, or a number that is that on average.
    pub choices: usize,
}

/// How well each side's moves have done, wherever in a game they were played (MAST).
#[derive(Debug, Clone, Default)]
pub struct MoveStatistics([Vec<Average>; 2]);

#[derive(Debug, Clone, Copy)]
struct Average {
    mean: f32,
    games: f32,
}

const UNTRIED: Average = Average { mean: 0.5, games: 2.0 };

impl MoveStatistics {
    #[inline(always)]
    pub fn of(&self, side: Side, id: MoveId) -> f32 {
        self.0[side].get(id).unwrap_or(&UNTRIED).mean
    }

    #[inline(always)]
    pub fn add(&mut self, side: Side, id: MoveId, points: f32) {
        let averages = &mut self.0[side];
        if id >= averages.len() {
            averages.resize(id + 1, UNTRIED);
        }
        let Average { mean, games } = &mut averages[id];
        *games += 1.0;
        *mean += (points - *mean) / *games;
    }
}

/// A position whose moves can be made and taken back.
pub trait Reversible {
    type Snapshot: Clone + Send;

    fn snapshot(&self) -> Self::Snapshot;
    fn save(&self, into: &mut Self::Snapshot);
    /// Goes back to a position that led to this one.
    fn restore(&mut self, from: &Self::Snapshot);
    fn play(&mut self, action: Action);
    fn turn(&self) -> Side;
    /// Its Zobrist hash.
    fn key(&self) -> u64;
    fn move_id(&self, action: Action) -> MoveId;
}

pub trait Simulation: Reversible + Clone + Send {
    /// Whether the position has come before, in a game where that can stop any progress.
    fn is_repeated(&self) -> bool;
    /// Who has lost by that.
    fn penalised(&self) -> Option<Side>;
    /// Whether the rules have chance, or a rule of their own about repetition.
    fn has_chance(&self) -> bool;
    fn has_own_repetition(&self) -> bool;
    /// Whether chance makes the next move, in the name of the side to move.
    fn is_chance(&mut self) -> bool;
    /// Of an outcome of chance. A player's move has 0.
    fn weight(&self, action: Action) -> u32;
    /// It is the same wherever the same positions have come twice, and 0 where none has.
    fn repetition_key(&self) -> u64;
    /// Whether the side that made the last move is to choose another.
    fn is_mid_turn(&mut self) -> bool;
    /// The outcome, as far as it does not rest on there being a move, or on repetition.
    fn declared(&mut self) -> Outcome;
    fn outcome(&mut self) -> Outcome;
    /// Replaces `actions` with the legal moves, which are none if the game is over.
    fn actions(&mut self, actions: &mut Vec<Action>) -> Outcome;
    /// A legal move that `is_wanted`, in a game that goes on. `None` also where listing them all is as quick.
    fn quick_action(&mut self, is_wanted: impl Fn(MoveId) -> bool) -> Option<Action>;
    /// Plays random moves until the game ends or `each` gives false. With `statistics`, it leans to the
    /// better moves, and takes wins and stops them where it can see them.
    fn rollout(
        &mut self,
        rng: &mut Rng,
        statistics: Option<&MoveStatistics>,
        each: impl FnMut(RolloutMove) -> bool,
    ) -> Outcome;

    /// One of the legal moves at random: by its weight, if chance chooses.
    fn draw(&self, actions: &[Action], rng: &mut Rng) -> Action {
        match self.weight(actions[0]) {
            0 => actions[rng.usize(..actions.len())],
            _ => actions[drawn(actions.iter().map(|&action| self.weight(action)), rng.u32(..))],
        }
    }

    fn name(&self, action: Action) -> Move;
    /// The number of the piece on each cell.
    fn cells(&self) -> &[u8];
    /// All that a cell can hold, by number.
    fn pieces(&self) -> &[Mark];
    /// Replaces `features` with one for each number and name in the state.
    fn state_features(&self, features: &mut Vec<u16>);
    /// The cells that a move changes, with their new pieces.
    fn changes(&self, action: Action) -> &[Placement];
    /// The rule file's `evaluate/3` for the side to move, if it has one.
    fn evaluation(&mut self) -> Option<f64>;
    /// Its `game_score/4`, if it has one.
    fn score(&mut self, side: Side) -> Option<f64>;

    /// A rule has gone wrong, and nothing that follows means anything.
    fn has_failed(&self) -> bool;
    /// Makes the actions that have been listed last for good, and gives the bytes that they take.
    fn keep_actions(&mut self) -> usize;
}

/// The rules of a game in which a move puts the mover's mark on an empty cell, but not on just any.
pub trait Placing: Send + Sync {
    /// Cells are places in the board's list.
    fn allows(&mut self, marks: &[(u16, Side)], side: Side, cell: u16) -> bool;
    fn copy(&self) -> Box<dyn Placing>;
}
