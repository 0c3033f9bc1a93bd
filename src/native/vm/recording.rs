//! What the machine does otherwise while it records a decision graph.

use super::arithmetic::operate;
use super::bytecode::{ANSWER, Bytecode, FAIL, Instruction, Operation, Orders, Primitive, Sum, UNREAD};
use super::heap::Heap;
use super::machine::{Continuation, Solved, Vm};
use super::tape::{Op, Overlay, Register, Start};
use super::term::{NIL, Tagged, TermView};

/// In nodes.
const CONDITION_ROOM: u32 = 60_000;
/// In words. Longer arguments would seldom come again.
const LONGEST_CONDITION: usize = 16;

impl Heap {
    /// Always `None`.
    fn give_up<T>(&mut self) -> Option<T> {
        self.tape.as_mut()?.give_up();
        None
    }

    /// The constant that an operand is in this run.
    fn value_of(&self, operand: Tagged) -> Tagged {
        self.tape.as_ref().zip(operand.as_register()).map_or(operand, |(tape, at)| tape.run.registers[at])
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
        let result =
            Tagged::checked(operate(operation, self.value_of(a).as_integer()?, self.value_of(b).as_integer()?)?)?;
        let (register, other, is_swapped) = match (a.as_register(), b.as_register()) {
            (Some(register), _) => (register as Register, b, false),
            (_, Some(register)) => (register as Register, a, true),
            _ => return Some(result),
        };
        self.record_into(result, |into| Op::Sum { into, operation, register, other, is_swapped })
    }

    fn record_into(&mut self, value: Tagged, op: impl FnOnce(Register) -> Op) -> Option<Tagged> {
        let tape = self.tape.as_mut()?;
        let into = tape.assign(self.words.len(), value)?;
        tape.record(op(into), true);
        self.words.push(NIL);
        Some(Tagged::unknown(into.into()))
    }

    /// Whether a comparison of two such sums passes.
    pub fn compare_residuals(&mut self, orders: Orders, [a, b]: [&Sum; 2], frame: usize) -> Option<bool> {
        (self.is_residual(a, frame) && self.is_residual(b, frame)).then_some(())?;
        let (a, b) = (self.residual(a, frame)?, self.residual(b, frame)?);
        let Some((x, y)) = self.value_of(a).as_integer().zip(self.value_of(b).as_integer()) else {
            return self.give_up();
        };
        let (passes, [less, equal, greater]) = (orders[(x.cmp(&y) as i8 + 1) as usize], orders.map(u8::from));
        let op = match (a.as_register(), b.as_register()) {
            (Some(register), _) => Op::Compare(register as Register, less | equal << 1 | greater << 2, b),
            (_, Some(register)) => Op::Compare(register as Register, greater | equal << 1 | less << 2, a),
            _ => return Some(passes),
        };
        self.tape.as_mut()?.record(op, passes);
        Some(passes)
    }

    /// The cells in which a board differs from the routine's own. `None` unless it is a board of pieces.
    pub fn overlay(&mut self, program: &Bytecode, board: Tagged) -> Option<Overlay> {
        let (length, cells) = (self.words.len(), self.array(self.follow(board)));
        let mut overlay = Some(vec![]).filter(|_| cells.is_some_and(|cells| cells.length == program.area()));
        for (cell, address) in (0..).zip(cells.iter().flat_map(|cells| cells.places())) {
            match (self.at(address), &mut overlay) {
                (word, Some(changes)) if word != Tagged::unknown(cell.into()) => match self.as_operand(word) {
                    Some(operand) => changes.push((cell, operand)),
                    None => overlay = None,
                },
                _ => {}
            }
        }
        self.words.truncate(length);
        overlay
    }

    /// A finished sum may be put in a bag, where it outlives its register.
    pub fn reveal_sums(&mut self, packed: &mut [Tagged]) {
        let Some(tape) = &mut self.tape else { return };
        for word in packed {
            if let Some(register) = word.as_register().filter(|&register| register >= tape.run.inputs) {
                *word = tape.reveal(register);
            }
        }
    }
}

impl Vm {
    /// Reveals the arguments that a primitive must know. `Some` if that has answered the call.
    pub fn record_primitive(&mut self, program: &Bytecode, primitive: Primitive) -> Option<Solved> {
        use Primitive::*;
        let passed_on = match primitive {
            Silent | Var | Ground | Copy | Dif => return None,
            // What these read depends on the whole board, so no graph would be of use.
            Connected | Group | Groups => return self.heap.give_up().or(Some(Solved::Failed)),
            Member | MemberCheck => 0,
            At | Nth0 | Nth1 | Arg | Place | Set | Count => 2,
            _ => usize::MAX,
        };
        for (_, argument) in self.arguments.iter_mut().enumerate().filter(|(place, _)| *place != passed_on) {
            *argument = self.heap.known(*argument)?;
        }
        let (Count, &[board, piece, count]) = (primitive, &self.arguments[..]) else { return None };
        let (overlay, piece) = (
            self.heap.overlay(program, board)?,
            self.heap.as_operand(piece).filter(|piece| piece.as_register().is_none())?,
        );
        let found = self.concrete_board(program, &overlay).iter().filter(|&&own| own == piece).count();
        let board = self.board_number(overlay)?;
        let found = self.heap.record_into(Tagged::integer(found as i64), |into| Op::Count { into, board, piece });
        Some(found.or_else(|| self.heap.give_up()).is_some_and(|found| self.heap.unify(count, found)).into())
    }

    fn concrete_board(&self, program: &Bytecode, overlay: &Overlay) -> Vec<Tagged> {
        let mut cells: Vec<Tagged> =
            (0..program.area()).map(|cell| self.heap.value_of(Tagged::unknown(cell))).collect();
        overlay.iter().for_each(|&(cell, operand)| cells[usize::from(cell)] = self.heap.value_of(operand));
        cells
    }

    fn board_number(&mut self, overlay: Overlay) -> Option<u32> {
        let tape = self.heap.tape.as_mut()?;
        if let Some(Op::Count { board, .. } | Op::Call { board, .. }) = tape.expected() {
            return Some(board);
        }
        tape.boards.push(overlay);
        Some(tape.boards.len() as u32 - 1)
    }

    /// Whether a condition on one board succeeds. It gets a graph of its own, which all its callers share.
    /// `None` if it must be recorded where it stands.
    pub fn record_condition(&mut self, program: &Bytecode, procedure: usize) -> Option<bool> {
        let (own_board, mut overlay, mut packed, mut unread) = (program.board(), None, vec![], 0);
        for place in 0..self.arguments.len() {
            let (argument, mut variables) = (self.arguments[place], vec![]);
            if argument == UNREAD {
                packed.push(Tagged::variable(unread));
                unread += 1;
            } else if overlay.is_none()
                && let Some(changes) = self.heap.overlay(program, argument)
            {
                overlay = Some(changes);
                packed.push(Tagged::array(own_board));
            } else {
                let argument = self.heap.known(argument)?;
                self.heap.pack(argument, 0, &mut variables, &mut packed);
                variables.is_empty().then_some(())?;
            }
        }
        let overlay = overlay
            .filter(|_| packed.len() <= LONGEST_CONDITION && packed.iter().all(|word| word.as_register().is_none()))?;
        let succeeds = self.run_concretely(program, procedure, &packed, &overlay);
        let (board, arity, tape) = (self.board_number(overlay)?, self.arguments.len(), self.heap.tape.as_mut()?);
        let key = (procedure, packed);
        let routine = tape.conditions.get(&key).copied().unwrap_or_else(|| {
            let start = Start::Call { procedure, arity, packed: key.1.clone(), registers: 0 };
            let routine = tape.add_routine(start, CONDITION_ROOM);
            *tape.conditions.entry(key).or_insert(routine)
        });
        tape.record(Op::Call { routine, board }, succeeds);
        Some(succeeds)
    }

    fn run_concretely(&mut self, program: &Bytecode, procedure: usize, packed: &[Tagged], overlay: &Overlay) -> bool {
        let (cells, heights, tape) = (self.concrete_board(program, overlay), self.heap.marks(), self.heap.tape.take());
        let (board, mut packed, mut variables, mut succeeds) = (self.heap.list_of(cells), packed.iter(), vec![], false);
        for argument in &mut self.arguments {
            let is_board = packed.as_slice().first() == Some(&Tagged::array(program.board()));
            *argument = Some(self.heap.unpack(&mut packed, &mut variables)).filter(|_| !is_board).unwrap_or(board);
        }
        let arguments = self.arguments.clone();
        self.solve(program, procedure, |_| {
            succeeds = true;
            false
        });
        self.heap.go_back(heights);
        (self.heap.tape, self.arguments) = (tape, arguments);
        succeeds
    }

    /// Whether the run should pause before the instruction `here`: the awaited term is complete, and
    /// nothing that follows can cut a choice that has been made, so the rest stands on its own.
    pub fn should_pause(&mut self, program: &Bytecode, mut here: Continuation) -> bool {
        let Some(awaited) = self.heap.tape.as_ref().and_then(|tape| tape.run.awaited) else { return false };
        if self.is_collecting() || !self.heap.difs.is_empty() || !self.heap.is_ground(self.heap.follow(awaited)) {
            return false;
        }
        while let (at, frame) = here.parts()
            && at != ANSWER
        {
            if at == FAIL {
                return false;
            }
            let mut marked = vec![];
            for instruction in program.code[at..].iter().take_while(|own| !matches!(own, Instruction::Return)) {
                match instruction {
                    Instruction::Mark(slot) => marked.push(slot),
                    Instruction::Cut(slot) if !marked.contains(&slot) => return false,
                    _ => {}
                }
            }
            let Some(caller) = Continuation::of(self.heap.words[frame].0) else { return false };
            here = caller;
        }
        true
    }
}
