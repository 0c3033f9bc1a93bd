//! The numbers behind the compiled search's guesses, each indexed by [`Threat`](super::threat::Threat).
//! No proof depends on them. docs/benchmarks.md says how they were fitted.

/// For ordering moves.
pub const ORDER: [i16; 12] = [0, 1, 3, 6, 14, 18, 20, 50, 58, 48, 400, 1500];

/// What one lane of an empty cell is worth to the player who is to move, and to the one who waits.
pub const SINGLE: [[i16; 12]; 2] =
    [[0, 0, 3, 5, -3, -1, 3, 15, 16, 27, 62, 150], [0, 0, 3, 2, 3, 9, 8, 17, 28, 32, 91, 120]];

/// What two lanes of one cell are worth on top of that, the stronger first.
#[rustfmt::skip]
pub const PAIR: [[&[i16]; 12]; 2] = [
    [
        &[0],
        &[0, 0],
        &[0, 0, -1],
        &[0, 0, -3, 3],
        &[0, 0, 1, 4, 19],
        &[0, 0, 1, 7, 18, 27],
        &[0, 0, 3, 3, 13, 18, 9],
        &[0, 0, 5, 9, 19, 30, 24, 52],
        &[0, 0, 8, 9, 31, 40, 30, 66, 75],
        &[0, 0, 9, 11, 25, 34, 35, 59, 72, 58],
        &[0, 0, 3, 10, 21, 24, 29, 67, 72, 58, 58],
        &[0, 0, 3, 10, 21, 24, 29, 67, 72, 58, 58, 58],
    ],
    [
        &[0],
        &[0, 0],
        &[0, 0, -2],
        &[0, 0, 0, -1],
        &[0, 0, 3, -5, 3],
        &[0, 0, 3, -4, 1, 10],
        &[0, 0, 0, -2, 1, 3, 1],
        &[0, 0, 7, 3, 9, 18, 13, 36],
        &[0, 0, 9, 3, 10, 22, 20, 33, 35],
        &[0, 0, 7, 6, 10, 17, 15, 43, 41, 30],
        &[0, 0, 8, 7, 10, 11, 14, 31, 33, 28, 29],
        &[0, 0, 1, 5, 11, 12, 14, 34, 36, 29, 29, 29],
    ],
];
