//! What an edit of `minimax.pl` has done to its effort and to its play.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Error, Result, Rules};
use crate::game::{Cancel, Effort, Game, Level, Limits, Move, Rating, SearchKind, Side, Value};
use crate::platform::{Instant, Task};
use crate::players::Cpu;

const SMALL_GAME: usize = 9;
/// For one move: of a small game, which it should finish, and of any other.
const MOVE_TIMES: [Duration; 2] = [Duration::from_secs(10), Limits::DEFAULT_TIME];
const PLAYING_TIME: Duration = Duration::from_secs(40);

fn limits(rules: &Rules) -> Limits {
    Limits::new(Level::Max, MOVE_TIMES[usize::from(rules.layout.size.area() > SMALL_GAME)], 0)
}

/// The search for the first move.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Measure(pub Arc<Rules>);

impl Task for Measure {
    type Reply = Effort;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Effort> {
        let engine = Engine::for_rules(self.0);
        Ok(engine.best_move(&engine.start(cancel)?, limits(engine.rules()), cancel)?.1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Play {
    /// In all the positions that it can meet.
    Perfect(usize),
    /// In as many as there was time for.
    Faultless(usize),
    Mistaken {
        board: String,
        played: (Move, Rating),
        better: (Move, Rating),
    },
    /// The game is too large to tell.
    Unproved,
}

/// Plays every line against `minimax.pl`, from both sides, and holds its moves to the proved values.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Examine(pub Arc<Rules>);

impl Task for Examine {
    type Reply = Play;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Play> {
        let (limits, started) = (limits(&self.0), Instant::now());
        if self.0.layout.size.area() > SMALL_GAME {
            return Ok(Play::Unproved);
        }
        let (cpu, mut seen, mut count) = (Cpu::new(Engine::for_rules(self.0)), HashSet::new(), 0);
        let start = cpu.engine.start(cancel)?;
        let mut pending = VecDeque::from(Side::BOTH.map(|side| (start.clone(), side)));
        while let Some((state, side)) = pending.pop_front() {
            if started.elapsed() > PLAYING_TIME {
                return Ok(Play::Faultless(count));
            }
            if state.outcome.is_over() || !seen.insert((state.board.clone(), state.turn, state.memory.clone(), side)) {
                continue;
            }
            let mut moves = state.legal.clone();
            if state.turn == side && !state.is_chance() {
                let (values, effort) = cpu.move_values(
                    &state,
                    Some(SearchKind::Compiled),
                    Limits { time: Limits::DEFAULT_TIME, ..limits },
                    cancel,
                )?;
                let (chosen, _) = cpu.engine.best_move(&state, limits, cancel)?;
                let (played, better) = (
                    values.iter().copied().find(|&(rated, _)| rated == chosen).unwrap_or((chosen, Value::Unknown)),
                    values[0],
                );
                if played.1.is_proved() && better.1.is_proved() && played.1.rank().0 < better.1.rank().0 {
                    let [played, better] =
                        [played, better].map(|(rated, value)| (rated, value.rating(effort.exact_plies)));
                    return Ok(Play::Mistaken { board: state.board.to_string(), played, better });
                }
                if !matches!(played.1, Value::Win(_)) && !values.iter().all(|(_, value)| value.is_proved()) {
                    return Ok(Play::Unproved);
                }
                (moves, count) = (vec![chosen], count + 1);
            }
            for played in moves {
                pending.push_back((cpu.engine.apply(&state, played, cancel)?, side));
            }
        }
        Ok(Play::Perfect(count))
    }
}
