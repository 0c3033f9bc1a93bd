//! The few moves that a named level chooses among: near the pieces, and checked for a winning reply.

use super::clock::Clock;
use super::tactics::Refuter;
use super::tree::Rated;
use crate::game::{Board, Cell, MANY_MOVES, Move, Simulation, Value};

/// With more moves than this, a person looks only near the pieces.
const FEW_MOVES: usize = 40;
/// In cells.
const NEAR: u8 = 2;
const CANDIDATES: usize = 10;
/// The estimate of a candidate for which no random game was left.
const UNTRIED: i64 = -200;

/// Brings the moves that are worth a thought to the front, and gives their number.
pub fn bring_near_first<S: Simulation>(game: &S, rated: &mut [Rated], board: &Board) -> usize {
    if rated.len() <= FEW_MOVES {
        return rated.len();
    }
    let mut anchors: Vec<Cell> = board.pieces().map(|(cell, _)| cell).collect();
    if anchors.is_empty() {
        anchors.push(Cell { column: board.size().columns() / 2, row: board.size().rows() / 2 });
    }
    let is_near = |cell: Cell| {
        anchors.iter().any(|anchor| anchor.column.abs_diff(cell.column).max(anchor.row.abs_diff(cell.row)) <= NEAR)
    };
    let is_far = |choice: &Rated| match game.name(choice.action) {
        Move::At(cell) | Move::Put(cell, _) => !is_near(cell),
        _ => false,
    };
    rated.sort_by_cached_key(is_far);
    Some(rated.partition_point(|choice| !is_far(choice))).filter(|&near| near > 0).unwrap_or(rated.len())
}

/// Checks the first few moves, and more until one does not lose at once. The others lose their estimates.
pub fn shortlist<S: Simulation>(game: &mut S, rated: &mut [Rated], clock: Clock) {
    let (mut refuter, mut has_safe, is_wide) = (Refuter::default(), false, rated.len() > MANY_MOVES);
    for (place, choice) in rated.iter_mut().enumerate() {
        let is_done = (has_safe && place >= CANDIDATES) || ((has_safe || is_wide) && clock.is_up());
        match choice.proof {
            None if is_done => *choice = Rated::new(choice.action, None),
            None | Some(Value::Loss(3..)) if !is_done => {
                choice.proof = refuter.quick_loss(game, choice.action, true).or(choice.proof);
            }
            _ => {}
        }
        if !is_done && choice.value() == Value::Unknown {
            choice.advised = Some(UNTRIED);
        }
        has_safe |= !is_done && !matches!(choice.proof, Some(Value::Loss(_)));
    }
}
