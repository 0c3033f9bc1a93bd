//! Following the graphs for one position.

use rustc_hash::FxHashMap;

use super::found::{Found, Wanted};
use super::recall::Recall;
use super::running::{Candidate, Mode, Runner, Yield};
use crate::game::{Move, MoveId, Side};
use crate::native::compiler::hooks::{CompiledRules, PLAY_HOOKS, PlayHook};
use crate::native::vm::decision::{Decision, EXHAUSTED, Link, Op, Register, Store, UNEXPLORED, case_of, value};
use crate::native::vm::term::Tagged;

/// States that differ in more than their numbers each need graphs of their own.
const MOST_SHAPES: usize = 2000;
/// In words.
const LONGEST_STATE: usize = 3000;
/// In cells.
const LARGE_BOARD: usize = 81;
/// With fewer candidates, too many of them see each move for their answers to be worth keeping.
const MANY_CANDIDATES: usize = 100;
/// Of conditions within conditions.
const DEEPEST: usize = 12;
/// What a shape has in place of each number.
const SOME_NUMBER: Tagged = Tagged::integer(0);

/// The routines of one shape of state, by side: for each hook, and last for the moves.
type Roots = [[Option<u32>; LISTING + 1]; 2];
const LISTING: usize = PLAY_HOOKS.len();

/// A move that has passed the tests which come before it is known.
#[derive(Debug, Clone, Copy, Default)]
struct Listed {
    candidate: u32,
    id: u32,
    /// Where its registers are kept.
    saved: u32,
}

#[derive(Debug, Default)]
struct Listing {
    /// The first `count`. The rest is room.
    moves: Vec<Listed>,
    count: usize,
    saved: Vec<Tagged>,
}

impl Listing {
    #[inline(always)]
    fn add(&mut self, candidate: u32, id: u32, kept: &[Register], registers: &[Tagged]) {
        self.moves.resize(self.moves.len().max(self.count + 2), Listed::default());
        self.moves[self.count] = Listed { candidate, id, saved: self.saved.len() as u32 };
        self.count += 1;
        kept.iter().for_each(|&register| self.saved.push(registers[usize::from(register)]));
    }

    /// Follows the tests from `at` on, and gives the first other node. A test that only admits a candidate needs no branch.
    #[inline(always)]
    fn pass_tests(&mut self, nodes: &[Decision], registers: &[Tagged], mut at: Link) -> Link {
        let (moves, mut count) = (&mut self.moves[..], self.count);
        while let &Decision { op: Op::Equal(register, word), next } = &nodes[at as usize] {
            let (holds, then) = (registers[usize::from(register)] == word, &nodes[next[1] as usize]);
            if let Op::Candidate { number, id, keeps_registers: false } = then.op
                && then.next[1] == next[0]
                && count < moves.len()
            {
                moves[count] = Listed { candidate: number, id, saved: 0 };
                (count, at) = (count + usize::from(holds), next[0]);
            } else {
                at = branch(holds, next);
            }
        }
        self.count = count;
        at
    }
}

/// A real branch lets the processor run ahead, where an index would make it wait for the test.
#[inline(always)]
fn branch(passes: bool, next: [Link; 2]) -> Link {
    if passes {
        std::hint::cold_path();
        next[1]
    } else {
        next[0]
    }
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
    store: Store,
    /// The rows in which the first frame may differ from the board of whoever uses it.
    pub unshown: u32,
    listed: Listing,
    recall: Recall,
    pub found: Found,
}

impl Graphs {
    pub fn new(rules: &CompiledRules) -> Self {
        let (shapes, roots, shape, frames, store, listed, recall, found) = Default::default();
        Self {
            runner: Runner::new(rules),
            shapes,
            roots,
            shape,
            shape_number: None,
            frames,
            store,
            unshown: u32::MAX,
            listed,
            recall,
            found,
        }
    }

    pub fn size(&self) -> usize {
        self.runner.tape().nodes.len()
    }

    /// How much recording has cost, in words that were hashed.
    pub fn cost(&self) -> u64 {
        self.runner.tape().hashed
    }

    pub fn known_candidates(&self) -> usize {
        self.runner.candidates.len()
    }

    /// What follows is about this position, whose board has changed in the `unshown` rows.
    #[inline(always)]
    pub fn show(&mut self, rules: &CompiledRules, board: &[u8], state: &[Tagged]) {
        let (frame, inputs) = (&mut self.frames[0], board.len() + state.len());
        if frame.len() < inputs {
            frame.resize(inputs, SOME_NUMBER);
        }
        rules.show_rows(board, self.unshown, frame);
        self.store.floods.forget(std::mem::take(&mut self.unshown));
        self.store.clear();
        let mut is_alike = self.shape.len() == state.len();
        for (place, &word) in state.iter().enumerate() {
            frame[board.len() + place] = word;
            is_alike &= self.shape.get(place) == Some(&masked(word));
        }
        if !is_alike {
            self.find_shape(state);
        }
    }

    fn find_shape(&mut self, state: &[Tagged]) {
        self.shape.clear();
        self.shape.extend(state.iter().copied().map(masked));
        self.shape_number = self.shapes.get(&self.shape).copied();
        if self.shape_number.is_none() && self.roots.len() < MOST_SHAPES && state.len() <= LONGEST_STATE {
            self.shape_number = Some(*self.shapes.entry(self.shape.clone()).or_insert(self.roots.len()));
            self.roots.push(Roots::default());
        }
    }

    #[inline(always)]
    fn root(&mut self, rules: &CompiledRules, hook: Option<PlayHook>, side: Side) -> Option<u32> {
        let root = &mut self.roots[self.shape_number?][side][hook.map_or(LISTING, |hook| hook as usize)];
        if root.is_none() {
            *root = self.runner.add_hook(rules, hook, side, &self.shape);
        }
        *root
    }

    /// Each recording of a list goes through all of it, so it pays to meet many of its branches at once.
    fn prime(&mut self, rules: &CompiledRules, routine: u32) {
        let (area, mut registers) = (rules.size.area(), self.frames[0].clone());
        for &piece in &rules.pieces[..2] {
            registers[..area].fill(piece);
            self.runner.record(rules, routine, Mode::Priming, (&registers, &self.store), area + self.shape.len());
        }
    }

    /// A hook's first answer, if it has one.
    #[inline]
    pub fn ask(&mut self, rules: &CompiledRules, hook: PlayHook, side: Side) -> Option<Option<Tagged>> {
        let routine = self.root(rules, Some(hook), side)?;
        Some(self.walk(rules, routine, Mode::Hook, Wanted::First, 0)?.then(|| self.found.state[0]))
    }

    /// Lists the candidates, which include every legal move, and gives their number.
    pub fn list(&mut self, rules: &CompiledRules, side: Side) -> Option<usize> {
        let is_new = self.roots[self.shape_number?][side][LISTING].is_none();
        let routine = self.root(rules, None, side)?;
        if is_new && rules.size.area() >= LARGE_BOARD {
            self.prime(rules, routine);
        }
        self.walk(rules, routine, Mode::Candidates, Wanted::Sole, 0).map(|_| self.listed.count)
    }

    #[inline]
    pub fn candidate(&self, place: usize) -> (Move, MoveId) {
        let Listed { candidate, id, .. } = self.listed.moves[place];
        (self.runner.candidates[candidate as usize].played, id as MoveId)
    }

    /// The first of the candidates from `from` up to `place` that is the same move as that one.
    pub fn twin(&self, from: usize, place: usize) -> Option<usize> {
        let id = self.listed.moves[place].id;
        (from..place)
            .find(|&other| self.listed.moves[other].id == id && self.candidate(other).0 == self.candidate(place).0)
    }

    /// Whether a candidate is legal. If so, what it does is `found`.
    #[inline]
    pub fn try_candidate(&mut self, rules: &CompiledRules, place: usize, wanted: Wanted) -> Option<bool> {
        let Listed { candidate, saved, .. } = self.listed.moves[place];
        let Candidate { routine, registers, .. } = &self.runner.candidates[candidate as usize];
        for (&register, &word) in registers.iter().zip(&self.listed.saved[saved as usize..]) {
            self.frames[0][usize::from(register)] = word;
        }
        let routine = *routine;
        self.walk(rules, routine, Mode::Effect, wanted, 0).or_else(|| {
            self.runner.interpret(rules, routine, (&self.frames[0], &self.store), Some((&mut self.found, wanted)))
        })
    }

    /// Tries every candidate that has been listed, and shows `each` those that are legal.
    #[inline]
    pub fn try_all(&mut self, rules: &CompiledRules, mut each: impl FnMut(Move, MoveId, &Found)) -> Option<()> {
        let recalls = self.listed.count >= MANY_CANDIDATES;
        if recalls {
            self.recall.update(&self.frames[0][..rules.size.area() + self.shape.len()]);
        }
        for place in 0..self.listed.count {
            let ((played, id), number) = (self.candidate(place), self.listed.moves[place].candidate as usize);
            let (is_legal, found) = match self.recall.get(number) {
                Some((is_legal, found)) if recalls => (*is_legal, found),
                _ => {
                    let is_legal = self.try_candidate(rules, place, Wanted::Sole)?;
                    if recalls {
                        self.recall.keep(&self.runner, number, is_legal, &self.found);
                    }
                    (is_legal, &self.found)
                }
            };
            if is_legal {
                each(played, id, found);
            }
        }
        Some(())
    }

    /// Whether the routine has an answer. It records the path first, if that is new.
    #[inline(always)]
    fn walk(&mut self, rules: &CompiledRules, routine: u32, mode: Mode, wanted: Wanted, depth: usize) -> Option<bool> {
        let collected = self.store.collected.len();
        let follow = |graphs: &mut Self| {
            let found = match mode {
                Mode::Candidates => graphs.follow::<true>(rules, routine, mode, wanted, depth),
                _ => graphs.follow::<false>(rules, routine, mode, wanted, depth),
            };
            // A path can end inside a `findall/3`.
            graphs.store.collected.truncate(collected);
            found
        };
        follow(self)?.or_else(|| {
            let inputs = rules.size.area() + self.shape.len();
            self.runner.record(rules, routine, mode, (&self.frames[depth], &self.store), inputs)?;
            follow(self)?
        })
    }

    /// The inner `None` is a path that no run has taken.
    fn follow<const LISTS: bool>(
        &mut self,
        rules: &CompiledRules,
        routine: u32,
        mode: Mode,
        wanted: Wanted,
        depth: usize,
    ) -> Option<Option<bool>> {
        if LISTS {
            self.listed.count = 0;
            self.listed.saved.clear();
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
                if LISTS {
                    at = self.listed.pass_tests(nodes, registers, at);
                }
                while let &Decision { op: Op::Equal(register, word), next } = &nodes[at as usize] {
                    at = branch(registers[usize::from(register)] == word, next);
                }
                // Hidden from the optimiser, which would fold the commonest cases into one slow jump table.
                let Decision { op, next } = std::hint::black_box(&nodes[at as usize]);
                if let Op::Sum { .. } = op {
                    self.store.perform(op, registers)?;
                    at = next[1];
                    continue;
                }
                let op = std::hint::black_box(op);
                let passes = match *op {
                    Op::Switch(register) => {
                        let (node, link) = case_of(at, registers[usize::from(register)]);
                        at = nodes[node as usize].next[link];
                        continue;
                    }
                    Op::Candidate { number, id, keeps_registers } => {
                        let kept =
                            if keeps_registers { &self.runner.candidates[number as usize].registers[..] } else { &[] };
                        self.listed.add(number, id, kept, registers);
                        true
                    }
                    Op::Answer(_) if mode == Mode::Condition => return Some(Some(true)),
                    Op::Answer(_) if has_answer => return None,
                    Op::Answer(answer) => {
                        read(&self.runner.yields[answer as usize], rules, registers, &mut self.found)?;
                        has_answer = true;
                        if wanted == Wanted::First {
                            return Some(Some(true));
                        }
                        true
                    }
                    Op::Call { routine, board } => break ((routine, board), *next),
                    Op::Stop | Op::Equal(..) => return ending(next[0], has_answer),
                    Op::Compare(..) | Op::Collect { .. } | Op::Close { .. } | Op::Split { .. } | Op::Length { .. } => {
                        self.store.perform(op, registers)?
                    }
                    _ => self.store.perform_in(&rules.program, &tape.boards, op, registers, depth == 0)?,
                };
                at = branch(passes, *next);
            };
            at = next[usize::from(self.call(rules, call, depth)?)];
        }
    }

    fn call(&mut self, rules: &CompiledRules, (routine, board): (u32, u32), depth: usize) -> Option<bool> {
        let ([caller, callee], area) = (self.frames.get_disjoint_mut([depth, depth + 1]).ok()?, rules.size.area());
        if callee.len() < self.runner.tape().width {
            callee.resize(self.runner.tape().width, SOME_NUMBER);
        }
        self.runner.tape().boards[board as usize].write(caller, area, callee);
        self.walk(rules, routine, Mode::Condition, Wanted::First, depth + 1)
            .or_else(|| self.runner.interpret(rules, routine, (&self.frames[depth + 1], &self.store), None))
    }
}

#[inline(always)]
fn masked(word: Tagged) -> Tagged {
    if word.as_integer().is_some() { SOME_NUMBER } else { word }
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
    let value = |operand| value(operand, registers);
    found.changes.clear();
    if answer.board.first > 0 {
        let (old, new) = (&registers[..rules.size.area()], &registers[answer.board.first..]);
        for (first, (old, new)) in (0..).step_by(64).zip(old.chunks(64).zip(new.chunks(64))) {
            let mut changed = old.iter().zip(new).rfold(0_u64, |bits, (old, new)| bits << 1 | u64::from(old != new));
            while changed != 0 {
                let place = changed.trailing_zeros() as u16;
                found.changes.push((first + place, *rules.piece_numbers.get(&new[usize::from(place)])?));
                changed &= changed - 1;
            }
        }
    }
    for &(cell, operand) in &answer.board.changes {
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
