//! Terms that stand for registers while a graph is recorded: sums, lists, and boards of them.
//!
//! A register's number comes from a word that is set aside for it in the heap, and that tells its kind.

use super::bytecode::{Operation, Orders, Sum};
use super::decision::{Op, Overlay, Register};
use super::heap::{Heap, LARGEST};
use super::term::{EMPTY, NIL, Tagged, TermView};

/// The kinds.
pub const SCALAR: Tagged = NIL;
pub const LIST: Tagged = EMPTY;

impl Heap {
    /// Always `None`.
    pub fn give_up<T>(&mut self) -> Option<T> {
        self.tape.as_mut()?.give_up();
        None
    }

    #[inline]
    pub fn list_register(&self, term: Tagged) -> Option<Register> {
        let (register, tape) = (term.as_register()?, self.tape.as_ref()?);
        (self.words.get(tape.run.base + register) == Some(&LIST)).then_some(register as Register)
    }

    /// The first of new registers of these kinds.
    pub fn registers(&mut self, kinds: &[Tagged]) -> Option<Register> {
        let first = self.tape.as_mut()?.allocate(self.words.len(), kinds.len()).or_else(|| self.give_up())?;
        self.words.extend(kinds);
        Some(first)
    }

    /// Does and records an operation on numbers or lists, and tells whether it passes.
    pub fn perform(&mut self, op: Op) -> Option<bool> {
        let tape = self.tape.as_mut()?;
        let passes = tape.run.store.perform(&op, &mut tape.run.registers);
        tape.conclude(op, passes)
    }

    /// The same for one with a result.
    pub fn perform_into(&mut self, kind: Tagged, op: impl FnOnce(Register) -> Op) -> Option<Tagged> {
        let into = self.registers(&[kind])?;
        self.perform(op(into)).map(|_| Tagged::unknown(into.into()))
    }

    fn is_residual(&self, sum: &Sum, frame: usize) -> bool {
        match sum {
            Sum::Number(number) => Tagged::checked(*number).is_some(),
            Sum::Slot(slot) => matches!(self.at(frame + slot).view(), TermView::Integer(_) | TermView::Unknown(_)),
            Sum::Of(_, operands) => operands.iter().all(|operand| self.is_residual(operand, frame)),
            Sum::Other => false,
        }
    }

    /// A sum of whole numbers and registers, as an operand. `None` leaves it to ordinary arithmetic.
    pub fn residual(&mut self, sum: &Sum, frame: usize) -> Option<Tagged> {
        match sum {
            _ if !self.is_residual(sum, frame) => None,
            Sum::Of(operation, operands) => {
                let (a, b) = (self.residual(&operands[0], frame)?, self.residual(&operands[1], frame)?);
                self.record_sum(*operation, a, b).or_else(|| self.give_up())
            }
            Sum::Slot(slot) => Some(self.at(frame + slot)),
            Sum::Number(number) => Some(Tagged::integer(*number)),
            Sum::Other => None,
        }
    }

    fn record_sum(&mut self, operation: Operation, a: Tagged, b: Tagged) -> Option<Tagged> {
        let (register, other, is_swapped) = match (a.as_register(), b.as_register()) {
            (Some(register), _) => (register as Register, b, false),
            (_, Some(register)) => (register as Register, a, true),
            _ => return Tagged::checked(super::bytecode::operate(operation, a.as_integer()?, b.as_integer()?)?),
        };
        self.perform_into(SCALAR, |into| Op::Sum { into, operation, register, other, is_swapped })
    }

    /// Whether a comparison of two such sums passes.
    pub fn compare_residuals(&mut self, orders: Orders, [a, b]: [&Sum; 2], frame: usize) -> Option<bool> {
        (self.is_residual(a, frame) && self.is_residual(b, frame)).then_some(())?;
        let (a, b, [less, equal, greater]) = (self.residual(a, frame)?, self.residual(b, frame)?, orders.map(u8::from));
        match (a.as_register(), b.as_register()) {
            (Some(register), _) => self.perform(Op::Compare(register as Register, less | equal << 1 | greater << 2, b)),
            (_, Some(register)) => self.perform(Op::Compare(register as Register, greater | equal << 1 | less << 2, a)),
            _ => Some(orders[(a.as_integer()?.cmp(&b.as_integer()?) as i8 + 1) as usize]),
        }
    }

    /// The registers of a list's head and tail. `None` if it is empty.
    pub fn split_register(&mut self, list: impl FnOnce(Register) -> Register) -> Option<[Tagged; 2]> {
        let into = self.registers(&[SCALAR, LIST])?;
        let parts = [0, 1].map(|part| Tagged::unknown(usize::from(into) + part));
        self.perform(Op::Split { into, list: list(into) })?.then_some(parts)
    }

    /// The term itself, or for a register that holds a list, `[]` or its first cell.
    #[inline]
    pub fn opened(&mut self, term: Tagged) -> Tagged {
        let Some(list) = self.list_register(term) else { return term };
        let Some(parts) = self.split_register(|_| list) else { return NIL };
        self.words.extend(parts);
        Tagged::pair(self.words.len() - 2)
    }

    /// The first items of a list that ends in a register, and that register.
    pub fn before_register(&self, mut list: Tagged) -> Option<(Vec<Tagged>, Register)> {
        let mut items = vec![];
        while let TermView::Pair(address) = list.view()
            && items.len() < LARGEST
        {
            items.push(self.at(address));
            list = self.at(address + 1);
        }
        Some((items, self.list_register(list)?))
    }

    /// The term itself, or for a list that ends in a register, one with a register for each item.
    pub fn spelt_out(&mut self, term: Tagged) -> Tagged {
        let Some((mut items, mut list)) = self.before_register(term) else { return term };
        while let Some([head, tail]) = self.split_register(|_| list) {
            items.push(head);
            list = tail.as_register().unwrap_or_default() as Register;
        }
        self.list_of(items)
    }

    /// `None` unless it is a board of pieces.
    pub fn overlay(&mut self, area: usize, board: Tagged) -> Option<Overlay> {
        let (length, cells) = (self.words.len(), self.array(self.follow(board)));
        let overlay = cells.filter(|cells| cells.length == area).and_then(|cells| {
            let is_copy =
                |first: &usize| cells.places().zip(*first..).all(|(at, own)| self.at(at) == Tagged::unknown(own));
            let first = self.at(cells.start).as_register().filter(is_copy).unwrap_or(0);
            let mut changes = vec![];
            for (cell, address) in (0..).zip(cells.places()) {
                let word = self.at(address);
                if word != Tagged::unknown(first + usize::from(cell)) {
                    changes.push((cell, self.as_operand(word)?));
                }
            }
            Some(Overlay { first, changes })
        });
        self.words.truncate(length);
        overlay
    }

    /// What is put in a bag outlives its register.
    pub fn reveal_results(&mut self, packed: &mut [Tagged]) -> Option<()> {
        let inputs = self.tape.as_ref()?.run.inputs;
        for word in packed {
            if self.list_register(*word).is_some() {
                return self.give_up();
            } else if let Some(register) = word.as_register().filter(|&register| register >= inputs) {
                *word = self.tape.as_mut()?.reveal(register);
            }
        }
        Some(())
    }
}
