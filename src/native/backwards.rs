//! `win/2` run on a board of unbound variables, as `lib/patterns.pl` has Scryer do.

use super::heap::Heap;
use super::machine::Machine;
use super::position::STEPS;
use super::rules::{CompiledRules, Question};
use super::term::{Array, EMPTY, Functor, SIDES, Term, View};
use crate::game::{Board, Cell, Layout, Mark, Pattern, Side};
use crate::rules::{RuleFile, Toolkit};

/// A cell holds a side's mark, or does not.
type Condition = (Cell, Side, bool);

/// Any one of these lists of conditions.
type Cases = Vec<Vec<Condition>>;

pub struct Backwards {
    rules: CompiledRules,
    machine: Machine,
}

impl Backwards {
    /// `None` if the rules do not compile.
    pub fn new(toolkit: &Toolkit, file: &RuleFile, layout: &Layout) -> Option<Self> {
        let rules = CompiledRules::new(toolkit, file, layout).ok()?;
        Some(Self { machine: rules.machine(), rules })
    }

    /// `None` if there are more than `most`, or the rule went wrong.
    pub fn patterns(&mut self, winner: Side, most: usize) -> Option<Vec<Pattern>> {
        let (size, mut cases) = (self.rules.size, Cases::new());
        let board = Array { start: self.machine.heap.variables(size.area()), length: size.area(), is_flat: false };
        self.solve(board, winner, |heap| {
            let Some(found) = read_answer(heap, board.places().zip(size.cells()), most) else { return heap.stop() };
            cases.extend(found);
            cases.len() <= most
        })?;
        let pattern = |case: Vec<Condition>| {
            let listed = |wanted| {
                case.iter().filter(|condition| condition.2 == wanted).map(|&(cell, side, _)| (cell, side)).collect()
            };
            Pattern::new(winner, listed(true), listed(false))
        };
        (cases.len() <= most).then(|| cases.into_iter().filter_map(pattern).collect())
    }

    /// `win/2` run forwards.
    pub fn has_won(&mut self, board: &Board, side: Side) -> Option<bool> {
        let term = |mark: &Mark| mark.player().map_or(EMPTY, |side| SIDES[side.index()]);
        let (board, mut has_won) = (self.machine.heap.list_of(board.marks().iter().map(term)).as_array()?, false);
        self.solve(board, side, |_| {
            has_won = true;
            false
        })?;
        Some(has_won)
    }

    fn solve(&mut self, board: Array, side: Side, mut each: impl FnMut(&mut Heap) -> bool) -> Option<()> {
        let asked = self.rules.ask(&mut self.machine, Question::Win, [Term::array(board), EMPTY], side)?;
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
            content if content.is_variable() => _ = heap.unify(content, Term::unknown(names.len())),
            content => parts.push(match content.view() {
                View::Unknown(twin) => pairs(names[twin], cell, holds),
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
fn pairs(one: Cell, other: Cell, relation: fn(Cell, Term) -> Cases) -> Cases {
    [EMPTY, SIDES[0], SIDES[1]].into_iter().flat_map(|mark| both(&holds(one, mark), &relation(other, mark))).collect()
}

fn side_of(mark: Term) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| SIDES[side.index()] == mark)
}

fn holds(cell: Cell, mark: Term) -> Cases {
    match mark {
        EMPTY => vec![Side::BOTH.map(|side| (cell, side, false)).into()],
        _ => side_of(mark).map(|side| vec![(cell, side, true)]).into_iter().collect(),
    }
}

fn lacks(cell: Cell, mark: Term) -> Cases {
    match mark {
        EMPTY => Side::BOTH.map(|side| vec![(cell, side, true)]).into(),
        _ => vec![side_of(mark).map(|side| (cell, side, false)).into_iter().collect()],
    }
}

/// Two terms differ if they differ in any one place. `None` for long lists and deep terms.
fn differ(heap: &Heap, names: &[Cell], a: Term, b: Term, depth: usize) -> Option<Cases> {
    let (a, b, depth) = (heap.follow(a), heap.follow(b), depth.checked_sub(1)?);
    let parts: Vec<(Term, Term)> = match (a.view(), b.view(), heap.split(a).zip(heap.split(b))) {
        _ if a == b => vec![],
        (View::Float(_), View::Float(_), _) => return None,
        (View::Variable(_), ..) | (_, View::Variable(_), _) => return Some(vec![vec![]]),
        (View::Unknown(one), View::Unknown(other), _) => return Some(pairs(names[one], names[other], lacks)),
        (View::Unknown(cell), ..) => return Some(lacks(names[cell], b)),
        (_, View::Unknown(cell), _) => return Some(lacks(names[cell], a)),
        (View::Compound(a), View::Compound(b), _) if heap.words[a] == heap.words[b] => {
            (1..=Functor::of(heap.words[a]).arity).map(|place| (heap.words[a + place], heap.words[b + place])).collect()
        }
        (.., Some(((a, others), (b, rest)))) => vec![(a, b), (others, rest)],
        _ => return Some(vec![vec![]]),
    };
    Some(parts.into_iter().map(|(a, b)| differ(heap, names, a, b, depth)).collect::<Option<Vec<_>>>()?.concat())
}
