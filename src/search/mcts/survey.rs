//! What a few random games tell about the game ahead.

use fastrand::Rng;

use crate::game::Simulation;
use crate::platform::Deadline;

const GAMES: usize = 3;
const LONGEST: usize = 40;
/// Below this share of moves that stay legal, a move decides what the opponent may do.
const FLEETING: f32 = 0.88;
const LASTING: f32 = 0.985;

#[derive(Clone, Copy)]
pub struct Tuning {
    /// The visits at which a move's own results count as much as those of its later uses.
    pub rave_equivalence: f32,
    pub exploration_constant: f32,
    /// Whether nearly every move stays legal until it is played.
    pub moves_last: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Survey {
    /// The digits of the number of ways to play on.
    pub digits: f64,
    /// The share of a side's moves that are still legal at its next turn.
    lasting: f32,
    pub has_evaluation: bool,
}

impl Survey {
    pub fn new<S: Simulation>(position: &mut S, rng: &mut Rng, deadline: Deadline) -> Self {
        let (start, mut actions, has_evaluation) = (position.snapshot(), vec![], position.evaluation().is_some());
        let (mut digits, mut kept, mut offered) = (0.0_f64, 0, 0);
        for _ in 0..GAMES {
            let (mut earlier, mut own_digits): ([Vec<usize>; 2], f64) = Default::default();
            for ply in 0.. {
                if position.actions(&mut actions).is_over() {
                    break;
                }
                let mut ids: Vec<usize> = actions.iter().map(|&action| position.move_id(action)).collect();
                ids.sort_unstable();
                let before = std::mem::replace(&mut earlier[position.turn().index()], ids);
                // Two moves have been made since, which need not count against the others.
                kept += before.iter().filter(|id| earlier[position.turn().index()].binary_search(id).is_ok()).count();
                offered += before.len().saturating_sub(2);
                own_digits += (actions.len() as f64).log10();
                if ply == LONGEST || own_digits > 30.0 || (ply > 2 && deadline.is_up()) {
                    own_digits = f64::INFINITY;
                    break;
                }
                position.play(position.draw(&actions, rng));
            }
            digits = digits.max(own_digits);
            position.restore(&start);
            if deadline.is_up() {
                break;
            }
        }
        Self { digits, lasting: kept as f32 / offered.max(1) as f32, has_evaluation }
    }

    pub fn is_fleeting(self) -> bool {
        self.lasting < FLEETING
    }

    /// A move means most apart from its moment in a game where moves stay legal.
    pub fn tuning(self) -> Tuning {
        let (rave_equivalence, exploration_constant) = match self.lasting {
            LASTING.. => (2000.0, 0.05),
            FLEETING.. => (200.0, 0.3),
            _ => (5.0, 0.3),
        };
        Tuning { rave_equivalence, exploration_constant, moves_last: self.lasting >= LASTING }
    }
}
