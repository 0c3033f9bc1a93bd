//! Other programs' records of games. A reader tells which game a record is of, and leaves its moves to the rules.

mod ggf;
mod guess;
mod import;
mod pgn;
pub mod sgf;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use self::guess::other_game;
pub use self::import::{Import, Listed};
use crate::game::{Size, Transcript};
use crate::platform::files::{MAX_FILE_BYTES, has_extension, read_bytes};
use crate::platform::{FileError, decode, decode_as};
use crate::storage::Record;
use crate::storage::psq::{self, Rule};
use crate::storage::saved_game::SavedGame;

pub const EXTENSIONS: [&str; 8] = ["json", "psq", "sgf", "hsgf", "ggf", "pgn", "pdn", "fen"];
/// Of a file in a format that holds whole tournaments.
const MAX_ARCHIVE_BYTES: usize = 16 << 20;

/// The games in a text, of which there is at least one. `None` if it is in no format that names its game.
pub fn from_text(text: &str, rule: Rule) -> Option<Result<Vec<Listed>>> {
    let text = text.trim_start_matches('\u{feff}');
    let games = match () {
        () if pgn::is_pgn(text) => pgn::read(text, rule),
        () if let Some(saved) = SavedGame::from_text(text, rule) => {
            saved.map(|saved| vec![if psq::is_psq(text) { of_psq(saved.record) } else { saved.into() }.into()])
        }
        () if ggf::is_ggf(text) => Ok(ggf::read(text, rule)),
        () if sgf::is_sgf(text) => sgf::read(text, rule),
        () => return None,
    };
    Some(games.and_then(|games| Some(games).filter(|games| !games.is_empty()).context(FileError::NoGame)))
}

fn of_psq(record: Record) -> Import {
    let [columns, rows] = ["columns", "rows"].map(|name| record.options.get(name).and_then(|side| side.whole()));
    let size = columns.zip(rows).and_then(|(columns, rows)| Size::new(columns, rows).ok());
    let transcript = Transcript { size, ..Transcript::exactly(&record.moves) };
    Import::new(Record { moves: vec![], ..record }, transcript)
}

/// The games in a file. `untold` opens one that does not name its game, if it can.
pub fn read(path: &Path, rule: Rule, untold: impl FnOnce(&str) -> Option<Import>) -> Result<Vec<Listed>> {
    let read = || {
        let is_named_so = |kind| has_extension(path, kind);
        let is_archive = ["pgn", "pdn", "ggf"].into_iter().any(is_named_so);
        let bytes = read_bytes(path, if is_archive { MAX_ARCHIVE_BYTES } else { MAX_FILE_BYTES })?;
        let text = decode(&bytes);
        let text = sgf::charset(&text).map_or_else(|| text.clone(), |label| decode_as(&bytes, label));
        ensure!(!text.trim().is_empty(), FileError::Empty);
        from_text(&text, rule).or_else(|| Some(Ok(vec![untold(&text)?.into()]))).context(FileError::UnknownFormat)?
    };
    read().with_context(|| path.display().to_string())
}
