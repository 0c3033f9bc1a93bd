//! Decision graphs, and recording them.
//!
//! The machine runs a rule on a board whose cells are registers, and notes each test and each sum that involves
//! one. All else that it does is the same on any board that passes the same tests, so the graph leaves it out.
//! Two paths join where the machine backtracks into the same state, so a graph grows with the sum of a
//! rule's branches, and not with their product.

use rustc_hash::FxHashMap;

use super::bytecode::Operation;
use super::term::Tagged;

pub type Register = u16;
/// A node's place in the tape.
pub type Link = u32;

/// No run has gone this way yet.
pub const UNEXPLORED: Link = 0;
/// The rule must be run as it is written.
pub const INTERPRET: Link = 1;
/// There are no more answers.
pub const EXHAUSTED: Link = 2;

/// About 50 MiB, with the joins.
const MOST_NODES: usize = 1_000_000;

/// An operand is a constant, or a register as an unknown term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Stop,
    Equal(Register, Tagged),
    /// With a bit each for less, equal and greater.
    Compare(Register, u8, Tagged),
    Sum {
        into: Register,
        operation: Operation,
        register: Register,
        other: Tagged,
        is_swapped: bool,
    },
    /// Of the cells that hold a piece, on one of the tape's boards.
    Count {
        into: Register,
        board: u32,
        piece: Tagged,
    },
    /// Whether another routine has an answer on such a board.
    Call {
        routine: u32,
        board: u32,
    },
    /// The move is known, and this routine tells whether it is legal, and what it does.
    Candidate(u32),
    Answer(u32),
}

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub op: Op,
    /// If the test fails, and otherwise.
    pub next: [Link; 2],
}

/// A call, or the rest of one, that has a graph of its own.
#[derive(Debug)]
pub struct Routine {
    /// Its graph starts at this node's first link.
    pub root: Link,
    /// How many more nodes it may have.
    pub room: u32,
    pub start: Start,
}

#[derive(Debug)]
pub enum Start {
    /// The arguments, and then the move, the next board and the answer, all packed. Registers follow the board's.
    Call { procedure: usize, arity: usize, packed: Vec<Tagged>, registers: usize },
    /// The heap after the board, where to go on, and the same three terms.
    Resume { words: Vec<Tagged>, at: u64, outputs: [Tagged; 3] },
}

/// A board, as the cells in which it differs from the routine's own.
pub type Overlay = Vec<(u16, Tagged)>;

#[derive(Debug)]
pub struct Tape {
    pub nodes: Vec<Decision>,
    pub routines: Vec<Routine>,
    pub boards: Vec<Overlay>,
    /// The most registers that any routine uses.
    pub width: usize,
    /// All that a cell can hold.
    pub pieces: Vec<Tagged>,
    /// The routines of conditions, by procedure and packed arguments.
    pub conditions: FxHashMap<(usize, Vec<Tagged>), u32>,
    /// By the hash of a state of the machine, the node that comes next.
    joins: FxHashMap<u128, Link>,
    pub run: Recording,
}

/// The run that is being recorded.
#[derive(Debug, Default)]
pub struct Recording {
    pub routine: usize,
    /// A register's number is its address in the heap, less this.
    pub base: usize,
    /// The cells and the state's numbers. No sum is written to these.
    pub inputs: usize,
    pub registers: Vec<Tagged>,
    /// The run pauses once this term has no variables.
    pub awaited: Option<Tagged>,
    pub paused_at: Option<u64>,
    pub is_given_up: bool,
    /// Since the machine last backtracked: whether anything was recorded, and the registers whose values were.
    pub has_progressed: bool,
    revealed: Vec<Register>,
    link: (Link, usize),
    joining: Option<u128>,
}

impl Tape {
    pub fn new(pieces: Vec<Tagged>) -> Self {
        let (routines, boards, conditions, joins, run) = Default::default();
        let nodes = [UNEXPLORED, INTERPRET, EXHAUSTED].map(|own| Decision { op: Op::Stop, next: [own; 2] }).into();
        Self { nodes, routines, boards, width: 0, pieces, conditions, joins, run }
    }

    pub fn add_routine(&mut self, start: Start, room: u32) -> u32 {
        self.routines.push(Routine { root: self.nodes.len() as Link, room, start });
        self.nodes.push(Decision { op: Op::Stop, next: [UNEXPLORED; 2] });
        self.routines.len() as u32 - 1
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES
    }

    pub fn has_room(&self, routine: usize) -> bool {
        self.routines[routine].room > 0 && !self.is_full()
    }

    pub fn begin(&mut self, routine: usize, base: usize, inputs: usize, registers: &[Tagged]) {
        let link = (self.routines[routine].root, 0);
        self.run = Recording { routine, base, inputs, registers: registers.to_vec(), link, ..Recording::default() };
    }

    fn next(&self) -> Link {
        self.nodes[self.run.link.0 as usize].next[self.run.link.1]
    }

    /// Ends the run's path there, unless it is on a known one.
    pub fn lead_to(&mut self, node: Link) {
        if self.next() == UNEXPLORED && !self.run.is_given_up {
            self.nodes[self.run.link.0 as usize].next[self.run.link.1] = node;
            self.joins.extend(self.run.joining.take().map(|state| (state, node)));
        }
    }

    pub fn give_up(&mut self) {
        self.lead_to(INTERPRET);
        self.run.is_given_up = true;
    }

    /// The operation that an earlier run recorded here.
    pub fn expected(&self) -> Option<Op> {
        Some(self.next()).filter(|&next| next != UNEXPLORED).map(|next| self.nodes[next as usize].op)
    }

    pub fn record(&mut self, op: Op, passes: bool) {
        if self.next() == UNEXPLORED && self.has_room(self.run.routine) && !self.run.is_given_up {
            self.routines[self.run.routine].room -= 1;
            self.lead_to(self.nodes.len() as Link);
            self.nodes.push(Decision { op, next: [UNEXPLORED; 2] });
        }
        if self.expected() != Some(op) {
            return self.give_up();
        }
        (self.run.link, self.run.has_progressed) = ((self.next(), usize::from(passes)), true);
    }

    /// Whether a register holds a constant, or one of `pieces`.
    pub fn test(&mut self, register: usize, word: Tagged) -> bool {
        let (holds, register) = (self.run.registers[register] == word, register as Register);
        if !self.run.revealed.contains(&register) {
            self.record(Op::Equal(register, word), holds);
            self.run.revealed.extend(holds.then_some(register));
        }
        holds
    }

    /// What a register holds. The graph tests for each value that has been met here.
    pub fn reveal(&mut self, register: usize) -> Tagged {
        let word = self.run.registers[register];
        while let Some(Op::Equal(own, other)) = self.expected()
            && (usize::from(own), other != word) == (register, true)
            && !self.run.revealed.contains(&own)
        {
            self.run.link = (self.next(), 0);
        }
        self.test(register, word);
        word
    }

    /// Gives the register at `address` a value.
    pub fn assign(&mut self, address: usize, word: Tagged) -> Option<Register> {
        let register = Register::try_from(address - self.run.base).ok()?;
        self.width = self.width.max(usize::from(register) + 1);
        self.run.registers.resize(self.run.registers.len().max(self.width), word);
        self.run.registers[usize::from(register)] = word;
        self.run.revealed.retain(|&other| other != register);
        Some(register)
    }

    /// The machine has backtracked. True if this is a new path, which may [`Self::join`] another.
    pub fn backtrack(&mut self) -> bool {
        self.run.revealed.clear();
        std::mem::take(&mut self.run.has_progressed) && self.next() == UNEXPLORED
    }

    pub fn join(&mut self, state: u128) {
        match self.joins.get(&state) {
            Some(&node) => self.lead_to(node),
            None => self.run.joining = Some(state),
        }
    }
}

/// A hash so long that no two states of the machine will share one.
pub fn fingerprint(words: impl IntoIterator<Item = u64>) -> u128 {
    let fold = |hash: u64, word: u64, factor: u64| {
        let product = u128::from(hash ^ word) * u128::from(factor);
        (product >> 64) as u64 ^ product as u64
    };
    let (a, b) = words.into_iter().fold((0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344), |(a, b), word| {
        (fold(a, word, 0x9e37_79b9_7f4a_7c15), fold(b, word, 0xbf58_476d_1ce4_e5b9))
    });
    u128::from(a) << 64 | u128::from(b)
}
