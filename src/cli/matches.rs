//! `match`: two players over many games.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::{CpuArgs, GameArgs};
use super::terminal::complain;
use super::terminal::say;
use crate::game::{Cancel, Game, Level, Move, Outcome, Search, Side, Strength};
use crate::platform::files::read_text;
use crate::players::gomocup::RULES;
use crate::players::matches::{Entrant, score};
use crate::players::{Cpu, Playout};
use crate::rules::BuiltIn;

pub const PLAYERS: &str = "\
A player is one of:
  1..9, max          the CPU at that level
  prolog, compiled   that search, also with a level: compiled:3
  random             random legal moves
  engine:PATH        a program that speaks the Gomocup protocol

Example: tictaclog match 5 3 --game gomoku --games 40 --time-ms 200";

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
    /// An outside engine's time for each move [default: --time-ms]
    #[arg(long, value_name = "T")]
    engine_time_ms: Option<u32>,
    /// Sent to an outside engine as INFO, such as "max_node 20000"
    #[arg(long, value_name = "KEY VALUE")]
    info: Vec<String>,
    /// Print each game's result and moves
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    cpu: CpuArgs,
}

#[derive(Clone)]
enum Kind {
    Cpu(Option<Search>, Option<Level>),
    Random,
    Outside(PathBuf),
}

#[derive(Clone)]
struct Named {
    name: String,
    kind: Kind,
}

impl FromStr for Named {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let (word, detail) = name.split_once(':').map_or((name, None), |(word, detail)| (word, Some(detail)));
        let kind = match (word, detail, Search::from_str(word, true)) {
            ("random", None, _) => Kind::Random,
            ("engine", Some(path), _) => Kind::Outside(path.into()),
            (.., Ok(search)) => Kind::Cpu(Some(search), detail.map(str::parse).transpose()?),
            _ if let Ok(level) = name.parse() => Kind::Cpu(None, Some(level)),
            _ if Path::new(name).is_file() => Kind::Outside(std::path::absolute(name)?),
            _ => bail!("a player is a level, prolog, compiled, random or engine:PATH"),
        };
        Ok(Self { name: name.into(), kind })
    }
}

pub fn run(options: &MatchArgs, built_in: BuiltIn) -> Result<bool> {
    let first = options.game.load(built_in, true, &Cancel::default())?;
    options.cpu.warn_of_fallback(&first);
    // Each has its own hash table, or one would gain from the other's thinking.
    let cpus = [first.sibling(), first];
    let named = [&options.first, &options.second];
    let entrants = [entrant(&named[0].kind, options, &cpus[0])?, entrant(&named[1].kind, options, &cpus[0])?];
    let cancel = Cancel::default();
    let openings = options.openings.as_deref().map_or(Ok(vec![vec![]]), |path| read_openings(path, &cpus[0]))?;
    let games = options.games.unwrap_or(if options.openings.is_some() { 2 * openings.len() as u32 } else { 20 });
    let progress = ProgressBar::new(games.into())
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?);
    progress.enable_steady_tick(Duration::from_millis(500));
    let mut rng = fastrand::Rng::with_seed(options.cpu.seed());
    let mut tally = [0_u32; 3];
    for number in 0..games as usize {
        let side = Side::BOTH[number % 2];
        let seat = |player: Side| usize::from(player != side);
        let [x, o] = Side::BOTH.map(|player| entrants[seat(player)].seat(&cpus[seat(player)], rng.u64(..)));
        let opening = &openings[number / 2 % openings.len()];
        let game = Playout::after(&cpus[0].engine, opening, [x?, o?], &cancel)?.up_to(usize::MAX)?;
        let (column, result) = match game.state.outcome {
            Outcome::Won(winner) => (2 * seat(winner), format!("{winner} wins")),
            _ => (1, "Draw".into()),
        };
        tally[column] += 1;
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
    let ([wins, draws, losses], (score, low, high)) = (tally, score(tally));
    let (first, second) = (&options.first.name, &options.second.name);
    say(format_args!("{first} against {second}: {wins} won, {draws} drawn, {losses} lost"))?;
    writeln!(
        io::stdout(),
        "score {:.1}% (95% confidence: {:.1}% to {:.1}%)",
        score * 100.0,
        low * 100.0,
        high * 100.0
    )?;
    Ok(true)
}

fn protocol_rule(options: &MatchArgs) -> Result<i64> {
    let name = options.game.id().name();
    let rule = RULES.iter().find(|(_, game)| *game == name).map(|&(rule, _)| rule);
    rule.with_context(|| format!("an outside engine plays gomoku, gomoku-exact, caro or caro-exact, not {name}"))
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

fn entrant(kind: &Kind, options: &MatchArgs, cpu: &Cpu) -> Result<Entrant> {
    let usual = options.cpu.strength();
    Ok(match (kind, cpu.why_not_compiled()) {
        (Kind::Cpu(Some(Search::Compiled), _), Some(why)) => bail!("the compiled search cannot play this game: {why}"),
        (Kind::Cpu(search, level), _) => {
            Entrant::Cpu(Strength { level: level.unwrap_or(usual.level), search: search.or(usual.search), ..usual })
        }
        (Kind::Random, _) => Entrant::Random,
        (Kind::Outside(program), _) => Entrant::Outside {
            program: program.clone(),
            time: options.engine_time_ms.map_or(usual.time, |time| Duration::from_millis(time.into())),
            rule: protocol_rule(options)?,
            infos: options.info.clone(),
        },
    })
}
