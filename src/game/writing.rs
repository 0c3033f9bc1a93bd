//! Moves in the forms that depend on the position: `Nf3`, `11x18`, and a slide that names only its ends.

use super::{Cell, Chessman, Mark, Move, NotationError, Shape, State, Style, Writing};

/// What algebraic notation tells of a move.
enum Description {
    Castles { is_short: bool },
    Goes { man: Chessman, from: String, to: Cell, becomes: Option<Chessman> },
}

impl Style {
    pub fn chessman(&self, mark: Mark) -> Option<Chessman> {
        if let Shape::Chess(man) = self.look(mark)?.shape { Some(man) } else { None }
    }

    /// A legal move of `state` as its players write it.
    pub fn write(&self, state: &State, played: Move) -> String {
        let spelt = self.notation.spell(played);
        match self.notation.writing {
            Writing::Jumps if played.steps().into_iter().all(|step| is_jump(state, step)) => spelt.replace('-', "x"),
            Writing::Algebraic => self.in_algebraic(state, played).unwrap_or(spelt),
            _ => spelt,
        }
    }

    /// The legal move that `word` stands for. Where there is none, it is the moves that it would be without the
    /// position, so that the rules can say why not.
    pub fn read(&self, state: &State, word: &str) -> Result<Vec<Move>, NotationError> {
        let (plain, path) = (self.notation.read_word(word), self.notation.read_path(word));
        if let Ok(&[exact]) = plain.as_deref()
            && state.legal.contains(&exact)
        {
            return plain;
        }
        let described = self.describe(word).filter(|_| self.notation.writing == Writing::Algebraic);
        let fits = |legal: &Move| match (&described, &path) {
            (Some(description), _) => self.fits(state, *legal, description),
            (_, Some(path)) => follows(*legal, path),
            _ => false,
        };
        let found = Vec::from_iter(state.legal.iter().copied().filter(fits));
        let slides = path.map(|path| Vec::from_iter(path.windows(2).map(|ends| Move::Slide(ends[0], ends[1]))));
        let places = state.legal.iter().any(|legal| matches!(legal, Move::At(_)));
        match (found.len(), slides.and_then(|slides| Move::of_steps(&slides))) {
            (1, _) => Ok(found),
            (2.., _) => {
                let each = Vec::from_iter(found.iter().take(4).map(|&legal| self.write(state, legal)));
                Err(NotationError::new(word, &format!("one move: it may be {}", each.join(" or "))))
            }
            (_, Some(slide)) if plain.is_err() || !places => Ok(vec![slide]),
            _ if described.is_some() => Err(NotationError::new(word, "legal here")),
            _ if plain.is_err() && self.notation.writing == Writing::Algebraic => {
                Err(NotationError::new(word, "a move such as e4, Nf3, exd5 or O-O"))
            }
            _ => plain,
        }
    }

    /// The man that a move slides, from where and to where, and what it becomes.
    fn outline(&self, state: &State, played: Move) -> Option<(Chessman, Cell, Cell, Option<Chessman>)> {
        let (from, to, becomes) = match played.steps()[..] {
            [Move::Slide(from, to)] => (from, to, None),
            [Move::Slide(from, to), Move::Put(cell, piece)] if cell == to => (from, to, Some(self.chessman(piece)?)),
            _ => return None,
        };
        Some((self.chessman(state.board.get(from))?, from, to, becomes))
    }

    fn in_algebraic(&self, state: &State, played: Move) -> Option<String> {
        let (man, from, to, becomes) = self.outline(state, played)?;
        if castles(man, from, to) {
            return Some(if to.column > from.column { "O-O" } else { "O-O-O" }.into());
        }
        let is_pawn = man == Chessman::Pawn;
        let takes = state.board.get(to) != Mark::Empty || (is_pawn && from.column != to.column);
        let rivals = state.legal.iter().filter_map(|&legal| self.outline(state, legal));
        let rivals = Vec::from_iter(rivals.filter(|own| (own.0, own.2) == (man, to) && own.1 != from).map(|own| own.1));
        let (column, row) = (self.notation.column(from.column).to_string(), (from.row + 1).to_string());
        let origin = match () {
            () if rivals.is_empty() && !(is_pawn && takes) => String::new(),
            () if rivals.iter().all(|rival| rival.column != from.column) => column,
            () if rivals.iter().all(|rival| rival.row != from.row) && !is_pawn => row,
            () => column + &row,
        };
        let letter = if is_pawn { String::new() } else { man.letter().into() };
        let promotion = becomes.map(|man| format!("={}", man.letter())).unwrap_or_default();
        Some(format!("{letter}{origin}{}{}{promotion}", if takes { "x" } else { "" }, self.notation.cell(to)))
    }

    fn describe(&self, word: &str) -> Option<Description> {
        if let castling @ ("O-O" | "O-O-O") = word.to_uppercase().replace('0', "O").as_str() {
            return Some(Description::Castles { is_short: castling == "O-O" });
        }
        let mut rest = word.replace(['x', '-', '=', ':'], "");
        let becomes = rest.chars().next_back().and_then(|letter| Chessman::of_letter(letter.to_ascii_uppercase()));
        rest.truncate(rest.len() - usize::from(becomes.is_some()));
        // A small b is a column.
        let first = rest.chars().next().filter(|&letter| letter != 'b');
        let man = first.and_then(|letter| Chessman::of_letter(letter.to_ascii_uppercase()));
        let rest = rest[usize::from(man.is_some())..].to_lowercase();
        let (from, to) = rest.split_at(rest.rfind(char::is_alphabetic)?);
        // A move that gives both its cells need not name its man.
        let is_whole = man.is_none() && from.len() > 1 && becomes.is_none();
        let (man, to) = (man.unwrap_or(Chessman::Pawn), self.notation.read_cell(to)?);
        (!is_whole && from.len() <= 3).then(|| Description::Goes { man, from: from.into(), to, becomes })
    }

    fn fits(&self, state: &State, legal: Move, description: &Description) -> bool {
        let Some((man, from, to, becomes)) = self.outline(state, legal) else { return false };
        match description {
            Description::Castles { is_short } => castles(man, from, to) && *is_short == (to.column > from.column),
            Description::Goes { man: named, from: origin, to: target, becomes: wanted } => {
                let name = self.notation.cell(from);
                let is_straight = man != Chessman::Pawn || !origin.is_empty() || from.column == to.column;
                (man, to) == (*named, *target)
                    && (becomes == *wanted || wanted.is_none())
                    && is_straight
                    && (name.starts_with(origin.as_str()) || name[1..] == *origin)
            }
        }
    }
}

fn castles(man: Chessman, from: Cell, to: Cell) -> bool {
    man == Chessman::King && from.row == to.row && from.column.abs_diff(to.column) > 1
}

/// Whether it slides over a piece, in a straight line.
fn is_jump(state: &State, step: Move) -> bool {
    let Move::Slide(from, to) = step else { return false };
    let [across, up] = [i16::from(to.column) - i16::from(from.column), i16::from(to.row) - i16::from(from.row)];
    let passed = |steps: i16| Cell {
        column: (i16::from(from.column) + across.signum() * steps) as u8,
        row: (i16::from(from.row) + up.signum() * steps) as u8,
    };
    (across == 0 || up == 0 || across.abs() == up.abs())
        && (1..across.abs().max(up.abs())).any(|steps| state.board.get(passed(steps)) != Mark::Empty)
}

/// Whether it slides through those cells. The ones on the way may be left out.
fn follows(legal: Move, path: &[Cell]) -> bool {
    let steps = legal.steps();
    let mut landings = steps.iter().filter_map(|step| step.origin().and(step.target()));
    legal.origin() == path.first().copied()
        && legal.target() == path.last().copied()
        && path[1..].iter().all(|cell| landings.any(|landing| landing == *cell))
}
