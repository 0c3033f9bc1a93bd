//! Openings for matches: reading a file of them, and `openings`, which makes one.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};

use super::options::GameArgs;
use super::terminal::{complain, patiently, say};
use crate::game::{Cancel, Move, Size, Transcript};
use crate::platform::files::read_text;
use crate::players::Cpu;
use crate::rules::BuiltIn;
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::train;

#[derive(Args)]
pub struct OpeningsArgs {
    /// How many to draw
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// One seed always gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(options: &OpeningsArgs, built_in: BuiltIn) -> Result<bool> {
    let cpu = options.game.load(built_in, false, &Cancel::default())?;
    let search = cpu.patterns().context(
        "the pattern search does not play this game: it needs a `win/2` that lists patterns of the winner's \
         marks, and moves that put one mark on nearly any empty cell, with no gravity",
    )?;
    let mut seen = HashSet::new();
    let mut openings = patiently("Searching", || train::openings(search, options.count.into(), options.seed));
    openings.retain(|moves| seen.insert(moves.clone()) && playable(&Transcript::exactly(moves), &cpu).is_ok());
    if openings.len() < options.count.into() {
        complain(format_args!("note: only {} of them are legal and differ", openings.len()));
    }
    openings.iter().try_for_each(|moves| say(cpu.rules().notation().spell_all(moves)))?;
    Ok(true)
}

/// One a line, or the one position of a saved game.
pub fn read(path: &Path, cpu: &Cpu) -> Result<Vec<Vec<Move>>> {
    let (name, rules) = (|| path.display().to_string(), cpu.rules());
    let text = read_text(path).with_context(name)?;
    if let Some(saved) = SavedGame::from_text(&text, Rule::USUAL) {
        let record = saved.with_context(name)?.record;
        super::changes::note(&name(), &record, rules, None);
        return Ok(vec![playable(&record.standing(), cpu).with_context(name)?]);
    }
    let read = |line: &str| {
        let offsets = offsets(line, rules.layout.size).filter(|_| !rules.layout.gravity);
        playable(
            &offsets.transpose()?.map_or_else(|| Transcript::typed(line), |moves| Transcript::exactly(&moves)),
            cpu,
        )
    };
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let openings: Vec<_> = lines
        .map(|(line, number)| read(line).with_context(|| format!("{}:{number}", name())))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "{}: the file has no openings", name());
    Ok(openings)
}

/// Piskvork's notation: pairs of steps from the centre, to the right and down. `None` for any other.
fn offsets(line: &str, size: Size) -> Option<Result<Vec<Move>>> {
    let fields = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
    let numbers: Vec<i32> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else { return Some(Err(anyhow!("the last offset lacks its second number"))) };
    let cell = |&[x, y]: &[i32; 2]| {
        let cell =
            size.cell_from_top(i64::from(size.columns() / 2) + i64::from(x), i64::from(size.rows() / 2) + i64::from(y));
        cell.map(Move::At).with_context(|| format!("the offset {x},{y} is off the {size} board"))
    };
    Some(pairs.iter().map(cell).collect())
}

fn playable(opening: &Transcript, cpu: &Cpu) -> Result<Vec<Move>> {
    let walked = cpu.engine.walk(opening, &Cancel::default(), |_| Ok(())).map_err(|error| anyhow!("{error}"))?;
    ensure!(walked.start.is_none(), "an opening is a list of moves from the start, and not a board");
    ensure!(!walked.state.outcome.is_over(), "the game is over after this opening");
    Ok(walked.moves)
}
