//! Typed values to terms and back. Cells and boards depend on the board's size, so every
//! conversion is given it.

use super::term::Term;
use crate::game::{Board, Cell, LONGEST_STEPS, Layout, Level, Mark, Move, Outcome, Side, Size, Value, Word};

/// A term that is not of the shape that was asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("gave `{came}` where {expected} was expected")]
pub struct ShapeError {
    pub expected: String,
    pub came: String,
}

impl ShapeError {
    pub fn new(expected: impl Into<String>, came: &Term) -> Self {
        Self { expected: expected.into(), came: came.brief() }
    }
}

pub trait ToTerm {
    fn to_term(&self, size: Size) -> Term;
}

pub trait FromTerm: Sized {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError>;
}

impl Term {
    pub fn read<T: FromTerm>(&self, size: Size) -> Result<T, ShapeError> {
        T::from_term(self, size)
    }

    /// A board to draw, if this is one. The unbound cells of a pattern are drawn empty.
    pub fn as_picture(&self, layout: &Layout) -> Option<Board> {
        let Self::List(items) = self else { return None };
        let size = layout.size;
        let is_known =
            |mark: &Mark| !matches!(mark, Mark::Piece(_)) || layout.style.own_pieces().any(|own| own == *mark);
        let is_unbound = |item: &Self| matches!(item, Self::Variable(_));
        let marks = items
            .iter()
            .map(|item| if is_unbound(item) { Some(Mark::Empty) } else { item.read(size).ok().filter(is_known) });
        Board::from_marks(size, marks.collect::<Option<_>>()?).filter(|_| !items.iter().all(is_unbound))
    }

    /// The arguments of a compound that must be called `name`.
    pub fn fields<const N: usize>(&self, name: &str) -> Result<&[Self; N], ShapeError> {
        let arguments =
            self.parts().filter(|(found, _)| *found == name).and_then(|(_, arguments)| arguments.try_into().ok());
        arguments.ok_or_else(|| ShapeError::new(format!("a term {name}/{N}"), self))
    }
}

impl ToTerm for Term {
    fn to_term(&self, _: Size) -> Term {
        self.clone()
    }
}

impl FromTerm for Term {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        Ok(term.clone())
    }
}

impl ToTerm for i64 {
    fn to_term(&self, _: Size) -> Term {
        Term::Integer(*self)
    }
}

impl FromTerm for i64 {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        match term {
            Term::Integer(number) => Ok(*number),
            _ => Err(ShapeError::new("a whole number", term)),
        }
    }
}

impl FromTerm for u32 {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        term.read::<i64>(size)?.try_into().map_err(|_| ShapeError::new("a count", term))
    }
}

impl ToTerm for String {
    fn to_term(&self, _: Size) -> Term {
        Term::atom(self)
    }
}

impl FromTerm for String {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        match term {
            Term::Atom(name) => Ok(name.clone()),
            _ => Err(ShapeError::new("an atom", term)),
        }
    }
}

impl ToTerm for bool {
    fn to_term(&self, _: Size) -> Term {
        Term::Atom(self.to_string())
    }
}

impl FromTerm for bool {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        one_of([true, false], term, size, "`true` or `false`")
    }
}

fn one_of<T: ToTerm, const N: usize>(values: [T; N], term: &Term, size: Size, expected: &str) -> Result<T, ShapeError> {
    values.into_iter().find(|value| value.to_term(size) == *term).ok_or_else(|| ShapeError::new(expected, term))
}

impl<T: ToTerm> ToTerm for [T] {
    fn to_term(&self, size: Size) -> Term {
        Term::List(self.iter().map(|item| item.to_term(size)).collect())
    }
}

impl<T: ToTerm> ToTerm for Vec<T> {
    fn to_term(&self, size: Size) -> Term {
        self.as_slice().to_term(size)
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        match term {
            Term::List(items) => items.iter().map(|item| item.read(size)).collect(),
            _ => Err(ShapeError::new("a list", term)),
        }
    }
}

impl<A: ToTerm, B: ToTerm> ToTerm for (A, B) {
    fn to_term(&self, size: Size) -> Term {
        Term::apply("-", [self.0.to_term(size), self.1.to_term(size)])
    }
}

impl<A: FromTerm, B: FromTerm> FromTerm for (A, B) {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let [first, second] = term.fields("-").map_err(|_| ShapeError::new("a pair Key-Value", term))?;
        Ok((first.read(size)?, second.read(size)?))
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        match term.parts() {
            Some(("none", [])) => Ok(None),
            Some(("some", [value])) => value.read(size).map(Some),
            _ => Err(ShapeError::new("`none` or some(Value)", term)),
        }
    }
}

impl ToTerm for Side {
    fn to_term(&self, _: Size) -> Term {
        Term::atom(["cross", "nought"][*self])
    }
}

impl FromTerm for Side {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        one_of(Self::BOTH, term, size, "`cross` or `nought`")
    }
}

impl ToTerm for Mark {
    fn to_term(&self, size: Size) -> Term {
        match self {
            Self::Empty => Term::atom("empty"),
            Self::Of(player) => player.to_term(size),
            Self::Piece(name) => self.stacked().map_or_else(|| name.to_term(size), |marks| marks.to_term(size)),
        }
    }
}

impl FromTerm for Mark {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let mark = term.read::<Word>(size).ok().and_then(|name| name.as_str().parse::<Self>().ok());
        let stack = || Self::stack(term.read::<Vec<Side>>(size).ok()?.into_iter());
        mark.or_else(stack).filter(|mark| mark.to_term(size) == *term).ok_or_else(|| {
            ShapeError::new("`cross`, `nought`, `empty`, or a piece such as 7, wall or king(cross)", term)
        })
    }
}

impl ToTerm for Word {
    fn to_term(&self, _: Size) -> Term {
        let part = |part: &str| part.parse().map_or_else(|_| Term::atom(part), Term::Integer);
        match self.as_str().split_once(':') {
            Some((name, arguments)) => Term::apply(name, arguments.split(':').map(part)),
            None => part(self.as_str()),
        }
    }
}

impl FromTerm for Word {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let text = match term {
            Term::Compound(name, arguments) => {
                arguments.iter().fold(name.clone(), |text, part| format!("{text}:{part}"))
            }
            Term::Atom(name) => name.clone(),
            _ => term.brief(),
        };
        text.parse::<Self>()
            .ok()
            .filter(|word| word.to_term(size) == *term)
            .ok_or_else(|| ShapeError::new("a short name", term))
    }
}

/// Words for people: an atom, a number or double-quoted text.
pub struct GivenText(pub String);

impl FromTerm for GivenText {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let letters =
            term.read::<Vec<String>>(size).ok().filter(|atoms| atoms.iter().all(|atom| atom.chars().count() == 1));
        match term {
            Term::Atom(text) | Term::Text(text) | Term::Number(text) => Ok(Self(text.clone())),
            Term::Integer(number) => Ok(Self(number.to_string())),
            _ => letters
                .map(|letters| Self(letters.concat()))
                .ok_or_else(|| ShapeError::new("an atom or \"text\"", term)),
        }
    }
}

impl ToTerm for Board {
    fn to_term(&self, size: Size) -> Term {
        self.marks().to_term(size)
    }
}

impl FromTerm for Board {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        term.read(size).ok().and_then(|marks| Self::from_marks(size, marks)).ok_or_else(|| {
            let cells = match term {
                Term::List(items) if items.len() != size.area() => {
                    format!(" of {} cells, not {},", size.area(), items.len())
                }
                Term::List(_) => " of `cross`, `nought` and `empty`".into(),
                _ => String::new(),
            };
            ShapeError::new(format!("a board{cells}"), term)
        })
    }
}

impl ToTerm for Cell {
    /// A cell off the board becomes 0, which no rule lists.
    fn to_term(&self, size: Size) -> Term {
        Term::Integer(size.index(*self).map_or(0, |index| index as i64 + 1))
    }
}

impl FromTerm for Cell {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let index = term.read::<u32>(size).ok().and_then(|number| number.checked_sub(1));
        index
            .and_then(|index| size.cell(index as usize))
            .ok_or_else(|| ShapeError::new(format!("a cell from 1 to {}", size.area()), term))
    }
}

impl ToTerm for Move {
    fn to_term(&self, size: Size) -> Term {
        match self {
            Self::At(cell) => cell.to_term(size),
            Self::Put(cell, mark) => Term::apply("put", [cell.to_term(size), mark.to_term(size)]),
            Self::Slide(from, to) => Term::apply("slide", [from.to_term(size), to.to_term(size)]),
            Self::Named(name) => name.to_term(size),
            Self::Steps(_) => self.steps().to_term(size),
        }
    }
}

impl FromTerm for Move {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        match (term, term.parts()) {
            (Term::Integer(_), _) => term.read(size).map(Self::At),
            (Term::List(_), _) => Self::of_steps(&term.read::<Vec<Self>>(size)?).ok_or_else(|| {
                ShapeError::new(
                    format!("a list of plain moves, which players write in at most {LONGEST_STEPS} letters,"),
                    term,
                )
            }),
            (_, Some(("put", [cell, mark]))) => Ok(Self::Put(cell.read(size)?, mark.read(size)?)),
            (_, Some(("slide", [from, to]))) => Ok(Self::Slide(from.read(size)?, to.read(size)?)),
            _ => {
                let named = term.read::<Word>(size).ok().and_then(|name| name.as_str().parse().ok());
                let is_named = |played: &Self| {
                    matches!(played, Self::Named(_)) && !matches!(term.parts(), Some(("put" | "slide", _)))
                };
                named.filter(is_named).ok_or_else(|| {
                    ShapeError::new(
                        "a move (a cell's number, put(Cell, Piece), slide(From, To), a short name such as pass, or a list of those)",
                        term,
                    )
                })
            }
        }
    }
}

impl ToTerm for Size {
    fn to_term(&self, _: Size) -> Term {
        Term::apply("size", [self.columns(), self.rows()].map(|side| Term::Integer(side.into())))
    }
}

impl FromTerm for Size {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let [columns, rows] = term.fields("size")?;
        Self::new(columns.read(size)?, rows.read(size)?)
            .map_err(|_| ShapeError::new("a size from 1 by 1 to 26 by 26", term))
    }
}

impl FromTerm for Outcome {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        match term.parts() {
            Some(("ongoing", [])) => Ok(Self::Ongoing),
            Some(("draw", [])) => Ok(Self::Draw),
            Some(("won", [player])) => player.read(size).map(Self::Won),
            _ => Err(ShapeError::new("`ongoing`, `draw` or won(Player)", term)),
        }
    }
}

impl ToTerm for Level {
    fn to_term(&self, _: Size) -> Term {
        self.plies().map_or(Term::atom("max"), |plies| Term::Integer(plies.into()))
    }
}

impl FromTerm for Value {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        match term.parts() {
            Some(("win", [plies])) => plies.read(size).map(Self::Win),
            Some(("loss", [plies])) => plies.read(size).map(Self::Loss),
            Some(("guess", [score])) => score.read(size).map(Self::Estimate),
            Some(("draw", [])) => Ok(Self::Draw),
            Some(("unknown", [])) => Ok(Self::Unknown),
            _ => Err(ShapeError::new("win(Plies), loss(Plies), draw, guess(Score) or unknown", term)),
        }
    }
}
