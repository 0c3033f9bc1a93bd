//! Alpha-beta to the very end. It gives up where a position recurs, since a value there depends on the way to it.

use super::clock::Clock;
use super::tree::Rated;
use crate::game::{Action, Aim, Effort, MANY_MOVES, Outcome, Side, Simulation, Value};

/// A win in N plies scores `WIN - N`.
const WIN: i32 = 1000;
const DEEPEST: usize = 200;
const ENTRIES: usize = 1 << 20;

/// Bounds on a position's score, counted from that position.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    bounds: [i16; 2],
    best: u32,
}

pub struct Solver<'a, S: Simulation> {
    game: &'a mut S,
    clock: Clock<'a>,
    table: Vec<Entry>,
    /// By side and slot, how often a move has settled a position.
    history: [Vec<u32>; 2],
    spare: Vec<(S::Snapshot, Vec<Action>)>,
    positions: u64,
    most_positions: u64,
    deepest: usize,
}

fn shifted(score: i32, plies: i32) -> i32 {
    score - score.signum() * plies
}

impl<'a, S: Simulation> Solver<'a, S> {
    pub fn new(game: &'a mut S, clock: Clock<'a>, most_positions: Option<u64>) -> Self {
        let (table, most_positions) = (vec![Entry::default(); 1 << 12], most_positions.unwrap_or(u64::MAX));
        Self {
            game,
            clock,
            table,
            history: Default::default(),
            spare: vec![],
            positions: 0,
            most_positions,
            deepest: 0,
        }
    }

    /// First who wins after each move, and then, while there is time, exactly how soon.
    pub fn rate(&mut self, rated: &mut [Rated], aim: Aim, effort: &mut Effort) {
        let (start, mut is_cut) = (self.game.snapshot(), false);
        'passes: for is_exact in [false, true] {
            for choice in rated.iter_mut() {
                let (alpha, beta) = match choice.proof {
                    None => (-1, 1),
                    Some(Value::Win(plies @ 2..)) if is_exact => (WIN - plies as i32 - 1, WIN),
                    Some(Value::Loss(plies @ 3..)) if is_exact => (-WIN, plies as i32 - WIN + 1),
                    _ => continue,
                };
                let score = self.after(choice.action, alpha, beta, 0);
                self.game.restore(&start);
                is_cut = score.is_none();
                choice.proof = Some(match score {
                    None => break 'passes,
                    Some(0) => Value::Draw,
                    Some(score @ 1..) => Value::Win((WIN - score) as u32),
                    Some(score) => Value::Loss((WIN + score) as u32),
                });
                if aim == Aim::BestMove && !is_exact && score > Some(0) {
                    break;
                }
            }
            if aim == Aim::BestMove && rated.iter().any(|choice| choice.proof.is_none()) {
                break;
            }
        }
        if aim == Aim::EveryValue && !is_cut {
            effort.exact_plies = u32::MAX;
        }
        (effort.depth, effort.positions) = (self.deepest as u32, effort.positions + self.positions);
    }

    /// The score of a move at `ply`, for the side that makes it.
    fn after(&mut self, action: Action, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        let mover = self.game.turn();
        self.game.play(action);
        if self.game.turn() == mover {
            self.solve(alpha, beta, ply + 1)
        } else {
            self.solve(-beta, -alpha, ply + 1).map(|score| -score)
        }
    }

    fn solve(&mut self, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        (self.positions, self.deepest) = (self.positions + 1, self.deepest.max(ply));
        if self.positions > 2 * self.table.len() as u64 && self.table.len() < ENTRIES {
            self.table = vec![Entry::default(); 16 * self.table.len()];
        }
        let is_late = self.positions.is_multiple_of(16) && (self.clock.is_up() || self.positions > self.most_positions);
        if is_late || ply > DEEPEST || self.game.is_repeated() || self.game.has_failed() || self.game.is_full() {
            return None;
        }
        let (mut here, mut actions) = self.spare.pop().unwrap_or_else(|| (self.game.snapshot(), vec![]));
        let score = match self.game.actions(&mut actions) {
            Outcome::Ongoing if actions.len() > MANY_MOVES && self.clock.is_up() => None,
            Outcome::Ongoing => self.choose(&mut here, &mut actions, [alpha, beta], ply),
            outcome => Some(shifted(score_of(outcome, self.game.turn()), ply as i32)),
        };
        self.spare.push((here, actions));
        score
    }

    fn choose(
        &mut self,
        here: &mut S::Snapshot,
        actions: &mut [Action],
        [alpha, beta]: [i32; 2],
        ply: usize,
    ) -> Option<i32> {
        let (key, side, plies) = (self.game.key(), self.game.turn(), ply as i32);
        let known = Some(self.table[key as usize & (self.table.len() - 1)]).filter(|entry| entry.key == key);
        let mut bounds =
            known.map_or([1 - WIN, WIN - 1], |entry| entry.bounds.map(i32::from)).map(|bound| shifted(bound, plies));
        self.game.save(here);
        if known.is_none() && bounds[1] > alpha {
            for &action in actions.iter() {
                self.game.play(action);
                let has_won = self.game.outcome() == Outcome::Won(side);
                self.game.restore(here);
                if has_won {
                    return Some(bounds[1]);
                }
            }
            bounds[1] -= 1;
        }
        if bounds[0] >= beta || bounds[1] <= alpha || bounds[0] == bounds[1] {
            return Some(if bounds[0] >= beta { bounds[0] } else { bounds[1] });
        }
        let merit = |action: Action| match known {
            Some(entry) if entry.best == action => u32::MAX,
            _ => self.history[side.index()].get(self.game.slot(action)).copied().unwrap_or(0),
        };
        actions.sort_by_key(|&action| std::cmp::Reverse(merit(action)));
        let (mut best, mut best_action, beta) = (-WIN, actions[0], beta.min(bounds[1]));
        for &action in actions.iter() {
            let score = self.after(action, alpha.max(best), beta, ply)?;
            self.game.restore(here);
            if score > best {
                (best, best_action) = (score, action);
            }
            if best >= beta {
                let (history, slot) = (&mut self.history[side.index()], self.game.slot(action));
                history.resize(history.len().max(slot + 1), 0);
                history[slot] = history[slot].saturating_add((actions.len() * actions.len()) as u32);
                break;
            }
        }
        bounds = [if best > alpha { best } else { bounds[0] }, if best < beta { best } else { bounds[1] }];
        let place = key as usize & (self.table.len() - 1);
        self.table[place] = Entry { key, bounds: bounds.map(|bound| shifted(bound, -plies) as i16), best: best_action };
        Some(best)
    }
}

fn score_of(outcome: Outcome, side: Side) -> i32 {
    match outcome {
        Outcome::Won(winner) => {
            if winner == side {
                WIN
            } else {
                -WIN
            }
        }
        _ => 0,
    }
}
