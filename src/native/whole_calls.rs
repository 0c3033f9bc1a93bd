//! Calls that are answered whole before the caller goes on.

use super::formula::Condition;
use super::machine::{Machine, Place, Step};
use super::program::{Program, UNREAD};
use super::term::{Functor, MINUS, Term, View};

/// Each takes some of the thread's stack.
const DEEPEST: usize = 48;
const MOST_REMEMBERED: usize = 1 << 18;
const MOST_RECENT: usize = 16;
const WIDEST: usize = 4;
/// In steps.
const LONGEST_CALL: u64 = 50_000;
const MIXERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

impl Machine {
    /// Whether a call succeeds, if its arguments are small and bound, or the board. It is run once,
    /// for up to `wanted` answers; one that has two must be run as usual.
    #[inline]
    pub fn recall(&mut self, program: &Program, procedure: usize, wanted: usize) -> Option<bool> {
        let (mut key, mut is_about_board) = ([(2 * procedure + wanted) as u64; 2], false);
        let mut add = |word: Term| {
            key = [0, 1].map(|half| {
                ((key[half] ^ word.0).wrapping_mul(MIXERS[half])).rotate_left(29).wrapping_add(MIXERS[half])
            })
        };
        for &argument in &self.arguments {
            match argument.view() {
                _ if argument.is_flat() => add(argument),
                View::Compound(address) if Functor::of(self.heap.words[address]).arity <= WIDEST => {
                    add(self.heap.words[address]);
                    for part in
                        (1..=Functor::of(self.heap.words[address]).arity).map(|place| self.heap.at(address + place))
                    {
                        add(Some(part).filter(|part| part.is_constant())?);
                    }
                }
                _ if Some(argument) == self.board => {
                    add(argument);
                    is_about_board = true;
                }
                _ => return None,
            }
        }
        let known = match is_about_board {
            true => self.recent.iter().find(|(own, _)| *own == key).map(|(_, known)| known),
            false => self.remembered.get(&key),
        };
        known.copied().unwrap_or_else(|| self.learn(program, procedure, wanted, key, is_about_board))
    }

    #[cold]
    fn learn(
        &mut self,
        program: &Program,
        procedure: usize,
        wanted: usize,
        key: [u64; 2],
        is_about_board: bool,
    ) -> Option<bool> {
        let is_full =
            if is_about_board { self.recent.len() >= MOST_RECENT } else { self.remembered.len() >= MOST_REMEMBERED };
        if self.nesting >= DEEPEST || is_full || self.heap.halt.is_some() {
            return None;
        }
        let (arguments, mut answers, steps) = (self.arguments.clone(), 0, self.steps_left);
        for argument in self.arguments.iter_mut().filter(|argument| **argument == UNREAD) {
            *argument = Term::variable(self.heap.variables(1));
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
    pub fn call_merging(&mut self, program: &Program, procedure: usize, then: Place) -> Option<Place> {
        if self.nesting >= DEEPEST || self.is_collecting() || program.procedures[procedure].clauses.is_empty() {
            return self.call_plainly(program, procedure, then);
        }
        let (kept, since, difs) = (self.heap.words.len(), self.heap.conditions.len(), self.heap.difs.len());
        let (mut open, mut scratch) = (vec![], vec![]);
        self.arguments.iter().for_each(|&argument| self.heap.pack(argument, kept, &mut open, &mut scratch));
        self.take_steps(scratch.len() as u64 / 4);
        let mut answers: Vec<(Vec<Term>, Vec<Condition>)> = vec![];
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
            let values: Vec<Term> = open.iter().map(|_| self.heap.unpack(&mut packed, &mut variables)).collect();
            let (values, condition) = (self.heap.list_of(values), self.heap.supposed.as_mut()?.formulas.any(&cases));
            built.push(self.heap.compound(MINUS, &[Term::integer(condition.number().into()), values]));
        }
        self.arguments = vec![self.heap.list_of(open), self.heap.list_of(built)];
        self.call_plainly(program, program.merged, then)
    }

    pub fn merged(&mut self, round: usize) -> Step {
        let (open, View::Array(answers)) = (self.arguments[0], self.arguments[1].view()) else { return Step::Failed };
        self.each(round, answers.length, |heap, place| {
            let View::Compound(address) = heap.words[answers.start + place].view() else { return false };
            let condition = heap.words[address + 1].as_integer().map(|number| Condition::numbered(number as u32));
            condition.is_some_and(|condition| heap.suppose(condition)) && heap.unify(open, heap.words[address + 2])
        })
    }
}
