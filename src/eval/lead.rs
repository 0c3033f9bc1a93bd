//! How far a side is ahead by the rule file's own measure, on the scale of every other evaluator.

use fastrand::Rng;

use super::evaluator::{Evaluator, LEAD, Prior};
use crate::game::{Action, Mark, Outcome, Side, Simulation};

/// Of the random games that show what a lead is worth.
const GAMES: usize = 12;
const LONGEST: usize = 300;
/// A lead counts only if the winner ends ahead in this share of the games that are won.
const TELLING: f32 = 0.66;
/// What a lead of the size that games end with is worth.
const DECISIVE: f32 = 3.0 * LEAD;

#[derive(Debug, Clone)]
enum Measure {
    Evaluation,
    Score,
    /// By piece: 1 for one of X, and -1 for one of O.
    Material(Vec<i8>),
}

#[derive(Debug, Clone)]
pub struct Lead {
    measure: Measure,
    scale: f32,
}

/// The side whose name a piece bears, as `king(cross)` does, or whose mark tops it.
fn owner(piece: Mark) -> Option<Side> {
    let Mark::Piece(name) = piece else { return piece.player() };
    piece.stacked().map_or_else(|| name.as_str().split(':').find_map(Side::named), |marks| marks.first().copied())
}

impl Lead {
    /// `None` unless a lead says more than rollouts do. It does not where moves only fill the board, since there
    /// a rollout is short and sensible, and a lead is soon lost.
    pub fn of<S: Simulation>(position: &mut S) -> Option<Self> {
        let signs = position.pieces().iter().map(|&piece| owner(piece).map_or(0, |side| [1, -1][side])).collect();
        let measure = match (position.evaluation(), position.score(Side::Cross)) {
            (Some(_), _) => Measure::Evaluation,
            (_, Some(_)) => Measure::Score,
            _ => Measure::Material(signs),
        };
        let (lead, start, mut rng) = (Self { measure, scale: 1.0 }, position.snapshot(), Rng::with_seed(1));
        moves_pieces(position, &mut rng).then_some(())?;
        let (mut won, mut foretold, mut sizes) = (0.0, 0.0, 0.0);
        for _ in 0..GAMES {
            let mut plies = 0..LONGEST;
            let outcome = position.rollout(&mut rng, None, |_| plies.next().is_some());
            let for_x = lead.measured(position) * [1.0, -1.0][position.turn()];
            sizes += for_x.abs() / GAMES as f32;
            if let Outcome::Won(winner) = outcome {
                (won, foretold) = (won + 1.0, foretold + f32::from(for_x * [1.0, -1.0][winner] > 0.0));
            }
            position.restore(&start);
        }
        let is_telling = matches!(lead.measure, Measure::Evaluation) || (won > 0.0 && foretold >= TELLING * won);
        (is_telling && sizes > 0.0 && !position.has_failed()).then_some(Self { scale: DECISIVE / sizes, ..lead })
    }

    pub fn uses_evaluation(&self) -> bool {
        matches!(self.measure, Measure::Evaluation)
    }

    fn measured<S: Simulation>(&self, position: &mut S) -> f32 {
        let side = position.turn();
        match &self.measure {
            Measure::Evaluation => position.evaluation().unwrap_or(0.0) as f32,
            Measure::Score => {
                position.score(side).zip(position.score(side.other())).map_or(0.0, |(own, other)| (own - other) as f32)
            }
            Measure::Material(signs) => {
                let for_x: i32 = position.cells().iter().map(|&piece| i32::from(signs[usize::from(piece)])).sum();
                [for_x, -for_x][side] as f32
            }
        }
    }
}

/// Whether over a third of the moves of a random game do something else than fill an empty cell.
fn moves_pieces<S: Simulation>(position: &mut S, rng: &mut Rng) -> bool {
    let (start, mut balance) = (position.snapshot(), 0);
    for _ in 0..LONGEST {
        let (before, mut played) = (position.cells().to_vec(), None);
        let outcome = position.rollout(rng, None, |next| played.replace(next.played).is_some());
        let is_filled = |(&old, &new): (&u8, &u8)| old == 0 && new != 0;
        let fills =
            played.is_some_and(|own| own.origin().is_none()) && before.iter().zip(position.cells()).any(is_filled);
        balance += if fills { -1 } else { 2 };
        if outcome.is_over() {
            break;
        }
    }
    position.restore(&start);
    balance > 0
}

impl<S: Simulation> Evaluator<S> for &Lead {
    fn value(&mut self, position: &mut S) -> f32 {
        self.scale * self.measured(position)
    }

    fn priors(&mut self, _: &mut S, _: &[Action], _: &mut Vec<(Prior, Action)>) {}
}
