//! The machine's terms: building, unifying and comparing them.
//!
//! When the rules run on all boards at once, a cell is an `Unknown`. Unifying one binds nothing: it
//! adds to the conditions under which the current answer holds.

use std::cmp::Ordering;

use super::bytecode::Template;
use super::formula::{ALWAYS, Condition, Formulas, NEVER};
use super::number::Number;
use super::tape::Tape;
use super::term::{Array, Atoms, Functor, NIL, Tagged, TermView};

/// In words: 32 MiB.
pub const LARGEST: usize = 1 << 22;
/// Terms are walked by recursion.
pub const DEEPEST: usize = 200;

/// Why a run ended without an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// An error, a bound on steps or memory, or something that only Scryer knows how to do.
    Stuck,
    /// The goal can go on once it is known what this cell holds.
    Needs(usize),
}

/// What is known when the rules run on all boards at once.
#[derive(Debug, Clone, Default)]
pub struct Supposed {
    pub formulas: Formulas,
    /// All that a cell can hold.
    pub pieces: Vec<Tagged>,
    pub cells: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Heights {
    words: u32,
    trail: u32,
    difs: u32,
    pub conditions: u32,
}

#[derive(Debug, Default)]
pub struct Heap {
    pub words: Vec<Tagged>,
    pub trail: Vec<u32>,
    /// Pairs that must not become the same.
    pub difs: Vec<[Tagged; 2]>,
    pub conditions: Vec<Condition>,
    pub supposed: Option<Box<Supposed>>,
    pub tape: Option<Box<Tape>>,
    pub halt: Option<Halt>,
}

/// A copy is for running on real boards.
impl Clone for Heap {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..Self::default() }
    }
}

impl Heights {
    pub fn words(self) -> [u64; 2] {
        [u64::from(self.words) << 32 | u64::from(self.trail), self.difs.into()]
    }
}

impl Heap {
    /// Whether no term is an `Unknown`.
    #[inline(always)]
    pub fn is_concrete(&self) -> bool {
        self.supposed.is_none() && self.tape.is_none()
    }

    /// A term as one word that a cell can hold: a constant, the very word of a piece, or a register that holds one.
    pub fn as_operand(&mut self, term: Tagged) -> Option<Tagged> {
        if term.is_flat() {
            return Some(term).filter(|_| self.list_register(term).is_none());
        }
        // Without the tape, a register inside the term halts the comparison.
        let (tape, halt) = (self.tape.take()?, self.halt);
        let piece = tape.pieces.iter().copied().find(|&piece| !piece.is_flat() && self.same(piece, term) == ALWAYS);
        let is_sure = std::mem::replace(&mut self.halt, halt) == halt;
        self.tape = Some(tape);
        piece.filter(|_| is_sure)
    }

    #[inline(always)]
    pub fn marks(&self) -> Heights {
        let [words, trail, difs, conditions] =
            [self.words.len(), self.trail.len(), self.difs.len(), self.conditions.len()].map(|length| length as u32);
        Heights { words, trail, difs, conditions }
    }

    #[inline(always)]
    pub fn go_back(&mut self, marks: Heights) {
        while self.trail.len() > marks.trail as usize
            && let Some(address) = self.trail.pop()
        {
            self.words[address as usize] = Tagged::variable(address as usize);
        }
        self.words.truncate(marks.words as usize);
        self.difs.truncate(marks.difs as usize);
        self.conditions.truncate(marks.conditions as usize);
    }

    /// Always false, so that the goal fails.
    #[cold]
    pub fn stop(&mut self) -> bool {
        self.halt = Some(Halt::Stuck);
        false
    }

    #[inline(always)]
    pub fn follow(&self, mut term: Tagged) -> Tagged {
        while let TermView::Variable(address) = term.view()
            && self.words[address] != term
        {
            term = self.words[address];
        }
        term
    }

    #[inline(always)]
    pub fn at(&self, address: usize) -> Tagged {
        self.follow(self.words[address])
    }

    #[inline(always)]
    pub fn bind(&mut self, address: usize, term: Tagged) -> bool {
        self.words[address] = term;
        self.trail.push(address as u32);
        true
    }

    /// The address of that many new variables.
    #[inline(always)]
    pub fn variables(&mut self, count: usize) -> usize {
        let start = self.words.len();
        self.words.extend((start..start + count).map(Tagged::variable));
        start
    }

    pub fn list_of(&mut self, items: impl IntoIterator<Item = Tagged>) -> Tagged {
        let start = self.words.len();
        self.words.extend(items);
        self.list_from(start)
    }

    /// The list of the words from `start` on.
    pub fn list_from(&self, start: usize) -> Tagged {
        Tagged::array(Array {
            start,
            length: self.words.len() - start,
            is_flat: self.words[start..].iter().all(|item| item.is_flat()),
        })
    }

    /// The list of the words at `items`, and then `tail`.
    pub fn prepend(&mut self, items: std::ops::Range<usize>, tail: Tagged) -> Tagged {
        items.rfold(tail, |tail, address| {
            self.words.extend([self.words[address], tail]);
            Tagged::pair(self.words.len() - 2)
        })
    }

    pub fn compound(&mut self, name: u32, arguments: &[Tagged]) -> Tagged {
        let start = self.words.len();
        self.words.push(Functor { name, arity: arguments.len() }.word());
        self.words.extend_from_slice(arguments);
        Tagged::compound(start)
    }

    pub fn float(&mut self, number: f64) -> Tagged {
        self.words.push(Tagged(number.to_bits()));
        Tagged::float(self.words.len() - 1)
    }

    /// The head and the tail of a list that is not empty.
    #[inline(always)]
    pub fn split(&self, list: Tagged) -> Option<(Tagged, Tagged)> {
        match list.view() {
            TermView::Pair(address) => Some((self.words[address], self.at(address + 1))),
            TermView::Array(array) => Some((self.words[array.start], array.skip(1))),
            _ => None,
        }
    }

    /// A whole list as an array, which it is copied into if it is not one.
    #[inline]
    pub fn array(&mut self, mut list: Tagged) -> Option<Array> {
        if let TermView::Array(array) = list.view() {
            return Some(array);
        }
        let (start, mut is_flat) = (self.words.len(), true);
        while let Some((head, tail)) = self.split(list).filter(|_| self.words.len() <= LARGEST) {
            let head = self.follow(head);
            is_flat &= head.is_flat();
            self.words.push(head);
            list = tail;
        }
        if list != NIL {
            self.words.truncate(start);
        }
        (list == NIL).then_some(Array { start, length: self.words.len() - start, is_flat })
    }

    #[inline(always)]
    pub fn build(&mut self, pattern: &Template, frame: usize) -> Tagged {
        match pattern {
            Template::Fixed(term) => *term,
            Template::First(slot) | Template::Slot(slot) => self.at(frame + slot),
            _ => self.build_compound(pattern, frame),
        }
    }

    fn build_compound(&mut self, pattern: &Template, frame: usize) -> Tagged {
        let fill = |heap: &mut Self, start: usize, stride: usize, parts: &[Template]| {
            parts.iter().enumerate().fold(true, |is_flat, (place, part)| {
                let term = heap.build(part, frame);
                heap.words[start + stride * place] = term;
                is_flat && term.is_flat()
            })
        };
        match pattern {
            Template::List(items, tail) if matches!(**tail, Template::Fixed(NIL)) => {
                let start = self.variables(items.len());
                Tagged::array(Array { start, length: items.len(), is_flat: fill(self, start, 1, items) })
            }
            Template::List(items, tail) => {
                let start = self.words.len();
                (1..=items.len()).for_each(|next| self.words.extend([NIL, Tagged::pair(start + 2 * next)]));
                fill(self, start, 2, items);
                self.words[start + 2 * items.len() - 1] = self.build(tail, frame);
                Tagged::pair(start)
            }
            Template::Compound(functor, arguments) => {
                let start = self.variables(1 + arguments.len());
                self.words[start] = functor.word();
                fill(self, start + 1, 1, arguments);
                Tagged::compound(start)
            }
            _ => self.build(pattern, frame),
        }
    }

    /// Unifies without building the pattern, as far as the term is there already.
    #[inline(always)]
    pub fn matches(&mut self, pattern: &Template, frame: usize, term: Tagged) -> bool {
        match pattern {
            Template::First(slot) => {
                self.words[frame + slot] = term;
                true
            }
            Template::Slot(slot) => match self.words[frame + slot] {
                own if own == Tagged::variable(frame + slot) && !term.is_variable() => self.bind(frame + slot, term),
                own => self.unify(own, term),
            },
            Template::Fixed(fixed) => self.unify(*fixed, term),
            _ => self.matches_compound(pattern, frame, self.follow(term)),
        }
    }

    fn matches_compound(&mut self, pattern: &Template, frame: usize, mut term: Tagged) -> bool {
        match (pattern, term.view()) {
            (Template::Compound(functor, arguments), TermView::Compound(address)) => {
                self.words[address] == functor.word()
                    && arguments
                        .iter()
                        .zip(address + 1..)
                        .all(|(part, address)| self.matches(part, frame, self.words[address]))
            }
            (Template::List(items, tail), TermView::Array(array)) => {
                array.length >= items.len()
                    && items
                        .iter()
                        .zip(array.start..)
                        .all(|(item, address)| self.matches(item, frame, self.words[address]))
                    && self.matches(tail, frame, array.skip(items.len()))
            }
            (Template::List(items, tail), TermView::Pair(_)) => {
                for item in items {
                    term = self.opened(term);
                    if term.is_variable() {
                        let start = self.variables(2);
                        self.unify(term, Tagged::pair(start));
                        term = Tagged::pair(start);
                    }
                    let Some((_, rest)) = self.split(term).filter(|&(head, _)| self.matches(item, frame, head)) else {
                        return false;
                    };
                    term = self.follow(rest);
                }
                self.matches(tail, frame, term)
            }
            (_, TermView::Variable(_) | TermView::Unknown(_)) => {
                let built = self.build_compound(pattern, frame);
                self.unify(term, built)
            }
            _ => false,
        }
    }

    #[inline(always)]
    pub fn unify(&mut self, a: Tagged, b: Tagged) -> bool {
        self.unify_within(a, b, DEEPEST)
    }

    #[inline(always)]
    fn unify_within(&mut self, a: Tagged, b: Tagged, depth: usize) -> bool {
        let (a, b) = (self.follow(a), self.follow(b));
        match (a.view(), b.view()) {
            _ if a == b => true,
            (TermView::Variable(address), _) => self.bind(address, b),
            (_, TermView::Variable(address)) => self.bind(address, a),
            _ if a.is_constant() && b.is_constant() => false,
            _ => {
                self.zip(a, b, depth, &mut |heap, a, b, depth| heap.unify_part(a, b, depth), &mut |heap, condition| {
                    heap.suppose(condition)
                })
            }
        }
    }

    fn unify_part(&mut self, a: Tagged, b: Tagged, depth: usize) -> bool {
        self.unify_within(a, b, depth)
    }

    /// Gives `each` the parts of two terms of one form. Where one is an unknown cell, `given` hears when they are equal.
    fn zip(
        &mut self,
        mut a: Tagged,
        mut b: Tagged,
        depth: usize,
        each: &mut impl FnMut(&mut Self, Tagged, Tagged, usize) -> bool,
        given: &mut impl FnMut(&mut Self, Condition) -> bool,
    ) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return self.stop() };
        match (a.view(), b.view()) {
            (TermView::Unknown(_), _) | (_, TermView::Unknown(_)) if self.tape.is_some() => {
                let (register, other) = if a.as_register().is_some() { (a, b) } else { (b, a) };
                let word = self.as_operand(other).filter(|word| word.as_register().is_none());
                match word.zip(register.as_register()) {
                    Some((word, register)) => self.tape.as_mut().is_some_and(|tape| tape.test(register, word)),
                    _ if self.list_register(register).is_some() => {
                        let list = self.opened(register);
                        each(self, list, other, depth)
                    }
                    _ => self.known(register).is_some_and(|piece| each(self, piece, other, depth)),
                }
            }
            (TermView::Unknown(cell), _) => self.when_holds(cell, b).is_some_and(|condition| given(self, condition)),
            (_, TermView::Unknown(cell)) => self.when_holds(cell, a).is_some_and(|condition| given(self, condition)),
            (TermView::Float(a), TermView::Float(b)) => self.order_floats(a, b).is_eq(),
            (TermView::Compound(a), TermView::Compound(b)) => {
                self.words[a] == self.words[b]
                    && (1..=Functor::of(self.words[a]).arity)
                        .all(|place| each(self, self.words[a + place], self.words[b + place], depth))
            }
            (TermView::Array(a), TermView::Array(b)) => {
                a.length == b.length
                    && a.places().zip(b.places()).all(|(a, b)| each(self, self.words[a], self.words[b], depth))
            }
            (TermView::Pair(_) | TermView::Array(_), TermView::Pair(_) | TermView::Array(_)) => {
                for _ in 0..LARGEST {
                    let (Some((x, xs)), Some((y, ys))) = (self.split(a), self.split(b)) else {
                        return each(self, a, b, depth);
                    };
                    if !each(self, x, y, depth) {
                        return false;
                    }
                    (a, b) = (self.follow(xs), self.follow(ys));
                }
                self.stop()
            }
            _ => false,
        }
    }

    /// When the two are `==`.
    #[inline(always)]
    pub fn same(&mut self, a: Tagged, b: Tagged) -> Condition {
        match (a, b) {
            _ if a == b => ALWAYS,
            _ if a.is_constant() && b.is_constant() => NEVER,
            _ if self.have_other_functors(a, b) => NEVER,
            _ => self.same_within(a, b, DEEPEST),
        }
    }

    #[inline(always)]
    fn have_other_functors(&self, a: Tagged, b: Tagged) -> bool {
        matches!((a.view(), b.view()), (TermView::Compound(a), TermView::Compound(b)) if self.words[a] != self.words[b])
    }

    fn same_within(&mut self, a: Tagged, b: Tagged, depth: usize) -> Condition {
        let (a, b) = (self.follow(a), self.follow(b));
        if a == b || a.is_variable() || b.is_variable() {
            return if a == b { ALWAYS } else { NEVER };
        }
        let parts = std::cell::RefCell::new(vec![]);
        let note = |_: &mut Self, condition| {
            parts.borrow_mut().extend(Some(condition).filter(|&condition| condition != ALWAYS));
            condition != NEVER
        };
        let each = &mut |heap: &mut Self, a, b, depth| {
            let condition = heap.same_within(a, b, depth);
            note(heap, condition)
        };
        match (self.zip(a, b, depth, each, &mut { note }), &mut self.supposed) {
            (false, _) => NEVER,
            (true, Some(supposed)) => supposed.formulas.all(parts.take()),
            (true, None) => ALWAYS,
        }
    }

    /// When an unknown cell holds `term`. `None` if that cannot be said without knowing more.
    fn when_holds(&mut self, cell: usize, term: Tagged) -> Option<Condition> {
        let supposed = self.supposed.as_mut()?;
        let Supposed { formulas, pieces, cells } = &mut **supposed;
        match term.view() {
            TermView::Unknown(other) if cell.max(other) < *cells => {
                let cases: Vec<_> =
                    (0..pieces.len()).map(|piece| [cell, other].map(|cell| formulas.holds(cell, piece))).collect();
                let cases: Vec<_> = cases.into_iter().map(|both| formulas.all(both)).collect();
                Some(formulas.any(&cases))
            }
            _ if cell < *cells && !matches!(term.view(), TermView::Unknown(_)) => {
                Some(pieces.iter().position(|&piece| piece == term).map_or(NEVER, |piece| formulas.holds(cell, piece)))
            }
            _ => {
                self.stop();
                None
            }
        }
    }

    /// Goes on only where `condition` holds. False if that is plainly nowhere.
    #[inline(always)]
    pub fn suppose(&mut self, condition: Condition) -> bool {
        condition == ALWAYS || (condition != NEVER && self.add_condition(condition))
    }

    fn add_condition(&mut self, condition: Condition) -> bool {
        let Some(parts) = self.supposed.as_ref().map(|supposed| supposed.formulas.parts(condition)) else {
            return false;
        };
        for part in parts {
            let holds = self.supposed.as_ref().and_then(|supposed| supposed.formulas.as_holds(part));
            match holds.and_then(|(cell, piece)| Some(self.known_piece(cell)? == piece)) {
                Some(is_so) if is_so == part.is_negated() => return false,
                None if self.conditions.contains(&!part) => return false,
                None if !self.conditions.contains(&part) => self.conditions.push(part),
                _ => {}
            }
        }
        true
    }

    /// All that has been supposed since there were `count` conditions.
    pub fn condition_since(&mut self, count: usize) -> Condition {
        let Some(Supposed { formulas, pieces, cells }) = self.supposed.as_deref_mut() else { return ALWAYS };
        let all = formulas.all(self.conditions[count..].iter().copied());
        formulas.simplified(all, *cells, pieces.len())
    }

    pub fn known_piece(&self, cell: usize) -> Option<usize> {
        let formulas = &self.supposed.as_ref()?.formulas;
        let mut held = self
            .conditions
            .iter()
            .filter(|condition| !condition.is_negated())
            .filter_map(|&condition| formulas.as_holds(condition));
        held.find(|&(known, _)| known == cell).map(|(_, piece)| piece)
    }

    /// The term itself, or what an unknown cell is supposed to hold. If nothing is yet, the run halts to find out.
    #[inline(always)]
    pub fn known(&mut self, term: Tagged) -> Option<Tagged> {
        let term = self.follow(term);
        let TermView::Unknown(cell) = term.view() else { return Some(term) };
        if self.list_register(term).is_some() {
            return Some(self.spelt_out(term));
        } else if let Some(tape) = &mut self.tape {
            return Some(tape.reveal(cell));
        }
        let piece = self.known_piece(cell).and_then(|piece| Some(self.supposed.as_ref()?.pieces[piece]));
        self.halt = self.halt.or(piece.is_none().then_some(Halt::Needs(cell)));
        piece
    }

    /// False once a `dif/2` is broken.
    #[inline(always)]
    pub fn keeps_difs(&mut self) -> bool {
        self.difs.is_empty()
            || (0..self.difs.len()).all(|place| {
                let condition = self.same(self.difs[place][0], self.difs[place][1]);
                self.suppose(!condition)
            })
    }

    /// The standard order of terms, as SWI-Prolog has it.
    pub fn compare(&mut self, atoms: &Atoms, a: Tagged, b: Tagged) -> Ordering {
        self.compare_within(atoms, a, b, DEEPEST).unwrap_or(Ordering::Equal)
    }

    fn order_floats(&mut self, a: usize, b: usize) -> Ordering {
        let [a, b] = [a, b].map(|address| f64::from_bits(self.words[address].0));
        // Prologs disagree on whether 0.0 and -0.0 are one term.
        _ = a == b && a.to_bits() != b.to_bits() && self.stop();
        a.total_cmp(&b)
    }

    /// A float comes before a whole number of the same value.
    fn order_mixed(&mut self, float: usize, whole: i64) -> Ordering {
        let order = Number::Real(f64::from_bits(self.words[float].0)).compare(Number::Whole(whole));
        _ = order.is_none() && self.stop();
        order.unwrap_or(Ordering::Equal).then(Ordering::Less)
    }

    fn compare_within(&mut self, atoms: &Atoms, a: Tagged, b: Tagged, depth: usize) -> Option<Ordering> {
        let (a, b) = (self.known(a)?, self.known(b)?);
        let rank = |term: Tagged| match term.view() {
            TermView::Variable(address) => (0, address, ""),
            TermView::Float(_) | TermView::Integer(_) => (1, 0, ""),
            TermView::Atom(name) => (2, usize::from(term != NIL), atoms.name(name)),
            TermView::Compound(address) => {
                (3, Functor::of(self.words[address]).arity, atoms.name(Functor::of(self.words[address]).name))
            }
            _ => (3, 2, "[|]"),
        };
        let mut order = rank(a).cmp(&rank(b));
        match (a.view(), b.view()) {
            (TermView::Integer(a), TermView::Integer(b)) => return Some(a.cmp(&b)),
            (TermView::Float(a), TermView::Float(b)) => return Some(self.order_floats(a, b)),
            (TermView::Float(float), TermView::Integer(whole)) => return Some(self.order_mixed(float, whole)),
            (TermView::Integer(whole), TermView::Float(float)) => {
                return Some(self.order_mixed(float, whole).reverse());
            }
            // The order of two variables is that of their places in Scryer's memory.
            (TermView::Variable(a), TermView::Variable(b)) if a != b => _ = self.stop(),
            _ => {}
        }
        if order == Ordering::Equal && a != b {
            let each = &mut |heap: &mut Self, a, b, depth| {
                order = heap.compare_within(atoms, a, b, depth).unwrap_or(Ordering::Less);
                order == Ordering::Equal
            };
            // Two arrays are compared item by item, whatever their lengths.
            let [a, b] = [a, b].map(|list| match self.split(list) {
                Some((head, tail)) => {
                    self.words.extend([head, tail]);
                    Tagged::pair(self.words.len() - 2)
                }
                None => list,
            });
            self.zip(a, b, depth, each, &mut |_, _| false);
        }
        Some(order)
    }
}
