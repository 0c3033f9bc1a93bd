//! Clauses as instructions.

use rustc_hash::FxHashMap;

use super::term::{Array, Atoms, Functor, Tagged};
use crate::syntax::Predicate;

/// A term as a clause writes it. Slots are places in the clause's frame.
#[derive(Debug, Clone)]
#[repr(u8)]
pub enum Template {
    /// Without variables, and in the heap already.
    Fixed(Tagged),
    /// A variable where a head first mentions it.
    First(usize),
    Slot(usize),
    List(Box<[Template]>, Box<Template>),
    Compound(Functor, Box<[Template]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Quotient,
    Modulo,
    Least,
    Most,
}

#[inline(always)]
pub fn operate(operation: Operation, a: i64, b: i64) -> Option<i64> {
    match operation {
        Operation::Add => a.checked_add(b),
        Operation::Subtract => a.checked_sub(b),
        Operation::Multiply => a.checked_mul(b),
        Operation::Quotient => a.checked_div(b),
        Operation::Modulo => {
            a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
        }
        Operation::Least => Some(a.min(b)),
        Operation::Most => Some(a.max(b)),
    }
}

/// A bit for each cell of the largest board.
pub type CellSet = [u64; 11];

/// The arithmetic that is quick while it meets only integers.
#[derive(Debug, Clone)]
pub enum Sum {
    Number(i64),
    Slot(usize),
    Of(Operation, Box<[Sum; 2]>),
    Other,
}

#[derive(Debug, Clone)]
pub struct Expression {
    pub quick: Sum,
    pub whole: Template,
}

/// Which of less, equal and greater pass.
pub type Orders = [bool; 3];

/// A call that may turn out to ask for one item of a list or a compound.
#[derive(Debug, Clone)]
pub struct Pick {
    pub index_slot: usize,
    pub items_slot: usize,
    pub item: Template,
    /// The index of a list's first item. `None` for the arguments of a compound.
    pub first: Option<i64>,
}

impl Pick {
    pub fn of(called: Primitive, arguments: &[Template]) -> Option<Self> {
        let &[Template::Slot(a), Template::Slot(b), ref item] = arguments else { return None };
        let (index_slot, items_slot, first) = match called {
            Primitive::Arg => (a, b, None),
            Primitive::Nth0 => (a, b, Some(0)),
            Primitive::Nth1 => (a, b, Some(1)),
            Primitive::At => (b, a, Some(1)),
            _ => return None,
        };
        Some(Self { index_slot, items_slot, item: item.clone(), first })
    }
}

/// A `usize` that is not called a slot is a place in the code.
#[derive(Debug, Clone)]
#[repr(u8)]
pub enum Instruction {
    /// The question has an answer.
    Answer,
    Fail,
    Return,
    Call(usize, Box<[Template]>),
    /// Stands before its `Call`, and skips that if it finds the item.
    Pick(Pick),
    /// The first argument is the goal.
    CallTerm(Box<[Template]>),
    Unify(Template, Template),
    Is(Template, Expression),
    /// These two jump if the test fails.
    Compare(Orders, Box<[Expression; 2]>, usize),
    Same(bool, Template, Template, usize),
    /// Jumps to the first place or the second if it is known whether a call succeeds. Without a
    /// procedure, the first argument is the goal. [`UNREAD`] stands for an argument that nothing reads.
    Known(Option<usize>, Box<[Template]>, [usize; 2]),
    /// Leaves a choice.
    Try(usize),
    Jump(usize),
    /// Notes in a slot how many choices there are, for a `Cut` back to that.
    Mark(usize),
    Cut(usize),
    OpenBag,
    Collect(Template),
    CloseBag(Template),
}

pub const UNREAD: Tagged = Tagged::unknown(usize::MAX >> 4);

pub const ANSWER: usize = 0;
pub const FAIL: usize = 1;
/// A frame starts with where to return to, and the slot that `!` cuts back to.
pub const CUT_SLOT: usize = 1;
pub const FIRST_SLOT: usize = 2;

#[derive(Debug, Clone)]
pub struct CompiledClause {
    /// The first argument, or its functor, if it is not a variable.
    pub key: Option<Tagged>,
    pub head: Box<[Template]>,
    pub slots: usize,
    /// `None` for a fact.
    pub body: Option<usize>,
}

/// What every list has for a key.
pub const LIST_KEY: Tagged = Tagged::pair(0);

macro_rules! built_ins {
    ($($variant:ident: $($name:literal / $arity:literal),+;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Primitive {
            $($variant),*
        }

        impl Primitive {
            pub fn named(name: &str, arity: usize) -> Option<Self> {
                match (name, arity) {
                    $($(($name, $arity))|+ => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

built_ins! {
    Silent: "write"/1, "writeln"/1, "writeq"/1, "print"/1, "nl"/0, "tab"/1, "format"/1, "format"/2, "put_char"/1, "flush_output"/0;
    Throw: "throw"/1, "type_error"/2, "domain_error"/2, "halt"/0, "halt"/1;
    Var: "var"/1;
    Atom: "atom"/1;
    Integer: "integer"/1;
    Float: "float"/1;
    Compound: "compound"/1;
    IsList: "is_list"/1;
    Ground: "ground"/1;
    Compare: "compare"/3;
    Functor: "functor"/3;
    Univ: "=.."/2;
    Copy: "copy_term"/2;
    Dif: "dif"/2;
    Sort: "sort"/2;
    Msort: "msort"/2;
    Keysort: "keysort"/2;
    Setting: "bb_get"/2;
    Skip: "$skip_max_list"/4;
    BoardSize: "board_size"/2;
    CellNames: "$cell_names"/1;
    Between: "between"/3;
    Arg: "arg"/3;
    Merged: "$merged"/2;
    // The rest are short cuts. They leave the calls that they do not know to the library's clauses.
    Length: "length"/2;
    Append: "append"/3;
    Nth1Rest: "nth1"/4;
    CellAt: "cell_at"/3;
    Step: "step"/3;
    Set: "set"/4;
    Count: "count"/3;
    Connected: "connected"/4;
    CellName: "cell_name"/2;
    Neighbour: "neighbour"/2;
    Group: "group"/3;
    Groups: "groups"/3;
    Partition: "partition"/4;
    Member: "member"/2;
    MemberCheck: "memberchk"/2;
    Nth0: "nth0"/3;
    Nth1: "nth1"/3;
    At: "at"/3;
    Place: "place"/4;
    Run: "run"/6;
    InARow: "in_a_row"/3, "in_a_row"/5;
}

impl Primitive {
    pub fn is_short_cut(self) -> bool {
        self as u8 >= Self::Length as u8
    }
}

#[derive(Debug, Clone, Default)]
pub struct Procedure {
    pub built_in: Option<Primitive>,
    pub clauses: Vec<CompiledClause>,
    /// It has rules, so its answers for small arguments are worth remembering.
    pub is_remembered: bool,
    /// If it is one rule whose head has only distinct variables: its slots, and its body.
    pub only_rule: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Default)]
pub struct Bytecode {
    pub atoms: Atoms,
    /// The start of every machine's heap.
    pub constants: Vec<Tagged>,
    pub code: Vec<Instruction>,
    pub procedures: Vec<Procedure>,
    /// What a goal that is built while the rules run can call.
    pub callable: FxHashMap<Functor, usize>,
    /// Goes through a list of answers, each with its condition.
    pub merged: usize,
    /// What `bb_get/2` tells the library.
    pub settings: Vec<(Tagged, Tagged)>,
    pub cell_names: Vec<Tagged>,
    /// By cell, from 0: its neighbours, in the order of `neighbour/2`.
    pub neighbours: Vec<Vec<u16>>,
    /// The same as sets, and those in every direction.
    pub sides: Vec<CellSet>,
    pub corners: Vec<CellSet>,
    /// Where the code of each clause starts, and its predicate if it is the game's.
    pub owners: Vec<(usize, Option<Predicate>)>,
    pub columns: i64,
    pub rows: i64,
    pub is_hexagonal: bool,
    pub has_lines: bool,
}

impl Bytecode {
    #[inline(always)]
    pub fn area(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Where every machine has the position's board.
    pub fn board(&self) -> Array {
        Array { start: self.constants.len(), length: self.area(), is_flat: true }
    }

    /// The game's predicate that an instruction belongs to.
    pub fn owner(&self, at: usize) -> Option<&Predicate> {
        self.owners[..self.owners.partition_point(|(start, _)| *start <= at)].last()?.1.as_ref()
    }
}
