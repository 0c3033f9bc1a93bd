//! `win/2` run on a board of unbound variables. Each answer binds just the cells that one way to win needs.

use super::compiler::Unsupported;
use super::compiler::hooks::{CompiledRules, Needs, PlayHook};
use super::vm::heap::Heap;
use super::vm::machine::{STEPS, Vm};
use super::vm::term::{Array, EMPTY, Functor, SIDES, Tagged, TermView};
use crate::game::{Board, Cell, Layout, Mark, Pattern, Side};
use crate::rules::{RuleFile, Toolkit};

/// A cell holds a side's mark, or does not.
type CellTest = (Cell, Side, bool);

/// Any one of these lists of conditions.
type Cases = Vec<Vec<CellTest>>;

pub struct Backwards {
    rules: CompiledRules,
    machine: Vm,
}

impl Backwards {
    pub fn new(toolkit: &Toolkit, file: &RuleFile, layout: &Layout) -> Result<Self, Unsupported> {
        let rules = CompiledRules::new(toolkit, file, &Default::default(), layout, Needs::OnlyWin)?;
        Ok(Self { machine: rules.machine(), rules })
    }

    /// It stops once there are more than `most`. `None` if the rule went wrong.
    pub fn patterns(&mut self, winner: Side, most: usize) -> Option<Vec<Pattern>> {
        let (size, mut cases) = (self.rules.size, Cases::new());
        let board = Array { start: self.machine.heap.variables(size.area()), length: size.area(), is_flat: false };
        self.solve(board, winner, |heap| {
            let Some(found) = read_answer(heap, board.places().zip(size.cells()), most) else { return heap.stop() };
            cases.extend(found);
            cases.len() <= most
        })?;
        let pattern = |case: Vec<CellTest>| {
            let listed = |wanted| {
                case.iter().filter(|condition| condition.2 == wanted).map(|&(cell, side, _)| (cell, side)).collect()
            };
            Pattern::new(winner, listed(true), listed(false))
        };
        let (count, patterns) = (cases.len(), Vec::from_iter(cases.into_iter().filter_map(pattern)));
        // Some of the cases that it stopped at may have been impossible.
        (count <= most || patterns.len() > most).then_some(patterns)
    }

    /// `win/2` run forwards.
    pub fn has_won(&mut self, board: &Board, side: Side) -> Option<bool> {
        let term = |mark: &Mark| mark.player().map_or(EMPTY, |side| SIDES[side]);
        let (board, mut has_won) = (self.machine.heap.list_of(board.marks().iter().map(term)).as_array()?, false);
        self.solve(board, side, |_| {
            has_won = true;
            false
        })?;
        Some(has_won)
    }

    fn solve(&mut self, board: Array, side: Side, mut each: impl FnMut(&mut Heap) -> bool) -> Option<()> {
        let asked = self.rules.ask(&mut self.machine, PlayHook::Win, [Tagged::array(board), EMPTY], side)?;
        self.machine.steps_left = STEPS;
        self.machine.solve(&self.rules.program, asked.procedure, |machine| each(&mut machine.heap));
        self.machine.heap.words.truncate(board.start);
        self.machine.heap.halt.take().is_none().then_some(())
    }
}

/// What the bindings and the `dif/2` constraints of one answer ask of the cells.
fn read_answer(heap: &mut Heap, cells: impl Iterator<Item = (usize, Cell)>, most: usize) -> Option<Cases> {
    let (marks, mut names, mut parts) = (heap.marks(), vec![], vec![]);
    // Each unbound cell is named, so that a second sight of it is known.
    for (address, cell) in cells {
        match heap.at(address) {
            content if content.is_variable() => _ = heap.unify(content, Tagged::unknown(names.len())),
            content => parts.push(match content.view() {
                TermView::Unknown(twin) => pairs(names[twin], cell, holds),
                _ => holds(cell, content),
            }),
        }
        names.push(cell);
    }
    parts.extend(heap.difs.iter().map(|&[a, b]| differ(heap, &names, a, b, 8)).collect::<Option<Vec<_>>>()?);
    heap.go_back(marks);
    parts.iter().try_fold(vec![vec![]], |all, part| (all.len() * part.len() <= most).then(|| both(&all, part)))
}

fn both(first: &Cases, second: &Cases) -> Cases {
    first.iter().flat_map(|first| second.iter().map(move |second| [&first[..], second].concat())).collect()
}

/// Whatever `one` holds, `other` stands to it as `relation` says.
fn pairs(one: Cell, other: Cell, relation: fn(Cell, Tagged) -> Cases) -> Cases {
    [EMPTY, SIDES[0], SIDES[1]].into_iter().flat_map(|mark| both(&holds(one, mark), &relation(other, mark))).collect()
}

fn side_of(mark: Tagged) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| SIDES[side] == mark)
}

fn holds(cell: Cell, mark: Tagged) -> Cases {
    match mark {
        EMPTY => vec![Side::BOTH.map(|side| (cell, side, false)).into()],
        _ => side_of(mark).map(|side| vec![(cell, side, true)]).into_iter().collect(),
    }
}

fn lacks(cell: Cell, mark: Tagged) -> Cases {
    match mark {
        EMPTY => Side::BOTH.map(|side| vec![(cell, side, true)]).into(),
        _ => vec![side_of(mark).map(|side| (cell, side, false)).into_iter().collect()],
    }
}

/// Two terms differ if they differ in any one place. `None` for long lists and deep terms.
fn differ(heap: &Heap, names: &[Cell], a: Tagged, b: Tagged, depth: usize) -> Option<Cases> {
    let (a, b, depth) = (heap.follow(a), heap.follow(b), depth.checked_sub(1)?);
    let parts: Vec<(Tagged, Tagged)> = match (a.view(), b.view(), heap.split(a).zip(heap.split(b))) {
        _ if a == b => vec![],
        (TermView::Float(_), TermView::Float(_), _) => return None,
        (TermView::Variable(_), ..) | (_, TermView::Variable(_), _) => return Some(vec![vec![]]),
        (TermView::Unknown(one), TermView::Unknown(other), _) => return Some(pairs(names[one], names[other], lacks)),
        (TermView::Unknown(cell), ..) => return Some(lacks(names[cell], b)),
        (_, TermView::Unknown(cell), _) => return Some(lacks(names[cell], a)),
        (TermView::Compound(a), TermView::Compound(b), _) if heap.words[a] == heap.words[b] => {
            (1..=Functor::of(heap.words[a]).arity).map(|place| (heap.words[a + place], heap.words[b + place])).collect()
        }
        (.., Some(((a, others), (b, rest)))) => vec![(a, b), (others, rest)],
        _ => return Some(vec![vec![]]),
    };
    Some(parts.into_iter().map(|(a, b)| differ(heap, names, a, b, depth)).collect::<Option<Vec<_>>>()?.concat())
}
