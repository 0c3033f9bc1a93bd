//! A game as a search wants it: one position that is changed in place, many thousands of times a second.

use fastrand::Rng;

use super::{Mark, Move, Outcome, Side};

/// A move with what it does. It lasts until the position that it was listed in is taken back.
pub type Action = u32;

/// A move's number, which depends on nothing but the move and the rules. Cells come first, in the board's
/// order. Each move on the board has its own, but two named moves may share one.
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
    fn is_repeated(&self) -> bool;
    /// It is the same wherever the same positions have come twice, and 0 where none has.
    fn repetition_key(&self) -> u64;
    /// Whether the side to move has also made the last move.
    fn is_mid_turn(&self) -> bool;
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
