//! How much the search skips and shortens. They were tuned by self-play; no proof depends on them.

/// Depth is counted in parts of a ply, so that a move can cost more or less than a whole one.
pub const PLY: i32 = 4;

/// What an answer to a threat costs. A forced one costs nothing.
pub const DEFENCE_COST: i32 = 2;

/// How far, for each ply left, an evaluation must be above the window to be trusted, and how far below.
pub const SAFELY_ABOVE: i32 = 40;
pub const SAFELY_BELOW: i32 = 215;
/// Added once to `SAFELY_BELOW`, in the last `HOPELESS_DEPTH`.
pub const HOPELESS: i32 = 85;
pub const HOPELESS_DEPTH: i32 = 2 * PLY;
/// A null move is searched this much less deep, and less again by one part in `NULL_SHARE`.
pub const NULL_REDUCTION: i32 = 9;
pub const NULL_SHARE: i32 = 4;
/// From this depth, a position with no hash move is first searched a ply less.
pub const UNGUIDED_DEPTH: i32 = 5 * PLY;
/// The moves tried with N plies left: eighths of a move times 1, N and N squared.
pub const MOVE_COUNT: [i32; 3] = [12, 8, 2];
pub const PRINCIPAL_MOVES: i32 = 4;
/// A move whose prior is this far below the highest is skipped: a base, and more for each ply left.
pub const DOUBTFUL: [i32; 2] = [128, 28];
/// Late moves are shortened in proportion to this, and to the logarithms of their number and of the depth.
pub const LATE_REDUCTION: i32 = 68;
/// Each such step below the highest prior shortens a move further, at most `MOST_DOUBT` times.
pub const DOUBT_STEP: i32 = 22;
pub const MOST_DOUBT: i32 = 10;
pub const AIMLESS_REDUCTION: i32 = 3;
pub const KILLER_BONUS: i32 = 65;
/// History counts for this fraction of itself in a move's prior.
pub const HISTORY_SHARE: i32 = 200;
/// A cutoff earns this times its plies squared, up to `LARGEST_REWARD`; the sum nears `HISTORY_CEILING`.
pub const REWARD: i32 = 4;
pub const LARGEST_REWARD: i32 = 1000;
pub const HISTORY_CEILING: i32 = 8192;
/// From this depth, threads share out the moves after the first.
pub const SHARED_DEPTH: i32 = 2 * PLY;

/// The aspiration window, around the last iteration's score, from `WINDOW_DEPTH` on. A miss multiplies it by `WIDENING`.
pub const WINDOW: i32 = 40;
pub const WINDOW_DEPTH: u32 = 4;
pub const WIDENING: i32 = 3;
/// At the root, the first moves are never shortened, and doubtful ones after `ROOT_MOVES` are skipped.
pub const FULL_ROOT_MOVES: i32 = 3;
pub const ROOT_MOVES: i32 = 12;
/// Shares of the time: to solve for a move or for every value, for the best line in an analysis, and in all.
pub const SOLVING_SHARE: [f32; 2] = [0.6, 0.85];
pub const BEST_LINE_SHARE: f32 = 0.75;
pub const WHOLE_SHARE: f32 = 0.96;
