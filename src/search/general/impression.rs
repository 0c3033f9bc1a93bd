//! How the moves look before any random game: by the game's evaluation, or else by the marks that they take.
//! Where the rules are slow, few random games are played, and this is most of what a search has to go by.

use super::clock::Clock;
use super::tree::Rated;
use crate::game::{Action, Simulation};

/// How many of the best-looking moves have their replies weighed.
const LOOKED_INTO: usize = 12;

/// Gives the moves their priors, and sorts them by those. Out of time, it leaves them as they are.
pub fn form<S: Simulation>(game: &mut S, rated: &mut [Rated], weighs_replies: bool, clock: Clock) -> Option<()> {
    let mut judge = Judge { has_guesses: game.guess().is_some(), game, clock };
    let mut looks =
        rated.iter().map(|&one| Some((judge.merit(one.action, false)?, one))).collect::<Option<Vec<_>>>()?;
    let best_first = |looks: &mut [(f64, Rated)]| looks.sort_by(|a, b| b.0.total_cmp(&a.0));
    best_first(&mut looks);
    if weighs_replies {
        let closer: Vec<f64> =
            looks.iter().take(LOOKED_INTO).map_while(|(_, one)| judge.merit(one.action, true)).collect();
        // A move that was only glanced at is taken to risk as much as any.
        let risk = looks.iter().zip(&closer).map(|((glance, _), merit)| glance - merit).fold(0.0, f64::max);
        for (place, (merit, _)) in looks.iter_mut().enumerate() {
            *merit = closer.get(place).copied().unwrap_or(*merit - risk);
        }
        best_first(&mut looks);
    } else {
        // A glance only orders the moves. It must not outweigh random games: in reversi, greed loses.
        looks.iter_mut().for_each(|(merit, _)| *merit = 0.0);
    }
    // Only the order counts, since the scale is the game's own.
    for (place, &(merit, one)) in looks.iter().enumerate() {
        let better = looks.partition_point(|(other, _)| *other > merit);
        let worse = looks.len() - looks.partition_point(|(other, _)| *other >= merit);
        rated[place] = one.with_prior((worse as f32 - better as f32) / looks.len() as f32);
    }
    Some(())
}

struct Judge<'a, S> {
    game: &'a mut S,
    has_guesses: bool,
    clock: Clock<'a>,
}

impl<S: Simulation> Judge<'_, S> {
    /// For the mover, after the move or after the best that can follow it.
    fn merit(&mut self, action: Action, weighs_replies: bool) -> Option<f64> {
        let gain = if self.has_guesses { 0.0 } else { self.game.gain(action) as f64 };
        if !self.has_guesses && !weighs_replies {
            return Some(gain);
        }
        if self.clock.is_up() {
            return None;
        }
        let (before, mover, mut replies) = (self.game.snapshot(), self.game.turn(), vec![]);
        self.game.play(action);
        let sign = if self.game.turn() == mover { 1.0 } else { -1.0 };
        if weighs_replies {
            self.game.actions(&mut replies);
        }
        let rest = match replies.is_empty() {
            // The rules promise no evaluation of a game that is over.
            true => Some(if self.game.outcome().is_over() { 0.0 } else { self.game.guess().unwrap_or(0.0) }),
            false => replies.iter().try_fold(f64::MIN, |best, &reply| Some(best.max(self.merit(reply, false)?))),
        };
        self.game.restore(&before);
        Some(gain + sign * rest?)
    }
}
