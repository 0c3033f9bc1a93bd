//! Telling the moves of a list from its numbers, comments, variations and result, as PGN and its kin write them.

use super::{Cause, NotationError, Ruling};

const RESULTS: [&str; 8] = ["1-0", "0-1", "2-0", "0-2", "1-1", "1/2-1/2", "½-½", "1/2"];

#[derive(Default)]
pub struct MoveText<'a> {
    /// Of the main line, without marks such as `+` or `!?`.
    pub words: Vec<&'a str>,
    pub ruling: Option<Ruling>,
    pub has_variations: bool,
}

impl<'a> MoveText<'a> {
    /// Unless cells `are_numbered`, two numbers such as `34-30` are a score.
    pub fn read(text: &'a str, are_numbered: bool) -> Result<Self, NotationError> {
        let (mut read, mut rest, mut depth, mut result) = (Self::default(), text, 0_usize, None);
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '\u{feff}');
        let unclosed = |what: &str| NotationError(format!("{what} is not closed: the text may be cut off"));
        loop {
            rest = rest.trim_start_matches(is_gap);
            let length = match rest.chars().next() {
                None if depth > 0 => return Err(unclosed("a variation in round brackets")),
                None => return Ok(read),
                Some('{') => rest.find('}').ok_or_else(|| unclosed("a comment in curly brackets"))? + 1,
                Some(';' | '%') => rest.find('\n').unwrap_or(rest.len()),
                Some('(' | ')' | '}') => 1,
                _ => rest.find(|letter| is_gap(letter) || "{}();".contains(letter)).unwrap_or(rest.len()),
            };
            let token;
            (token, rest) = rest.split_at(length);
            match (token, without_marks(token)) {
                ("(", _) => (depth, read.has_variations) = (depth + 1, true),
                (")", _) if depth > 0 => depth -= 1,
                _ if depth > 0 || token.starts_with(['{', ';', '%', '$']) => {}
                (_, "" | "e.p." | "+-" | "-+" | "=") => {}
                _ if let Some(result) = result => {
                    return Err(NotationError(format!("`{token:.20}` follows the result, {result}")));
                }
                (_, word) if let Some(ruling) = read_result(word, are_numbered) => {
                    (read.ruling, result) = (Some(ruling), Some(word))
                }
                (_, word) => read.words.push(word),
            }
        }
    }
}

/// Without a move's number before it, or a sign after it.
fn without_marks(token: &str) -> &str {
    let numberless = token.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let word = if numberless.starts_with(['.', '…']) { numberless.trim_start_matches(['.', '…']) } else { token };
    word.trim_end_matches(['!', '?', '+', '#', '*'])
}

pub fn read_result(word: &str, are_numbered: bool) -> Option<Ruling> {
    // Castling may be written with zeros.
    (RESULTS.contains(&word) || (!are_numbered && word != "0-0")).then_some(())?;
    let points = |text: &str| text.parse::<u16>().ok().map(f64::from);
    match word.split_once('-').and_then(|(x, o)| points(x).zip(points(o))) {
        Some((x, o)) => Some(Ruling::by_points(x, o)),
        None => RESULTS.contains(&word).then_some(Ruling { winner: None, cause: Cause::Unstated }),
    }
}
