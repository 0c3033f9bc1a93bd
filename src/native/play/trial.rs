//! Random games that tell how a game is best run, and what its rules cost.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::game::NativeGame;
use super::position::Position;
use crate::game::{Reversible, Side, Simulation, State};
use crate::syntax::Predicate;

/// The graphs are judged after this many plies, or once they know this many candidates or have cost this much.
const TRIAL_PLIES: usize = 600;
const TRIAL_CANDIDATES: usize = 6000;
const TRIAL_COST: u64 = 20_000_000;
const FEWEST_PLIES: usize = 10;
/// They list the moves if, by then, at most this share of the candidates that each side meets are new.
const NEW_SHARE: f64 = 0.25;
/// For a profile: the most plies, and the instructions after which no more are begun.
const PROFILED_PLIES: usize = 300;
const PROFILED_INSTRUCTIONS: u64 = 3_000_000;

impl Position {
    /// The game, ready to be set up. The trial only chooses between ways that give the same moves.
    pub fn of(game: NativeGame, start: &State) -> Self {
        let game = Arc::new(game);
        let is_settled = game.circuit.words.is_some() || !game.lists_by_graph;
        if is_settled || Self::new(game.clone()).graphs_settle(start).unwrap_or(false) {
            return Self::new(game);
        }
        Self::new(Arc::try_unwrap(game).map_or_else(
            |shared| shared,
            |game| Arc::new(NativeGame { graphs: Default::default(), lists_by_graph: false, ..game }),
        ))
    }

    fn graphs_settle(&mut self, start: &State) -> Option<bool> {
        self.set_up(start)?;
        let (start, mut rng, mut history) = (self.snapshot(), Rng::with_seed(1), vec![]);
        loop {
            let turn = self.turn();
            let (graphs, rules) = self.shown_graphs();
            let known = graphs.known_candidates();
            history.push((turn, graphs.list(rules, turn)?, graphs.known_candidates() - known));
            if history.len() == TRIAL_PLIES || known > TRIAL_CANDIDATES || graphs.cost() > TRIAL_COST {
                break;
            }
            if self.rollout(&mut rng, None, |_| false).is_over() {
                self.restore(&start);
            }
        }
        let is_settled = |side: Side| {
            let later = history[history.len() / 2..].iter().filter(|(turn, ..)| *turn == side);
            later.map(|&(_, met, new)| NEW_SHARE * met as f64 - new as f64).sum::<f64>() >= 0.0
        };
        Some(history.len() >= FEWEST_PLIES && Side::BOTH.into_iter().all(is_settled))
    }

    /// The game's predicates that take the most work in random games as they are written, with their shares of it.
    /// What a predicate calls in the library counts as its own.
    pub fn costliest(mut self) -> Vec<(Predicate, f64)> {
        let (game, start, mut rng, mut actions) = (self.game.clone(), self.snapshot(), Rng::with_seed(1), vec![]);
        self.machine.costs = vec![0; game.rules.program.code.len()];
        for _ in 0..PROFILED_PLIES {
            self.actions(&mut actions);
            match rng.choice(&actions) {
                _ if self.machine.costs.iter().sum::<u64>() > PROFILED_INSTRUCTIONS => break,
                Some(&action) => self.play(action),
                None => self.restore(&start),
            }
        }
        let (total, mut shares) = (self.machine.costs.iter().sum::<u64>() as f64, BTreeMap::new());
        for (at, &count) in self.machine.costs.iter().enumerate().filter(|(_, count)| **count > 0) {
            game.rules
                .program
                .owner(at)
                .into_iter()
                .for_each(|own| *shares.entry(own.clone()).or_insert(0.0) += count as f64 / total);
        }
        let mut shares = Vec::from_iter(shares);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }
}
