//! Short cuts for the library's predicates on boards, in the modes that games use most.

use super::bytecode::{Bytecode, CellSet, Primitive};
use super::flood::each_of_group;
use super::heap::Heap;
use super::machine::{Solved, Vm};
use super::term::{Array, EDGE, EDGES, EMPTY, Functor, MINUS, Tagged, TermView};

/// In the order of `direction/1`, and of `in_a_row/3`.
const WAYS: [(i64, i64); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const HEXAGON_WAYS: [(i64, i64); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];
const LINES: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

impl Bytecode {
    /// The ways of `direction/1`.
    fn ways(&self) -> &'static [(i64, i64)] {
        if self.is_hexagonal { &HEXAGON_WAYS } else { &WAYS }
    }

    /// The cells one step from `cell`, which counts from 0, in the ways that `is_wanted`.
    pub fn around(&self, cell: usize, is_wanted: fn(&(i64, i64)) -> bool) -> Vec<u16> {
        let (x, y) = self.coordinates(cell as i64 + 1).unwrap_or_default();
        self.ways()
            .iter()
            .filter(|way| is_wanted(way))
            .filter_map(|(right, down)| Some(self.cell(x + right, y + down)? as u16))
            .collect()
    }

    /// Counted from 0, as are `x` and `y`.
    #[inline(always)]
    fn cell(&self, x: i64, y: i64) -> Option<usize> {
        ((0..self.columns).contains(&x) && (0..self.rows).contains(&y)).then_some((y * self.columns + x) as usize)
    }

    #[inline(always)]
    fn coordinates(&self, cell: i64) -> Option<(i64, i64)> {
        let (cell, columns) =
            (u32::try_from(cell - 1).ok().filter(|_| cell <= self.columns * self.rows)?, self.columns as u32);
        Some(((cell % columns).into(), (cell / columns).into()))
    }
}

impl Heap {
    /// The board, if its cells can be compared with `piece` as words.
    #[inline(always)]
    fn plain(&mut self, program: &Bytecode, list: Tagged, piece: Tagged) -> Option<Array> {
        self.array(list).filter(|board| {
            board.is_flat && board.length == program.area() && piece.is_constant() && self.is_concrete()
        })
    }

    fn group(&mut self, board: Array, cell: usize, neighbours: &[CellSet]) -> Tagged {
        let mut cells = vec![];
        each_of_group(&self.words[board.places()], cell, neighbours, |cell| cells.push(Tagged::cell(cell)));
        self.list_of(cells)
    }

    fn groups(&mut self, program: &Bytecode, [board, adjacency, groups]: [Tagged; 3]) -> Option<bool> {
        let (board, TermView::Atom(adjacency)) = (self.plain(program, board, EMPTY)?, adjacency.view()) else {
            return None;
        };
        let neighbours = match program.atoms.name(adjacency) {
            "sides" => &program.sides,
            "corners" => &program.corners,
            _ => return None,
        };
        self.words[board.places()].iter().all(|piece| piece.is_constant()).then_some(())?;
        let (mut seen, mut found) = (vec![false; board.length], vec![]);
        for cell in 0..board.length {
            if !seen[cell] {
                let mut cells = vec![];
                each_of_group(&self.words[board.places()], cell, neighbours, |cell| {
                    seen[cell] = true;
                    cells.push(Tagged::cell(cell));
                });
                let pair = [self.words[board.start + cell], self.list_of(cells)];
                found.push(self.compound(MINUS, &pair));
            }
        }
        let found = self.list_of(found);
        Some(self.unify(groups, found))
    }

    fn set(&mut self, [a, b, c, d]: [Tagged; 4]) -> Option<bool> {
        let board = self.array(a)?;
        let listed = if b.as_integer().is_some() { self.list_of([b]) } else { b };
        let cells = self.array(listed)?.places();
        let cell = |own: &Heap, address| {
            usize::try_from(own.at(address).as_integer()? - 1).ok().filter(|&cell| cell < board.length)
        };
        cells.clone().try_for_each(|address| cell(self, address).map(drop))?;
        let (start, next) = (self.words.len(), self.with_piece(board, [], c));
        for address in cells {
            let cell = cell(self, address)?;
            self.words[start + cell] = c;
        }
        Some(self.unify(d, next))
    }

    fn way(&self, term: Tagged) -> Option<(i64, i64)> {
        let TermView::Compound(address) = term.view() else { return None };
        (self.words[address] == Functor { name: MINUS, arity: 2 }.word()).then_some(())?;
        let part = |place| self.at(address + place).as_integer().filter(|part| part.abs() < 100);
        part(1).zip(part(2))
    }

    /// A copy of `board` with `piece` on the cells, counted from 0.
    #[inline(always)]
    fn with_piece(&mut self, board: Array, cells: impl IntoIterator<Item = usize>, piece: Tagged) -> Tagged {
        let start = self.words.len();
        self.words.extend_from_within(board.places());
        cells.into_iter().for_each(|cell| self.words[start + cell] = piece);
        Tagged::array(Array { start, is_flat: board.is_flat && piece.is_flat(), ..board })
    }
}

impl Vm {
    pub fn board_operation(
        &mut self,
        program: &Bytecode,
        built_in: Primitive,
        [a, b, c, d]: [Tagged; 4],
        round: usize,
    ) -> Option<Solved> {
        let heap = &mut self.heap;
        Some(match built_in {
            Primitive::CellAt => match c.as_integer().map(|cell| program.coordinates(cell)) {
                Some(place) => place
                    .is_some_and(|(x, y)| {
                        heap.unify(a, Tagged::integer(x + 1)) && heap.unify(b, Tagged::integer(y + 1))
                    })
                    .into(),
                None => program
                    .cell(a.as_integer()? - 1, b.as_integer()? - 1)
                    .is_some_and(|cell| heap.unify(c, Tagged::cell(cell)))
                    .into(),
            },
            Primitive::Step if b.is_variable() => {
                let ((x, y), ways) = (program.coordinates(a.as_integer()?)?, program.ways());
                self.each(round, ways.len(), |heap, place| {
                    let (right, down) = ways[place];
                    program.cell(x + right, y + down).is_some_and(|cell| {
                        let way = heap.compound(MINUS, &[Tagged::integer(right), Tagged::integer(down)]);
                        heap.unify(b, way) && heap.unify(c, Tagged::cell(cell))
                    })
                })
            }
            Primitive::Neighbour => {
                let others = program.neighbours.get(usize::try_from(a.as_integer()? - 1).ok()?)?;
                self.each(round, others.len(), |heap, place| heap.unify(b, Tagged::cell(others[place].into())))
            }
            Primitive::CellName => match a.as_integer() {
                Some(cell) => heap.unify(b, *program.cell_names.get(usize::try_from(cell - 1).ok()?)?).into(),
                None => heap.unify(a, Tagged::cell(program.cell_names.iter().position(|&name| name == b)?)).into(),
            },
            Primitive::Group => {
                let (board, cell) = (heap.plain(program, a, EMPTY)?, usize::try_from(b.as_integer()? - 1).ok()?);
                (cell < board.length && heap.words[board.start + cell].is_constant()).then_some(())?;
                let cells = heap.group(board, cell, &program.sides);
                heap.unify(c, cells).into()
            }
            Primitive::Groups => heap.groups(program, [a, b, c])?.into(),
            Primitive::Step => {
                let ((right, down), from) = (heap.way(b)?, program.coordinates(a.as_integer()?));
                from.and_then(|(x, y)| program.cell(x + right, y + down))
                    .is_some_and(|cell| heap.unify(c, Tagged::cell(cell)))
                    .into()
            }
            Primitive::Count => {
                let board = heap.plain(program, a, b)?;
                let count = heap.words[board.places()].iter().filter(|&&piece| piece == b).count();
                heap.unify(c, Tagged::integer(count as i64)).into()
            }
            Primitive::Connected => {
                let board = heap.plain(program, a, b).filter(|_| !program.has_lines)?;
                let [from, to] = [c, d].map(|edge| EDGES.iter().position(|&known| known == edge));
                let (cells, is_position) = (&heap.words[board.places()], self.board == Some(a));
                self.floods.connects(program, cells, is_position, b, [from?, to?]).into()
            }
            Primitive::Place => self.place([a, b, c, d], round)?,
            Primitive::Set => heap.set([a, b, c, d])?.into(),
            Primitive::Run => self.ray(program, [a, b, c, d], round)?,
            Primitive::InARow => self.in_a_row(program, [a, b, c, d], round)?,
            _ => return None,
        })
    }

    fn place(&mut self, [a, b, c, d]: [Tagged; 4], round: usize) -> Option<Solved> {
        // Run backwards, it lifts a piece.
        let (board, found, left, other) = match (a.as_array(), d.as_array()) {
            (Some(board), _) => (board, EMPTY, c, d),
            (_, Some(board)) if a.is_variable() => (board, c, EMPTY, a),
            _ => return None,
        };
        let attempt = |heap: &mut Heap, cell: usize| {
            heap.unify(heap.words[board.start + cell], found) && heap.unify(b, Tagged::cell(cell)) && {
                let changed = heap.with_piece(board, [cell], heap.follow(left));
                heap.unify(other, changed)
            }
        };
        Some(match b.as_integer() {
            Some(cell) => {
                ((1..=board.length as i64).contains(&cell) && attempt(&mut self.heap, cell as usize - 1)).into()
            }
            None => self.each(round, board.length, attempt),
        })
    }

    /// `run/6`.
    fn ray(&mut self, program: &Bytecode, [a, b, c, d]: [Tagged; 4], round: usize) -> Option<Solved> {
        let heap = &mut self.heap;
        let (board, (x, y)) = (heap.plain(program, a, d)?, program.coordinates(b.as_integer()?)?);
        let (cells, beyond, given) = (self.arguments[4], self.arguments[5], heap.way(c).filter(|&way| way != (0, 0)));
        let ways = if c.is_variable() { program.ways() } else { std::slice::from_ref(given.as_ref()?) };
        Some(self.each(round, ways.len(), |heap, place| {
            let (right, down) = ways[place];
            let cell = |steps: i64| program.cell(x + right * steps, y + down * steps);
            let content = |steps| cell(steps).map_or(EDGE, |cell| heap.words[board.start + cell]);
            let end = (1..).find(|&steps| cell(steps).is_none() || content(steps) != d).unwrap_or(1);
            heap.unify(beyond, content(end)) && {
                let run = heap.list_of((1..end).filter_map(cell).map(Tagged::cell));
                let way = heap.compound(MINUS, &[Tagged::integer(right), Tagged::integer(down)]);
                heap.unify(cells, run) && heap.unify(c, way)
            }
        }))
    }

    fn in_a_row(&mut self, program: &Bytecode, [a, b, c, d]: [Tagged; 4], round: usize) -> Option<Solved> {
        let (heap, area) = (&mut self.heap, program.area());
        let (board, length) = (
            heap.array(a).filter(|board| board.length == area)?,
            b.as_integer().filter(|length| (1..100).contains(length))?,
        );
        let ends = self.arguments.get(4).map(|&after| [(-1, d), (length, after)]);
        let is_plain = board.is_flat && c.is_constant() && heap.is_concrete();
        let marks = heap.marks();
        for cell in round / 4..area {
            if is_plain && heap.words[board.start + cell] != c {
                continue;
            }
            let (x, y) = program.coordinates(cell as i64 + 1)?;
            for (line, (right, down)) in (4 * cell..).zip(LINES).filter(|&(line, _)| line >= round) {
                let at = |steps: i64| program.cell(x + right * steps, y + down * steps).map(|cell| board.start + cell);
                if at(length - 1).is_some()
                    && (0..length).all(|steps| at(steps).is_some_and(|address| heap.unify(heap.words[address], c)))
                    && ends
                        .iter()
                        .flatten()
                        .all(|&(steps, end)| heap.unify(end, at(steps).map_or(EDGE, |address| heap.words[address])))
                {
                    return Some(Solved::More(line + 1));
                }
                heap.go_back(marks);
            }
        }
        Some(Solved::Failed)
    }
}
