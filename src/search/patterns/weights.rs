//! The numbers behind the compiled search's guesses. No proof depends on them.
//! docs/benchmarks.md says how they were fitted.

use super::threat::{RANKS, Threat};

/// What the lanes of one empty cell are worth.
pub struct Weights {
    /// By [`Threat`].
    single: [i16; 12],
    /// For every two lanes on top of that: the stronger, then the weaker, both from `OpenAway4` up.
    pair: [&'static [i16]; 10],
}

impl Weights {
    /// `lanes` has the strongest first.
    pub fn sum(&self, lanes: [Threat; 4]) -> i16 {
        let place = |lane: usize| (lanes[lane] as usize).checked_sub(Threat::OpenAway4 as usize);
        let pairs = (0..4).flat_map(|stronger| (stronger + 1..4).map(move |weaker| (stronger, weaker)));
        let together = pairs.filter_map(|(stronger, weaker)| Some(self.pair[place(stronger)?][place(weaker)?]));
        lanes.iter().map(|&lane| self.single[lane as usize]).chain(together).sum()
    }
}

/// What having the move is worth. A lead of 200 multiplies the odds of winning by e.
pub const TEMPO: i32 = 67;

/// The lead on the empty board of the game that these numbers fit. Other games and sizes are shifted
/// to it, or their guesses would swing with every move.
pub const EMPTY_LEAD: i32 = 305;

/// What having any cell of a rank is worth to the player who is to move, and to the one who waits.
pub const RANK_BONUS: [[i32; RANKS]; 2] = [[0, 0, 15, 40, 14, 14, 117, 0, 0], [0, 0, 3, 17, -5, -2, 76, 30, 0]];

/// For the evaluation: the lanes of the player who is to move, and of the one who waits.
pub const SCORE: [Weights; 2] = [
    Weights {
        single: [0, 0, 2, 0, -2, 5, 3, 21, 19, 28, 88, 148],
        pair: [
            &[0],
            &[0, 1],
            &[3, 3, 10],
            &[0, 2, 8, 12],
            &[3, 4, 10, 13, 12],
            &[6, 1, 18, 25, 18, -18],
            &[3, 11, 21, 36, 20, -28, 8],
            &[10, 6, 29, 47, 12, -12, 13, 0],
            &[9, 5, 25, 40, 10, -10, 11, 0, 0],
            &[8, 4, 22, 36, 9, -9, 10, 0, 0, 0],
        ],
    },
    Weights {
        single: [0, 0, 3, 1, -3, 4, 4, 17, 5, 31, 73, 133],
        pair: [
            &[-1],
            &[0, 2],
            &[3, 3, 9],
            &[0, 3, 7, 10],
            &[1, 3, 9, 11, 15],
            &[5, 4, 13, 17, 20, 2],
            &[7, 16, 22, 31, 28, 10, 11],
            &[7, 10, 29, 39, 26, 39, 12, 8],
            &[14, 19, 46, 27, 26, 22, 5, 15, 1],
            &[13, 18, 41, 24, 24, 20, 4, 14, 1, 0],
        ],
    },
];

/// For ordering moves: the mover's lanes, and the opponent's that the move would block.
/// A lead of 64 makes a move e times as likely to be the best.
pub const ORDER: [Weights; 2] = [
    Weights {
        single: [0, 0, 9, 31, 82, 133, 136, 225, 300, 299, 1000, 3000],
        pair: [
            &[14],
            &[2, -12],
            &[8, 1, -3],
            &[17, -2, -4, -8],
            &[18, 3, 7, 5, -6],
            &[19, 6, 17, 10, -19, -4],
            &[34, 6, 14, -4, -21, -41, -107],
            &[20, -9, -14, -32, -43, -10, -51, 0],
            &[17, -8, -12, -27, -37, -8, -41, 0, 0],
            &[16, -7, -11, -25, -34, -7, -36, 0, 0, 0],
        ],
    },
    Weights {
        single: [0, 0, 24, 15, 30, 66, 65, 127, 194, 158, 500, 1500],
        pair: [
            &[-17],
            &[-10, -10],
            &[-2, -3, 8],
            &[-6, -5, 7, 15],
            &[0, 0, 10, 15, 8],
            &[20, 14, 26, 33, 32, 60],
            &[39, 17, 41, 35, 34, 39, 15],
            &[40, 42, 55, 64, 56, 143, 86, 0],
            &[34, 36, 47, 55, 48, 122, 73, 0, 0],
            &[32, 33, 43, 51, 44, 112, 67, 0, 0, 0],
        ],
    },
];
