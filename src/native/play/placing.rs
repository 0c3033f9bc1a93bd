//! A quick guess at whether a move is allowed: `move/4` is called with the move given, which a rule
//! can tell from being asked for all. It guides the pattern search, and no proof rests on it.

use super::position::{Position, WHOLE_BOARD};
use crate::game::{Placing, Side};
use crate::native::vm::term::Tagged;

impl Placing for Position {
    fn allows(&mut self, marks: &[(u16, Side)], side: Side, cell: u16) -> bool {
        self.at.cells.fill(0);
        marks.iter().for_each(|&(cell, side)| self.at.cells[usize::from(cell)] = [1, 2][side]);
        self.unshown = WHOLE_BOARD;
        let (position, rules, mut is_allowed) = (self.terms(), &self.game.rules, false);
        let asked = rules.ask_moves(&mut self.machine, position, side);
        // The arguments are those of `move/4`.
        self.machine.arguments[2] = Tagged::integer(i64::from(cell) + 1);
        self.machine.solve(&rules.program, asked.procedure, |_| {
            is_allowed = true;
            false
        });
        self.machine.heap.halt.take().is_none() && is_allowed
    }

    fn copy(&self) -> Box<dyn Placing> {
        Box::new(self.clone())
    }
}
