//! Calls that are answered whole before the caller goes on.

use super::bytecode::{Bytecode, UNREAD};
use super::formula::Condition;
use super::machine::{Continuation, Solved, Vm};
use super::memo::{Answers, CallKey, LONGEST_KEY, Memo};
use super::term::{Array, Functor, MINUS, NIL, Tagged, TermView};

/// Each takes some of the thread's stack.
const DEEPEST: usize = 48;
const MOST_REMEMBERED: usize = 1 << 17;
const MOST_RECENT: usize = 16;
/// Of one call.
const MOST_ANSWERS: usize = 128;
const MOST_VARIABLES: usize = 4;
/// Of all answers.
const MOST_WORDS: usize = 1 << 20;
/// In steps.
const LONGEST_CALL: u64 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    First,
    All,
}

#[derive(Clone, Copy)]
struct Key {
    call: CallKey,
    length: usize,
    is_about_board: bool,
    variables: [Tagged; MOST_VARIABLES],
    count: usize,
}

impl Key {
    #[inline(always)]
    fn new(procedure: usize, wanted: Wanted) -> Self {
        let mut call = [0; LONGEST_KEY];
        call[0] = 2 * procedure as u64 + wanted as u64 + 1;
        Self { call, length: 1, is_about_board: false, variables: [NIL; MOST_VARIABLES], count: 0 }
    }

    /// `None` if there is no room. A variable is known by the order in which it is first met.
    #[inline(always)]
    fn add(&mut self, mut word: Tagged) -> Option<()> {
        if word.is_variable() {
            let place = self.variables[..self.count].iter().position(|&known| known == word).unwrap_or(self.count);
            *self.variables.get_mut(place)? = word;
            (word, self.count) = (Tagged::variable(place + 1), self.count.max(place + 1));
        }
        *self.call.get_mut(self.length)? = word.0;
        self.length += 1;
        Some(())
    }
}

impl Vm {
    /// `None` unless the argument is small, or the board.
    #[inline(always)]
    fn extend_key(&self, key: &mut Key, argument: Tagged) -> Option<()> {
        match argument.view() {
            _ if argument.is_flat() || argument.is_variable() => key.add(argument),
            TermView::Compound(address) => {
                let functor = self.heap.words[address];
                key.add(functor)?;
                let mut parts = (1..Functor::of(functor).arity + 1).map(|place| self.heap.at(address + place));
                parts.try_for_each(|part| (part.is_constant() || part.is_variable()).then(|| key.add(part))?)
            }
            _ if Some(argument) == self.board => {
                key.is_about_board = true;
                key.add(argument)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn key(&self, procedure: usize, wanted: Wanted, arguments: &[Tagged]) -> Option<Key> {
        let mut key = Key::new(procedure, wanted);
        arguments.iter().try_for_each(|&argument| self.extend_key(&mut key, argument))?;
        Some(key)
    }

    #[inline(always)]
    fn answers(&mut self, program: &Bytecode, procedure: usize, wanted: Wanted, key: &Key) -> Option<Answers> {
        // A constraint on a variable could change which clause a cut commits to.
        (key.count == 0 || (wanted == Wanted::All && !key.is_about_board && self.heap.difs.is_empty())).then_some(())?;
        let known = match key.is_about_board {
            true => self.memo.recent.iter().find(|(own, _)| *own == key.call).map(|&(_, known)| known),
            false => self.memo.lasting.get(&key.call).copied(),
        };
        known.unwrap_or_else(|| self.learn(program, procedure, wanted, key))
    }

    /// Whether a call succeeds, if its arguments are small and bound, or the board.
    #[inline]
    pub fn recall(&mut self, program: &Bytecode, procedure: usize) -> Option<bool> {
        program.procedures[procedure].is_remembered.then_some(())?;
        let key = self.key(procedure, Wanted::First, &self.arguments)?;
        self.answers(program, procedure, Wanted::First, &key).map(|answers| answers.end > 0)
    }

    /// All the answers of such a call, or of one with variables that cannot see the board. Those become the arguments.
    #[inline]
    pub fn recall_answers(&mut self, program: &Bytecode, procedure: usize) -> Option<Answers> {
        let key = self.key(procedure, Wanted::All, &self.arguments)?;
        let answers = self.answers(program, procedure, Wanted::All, &key)?;
        self.arguments.clear();
        key.variables[..key.count].iter().for_each(|&variable| self.arguments.push(variable));
        Some(answers)
    }

    #[inline(always)]
    pub fn bind_answer(&mut self, answer: u32) {
        if !self.arguments.is_empty() {
            let mut packed = self.memo.words[self.memo.starts[answer as usize] as usize..].iter();
            let mut variables = vec![];
            for &variable in &self.arguments {
                let term = self.heap.unpack(&mut packed, &mut variables);
                self.heap.unify(variable, term);
            }
        }
    }

    /// `partition/4`, where the test's answer for every item can be recalled.
    pub fn partition(&mut self, program: &Bytecode, given @ [_, items, passed, failed]: [Tagged; 4]) -> Option<Solved> {
        let items = self.heap.array(items).filter(|items| items.length > 0 && self.heap.is_concrete())?;
        self.arguments.truncate(2);
        let lists = self.sift(program, items);
        self.arguments.clear();
        self.arguments.extend(given);
        let [yes, no] = lists?;
        Some(
            (self.take_steps(items.length as u64) && self.heap.unify(passed, yes) && self.heap.unify(failed, no))
                .into(),
        )
    }

    /// The arguments are the test, and a place for the item.
    fn sift(&mut self, program: &Bytecode, items: Array) -> Option<[Tagged; 2]> {
        let procedure = self.callee(program).filter(|&found| program.procedures[found].is_remembered)?;
        let last = self.arguments.len() - 1;
        let prefix = self.key(procedure, Wanted::First, &self.arguments[..last])?;
        let start = self.heap.variables(2 * items.length);
        let mut lists = [start, start + items.length].map(|start| Array { start, length: 0, is_flat: items.is_flat });
        for address in items.places() {
            let item = self.heap.at(address);
            let mut key = prefix;
            self.extend_key(&mut key, item)?;
            self.arguments[last] = item;
            let passes = self.answers(program, procedure, Wanted::First, &key)?.end > 0;
            let list = &mut lists[usize::from(!passes)];
            self.heap.words[list.start + list.length] = item;
            list.length += 1;
        }
        Some(lists.map(Tagged::array))
    }

    #[cold]
    fn learn(&mut self, program: &Bytecode, procedure: usize, wanted: Wanted, key: &Key) -> Option<Answers> {
        let Memo { lasting, recent, words, endless, .. } = &self.memo;
        let has_room = match key.is_about_board {
            true => recent.len() < MOST_RECENT,
            false => lasting.len() < MOST_REMEMBERED && words.len() < MOST_WORDS,
        };
        let is_endless = wanted == Wanted::All && endless.contains(&procedure);
        (has_room && !is_endless && self.nesting < DEEPEST && self.heap.halt.is_none()).then_some(())?;
        let known = self.run_whole(program, procedure, wanted, &key.variables[..key.count]).map(|found| {
            let (memo, count) = (&mut self.memo, found.len() as u32);
            let first = if key.count == 0 { 0 } else { memo.starts.len() as u32 };
            for packed in found.into_iter().filter(|_| key.count > 0) {
                memo.starts.push(memo.words.len() as u32);
                memo.words.extend(packed);
            }
            Answers { first, end: first + count }
        });
        self.memo.endless.extend((known.is_none() && wanted == Wanted::All).then_some(procedure));
        match key.is_about_board {
            true => self.memo.recent.push((key.call, known)),
            false => _ = self.memo.lasting.insert(key.call, known),
        }
        known
    }

    /// What each answer makes of the variables, packed.
    fn run_whole(
        &mut self,
        program: &Bytecode,
        procedure: usize,
        wanted: Wanted,
        variables: &[Tagged],
    ) -> Option<Vec<Vec<Tagged>>> {
        let (arguments, mut found, steps) = (self.arguments.clone(), vec![], self.steps_left);
        for argument in self.arguments.iter_mut().filter(|argument| **argument == UNREAD) {
            *argument = Tagged::variable(self.heap.variables(1));
        }
        // The search for later answers may go where the game itself never would.
        let allowed = steps.min(LONGEST_CALL);
        (self.nesting, self.steps_left) = (self.nesting + 1, allowed);
        self.solve(program, procedure, |Vm { heap, .. }| {
            let (mut unbound, mut packed) = (vec![], vec![]);
            variables.iter().for_each(|&own| heap.pack(own, program.constants.len(), &mut unbound, &mut packed));
            found.push(packed);
            let is_plain = found.len() <= MOST_ANSWERS && (unbound.is_empty() || heap.difs.is_empty());
            (is_plain || heap.stop()) && wanted == Wanted::All
        });
        (self.nesting, self.arguments, self.steps_left) =
            (self.nesting - 1, arguments, steps - (allowed - self.steps_left));
        self.heap.halt.take().is_none().then_some(found)
    }

    /// The board has changed in these rows, counted from 1.
    #[inline(always)]
    pub fn forget_board(&mut self, rows: u32) {
        self.memo.recent.clear();
        self.floods.forget(rows);
    }

    /// On all boards at once, answers that follow each other and bind the same are one answer, which
    /// holds where any of them does. Otherwise every later goal would run once for each.
    pub fn call_merging(&mut self, program: &Bytecode, procedure: usize, then: Continuation) -> Option<Continuation> {
        if self.nesting >= DEEPEST || self.is_collecting() || program.procedures[procedure].clauses.is_empty() {
            return self.call_plainly(program, procedure, then);
        }
        let (kept, since, difs) = (self.heap.words.len(), self.heap.conditions.len(), self.heap.difs.len());
        let (mut open, mut scratch) = (vec![], vec![]);
        self.arguments.iter().for_each(|&argument| self.heap.pack(argument, kept, &mut open, &mut scratch));
        self.take_steps(scratch.len() as u64 / 4);
        let mut answers: Vec<(Vec<Tagged>, Vec<Condition>)> = vec![];
        self.nesting += 1;
        self.solve(program, procedure, |machine| {
            let (heap, mut variables, mut packed) = (&mut machine.heap, vec![], vec![]);
            open.iter().for_each(|&variable| heap.pack(variable, kept, &mut variables, &mut packed));
            let condition = heap.condition_since(since);
            let is_sound = heap.difs.len() == difs || heap.stop();
            let steps = 1 + packed.len() as u64 / 4;
            match answers.last_mut().filter(|(last, _)| *last == packed) {
                Some((_, cases)) => cases.push(condition),
                None => answers.push((packed, vec![condition])),
            }
            is_sound && machine.take_steps(steps)
        });
        self.nesting -= 1;
        if self.heap.halt.is_some() {
            return None;
        }
        let mut built = vec![];
        for (packed, cases) in answers {
            let (mut packed, mut variables) = (packed.iter(), vec![]);
            let values: Vec<Tagged> = open.iter().map(|_| self.heap.unpack(&mut packed, &mut variables)).collect();
            let (values, condition) = (self.heap.list_of(values), self.heap.supposed.as_mut()?.formulas.any(&cases));
            built.push(self.heap.compound(MINUS, &[Tagged::integer(condition.number().into()), values]));
        }
        self.arguments = vec![self.heap.list_of(open), self.heap.list_of(built)];
        self.call_plainly(program, program.merged, then)
    }

    pub fn merged(&mut self, round: usize) -> Solved {
        let (open, TermView::Array(answers)) = (self.arguments[0], self.arguments[1].view()) else {
            return Solved::Failed;
        };
        self.each(round, answers.length, |heap, place| {
            let TermView::Compound(address) = heap.words[answers.start + place].view() else { return false };
            let condition = heap.words[address + 1].as_integer().map(|number| Condition::numbered(number as u32));
            condition.is_some_and(|condition| heap.suppose(condition)) && heap.unify(open, heap.words[address + 2])
        })
    }
}
