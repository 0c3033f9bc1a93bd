//! Terms as runs of words that outlast backtracking.

use super::heap::{DEEPEST, Heap, LARGEST};
use super::term::{Array, Functor, NIL, Tagged, TermView};

impl Heap {
    /// Writes `term` as words that outlast the heap above `kept`, and that are equal for equal terms.
    /// `variables` gains those that it has.
    #[inline]
    pub fn pack(&mut self, term: Tagged, kept: usize, variables: &mut Vec<Tagged>, packed: &mut Vec<Tagged>) {
        let term = self.follow(term);
        if term.is_flat() { packed.push(term) } else { self.pack_within(term, kept, variables, packed, DEEPEST) }
    }

    fn pack_within(
        &mut self,
        term: Tagged,
        kept: usize,
        variables: &mut Vec<Tagged>,
        packed: &mut Vec<Tagged>,
        depth: usize,
    ) {
        let mut term = self.follow(term);
        match term.view() {
            _ if term.is_flat() => packed.push(term),
            _ if depth == 0 || packed.len() > LARGEST || self.halt.is_some() => {
                self.stop();
                packed.push(NIL);
            }
            TermView::Variable(_) => {
                let number = variables.iter().position(|&known| known == term).unwrap_or(variables.len());
                variables.extend((number == variables.len()).then_some(term));
                packed.push(Tagged::variable(number));
            }
            TermView::Float(address) => packed.extend([Tagged::float(0), self.words[address]]),
            TermView::Compound(address) => {
                packed.push(self.words[address]);
                for place in 1..=Functor::of(self.words[address]).arity {
                    self.pack_within(self.words[address + place], kept, variables, packed, depth - 1);
                }
            }
            TermView::Array(array) if array.is_flat && array.places().end <= kept => packed.push(term),
            // The number of items, the items, and the tail.
            _ => {
                let (header, mut length) = (packed.len(), 0);
                packed.push(NIL);
                while let Some((head, tail)) = self.split(term).filter(|_| packed.len() <= LARGEST) {
                    self.pack_within(head, kept, variables, packed, depth - 1);
                    (term, length) = (tail, length + 1);
                }
                packed[header] = Tagged::pair(length);
                self.pack_within(term, kept, variables, packed, depth - 1);
            }
        }
    }

    /// Builds the first term of `packed`, and moves past it.
    #[inline(always)]
    pub fn unpack(&mut self, packed: &mut std::slice::Iter<Tagged>, variables: &mut Vec<Tagged>) -> Tagged {
        let word = packed.next().copied().unwrap_or(NIL);
        if word.is_flat() { word } else { self.unpack_from(word, packed, variables) }
    }

    fn unpack_from(
        &mut self,
        word: Tagged,
        packed: &mut std::slice::Iter<Tagged>,
        variables: &mut Vec<Tagged>,
    ) -> Tagged {
        let mut fill = |heap: &mut Self, start: usize, count: usize| {
            (start..start + count).for_each(|address| heap.words[address] = heap.unpack(packed, variables))
        };
        match word.view() {
            TermView::Variable(number) => {
                if number >= variables.len() {
                    variables.push(Tagged::variable(self.variables(1)));
                }
                variables[number.min(variables.len() - 1)]
            }
            TermView::Float(_) => self.float(packed.next().map_or(0.0, |bits| f64::from_bits(bits.0))),
            TermView::Compound(_) => {
                let start = self.variables(1 + Functor::of(word).arity);
                self.words[start] = word;
                fill(self, start + 1, Functor::of(word).arity);
                Tagged::compound(start)
            }
            TermView::Pair(length) => {
                let start = self.variables(length + 1);
                fill(self, start, length + 1);
                match self.words[start + length] {
                    NIL => Tagged::array(Array {
                        start,
                        length,
                        is_flat: self.words[start..start + length].iter().all(|item| item.is_flat()),
                    }),
                    tail => self.prepend(start..start + length, tail),
                }
            }
            _ => word,
        }
    }
}
