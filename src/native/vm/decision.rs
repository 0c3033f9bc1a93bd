//! The nodes of a decision graph, and what each does to the registers.

use super::bytecode::{Bytecode, Operation, operate};
use super::flood::{Floods, each_of_group};
use super::term::{Array, NIL, Tagged, TermView};

pub type Register = u16;
/// A node's place in the tape.
pub type Link = u32;

/// No run has gone this way yet.
pub const UNEXPLORED: Link = 0;
/// The rule must be run as it is written.
pub const INTERPRET: Link = 1;
/// There are no more answers.
pub const EXHAUSTED: Link = 2;

/// How many nodes follow a `Switch`. Their links are its cases.
pub const SWITCH_NODES: u32 = 16;

/// A board: the registers from `first` on, with some changed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Overlay {
    pub first: usize,
    pub changes: Vec<(u16, Tagged)>,
}

impl Overlay {
    #[inline(always)]
    pub fn write(&self, registers: &[Tagged], area: usize, into: &mut [Tagged]) {
        into[..area].copy_from_slice(&registers[self.first..][..area]);
        self.changes.iter().for_each(|&(cell, operand)| into[usize::from(cell)] = value(operand, registers));
    }
}

/// The number of the default overlay.
pub const OWN_BOARD: u32 = 0;

/// A `Tagged` here is an operand: a constant, a piece, or a register as an unknown term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Stop,
    Equal(Register, Tagged),
    /// Shares a long chain of `Equal` out among many short ones.
    Switch(Register),
    /// With a bit each for less, equal and greater.
    Compare(Register, u8, Tagged),
    Sum {
        into: Register,
        operation: Operation,
        register: Register,
        other: Tagged,
        is_swapped: bool,
    },
    /// Adds an item to the innermost `findall/3`.
    Collect {
        item: Tagged,
        is_first: bool,
    },
    Close {
        into: Register,
    },
    /// The head, and in the next register the tail. An empty list fails it.
    Split {
        into: Register,
        list: Register,
    },
    Length {
        into: Register,
        list: Register,
    },
    Sort {
        into: Register,
        list: Register,
    },
    /// One of the tape's boards, a register to a cell.
    Copy {
        into: Register,
        board: u32,
    },
    /// Puts a piece on a cell, or on a list of cells, of such a copy.
    Set {
        copy: Register,
        cells: Register,
        piece: Tagged,
    },
    Count {
        into: Register,
        board: u32,
        piece: Tagged,
    },
    Group {
        into: Register,
        board: u32,
        cell: u16,
    },
    Connected {
        board: u32,
        piece: Tagged,
        edges: [u8; 2],
    },
    /// Whether another routine has an answer on a board.
    Call {
        routine: u32,
        board: u32,
    },
    /// The move is known, and this candidate's routine tells whether it is legal, and what it does.
    Candidate {
        number: u32,
        id: u32,
        keeps_registers: bool,
    },
    Answer(u32),
}

impl Op {
    #[inline(always)]
    pub fn board(self) -> Option<u32> {
        match self {
            Self::Copy { board, .. }
            | Self::Count { board, .. }
            | Self::Group { board, .. }
            | Self::Connected { board, .. }
            | Self::Call { board, .. } => Some(board),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub op: Op,
    /// If the test fails, and otherwise.
    pub next: [Link; 2],
}

/// The node, and which of its links, that the `Switch` at `at` has for a word.
#[inline(always)]
pub fn case_of(at: Link, word: Tagged) -> (Link, usize) {
    (at + 1 + (word.0 >> 4) as u32 % SWITCH_NODES, (word.0 >> 3) as usize % 2)
}

#[inline(always)]
pub fn value(operand: Tagged, registers: &[Tagged]) -> Tagged {
    operand.as_register().map_or(operand, |register| registers[register])
}

/// What does not fit a register. One that holds a list has an array of these items, and not of the heap.
#[derive(Debug, Clone, Default)]
pub struct Store {
    items: Vec<Tagged>,
    /// Of each `findall/3` that is under way, after an `OPENING`.
    pub collected: Vec<Tagged>,
    board: Vec<Tagged>,
    /// On the board of the position itself.
    pub floods: Floods,
}

const OPENING: Tagged = Tagged::variable(0);

impl Store {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    #[inline(always)]
    pub fn items(&self, list: Tagged) -> &[Tagged] {
        list.as_array().map_or(&[], |list| &self.items[list.places()])
    }

    #[inline(always)]
    fn list_from(&self, start: usize) -> Tagged {
        Tagged::array(Array { start, length: self.items.len() - start, is_flat: true })
    }

    /// Whether an operation on numbers or lists passes. `None` where only the machine knows what to do.
    #[inline(always)]
    pub fn perform(&mut self, op: &Op, registers: &mut [Tagged]) -> Option<bool> {
        let (into, result) = match *op {
            Op::Compare(register, orders, other) => {
                let (a, b) = (registers[usize::from(register)].as_integer()?, value(other, registers).as_integer()?);
                return Some(orders >> (a.cmp(&b) as i8 + 1) & 1 == 1);
            }
            Op::Sum { into, operation, register, other, is_swapped } => {
                let (a, b) = (registers[usize::from(register)].as_integer()?, value(other, registers).as_integer()?);
                let (a, b) = if is_swapped { (b, a) } else { (a, b) };
                (into, Tagged::checked(operate(operation, a, b)?)?)
            }
            Op::Collect { item, is_first } => {
                self.collected.extend(is_first.then_some(OPENING));
                self.collected.push(value(item, registers));
                return Some(true);
            }
            Op::Close { into } => {
                let (opening, start) = (self.collected.iter().rposition(|&item| item == OPENING)?, self.items.len());
                self.collected[opening + 1..].iter().for_each(|&item| self.items.push(item));
                self.collected.truncate(opening);
                (into, self.list_from(start))
            }
            Op::Split { into, list } => {
                let Some(list) = registers[usize::from(list)].as_array() else { return Some(false) };
                registers[usize::from(into) + 1] = list.skip(1);
                (into, self.items[list.start])
            }
            Op::Length { into, list } => (into, Tagged::integer(self.items(registers[usize::from(list)]).len() as i64)),
            _ => return None,
        };
        registers[usize::from(into)] = result;
        Some(true)
    }

    /// The same for the operations that need to know the game. `is_position` says whose board the registers hold.
    #[inline]
    pub fn perform_in(
        &mut self,
        program: &Bytecode,
        boards: &[Overlay],
        op: &Op,
        registers: &mut [Tagged],
        is_position: bool,
    ) -> Option<bool> {
        let (area, overlay) = (program.area(), &boards[op.board().unwrap_or(OWN_BOARD) as usize]);
        let (into, result) = match *op {
            Op::Sort { into, list } => (into, self.sorted(program, registers[usize::from(list)])?),
            Op::Copy { into, .. } => {
                let (earlier, copy) = registers.split_at_mut(into.into());
                overlay.write(earlier, area, copy);
                return Some(true);
            }
            Op::Set { copy, cells, piece } => {
                let cells = [registers[usize::from(cells)]];
                for cell in if cells[0].as_integer().is_some() { &cells } else { self.items(cells[0]) } {
                    let place = usize::try_from(cell.as_integer()? - 1).ok().filter(|&place| place < area)?;
                    registers[usize::from(copy) + place] = piece;
                }
                return Some(true);
            }
            Op::Count { into, piece, .. } => {
                let cells = overlaid(&mut self.board, overlay, registers, area);
                (into, Tagged::integer(cells.iter().filter(|&&own| own == piece).count() as i64))
            }
            Op::Group { into, cell, .. } => {
                let (cells, start) = (overlaid(&mut self.board, overlay, registers, area), self.items.len());
                each_of_group(cells, cell.into(), &program.sides, |cell| self.items.push(Tagged::cell(cell)));
                (into, self.list_from(start))
            }
            Op::Connected { board, piece, edges } => {
                let (cells, edges) = (overlaid(&mut self.board, overlay, registers, area), edges.map(usize::from));
                return Some(self.floods.connects(program, cells, is_position && board == OWN_BOARD, piece, edges));
            }
            _ => return None,
        };
        registers[usize::from(into)] = result;
        Some(true)
    }

    /// As by `sort/2`, if the items are whole numbers and atoms.
    fn sorted(&mut self, program: &Bytecode, list: Tagged) -> Option<Tagged> {
        let rank = |item: &Tagged| match item.view() {
            TermView::Atom(name) => (Some(program.atoms.name(name)), 0),
            _ => (None, item.0 as i64),
        };
        let (mut items, start) = (std::mem::take(&mut self.board), self.items.len());
        self.items(list).clone_into(&mut items);
        items.iter().all(|&item| item.is_constant() && item != NIL).then_some(())?;
        items.sort_unstable_by_key(rank);
        items.dedup();
        self.items.extend(&items);
        self.board = items;
        Some(self.list_from(start))
    }
}

#[inline(always)]
fn overlaid<'a>(copy: &'a mut Vec<Tagged>, overlay: &Overlay, registers: &'a [Tagged], area: usize) -> &'a [Tagged] {
    if overlay.changes.is_empty() {
        return &registers[overlay.first..][..area];
    }
    copy.resize(area, NIL);
    overlay.write(registers, area, copy);
    copy
}
