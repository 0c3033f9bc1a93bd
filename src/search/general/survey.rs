//! What a few random games tell about the game ahead.

use fastrand::Rng;

use super::clock::Clock;
use crate::game::Simulation;

const GAMES: usize = 3;
const LONGEST: usize = 40;

#[derive(Debug, Clone, Copy)]
pub struct Survey {
    /// The digits of the number of ways to play on.
    pub digits: f64,
    /// The share of a side's moves that are still legal at its next turn.
    pub lasting: f32,
    pub has_guesses: bool,
}

impl Survey {
    pub fn new<S: Simulation>(game: &mut S, rng: &mut Rng, clock: Clock) -> Self {
        let (start, mut actions, has_guesses) = (game.snapshot(), vec![], game.guess().is_some());
        let (mut digits, mut kept, mut offered) = (0.0_f64, 0, 0);
        for _ in 0..GAMES {
            let (mut earlier, mut own_digits): ([Vec<usize>; 2], f64) = Default::default();
            for ply in 0.. {
                if game.actions(&mut actions).is_over() {
                    break;
                }
                let mut slots: Vec<usize> = actions.iter().map(|&action| game.slot(action)).collect();
                slots.sort_unstable();
                let before = std::mem::replace(&mut earlier[game.turn().index()], slots);
                // Two moves have been made since, which need not count against the others.
                kept += before.iter().filter(|slot| earlier[game.turn().index()].binary_search(slot).is_ok()).count();
                offered += before.len().saturating_sub(2);
                own_digits += (actions.len() as f64).log10();
                if ply == LONGEST || own_digits > 30.0 || (ply > 2 && clock.is_up()) {
                    own_digits = f64::INFINITY;
                    break;
                }
                game.play(actions[rng.usize(..actions.len())]);
            }
            digits = digits.max(own_digits);
            game.restore(&start);
            if clock.is_up() {
                break;
            }
        }
        Self { digits, lasting: kept as f32 / offered.max(1) as f32, has_guesses }
    }
}
