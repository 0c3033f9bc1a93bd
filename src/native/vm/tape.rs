//! Decision graphs, and recording them.
//!
//! The machine runs a rule on a board whose cells are registers, and notes each test and each sum that involves
//! one. All else that it does is the same on any board that passes the same tests, so the graph leaves it out.
//! Two paths join where the machine backtracks into the same state, so a graph grows with the sum of a
//! rule's branches, and not with their product. For that, what a `findall/3` collects is kept out of that state.

use rustc_hash::FxHashMap;

use super::decision::*;
use super::term::Tagged;

/// About 50 MiB, with the joins.
const MOST_NODES: usize = 1_000_000;
/// After this many tests for the values of one register, a `Switch` comes.
const LONGEST_CHAIN: usize = 3;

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
    /// The arguments, and then the move, the next board and the answer, all packed. Registers of these kinds follow the board's.
    Call { procedure: usize, arity: usize, packed: Vec<Tagged>, registers: Vec<Tagged> },
    /// The heap after the board, where to go on, and the same three terms.
    Resume { words: Vec<Tagged>, at: u64, outputs: [Tagged; 3] },
}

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
    pub hashed: u64,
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
    pub store: Store,
    /// How many nodes it has passed.
    pub length: usize,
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
        let (routines, conditions, joins, run) = Default::default();
        let nodes = [UNEXPLORED, INTERPRET, EXHAUSTED].map(|own| Decision { op: Op::Stop, next: [own; 2] }).into();
        Self { nodes, routines, boards: vec![Overlay::default()], width: 0, pieces, conditions, joins, hashed: 0, run }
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

    pub fn begin(&mut self, routine: usize, base: usize, inputs: usize, registers: &[Tagged], store: &Store) {
        let (link, registers, store) = ((self.routines[routine].root, 0), registers.to_vec(), store.clone());
        self.run = Recording { routine, base, inputs, registers, store, link, ..Recording::default() };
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
            let cases = if let Op::Switch(_) = op { SWITCH_NODES } else { 0 };
            self.nodes.extend((0..cases).map(|_| Decision { op: Op::Stop, next: [UNEXPLORED; 2] }));
        }
        if self.expected() != Some(op) {
            return self.give_up();
        }
        self.run.link = match op {
            Op::Switch(register) => case_of(self.next(), self.run.registers[usize::from(register)]),
            _ => (self.next(), usize::from(passes)),
        };
        (self.run.has_progressed, self.run.length) = (true, self.run.length + 1);
    }

    /// Records an operation that has been done, or gives up if it could not be.
    pub fn conclude(&mut self, op: Op, passes: Option<bool>) -> Option<bool> {
        match passes {
            Some(passes) => self.record(op, passes),
            None => self.give_up(),
        }
        passes.filter(|_| !self.run.is_given_up)
    }

    /// The number of an overlay. It is the same in every run that comes this way.
    pub fn board_number(&mut self, overlay: Overlay) -> u32 {
        self.expected().and_then(Op::board).or((overlay == Overlay::default()).then_some(OWN_BOARD)).unwrap_or_else(
            || {
                self.boards.push(overlay);
                self.boards.len() as u32 - 1
            },
        )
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
        let (word, own, mut chain) = (self.run.registers[register], register as Register, 0);
        while !self.run.revealed.contains(&own) && !self.run.is_given_up {
            match self.expected() {
                Some(op @ Op::Equal(tested, other)) if tested == own => {
                    self.record(op, other == word);
                    self.run.revealed.extend((other == word).then_some(own));
                }
                _ if chain == LONGEST_CHAIN => self.record(Op::Switch(own), true),
                _ => _ = self.test(register, word),
            }
            chain += 1;
        }
        word
    }

    /// The first of `count` registers, which are about to be written, for the words from `address` on.
    pub fn allocate(&mut self, address: usize, count: usize) -> Option<Register> {
        let first = address - self.run.base;
        let (first, end) = (Register::try_from(first).ok()?, Register::try_from(first + count).ok()?);
        self.width = self.width.max(end.into());
        self.run.registers.resize(self.run.registers.len().max(self.width), Tagged::integer(0));
        self.run.revealed.retain(|other| !(first..end).contains(other));
        Some(first)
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
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a [Tagged]>) -> u128 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let mut hash = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
    let mut add = |[Tagged(a), Tagged(b)]: [Tagged; 2]| {
        hash = [fold(a ^ 0x9e37_79b9_7f4a_7c15, b ^ hash[0]), fold(b ^ 0xbf58_476d_1ce4_e5b9, a ^ hash[1])];
    };
    for part in parts {
        let (pairs, odd) = part.as_chunks();
        pairs.iter().copied().for_each(&mut add);
        add([odd.first().copied().unwrap_or(Tagged(0)), Tagged(part.len() as u64)]);
    }
    u128::from(hash[0]) << 64 | u128::from(hash[1])
}
