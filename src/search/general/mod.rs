//! The search for any game: Monte Carlo tree search, after a search to the end where that looks possible.

mod advice;
mod candidates;
mod clock;
mod exact;
mod impression;
mod survey;
mod tactics;
mod tree;

use std::cmp::Reverse;

use fastrand::Rng;

pub use self::advice::Adviser;
use self::clock::Clock;
use self::exact::Solver;
use self::survey::Survey;
use self::tactics::{find_losses, result_of};
use self::tree::{Rated, Tree};
use crate::game::{Aim, Board, Cancel, Effort, Level, Limits, Move, Simulation, Value};
use crate::platform::{Instant, on_each_core};

/// By level from 1: the random games behind a move.
const GAMES: [u64; 9] = [6, 20, 60, 180, 500, 1500, 5000, 15_000, 50_000];
/// The same for Easy, Medium and Hard, and the most of the time that they take where the rules are slow.
const NAMED_GAMES: [u64; 3] = [30, 250, 800];
const NAMED_SHARES: [f32; 3] = [0.03, 0.1, 0.3];
/// From this level, the first impression of a move includes the replies to it.
const REPLY_PLIES: u8 = 3;
/// Shares of the time: to solve for a move or for every value, and in all.
const SOLVING_SHARE: [f32; 2] = [0.3, 0.85];
const WHOLE_SHARE: f32 = 0.96;
const IMPRESSION_SHARE: f32 = 0.3;
const ADVISER_SHARE: f32 = 0.85;
/// The digits of the number of ways to play on that are worth trying to solve in a second, for a move or for every value.
const SOLVABLE_DIGITS: [f64; 2] = [11.0, 15.0];

/// The legal moves, of which there must be some, best first. `game` has `board`, and is left there unless a rule failed.
pub fn search<S: Simulation>(
    game: &mut S,
    board: &Board,
    adviser: Option<Adviser>,
    aim: Aim,
    limits: Limits,
    cancel: &Cancel,
) -> (Vec<(Move, Value)>, Effort) {
    let started = Instant::now();
    let whole = Clock { deadline: started + limits.time, cancel };
    let (mut rng, mut actions) = (Rng::with_seed(limits.seed), vec![]);
    game.actions(&mut actions);
    rng.shuffle(&mut actions);
    let mut rated: Vec<Rated> = actions.iter().map(|&action| Rated::new(action, result_of(game, action))).collect();
    let mut effort = Effort { depth: 1, positions: actions.len() as u64, exact_plies: 2, ..Effort::default() };
    // A level that may overlook a threat needs to know which of the losing moves look good.
    let is_careful = limits.level != Level::Plies(1) && aim != Aim::Candidates;
    if is_careful {
        find_losses(game, &mut rated, whole);
    }
    // The last look for losses takes about as long as all of this has.
    let time = limits.time.saturating_sub(started.elapsed());
    let until = |share: f32| Clock { deadline: started + time.mul_f32(share), cancel };
    let within =
        |share: f32| Clock { deadline: until(WHOLE_SHARE).deadline.min(Instant::now() + time.mul_f32(share)), cancel };
    if let Some(adviser) = adviser.filter(|_| !is_settled(&rated, aim)) {
        let (opinions, advisers_effort) = adviser(time.mul_f32(ADVISER_SHARE).saturating_sub(started.elapsed()));
        effort = Effort { exact_plies: effort.exact_plies, ..advisers_effort };
        advice::weigh(game, &mut rated, opinions, until(WHOLE_SHARE));
    } else if !is_settled(&rated, aim) {
        let (survey, wide) = (Survey::new(game, &mut rng, until(0.05)), usize::from(aim == Aim::EveryValue));
        if limits.level == Level::Max && survey.digits <= SOLVABLE_DIGITS[wide] + limits.time.as_secs_f64().log10() {
            let clock = until(SOLVING_SHARE[wide]);
            Solver::new(game, clock, limits.positions).rate(&mut rated, aim, &mut effort);
        }
        if !is_settled(&rated, aim) {
            let near = if aim == Aim::Candidates {
                candidates::bring_near_first(game, &mut rated, board)
            } else {
                rated.len()
            };
            let weighs_replies = limits.level.plies().is_none_or(|plies| plies >= REPLY_PLIES);
            impression::form(game, &mut rated[..near], weighs_replies, within(IMPRESSION_SHARE));
            let clock = within(limits.level.pick(NAMED_SHARES).unwrap_or(WHOLE_SHARE));
            grow(game, &mut rated[..near], survey, aim, most_games(limits), clock, &mut rng, &mut effort);
        }
    }
    rated.sort_by_key(|rated| Reverse(rated.rank()));
    if aim == Aim::Candidates {
        candidates::shortlist(game, &mut rated, whole);
    } else if is_careful {
        find_losses(game, &mut rated, whole);
    }
    rated.sort_by_key(|rated| Reverse(rated.rank()));
    effort.time = started.elapsed();
    (rated.iter().map(|rated| (game.name(rated.action), rated.value())).collect(), effort)
}

fn is_settled(rated: &[Rated], aim: Aim) -> bool {
    let open = rated.iter().filter(|rated| !matches!(rated.proof, Some(Value::Loss(_)))).count();
    let has_win = || rated.iter().any(|rated| matches!(rated.proof, Some(Value::Win(_))));
    rated.iter().all(|rated| rated.proof.is_some())
        || (aim != Aim::EveryValue && open == 1)
        || (aim == Aim::BestMove && has_win())
}

fn most_games(limits: Limits) -> Option<u64> {
    match limits.level {
        Level::Plies(level) => Some(GAMES[usize::from(level) - 1]),
        level => level.pick(NAMED_GAMES).or(limits.positions),
    }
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
