//! What a game says of its board, its options and repetition, as terms and back.

use super::convert::{FromTerm, GivenText, ShapeError, ToTerm};
use super::term::Term;
use crate::game::{
    CellLook, Colour, Convention, Edge, Look, OptionValue, Penalty, Repetition, Shape, Size, Tiling, Writing,
};

fn named<T>(term: &Term, read: fn(&str) -> Option<T>, expected: &str) -> Result<T, ShapeError> {
    term.parts()
        .filter(|(_, arguments)| arguments.is_empty())
        .and_then(|(name, _)| read(name))
        .ok_or_else(|| ShapeError::new(expected, term))
}

impl FromTerm for Tiling {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        named(term, Self::named, "`squares`, `chequered`, `hexagons` or `points`")
    }
}

impl FromTerm for CellLook {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        named(term, Self::named, "`missing`, `dark`, `dot`, `pit`, `store` or `gap`")
    }
}

impl FromTerm for Edge {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        named(term, Self::named, "`top`, `bottom`, `left` or `right`")
    }
}

impl FromTerm for Convention {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let is_top = |edge: &str| ["top", "bottom"].contains(&edge).then_some(edge == "top");
        Ok(match term.parts() {
            Some(("origin", [edge])) => Self::IsTopDown(named(edge, is_top, "`top` or `bottom`")?),
            Some(("moves", [way])) => Self::Moves(named(way, Writing::named, "`coordinates`, `jumps` or `algebraic`")?),
            Some(("number", [cell, number])) => Self::Number(cell.read(size)?, number.read(size)?),
            Some(("columns", [given])) => {
                let GivenText(letters) = given.read(size)?;
                let is_new =
                    |(place, letter): (usize, char)| letter.is_ascii_lowercase() && letters.find(letter) == Some(place);
                if letters.len() < size.columns().into() || !letters.char_indices().all(is_new) {
                    return Err(ShapeError::new("a different small letter for each column", given));
                }
                Self::Columns(letters)
            }
            _ => {
                return Err(ShapeError::new(
                    "origin(Edge), columns(Letters), number(Cell, Number) or moves(Way)",
                    term,
                ));
            }
        })
    }
}

impl FromTerm for Colour {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        named(term, Self::named, "a colour (cross, nought, black, white, grey, red, green or yellow)")
    }
}

impl FromTerm for Shape {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let shape = match term.parts() {
            Some((name, [])) => Self::written(name, None),
            Some((name, [text])) => Self::written(name, Some(text.read::<GivenText>(size)?.0)),
            _ => None,
        };
        let shapes = "a shape (cross, ring, disc, square, triangle, diamond, crown, stack, a chessman such as knight, \
            text(Text), tile(Text) or pile(Count))";
        shape.ok_or_else(|| ShapeError::new(shapes, term))
    }
}

impl FromTerm for Look {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        term.read(size).map(|(shape, colour)| Self { shape, colour })
    }
}

impl ToTerm for OptionValue {
    fn to_term(&self, _: Size) -> Term {
        match self {
            Self::Whole(number) => Term::Integer(*number),
            Self::Fraction(number) => Term::Number(format!("{number:.3}")),
            Self::Name(name) => Term::atom(name),
        }
    }
}

impl FromTerm for OptionValue {
    fn from_term(term: &Term, _: Size) -> Result<Self, ShapeError> {
        match term {
            &Term::Integer(number) => Ok(Self::Whole(number)),
            Term::Number(text) if let Ok(value) = text.parse() => Ok(value),
            _ => Err(ShapeError::new("a number with at most three decimals", term)),
        }
    }
}

impl ToTerm for Repetition {
    fn to_term(&self, size: Size) -> Term {
        (i64::from(self.times), Term::atom(self.penalty.atom())).to_term(size)
    }
}

impl FromTerm for Repetition {
    fn from_term(term: &Term, size: Size) -> Result<Self, ShapeError> {
        let [times, result] = term.fields("-")?;
        let read = |name: &str| Penalty::ALL.into_iter().find(|penalty| penalty.atom() == name);
        match (named(result, read, "`draw`, `loss`, `illegal` or `nothing`")?, times.read::<u32>(size)) {
            (penalty @ Penalty::Nothing, _) => Ok(Self { penalty, ..Self::default() }),
            (penalty, Ok(times @ 2..=9)) => Ok(Self { times: times as u8, penalty }),
            _ => Err(ShapeError::new("a number of times from 2 to 9", times)),
        }
    }
}
