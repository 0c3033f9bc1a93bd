//! The moves of a game as people type them.

use std::collections::HashSet;

use super::{Board, Cell, Move, NotationError};

impl Move {
    /// Reads moves parted by spaces or commas, and cells that are run together. It skips move numbers such as `1.`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, NotationError> {
        Ok(words(text).map(parse_word).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The same, and columns by number or letter, which stand for their lowest cell that is not yet taken.
    pub fn parse_drops(text: &str, start: &Board) -> Result<Vec<Self>, NotationError> {
        let (size, mut moves) = (start.size(), vec![]);
        let mut taken: HashSet<Cell> = start.pieces().map(|(cell, _)| cell).collect();
        for word in words(text) {
            let Some(columns) = parse_columns(word, size.columns())? else {
                let played = parse_word(word)?;
                taken.extend(played.iter().filter_map(|played| played.target()));
                moves.extend(played);
                continue;
            };
            for column in columns {
                let free = (0..size.rows()).map(|row| Cell { column, row }).find(|&cell| taken.insert(cell));
                let full = || NotationError(format!("move {}: column {} is full", moves.len() + 1, column + 1));
                moves.push(Self::At(free.ok_or_else(full)?));
            }
        }
        Ok(moves)
    }

    pub fn format_list(moves: &[Self]) -> String {
        moves.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok());
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}'))
        .filter(move |word| !word.is_empty() && !is_number(word))
}

fn parse_word(word: &str) -> Result<Vec<Move>, NotationError> {
    word.parse().map(|one| vec![one]).or_else(|error| {
        let cells = word.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
        cells.map(|cell| str::from_utf8(cell).ok()?.parse().ok().map(Move::At)).collect::<Option<_>>().ok_or(error)
    })
}

/// Counted from 0. `None` if the word is not made of columns.
fn parse_columns(word: &str, count: u8) -> Result<Option<Vec<u8>>, NotationError> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(word
            .bytes()
            .map(|byte| byte.to_ascii_lowercase().checked_sub(b'a').filter(|&at| at < count))
            .collect());
    }
    // With ten columns or more, digits that are run together could be read in several ways.
    let numbers =
        if count > 9 { vec![word.parse().unwrap_or(0)] } else { word.bytes().map(|byte| byte - b'0').collect() };
    let columns: Option<Vec<u8>> =
        numbers.iter().map(|number| number.checked_sub(1).filter(|&at| at < count)).collect();
    let wanted = if count > 9 { "a column" } else { "a list of columns" };
    columns.map(Some).ok_or_else(|| NotationError::new(word, &format!("{wanted} from 1 to {count}")))
}
