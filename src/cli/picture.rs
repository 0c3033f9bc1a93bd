//! `picture`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};

use super::options::{CpuArgs, GameArgs};
use super::position::GivenPosition;
use super::terminal::patiently;
use crate::engine::Walked;
use crate::game::Cancel;
use crate::platform::files;
use crate::players::requests::Ply;
use crate::rules::BuiltIn;
use crate::ui::{Figure, Format};

#[derive(Args)]
pub struct PictureArgs {
    /// A move list, a board or a saved game [default: the start]
    position: Vec<String>,
    /// The file to write, ending in .svg or .png
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Number the moves
    #[arg(long)]
    numbers: bool,
    /// Label each move with its value
    #[arg(long)]
    analysis: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    cpu: CpuArgs,
}

pub fn run(options: &PictureArgs, built_in: BuiltIn) -> Result<bool> {
    let (path, cancel) = (&options.output, Cancel::default());
    let format = Format::of(path).with_context(|| format!("{}: the name must end in .svg or .png", path.display()))?;
    let position = GivenPosition::read(&options.position.join(" "), &options.game, built_in)?;
    let cpu = position.game.load(built_in, options.analysis, &cancel)?;
    let Walked { state, moves, .. } = position.walk(&cpu.engine, &cancel)?;
    let has_moves = state.previous.is_some();
    ensure!(
        !options.numbers || has_moves || state.board == cpu.rules().start.board,
        "a board has no moves to number: give a move list"
    );
    let numbered = if options.numbers { moves } else { vec![] };
    let values = if options.analysis && !state.outcome.is_over() {
        patiently("Thinking", || cpu.ratings(&state, options.cpu.search, options.cpu.limits(), &cancel))?
    } else {
        vec![]
    };
    let figure = Figure {
        ply: &Ply::new(&cpu.engine, state, &cancel)?,
        rules: cpu.rules(),
        numbered: &numbered,
        values: &values,
    };
    files::replace(path, figure.encode(format)?).with_context(|| path.display().to_string())?;
    Ok(true)
}
