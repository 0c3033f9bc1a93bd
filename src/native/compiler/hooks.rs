//! A game's hooks, compiled.

use rustc_hash::FxHashMap;

use super::procedures::{Compiler, Tables, Unsupported};
use crate::game::{Cell, Layout, Mark, Move, MoveId, Side, Size, Tiling};
use crate::native::vm::bytecode::{Bytecode, CellSet};
use crate::native::vm::formula::ALWAYS;
use crate::native::vm::heap::Heap;
use crate::native::vm::machine::Vm;
use crate::native::vm::term::{Array, Atoms, EMPTY, Functor, NIL, SIDES, Tagged, TermView, hash_of};
use crate::rules::{Hook, RuleFile, Toolkit};
use crate::syntax::{Kind, Node, Operators, parse};

/// The hooks that give one answer about a position and a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayHook {
    Result,
    Win,
    Draw,
    Again,
    Stuck,
    Evaluate,
    Score,
}

pub const PLAY_HOOKS: [Hook; 7] =
    [Hook::Result, Hook::Win, Hook::Draw, Hook::Again, Hook::Stuck, Hook::Evaluate, Hook::Score];

/// Names cannot be listed beforehand, so they are hashed to this many ids.
const NAMED_IDS: usize = 4096;

/// Which hooks are compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Play,
    OnlyWin,
}

#[derive(Debug)]
pub struct CompiledRules {
    pub program: Bytecode,
    pub size: Size,
    pub mover: Hook,
    /// Each that a cell can hold, by number, `empty` first.
    pub marks: Vec<Mark>,
    pub pieces: Vec<Tagged>,
    pub piece_numbers: FxHashMap<Tagged, u8>,
    /// Whether any hook that plays is given the state.
    pub has_state: bool,
    moves: usize,
    hooks: [Option<usize>; PLAY_HOOKS.len()],
}

/// Where a question's answers are.
pub struct HookCall {
    pub procedure: usize,
    pub played: Tagged,
    pub next: Tagged,
    pub answer: Tagged,
}

/// A piece or a move as Prolog text.
fn written(name: &str) -> String {
    name.split_once(':')
        .map_or_else(|| name.into(), |(name, arguments)| format!("{name}({})", arguments.replace(':', ",")))
}

fn constant(compiler: &mut Compiler, text: &str) -> Tagged {
    let (terms, _) = parse(&format!("{text} ."), &mut Operators::standard());
    terms.first().and_then(|node| compiler.constant(node)).unwrap_or(NIL)
}

/// The bytecode, with all that the library may ask about the board.
fn with_layout(mut compiler: Compiler, layout: &Layout) -> Bytecode {
    let (size, style) = (layout.size, &layout.style);
    let number = |cell: Cell| size.index(cell).map_or(0, |index| index + 1);
    let listed = |items: Vec<String>| format!("[{}]", items.join(","));
    let numbers = |cells: &Vec<Cell>| listed(cells.iter().map(|&cell| number(cell).to_string()).collect());
    let settings = [
        (
            "'$options'",
            listed(layout.options.iter().map(|(name, value)| format!("{} - ({value})", quoted(name))).collect()),
        ),
        ("'$board_size'", format!("{}-{}", size.columns(), size.rows())),
        ("'$gravity'", layout.gravity.to_string()),
        ("'$tiling'", if style.tiling == Tiling::Hexagons { "hexagons" } else { "squares" }.into()),
        ("'$board_lines'", listed(style.joined_cells(size).iter().map(numbers).collect())),
    ];
    let settings = settings.map(|(key, value)| (constant(&mut compiler, key), constant(&mut compiler, &value))).into();
    let cell_names = size.cells().map(|cell| Tagged::atom(compiler.program.atoms.add(&cell.to_string()))).collect();
    let (columns, rows) = (size.columns().into(), size.rows().into());
    let (is_hexagonal, has_lines) = (style.tiling == Tiling::Hexagons, !style.lines.is_empty());
    let program = Bytecode { settings, cell_names, columns, rows, is_hexagonal, has_lines, ..compiler.program };
    let around = |is_wanted| (0..size.area()).map(|cell| program.around(cell, is_wanted)).collect::<Vec<_>>();
    let joined = |cells: &Vec<Cell>| cells.iter().map(|&cell| number(cell) as u16 - 1).collect();
    let neighbours = match () {
        () if has_lines => style.joined_cells(size).iter().map(joined).collect(),
        () if is_hexagonal => around(|_| true),
        () => around(|(right, down)| right * down == 0),
    };
    let as_set = |cells: &Vec<u16>| {
        let mut set = CellSet::default();
        cells.iter().for_each(|&cell| set[usize::from(cell) / 64] |= 1 << (cell % 64));
        set
    };
    let [sides, corners] = [&neighbours, &around(|_| true)].map(|all| all.iter().map(as_set).collect());
    Bytecode { neighbours, sides, corners, ..program }
}

impl CompiledRules {
    pub fn new(
        toolkit: &Toolkit,
        game: &RuleFile,
        tables: &Tables,
        layout: &Layout,
        needs: Needs,
    ) -> Result<Self, Unsupported> {
        // Other directives reach the rules only through what the compiler declines where it meets it.
        if let Some(declaration) = game.declarations.first() {
            return Err(Unsupported {
                span: declaration.span.clone(),
                what: "the directive `meta_predicate/1`".into(),
            });
        }
        let mut compiler =
            Compiler::new([&toolkit.native].into_iter().chain(&toolkit.before_game).chain([game]).collect());
        compiler.tables = Some(tables);
        let (mover, mut moves, mut hooks) = (game.features.mover(), 0, [None; _]);
        if needs == Needs::Play {
            moves = compiler.entry(&mover.predicate())?;
        }
        let is_needed = |hook: Hook| game.features.has(hook) && (needs == Needs::Play || hook == Hook::Win);
        for (place, hook) in PLAY_HOOKS.into_iter().enumerate().filter(|&(_, hook)| is_needed(hook)) {
            hooks[place] = match hook {
                Hook::Evaluate | Hook::Score => compiler.optional(|compiler| compiler.entry(&hook.predicate())),
                _ => Some(compiler.entry(&hook.predicate())?),
            };
        }
        // The first state may have atoms that no move mentions.
        for clause in game.predicates.values().flatten() {
            clause.0.walk(&mut |node| _ = node.compound().map(|(name, _)| compiler.program.atoms.add(name)));
        }
        compiler.program.atoms.add("none");
        let mut marks = vec![Mark::Empty, Mark::Of(Side::Cross), Mark::Of(Side::Nought)];
        let mut pieces = vec![EMPTY, SIDES[0], SIDES[1]];
        for &(mark, _) in &layout.style.pieces {
            if let (Mark::Piece(name), false) = (mark, marks.contains(&mark)) {
                marks.push(mark);
                pieces.push(constant(&mut compiler, &written(name.as_str())));
            }
        }
        let (program, has_state) = (with_layout(compiler, layout), game.features.beyond_the_board().is_some());
        Ok(Self {
            program,
            size: layout.size,
            mover,
            marks,
            piece_numbers: pieces.iter().copied().zip(0..).collect(),
            pieces,
            has_state,
            moves,
            hooks,
        })
    }

    /// With room for a board, at [`Self::board`].
    pub fn machine(&self) -> Vm {
        let mut machine = Vm::default();
        machine.board = Some(Tagged::array(self.board()));
        machine
            .heap
            .words
            .extend(self.program.constants.iter().copied().chain(std::iter::repeat_n(EMPTY, self.size.area())));
        machine
    }

    pub fn board(&self) -> Array {
        Array {
            start: self.program.constants.len(),
            length: self.size.area(),
            is_flat: self.pieces.iter().all(|piece| piece.is_flat()),
        }
    }

    /// Writes some rows of a board as terms. Their bits count from 1.
    #[inline(always)]
    pub fn show_rows(&self, board: &[u8], rows: u32, terms: &mut [Tagged]) {
        let (columns, mut rows) = (usize::from(self.size.columns()), rows >> 1 & ((1 << self.size.rows()) - 1));
        while rows != 0 {
            let first = rows.trailing_zeros() as usize * columns;
            for (term, &piece) in terms[first..first + columns].iter_mut().zip(&board[first..]) {
                *term = self.pieces[usize::from(piece)];
            }
            rows &= rows - 1;
        }
    }

    pub fn has(&self, hook: PlayHook) -> bool {
        self.hooks[hook as usize].is_some()
    }

    /// Sets the machine's arguments. The answer of a hook that only succeeds or fails is `[]`.
    #[inline(always)]
    pub fn ask(&self, machine: &mut Vm, hook: PlayHook, [board, state]: [Tagged; 2], side: Side) -> Option<HookCall> {
        let (procedure, player) = (self.hooks[hook as usize]?, SIDES[side]);
        let has_answer = matches!(hook, PlayHook::Result | PlayHook::Stuck | PlayHook::Evaluate | PlayHook::Score);
        let answer = if has_answer { Tagged::variable(machine.heap.variables(1)) } else { NIL };
        machine.arguments.clear();
        match hook {
            PlayHook::Win => machine.arguments.extend([board, player]),
            PlayHook::Draw => machine.arguments.push(board),
            PlayHook::Again => machine.arguments.extend([board, state, player]),
            PlayHook::Evaluate => machine.arguments.extend([board, player, answer]),
            PlayHook::Result | PlayHook::Stuck | PlayHook::Score => {
                machine.arguments.extend([board, state, player, answer])
            }
        }
        Some(HookCall { procedure, played: NIL, next: NIL, answer })
    }

    /// Sets the machine's arguments. The answer is the next state.
    #[inline(always)]
    pub fn ask_moves(&self, machine: &mut Vm, [board, state]: [Tagged; 2], side: Side) -> HookCall {
        let (first, player) = (machine.heap.variables(3), SIDES[side]);
        let [played, next, later] = [first, first + 1, first + 2].map(Tagged::variable);
        machine.arguments.clear();
        let (arguments, answer): (&[Tagged], _) = match self.mover {
            Hook::GameMove => (&[board, state, player, played, next, later], later),
            Hook::MoveAfter => (&[state, board, player, played, next], played),
            _ => (&[board, player, played, next], state),
        };
        machine.arguments.extend_from_slice(arguments);
        HookCall { procedure: self.moves, played, next, answer }
    }

    #[inline(always)]
    pub fn piece_number(&self, heap: &mut Heap, term: Tagged) -> Option<u8> {
        if term.is_flat() {
            return self.piece_numbers.get(&term).copied();
        }
        let is_it = |piece: &Tagged| *piece == term || (!term.is_flat() && heap.same(*piece, term) == ALWAYS);
        self.pieces.iter().position(is_it).map(|number| number as u8)
    }

    /// The cells, the named moves, each piece on each cell, and each slide, in that order.
    pub fn move_id(&self, played: Move) -> MoveId {
        let (area, place) = (self.size.area(), |cell| self.size.index(cell).unwrap_or(0));
        let on_board = |layer: usize, cell| NAMED_IDS + area * (1 + layer) + place(cell);
        match played {
            Move::At(cell) => place(cell),
            Move::Named(name) => area + (hash_of(name.as_str()) >> (32 - NAMED_IDS.ilog2())) as usize,
            Move::Put(cell, mark) => on_board(self.marks.iter().position(|&known| known == mark).unwrap_or(0), cell),
            Move::Slide(from, to) => on_board(self.marks.len() + place(from), to),
        }
    }

    /// The move that a ground term stands for.
    pub fn move_of(&self, heap: &mut Heap, term: Tagged) -> Option<Move> {
        let cell = |term: Tagged| self.size.cell(usize::try_from(term.as_integer()? - 1).ok()?);
        let (term, atoms) = (heap.follow(term), &self.program.atoms);
        let (name, arguments): (_, Vec<Tagged>) = match term.view() {
            TermView::Atom(name) => (name, vec![]),
            TermView::Compound(address) => {
                let Functor { name, arity } = Functor::of(heap.words[address]);
                (name, (1..=arity).map(|place| heap.at(address + place)).collect())
            }
            _ => return cell(term).map(Move::At),
        };
        match (atoms.name(name), arguments.as_slice()) {
            ("put", &[at, piece]) => {
                Some(Move::Put(cell(at)?, self.marks[usize::from(self.piece_number(heap, piece)?)]))
            }
            ("slide", &[from, to]) => Some(Move::Slide(cell(from)?, cell(to)?)),
            (name, _) => {
                let part = |term: &Tagged| {
                    if let TermView::Atom(name) = term.view() {
                        Some(atoms.name(name).into())
                    } else {
                        term.as_integer().map(|number| number.to_string())
                    }
                };
                let parts: Vec<String> =
                    [Some(name.into())].into_iter().chain(arguments.iter().map(part)).collect::<Option<_>>()?;
                parts.join(":").parse().ok().map(Move::Named)
            }
        }
    }

    /// A state's text as packed words. `None` if it has an atom that the rules never mention.
    pub fn read_state(&self, text: &str) -> Option<Vec<Tagged>> {
        fn pack(node: &Node, atoms: &Atoms, packed: &mut Vec<Tagged>) -> Option<()> {
            let (word, parts) = match &node.kind {
                // That is how Scryer gives a list of one-letter atoms.
                Kind::Text(letters) => {
                    let items = letters.chars().map(|letter| node.apply(&letter.to_string(), []));
                    return pack(&node.like(Kind::List(items.collect(), None)), atoms, packed);
                }
                Kind::List(items, None) if items.is_empty() => (NIL, items),
                Kind::List(items, None) => (Tagged::pair(items.len()), items),
                Kind::Compound(name, parts) if parts.is_empty() => (Tagged::atom(atoms.find(name)?), parts),
                Kind::Compound(name, parts) => (Functor { name: atoms.find(name)?, arity: parts.len() }.word(), parts),
                _ => (Tagged::checked(node.integer()?)?, &vec![]),
            };
            packed.push(word);
            parts.iter().try_for_each(|part| pack(part, atoms, packed))?;
            packed.extend(matches!(word.view(), TermView::Pair(_)).then_some(NIL));
            Some(())
        }
        if !self.has_state {
            return Some(vec![NIL]);
        }
        let mut packed = vec![];
        pack(parse(&format!("{text} ."), &mut Operators::standard()).0.first()?, &self.program.atoms, &mut packed)?;
        Some(packed)
    }

    pub fn write_state(&self, packed: &mut std::slice::Iter<Tagged>) -> String {
        let word = packed.next().copied().unwrap_or(NIL);
        let mut parts = |count| (0..count).map(|_| self.write_state(packed)).collect::<Vec<_>>();
        match word.view() {
            TermView::Atom(name) if word != NIL => quoted(self.program.atoms.name(name)),
            TermView::Integer(number) => number.to_string(),
            TermView::Compound(_) => format!(
                "{}({})",
                quoted(self.program.atoms.name(Functor::of(word).name)),
                parts(Functor::of(word).arity).join(",")
            ),
            TermView::Pair(length) => format!("[{}]", parts(length + 1)[..length].join(",")),
            _ => "[]".into(),
        }
    }
}

fn quoted(name: &str) -> String {
    let spelt =
        |c: char| if c.is_ascii_alphanumeric() || c == '_' { c.into() } else { format!("\\x{:x}\\", u32::from(c)) };
    format!("'{}'", name.chars().map(spelt).collect::<String>())
}
