//! A game's hooks, compiled.

use super::compiler::{Compiler, Unsupported};
use super::directives::require_harmless;
use super::heap::Heap;
use super::machine::Machine;
use super::one_move::OneMove;
use super::program::Program;
use super::term::{Array, Atoms, EMPTY, Functor, NIL, SIDES, Term, View};
use crate::game::{Cell, Layout, Mark, Move, Side, Size, Tiling};
use crate::rules::{Hook, RuleFile, Toolkit};
use crate::syntax::{Kind, Node, Operators, parse};

/// The hooks that give one answer about a position and a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Result,
    Win,
    Draw,
    Again,
    Stuck,
    Evaluate,
}

const QUESTIONS: [Hook; 6] = [Hook::Result, Hook::Win, Hook::Draw, Hook::Again, Hook::Stuck, Hook::Evaluate];

#[derive(Debug)]
pub struct CompiledRules {
    pub program: Program,
    pub size: Size,
    pub mover: Hook,
    /// Each that a cell can hold, by number, `empty` first.
    pub marks: Vec<Mark>,
    pub pieces: Vec<Term>,
    /// Whether any hook that plays is given the state.
    pub has_state: bool,
    moves: usize,
    pub one_move: Option<AskingOne>,
    questions: [Option<usize>; 6],
}

/// How to ask about one move, where that is sound.
#[derive(Debug)]
pub struct AskingOne {
    pub procedure: usize,
    /// The moves other than cells that there can be.
    pub named: Vec<Term>,
    /// Whether no cell that holds a piece is ever a move.
    pub cells_are_empty: bool,
}

/// Where a question's answers are.
pub struct Asked {
    pub procedure: usize,
    pub played: Term,
    pub next: Term,
    pub answer: Term,
}

/// A piece or a move as Prolog text.
fn written(name: &str) -> String {
    name.split_once(':')
        .map_or_else(|| name.into(), |(name, arguments)| format!("{name}({})", arguments.replace(':', ",")))
}

impl CompiledRules {
    pub fn new(toolkit: &Toolkit, game: &RuleFile, layout: &Layout) -> Result<Self, Unsupported> {
        require_harmless(game)?;
        let mut compiler =
            Compiler::new([&toolkit.native].into_iter().chain(&toolkit.before_game).chain([game]).collect());
        let mover = game.features.mover();
        let moves = compiler.entry(&mover.predicate())?;
        let mut questions = [None; 6];
        for (place, hook) in QUESTIONS.into_iter().enumerate().filter(|(_, hook)| game.features.has(*hook)) {
            questions[place] = match hook {
                Hook::Evaluate => compiler.optional(|compiler| compiler.entry(&hook.predicate())),
                _ => Some(compiler.entry(&hook.predicate())?),
            };
        }
        let one_move = OneMove::new(game, mover).and_then(|(found, copy)| {
            let procedure = compiler.optional(|compiler| compiler.one_move(&found, &copy))?;
            let named = found.written.iter().filter(|written| written.integer().is_none());
            let named = named.map(|written| compiler.constant(written)).collect::<Option<_>>()?;
            Some(AskingOne { procedure, named, cells_are_empty: found.cells_are_empty })
        });
        // The first state may have atoms that no move mentions.
        for clause in game.predicates.values().flatten() {
            clause.0.walk(&mut |node| _ = node.compound().map(|(name, _)| compiler.program.atoms.add(name)));
        }
        let mut constant = |text: &str| {
            parse(&format!("{text} ."), &mut Operators::standard())
                .0
                .first()
                .and_then(|node| compiler.constant(node))
                .unwrap_or(NIL)
        };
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
        let settings = settings.map(|(key, value)| (constant(key), constant(&value))).into();
        let own = style
            .pieces
            .iter()
            .filter_map(|&(mark, _)| if let Mark::Piece(name) = mark { Some((mark, name)) } else { None });
        let (mut marks, mut pieces) =
            (vec![Mark::Empty, Mark::Of(Side::Cross), Mark::Of(Side::Nought)], vec![EMPTY, SIDES[0], SIDES[1]]);
        for (mark, name) in own {
            if !marks.contains(&mark) {
                marks.push(mark);
                pieces.push(constant(&written(name.as_str())));
            }
        }
        let cell_names = size.cells().map(|cell| Term::atom(compiler.program.atoms.add(&cell.to_string()))).collect();
        compiler.program.atoms.add("none");
        let (columns, rows) = (size.columns().into(), size.rows().into());
        let (is_hexagonal, has_lines) = (style.tiling == Tiling::Hexagons, !style.lines.is_empty());
        let program = Program { settings, cell_names, columns, rows, is_hexagonal, has_lines, ..compiler.program };
        let has_state = game.features.beyond_the_board().is_some();
        Ok(Self { program, size, mover, marks, pieces, has_state, moves, one_move, questions })
    }

    /// With room for a board, at [`Self::board`].
    pub fn machine(&self) -> Machine {
        let mut machine = Machine::default();
        machine.board = Some(Term::array(self.board()));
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

    pub fn has(&self, question: Question) -> bool {
        self.questions[question as usize].is_some()
    }

    /// Sets the machine's arguments. The answer of a hook that only succeeds or fails is `[]`.
    #[inline(always)]
    pub fn ask(
        &self,
        machine: &mut Machine,
        question: Question,
        [board, state]: [Term; 2],
        side: Side,
    ) -> Option<Asked> {
        let (procedure, player) = (self.questions[question as usize]?, SIDES[side.index()]);
        let has_answer = matches!(question, Question::Result | Question::Stuck | Question::Evaluate);
        let answer = if has_answer { Term::variable(machine.heap.variables(1)) } else { NIL };
        machine.arguments.clear();
        match question {
            Question::Win => machine.arguments.extend([board, player]),
            Question::Draw => machine.arguments.push(board),
            Question::Again => machine.arguments.extend([board, state, player]),
            Question::Evaluate => machine.arguments.extend([board, player, answer]),
            Question::Result | Question::Stuck => machine.arguments.extend([board, state, player, answer]),
        }
        Some(Asked { procedure, played: NIL, next: NIL, answer })
    }

    /// Sets the machine's arguments. The answer is the next state.
    #[inline(always)]
    pub fn ask_moves(&self, machine: &mut Machine, [board, state]: [Term; 2], side: Side) -> Asked {
        let (first, player) = (machine.heap.variables(3), SIDES[side.index()]);
        let [played, next, later] = [first, first + 1, first + 2].map(Term::variable);
        machine.arguments.clear();
        let (arguments, answer): (&[Term], _) = match self.mover {
            Hook::GameMove => (&[board, state, player, played, next, later], later),
            Hook::MoveAfter => (&[state, board, player, played, next], played),
            _ => (&[board, player, played, next], state),
        };
        machine.arguments.extend_from_slice(arguments);
        Asked { procedure: self.moves, played, next, answer }
    }

    #[inline(always)]
    pub fn piece_number(&self, heap: &mut Heap, term: Term) -> Option<u8> {
        let is_it =
            |piece: &Term| *piece == term || (!term.is_flat() && heap.same(*piece, term) == super::formula::ALWAYS);
        self.pieces.iter().position(is_it).map(|number| number as u8)
    }

    /// The move that a ground term stands for.
    pub fn move_of(&self, heap: &mut Heap, term: Term) -> Option<Move> {
        let cell = |term: Term| self.size.cell(usize::try_from(term.as_integer()? - 1).ok()?);
        let (term, atoms) = (heap.follow(term), &self.program.atoms);
        let (name, arguments): (_, Vec<Term>) = match term.view() {
            View::Atom(name) => (name, vec![]),
            View::Compound(address) => {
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
                let part = |term: &Term| {
                    if let View::Atom(name) = term.view() {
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
    pub fn read_state(&self, text: &str) -> Option<Vec<Term>> {
        fn pack(node: &Node, atoms: &Atoms, packed: &mut Vec<Term>) -> Option<()> {
            let (word, parts) = match &node.kind {
                // That is how Scryer gives a list of one-letter atoms.
                Kind::Text(letters) => {
                    let items = letters.chars().map(|letter| node.apply(&letter.to_string(), []));
                    return pack(&node.like(Kind::List(items.collect(), None)), atoms, packed);
                }
                Kind::List(items, None) if items.is_empty() => (NIL, items),
                Kind::List(items, None) => (Term::pair(items.len()), items),
                Kind::Compound(name, parts) if parts.is_empty() => (Term::atom(atoms.find(name)?), parts),
                Kind::Compound(name, parts) => (Functor { name: atoms.find(name)?, arity: parts.len() }.word(), parts),
                _ => (Term::checked(node.integer()?)?, &vec![]),
            };
            packed.push(word);
            parts.iter().try_for_each(|part| pack(part, atoms, packed))?;
            packed.extend(matches!(word.view(), View::Pair(_)).then_some(NIL));
            Some(())
        }
        if !self.has_state {
            return Some(vec![NIL]);
        }
        let mut packed = vec![];
        pack(parse(&format!("{text} ."), &mut Operators::standard()).0.first()?, &self.program.atoms, &mut packed)?;
        Some(packed)
    }

    pub fn write_state(&self, packed: &mut std::slice::Iter<Term>) -> String {
        let word = packed.next().copied().unwrap_or(NIL);
        let mut parts = |count| (0..count).map(|_| self.write_state(packed)).collect::<Vec<_>>();
        match word.view() {
            View::Atom(name) if word != NIL => quoted(self.program.atoms.name(name)),
            View::Integer(number) => number.to_string(),
            View::Compound(_) => format!(
                "{}({})",
                quoted(self.program.atoms.name(Functor::of(word).name)),
                parts(Functor::of(word).arity).join(",")
            ),
            View::Pair(length) => format!("[{}]", parts(length + 1)[..length].join(",")),
            _ => "[]".into(),
        }
    }
}

fn quoted(name: &str) -> String {
    let spelt =
        |c: char| if c.is_ascii_alphanumeric() || c == '_' { c.into() } else { format!("\\x{:x}\\", u32::from(c)) };
    format!("'{}'", name.chars().map(spelt).collect::<String>())
}
