//! The search for any game: Monte Carlo tree search, after a search to the end where that looks possible.

mod advice;
mod clock;
mod exact;
mod survey;
mod tree;

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;

pub use self::advice::Adviser;
use self::clock::Clock;
use self::exact::Solver;
use self::survey::Survey;
use self::tree::{Rated, Tree};
use crate::game::{Action, Aim, Cancel, Effort, Level, Limits, Move, Outcome, Simulation, Value};
use crate::platform::{Instant, on_each_core};

/// By level from 1: the random games behind a move.
const GAMES: [u64; 9] = [6, 20, 60, 180, 500, 1500, 5000, 15_000, 50_000];
/// Shares of the time: to solve for a move or for every value, and in all.
const SOLVING_SHARE: [f32; 2] = [0.3, 0.85];
const WHOLE_SHARE: f32 = 0.96;
const ADVISER_SHARE: f32 = 0.85;
/// The digits of the number of ways to play on that are worth trying to solve in a second, for a move or for every value.
const SOLVABLE_DIGITS: [f64; 2] = [11.0, 15.0];

/// The legal moves, of which there must be some, best first. `game` is left where it was, unless a rule failed.
pub fn search<S: Simulation>(
    game: &mut S,
    adviser: Option<Adviser>,
    aim: Aim,
    limits: Limits,
    cancel: &Cancel,
) -> (Vec<(Move, Value)>, Effort) {
    let started = Instant::now();

    let (mut rng, mut actions) = (Rng::with_seed(limits.seed), vec![]);
    game.actions(&mut actions);
    rng.shuffle(&mut actions);
    let mut rated: Vec<Rated> = actions.iter().map(|&action| Rated::new(action, result_of(game, action))).collect();
    let mut effort = Effort { depth: 1, positions: actions.len() as u64, time: Duration::ZERO };
    let is_careful = limits.level != Level::Plies(1);
    if is_careful {
        find_losses(game, &mut rated);
    }
    // The last look for losses takes about as long as all of this has.
    let time = limits.time.saturating_sub(started.elapsed());
    let until = |share: f32| Clock { deadline: started + time.mul_f32(share), cancel };
    let is_settled = |rated: &[Rated]| {
        let open = rated.iter().filter(|rated| !matches!(rated.proof, Some(Value::Loss(_)))).count();
        rated.iter().all(|rated| rated.proof.is_some())
            || (aim == Aim::BestMove
                && (open == 1 || rated.iter().any(|rated| matches!(rated.proof, Some(Value::Win(_))))))
    };
    if let Some(adviser) = adviser.filter(|_| !is_settled(&rated)) {
        let opinions;
        (opinions, effort) = adviser(time.mul_f32(ADVISER_SHARE).saturating_sub(started.elapsed()));
        advice::weigh(game, &mut rated, opinions, until(WHOLE_SHARE));
    } else if !is_settled(&rated) {
        let (survey, wide) = (Survey::new(game, &mut rng, until(0.05)), usize::from(aim == Aim::EveryValue));
        if limits.level == Level::Max && survey.digits <= SOLVABLE_DIGITS[wide] + limits.time.as_secs_f64().log10() {
            let clock = until(SOLVING_SHARE[wide]);
            Solver::new(game, clock, limits.positions).rate(&mut rated, aim, &mut effort);
        }
        if !is_settled(&rated) {
            let most = limits.level.plies().map(|level| GAMES[usize::from(level) - 1]).or(limits.positions);
            grow(game, &mut rated, survey, aim, most, until(WHOLE_SHARE), &mut rng, &mut effort);
        }
    }
    rated.sort_by_key(|rated| Reverse(rated.rank()));
    if is_careful {
        find_losses(game, &mut rated);
        rated.sort_by_key(|rated| Reverse(rated.rank()));
    }
    effort.time = started.elapsed();
    (rated.iter().map(|rated| (game.name(rated.action), rated.value())).collect(), effort)
}

/// Each core grows a tree of its own, and their counts are added. A number of games is played on one, so that it repeats.
#[expect(clippy::too_many_arguments, reason = "they are the whole state of the search")]
fn grow<S: Simulation>(
    game: &mut S,
    rated: &mut [Rated],
    survey: Survey,
    aim: Aim,
    most: Option<u64>,
    clock: Clock,
    rng: &mut Rng,
    effort: &mut Effort,
) {
    let cores = if most.is_some() { 1 } else { crate::platform::cores() };
    let trees = (0..cores).map(|_| Tree::new(game.clone(), rated, survey, cores, rng.fork())).collect();
    let trees = on_each_core(trees, |tree: &mut Tree<S>| tree.grow(aim, most.unwrap_or(u64::MAX), clock));
    for tree in trees {
        tree.add_to(rated, effort);
        if tree.game.has_failed() {
            *game = tree.game;
        }
    }
}

/// What a move is worth if it ends the game.
fn result_of<S: Simulation>(game: &mut S, action: Action) -> Option<Value> {
    let (before, mover) = (game.snapshot(), game.turn());
    game.play(action);
    let outcome = game.outcome();
    game.restore(&before);
    match outcome {
        Outcome::Won(winner) => Some(if winner == mover { Value::Win(1) } else { Value::Loss(1) }),
        _ => (outcome == Outcome::Draw).then_some(Value::Draw),
    }
}

/// Marks the moves that let the opponent win at once, up to the first that does not.
fn find_losses<S: Simulation>(game: &mut S, rated: &mut [Rated]) {
    let (start, mover, mut replies, mut refutation) = (game.snapshot(), game.turn(), vec![], usize::MAX);
    for choice in rated.iter_mut().filter(|choice| !matches!(choice.proof, Some(Value::Loss(_)))) {
        game.play(choice.action);
        game.actions(&mut replies);
        replies.sort_by_key(|&reply| game.slot(reply) != refutation);
        let is_open = choice.proof.is_none() && game.turn() != mover;
        let winning = replies.iter().copied().find(|&reply| is_open && result_of(game, reply) == Some(Value::Win(1)));
        game.restore(&start);
        let Some(reply) = winning else { return };
        (choice.proof, refutation) = (Some(Value::Loss(2)), game.slot(reply));
    }
}
