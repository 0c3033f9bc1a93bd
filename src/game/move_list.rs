//! The moves of a game as people type them.

use std::collections::HashSet;

use super::{Board, Cell, Layout, Move, MoveText, Notation, NotationError, Transcript, Writing, Written};

impl Move {
    /// Reads moves in plain notation.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, NotationError> {
        let words = MoveText::read(text, true)?.words.into_iter();
        Ok(words.map(|word| Notation::default().read_word(word)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn format_list(moves: &[Self]) -> String {
        Notation::default().spell_all(moves)
    }

    pub fn is_named(self, name: &str) -> bool {
        matches!(self, Self::Named(own) if own.as_str() == name)
    }
}

impl Notation {
    /// One move, or cells that are run together.
    pub fn read_word(&self, word: &str) -> Result<Vec<Move>, NotationError> {
        // Othello's records write a pass so.
        self.plain(if word == "--" { "pass" } else { word })?.parse().map(|one| vec![one]).or_else(
            |error: NotationError| {
                let cell = |name: &[u8]| {
                    let name = str::from_utf8(name).map_err(|_| error.clone())?;
                    self.plain(name)?.parse().map(Move::At).map_err(|_| error.clone())
                };
                // Among cells that are run together, a pass is a forced one, which may be left out.
                let cells = word.replace("PA", "").replace("pa", "");
                cells
                    .as_bytes()
                    .chunk_by(|_, next| next.is_ascii_digit())
                    .map(cell)
                    .collect::<Result<Vec<_>, _>>()
                    .and_then(|all| if all.is_empty() { Err(error.clone()) } else { Ok(all) })
            },
        )
    }

    /// Two cells or more, with `-`, `x` or nothing between them.
    pub fn read_path(&self, word: &str) -> Option<Vec<Cell>> {
        let (mut cells, mut rest) = (vec![], word);
        while !rest.is_empty() {
            let digits = rest.find(|letter: char| letter.is_ascii_digit())?;
            let end =
                rest[digits..].find(|letter: char| !letter.is_ascii_digit()).map_or(rest.len(), |end| digits + end);
            let name;
            (name, rest) = rest.split_at(end);
            let joined = name.strip_prefix(['-', 'x', 'X', '×']).filter(|_| !cells.is_empty());
            cells.push(joined.and_then(|name| self.read_cell(name)).or(self.read_cell(name))?);
        }
        (cells.len() > 1).then_some(cells)
    }
}

impl Layout {
    /// A list of moves from `start`, in a game whose pieces may or may not be able to slide.
    pub fn read_moves(&self, text: &str, start: &Board, slides: bool) -> Result<Transcript, NotationError> {
        let notation = &self.style.notation;
        let MoveText { words, ruling, has_variations } = MoveText::read(text, !notation.numbers.is_empty())?;
        let mut taken: HashSet<Cell> = start.pieces().map(|(cell, _)| cell).collect();
        let mut moves = vec![];
        for word in words {
            if self.gravity
                && let Some(columns) = self.read_columns(word)?
            {
                for column in columns {
                    let free = (0..self.size.rows()).map(|row| Cell { column, row }).find(|&cell| taken.insert(cell));
                    let full = || NotationError(format!("move {}: column {} is full", moves.len() + 1, column + 1));
                    moves.push(Written::Loose(Move::At(free.ok_or_else(full)?), None));
                }
                continue;
            }
            let plain = notation.read_word(word);
            let needs_position = match (notation.writing, plain.as_deref()) {
                (_, Ok([Move::Named(name)])) if !name.as_str().contains(|letter: char| letter.is_ascii_digit()) => {
                    false
                }
                (Writing::Algebraic, _) => true,
                (Writing::Jumps, _) | (_, Ok([_, _]) | Err(_)) => slides && notation.read_path(word).is_some(),
                _ => false,
            };
            if needs_position {
                moves.push(Written::Word(word.into()));
                continue;
            }
            let plain = plain?;
            taken.extend(plain.iter().filter_map(|played| played.target()));
            moves.extend(plain.into_iter().map(|played| Written::Loose(played, None)));
        }
        Ok(Transcript { moves, ruling, has_variations, ..Transcript::default() })
    }

    /// Counted from 0. `None` if the word is not made of columns.
    fn read_columns(&self, word: &str) -> Result<Option<Vec<u8>>, NotationError> {
        let count = self.size.columns();
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let column = |letter: char| (0..count).find(|&own| self.style.notation.column(own) == letter);
            return Ok(word.to_lowercase().chars().map(column).collect());
        }
        // With ten columns or more, digits that are run together could be read in several ways.
        let numbers =
            if count > 9 { vec![word.parse().unwrap_or(0)] } else { word.bytes().map(|byte| byte - b'0').collect() };
        let columns: Option<Vec<u8>> =
            numbers.iter().map(|number| number.checked_sub(1).filter(|&at| at < count)).collect();
        let wanted = if count > 9 { "a column" } else { "a list of columns" };
        columns.map(Some).ok_or_else(|| NotationError::new(word, &format!("{wanted} from 1 to {count}")))
    }
}
