//! What a rule file itself tells of a position: its `evaluate/3`, the marks on the board, and the replies to a move.

use super::evaluator::{Evaluator, PRIOR_UNIT, Prior};
use crate::game::{Action, Simulation};
use crate::platform::Deadline;

/// The most that the evaluation adds to a move's prior.
const EVALUATION_WEIGHT: f32 = 0.85;
/// What a move gains by leaving e times fewer replies.
const MOBILITY_WEIGHT: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Heuristic<'a> {
    pub has_evaluation: bool,
    /// It does where a move decides what the opponent may do.
    pub mobility_counts: bool,
    pub deadline: Deadline<'a>,
}

impl<S: Simulation> Evaluator<S> for Heuristic<'_> {
    fn value(&mut self, position: &mut S) -> f32 {
        position.evaluation().unwrap_or(0.0) as f32
    }

    fn priors(&mut self, position: &mut S, moves: &[Action], priors: &mut Vec<(Prior, Action)>) {
        if !self.has_evaluation && !self.mobility_counts {
            return;
        }
        let (here, mover) = (position.snapshot(), position.turn());
        let (mut values, mut mobilities, mut replies) = (vec![], vec![], vec![]);
        for &action in moves {
            if self.deadline.is_up() {
                return;
            }
            position.play(action);
            let sign = if position.turn() == mover { 1.0 } else { -1.0 };
            values.push(if self.has_evaluation { sign * self.value(position) } else { 0.0 });
            replies.clear();
            if self.mobility_counts {
                position.actions(&mut replies);
            }
            mobilities.push(sign * (replies.len() as f32).ln_1p());
            position.restore(&here);
        }
        let usual = mobilities.iter().sum::<f32>() / moves.len() as f32;
        for ((&action, ranked), mobility) in moves.iter().zip(rank_priors(&values)).zip(mobilities) {
            priors.push(((ranked + PRIOR_UNIT * MOBILITY_WEIGHT * (mobility - usual)) as Prior, action));
        }
    }
}

/// Priors, not yet rounded, from the order of the moves' values alone, since their scale is the game's own.
pub fn rank_priors(values: &[f32]) -> impl Iterator<Item = f32> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    values.iter().map(move |own| {
        let worse = sorted.partition_point(|other| other < own);
        let better = sorted.len() - sorted.partition_point(|other| other <= own);
        PRIOR_UNIT * EVALUATION_WEIGHT * (worse as f32 - better as f32) / sorted.len() as f32
    })
}

/// By how many marks a legal move widens the mover's lead.
pub fn material_gain<S: Simulation>(position: &S, action: Action) -> i64 {
    let own = [1, 2][position.turn()];
    let worth = |piece: u8| i64::from(piece == own) - i64::from(piece == 3 - own);
    position.changes(action).iter().map(|&(cell, new)| worth(new) - worth(position.cells()[usize::from(cell)])).sum()
}
