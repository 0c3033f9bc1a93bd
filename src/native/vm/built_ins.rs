//! The predicates on terms and lists that are written in Rust.

use super::bytecode::{Bytecode, Pick, Primitive};
use super::formula::NEVER;
use super::heap::{Heap, LARGEST};
use super::machine::{Solved, Vm};
use super::term::{Array, Functor, LIST_NAMES, MINUS, NIL, ORDERS, Tagged, TermView};

impl Vm {
    /// `round` is 0, or what the last answer's [`Solved::More`] held.
    #[inline(always)]
    pub fn built_in(&mut self, program: &Bytecode, built_in: Primitive, round: usize) -> Solved {
        let argument = |place: usize| self.arguments.get(place).copied().unwrap_or(NIL);
        let (a, b, c, d) = (argument(0), argument(1), argument(2), argument(3));
        let heap = &mut self.heap;
        let step = match built_in {
            Primitive::Silent => Some(Solved::Done),
            Primitive::Throw => None,
            Primitive::Var => Some(a.is_variable().into()),
            Primitive::Atom => heap.known(a).map(|a| (matches!(a.view(), TermView::Atom(_)) && a != NIL).into()),
            Primitive::Integer => heap.known(a).map(|a| a.as_integer().is_some().into()),
            Primitive::Float => Some(matches!(a.view(), TermView::Float(_)).into()),
            Primitive::Compound => heap
                .known(a)
                .map(|a| matches!(a.view(), TermView::Compound(_) | TermView::Pair(_) | TermView::Array(_)).into()),
            Primitive::IsList => heap.known(a).map(|a| heap.array(a).is_some().into()),
            Primitive::Ground => Some(heap.is_ground(a).into()),
            Primitive::Compare => {
                let order = heap.compare(&program.atoms, b, c);
                Some((heap.halt.is_none() && heap.unify(a, ORDERS[(order as i8 + 1) as usize])).into())
            }
            Primitive::Functor => heap.functor(a, b, c).map(Solved::from),
            Primitive::Univ => heap.univ(a, b).map(Solved::from),
            Primitive::Copy => heap.copy(a).map(|copy| heap.unify(copy, b).into()),
            Primitive::Dif => Some(heap.dif(a, b).into()),
            Primitive::Sort | Primitive::Msort | Primitive::Keysort => {
                let sorted = heap.sorted(program, built_in, a);
                let steps = heap.words.len() as u64 / 4096;
                sorted.map(|sorted| (self.heap.unify(sorted, b) && self.take_steps(steps)).into())
            }
            Primitive::Setting => {
                program.settings.iter().find(|(key, _)| *key == a).map(|&(_, value)| heap.unify(value, b).into())
            }
            Primitive::Skip => heap.known(b).map(|most| heap.skip(a, most, c, d).into()),
            Primitive::BoardSize => Some(
                (heap.unify(a, Tagged::integer(program.columns)) && heap.unify(b, Tagged::integer(program.rows)))
                    .into(),
            ),
            Primitive::CellNames => {
                let names = heap.list_of(program.cell_names.iter().copied());
                Some(heap.unify(a, names).into())
            }
            Primitive::Between => self.between(program, [a, b, c], round),
            Primitive::Arg => match heap.known(b).map(Tagged::view) {
                Some(TermView::Compound(address)) => {
                    let arguments = heap.arguments_at(address);
                    self.indexed(arguments, 1, a, c, round)
                }
                _ => None,
            },
            Primitive::Merged => Some(self.merged(round)),
            _ => return self.short_cut(program, built_in, [a, b, c, d], round).unwrap_or(Solved::Declined),
        };
        step.unwrap_or_else(|| (self.heap.halt.is_none() && self.heap.stop()).into())
    }

    /// `None` leaves the call to the library's clauses, and has bound nothing.
    #[inline(always)]
    fn short_cut(
        &mut self,
        program: &Bytecode,
        built_in: Primitive,
        [a, b, c, d]: [Tagged; 4],
        round: usize,
    ) -> Option<Solved> {
        let heap = &mut self.heap;
        match built_in {
            Primitive::Length if a.is_variable() => {
                let length = usize::try_from(b.as_integer()?).ok().filter(|&length| length < LARGEST)?;
                let start = heap.variables(length);
                Some(heap.unify(a, Tagged::array(Array { start, length, is_flat: false })).into())
            }
            Primitive::Length => {
                let length = heap.array(a)?.length;
                Some(heap.unify(b, Tagged::integer(length as i64)).into())
            }
            Primitive::Partition => self.partition(program, [a, b, c, d]),
            Primitive::Append => {
                let front = a.as_array().or_else(|| (b == NIL || b.as_array().is_some()).then(|| heap.array(a))?)?;
                heap.append(front, b, c).map(Solved::from)
            }
            Primitive::Member | Primitive::MemberCheck
                if a.is_constant()
                    && let Some(count @ 0..2) = heap.occurrences(a, b) =>
            {
                Some((count == 1).into())
            }
            // Copying any other list at each answer would cost more than walking it.
            Primitive::Member => {
                let items = b.as_array()?;
                Some(self.each(round, items.length, |heap, place| heap.unify(a, heap.words[items.start + place])))
            }
            // On unknown cells, a later item counts on the boards where the first does not match.
            Primitive::MemberCheck if heap.supposed.is_none() => {
                let (items, heights) = (b.as_array()?, heap.marks());
                let is_it = |address: usize| {
                    heap.go_back(heights);
                    heap.unify(a, heap.words[address]) && heap.keeps_difs()
                };
                Some(items.places().any(is_it).into())
            }
            Primitive::Nth0 => self.indexed(b.as_array()?, 0, a, c, round),
            Primitive::Nth1 => self.indexed(b.as_array()?, 1, a, c, round),
            Primitive::At => self.indexed(a.as_array()?, 1, b, c, round),
            Primitive::Nth1Rest => {
                heap.nth1_rest(usize::try_from(a.as_integer()? - 1).ok()?, b, c, d).map(Solved::from)
            }
            _ => self.board_operation(program, built_in, [a, b, c, d], round),
        }
    }

    /// The first of the attempts from `round` up to `count` that succeeds.
    #[inline(always)]
    pub fn each(&mut self, round: usize, count: usize, mut attempt: impl FnMut(&mut Heap, usize) -> bool) -> Solved {
        let marks = self.heap.marks();
        for place in round..count {
            if attempt(&mut self.heap, place) && self.heap.keeps_difs() {
                return if place + 1 == count { Solved::Done } else { Solved::More(place + 1) };
            }
            self.heap.go_back(marks);
            // Backtracking lets the paths of a recording join.
            if place + 1 < count && self.heap.tape.as_ref().is_some_and(|tape| tape.run.has_progressed) {
                return Solved::NotYet(place + 1);
            }
        }
        self.take_steps((count.saturating_sub(round) / 16) as u64);
        Solved::Failed
    }

    #[inline(always)]
    fn indexed(&mut self, items: Array, first: i64, index: Tagged, item: Tagged, round: usize) -> Option<Solved> {
        if index.is_variable() {
            return Some(self.each(round, items.length, |heap, place| {
                heap.unify(item, heap.words[items.start + place])
                    && heap.unify(index, Tagged::integer(place as i64 + first))
            }));
        }
        let place = usize::try_from(index.as_integer()? - first).ok().filter(|&place| place < items.length);
        Some(place.is_some_and(|place| self.heap.unify(item, self.heap.words[items.start + place])).into())
    }

    fn between(&mut self, program: &Bytecode, [low, high, number]: [Tagged; 3], round: usize) -> Option<Solved> {
        let (low, high, number) =
            (self.heap.known(low)?.as_integer()?, self.heap.known(high)?, self.heap.known(number)?);
        let is_endless =
            || matches!(high.view(), TermView::Atom(name) if ["inf", "infinite"].contains(&program.atoms.name(name)));
        let high = high.as_integer().or_else(|| is_endless().then_some(1 << 59))?;
        if !number.is_variable() {
            return Some((low..=high).contains(&number.as_integer()?).into());
        }
        let count = usize::try_from((high - low + 1).max(0)).unwrap_or(usize::MAX);
        Some(self.each(round, count, |heap, place| heap.unify(number, Tagged::integer(low + place as i64))))
    }
}

impl Heap {
    #[inline(always)]
    fn arguments_at(&self, address: usize) -> Array {
        Array { start: address + 1, length: Functor::of(self.words[address]).arity, is_flat: false }
    }

    #[inline(always)]
    pub fn picked(&self, pick: &Pick, frame: usize) -> Option<Tagged> {
        let index = self.at(frame + pick.index_slot).as_integer()?;
        let (Array { start, length, .. }, first) = match (self.at(frame + pick.items_slot).view(), pick.first) {
            (TermView::Array(items), Some(first)) => (items, first),
            (TermView::Compound(address), None) => (self.arguments_at(address), 1),
            _ => return None,
        };
        usize::try_from(index - first).ok().filter(|&place| place < length).map(|place| self.words[start + place])
    }

    /// How often a constant is in a whole list of constants.
    #[inline]
    fn occurrences(&self, item: Tagged, mut list: Tagged) -> Option<usize> {
        let mut count = 0;
        for _ in 0..LARGEST {
            let Some((head, tail)) = self.split(list) else { break };
            count += usize::from(Some(self.follow(head)).filter(|head| head.is_constant())? == item);
            list = tail;
        }
        (list == NIL).then_some(count)
    }

    pub fn is_ground(&mut self, term: Tagged) -> bool {
        if term.is_flat() || term.is_variable() {
            return term.is_flat();
        }
        let mut variables = vec![];
        self.pack(term, usize::MAX, &mut variables, &mut vec![]);
        variables.is_empty()
    }

    fn copy(&mut self, term: Tagged) -> Option<Tagged> {
        if term == NIL || matches!(term.view(), TermView::Array(array) if array.is_flat) {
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

    fn dif(&mut self, a: Tagged, b: Tagged) -> bool {
        let same = self.same(a, b);
        if same == NEVER && !(self.is_ground(a) && self.is_ground(b)) {
            self.difs.push([a, b]);
        }
        self.suppose(!same)
    }

    fn functor(&mut self, term: Tagged, name: Tagged, arity: Tagged) -> Option<bool> {
        let (own_name, own_arity) = match self.known(term)?.view() {
            TermView::Variable(_) => {
                let arity = usize::try_from(arity.as_integer()?).ok().filter(|&arity| arity < 256)?;
                let start = self.variables(arity + 1);
                self.words[start] = name;
                return self.univ(term, Tagged::array(Array { start, length: arity + 1, is_flat: false }));
            }
            TermView::Compound(address) => {
                (Tagged::atom(Functor::of(self.words[address]).name), Functor::of(self.words[address]).arity)
            }
            TermView::Pair(_) | TermView::Array(_) => return None,
            _ => (term, 0),
        };
        Some(self.unify(name, own_name) && self.unify(arity, Tagged::integer(own_arity as i64)))
    }

    fn univ(&mut self, term: Tagged, parts: Tagged) -> Option<bool> {
        let start = self.words.len();
        match self.known(term)?.view() {
            TermView::Variable(_) => {
                let (name, arguments) = self.split(parts)?;
                let (name, arguments) = (self.known(name)?, self.array(arguments).filter(|array| array.length < 256)?);
                if arguments.length == 0 {
                    return (!name.is_variable()).then(|| self.unify(term, name));
                }
                let (TermView::Atom(name), start) = (name.view(), self.words.len()) else { return None };
                if LIST_NAMES.contains(&name) {
                    return None;
                }
                self.words.push(Functor { name, arity: arguments.length }.word());
                self.words.extend_from_within(arguments.places());
                return Some(self.unify(term, Tagged::compound(start)));
            }
            TermView::Compound(address) => {
                let Functor { name, arity } = Functor::of(self.words[address]);
                self.words.push(Tagged::atom(name));
                self.words.extend_from_within(address + 1..=address + arity);
            }
            TermView::Pair(_) | TermView::Array(_) => return None,
            _ => self.words.push(term),
        }
        Some(self.unify(parts, self.list_from(start)))
    }

    fn sorted(&mut self, program: &Bytecode, how: Primitive, list: Tagged) -> Option<Tagged> {
        let mut items = vec![];
        for address in self.array(list)?.places() {
            let item = self.at(address);
            let key = match item.view() {
                _ if how != Primitive::Keysort => item,
                TermView::Compound(address) if self.words[address] == (Functor { name: MINUS, arity: 2 }).word() => {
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
                .filter(|word| matches!(word.view(), TermView::Unknown(_)))
                .try_for_each(|cell| self.known(cell).map(drop))?;
        }
        items.sort_by(|a, b| self.compare(&program.atoms, a.0, b.0));
        if how == Primitive::Sort {
            items.dedup_by(|a, b| self.compare(&program.atoms, a.0, b.0).is_eq());
        }
        self.halt.is_none().then(|| self.list_of(items.into_iter().map(|(_, item)| item)))
    }

    /// Scryer's `'$skip_max_list'/4`, which the library uses.
    fn skip(&mut self, skipped: Tagged, most: Tagged, mut list: Tagged, rest: Tagged) -> bool {
        let (most, mut count) = (most.as_integer().and_then(|most| usize::try_from(most).ok()).unwrap_or(LARGEST), 0);
        while count < most
            && let Some((_, tail)) = self.split(list)
        {
            (list, count) = match list.view() {
                TermView::Array(array) => (array.skip(array.length.min(most - count)), most.min(count + array.length)),
                _ => (tail, count + 1),
            };
        }
        self.unify(skipped, Tagged::integer(count as i64)) && self.unify(rest, list)
    }

    fn append(&mut self, front: Array, back: Tagged, whole: Tagged) -> Option<bool> {
        if let TermView::Array(whole) = whole.view() {
            let fits = whole.length >= front.length;
            return Some(
                fits && self.unify(Tagged::array(front), Tagged::array(Array { length: front.length, ..whole }))
                    && self.unify(back, whole.skip(front.length)),
            );
        }
        let back =
            if let TermView::Array(back) = back.view() { back.places() } else { (back == NIL).then_some(0..0)? };
        let start = self.words.len();
        front.places().chain(back).for_each(|address| self.words.push(self.at(address)));
        Some(self.unify(whole, self.list_from(start)))
    }

    fn nth1_rest(&mut self, place: usize, list: Tagged, item: Tagged, rest: Tagged) -> Option<bool> {
        let start = self.words.len();
        match (list.view(), rest.view()) {
            (TermView::Array(all), _) if place < all.length => {
                self.words.extend_from_within(all.start..all.start + place);
                self.words.extend_from_within(all.start + place + 1..all.places().end);
                Some(
                    self.unify(item, self.words[all.start + place])
                        && self.unify(rest, Tagged::array(Array { start, length: all.length - 1, ..all })),
                )
            }
            (TermView::Variable(_), TermView::Array(others)) if place <= others.length => {
                self.words.extend_from_within(others.start..others.start + place);
                self.words.push(item);
                self.words.extend_from_within(others.start + place..others.places().end);
                Some(self.unify(
                    list,
                    Tagged::array(Array {
                        start,
                        length: others.length + 1,
                        is_flat: others.is_flat && item.is_flat(),
                    }),
                ))
            }
            _ => None,
        }
    }
}
