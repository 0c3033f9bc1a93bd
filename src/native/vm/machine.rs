//! Running a [`Bytecode`]: calls, choices and cuts, within a bound on steps and memory.

use std::num::NonZeroU64;

use rustc_hash::FxHashMap;

use super::bytecode::{ANSWER, Bytecode, CUT_SLOT, CallKey, FAIL, FIRST_SLOT, Instruction, LIST_KEY, Template};
use super::flood::Floods;
use super::formula::{ALWAYS, Condition, NEVER};
use super::heap::{Halt, Heap, Heights, LARGEST};
use super::tape::fingerprint;
use super::term::{Array, Functor, NIL, Tagged, TermView};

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

/// A `findall/3` under way.
#[derive(Debug, Clone, Copy)]
struct Bag {
    start: usize,
    count: usize,
    kept: usize,
    conditions: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Vm {
    pub heap: Heap,
    pub arguments: Vec<Tagged>,
    pub steps_left: u64,
    pub floods: Floods,
    /// Whether a call with these small arguments succeeds, by procedure.
    pub remembered: FxHashMap<CallKey, Option<bool>>,
    /// The same for calls on the board, which is forgotten when that changes.
    pub recent: Vec<(CallKey, Option<bool>)>,
    pub board: Option<Tagged>,
    /// How many calls are being answered whole, each inside the last.
    pub nesting: usize,
    /// By instruction, if not empty: how often it has run, with all that it called outside the game's file.
    pub costs: Vec<u64>,
    choices: Vec<ChoicePoint>,
    saved: Vec<Tagged>,
    bags: Vec<Bag>,
    collected: Vec<Tagged>,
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
        let (marks, base, saved, bags, collected) =
            (self.heap.marks(), self.choices.len(), self.saved.len(), self.bags.len(), self.collected.len());
        let (mut next, is_watched) = (start(self), self.heap.tape.is_some() || !self.costs.is_empty());
        while if is_watched { self.run::<true>(program, base, next) } else { self.run::<false>(program, base, next) }
            && each(self)
        {
            next = None;
        }
        self.heap.go_back(marks);
        self.choices.truncate(base);
        self.saved.truncate(saved);
        self.bags.truncate(bags);
        self.collected.truncate(collected);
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
                    let procedure = procedure
                        .or_else(|| self.callee(program))
                        .filter(|&found| program.procedures[found].is_remembered);
                    let known = procedure.and_then(|procedure| match WATCHED && self.heap.tape.is_some() {
                        true => self.record_condition(program, procedure),
                        false => self.recall(program, procedure, 1),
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
                    self.bags.push(Bag {
                        start: self.collected.len(),
                        count: 0,
                        kept: self.heap.words.len(),
                        conditions: self.heap.conditions.len(),
                    });
                    Some(on)
                }
                Instruction::Collect(item) => {
                    self.collect(item, slots);
                    None
                }
                Instruction::CloseBag(items) => self
                    .close_bag()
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
        let terms = [&words[tape.run.base..], &self.saved, &self.collected, difs.as_flattened()];
        let terms = terms.into_iter().flat_map(|terms| terms.iter().map(|term| term.0).chain([terms.len() as u64]));
        let choices = self.choices.iter().flat_map(|choice| {
            let [kind, procedure, round] = match choice.retry {
                Retry::Code => [0; 3],
                Retry::Clause(procedure, place) => [1, procedure, place],
                Retry::BuiltIn(procedure, round) => [2, procedure, round],
            };
            let own = [kind, procedure, round, choice.saved].map(u64::from);
            own.into_iter().chain(choice.marks.words()).chain([choice.then.0.get()])
        });
        let bags = self.bags.iter().flat_map(|bag| [bag.start, bag.count, bag.kept].map(|part| part as u64));
        let counts = [tape.run.routine, trail.len(), self.choices.len(), self.bags.len()].map(|count| count as u64);
        let state = fingerprint(
            counts.into_iter().chain(trail.iter().map(|&at| at.into())).chain(choices).chain(bags).chain(terms),
        );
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
            && let Some(succeeds) = self.recall(program, procedure, 2)
        {
            return succeeds.then_some(then);
        }
        self.call_plainly(program, procedure, then)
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
        let marks = self.heap.marks();
        let primitive = program.procedures[procedure].built_in?;
        let recorded = if self.heap.tape.is_some() { self.record_primitive(program, primitive) } else { None };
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

    #[inline(always)]
    fn collect(&mut self, item: &Template, frame: usize) {
        let term = self.heap.build(item, frame);
        match self
            .bags
            .last_mut()
            .filter(|bag| bag.conditions == self.heap.conditions.len() && self.collected.len() < LARGEST)
        {
            Some(bag) => {
                let (mut variables, first) = (vec![], self.collected.len());
                self.heap.pack(term, bag.kept, &mut variables, &mut self.collected);
                self.heap.reveal_sums(&mut self.collected[first..]);
                bag.count += 1;
                // A copy would need the constraints too.
                _ = !variables.is_empty() && !self.heap.difs.is_empty() && self.heap.stop();
            }
            // The list would have a different length on different boards.
            None => _ = self.heap.stop(),
        }
    }

    fn close_bag(&mut self) -> Option<Tagged> {
        let Bag { start, count, conditions, .. } = self.bags.pop()?;
        if conditions != self.heap.conditions.len() {
            return self.heap.stop().then_some(NIL);
        }
        let (first, mut packed, mut is_flat) = (self.heap.variables(count), self.collected[start..].iter(), true);
        for address in first..first + count {
            self.heap.words[address] = self.heap.unpack(&mut packed, &mut vec![]);
            is_flat &= self.heap.words[address].is_flat();
        }
        self.collected.truncate(start);
        Some(Tagged::array(Array { start: first, length: count, is_flat }))
    }
}
