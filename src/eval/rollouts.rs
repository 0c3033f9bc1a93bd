//! A position's value as the result of one game that is played on from it at random.

use fastrand::Rng;

use super::evaluator::{Evaluator, LEAD, Prior, expected_points};
use crate::game::{Action, MoveId, MoveStatistics, Outcome, Side, Simulation};
use crate::platform::Deadline;

/// A longer rollout counts as a draw.
const LONGEST: usize = 1000;
const GUIDE_SHARE: f32 = 0.5;
/// A rollout looks at the clock each time that it has had this many moves to choose from.
const CHOICES_BETWEEN_LOOKS: usize = 4096;

pub struct Rollouts<'a, E> {
    /// Gives the priors, and some of the value if it is learnt.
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
    const IS_LEARNT: bool = E::IS_LEARNT;

    fn value(&mut self, position: &mut S) -> f32 {
        let (turn, mut choices) = (position.turn(), 0);
        let guess = (E::IS_LEARNT && !position.is_mid_turn()).then(|| expected_points(self.guide.value(position)));
        self.played.clear();
        let outcome = position.rollout(&mut self.rng, Some(&self.statistics), |next| {
            self.played.push((next.side, next.id));
            // Few moves can still be slow to list.
            choices = choices % CHOICES_BETWEEN_LOOKS + next.choices.max(CHOICES_BETWEEN_LOOKS / 16);
            self.played.len() < LONGEST && (choices < CHOICES_BETWEEN_LOOKS || !self.deadline.is_up())
        });
        let result = if let Outcome::Won(winner) = outcome { f32::from(winner == turn) } else { 0.5 };
        let points = guess.map_or(result, |guess| result + GUIDE_SHARE * (guess - result));
        LEAD * (points / (1.0 - points)).ln()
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
