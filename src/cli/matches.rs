//! `match`: two players over many games.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::entrants::{EngineArgs, Named, with_confidence};
use super::openings;
use super::options::{CpuArgs, GameArgs};
use super::terminal::{complain, say, show_progress};
use crate::arena::matches::score;
use crate::arena::sprt::{Sprt, elo};
use crate::arena::statistics::Results;
use crate::game::{Cancel, Outcome, Side};
use crate::players::Playout;
use crate::rules::BuiltIn;

/// In moves. A longer game counts as a draw.
const LONGEST_GAME: usize = 5000;
const LONGEST_TEST: u32 = 20_000;

#[derive(Args)]
pub struct MatchArgs {
    /// The player whose score is reported
    first: Named,
    /// The opponent
    second: Named,
    /// A file with one move list, or Piskvork's offsets, a line; each is played from both sides
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// How many games to play [default: two for each opening, or 20; with --sprt, up to 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once it is clear which of two Elo differences is nearer the truth, as in 0,20
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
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
    let mut cpus = [first.sibling(), first];
    let named = [&options.first, &options.second];
    named.iter().zip(&mut cpus).for_each(|(named, cpu)| named.prepare(cpu));
    let entrant = |named: &Named| named.entrant(options.cpu.strength(), &options.engine, &options.game, &cpus[0]);
    let entrants = [entrant(named[0])?, entrant(named[1])?];
    let cancel = Cancel::default();
    let openings = options.openings.as_deref().map_or(Ok(vec![vec![]]), |path| openings::read(path, &cpus[0]))?;
    let usual = if options.openings.is_some() { 2 * openings.len() as u32 } else { 20 };
    let games = options.games.unwrap_or(if options.sprt.is_some() { LONGEST_TEST } else { usual });
    let (mut sprt, mut pair) = (options.sprt.clone(), 0);
    let progress = show_progress(ProgressBar::new(games.into()))
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?);
    progress.enable_steady_tick(Duration::from_millis(500));
    let mut rng = fastrand::Rng::with_seed(options.cpu.seed());
    let (mut tally, mut seats) = ([0; 3], Results::default());
    for number in 0..games as usize {
        let side = Side::BOTH[number % 2];
        let seat = |player: Side| usize::from(player != side);
        let [x, o] = Side::BOTH.map(|player| entrants[seat(player)].seat(&cpus[seat(player)], rng.u64(..)));
        let opening = &openings[number / 2 % openings.len()];
        let game = Playout::after(&cpus[0], opening, [x?, o?], &cancel)?.up_to(LONGEST_GAME)?;
        let (column, result) = match game.state.outcome {
            Outcome::Won(winner) => (2 * seat(winner), format!("{winner} wins")),
            _ => (1, "Draw".into()),
        };
        tally[column] += 1;
        seats.add(game.state.outcome);
        pair += 2 - column;
        if number % 2 == 1 {
            sprt.iter_mut().for_each(|sprt| sprt.add_pair(pair));
            pair = 0;
        }
        let ratio = sprt.as_ref().map(|sprt| format!(", LLR {:.2}", sprt.ratio())).unwrap_or_default();
        let standing = format!("+{} ={} -{}{ratio}", tally[0], tally[1], tally[2]);
        progress.set_message(standing.clone());
        progress.inc(1);
        progress.suspend(|| {
            if let Some(why) = &game.forfeit {
                complain(format_args!("game {}: {} forfeits: {why}", number + 1, named[seat(game.state.turn)].name));
            }
            if !io::stderr().is_terminal() {
                complain(format_args!("{}/{games}: {standing}", number + 1));
            }
            let line = format!(
                "{} as {side}\t{result}\t{}",
                options.first.name,
                cpus[0].rules().notation().spell_all(&game.moves)
            );
            if options.moves { say(line) } else { Ok(()) }
        })?;
        if sprt.as_ref().is_some_and(Sprt::is_decided) {
            break;
        }
    }
    progress.finish_and_clear();
    let [wins, draws, losses] = tally;
    let (first, second) = (&options.first.name, &options.second.name);
    say(format_args!("{first} against {second}: {wins} won, {draws} drawn, {losses} lost"))?;
    say(format_args!("score {}", with_confidence(score(tally))))?;
    let [x, o] = Side::BOTH.map(|side| cpus[0].rules().about.side(side, "en"));
    let x_score = with_confidence(seats.score(Side::Cross));
    say(format_args!("by seat: {x} won {}, {o} won {}, {draws} drawn; {x} scores {x_score}", seats.x, seats.o))?;
    let (share, low, high) = score(tally);
    say(format_args!("Elo {:+.0} (95% confidence: {:+.0} to {:+.0})", elo(share), elo(low), elo(high)))?;
    sprt.into_iter().try_for_each(say)?;
    Ok(true)
}
