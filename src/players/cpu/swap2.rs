//! How the CPU opens under Swap2: it evens the game, or takes the better side.

use fastrand::Rng;

use crate::engine::{Error, Result, Rules};
use crate::game::swap2::{CHOICE_PLIES, OPTION};
use crate::game::{Cancel, Effort, Move, State, Strength, Value};
use crate::players::Cpu;

/// The moves before the one that evens the game fall within this many cells of the centre.
const SPREAD: u8 = 3;

pub fn plays_swap2(rules: &Rules) -> bool {
    let is_plain = rules.features().beyond_patterns().is_none() && !rules.features().has_own_moves();
    is_plain && rules.layout.options.get(OPTION) == Some(&1.into())
}

/// A move after which neither side should be the better choice.
pub fn place(cpu: &Cpu, state: &State, strength: Strength, seed: u64, cancel: &Cancel) -> Result<(Move, Effort)> {
    if !CHOICE_PLIES.contains(&(state.board.taken().count() + 1)) {
        let (size, mut rng) = (state.board.size(), Rng::with_seed(seed));
        let off_centre = |legal: &&Move| {
            let away = legal
                .target()
                .map(|cell| cell.column.abs_diff(size.columns() / 2).max(cell.row.abs_diff(size.rows() / 2)));
            (away.map(|away| away.max(SPREAD)), rng.u32(..))
        };
        return Ok((*state.legal.iter().min_by_key(off_centre).ok_or(Error::GameOver)?, Effort::default()));
    }
    let (values, effort) = cpu.move_values(state, strength.search, strength.at_its_best().limits(seed), cancel)?;
    let bias = |value: Value| if value == Value::Unknown { f64::MAX } else { value.worth().abs() };
    let even = values.into_iter().min_by(|a, b| bias(a.1).total_cmp(&bias(b.1)));
    Ok((even.ok_or(Error::GameOver)?.0, effort))
}

/// The CPU's move if it takes the side that is to move, and `None` if it takes the other.
pub fn choose(cpu: &Cpu, state: &State, strength: Strength, cancel: &Cancel) -> Result<Option<Move>> {
    let (values, _) = cpu.move_values(state, strength.search, strength.at_its_best().limits(0), cancel)?;
    Ok(values.first().filter(|(_, value)| value.worth() >= 0.0).map(|&(best, _)| best))
}
