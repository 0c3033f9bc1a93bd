//! Games of the search against itself. They depend on a seed, and not on the clock or the threads.

use std::time::Duration;

use fastrand::Rng;

use crate::eval::chance;
use crate::eval::network::{Accumulators, Network};
use crate::game::{Board, Cancel, Level, Limits, Side, Value};
use crate::platform::Instant;
use crate::search::TranspositionTable;
use crate::search::patterns::{Deepening, LegalityCache, PatternSearch, Reuse, RootSquare, Searcher, Situation};
use crate::threats::bitboard::Square;
use crate::threats::position::PatternPosition;

pub type Trainee<'a> = Searcher<'a, Accumulators<'a>>;

const TABLE_BYTES: usize = 1 << 20;
/// Little is learned from the moves after these many.
const LONGEST_GAME: usize = 140;
const OPENING_MOVES: std::ops::RangeInclusive<usize> = 2..=8;
/// An opening is the most even of up to this many, each judged in a search of `GLANCE` positions.
pub const OPENING_TRIES: usize = 8;
pub const GLANCE: u64 = 300;
/// What a position is taken to be worth: this much of what the next is, and the rest from its own search.
const HINDSIGHT: f32 = 0.8;

/// What there is to learn from one position.
#[derive(Debug, Clone, Copy)]
pub struct Lesson {
    /// How many moves led to it.
    pub ply: usize,
    /// The mover's share of the points.
    pub points: f32,
    /// `None` if every move loses.
    pub best: Option<Square>,
}

pub struct SelfPlayGame {
    pub moves: Vec<Square>,
    pub lessons: Vec<Lesson>,
    /// X's share of the points.
    pub result: f32,
}

fn points_of(value: Value) -> f32 {
    chance(value).unwrap_or(0.5)
}

/// Hands `work` a searcher for each of the `networks`, with a table of its own.
pub fn with_searchers<T>(search: &PatternSearch, networks: &[&Network], work: impl FnOnce(&mut [Trainee]) -> T) -> T {
    let (tables, cancel): (Vec<_>, _) =
        (networks.iter().map(|_| TranspositionTable::new(TABLE_BYTES)).collect(), Cancel::default());
    let position = PatternPosition::new(&search.game, &Board::empty(search.game.size), Side::Cross);
    let mut searchers = vec![];
    for (network, table) in networks.iter().zip(&tables) {
        let mut searcher = Searcher::new(position.clone(), Accumulators::new(network, &search.game), table, &cancel);
        searcher.legality = search.placing.as_ref().map(|rules| LegalityCache::new(rules.copy(), Reuse::SameLanes));
        searchers.push(searcher);
    }
    work(&mut searchers)
}

/// `None` if there is no move.
fn think(searcher: &mut Trainee, moves: &[Square], positions: u64) -> Option<RootSquare> {
    searcher.position.go_to(moves);
    searcher.positions = 0;
    let limits = Limits { positions: Some(positions), ..Limits::new(Level::Max, Duration::from_secs(3600), 0) };
    let mut squares = searcher.position.free;
    // Asking the rules about every move would take longer than the search.
    loop {
        squares.iter().next()?;
        let mut root = Deepening::new(searcher, squares, limits, Instant::now());
        root.find_best();
        let best = root.choices[0];
        if searcher.allows(best.square, searcher.position.mover) {
            return Some(best);
        }
        squares = searcher.allowed(squares, searcher.position.mover);
        searcher.positions = 0;
    }
}

/// Random moves in one part of the board, with the first player's share of the points after them.
fn random_opening(searcher: &mut Trainee, rng: &mut Rng, positions: u64) -> (Vec<Square>, f32) {
    let (size, mut moves) = (searcher.position.game.size, vec![]);
    let (columns, rows, spread) = (i32::from(size.columns()), i32::from(size.rows()), rng.i32(2..=6));
    let (column, row) = (rng.i32(0..columns), rng.i32(0..rows));
    let is_near = |square: &Square| {
        (i32::from(*square) % columns - column).abs().max((i32::from(*square) / columns - row).abs()) <= spread
    };
    searcher.position.go_to(&[]);
    for _ in 0..rng.usize(OPENING_MOVES).min(size.area() / 4) {
        let near: Vec<Square> = searcher.position.free.iter().filter(is_near).collect();
        match rng.choice(near) {
            Some(square)
                if matches!(searcher.situation(0), Situation::Free)
                    && searcher.allows(square, searcher.position.mover) =>
            {
                moves.push(square);
                searcher.position.play(square);
            }
            _ => break,
        }
    }
    let points = think(searcher, &moves, positions).map_or(0.5, |best| points_of(best.value));
    let share = if moves.len() % 2 == 0 { points } else { 1.0 - points };
    (moves, share)
}

/// The most even of some random openings.
pub fn even_opening(searcher: &mut Trainee, rng: &mut Rng, tries: usize, positions: u64) -> Vec<Square> {
    let openings = (0..tries).map(|_| random_opening(searcher, rng, positions));
    openings.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs())).unwrap_or_default().0
}

/// X takes the first of `players`, and O the last. It ends once the result is proved to be near.
pub fn play(players: &mut [Trainee], mut moves: Vec<Square>, positions: u64) -> SelfPlayGame {
    let (mut lessons, mut result) = (vec![], 0.5);
    let for_x = |ply: usize, points: f32| if ply.is_multiple_of(2) { points } else { 1.0 - points };
    while moves.len() < LONGEST_GAME {
        let (ply, searcher) = (moves.len(), &mut players[moves.len() % players.len()]);
        let Some(RootSquare { square, value, .. }) = think(searcher, &moves, positions) else { break };
        result = for_x(ply, points_of(value));
        match searcher.situation(0) {
            Situation::Decided(_) => break,
            Situation::Forced(_) => {}
            _ => {
                lessons.push(Lesson { ply, points: result, best: (!matches!(value, Value::Loss(_))).then_some(square) })
            }
        }
        if matches!(value, Value::Draw | Value::Win(..=7) | Value::Loss(..=6)) {
            break;
        }
        moves.push(square);
    }
    let mut later = result;
    for lesson in lessons.iter_mut().rev() {
        let is_proved = lesson.points == 0.0 || lesson.points == 1.0;
        later = if is_proved { lesson.points } else { HINDSIGHT * later + (1.0 - HINDSIGHT) * lesson.points };
        lesson.points = for_x(lesson.ply, later);
    }
    SelfPlayGame { moves, lessons, result }
}
