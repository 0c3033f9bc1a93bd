//! How the root's moves look before any rollout: by the game's evaluation, or else by the marks that they take.
//! Where the rules are slow, there are few rollouts, and this is most of what a search has to go by.

use crate::eval::{Evaluator, Heuristic, Prior, material_gain, rank_priors};
use crate::game::{Action, Simulation};
use crate::search::root::RootMove;

/// How many of the best-looking moves have their replies weighed.
const LOOKED_INTO: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// It only orders the moves. It must not outweigh rollouts: in reversi, greed loses.
    Glance,
    WithReplies,
}

/// Sorts the moves, and gives them their priors. Out of time, it leaves them as they are.
pub fn form<S: Simulation>(position: &mut S, moves: &mut [RootMove], judge: Heuristic, look: Scrutiny) -> Option<()> {
    let glance = |&one: &RootMove| Some((worth(position, one.action, judge, Scrutiny::Glance)?, one));
    let mut looks = moves.iter().map(glance).collect::<Option<Vec<_>>>()?;
    let best_first = |looks: &mut [(f32, RootMove)]| looks.sort_by(|a, b| b.0.total_cmp(&a.0));
    best_first(&mut looks);
    if look == Scrutiny::WithReplies {
        let closer: Vec<f32> =
            looks.iter().take(LOOKED_INTO).map_while(|(_, one)| worth(position, one.action, judge, look)).collect();
        // A move that was only glanced at is taken to risk as much as any.
        let risk = looks.iter().zip(&closer).map(|((glance, _), worth)| glance - worth).fold(0.0, f32::max);
        for (place, (worth, _)) in looks.iter_mut().enumerate() {
            *worth = closer.get(place).copied().unwrap_or(*worth - risk);
        }
        best_first(&mut looks);
        let worths: Vec<f32> = looks.iter().map(|&(worth, _)| worth).collect();
        looks.iter_mut().zip(rank_priors(&worths)).for_each(|((_, one), prior)| one.prior = prior as Prior);
    }
    moves.iter_mut().zip(looks).for_each(|(place, (_, one))| *place = one);
    Some(())
}

/// For the mover, after the move or after the best that can follow it.
fn worth<S: Simulation>(position: &mut S, action: Action, mut judge: Heuristic, look: Scrutiny) -> Option<f32> {
    let gain = if judge.has_evaluation { 0.0 } else { material_gain(position, action) as f32 };
    if !judge.has_evaluation && look == Scrutiny::Glance {
        return Some(gain);
    }
    if judge.deadline.is_up() {
        return None;
    }
    let (before, mover, mut replies) = (position.snapshot(), position.turn(), vec![]);
    position.play(action);
    let sign = if position.turn() == mover { 1.0 } else { -1.0 };
    if look == Scrutiny::WithReplies && !position.is_chance() {
        position.actions(&mut replies);
    }
    let rest = if replies.is_empty() {
        Some(if position.outcome().is_over() { 0.0 } else { judge.value(position) })
    } else {
        replies
            .iter()
            .try_fold(f32::MIN, |best, &reply| Some(best.max(worth(position, reply, judge, Scrutiny::Glance)?)))
    };
    position.restore(&before);
    Some(gain + sign * rest?)
}
