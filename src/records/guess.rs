//! Telling the game from the look of its moves or its position.

use crate::game::{Layout, MoveText, Writing, is_chess_fen, is_draughts_fen};

pub const CHESS: &str = "chess";
pub const DRAUGHTS: &str = "draughts";
pub const REVERSI: &str = "reversi";

/// Each first move of Othello, with its replies.
const OTHELLO_OPENINGS: [[&str; 4]; 4] =
    [["f5", "d6", "f6", "f4"], ["e6", "f4", "f6", "d6"], ["d3", "c5", "c3", "e3"], ["c4", "e3", "c3", "c5"]];

/// The well-known game that a text is plainly of, unless it may as well be of the `current` one.
pub fn other_game(text: &str, current: Option<&Layout>) -> Option<&'static str> {
    let first = text.trim_start_matches('\u{feff}').split_whitespace().next()?;
    let words = MoveText::read(text, true).map_or_else(|_| vec![first], |read| read.words);
    let is_numbered =
        |word: &&str| word.contains(['-', 'x']) && word.split(['-', 'x']).all(|part| part.parse::<u8>().is_ok());
    let is_algebraic = |word: &&str| {
        word.starts_with(['K', 'Q', 'R', 'B', 'N']) && word.chars().nth(1).is_some_and(char::is_lowercase)
    };
    let is_board = first.len() == 64 && first.chars().all(|letter| "XxOo*-".contains(letter));
    let (game, is_current): (_, fn(&Layout) -> bool) = match () {
        () if is_draughts_fen(first) || words.first().is_some_and(is_numbered) => {
            (DRAUGHTS, |layout| !layout.style.notation.numbers.is_empty())
        }
        () if is_chess_fen(first) || words.iter().any(is_algebraic) => {
            (CHESS, |layout| layout.style.notation.writing == Writing::Algebraic || layout.gravity)
        }
        () if is_board => (REVERSI, |layout| layout.size.area() == 64),
        () if opens_as_othello(&words) => (REVERSI, |layout| layout.size.columns().min(layout.size.rows()) >= 6),
        () => return None,
    };
    (!current.is_some_and(is_current)).then_some(game)
}

fn opens_as_othello(words: &[&str]) -> bool {
    let letters = String::from_iter(words.iter().flat_map(|word| word.chars()).take(4)).to_lowercase();
    OTHELLO_OPENINGS.iter().any(|[first, replies @ ..]| {
        letters.strip_prefix(first).is_some_and(|reply| reply.is_empty() || replies.contains(&reply))
    })
}
