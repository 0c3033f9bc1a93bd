//! What each `findall/3` that is under way has collected.

use super::decision::Op;
use super::heap::{Heap, LARGEST};
use super::registers::LIST;
use super::term::{Array, NIL, Tagged};

#[derive(Debug, Clone, Copy)]
struct Bag {
    start: usize,
    count: usize,
    kept: usize,
    conditions: usize,
    /// How many nodes the recording had passed when it was opened.
    opened_at: usize,
    /// Whether a graph collects the later items. It does once they may depend on the board.
    is_recorded: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Bags {
    open: Vec<Bag>,
    /// Packed.
    items: Vec<Tagged>,
}

impl Bags {
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    #[inline(always)]
    pub fn heights(&self) -> [usize; 2] {
        [self.open.len(), self.items.len()]
    }

    #[inline(always)]
    pub fn go_back(&mut self, [open, items]: [usize; 2]) {
        self.open.truncate(open);
        self.items.truncate(items);
    }

    /// All that their future depends on, in a recording that has passed so many nodes.
    pub fn words(&self, nodes: usize) -> impl Iterator<Item = u64> {
        let bags = self.open.iter().flat_map(move |bag| {
            [bag.start, bag.count, bag.kept, (bag.opened_at == nodes).into(), bag.is_recorded.into()]
        });
        self.heights().into_iter().chain(bags).map(|part| part as u64).chain(self.items.iter().map(|item| item.0))
    }

    #[inline(always)]
    pub fn open(&mut self, heap: &Heap) {
        self.open.push(Bag {
            start: self.items.len(),
            count: 0,
            kept: heap.words.len(),
            conditions: heap.conditions.len(),
            opened_at: heap.tape.as_ref().map_or(0, |tape| tape.run.length),
            is_recorded: false,
        });
    }

    #[inline(always)]
    pub fn collect(&mut self, heap: &mut Heap, term: Tagged) -> Option<()> {
        // On all boards at once, the list would have a different length on each.
        let is_sound = |bag: &&mut Bag| bag.conditions == heap.conditions.len() && self.items.len() < LARGEST;
        let Some(bag) = self.open.last_mut().filter(is_sound) else { return heap.stop().then_some(()) };
        if heap.tape.as_ref().is_some_and(|tape| tape.run.length != bag.opened_at) {
            if let Some(item) = heap.as_operand(term) {
                let is_first = !std::mem::replace(&mut bag.is_recorded, true);
                return heap.perform(Op::Collect { item, is_first }).map(drop);
            } else if bag.is_recorded {
                return heap.give_up();
            }
        }
        let (mut variables, first) = (vec![], self.items.len());
        heap.pack(term, bag.kept, &mut variables, &mut self.items);
        heap.reveal_results(&mut self.items[first..]);
        bag.count += 1;
        // A copy would need the constraints too.
        (variables.is_empty() || heap.difs.is_empty() || heap.stop()).then_some(())
    }

    pub fn close(&mut self, heap: &mut Heap) -> Option<Tagged> {
        let Bag { start, count, conditions, is_recorded, .. } = self.open.pop()?;
        if conditions != heap.conditions.len() {
            return heap.stop().then_some(NIL);
        }
        let (first, mut packed, mut is_flat) = (heap.variables(count), self.items[start..].iter(), true);
        for address in first..first + count {
            heap.words[address] = heap.unpack(&mut packed, &mut vec![]);
            is_flat &= heap.words[address].is_flat();
        }
        self.items.truncate(start);
        if is_recorded {
            let later = heap.perform_into(LIST, |into| Op::Close { into })?;
            return Some(heap.prepend(first..first + count, later));
        }
        Some(Tagged::array(Array { start: first, length: count, is_flat }))
    }
}
