//! What a set of rules comes to under perfect play, for comparing an edit with what it replaced.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Error, Result, Rules};
use crate::game::{Cancel, Game, Level, Limits, Move, Side, Value};
use crate::platform::Task;
use crate::players::Cpu;

const SOLVING_TIME: Duration = Duration::from_secs(4);
/// Past this, the time would only be wasted.
const LARGEST_SOLVABLE: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    Draw,
    /// With the openings that lead to it, when the winner starts.
    Win {
        winner: Side,
        plies: u32,
        /// The win may come sooner.
        is_bound: bool,
        openings: Vec<Move>,
    },
    Unsolved,
    /// The rules or `minimax.pl` went wrong in the search.
    Failed,
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Solve(pub Arc<Rules>);

impl Task for Solve {
    type Reply = Verdict;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Verdict> {
        let Self(rules) = self;
        if rules.layout.size.area() > LARGEST_SOLVABLE {
            return Ok(Verdict::Unsolved);
        }
        let cpu = Cpu::new(Engine::for_rules(rules));
        let start = cpu.engine.start(cancel)?;
        if start.outcome.is_over() {
            return Ok(Verdict::Draw);
        }
        if start.is_chance() {
            return Ok(Verdict::Unsolved);
        }
        let (values, effort) = cpu.move_values(&start, None, Limits::new(Level::Max, SOLVING_TIME, 0), cancel)?;
        let all_proved = values.iter().all(|(_, value)| value.is_proved());
        Ok(match values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank()) {
            Some(best @ Value::Win(plies)) => {
                let mut openings: Vec<Move> =
                    values.iter().filter(|(_, value)| *value == best).map(|&(opening, _)| opening).collect();
                openings.sort();
                Verdict::Win { winner: start.turn, plies, is_bound: plies > effort.exact_plies, openings }
            }
            Some(Value::Loss(plies)) if all_proved => Verdict::Win {
                winner: start.turn.other(),
                plies,
                is_bound: plies > effort.exact_plies,
                openings: vec![],
            },
            Some(Value::Draw) if all_proved => Verdict::Draw,
            _ => Verdict::Unsolved,
        })
    }
}
