//! The few moves that a named level chooses among: near the pieces, and checked for a winning reply.

use super::moves::RootMove;
use super::tactics::Refuter;
use crate::game::{Board, Cell, MANY_MOVES, Move, Simulation, Value};
use crate::platform::Deadline;

/// With more moves than this, a person looks only near the pieces.
const FEW_MOVES: usize = 40;
/// In cells.
const NEAR: u8 = 2;
const CANDIDATES: usize = 10;
/// The estimate of a candidate for which no rollout was left.
const UNTRIED: i64 = -200;

/// Brings the moves that are worth a thought to the front, and gives their number.
pub fn bring_near_first<S: Simulation>(position: &S, moves: &mut [RootMove], board: &Board) -> usize {
    if moves.len() <= FEW_MOVES {
        return moves.len();
    }
    let mut anchors: Vec<Cell> = board.pieces().map(|(cell, _)| cell).collect();
    if anchors.is_empty() {
        anchors.push(Cell { column: board.size().columns() / 2, row: board.size().rows() / 2 });
    }
    let is_near = |cell: Cell| {
        anchors.iter().any(|anchor| anchor.column.abs_diff(cell.column).max(anchor.row.abs_diff(cell.row)) <= NEAR)
    };
    let is_far = |choice: &RootMove| match position.name(choice.action) {
        Move::At(cell) | Move::Put(cell, _) => !is_near(cell),
        _ => false,
    };
    moves.sort_by_cached_key(is_far);
    Some(moves.partition_point(|choice| !is_far(choice))).filter(|&near| near > 0).unwrap_or(moves.len())
}

/// Checks the first few moves, and more until one does not lose at once. The others lose their estimates.
pub fn shortlist<S: Simulation>(position: &mut S, moves: &mut [RootMove], deadline: Deadline) {
    let (mut refuter, mut has_safe, is_wide) = (Refuter::default(), false, moves.len() > MANY_MOVES);
    for (place, choice) in moves.iter_mut().enumerate() {
        let is_done = (has_safe && place >= CANDIDATES) || ((has_safe || is_wide) && deadline.is_up());
        match choice.proof {
            None if is_done => *choice = RootMove::new(choice.action, None),
            None | Some(Value::Loss(3..)) if !is_done => {
                choice.proof = refuter.lost_turn(position, choice.action).or(choice.proof);
            }
            _ => {}
        }
        if !is_done && choice.value() == Value::Unknown {
            choice.estimate = Some(UNTRIED);
        }
        has_safe |= !is_done && !matches!(choice.proof, Some(Value::Loss(_)));
    }
}
