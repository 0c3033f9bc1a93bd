//! The numbers behind the compiled search's guesses, each indexed by [`Threat`](super::threat::Threat).
//! No proof depends on them. docs/benchmarks.md says how they were fitted.

/// For ordering moves.
pub const ORDER: [i16; 12] = [0, 1, 3, 6, 14, 18, 20, 50, 58, 48, 400, 1500];

/// What one lane of an empty cell is worth to the player who is to move, and to the one who waits.
pub const SINGLE: [[i16; 12]; 2] =
    [[0, 0, 1, 2, 6, 8, 10, 22, 28, 25, 62, 150], [0, 0, 1, 2, 5, 6, 8, 18, 22, 20, 50, 120]];

/// What two lanes of one cell are worth on top of that, the stronger first.
#[rustfmt::skip]
pub const PAIR: [[&[i16]; 12]; 2] = [
    [
        &[0],
        &[0, 0],
        &[0, 0, 0],
        &[0, 0, 0, 2],
        &[0, 0, 1, 4, 8],
        &[0, 0, 1, 4, 9, 10],
        &[0, 0, 1, 5, 11, 12, 14],
        &[0, 0, 3, 11, 25, 28, 34, 78],
        &[0, 0, 4, 12, 26, 30, 36, 84, 90],
        &[0, 0, 3, 10, 21, 24, 29, 67, 72, 58],
        &[0, 0, 3, 10, 21, 24, 29, 67, 72, 58, 58],
        &[0, 0, 3, 10, 21, 24, 29, 67, 72, 58, 58, 58],
    ],
    [
        &[0],
        &[0, 0],
        &[0, 0, 0],
        &[0, 0, 0, 1],
        &[0, 0, 1, 2, 4],
        &[0, 0, 1, 2, 4, 5],
        &[0, 0, 1, 2, 5, 6, 7],
        &[0, 0, 2, 6, 12, 14, 17, 39],
        &[0, 0, 2, 6, 13, 15, 18, 42, 45],
        &[0, 0, 1, 5, 11, 12, 14, 34, 36, 29],
        &[0, 0, 1, 5, 11, 12, 14, 34, 36, 29, 29],
        &[0, 0, 1, 5, 11, 12, 14, 34, 36, 29, 29, 29],
    ],
];
