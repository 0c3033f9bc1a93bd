//! Alpha-beta to the very end, with a transposition table and the history heuristic.

use std::cmp::Reverse;

use super::solvable::{Budget, RootProof, Solvable};
use crate::game::{Action, Aim, Effort, MANY_MOVES, Value};
use crate::search::score::{WIN, delayed, value_of};

const DEEPEST: usize = 200;
const MOST_ENTRIES: usize = 1 << 20;

/// Bounds on a position's score, counted from that position.
#[derive(Clone, Copy, Default)]
struct SolvedEntry {
    key: u64,
    bounds: [i16; 2],
    /// A `MoveId`.
    best: u32,
}

struct Solver<'a, P: Solvable> {
    position: &'a mut P,
    budget: Budget<'a>,
    table: Vec<SolvedEntry>,
    /// By side and move, how often it has caused a cutoff.
    history: [Vec<u32>; 2],
    spare: Vec<(P::Snapshot, Vec<Action>)>,
    positions: u64,
    deepest: usize,
}

/// Proves first who wins after each move, and then, while there is time, exactly how soon.
pub fn solve<P: Solvable>(position: &mut P, claims: &mut [RootProof], aim: Aim, budget: Budget, effort: &mut Effort) {
    let (table, history) = (vec![SolvedEntry::default(); 1 << 12], Default::default());
    let mut solver = Solver { position, budget, table, history, spare: vec![], positions: 0, deepest: 0 };
    if solver.find_winners(claims, aim).and_then(|()| solver.find_distances(claims)).is_some() && aim == Aim::EveryValue
    {
        effort.exact_plies = u32::MAX;
    }
    (effort.depth, effort.positions) = (solver.deepest as u32, effort.positions + solver.positions);
}

impl<P: Solvable> Solver<'_, P> {
    /// `None` if it leaves a move open.
    fn find_winners(&mut self, claims: &mut [RootProof], aim: Aim) -> Option<()> {
        for (action, proof) in claims.iter_mut().filter(|(_, proof)| proof.is_none()) {
            *proof = Some(self.at_root(*action, -1, 1)?);
            if aim == Aim::BestMove && matches!(proof, Some(Value::Win(_))) {
                break;
            }
        }
        claims.iter().all(|(_, proof)| proof.is_some()).then_some(())
    }

    fn find_distances(&mut self, claims: &mut [RootProof]) -> Option<()> {
        for (action, proof) in claims {
            *proof = Some(match *proof {
                Some(Value::Win(plies @ 2..)) => self.at_root(*action, WIN - plies as i32 - 1, WIN)?,
                Some(Value::Loss(plies @ 3..)) => self.at_root(*action, -WIN, plies as i32 - WIN + 1)?,
                _ => continue,
            });
        }
        Some(())
    }

    fn at_root(&mut self, action: Action, alpha: i32, beta: i32) -> Option<Value> {
        let root = self.position.snapshot();
        let score = self.after(action, alpha, beta, 0);
        self.position.restore(&root);
        score.map(|score| if score == 0 { Value::Draw } else { value_of(score) })
    }

    /// The score of a move at `ply`, for the side that makes it.
    fn after(&mut self, action: Action, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        let mover = self.position.turn();
        self.position.play(action);
        if self.position.turn() == mover {
            self.search(alpha, beta, ply + 1)
        } else {
            self.search(-beta, -alpha, ply + 1).map(|score| -score)
        }
    }

    fn search(&mut self, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        (self.positions, self.deepest) = (self.positions + 1, self.deepest.max(ply));
        if self.positions > 2 * self.table.len() as u64 && self.table.len() < MOST_ENTRIES {
            self.table = vec![SolvedEntry::default(); 16 * self.table.len()];
        }
        if ply > DEEPEST || (self.positions.is_multiple_of(16) && self.budget.is_spent(self.positions)) {
            return None;
        }
        let (mut here, mut actions) = self.spare.pop().unwrap_or_else(|| (self.position.snapshot(), vec![]));
        let score = match self.position.bounds(&mut actions)?.map(|bound| delayed(bound, ply as i32)) {
            [least, most] if least == most => Some(least),
            _ if actions.len() > MANY_MOVES && self.budget.deadline.is_up() => None,
            bounds => {
                self.position.save(&mut here);
                self.choose(&here, &mut actions, bounds, [alpha, beta], ply)
            }
        };
        self.spare.push((here, actions));
        score
    }

    fn choose(
        &mut self,
        here: &P::Snapshot,
        actions: &mut [Action],
        [floor, ceiling]: [i32; 2],
        [alpha, beta]: [i32; 2],
        ply: usize,
    ) -> Option<i32> {
        let (key, plies) = (self.position.key(), ply as i32);
        let known = Some(*self.entry(key)).filter(|entry| entry.key == key);
        let [least, mut most] =
            known.map_or([floor, ceiling], |entry| entry.bounds.map(|own| delayed(own.into(), plies)));
        if known.is_none() && most > alpha && most == WIN - plies - 1 {
            if self.position.wins_at_once(actions, here) {
                return Some(most);
            }
            most -= 1;
        }
        if least >= beta || most <= alpha || least == most {
            return Some(if least >= beta { least } else { most });
        }
        self.order(actions, known.map(|entry| entry.best));
        let first_id = actions.first().map_or(0, |&first| self.position.move_id(first) as u32);
        let (mut best, mut best_id, beta) = (floor, first_id, beta.min(most));
        for &action in actions.iter() {
            let score = self.after(action, alpha.max(best), beta, ply)?;
            self.position.restore(here);
            if score > best {
                (best, best_id) = (score, self.position.move_id(action) as u32);
            }
            if best >= beta {
                self.reward(action, actions.len());
                break;
            }
        }
        let bounds = [if best > alpha { best } else { least }, if best < beta { best } else { most }];
        *self.entry(key) = SolvedEntry { key, bounds: bounds.map(|own| delayed(own, -plies) as i16), best: best_id };
        Some(best)
    }

    fn entry(&mut self, key: u64) -> &mut SolvedEntry {
        let place = key as usize & (self.table.len() - 1);
        &mut self.table[place]
    }

    fn order(&self, actions: &mut [Action], hash_move: Option<u32>) {
        let history = &self.history[self.position.turn()];
        actions.sort_by_key(|&action| match self.position.move_id(action) {
            id if hash_move == Some(id as u32) => Reverse(u32::MAX),
            id => Reverse(history.get(id).copied().unwrap_or(0)),
        });
    }

    fn reward(&mut self, action: Action, choices: usize) {
        let (history, id) = (&mut self.history[self.position.turn()], self.position.move_id(action));
        history.resize(history.len().max(id + 1), 0);
        history[id] = history[id].saturating_add((choices * choices) as u32);
    }
}
