//! What each candidate did when it was last tried. A graph sees nothing but its registers, so that stands
//! until one that it read changes. On a large board, a move leaves most candidates alone.

use super::found::Found;
use super::running::Runner;
use crate::native::vm::decision::{Decision, EXHAUSTED, Op, case_of};
use crate::native::vm::term::Tagged;

#[derive(Debug, Default)]
pub struct Recall {
    /// The cells and the numbers of the state, as they last were.
    inputs: Vec<Tagged>,
    /// By input, a bit for each candidate that has read it.
    readers: Vec<Vec<u64>>,
    /// A bit for each candidate whose answer stands.
    standing: Vec<u64>,
    /// By candidate: whether it is legal, and what it does.
    answers: Vec<(bool, Found)>,
}

fn set_bit(words: &mut Vec<u64>, bit: usize) {
    words.resize(words.len().max(bit / 64 + 1), 0);
    words[bit / 64] |= 1 << (bit % 64);
}

impl Recall {
    /// Forgets the answers that rest on other inputs than these.
    pub fn update(&mut self, inputs: &[Tagged]) {
        if inputs.len() != self.inputs.len() {
            *self = Self { inputs: inputs.into(), readers: vec![vec![]; inputs.len()], ..Self::default() };
        }
        for ((old, &new), readers) in self.inputs.iter_mut().zip(inputs).zip(&mut self.readers) {
            if *old != new {
                *old = new;
                self.standing
                    .iter_mut()
                    .zip(readers)
                    .for_each(|(standing, readers)| *standing &= !std::mem::take(readers));
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, candidate: usize) -> Option<&(bool, Found)> {
        (self.standing.get(candidate / 64)? >> (candidate % 64) & 1 == 1).then(|| &self.answers[candidate])
    }

    /// Keeps an answer, if the path that gave it does nothing but test inputs.
    pub fn keep(&mut self, runner: &Runner, candidate: usize, is_legal: bool, found: &Found) -> Option<()> {
        let (tape, routine) = (runner.tape(), runner.candidates[candidate].routine);
        let mut read = |input: usize| {
            set_bit(self.readers.get_mut(input)?, candidate);
            Some(self.inputs[input])
        };
        let mut at = tape.nodes[tape.routines[routine as usize].root as usize].next[0];
        while at != EXHAUSTED {
            let Decision { op, next } = &tape.nodes[at as usize];
            at = match *op {
                Op::Equal(register, word) => next[usize::from(read(register.into())? == word)],
                Op::Switch(register) => {
                    let (node, link) = case_of(at, read(register.into())?);
                    tape.nodes[node as usize].next[link]
                }
                Op::Answer(answer) => {
                    let answer = Some(&runner.yields[answer as usize]).filter(|answer| answer.board.first == 0)?;
                    let operands = answer.board.changes.iter().map(|(_, piece)| piece).chain(&answer.state);
                    let cells = answer.board.changes.iter().map(|&(cell, _)| cell.into());
                    cells
                        .chain(operands.filter_map(|own| own.as_register()))
                        .try_for_each(|input| read(input).map(drop))?;
                    next[1]
                }
                _ => return None,
            };
        }
        self.answers.resize(self.answers.len().max(candidate + 1), Default::default());
        let (legality, Found { changes, state }) = &mut self.answers[candidate];
        *legality = is_legal;
        changes.clone_from(&found.changes);
        state.clone_from(&found.state);
        set_bit(&mut self.standing, candidate);
        Some(())
    }
}
