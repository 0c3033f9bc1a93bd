//! Running a routine on the machine: to record a new path of its graph, or where it has none.

use rustc_hash::FxHashMap;

use super::found::{Found, Wanted};
use crate::game::{Move, Side};
use crate::native::circuit::grounding::read_changes;
use crate::native::compiler::hooks::{CompiledRules, HookCall, PlayHook};
use crate::native::vm::decision::{EXHAUSTED, Op, Overlay, Register, Store, value};
use crate::native::vm::heap::Heap;
use crate::native::vm::machine::{Continuation, STEPS, Vm};
use crate::native::vm::registers::SCALAR;
use crate::native::vm::tape::{Start, Tape, fingerprint};
use crate::native::vm::term::{Tagged, TermView};

/// In nodes: for listing the candidates, for any other hook, and for what one candidate does.
const LISTING_ROOM: u32 = 300_000;
const HOOK_ROOM: u32 = 30_000;
const EFFECT_ROOM: u32 = 1500;
const PRIMING_STEPS: u64 = 10_000;
/// Of all the candidates' heaps: 32 MiB.
const MOST_KEPT_WORDS: usize = 1 << 22;

/// What a routine's answers are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Hook,
    Condition,
    Candidates,
    /// The same, on a board that no game may reach. It is dropped if it takes long or goes wrong.
    Priming,
    Effect,
}

#[derive(Debug)]
pub struct Candidate {
    pub played: Move,
    pub routine: u32,
    /// The results that it may still need.
    pub registers: Vec<Register>,
}

/// An answer, with operands for what depends on the board.
#[derive(Debug)]
pub struct Yield {
    pub board: Overlay,
    pub state: Vec<Tagged>,
}

#[derive(Debug)]
pub struct Runner {
    vm: Vm,
    /// The machine holds it while it records.
    tape: Box<Tape>,
    pub candidates: Vec<Candidate>,
    pub yields: Vec<Yield>,
    /// By the hash of where they go on from.
    candidate_numbers: FxHashMap<u128, u32>,
    kept_words: usize,
}

impl Runner {
    pub fn new(rules: &CompiledRules) -> Self {
        let (mut vm, tape) = (rules.machine(), Box::new(Tape::new(rules.pieces.clone())));
        // Its board changes without notice, so it must remember nothing about that.
        vm.board = None;
        Self { vm, tape, candidates: vec![], yields: vec![], candidate_numbers: FxHashMap::default(), kept_words: 0 }
    }

    #[inline(always)]
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// The routine of a hook, or of the one that lists the moves. Each number of the state's `shape` is a register.
    #[cold]
    pub fn add_hook(
        &mut self,
        rules: &CompiledRules,
        hook: Option<PlayHook>,
        side: Side,
        shape: &[Tagged],
    ) -> Option<u32> {
        let (vm, board) = (&mut self.vm, rules.program.board());
        let operand =
            |(&word, register): (&Tagged, usize)| word.as_integer().map_or(word, |_| Tagged::unknown(register));
        let state: Vec<Tagged> = shape.iter().zip(board.length..).map(operand).collect();
        vm.heap.words.truncate(board.places().end);
        let position = [Tagged::array(board), vm.heap.unpack(&mut state.iter(), &mut vec![])];
        let HookCall { procedure, played, next, answer } = match hook {
            Some(hook) => rules.ask(vm, hook, position, side)?,
            None => rules.ask_moves(vm, position, side),
        };
        let (mut variables, mut packed) = (vec![], vec![]);
        for &term in vm.arguments.iter().chain(&[played, next, answer]) {
            vm.heap.pack(term, board.places().end, &mut variables, &mut packed);
        }
        let start = Start::Call { procedure, arity: vm.arguments.len(), packed, registers: vec![SCALAR; shape.len()] };
        Some(self.tape.add_routine(start, if hook.is_some() { HOOK_ROOM } else { LISTING_ROOM }))
    }

    /// Sets the machine up for a routine, with its registers unknown. Gives the move, the next board and the answer.
    fn set_up(&mut self, rules: &CompiledRules, routine: u32) -> (Entrance, [Tagged; 3]) {
        let (Vm { heap, arguments, steps_left, .. }, board) = (&mut self.vm, rules.program.board());
        heap.words.truncate(board.start);
        heap.words.extend((0..board.length).map(Tagged::unknown));
        arguments.clear();
        *steps_left = STEPS;
        match &self.tape.routines[routine as usize].start {
            Start::Resume { words, at, outputs } => {
                heap.words.extend(words);
                (Entrance::Resume(*at), *outputs)
            }
            Start::Call { procedure, arity, packed, registers } => {
                heap.words.extend(registers);
                let (mut packed, mut variables) = (packed.iter(), vec![]);
                arguments.extend((0..*arity).map(|_| heap.unpack(&mut packed, &mut variables)));
                (Entrance::Call(*procedure), [(); 3].map(|()| heap.unpack(&mut packed, &mut variables)))
            }
        }
    }

    /// Runs a condition, or the rest of a candidate, as it is written.
    pub fn interpret(
        &mut self,
        rules: &CompiledRules,
        routine: u32,
        (registers, store): (&[Tagged], &Store),
        mut effect: Option<(&mut Found, Wanted)>,
    ) -> Option<bool> {
        let (entrance, mut outputs) = self.set_up(rules, routine);
        let Vm { heap, arguments, .. } = &mut self.vm;
        let filled = |heap: &mut Heap, word: Tagged| match value(word, registers) {
            list if list != word && list.as_array().is_some() => heap.list_of(store.items(list).iter().copied()),
            other => other,
        };
        for address in rules.program.board().start..heap.words.len() {
            heap.words[address] = filled(heap, heap.words[address]);
        }
        arguments.iter_mut().chain(&mut outputs).for_each(|word| *word = filled(heap, *word));
        let [played, next, answer] = outputs;
        let (call, mut has_answer) = (HookCall { procedure: 0, played, next, answer }, false);
        entrance.solve(&mut self.vm, rules, |vm| {
            let is_first = !std::mem::replace(&mut has_answer, true);
            let Some((found, wanted)) = &mut effect else { return false };
            let earlier = (!is_first).then(|| found.clone());
            found.changes.clear();
            found.state.clear();
            let is_read = read_changes(rules, vm, &call, &mut found.changes, &mut found.state).is_some();
            if is_read && earlier.is_none_or(|earlier| earlier == **found) {
                *wanted == Wanted::Sole
            } else {
                vm.heap.stop()
            }
        });
        self.vm.heap.halt.take().is_none().then_some(has_answer)
    }

    /// Runs a routine on these registers, of which `inputs` are the position's, and adds its path to the graph.
    #[cold]
    pub fn record(
        &mut self,
        rules: &CompiledRules,
        routine: u32,
        mode: Mode,
        (registers, store): (&[Tagged], &Store),
        inputs: usize,
    ) -> Option<()> {
        self.tape.has_room(routine as usize).then_some(())?;
        let (entrance, outputs) = self.set_up(rules, routine);
        let inputs = if mode == Mode::Condition { rules.size.area() } else { inputs };
        self.tape.begin(routine as usize, rules.program.board().start, inputs, registers, store);
        self.tape.run.awaited = matches!(mode, Mode::Candidates | Mode::Priming).then_some(outputs[0]);
        self.vm.steps_left = if mode == Mode::Priming { PRIMING_STEPS } else { STEPS };
        let (mut vm, mut has_stopped) = (std::mem::take(&mut self.vm), false);
        vm.heap.tape = Some(std::mem::replace(&mut self.tape, Box::new(Tape::new(vec![]))));
        entrance.solve(&mut vm, rules, |vm| {
            let is_recorded = match mode {
                Mode::Candidates | Mode::Priming => self.record_candidate(rules, vm, outputs),
                _ => self.record_answer(rules, vm, mode, outputs),
            };
            has_stopped = matches!(mode, Mode::Hook | Mode::Condition);
            if is_recorded.is_some() { !has_stopped } else { vm.heap.stop() }
        });
        let (tape, halt) = (vm.heap.tape.take(), vm.heap.halt.take());
        (self.tape, self.vm) = (tape?, vm);
        match halt {
            Some(_) if mode == Mode::Priming => {}
            Some(_) => self.tape.give_up(),
            None if !has_stopped => self.tape.lead_to(EXHAUSTED),
            None => {}
        }
        Some(())
    }

    fn record_answer(
        &mut self,
        rules: &CompiledRules,
        vm: &mut Vm,
        mode: Mode,
        [_, next, answer]: [Tagged; 3],
    ) -> Option<()> {
        let heap = &mut vm.heap;
        let next = heap.spelt_out(heap.follow(next));
        let op = match heap.tape.as_ref()?.expected() {
            Some(op @ Op::Answer(_)) => op,
            Some(_) => return None,
            None => {
                let (mut variables, mut state) = (vec![], vec![]);
                heap.pack(answer, 0, &mut variables, &mut state);
                let is_plain =
                    variables.is_empty() && !state.iter().any(|word| matches!(word.view(), TermView::Float(_)));
                (is_plain && (mode == Mode::Effect || state[0].is_flat())).then_some(())?;
                let board =
                    if mode == Mode::Effect { heap.overlay(rules.size.area(), next)? } else { Overlay::default() };
                self.yields.push(Yield { board, state });
                Op::Answer(self.yields.len() as u32 - 1)
            }
        };
        heap.tape.as_mut().map(|tape| tape.record(op, true))
    }

    fn record_candidate(&mut self, rules: &CompiledRules, vm: &mut Vm, outputs: [Tagged; 3]) -> Option<()> {
        let (heap, mut packed) = (&mut vm.heap, vec![]);
        let (at, length) = (heap.tape.as_mut()?.run.paused_at.take()?, heap.words.len());
        heap.pack(outputs[0], 0, &mut vec![], &mut packed);
        for word in std::mem::take(&mut packed) {
            match word.as_register() {
                Some(_) => heap.known(word).map(|piece| heap.pack(piece, 0, &mut vec![], &mut packed))?,
                None => packed.push(word),
            }
        }
        let op = match heap.tape.as_ref()?.expected() {
            Some(op @ Op::Candidate { .. }) => op,
            Some(_) => return None,
            None => {
                let term = heap.unpack(&mut packed.iter(), &mut vec![]);
                let (played, tape) = (rules.move_of(heap, term)?, heap.tape.as_mut()?);
                let words = &heap.words[rules.program.board().places().end..length];
                let key = fingerprint([words, &packed, &outputs, &[at, tape.run.routine as u64].map(Tagged)]);
                if !self.candidate_numbers.contains_key(&key) {
                    self.kept_words += Some(words.len()).filter(|_| self.kept_words < MOST_KEPT_WORDS)?;
                    let results = words
                        .iter()
                        .chain(&outputs)
                        .filter_map(|word| word.as_register())
                        .filter(|&own| own >= tape.run.inputs);
                    let registers =
                        Vec::from_iter(results.map(|own| own as Register).collect::<std::collections::BTreeSet<_>>());
                    let routine = tape.add_routine(Start::Resume { words: words.to_vec(), at, outputs }, EFFECT_ROOM);
                    self.candidate_numbers.insert(key, self.candidates.len() as u32);
                    self.candidates.push(Candidate { played, routine, registers });
                }
                let (number, id) = (self.candidate_numbers[&key], rules.move_id(played) as u32);
                Op::Candidate { number, id, keeps_registers: !self.candidates[number as usize].registers.is_empty() }
            }
        };
        heap.tape.as_mut().map(|tape| tape.record(op, true))
    }
}

#[derive(Clone, Copy)]
enum Entrance {
    Call(usize),
    Resume(u64),
}

impl Entrance {
    #[inline(always)]
    fn solve(self, vm: &mut Vm, rules: &CompiledRules, each: impl FnMut(&mut Vm) -> bool) {
        match self {
            Self::Call(procedure) => vm.solve(&rules.program, procedure, each),
            Self::Resume(at) => vm.solve_from(&rules.program, |_| Continuation::of(at), each),
        }
    }
}
