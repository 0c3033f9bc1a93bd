//! A position's value as the result of one game that is played on from it at random.

use fastrand::Rng;

use super::evaluator::{Evaluator, Prior};
use crate::game::{Action, MoveId, MoveStatistics, Outcome, Side, Simulation};
use crate::platform::Deadline;

/// A longer rollout counts as a draw.
const LONGEST: usize = 1000;
/// A rollout looks at the clock each time that it has had this many moves to choose from.
const CHOICES_BETWEEN_LOOKS: usize = 4096;

pub struct Rollouts<'a, E> {
    /// Gives the priors.
    guide: E,
    rng: Rng,
    deadline: Deadline<'a>,
    statistics: MoveStatistics,
    played: Vec<(Side, MoveId)>,
}

impl<'a, E> Rollouts<'a, E> {
    pub fn new(guide: E, rng: Rng, deadline: Deadline<'a>) -> Self {
        Self { guide, rng, deadline, statistics: MoveStatistics::default(), played: vec![] }
    }
}

impl<S: Simulation, E: Evaluator<S>> Evaluator<S> for Rollouts<'_, E> {
    fn value(&mut self, position: &mut S) -> f32 {
        let (turn, mut choices) = (position.turn(), 0);
        self.played.clear();
        let outcome = position.rollout(&mut self.rng, Some(&self.statistics), |next| {
            self.played.push((next.side, next.id));
            // Few moves can still be slow to list.
            choices = choices % CHOICES_BETWEEN_LOOKS + next.choices.max(CHOICES_BETWEEN_LOOKS / 16);
            self.played.len() < LONGEST && (choices < CHOICES_BETWEEN_LOOKS || !self.deadline.is_up())
        });
        match outcome {
            Outcome::Won(winner) if winner == turn => f32::INFINITY,
            Outcome::Won(_) => f32::NEG_INFINITY,
            _ => 0.0,
        }
    }

    fn priors(&mut self, position: &mut S, moves: &[Action], priors: &mut Vec<(Prior, Action)>) {
        self.guide.priors(position, moves, priors);
    }

    fn continuation(&self) -> &[(Side, MoveId)] {
        &self.played
    }

    fn observe(&mut self, line: &[(Side, MoveId)], crosses_points: f32) {
        let points = [crosses_points, 1.0 - crosses_points];
        line.iter().for_each(|&(side, id)| self.statistics.add(side, id, points[side]));
    }
}
