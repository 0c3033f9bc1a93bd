//! What the machine does otherwise while it records a decision graph.

use super::bytecode::{ANSWER, Bytecode, FAIL, Instruction, Primitive, UNREAD};
use super::decision::{Op, Overlay, Register};
use super::machine::{Continuation, Solved, Vm};
use super::registers::{LIST, SCALAR};
use super::tape::Start;
use super::term::{EDGES, Tagged};

/// In nodes.
const CONDITION_ROOM: u32 = 60_000;
/// In words. Longer arguments would seldom come again.
const LONGEST_CONDITION: usize = 16;

impl Vm {
    /// Reveals the arguments that a primitive must know. `Some` if that has answered the call.
    pub fn record_primitive(&mut self, program: &Bytecode, primitive: Primitive, round: usize) -> Option<Solved> {
        use Primitive::*;
        if let Some(solved) = self.record_on_list(program, primitive, round) {
            return Some(solved);
        }
        let passed_on = match primitive {
            Silent | Var | Ground | Copy | Dif => return None,
            // What it reads depends on the whole board, so no graph would be of use.
            Groups => return self.heap.give_up().or(Some(Solved::Failed)),
            Member | MemberCheck => 0,
            Length => 1,
            At | Nth0 | Nth1 | Arg | Place | Set | Count | Group => 2,
            _ => usize::MAX,
        };
        for (_, argument) in self.arguments.iter_mut().enumerate().filter(|(place, _)| *place != passed_on) {
            let term = self.heap.spelt_out(*argument);
            *argument = self.heap.known(term)?;
        }
        let recorded = self.record_on_board(program, primitive);
        match primitive {
            Connected | Group => recorded.or_else(|| self.heap.give_up()).or(Some(false)),
            _ => recorded,
        }
        .map(Solved::from)
    }

    /// A list that is in a register stays there, so that one path serves whatever it holds.
    fn record_on_list(&mut self, program: &Bytecode, primitive: Primitive, round: usize) -> Option<Solved> {
        let heap = &mut self.heap;
        let (result, answer) = match (primitive, &self.arguments[..]) {
            (Primitive::Member, &[item, list]) => {
                // Each later round goes on from the tail that the last one left, which closes a loop.
                let list = heap.list_register(list)?;
                return Some(match heap.split_register(|head| if round == 0 { list } else { head + 1 }) {
                    Some([head, _]) if heap.unify(item, head) => Solved::More(1),
                    Some(_) => Solved::NotYet(1),
                    None => Solved::Failed,
                });
            }
            (Primitive::MemberCheck, &[_, list]) => return heap.list_register(list).map(|_| Solved::Declined),
            (Primitive::Length, &[list, length]) => {
                let list = heap.list_register(list)?;
                (heap.perform_into(SCALAR, |into| Op::Length { into, list }), length)
            }
            (Primitive::Sort, &[list, sorted]) => {
                let list = heap.list_register(list)?;
                (self.perform_into(program, LIST, |into| Op::Sort { into, list }), sorted)
            }
            (Primitive::Set, &[board, cells, piece, next]) => {
                let cells = heap.before_register(cells)?;
                (Some(self.record_set(program, board, cells, piece)?), next)
            }
            _ => return None,
        };
        Some(result.is_some_and(|result| self.heap.unify(answer, result)).into())
    }

    /// The next board of `set/4`, whose cells are some items and then the list in a register.
    fn record_set(
        &mut self,
        program: &Bytecode,
        board: Tagged,
        (items, list): (Vec<Tagged>, Register),
        piece: Tagged,
    ) -> Option<Tagged> {
        let (area, mut registers) = (program.area(), vec![list]);
        let (mut overlay, piece) = (self.heap.overlay(area, board)?, self.known_operand(piece)?);
        for item in items {
            match self.heap.as_operand(item)?.as_register() {
                Some(register) => registers.push(register as Register),
                None => {
                    let cell = u16::try_from(item.as_integer()? - 1).ok().filter(|&cell| usize::from(cell) < area)?;
                    overlay.changes.push((cell, piece));
                }
            }
        }
        let (board, copy) = (self.heap.tape.as_mut()?.board_number(overlay), self.heap.registers(&vec![SCALAR; area])?);
        self.perform(program, Op::Copy { into: copy, board })?;
        registers.into_iter().try_for_each(|cells| self.perform(program, Op::Set { copy, cells, piece }).map(drop))?;
        Some(self.heap.list_of((0..area).map(|cell| Tagged::unknown(usize::from(copy) + cell))))
    }

    /// Whether one of the library's questions about a whole board succeeds. `None` unless it is in a usual mode.
    fn record_on_board(&mut self, program: &Bytecode, primitive: Primitive) -> Option<bool> {
        let (result, answer) = match (primitive, &self.arguments[..]) {
            (Primitive::Count, &[board, piece, count]) => {
                let (piece, board) = (self.known_operand(piece)?, self.board_number(program, board)?);
                (self.perform_into(program, SCALAR, |into| Op::Count { into, board, piece }), count)
            }
            (Primitive::Group, &[board, cell, cells]) => {
                let cell =
                    u16::try_from(cell.as_integer()? - 1).ok().filter(|&cell| usize::from(cell) < program.area())?;
                let board = self.board_number(program, board)?;
                (self.perform_into(program, LIST, |into| Op::Group { into, board, cell }), cells)
            }
            (Primitive::Connected, &[board, piece, from, to]) if !program.has_lines => {
                let [from, to] = [from, to].map(|edge| (0..).zip(EDGES).find(|&(_, known)| known == edge));
                let (piece, board) = (self.known_operand(piece)?, self.board_number(program, board)?);
                return self.perform(program, Op::Connected { board, piece, edges: [from?.0, to?.0] });
            }
            _ => return None,
        };
        Some(result.is_some_and(|result| self.heap.unify(answer, result)))
    }

    fn known_operand(&mut self, term: Tagged) -> Option<Tagged> {
        self.heap.known(term).and_then(|term| self.heap.as_operand(term))
    }

    fn board_number(&mut self, program: &Bytecode, board: Tagged) -> Option<u32> {
        let overlay = self.heap.overlay(program.area(), board)?;
        Some(self.heap.tape.as_mut()?.board_number(overlay))
    }

    fn perform(&mut self, program: &Bytecode, op: Op) -> Option<bool> {
        let tape = self.heap.tape.as_mut()?;
        let passes = tape.run.store.perform_in(program, &tape.boards, &op, &mut tape.run.registers, false);
        tape.conclude(op, passes)
    }

    fn perform_into(&mut self, program: &Bytecode, kind: Tagged, op: impl FnOnce(Register) -> Op) -> Option<Tagged> {
        let into = self.heap.registers(&[kind])?;
        self.perform(program, op(into)).map(|_| Tagged::unknown(into.into()))
    }

    /// Whether a condition on one board succeeds. It gets a graph of its own, which all its callers share, and
    /// is passed their lists that are in registers. `None` if it must be recorded where it stands.
    pub fn record_condition(&mut self, program: &Bytecode, procedure: usize) -> Option<bool> {
        let has_list = self.arguments.iter().any(|&argument| self.heap.list_register(argument).is_some());
        (program.procedures[procedure].is_remembered || has_list).then_some(())?;
        let (area, mut overlay, mut packed, mut unread, mut lists) = (program.area(), None, vec![], 0, vec![]);
        for place in 0..self.arguments.len() {
            let (argument, mut variables, start) = (self.arguments[place], vec![], packed.len());
            if argument == UNREAD {
                packed.push(Tagged::variable(unread));
                unread += 1;
            } else if self.heap.list_register(argument).is_some() {
                packed.push(Tagged::unknown(area + lists.len()));
                lists.push(((area + lists.len()) as u16, argument));
            } else if overlay.is_none()
                && let Some(changes) = self.heap.overlay(area, argument)
            {
                overlay = Some(changes);
                packed.push(Tagged::array(program.board()));
            } else {
                let argument = self.heap.known(argument)?;
                self.heap.pack(argument, 0, &mut variables, &mut packed);
                (variables.is_empty() && packed[start..].iter().all(|word| word.as_register().is_none()))
                    .then_some(())?;
            }
        }
        let registers = vec![LIST; lists.len()];
        let mut overlay = overlay.filter(|_| packed.len() <= LONGEST_CONDITION)?;
        overlay.changes.extend(lists);
        let succeeds = self.run_concretely(program, procedure, &packed, &overlay)?;
        let (arity, tape, key) = (self.arguments.len(), self.heap.tape.as_mut()?, (procedure, packed));
        tape.width = tape.width.max(area + registers.len());
        let routine = tape.conditions.get(&key).copied().unwrap_or_else(|| {
            let routine =
                tape.add_routine(Start::Call { procedure, arity, packed: key.1.clone(), registers }, CONDITION_ROOM);
            *tape.conditions.entry(key).or_insert(routine)
        });
        let board = tape.board_number(overlay);
        tape.record(Op::Call { routine, board }, succeeds);
        Some(succeeds)
    }

    fn run_concretely(
        &mut self,
        program: &Bytecode,
        procedure: usize,
        packed: &[Tagged],
        overlay: &Overlay,
    ) -> Option<bool> {
        let (heights, tape, area) = (self.heap.marks(), self.heap.tape.take()?, program.area());
        let mut inputs = vec![SCALAR; area + self.arguments.len()];
        overlay.write(&tape.run.registers, area, &mut inputs);
        let (mut packed, mut variables, mut succeeds) = (packed.iter(), vec![], false);
        let given = self.arguments.clone();
        for argument in &mut self.arguments {
            *argument = self.heap.unpack(&mut packed, &mut variables);
            if *argument == Tagged::array(program.board()) {
                *argument = self.heap.list_of(inputs[..area].iter().copied());
            } else if let Some(register) = argument.as_register() {
                *argument = self.heap.list_of(tape.run.store.items(inputs[register]).iter().copied());
            }
        }
        self.solve(program, procedure, |_| {
            succeeds = true;
            false
        });
        self.heap.go_back(heights);
        (self.heap.tape, self.arguments) = (Some(tape), given);
        Some(succeeds)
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
