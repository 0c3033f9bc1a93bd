//! The predicates on terms and lists that are written in Rust.

use super::formula::NEVER;
use super::heap::{Heap, LARGEST};
use super::machine::{Machine, Step};
use super::program::{BuiltIn, Pick, Program};
use super::term::{Array, Functor, LIST_NAMES, MINUS, NIL, ORDERS, Term, View};

impl Machine {
    /// `round` is 0, or what the last answer's [`Step::More`] held.
    #[inline(always)]
    pub fn built_in(&mut self, program: &Program, built_in: BuiltIn, round: usize) -> Step {
        let argument = |place: usize| self.arguments.get(place).copied().unwrap_or(NIL);
        let (a, b, c, d) = (argument(0), argument(1), argument(2), argument(3));
        let heap = &mut self.heap;
        let step = match built_in {
            BuiltIn::Silent => Some(Step::Done),
            BuiltIn::Throw => None,
            BuiltIn::Var => Some(a.is_variable().into()),
            BuiltIn::Atom => heap.known(a).map(|a| (matches!(a.view(), View::Atom(_)) && a != NIL).into()),
            BuiltIn::Integer => heap.known(a).map(|a| a.as_integer().is_some().into()),
            BuiltIn::Float => Some(matches!(a.view(), View::Float(_)).into()),
            BuiltIn::Compound => {
                heap.known(a).map(|a| matches!(a.view(), View::Compound(_) | View::Pair(_) | View::Array(_)).into())
            }
            BuiltIn::IsList => heap.known(a).map(|a| heap.array(a).is_some().into()),
            BuiltIn::Ground => Some(heap.is_ground(a).into()),
            BuiltIn::Compare => {
                let order = heap.compare(&program.atoms, b, c);
                Some((heap.halt.is_none() && heap.unify(a, ORDERS[(order as i8 + 1) as usize])).into())
            }
            BuiltIn::Functor => heap.functor(a, b, c).map(Step::from),
            BuiltIn::Univ => heap.univ(a, b).map(Step::from),
            BuiltIn::Copy => heap.copy(a).map(|copy| heap.unify(copy, b).into()),
            BuiltIn::Dif => Some(heap.dif(a, b).into()),
            BuiltIn::Sort | BuiltIn::Msort | BuiltIn::Keysort => {
                let sorted = heap.sorted(program, built_in, a);
                let steps = heap.words.len() as u64 / 4096;
                sorted.map(|sorted| (self.heap.unify(sorted, b) && self.take_steps(steps)).into())
            }
            BuiltIn::Setting => {
                program.settings.iter().find(|(key, _)| *key == a).map(|&(_, value)| heap.unify(value, b).into())
            }
            BuiltIn::Skip => Some(heap.skip(a, b, c, d).into()),
            BuiltIn::BoardSize => Some(
                (heap.unify(a, Term::integer(program.columns)) && heap.unify(b, Term::integer(program.rows))).into(),
            ),
            BuiltIn::CellName => {
                let names = heap.list_of(program.cell_names.iter().copied());
                Some(heap.unify(a, names).into())
            }
            BuiltIn::Between => self.between(program, [a, b, c], round),
            BuiltIn::Arg => match heap.known(b).map(Term::view) {
                Some(View::Compound(address)) => {
                    let arguments = heap.arguments_at(address);
                    self.indexed(arguments, 1, a, c, round)
                }
                _ => None,
            },
            BuiltIn::Merged => Some(self.merged(round)),
            _ => return self.short_cut(program, built_in, [a, b, c, d], round).unwrap_or(Step::Declined),
        };
        step.unwrap_or_else(|| (self.heap.halt.is_none() && self.heap.stop()).into())
    }

    /// `None` leaves the call to the library's clauses, and has bound nothing.
    #[inline(always)]
    fn short_cut(
        &mut self,
        program: &Program,
        built_in: BuiltIn,
        [a, b, c, d]: [Term; 4],
        round: usize,
    ) -> Option<Step> {
        let heap = &mut self.heap;
        match built_in {
            BuiltIn::Length if a.is_variable() => {
                let length = usize::try_from(b.as_integer()?).ok().filter(|&length| length < LARGEST)?;
                let start = heap.variables(length);
                Some(heap.unify(a, Term::array(Array { start, length, is_flat: false })).into())
            }
            BuiltIn::Length => {
                let length = heap.array(a)?.length;
                Some(heap.unify(b, Term::integer(length as i64)).into())
            }
            BuiltIn::Partition => self.partition(program, [a, b, c, d]),
            // Copying any other list at each answer would cost more than walking it.
            BuiltIn::Append => heap.append(a.as_array()?, b, c).map(Step::from),
            BuiltIn::Member => {
                let items = b.as_array()?;
                Some(self.each(round, items.length, |heap, place| heap.unify(a, heap.words[items.start + place])))
            }
            BuiltIn::Nth0 => self.indexed(b.as_array()?, 0, a, c, round),
            BuiltIn::Nth1 => self.indexed(b.as_array()?, 1, a, c, round),
            BuiltIn::At => self.indexed(a.as_array()?, 1, b, c, round),
            BuiltIn::Nth1Rest => heap.nth1_rest(usize::try_from(a.as_integer()? - 1).ok()?, b, c, d).map(Step::from),
            _ => self.board_operation(program, built_in, [a, b, c, d], round),
        }
    }

    /// The first of the attempts from `round` up to `count` that succeeds.
    #[inline(always)]
    pub fn each(&mut self, round: usize, count: usize, mut attempt: impl FnMut(&mut Heap, usize) -> bool) -> Step {
        let marks = self.heap.marks();
        for place in round..count {
            if attempt(&mut self.heap, place) && self.heap.keeps_difs() {
                return if place + 1 == count { Step::Done } else { Step::More(place + 1) };
            }
            self.heap.go_back(marks);
        }
        self.take_steps((count.saturating_sub(round) / 16) as u64);
        Step::Failed
    }

    #[inline(always)]
    fn indexed(&mut self, items: Array, first: i64, index: Term, item: Term, round: usize) -> Option<Step> {
        if index.is_variable() {
            return Some(self.each(round, items.length, |heap, place| {
                heap.unify(item, heap.words[items.start + place])
                    && heap.unify(index, Term::integer(place as i64 + first))
            }));
        }
        let place = usize::try_from(index.as_integer()? - first).ok().filter(|&place| place < items.length);
        Some(place.is_some_and(|place| self.heap.unify(item, self.heap.words[items.start + place])).into())
    }

    fn between(&mut self, program: &Program, [low, high, number]: [Term; 3], round: usize) -> Option<Step> {
        let (low, high, number) =
            (self.heap.known(low)?.as_integer()?, self.heap.known(high)?, self.heap.known(number)?);
        let is_endless =
            || matches!(high.view(), View::Atom(name) if ["inf", "infinite"].contains(&program.atoms.name(name)));
        let high = high.as_integer().or_else(|| is_endless().then_some(1 << 59))?;
        if !number.is_variable() {
            return Some((low..=high).contains(&number.as_integer()?).into());
        }
        let count = usize::try_from((high - low + 1).max(0)).unwrap_or(usize::MAX);
        Some(self.each(round, count, |heap, place| heap.unify(number, Term::integer(low + place as i64))))
    }
}

impl Heap {
    #[inline(always)]
    fn arguments_at(&self, address: usize) -> Array {
        Array { start: address + 1, length: Functor::of(self.words[address]).arity, is_flat: false }
    }

    #[inline(always)]
    pub fn picked(&self, pick: &Pick, frame: usize) -> Option<Term> {
        let index = self.at(frame + pick.index_slot).as_integer()?;
        let (Array { start, length, .. }, first) = match (self.at(frame + pick.items_slot).view(), pick.first) {
            (View::Array(items), Some(first)) => (items, first),
            (View::Compound(address), None) => (self.arguments_at(address), 1),
            _ => return None,
        };
        usize::try_from(index - first).ok().filter(|&place| place < length).map(|place| self.words[start + place])
    }

    pub fn is_ground(&mut self, term: Term) -> bool {
        if term.is_flat() || term.is_variable() {
            return term.is_flat();
        }
        let mut variables = vec![];
        self.pack(term, usize::MAX, &mut variables, &mut vec![]);
        variables.is_empty()
    }

    fn copy(&mut self, term: Term) -> Option<Term> {
        if term == NIL || matches!(term.view(), View::Array(array) if array.is_flat) {
            return Some(term);
        }
        let (mut variables, mut packed) = (vec![], vec![]);
        self.pack(term, usize::MAX, &mut variables, &mut packed);
        match variables.is_empty() {
            true => Some(term),
            // A copy would need the constraints too.
            false => self.difs.is_empty().then(|| self.unpack(&mut packed.iter(), &mut vec![])),
        }
    }

    fn dif(&mut self, a: Term, b: Term) -> bool {
        let same = self.same(a, b);
        if same == NEVER && !(self.is_ground(a) && self.is_ground(b)) {
            self.difs.push([a, b]);
        }
        self.suppose(!same)
    }

    fn functor(&mut self, term: Term, name: Term, arity: Term) -> Option<bool> {
        let (own_name, own_arity) = match self.known(term)?.view() {
            View::Variable(_) => {
                let arity = usize::try_from(arity.as_integer()?).ok().filter(|&arity| arity < 256)?;
                let start = self.variables(arity + 1);
                self.words[start] = name;
                return self.univ(term, Term::array(Array { start, length: arity + 1, is_flat: false }));
            }
            View::Compound(address) => {
                (Term::atom(Functor::of(self.words[address]).name), Functor::of(self.words[address]).arity)
            }
            View::Pair(_) | View::Array(_) => return None,
            _ => (term, 0),
        };
        Some(self.unify(name, own_name) && self.unify(arity, Term::integer(own_arity as i64)))
    }

    fn univ(&mut self, term: Term, parts: Term) -> Option<bool> {
        let start = self.words.len();
        match self.known(term)?.view() {
            View::Variable(_) => {
                let (name, arguments) = self.split(parts)?;
                let (name, arguments) = (self.known(name)?, self.array(arguments).filter(|array| array.length < 256)?);
                if arguments.length == 0 {
                    return (!name.is_variable()).then(|| self.unify(term, name));
                }
                let (View::Atom(name), start) = (name.view(), self.words.len()) else { return None };
                if LIST_NAMES.contains(&name) {
                    return None;
                }
                self.words.push(Functor { name, arity: arguments.length }.word());
                self.words.extend_from_within(arguments.places());
                return Some(self.unify(term, Term::compound(start)));
            }
            View::Compound(address) => {
                let Functor { name, arity } = Functor::of(self.words[address]);
                self.words.push(Term::atom(name));
                self.words.extend_from_within(address + 1..=address + arity);
            }
            View::Pair(_) | View::Array(_) => return None,
            _ => self.words.push(term),
        }
        Some(self.unify(parts, self.list_from(start)))
    }

    fn sorted(&mut self, program: &Program, how: BuiltIn, list: Term) -> Option<Term> {
        let mut items = vec![];
        for address in self.array(list)?.places() {
            let item = self.at(address);
            let key = match item.view() {
                _ if how != BuiltIn::Keysort => item,
                View::Compound(address) if self.words[address] == (Functor { name: MINUS, arity: 2 }).word() => {
                    self.at(address + 1)
                }
                _ => return None,
            };
            items.push((key, item));
        }
        // The order must not change in the middle of a sort, so every cell in it is settled first.
        if self.supposed.is_some() {
            let mut packed = vec![];
            items.iter().for_each(|&(key, _)| self.pack(key, 0, &mut vec![], &mut packed));
            packed
                .into_iter()
                .filter(|word| matches!(word.view(), View::Unknown(_)))
                .try_for_each(|cell| self.known(cell).map(drop))?;
        }
        items.sort_by(|a, b| self.compare(&program.atoms, a.0, b.0));
        if how == BuiltIn::Sort {
            items.dedup_by(|a, b| self.compare(&program.atoms, a.0, b.0).is_eq());
        }
        self.halt.is_none().then(|| self.list_of(items.into_iter().map(|(_, item)| item)))
    }

    /// Scryer's `'$skip_max_list'/4`, which the library uses.
    fn skip(&mut self, skipped: Term, most: Term, mut list: Term, rest: Term) -> bool {
        let (most, mut count) = (most.as_integer().and_then(|most| usize::try_from(most).ok()).unwrap_or(LARGEST), 0);
        while count < most
            && let Some((_, tail)) = self.split(list)
        {
            (list, count) = match list.view() {
                View::Array(array) => (array.skip(array.length.min(most - count)), most.min(count + array.length)),
                _ => (tail, count + 1),
            };
        }
        self.unify(skipped, Term::integer(count as i64)) && self.unify(rest, list)
    }

    fn append(&mut self, front: Array, back: Term, whole: Term) -> Option<bool> {
        if let View::Array(whole) = whole.view() {
            let fits = whole.length >= front.length;
            return Some(
                fits && self.unify(Term::array(front), Term::array(Array { length: front.length, ..whole }))
                    && self.unify(back, whole.skip(front.length)),
            );
        }
        let back = if let View::Array(back) = back.view() { back.places() } else { (back == NIL).then_some(0..0)? };
        let start = self.words.len();
        front.places().chain(back).for_each(|address| self.words.push(self.at(address)));
        Some(self.unify(whole, self.list_from(start)))
    }

    fn nth1_rest(&mut self, place: usize, list: Term, item: Term, rest: Term) -> Option<bool> {
        let start = self.words.len();
        match (list.view(), rest.view()) {
            (View::Array(all), _) if place < all.length => {
                self.words.extend_from_within(all.start..all.start + place);
                self.words.extend_from_within(all.start + place + 1..all.places().end);
                Some(
                    self.unify(item, self.words[all.start + place])
                        && self.unify(rest, Term::array(Array { start, length: all.length - 1, ..all })),
                )
            }
            (View::Variable(_), View::Array(others)) if place <= others.length => {
                self.words.extend_from_within(others.start..others.start + place);
                self.words.push(item);
                self.words.extend_from_within(others.start + place..others.places().end);
                Some(self.unify(
                    list,
                    Term::array(Array { start, length: others.length + 1, is_flat: others.is_flat && item.is_flat() }),
                ))
            }
            _ => None,
        }
    }
}
