//! `export`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};

use super::options::GameArgs;
use super::position::GivenPosition;
use crate::game::Cancel;
use crate::platform::files;
use crate::records::sgf;
use crate::rules::{BuiltIn, fingerprint};
use crate::storage::{Record, Seats, psq, to_json};

#[derive(Args)]
pub struct ExportArgs {
    /// A move list, a board, a saved game, a record or a link [default: the start]
    position: Vec<String>,
    /// The file to write, ending in .json, .sgf or .psq
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(options: &ExportArgs, built_in: BuiltIn) -> Result<bool> {
    let (path, position) =
        (&options.output, GivenPosition::read(&options.position.join(" "), &options.game, built_in)?);
    ensure!(
        !position.is_from(path),
        "{}: that is the file being read, which holds more than would be written",
        path.display()
    );
    let engine = position.game.load_rules_only(built_in)?;
    let (rules, walked) = (engine.rules(), position.walk(&engine, &Cancel::default())?);
    let mut record =
        Record::new(position.game.id().name(), position.game.options()?, Seats::TWO_PLAYERS).after(&walked);
    record.rules = Some(fingerprint::of(&rules.game_file().source));
    // A record's own result stays, though the board may give another.
    record.result.get_or_insert(walked.state.outcome.into());
    let text = match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("json") => to_json(&record)?,
        Some("sgf") => sgf::write(&rules.layout, &record)?,
        Some("psq") if psq::suits(rules) => psq::write(rules.layout.size, &record)?,
        Some("psq") => bail!("a .psq file holds only gomoku, caro and games like them"),
        _ => bail!("{}: the name must end in .json, .sgf or .psq", path.display()),
    };
    files::replace(path, text).with_context(|| path.display().to_string())?;
    Ok(true)
}
