//! Following the graphs for one position.

use rustc_hash::FxHashMap;

use super::found::{Found, Wanted};
use super::running::{Candidate, Mode, Runner, Yield};
use crate::game::{Move, MoveId, Side};
use crate::native::compiler::hooks::{CompiledRules, PlayHook};
use crate::native::vm::arithmetic::operate;
use crate::native::vm::tape::{Decision, EXHAUSTED, Op, UNEXPLORED};
use crate::native::vm::term::Tagged;

/// States that differ in more than their numbers each need graphs of their own.
const MOST_SHAPES: usize = 2000;
/// Of conditions within conditions.
const DEEPEST: usize = 12;
/// What a shape has in place of each number.
const SOME_NUMBER: Tagged = Tagged::integer(0);

/// The routines of one shape of state, by side: for each hook, and last for the moves.
type Roots = [[Option<u32>; 7]; 2];

/// A move that has passed the tests which come before it is known.
#[derive(Debug, Clone, Copy)]
struct Listed {
    candidate: u32,
    id: u32,
    /// Where its registers are kept.
    saved: u32,
}

/// A method gives `None` where the hook must be run as it is written, which will also tell of any fault.
#[derive(Debug)]
pub struct Graphs {
    runner: Runner,
    shapes: FxHashMap<Vec<Tagged>, usize>,
    roots: Vec<Roots>,
    /// The position's, and its place in `roots`.
    shape: Vec<Tagged>,
    shape_number: Option<usize>,
    /// The registers of each depth of condition. The first starts with the position's cells and numbers.
    frames: [Vec<Tagged>; DEEPEST],
    listed: Vec<Listed>,
    saved: Vec<Tagged>,
    pub found: Found,
}

impl Graphs {
    pub fn new(rules: &CompiledRules) -> Self {
        let (shapes, roots, shape, frames, listed, saved, found) = Default::default();
        Self { runner: Runner::new(rules), shapes, roots, shape, shape_number: None, frames, listed, saved, found }
    }

    pub fn size(&self) -> usize {
        self.runner.tape().nodes.len()
    }

    pub fn known_candidates(&self) -> usize {
        self.runner.candidates.len()
    }

    pub fn recordings(&self) -> usize {
        self.runner.recordings
    }

    /// What follows is about this position.
    #[inline]
    pub fn show(&mut self, board: &[Tagged], state: &[Tagged]) {
        let (frame, inputs) = (&mut self.frames[0], board.len() + state.len());
        if frame.len() < inputs {
            frame.resize(inputs, SOME_NUMBER);
        }
        frame[..board.len()].copy_from_slice(board);
        frame[board.len()..inputs].copy_from_slice(state);
        let masked = state.iter().map(|&word| if word.as_integer().is_some() { SOME_NUMBER } else { word });
        if self.shape_number.is_none() || !masked.clone().eq(self.shape.iter().copied()) {
            self.shape.clear();
            self.shape.extend(masked);
            self.shape_number = self.shapes.get(&self.shape).copied();
            if self.shape_number.is_none() && self.roots.len() < MOST_SHAPES && inputs < 4096 {
                self.shape_number = Some(*self.shapes.entry(self.shape.clone()).or_insert(self.roots.len()));
                self.roots.push(Roots::default());
            }
        }
    }

    #[inline(always)]
    fn root(&mut self, rules: &CompiledRules, hook: Option<PlayHook>, side: Side) -> Option<u32> {
        let root = &mut self.roots[self.shape_number?][side][hook.map_or(6, |hook| hook as usize)];
        if root.is_none() {
            *root = self.runner.add_hook(rules, hook, side, &self.shape);
        }
        *root
    }

    /// A hook's first answer, if it has one.
    #[inline]
    pub fn ask(&mut self, rules: &CompiledRules, hook: PlayHook, side: Side) -> Option<Option<Tagged>> {
        let routine = self.root(rules, Some(hook), side)?;
        Some(self.walk(rules, routine, Mode::Hook, Wanted::First, 0)?.then(|| self.found.state[0]))
    }

    /// Lists the candidates, which include every legal move, and gives their number.
    pub fn list(&mut self, rules: &CompiledRules, side: Side) -> Option<usize> {
        let routine = self.root(rules, None, side)?;
        self.walk(rules, routine, Mode::Candidates, Wanted::Sole, 0).map(|_| self.listed.len())
    }

    #[inline]
    pub fn candidate(&self, place: usize) -> (Move, MoveId) {
        let Listed { candidate, id, .. } = self.listed[place];
        (self.runner.candidates[candidate as usize].played, id as MoveId)
    }

    /// The first of the candidates from `from` up to `place` that is the same move as that one.
    pub fn twin(&self, from: usize, place: usize) -> Option<usize> {
        let id = self.listed[place].id;
        (from..place).find(|&other| self.listed[other].id == id && self.candidate(other).0 == self.candidate(place).0)
    }

    /// Whether a candidate is legal. If so, what it does is `found`.
    #[inline]
    pub fn try_candidate(&mut self, rules: &CompiledRules, place: usize, wanted: Wanted) -> Option<bool> {
        let Listed { candidate, saved, .. } = self.listed[place];
        let Candidate { routine, registers, .. } = &self.runner.candidates[candidate as usize];
        for (&register, &word) in registers.iter().zip(&self.saved[saved as usize..]) {
            self.frames[0][usize::from(register)] = word;
        }
        let routine = *routine;
        self.walk(rules, routine, Mode::Effect, wanted, 0)
            .or_else(|| self.runner.interpret(rules, routine, &self.frames[0], Some((&mut self.found, wanted))))
    }

    /// Whether the routine has an answer. It records the path first, if that is new.
    #[inline(always)]
    fn walk(&mut self, rules: &CompiledRules, routine: u32, mode: Mode, wanted: Wanted, depth: usize) -> Option<bool> {
        match self.follow(rules, routine, mode, wanted, depth)? {
            Some(has_answer) => Some(has_answer),
            None => {
                self.runner.record(rules, routine, mode, &self.frames[depth], rules.size.area() + self.shape.len())?;
                self.follow(rules, routine, mode, wanted, depth)?
            }
        }
    }

    /// The inner `None` is a path that no run has taken.
    fn follow(
        &mut self,
        rules: &CompiledRules,
        routine: u32,
        mode: Mode,
        wanted: Wanted,
        depth: usize,
    ) -> Option<Option<bool>> {
        if mode == Mode::Candidates {
            self.listed.clear();
            self.saved.clear();
        }
        let (tape, mut has_answer) = (self.runner.tape(), false);
        let mut at = tape.nodes[tape.routines[routine as usize].root as usize].next[0];
        loop {
            let (tape, registers) = (self.runner.tape(), &mut self.frames[depth]);
            if registers.len() < tape.width {
                registers.resize(tape.width, SOME_NUMBER);
            }
            let (nodes, registers) = (&tape.nodes[..], &mut registers[..]);
            let (call, next) = loop {
                let Decision { op, next } = &nodes[at as usize];
                let value = |operand: Tagged| operand.as_register().map_or(operand, |register| registers[register]);
                // Most nodes are these, and a branch lets the processor run ahead.
                if let &Op::Equal(register, word) = op {
                    if registers[usize::from(register)] == word {
                        std::hint::cold_path();
                        at = next[1];
                    } else {
                        at = next[0];
                    }
                    continue;
                }
                at = next[1];
                match *op {
                    Op::Compare(register, orders, other) => {
                        let order = registers[usize::from(register)].as_integer()?.cmp(&value(other).as_integer()?);
                        at = next[usize::from(orders >> (order as i8 + 1) & 1)];
                    }
                    Op::Sum { into, operation, register, other, is_swapped } => {
                        let (a, b) = (registers[usize::from(register)].as_integer()?, value(other).as_integer()?);
                        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
                        registers[usize::from(into)] = Tagged::checked(operate(operation, a, b)?)?;
                    }
                    Op::Count { into, board, piece } => {
                        let own = registers[..rules.size.area()].iter().filter(|&&own| own == piece).count() as i64;
                        let change = |&(cell, new): &(u16, Tagged)| {
                            i64::from(value(new) == piece) - i64::from(registers[usize::from(cell)] == piece)
                        };
                        registers[usize::from(into)] =
                            Tagged::integer(own + tape.boards[board as usize].iter().map(change).sum::<i64>());
                    }
                    Op::Candidate(candidate) => {
                        let Candidate { id, registers: kept, .. } = &self.runner.candidates[candidate as usize];
                        self.listed.push(Listed { candidate, id: *id, saved: self.saved.len() as u32 });
                        kept.iter().for_each(|&register| self.saved.push(registers[usize::from(register)]));
                    }
                    Op::Answer(_) if mode == Mode::Condition => return Some(Some(true)),
                    Op::Answer(_) if has_answer => return None,
                    Op::Answer(answer) => {
                        read(&self.runner.yields[answer as usize], rules, registers, &mut self.found)?;
                        has_answer = true;
                        if wanted == Wanted::First {
                            return Some(Some(true));
                        }
                    }
                    Op::Call { routine, board } => break ((routine, board), *next),
                    Op::Stop | Op::Equal(..) => return ending(next[0], has_answer),
                }
            };
            at = next[usize::from(self.call(rules, call, depth)?)];
        }
    }

    fn call(&mut self, rules: &CompiledRules, (routine, board): (u32, u32), depth: usize) -> Option<bool> {
        let ([caller, callee], area) = (self.frames.get_disjoint_mut([depth, depth + 1]).ok()?, rules.size.area());
        if callee.len() < area {
            callee.resize(area, SOME_NUMBER);
        }
        callee[..area].copy_from_slice(&caller[..area]);
        for &(cell, operand) in &self.runner.tape().boards[board as usize] {
            callee[usize::from(cell)] = operand.as_register().map_or(operand, |register| caller[register]);
        }
        self.walk(rules, routine, Mode::Condition, Wanted::First, depth + 1)
            .or_else(|| self.runner.interpret(rules, routine, &self.frames[depth + 1], None))
    }
}

fn ending(end: u32, has_answer: bool) -> Option<Option<bool>> {
    match end {
        UNEXPLORED => Some(None),
        EXHAUSTED => Some(Some(has_answer)),
        _ => None,
    }
}

#[inline(always)]
fn read(answer: &Yield, rules: &CompiledRules, registers: &[Tagged], found: &mut Found) -> Option<()> {
    let value = |operand: Tagged| operand.as_register().map_or(operand, |register| registers[register]);
    found.changes.clear();
    for &(cell, operand) in &answer.changes {
        if value(operand) != registers[usize::from(cell)] {
            found.changes.push((cell, *rules.piece_numbers.get(&value(operand))?));
        }
    }
    found.state.clear();
    for &word in &answer.state {
        // A piece such as king(cross) is one word in a register, but not when it is packed.
        found.state.push(Some(value(word)).filter(|own| *own == word || own.is_constant())?);
    }
    Some(())
}
