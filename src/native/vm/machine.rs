//! Running a [`Bytecode`]: calls, choices and cuts, within a bound on steps and memory.

use std::num::NonZeroU64;

use super::bags::Bags;
use super::bytecode::{ANSWER, Bytecode, CUT_SLOT, FAIL, FIRST_SLOT, Instruction, LIST_KEY, Template};
use super::flood::Floods;
use super::formula::{ALWAYS, Condition, NEVER};
use super::heap::{Halt, Heap, Heights, LARGEST};
use super::memo::{Answers, Memo};
use super::tape::fingerprint;
use super::term::{Functor, NIL, Tagged, TermView};

/// For one question: about what Scryer does in the time that a rule is given.
pub const STEPS: u64 = 10_000_000;

/// Where to go on: a place in the code, and a frame. As one word, it stays in a register.
#[derive(Debug, Clone, Copy)]
pub struct Continuation(NonZeroU64);

impl Continuation {
    const TOP_BIT: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

    #[inline(always)]
    fn new(at: usize, frame: usize) -> Self {
        Self(Self::TOP_BIT | (frame as u64) << 32 | at as u64)
    }

    #[inline(always)]
    pub fn of(word: u64) -> Option<Self> {
        NonZeroU64::new(word).map(Self)
    }

    #[inline(always)]
    pub fn parts(self) -> (usize, usize) {
        (self.0.get() as u32 as usize, (self.0.get() << 1 >> 33) as usize)
    }
}

/// What a built-in did.
pub enum Solved {
    Failed,
    Done,
    /// It has an answer, and may have more if it is called again with this number.
    More(usize),
    /// It has none yet, but may have one if it is called again so.
    NotYet(usize),
    /// Its clauses must answer.
    Declined,
}

impl From<bool> for Solved {
    #[inline(always)]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Done } else { Self::Failed }
    }
}

#[derive(Debug, Clone, Copy)]
enum Retry {
    Code,
    Clause(u32, u32),
    BuiltIn(u32, u32),
    Answers(Answers),
}

#[derive(Debug, Clone, Copy)]
struct ChoicePoint {
    retry: Retry,
    then: Continuation,
    marks: Heights,
    saved: u32,
    /// On all boards at once, a cut removes a choice only where its own conditions hold.
    only: Condition,
}

#[derive(Debug, Clone, Default)]
pub struct Vm {
    pub heap: Heap,
    pub arguments: Vec<Tagged>,
    pub steps_left: u64,
    pub floods: Floods,
    pub memo: Memo,
    pub board: Option<Tagged>,
    /// How many calls are being answered whole, each inside the last.
    pub nesting: usize,
    /// By instruction, if not empty: how often it has run, with all that it called outside the game's file.
    pub costs: Vec<u64>,
    choices: Vec<ChoicePoint>,
    saved: Vec<Tagged>,
    bags: Bags,
}

impl Vm {
    /// Calls `procedure` on `self.arguments`, and `each` at every answer until it gives false.
    #[inline]
    pub fn solve(&mut self, program: &Bytecode, procedure: usize, each: impl FnMut(&mut Self) -> bool) {
        self.solve_from(program, |vm| vm.call_plainly(program, procedure, Continuation::new(ANSWER, 0)), each);
    }

    /// The same from wherever `start` leads.
    #[inline(always)]
    pub fn solve_from(
        &mut self,
        program: &Bytecode,
        start: impl FnOnce(&mut Self) -> Option<Continuation>,
        mut each: impl FnMut(&mut Self) -> bool,
    ) {
        let (marks, base, saved, bags) = (self.heap.marks(), self.choices.len(), self.saved.len(), self.bags.heights());
        let (mut next, is_watched) = (start(self), self.heap.tape.is_some() || !self.costs.is_empty());
        while if is_watched { self.run::<true>(program, base, next) } else { self.run::<false>(program, base, next) }
            && each(self)
        {
            next = None;
        }
        self.heap.go_back(marks);
        self.choices.truncate(base);
        self.saved.truncate(saved);
        self.bags.go_back(bags);
    }

    pub fn is_collecting(&self) -> bool {
        !self.bags.is_empty()
    }

    /// True at an answer, or where a recording pauses. Without a place to start from, it looks for the next.
    fn run<const WATCHED: bool>(&mut self, program: &Bytecode, base: usize, mut next: Option<Continuation>) -> bool {
        loop {
            let Some(here) = next else {
                if self.heap.halt.is_some() || self.choices.len() == base {
                    return false;
                }
                if WATCHED {
                    _ = self.join_paths();
                }
                next = self.retry(program);
                continue;
            };
            if WATCHED && let Some(is_paused) = self.watch(program, here) {
                return is_paused;
            }
            let (at, slots) = here.parts();
            let (on, to) = (Continuation(here.0.saturating_add(1)), |at: usize| Continuation::new(at, slots));
            next = match &program.code[at] {
                Instruction::Answer => return true,
                Instruction::Fail => None,
                Instruction::Return => NonZeroU64::new(self.heap.words[slots].0).map(Continuation),
                Instruction::Call(procedure, arguments) => {
                    self.load(arguments, slots);
                    self.call(program, *procedure, on)
                }
                Instruction::Pick(pick) => match self.heap.picked(pick, slots) {
                    Some(item) => {
                        (self.heap.matches(&pick.item, slots, item) && self.heap.keeps_difs()).then(|| to(at + 2))
                    }
                    None => Some(on),
                },
                Instruction::CallTerm(arguments) => {
                    self.load(arguments, slots);
                    self.callee(program).and_then(|procedure| self.call(program, procedure, on))
                }
                Instruction::Unify(a, b) => {
                    let term = self.heap.build(a, slots);
                    (self.heap.matches(b, slots, term) && self.heap.keeps_difs()).then_some(on)
                }
                Instruction::Is(result, sum) => {
                    let residual =
                        if WATCHED && self.heap.tape.is_some() { self.heap.residual(&sum.quick, slots) } else { None };
                    let term = residual.or_else(|| self.heap.evaluate(&program.atoms, sum, slots));
                    term.filter(|&term| self.heap.matches(result, slots, term) && self.heap.keeps_difs()).map(|_| on)
                }
                Instruction::Compare(orders, sides, otherwise)
                    if WATCHED
                        && self.heap.tape.is_some()
                        && let Some(passes) =
                            self.heap.compare_residuals(*orders, [&sides[0].quick, &sides[1].quick], slots) =>
                {
                    Some(if passes { on } else { to(*otherwise) })
                }
                Instruction::Compare(orders, sides, otherwise) => self
                    .heap
                    .order(&program.atoms, sides, slots)
                    .map(|order| if orders[(order as i8 + 1) as usize] { on } else { to(*otherwise) }),
                Instruction::Same(wanted, a, b, otherwise) => {
                    let (a, b) = (self.heap.build(a, slots), self.heap.build(b, slots));
                    let same = self.heap.same(a, b);
                    self.fork(if *wanted { same } else { !same }, on, to(*otherwise))
                }
                Instruction::Known(..) if self.heap.supposed.is_some() => Some(on),
                Instruction::Known(procedure, arguments, places) => {
                    self.load(arguments, slots);
                    let procedure = procedure.or_else(|| self.callee(program));
                    let known = procedure.and_then(|procedure| match WATCHED && self.heap.tape.is_some() {
                        true => self.record_condition(program, procedure),
                        false => self.recall(program, procedure),
                    });
                    Some(known.map_or(on, |succeeds| to(places[usize::from(!succeeds)])))
                }
                Instruction::Try(otherwise) => {
                    self.leave_choice(Retry::Code, to(*otherwise), self.heap.marks());
                    Some(on)
                }
                Instruction::Jump(at) => Some(to(*at)),
                Instruction::Mark(slot) => {
                    let height = Tagged::integer(self.choices.len() as i64);
                    // A mark that outlived its branch would keep paths from joining.
                    if WATCHED {
                        _ = self.heap.bind(slots + slot, height)
                    } else {
                        self.heap.words[slots + slot] = height
                    }
                    Some(on)
                }
                Instruction::Cut(slot) => {
                    self.cut((self.heap.words[slots + slot].0 >> 3) as usize);
                    Some(on)
                }
                Instruction::OpenBag => {
                    self.bags.open(&self.heap);
                    Some(on)
                }
                Instruction::Collect(item) => {
                    let item = self.heap.build(item, slots);
                    self.bags.collect(&mut self.heap, item);
                    None
                }
                Instruction::CloseBag(items) => self
                    .bags
                    .close(&mut self.heap)
                    .filter(|&list| self.heap.matches(items, slots, list) && self.heap.keeps_difs())
                    .map(|_| on),
            };
            if next.is_none()
                && let Some(Halt::Needs(cell)) = self.heap.halt
            {
                next = self.try_each_piece(cell, here);
            }
        }
    }

    /// `Some` ends the run, as if at an answer if it is true.
    fn watch(&mut self, program: &Bytecode, here: Continuation) -> Option<bool> {
        if !self.costs.is_empty() {
            let callers = std::iter::successors(Some(here), |own| Continuation::of(self.heap.words[own.parts().1].0));
            let places = callers.map(|own| own.parts().0).take_while(|&at| at > FAIL);
            let own = places.take(64).find(|&at| program.owner(at).is_some());
            self.costs[own.unwrap_or(ANSWER)] += 1;
        }
        if self.heap.tape.as_ref()?.run.is_given_up {
            return Some(self.heap.stop());
        }
        self.should_pause(program, here).then_some(())?;
        self.heap.tape.as_mut()?.run.paused_at = Some(here.0.get());
        Some(true)
    }

    /// Before a choice is taken up. All that the machine will do from here follows from what is hashed.
    fn join_paths(&mut self) -> Option<()> {
        self.heap.tape.as_mut()?.backtrack().then_some(())?;
        self.heap.go_back(self.choices.last()?.marks);
        let Heap { words, trail, difs, tape, .. } = &mut self.heap;
        let tape = tape.as_mut()?;
        let mut control = Vec::with_capacity(8 * self.choices.len() + trail.len() + 16);
        control.extend([tape.run.routine, trail.len(), self.choices.len()].map(|count| Tagged(count as u64)));
        control.extend(trail.iter().map(|&address| Tagged(address.into())));
        for ChoicePoint { retry, then, marks, saved, .. } in &self.choices {
            let [kind, procedure, round] = match *retry {
                Retry::Code => [0; 3],
                Retry::Clause(procedure, place) => [1, procedure, place],
                Retry::BuiltIn(procedure, round) => [2, procedure, round],
                Retry::Answers(Answers { first, end }) => [3, first, end],
            };
            let ([lower, upper], pair) = (marks.words(), |a: u32, b: u32| u64::from(a) << 32 | u64::from(b));
            control.extend([pair(kind, *saved), pair(procedure, round), lower, upper, then.0.get()].map(Tagged));
        }
        control.extend(self.bags.words(tape.run.length).map(Tagged));
        let state = fingerprint([&control[..], &words[tape.run.base..], &self.saved, difs.as_flattened()]);
        tape.hashed += (words.len() - tape.run.base) as u64;
        tape.join(state);
        Some(())
    }

    #[inline(always)]
    fn load(&mut self, arguments: &[Template], frame: usize) {
        self.arguments.resize(arguments.len(), NIL);
        for (loaded, argument) in self.arguments.iter_mut().zip(arguments) {
            *loaded = self.heap.build(argument, frame);
        }
    }

    /// Spreads the goal in the first argument over the arguments.
    pub fn callee(&mut self, program: &Bytecode) -> Option<usize> {
        let (name, own) = match self.arguments[0].view() {
            TermView::Atom(name) => (name, 0..0),
            TermView::Compound(address) => {
                let Functor { name, arity } = Functor::of(self.heap.words[address]);
                (name, address + 1..address + 1 + arity)
            }
            _ => (u32::MAX, 0..0),
        };
        if own.is_empty() {
            self.arguments.remove(0);
        } else {
            self.arguments[0] = self.heap.at(own.start);
            own.zip(0..).skip(1).for_each(|(address, place)| self.arguments.insert(place, self.heap.at(address)));
        }
        let found = program.callable.get(&Functor { name, arity: self.arguments.len() }).copied();
        found.or_else(|| self.heap.stop().then_some(0))
    }

    #[inline(always)]
    fn call(&mut self, program: &Bytecode, procedure: usize, then: Continuation) -> Option<Continuation> {
        if self.heap.supposed.is_some() {
            return self.call_merging(program, procedure, then);
        }
        if program.procedures[procedure].is_remembered
            && self.heap.tape.is_none()
            && let Some(answers) = self.recall_answers(program, procedure)
        {
            return self.try_answers(answers, then);
        }
        self.call_plainly(program, procedure, then)
    }

    /// The arguments are the variables that the answers bind.
    #[inline(always)]
    fn try_answers(&mut self, Answers { first, end }: Answers, then: Continuation) -> Option<Continuation> {
        (first < end).then_some(())?;
        if first + 1 < end {
            self.leave_choice(Retry::Answers(Answers { first: first + 1, end }), then, self.heap.marks());
        }
        self.bind_answer(first);
        self.take_steps(1).then_some(then)
    }

    #[inline(always)]
    pub fn call_plainly(&mut self, program: &Bytecode, procedure: usize, then: Continuation) -> Option<Continuation> {
        if let Some((slots, body)) = program.procedures[procedure].only_rule {
            let frame = self.heap.variables(slots);
            let words = &mut self.heap.words[frame..];
            (words[0], words[CUT_SLOT]) = (Tagged(then.0.get()), Tagged::integer(self.choices.len() as i64));
            words[FIRST_SLOT..].iter_mut().zip(&self.arguments).for_each(|(word, argument)| *word = *argument);
            self.take_steps(1).then(|| Continuation::new(body, frame))
        } else if program.procedures[procedure].built_in.is_some() {
            self.try_built_in(program, procedure, 0, then)
        } else {
            self.try_clauses(program, procedure, 0, then)
        }
    }

    #[inline(always)]
    pub fn take_steps(&mut self, steps: u64) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        (self.steps_left > 0 && self.heap.words.len() < LARGEST) || self.heap.stop()
    }

    fn try_built_in(
        &mut self,
        program: &Bytecode,
        procedure: usize,
        round: usize,
        then: Continuation,
    ) -> Option<Continuation> {
        let before = self.heap.marks();
        let primitive = program.procedures[procedure].built_in?;
        let recorded = if self.heap.tape.is_some() { self.record_primitive(program, primitive, round) } else { None };
        // The lists that a recording has spelt out for the arguments must last until the call's last answer.
        let marks = if recorded.is_some() { before } else { self.heap.marks() };
        match recorded.unwrap_or_else(|| self.built_in(program, primitive, round)) {
            Solved::NotYet(round) => {
                self.leave_choice(Retry::BuiltIn(procedure as u32, round as u32), then, marks);
                return None;
            }
            Solved::Failed => {
                self.heap.go_back(marks);
                return None;
            }
            Solved::Done => {}
            Solved::More(round) => self.leave_choice(Retry::BuiltIn(procedure as u32, round as u32), then, marks),
            Solved::Declined => return self.try_clauses(program, procedure, 0, then),
        }
        (self.take_steps(1) && self.heap.halt.is_none() && self.heap.keeps_difs()).then_some(then)
    }

    fn try_clauses(
        &mut self,
        program: &Bytecode,
        procedure: usize,
        from: usize,
        then: Continuation,
    ) -> Option<Continuation> {
        let clauses = &program.procedures[procedure].clauses;
        let key = self.arguments.first().and_then(|first| match first.view() {
            TermView::Atom(_) | TermView::Integer(_) => Some(*first),
            TermView::Pair(_) | TermView::Array(_) => Some(LIST_KEY),
            TermView::Compound(address) => Some(self.heap.words[address]),
            _ => None,
        });
        let next_fit = |from: usize| {
            (from..clauses.len())
                .find(|&place| key.is_none() || clauses[place].key.is_none() || clauses[place].key == key)
        };
        let (marks, height, mut place) = (self.heap.marks(), self.choices.len(), next_fit(from)?);
        while self.take_steps(1) {
            let (clause, later) = (&clauses[place], next_fit(place + 1));
            let frame = self.heap.variables(clause.slots);
            if clause.head.iter().zip(&self.arguments).all(|(pattern, &term)| self.heap.matches(pattern, frame, term))
                && self.heap.keeps_difs()
            {
                if let Some(later) = later {
                    self.leave_choice(Retry::Clause(procedure as u32, later as u32), then, marks);
                }
                let Some(body) = clause.body else { return Some(then) };
                self.heap.words[frame] = Tagged(then.0.get());
                self.heap.words[frame + CUT_SLOT] = Tagged::integer(height as i64);
                return Some(Continuation::new(body, frame));
            }
            self.heap.go_back(marks);
            place = later?;
        }
        None
    }

    #[inline(always)]
    fn leave_choice(&mut self, retry: Retry, then: Continuation, marks: Heights) {
        self.choices.push(ChoicePoint { retry, then, marks, saved: self.saved.len() as u32, only: ALWAYS });
        if !matches!(retry, Retry::Code) {
            self.saved.extend(self.arguments.iter().copied());
        }
    }

    fn retry(&mut self, program: &Bytecode) -> Option<Continuation> {
        let ChoicePoint { retry, then, marks, saved, only } = self.choices.pop()?;
        self.heap.go_back(marks);
        self.arguments.clear();
        self.arguments.extend(self.saved[saved as usize..].iter().copied());
        self.saved.truncate(saved as usize);
        match retry {
            _ if !self.heap.suppose(only) => None,
            Retry::Code => Some(then),
            Retry::Clause(procedure, place) => self.try_clauses(program, procedure as usize, place as usize, then),
            Retry::BuiltIn(procedure, round) => self.try_built_in(program, procedure as usize, round as usize, then),
            Retry::Answers(answers) => self.try_answers(answers, then),
        }
    }

    #[inline(always)]
    fn cut(&mut self, height: usize) {
        let mut height = height.min(self.choices.len());
        if let Some(supposed) = &mut self.heap.supposed {
            while let Some(choice) = self
                .choices
                .get_mut(height)
                .filter(|choice| (choice.marks.conditions as usize) < self.heap.conditions.len())
            {
                let since =
                    supposed.formulas.all(self.heap.conditions[choice.marks.conditions as usize..].iter().copied());
                choice.only = supposed.formulas.all([choice.only, !since]);
                self.steps_left = self.steps_left.saturating_sub(supposed.formulas.parts(choice.only).len() as u64);
                height += 1;
            }
        }
        if let Some(lowest) = self.choices.get(height) {
            self.saved.truncate(lowest.saved as usize);
            self.choices.truncate(height);
        }
    }

    /// Goes one way where `condition` holds, and the other elsewhere.
    #[inline(always)]
    fn fork(&mut self, condition: Condition, then: Continuation, otherwise: Continuation) -> Option<Continuation> {
        if condition == ALWAYS || condition == NEVER {
            return Some(if condition == ALWAYS { then } else { otherwise });
        }
        if otherwise.parts().0 != FAIL {
            self.choices.push(ChoicePoint {
                retry: Retry::Code,
                then: otherwise,
                marks: self.heap.marks(),
                saved: self.saved.len() as u32,
                only: !condition,
            });
        }
        self.heap.suppose(condition).then_some(then)
    }

    /// Runs the instruction at `again` once for each piece that `cell` may hold.
    #[cold]
    fn try_each_piece(&mut self, cell: usize, again: Continuation) -> Option<Continuation> {
        let marks = self.heap.marks();
        self.heap.halt = Some(Halt::Stuck);
        let supposed = self.heap.supposed.as_mut().filter(|supposed| cell < supposed.cells)?;
        for piece in 0..supposed.pieces.len() {
            // A piece that an earlier goal has ruled out might be an error here.
            let given = |&condition| supposed.formulas.given(condition, [cell, piece], 3, &mut self.steps_left);
            if self.heap.conditions.iter().map(given).any(|holds| holds == Some(false)) {
                continue;
            }
            let only = supposed.formulas.holds(cell, piece);
            self.choices.push(ChoicePoint {
                retry: Retry::Code,
                then: again,
                marks,
                saved: self.saved.len() as u32,
                only,
            });
        }
        self.heap.halt = None;
        self.take_steps(1);
        None
    }
}
