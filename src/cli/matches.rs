//! `match`: two players over many games.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::entrants::{EngineArgs, Named, with_confidence};
use super::options::{CpuArgs, GameArgs};
use super::terminal::{complain, say};
use crate::game::{Cancel, Game, Move, Outcome, Side};
use crate::platform::files::read_text;
use crate::players::matches::score;
use crate::players::{Cpu, Playout};
use crate::rules::BuiltIn;
use crate::workshop::statistics::Results;

#[derive(Args)]
pub struct MatchArgs {
    /// The player whose score is reported
    first: Named,
    /// The opponent
    second: Named,
    /// A file with one move list a line; each is played from both sides
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// How many games to play [default: two for each opening, or 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print each game's result and moves
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    cpu: CpuArgs,
}

pub fn run(options: &MatchArgs, built_in: BuiltIn) -> Result<bool> {
    let first = options.game.load(built_in, true, &Cancel::default())?;
    options.cpu.warn_of_fallback(&first);
    // Each has its own hash table, or one would gain from the other's thinking.
    let cpus = [first.sibling(), first];
    let named = [&options.first, &options.second];
    let entrant = |named: &Named| named.entrant(options.cpu.strength(), &options.engine, &options.game, &cpus[0]);
    let entrants = [entrant(named[0])?, entrant(named[1])?];
    let cancel = Cancel::default();
    let openings = options.openings.as_deref().map_or(Ok(vec![vec![]]), |path| read_openings(path, &cpus[0]))?;
    let games = options.games.unwrap_or(if options.openings.is_some() { 2 * openings.len() as u32 } else { 20 });
    let progress = ProgressBar::new(games.into())
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?);
    progress.enable_steady_tick(Duration::from_millis(500));
    let mut rng = fastrand::Rng::with_seed(options.cpu.seed());
    let (mut tally, mut seats) = ([0; 3], Results::default());
    for number in 0..games as usize {
        let side = Side::BOTH[number % 2];
        let seat = |player: Side| usize::from(player != side);
        let [x, o] = Side::BOTH.map(|player| entrants[seat(player)].seat(&cpus[seat(player)], rng.u64(..)));
        let opening = &openings[number / 2 % openings.len()];
        let game = Playout::after(&cpus[0], opening, [x?, o?], &cancel)?.up_to(usize::MAX)?;
        let (column, result) = match game.state.outcome {
            Outcome::Won(winner) => (2 * seat(winner), format!("{winner} wins")),
            _ => (1, "Draw".into()),
        };
        tally[column] += 1;
        seats.add(game.state.outcome);
        let standing = format!("+{} ={} -{}", tally[0], tally[1], tally[2]);
        progress.set_message(standing.clone());
        progress.inc(1);
        progress.suspend(|| {
            if let Some(why) = &game.forfeit {
                complain(format_args!("game {}: {} forfeits: {why}", number + 1, named[seat(game.state.turn)].name));
            }
            if !io::stderr().is_terminal() {
                complain(format_args!("{}/{games}: {standing}", number + 1));
            }
            let line = format!("{} as {side}\t{result}\t{}", options.first.name, Move::format_list(&game.moves));
            if options.moves { say(line) } else { Ok(()) }
        })?;
    }
    progress.finish_and_clear();
    let [wins, draws, losses] = tally;
    let (first, second) = (&options.first.name, &options.second.name);
    say(format_args!("{first} against {second}: {wins} won, {draws} drawn, {losses} lost"))?;
    say(format_args!("score {}", with_confidence(score(tally))))?;
    let [x, o] = Side::BOTH.map(|side| cpus[0].rules().about.side(side, "en"));
    let x_score = with_confidence(seats.score(Side::Cross));
    say(format_args!("by seat: {x} won {}, {o} won {}, {draws} drawn; {x} scores {x_score}", seats.x, seats.o))?;
    Ok(true)
}

fn read_openings(path: &Path, cpu: &Cpu) -> Result<Vec<Vec<Move>>> {
    let text = read_text(path).with_context(|| path.display().to_string())?;
    let read = |line: &str| -> Result<Vec<Move>> {
        let moves = Move::parse_list(line)?;
        let state = cpu.engine.replay(&moves, &Cancel::default()).map_err(|error| anyhow::anyhow!("{error}"))?;
        ensure!(!state.outcome.is_over(), "the game is over after this opening");
        Ok(moves)
    };
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let openings: Vec<_> = lines
        .map(|(line, number)| read(line).with_context(|| format!("{}:{number}", path.display())))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "{}: the file has no openings", path.display());
    Ok(openings)
}
