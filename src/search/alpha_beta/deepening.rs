//! Iterative deepening at the root.

use std::cmp::Reverse;

use super::negamax::{Negamax, WHOLE_WINDOW};
use crate::eval::Evaluator;
use crate::game::{Aim, Simulation, Value};
use crate::search::root::RootMove;
use crate::search::score::{PROVED, WIN, value_of};

/// After the first ply, only so many moves that do not lose are looked into.
const LOOKED_INTO: usize = 32;

impl<S: Simulation, E: Evaluator<S>> Negamax<'_, S, E> {
    /// Rates the moves, best first, and gives the last depth at which it has finished.
    pub fn deepen(&mut self, moves: &mut [RootMove], aim: Aim, deepest: i32) -> i32 {
        self.width = moves.len();
        for depth in 1..=deepest {
            self.has_guessed = false;
            self.rate(moves, aim, depth);
            if self.is_stopped {
                return depth - 1;
            }
            let open = moves.iter().filter(|one| !matches!(one.proof, Some(Value::Loss(_)))).count();
            let is_decided = aim == Aim::BestMove && (open == 1 || matches!(moves[0].proof, Some(Value::Win(_))));
            if is_decided || !self.has_guessed {
                return depth;
            }
        }
        deepest
    }

    fn rate(&mut self, moves: &mut [RootMove], aim: Aim, depth: i32) {
        let (here, mut best, mut rated) = (self.position.snapshot(), -WIN, vec![]);
        let mut standing = 0;
        for (place, one) in moves.iter_mut().enumerate().filter(|(_, one)| one.proof.is_none()) {
            if depth > 1 && standing == LOOKED_INTO {
                break;
            }
            let is_exact = aim != Aim::BestMove || best <= -PROVED;
            let (order, window) = if is_exact { (0, WHOLE_WINDOW) } else { (place, [best, WIN]) };
            let score = self.try_move(&here, one.action, order, depth, window, 0);
            if self.is_stopped {
                break;
            }
            // A score that does not beat the best is only an upper bound.
            let is_bound = !is_exact && score <= best;
            one.proof = Some(value_of(score)).filter(|value| value.is_proved() && !(is_bound && score > 0));
            rated.push((place, if is_bound { score.min(best - 1) } else { score }));
            (best, standing) = (best.max(score), standing + usize::from(score > -PROVED));
        }
        // Values of different depths cannot be compared, so a pass that was cut short may only change the choice.
        if self.is_stopped && aim != Aim::BestMove && depth > 1 {
            rated.clear();
        }
        let scores = rated.iter().map(|&(_, score)| i64::from(score)).filter(|&score| score > i64::from(-PROVED));
        if let Some(least) = scores.min() {
            moves.iter_mut().for_each(|one| one.estimate = one.estimate.map(|earlier| earlier.min(least - 1)));
        }
        rated.into_iter().for_each(|(place, score)| moves[place].estimate = Some(score.into()));
        moves.sort_by_key(|one| Reverse(one.rank()));
    }
}
