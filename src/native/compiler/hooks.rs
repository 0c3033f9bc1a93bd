//! A game's hooks, compiled.

use rustc_hash::FxHashMap;

use super::procedures::{Compiler, Tables, Unsupported};
use crate::game::{Cell, Layout, Mark, Move, MoveId, OptionValue, Repetition, Side, Size, Tiling};
use crate::native::vm::bytecode::{Bytecode, CellSet};
use crate::native::vm::formula::ALWAYS;
use crate::native::vm::heap::Heap;
use crate::native::vm::machine::Vm;
use crate::native::vm::term::{Array, Atoms, EMPTY, Functor, NIL, SIDES, Tagged, TermView, hash_of};
use crate::rules::{Hook, RuleFile, Toolkit};
use crate::syntax::{Kind, Node, Operators, Predicate, parse};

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
    Chance,
}

pub const PLAY_HOOKS: [Hook; 8] =
    [Hook::Result, Hook::Win, Hook::Draw, Hook::Again, Hook::Stuck, Hook::Evaluate, Hook::Score, Hook::Chance];

/// Names and moves of several steps cannot be listed beforehand, so they are hashed to this many ids.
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
    /// If so, each move gives the state `Weight-State`.
    pub has_chance: bool,
    pub repetition: Repetition,
    /// The functor of `clock(Time)`, in a game that has `game_repetition/2`.
    pub clock: Option<Tagged>,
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

/// A piece as Prolog text.
fn written(piece: Mark) -> String {
    match (piece.stacked(), piece.to_string().split_once(':')) {
        (Some(marks), _) => format!("[{}]", Vec::from_iter(marks.into_iter().map(Side::atom)).join(",")),
        (_, Some((name, arguments))) => format!("{name}({})", arguments.replace(':', ",")),
        _ => piece.to_string(),
    }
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
    let setting =
        |value: &OptionValue| if let OptionValue::Name(name) = value { quoted(name) } else { value.to_string() };
    let settings = [
        (
            "'$options'",
            listed(
                layout.options.iter().map(|(name, value)| format!("{} - ({})", quoted(name), setting(value))).collect(),
            ),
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
        let has_chance = game.features.has(Hook::Chance);
        if needs == Needs::Play && has_chance {
            moves = compiler.lent_entry(&Predicate::new("$weighted_move", 6))?;
        } else if needs == Needs::Play {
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
        for mark in layout.style.own_pieces() {
            if !marks.contains(&mark) {
                marks.push(mark);
                pieces.push(constant(&mut compiler, &written(mark)));
            }
        }
        let clock = Functor { name: compiler.program.atoms.add("clock"), arity: 1 }.word();
        let (program, has_state) = (with_layout(compiler, layout), game.features.beyond_the_board().is_some());
        Ok(Self {
            program,
            size: layout.size,
            mover,
            marks,
            piece_numbers: pieces.iter().copied().zip(0..).collect(),
            pieces,
            has_state,
            has_chance,
            repetition: layout.repetition,
            clock: game.features.has(Hook::Repetition).then_some(clock),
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

    /// A graph would take a piece that is a list for a list that it has collected.
    pub fn suits_graphs(&self) -> bool {
        self.marks.iter().all(|mark| mark.stacked().is_none())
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
            PlayHook::Chance => {
                let outcome = machine.heap.variables(2);
                machine.arguments.extend([board, state, Tagged::variable(outcome), Tagged::variable(outcome + 1)])
            }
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
        let is_it = |piece: &Tagged| !piece.is_flat() && heap.same(*piece, term) == ALWAYS;
        self.pieces.iter().position(is_it).map(|number| number as u8)
    }

    /// The cells, the named moves, each piece on each cell, and each slide, in that order.
    pub fn move_id(&self, played: Move) -> MoveId {
        let (area, place) = (self.size.area(), |cell| self.size.index(cell).unwrap_or(0));
        let hashed = |text: &str| area + (hash_of(text) >> (32 - NAMED_IDS.ilog2())) as usize;
        let on_board = |layer: usize, cell| NAMED_IDS + area * (1 + layer) + place(cell);
        match played {
            Move::At(cell) => place(cell),
            Move::Named(name) => hashed(name.as_str()),
            Move::Steps(steps) => hashed(steps.as_str()),
            Move::Put(cell, mark) => on_board(self.marks.iter().position(|&known| known == mark).unwrap_or(0), cell),
            Move::Slide(from, to) => on_board(self.marks.len() + place(from), to),
        }
    }

    /// The move that a ground term stands for.
    pub fn move_of(&self, heap: &mut Heap, term: Tagged) -> Option<Move> {
        let term = heap.follow(term);
        if !matches!(term.view(), TermView::Pair(_) | TermView::Array(_)) {
            return self.step_of(heap, term);
        }
        let steps = heap.array(term)?.places().map(|address| self.step_of(heap, heap.at(address)));
        Move::of_steps(&steps.collect::<Option<Vec<_>>>()?)
    }

    fn step_of(&self, heap: &mut Heap, term: Tagged) -> Option<Move> {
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
