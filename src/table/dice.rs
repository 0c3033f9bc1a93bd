//! The table's dice. The game's first roll always has the same draw, and so has its second, whatever is undone.

use fastrand::Rng;

use super::Table;
use crate::game::Move;

impl Table {
    /// The outcome, if it is chance that moves in the position shown.
    pub(super) fn roll(&mut self) -> Option<Move> {
        let state = &self.plies.get(self.cursor()).filter(|ply| ply.state.is_chance())?.state;
        let rolled = self.plies[..self.cursor()].iter().filter(|ply| ply.state.is_chance()).count();
        if self.record.luck.len() == rolled {
            // Apart from the seeds of the CPU's moves.
            self.record.luck.push(Rng::with_seed(!self.seed.wrapping_add(rolled as u64)).u32(..));
        }
        state.outcome_of(*self.record.luck.get(rolled)?)
    }

    /// Finds draws for the outcomes that came without theirs, as pasted moves do.
    pub(super) fn note_luck(&mut self) {
        let rolls = self.plies.iter().zip(&self.record.moves).filter(|(ply, _)| ply.state.is_chance());
        for (place, (ply, &outcome)) in rolls.enumerate() {
            match (self.record.luck.get_mut(place), ply.state.luck_for(outcome)) {
                (Some(luck), Some(fitting)) if ply.state.outcome_of(*luck) != Some(outcome) => *luck = fitting,
                (Some(_), _) => {}
                (None, fitting) => self.record.luck.extend(fitting),
            }
        }
    }

    /// The last outcome before the position shown, with the number of moves that lead to the position after it.
    pub fn last_outcome(&self) -> Option<(usize, Move)> {
        let place = self.plies[..self.cursor()].iter().rposition(|ply| ply.state.is_chance())?;
        Some((place + 1, *self.record.moves.get(place)?))
    }
}
