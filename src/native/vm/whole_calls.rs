//! Calls that are answered whole before the caller goes on.

use super::bytecode::{Bytecode, CallKey, LONGEST_KEY, UNREAD};
use super::formula::Condition;
use super::machine::{Continuation, Solved, Vm};
use super::term::{Array, Functor, MINUS, Tagged, TermView};

/// Each takes some of the thread's stack.
const DEEPEST: usize = 48;
const MOST_REMEMBERED: usize = 1 << 17;
const MOST_RECENT: usize = 16;
/// In steps.
const LONGEST_CALL: u64 = 50_000;

#[derive(Clone, Copy)]
struct Key {
    call: CallKey,
    length: usize,
    is_about_board: bool,
}

impl Key {
    fn new(procedure: usize, wanted: usize) -> Self {
        let mut call = [0; LONGEST_KEY];
        call[0] = (2 * procedure + wanted) as u64;
        Self { call, length: 1, is_about_board: false }
    }

    /// `None` if there is no room.
    #[inline(always)]
    fn add(&mut self, word: Tagged) -> Option<()> {
        *self.call.get_mut(self.length)? = word.0;
        self.length += 1;
        Some(())
    }
}

impl Vm {
    /// `None` unless the argument is small and bound, or the board.
    #[inline(always)]
    fn extend_key(&self, key: &mut Key, argument: Tagged) -> Option<()> {
        match argument.view() {
            _ if argument.is_flat() => key.add(argument),
            TermView::Compound(address) => {
                let functor = self.heap.words[address];
                key.add(functor)?;
                let mut parts = (1..Functor::of(functor).arity + 1).map(|place| self.heap.at(address + place));
                parts.try_for_each(|part| part.is_constant().then(|| key.add(part))?)
            }
            _ if Some(argument) == self.board => {
                key.is_about_board = true;
                key.add(argument)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn known(&self, key: &Key) -> Option<Option<bool>> {
        match key.is_about_board {
            true => self.recent.iter().find(|(own, _)| *own == key.call).map(|&(_, known)| known),
            false => self.remembered.get(&key.call).copied(),
        }
    }

    /// Whether a call succeeds, if its arguments are small and bound, or the board. It is run once,
    /// for up to `wanted` answers; one that has two must be run as usual.
    #[inline]
    pub fn recall(&mut self, program: &Bytecode, procedure: usize, wanted: usize) -> Option<bool> {
        let mut key = Key::new(procedure, wanted);
        self.arguments.iter().try_for_each(|&argument| self.extend_key(&mut key, argument))?;
        self.known(&key).unwrap_or_else(|| self.learn(program, procedure, wanted, key))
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
        let mut prefix = Key::new(procedure, 1);
        self.arguments[..last].iter().try_for_each(|&given| self.extend_key(&mut prefix, given))?;
        let start = self.heap.variables(2 * items.length);
        let mut lists = [start, start + items.length].map(|start| Array { start, length: 0, is_flat: items.is_flat });
        for address in items.places() {
            let item = self.heap.at(address);
            let mut key = prefix;
            self.extend_key(&mut key, item)?;
            self.arguments[last] = item;
            let passes = self.known(&key).unwrap_or_else(|| self.learn(program, procedure, 1, key))?;
            let list = &mut lists[usize::from(!passes)];
            self.heap.words[list.start + list.length] = item;
            list.length += 1;
        }
        Some(lists.map(Tagged::array))
    }

    #[cold]
    fn learn(
        &mut self,
        program: &Bytecode,
        procedure: usize,
        wanted: usize,
        Key { call: key, is_about_board, .. }: Key,
    ) -> Option<bool> {
        let is_full =
            if is_about_board { self.recent.len() >= MOST_RECENT } else { self.remembered.len() >= MOST_REMEMBERED };
        if self.nesting >= DEEPEST || is_full || self.heap.halt.is_some() {
            return None;
        }
        let (arguments, mut answers, steps) = (self.arguments.clone(), 0, self.steps_left);
        for argument in self.arguments.iter_mut().filter(|argument| **argument == UNREAD) {
            *argument = Tagged::variable(self.heap.variables(1));
        }
        // The search for a second answer may go where the game itself never would.
        let allowed = steps.min(LONGEST_CALL);
        (self.nesting, self.steps_left) = (self.nesting + 1, allowed);
        self.solve(program, procedure, |_| {
            answers += 1;
            answers < wanted
        });
        let known = (self.heap.halt.take().is_none() && answers < 2).then_some(answers == 1);
        (self.nesting, self.arguments, self.steps_left) =
            (self.nesting - 1, arguments, steps - (allowed - self.steps_left));
        if is_about_board {
            self.recent.push((key, known))
        } else {
            _ = self.remembered.insert(key, known)
        }
        known
    }

    /// The board has changed in these rows, counted from 1.
    #[inline(always)]
    pub fn forget_board(&mut self, rows: u32) {
        self.recent.clear();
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
