//! Games of the search against itself. They depend on a seed, and not on the clock or the threads.

use std::time::Duration;

use fastrand::Rng;

use crate::game::{Board, Cancel, Level, Limits, Side, Value};
use crate::platform::Instant;
use crate::search::patterns::field::Field;
use crate::search::patterns::legality::Legality;
use crate::search::patterns::memory::Memory;
use crate::search::patterns::network::{LEAD, Network};
use crate::search::patterns::root::{Choice, Root};
use crate::search::patterns::search::PatternSearch;
use crate::search::patterns::searcher::{Searcher, Situation};
use crate::search::patterns::spots::Spot;

const TABLE_BYTES: usize = 1 << 20;
/// Little is learned from the moves after these many.
const LONGEST_GAME: usize = 140;
const OPENING_MOVES: std::ops::RangeInclusive<usize> = 2..=8;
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
    pub best: Option<Spot>,
}

pub struct Record {
    pub moves: Vec<Spot>,
    pub lessons: Vec<Lesson>,
    /// X's share of the points.
    pub result: f32,
}

pub fn share_of(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}

fn points_of(value: Value) -> f32 {
    match value {
        Value::Win(_) => 1.0,
        Value::Loss(_) => 0.0,
        Value::Estimate(score) => share_of(score as f32 / LEAD),
        Value::Draw | Value::Unknown => 0.5,
    }
}

/// Hands `work` a searcher for each of the `networks`, with a table of its own.
pub fn with_searchers<T>(search: &PatternSearch, networks: &[&Network], work: impl FnOnce(&mut [Searcher]) -> T) -> T {
    let (memories, cancel): (Vec<_>, _) =
        (networks.iter().map(|_| Memory::new(TABLE_BYTES)).collect(), Cancel::default());
    let field = Field::new(&search.game, &Board::empty(search.game.size), Side::Cross);
    let mut searchers = vec![];
    for (network, memory) in networks.iter().zip(&memories) {
        let mut searcher = Searcher::new(field.clone(), network, memory, &cancel);
        searcher.legality = search.placing.as_ref().map(|rules| Legality::new(rules.copy(), false));
        searchers.push(searcher);
    }
    work(&mut searchers)
}

/// `None` if there is no move.
fn think(searcher: &mut Searcher, moves: &[Spot], positions: u64) -> Option<Choice> {
    searcher.field.go_to(moves);
    searcher.positions = 0;
    let limits = Limits { positions: Some(positions), ..Limits::new(Level::Max, Duration::from_secs(3600), 0) };
    let mut spots = searcher.field.free;
    // Asking the rules about every move would take longer than the search.
    loop {
        spots.iter().next()?;
        let mut root = Root::new(searcher, spots, limits, Instant::now());
        root.find_best();
        let best = root.choices[0];
        if searcher.allows(best.spot, searcher.field.mover) {
            return Some(best);
        }
        spots = searcher.allowed(spots, searcher.field.mover);
        searcher.positions = 0;
    }
}

/// Random moves in one part of the board, with the first player's share of the points after them.
fn random_opening(searcher: &mut Searcher, rng: &mut Rng, positions: u64) -> (Vec<Spot>, f32) {
    let (size, mut moves) = (searcher.field.game.size, vec![]);
    let (columns, rows, spread) = (i32::from(size.columns()), i32::from(size.rows()), rng.i32(2..=6));
    let (column, row) = (rng.i32(0..columns), rng.i32(0..rows));
    let is_near = |spot: &Spot| {
        (i32::from(*spot) % columns - column).abs().max((i32::from(*spot) / columns - row).abs()) <= spread
    };
    searcher.field.go_to(&[]);
    for _ in 0..rng.usize(OPENING_MOVES).min(size.area() / 4) {
        let near: Vec<Spot> = searcher.field.free.iter().filter(is_near).collect();
        match rng.choice(near) {
            Some(spot)
                if matches!(searcher.situation(0), Situation::Free) && searcher.allows(spot, moves.len() % 2) =>
            {
                moves.push(spot);
                searcher.field.play(spot);
            }
            _ => break,
        }
    }
    let points = think(searcher, &moves, positions).map_or(0.5, |best| points_of(best.value));
    let share = if moves.len() % 2 == 0 { points } else { 1.0 - points };
    (moves, share)
}

/// The most even of some random openings.
pub fn even_opening(searcher: &mut Searcher, rng: &mut Rng, tries: usize, positions: u64) -> Vec<Spot> {
    let openings = (0..tries).map(|_| random_opening(searcher, rng, positions));
    openings.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs())).unwrap_or_default().0
}

/// X takes the first of `players`, and O the last. It ends once the result is proved to be near.
pub fn play(players: &mut [Searcher], mut moves: Vec<Spot>, positions: u64) -> Record {
    let (mut lessons, mut result) = (vec![], 0.5);
    let for_x = |ply: usize, points: f32| if ply.is_multiple_of(2) { points } else { 1.0 - points };
    while moves.len() < LONGEST_GAME {
        let (ply, searcher) = (moves.len(), &mut players[moves.len() % players.len()]);
        let Some(Choice { spot, value, .. }) = think(searcher, &moves, positions) else { break };
        result = for_x(ply, points_of(value));
        match searcher.situation(0) {
            Situation::Decided(_) => break,
            Situation::Forced(_) => {}
            _ => lessons.push(Lesson { ply, points: result, best: (!matches!(value, Value::Loss(_))).then_some(spot) }),
        }
        if matches!(value, Value::Draw | Value::Win(..=7) | Value::Loss(..=6)) {
            break;
        }
        moves.push(spot);
    }
    let mut later = result;
    for lesson in lessons.iter_mut().rev() {
        let is_proved = lesson.points == 0.0 || lesson.points == 1.0;
        later = if is_proved { lesson.points } else { HINDSIGHT * later + (1.0 - HINDSIGHT) * lesson.points };
        lesson.points = for_x(lesson.ply, later);
    }
    Record { moves, lessons, result }
}
