//! Asking a game what its board is like and how it starts, and telling the library.

use crate::engine::session::Session;
use crate::engine::{Error, Result};
use crate::game::{
    Board, Cancel, Cell, CellLook, Convention, Layout, Mark, OptionRange, OptionValue, Options, Penalty, Repetition,
    Size, State, Tiling,
};
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::{Features, Hook};

const MAX_OPTIONS: usize = 16;
const MAX_PIECES: usize = 250;
/// `lib/host.pl` asks for no more.
const MAX_ANSWERS: usize = 4000;

/// The question that gives the library what it needs to know.
pub fn configuration(layout: &Layout, features: &Features) -> Term {
    let Layout { size, style, .. } = layout;
    let sides = (i64::from(size.columns()), i64::from(size.rows()));
    let facts = [
        ("$options", options_term(&layout.options, *size)),
        ("$board_size", sides.to_term(*size)),
        ("$gravity", layout.gravity.to_term(*size)),
        ("$tiling", Term::atom(if style.tiling == Tiling::Hexagons { "hexagons" } else { "squares" })),
        ("$board_lines", style.joined_cells(*size).to_term(*size)),
        ("$pieces", Vec::from_iter(style.own_pieces()).to_term(*size)),
        ("$repetition", layout.repetition.to_term(*size)),
        ("$has_clocks", features.has(Hook::Repetition).to_term(*size)),
        ("$has_stuck", features.has(Hook::Stuck).to_term(*size)),
        ("$by_scores", (features.has(Hook::Score) && !features.has(Hook::Evaluate)).to_term(*size)),
    ];
    Term::apply("configure", [facts.map(|(key, value)| (Term::atom(key), value)).to_term(*size)])
}

fn options_term(options: &Options, size: Size) -> Term {
    options.clone().into_iter().collect::<Vec<_>>().to_term(size)
}

struct Offered {
    name: String,
    default: OptionValue,
    range: OptionRange,
}

impl FromTerm for Offered {
    fn from_term(term: &Term, size: Size) -> std::result::Result<Self, ShapeError> {
        if let Ok([name, default, names]) = term.fields("option") {
            let (chosen, choices): (String, Vec<String>) = (default.read(size)?, names.read(size)?);
            if !choices.contains(&chosen) {
                return Err(ShapeError::new("a default that is among the choices", default));
            }
            return Ok(Self {
                name: name.read(size)?,
                default: OptionValue::Name(chosen),
                range: OptionRange::Names(choices),
            });
        }
        let [name, default, least, most] = term.fields("option")?;
        let number =
            |term: &Term| term.read::<OptionValue>(size)?.number().ok_or_else(|| ShapeError::new("a number", term));
        let range = match (default, least, most) {
            (Term::Integer(_), &Term::Integer(least), &Term::Integer(most)) => OptionRange::Whole(least, most),
            _ => number(default).and(Ok(OptionRange::Fractions(number(least)?, number(most)?)))?,
        };
        Ok(Self { name: name.read(size)?, default: default.read(size)?, range })
    }
}

/// Values in `wanted` for options that the game does not have are left out.
fn ask_options(session: &mut Session, wanted: &Options, cancel: &Cancel) -> Result<Options> {
    let mut options = Options::new();
    let suspect = session.recipe.game.features.first_of([Hook::Option, Hook::Choice]).unwrap_or(Hook::Option);
    loop {
        let question = Term::apply("next_option", [options_term(&options, session.recipe.size)]);
        let Some(given): Option<Term> = session.ask_for(question, suspect, cancel)? else { break };
        let giver = if given.arguments().len() == Hook::Choice.predicate().arity { Hook::Choice } else { Hook::Option };
        let Offered { name, default, range } =
            given.read(session.recipe.size).map_err(|error| session.recipe.accuse(giver, error))?;
        if options.len() == MAX_OPTIONS {
            return Err(session.recipe.accuse(suspect, format!("gave more than {MAX_OPTIONS} options")).into());
        }
        // An earlier option may have put the default out of reach, as a small board does a long line.
        let value = wanted.get(&name).cloned().unwrap_or_else(|| range.nearest(default));
        if !range.contains(&value) {
            return Err(Error::OptionOutOfRange { name, value, range });
        }
        options.insert(name, value);
    }
    Ok(options)
}

impl Session {
    pub fn ask_layout(&mut self, wanted: &Options, cancel: &Cancel) -> Result<Layout> {
        let options = ask_options(self, wanted, cancel)?;
        let mut layout = Layout::plain(self.recipe.size, options);
        (layout.gravity, layout.sub_boards) = self.ask_for(Term::atom("layout"), Hook::SubBoards, cancel)?;
        layout.size = self.ask_for(Term::atom("board_size_asked"), Hook::Size, cancel)?;
        self.configure(&layout, cancel)?;
        layout.style.tiling = self.first_answer(Hook::Grid, cancel)?.unwrap_or_default();
        self.configure(&layout, cancel)?;
        // The first answer about a cell counts.
        layout.style.cells =
            self.answers::<(Cell, CellLook)>(Hook::Cell, MAX_ANSWERS - 1, cancel)?.into_iter().rev().collect();
        layout.style.lines = self.answers(Hook::Line, MAX_ANSWERS - 1, cancel)?;
        layout.style.edges = self.answers(Hook::Edge, 8, cancel)?;
        layout.style.notation =
            self.answers::<Convention>(Hook::Notation, MAX_ANSWERS - 1, cancel)?.into_iter().collect();
        let notation = &layout.style.notation;
        if let Some((_, number)) =
            notation.numbers.iter().find(|&(&cell, number)| notation.read_cell(&number.to_string()) != Some(cell))
        {
            return Err(self.recipe.accuse(Hook::Notation, format!("gives two cells the number {number}")).into());
        }
        layout.style.pieces = self.answers(Hook::Piece, MAX_PIECES, cancel)?;
        if layout.style.pieces.iter().any(|&(piece, _)| piece == Mark::Empty) {
            return Err(self.recipe.accuse(Hook::Piece, "gives a look to `empty`, which is never drawn").into());
        }
        // Dice often bring a position back, and are no sign that the game is stuck.
        let penalty = if self.recipe.game.features.has(Hook::Chance) { Penalty::Nothing } else { Penalty::Draw };
        layout.repetition =
            self.first_answer(Hook::Repetition, cancel)?.unwrap_or(Repetition { penalty, ..Repetition::default() });
        self.configure(&layout, cancel)?;
        Ok(layout)
    }

    /// The first position, not yet judged.
    pub fn ask_start(&mut self, layout: &Layout, cancel: &Cancel) -> Result<State> {
        let mut board = Board::empty(layout.size);
        for (cell, piece) in self.answers::<(Cell, Mark)>(Hook::Start, MAX_ANSWERS - 1, cancel)? {
            let deed = match piece {
                Mark::Piece(name) if layout.style.pieces.iter().all(|(known, _)| *known != piece) => {
                    format!(
                        "puts `{name}` on {cell}, which is neither `cross`, `nought` nor a piece of `{}`",
                        Hook::Piece
                    )
                }
                _ if layout.style.is(cell, CellLook::Missing) => format!("puts a piece on {cell}, which is missing"),
                _ if ![Mark::Empty, piece].contains(&board.get(cell)) => format!("puts two pieces on {cell}"),
                _ => {
                    board.set(cell, piece);
                    continue;
                }
            };
            return Err(self.recipe.accuse(Hook::Start, deed).into());
        }
        for cell in layout.size.cells().filter(|&cell| layout.style.is(cell, CellLook::Missing)) {
            layout.style.missing_piece().into_iter().for_each(|missing| board.set(cell, missing));
        }
        let turn = self.first_answer(Hook::First, cancel)?.unwrap_or(crate::game::Side::Cross);
        let has_state = self.recipe.game.features.mover() != Hook::MoveAfter;
        let memory = self.first_answer(Hook::State, cancel)?.filter(|_| has_state).unwrap_or(Term::atom("none"));
        Ok(State::unjudged(board, turn, memory.canonical().to_string()))
    }

    fn configure(&mut self, layout: &Layout, cancel: &Cancel) -> Result<()> {
        let setup = vec![configuration(layout, &self.recipe.game.features)];
        self.recipe.size = layout.size;
        self.recipe.game_setup.clone_from(&setup);
        setup.into_iter().try_for_each(|setup| self.ask_for::<bool>(setup, Hook::Size, cancel).map(drop))
    }

    fn answers<T: FromTerm>(&mut self, hook: Hook, most: usize, cancel: &Cancel) -> Result<Vec<T>> {
        if !self.recipe.game.features.has(hook) {
            return Ok(vec![]);
        }
        let answers: Vec<T> =
            self.ask_for(Term::apply("answers", [Term::Atom(hook.predicate().name)]), hook, cancel)?;
        if answers.len() > most {
            Err(self.recipe.accuse(hook, format!("gave more than {most} answers")).into())
        } else {
            Ok(answers)
        }
    }

    fn first_answer<T: FromTerm>(&mut self, hook: Hook, cancel: &Cancel) -> Result<Option<T>> {
        match self.answers(hook, MAX_ANSWERS, cancel)?.into_iter().next() {
            None if self.recipe.game.features.has(hook) => {
                Err(self.recipe.accuse(hook, "failed where it must give an answer").into())
            }
            first => Ok(first),
        }
    }
}
