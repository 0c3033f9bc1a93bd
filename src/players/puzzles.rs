//! Puzzles: positions near the ends of careless games, in which one move alone forces a quick win.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;

use super::Cpu;
use super::requests::Request;
use crate::engine::{Error, Result};
use crate::game::{Aim, Cancel, Game, Level, Limits, Move, Outcome, Reversible, Side, Simulation};
use crate::native::Position;
use crate::platform::{Deadline, Instant};
use crate::search::{Forcing, GeneralSearches, Method, Spent};

/// In the solver's own moves.
pub const DEPTHS: RangeInclusive<u32> = 2..=4;
const LONGEST_GAME: usize = 300;
/// Of the moves of a game, which would otherwise leave few chances.
const RANDOM_SHARE: f32 = 0.2;
/// For each of the others: rollouts, or positions of alpha-beta, unless the rules are too slow for so many.
const WORK: [u64; 2] = [30, 300];
const MOVE_TIME: Duration = Duration::from_millis(30);
/// Of a game, the plies that are searched.
const LAST_PLIES: usize = 10;

/// For each ply, the longest defence or the one move that wins in time. Only the last has several.
pub type Solution = Vec<Vec<Move>>;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Puzzle {
    /// From the game's start to the puzzle.
    pub moves: Vec<Move>,
    pub solver: Side,
    /// How many moves the solver makes.
    pub depth: u32,
    pub solution: Solution,
}

impl Puzzle {
    pub fn line(&self) -> Vec<Move> {
        self.solution.iter().filter_map(|moves| moves.first().copied()).collect()
    }
}

/// It gives fewer than `count` if the time runs out.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct FindPuzzles {
    pub count: usize,
    pub depths: RangeInclusive<u32>,
    pub time: Duration,
    pub seed: u64,
}

impl Request for FindPuzzles {
    type Reply = Vec<Puzzle>;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Vec<Puzzle>> {
        let why_not =
            || cpu.engine.why_not_compiled().map_or(Error::NotCompiled, |why| Error::NoPuzzles(why.to_string()));
        let start = cpu.engine.compiled_start().ok_or_else(why_not)?;
        if start.has_chance() {
            return Err(Error::NoPuzzles("where chance moves, no win is forced".into()));
        }
        let (deadline, mut rng) = (Deadline { at: Instant::now() + self.time, cancel }, Rng::with_seed(self.seed));
        let (mut puzzles, mut seen, player) = (vec![], HashSet::new(), cpu.general_searches());
        while puzzles.len() < self.count && !deadline.is_up() {
            let mut position = start.clone();
            let found = self.find_in_a_game(&mut position, &player, deadline, &mut rng);
            if !cpu.engine.require_sound(&position, cancel)? {
                return Err(why_not());
            }
            let Some((puzzle, _)) = found.filter(|&(_, key)| seen.insert(key)) else { continue };
            // Scryer is the referee.
            match cpu.replay(&[puzzle.moves.clone(), puzzle.line()].concat(), cancel) {
                Ok(end) if end.outcome == Outcome::Won(puzzle.solver) => puzzles.push(puzzle),
                Ok(_) | Err(Error::Illegal(_)) => return Err(why_not()),
                Err(error) => return Err(error),
            }
        }
        puzzles.sort_by_key(|puzzle| puzzle.depth);
        Ok(puzzles)
    }
}

impl FindPuzzles {
    /// The deepest of a new game, with the key of its position.
    fn find_in_a_game(
        &self,
        position: &mut Position,
        player: &GeneralSearches,
        deadline: Deadline,
        rng: &mut Rng,
    ) -> Option<(Puzzle, u64)> {
        let (mut moves, mut snapshots, mut actions) = (vec![], vec![], vec![]);
        while !position.actions(&mut actions).is_over() {
            if moves.len() == LONGEST_GAME || deadline.is_up() {
                return None;
            }
            let work = WORK[usize::from(player.method() != Method::Mcts)];
            let limits = Limits { positions: Some(work), ..Limits::new(Level::Max, MOVE_TIME, rng.u64(..)) };
            let chosen = match rng.f32() {
                ..RANDOM_SHARE => position.name(position.draw(&actions, rng)),
                _ => player.run(position, Aim::BestMove, limits, deadline.cancel).0.first()?.0,
            };
            snapshots.push(position.snapshot());
            position.play_named(chosen)?;
            moves.push(chosen);
        }
        let Outcome::Won(solver) = position.outcome() else { return None };
        let mut deepest: Option<(Puzzle, u64)> = None;
        for (ply, snapshot) in snapshots.iter().enumerate().rev().take(LAST_PLIES) {
            position.restore(snapshot);
            if position.turn() != solver {
                continue;
            }
            let key = position.key();
            // An earlier position would cost still more.
            let Ok(solved) = solve(Forcing::new(position, deadline), 2 * self.depths.end()) else { break };
            let Some((depth, solution)) = solved else { continue };
            if self.depths.contains(&depth) && deepest.as_ref().is_none_or(|(best, _)| depth > best.depth) {
                deepest = Some((Puzzle { moves: moves[..ply].into(), solver, depth, solution }, key));
            }
        }
        deepest
    }
}

/// The depth and the solution, if the position is a puzzle.
fn solve(mut search: Forcing<Position>, most: u32) -> std::result::Result<Option<(u32, Solution)>, Spent> {
    let Some(mut plies) = search.distance(most)? else { return Ok(None) };
    let (mut depth, mut solution) = (0, vec![]);
    while plies > 0 {
        let (actions, mut best) = (search.moves(), vec![]);
        for &action in &actions {
            // No win is shorter than `plies`, and no defence longer.
            let is_best = match search.is_winners_turn() {
                true => search.after(action, |next| next.wins_within(plies - 1))?,
                false => {
                    best.is_empty() && (plies == 1 || !search.after(action, |next| next.wins_within(plies - 2))?)
                }
            };
            best.extend(is_best.then_some(action));
        }
        let is_plain = solution.is_empty() && actions.len() == 1;
        let (Some(&first), false) = (best.first(), is_plain || (best.len() > 1 && plies > 1)) else { return Ok(None) };
        solution.push(best.iter().map(|&action| search.position.name(action)).collect());
        (depth, plies) = (depth + u32::from(search.is_winners_turn()), plies - 1);
        search.position.play(first);
    }
    Ok(Some((depth, solution)))
}
