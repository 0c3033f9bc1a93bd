//! The players that `match` and `study` can be given.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use super::options::GameArgs;
use crate::arena::matches::Entrant;
use crate::game::{Level, SearchKind, Strength};
use crate::players::Cpu;
use crate::players::outside::gomocup::RULES;
use crate::rules::Hook;

const PLAYERS: &str = "\
A player is one of:
  easy, medium, hard the CPU, with human mistakes
  1..9, max          the CPU at that level
  prolog, compiled   that search, also with a level: compiled:3
  untrained          the CPU without the weights that were trained for the game
  random             random legal moves
  engine:PATH        a program that speaks the Gomocup protocol
  gtp:COMMAND        one that speaks the Go Text Protocol, with its arguments, as in \"gtp:gnugo --mode gtp\"";

pub fn help(example: &str) -> String {
    format!("{PLAYERS}\n\nExample: tictaclog {example}")
}

#[derive(Args)]
pub struct EngineArgs {
    /// An outside engine's time for each move [default: --time-ms]
    #[arg(long, value_name = "T")]
    engine_time_ms: Option<u32>,
    /// Sent to an outside engine as INFO, such as "max_node 20000"
    #[arg(long, value_name = "KEY VALUE")]
    info: Vec<String>,
}

#[derive(Clone)]
enum EntrantKind {
    Cpu(Option<SearchKind>, Option<Level>),
    Untrained,
    Random,
    Outside(PathBuf),
    Gtp(PathBuf, Vec<String>),
}

#[derive(Clone)]
pub struct Named {
    pub name: String,
    kind: EntrantKind,
}

impl FromStr for Named {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let (word, detail) = name.split_once(':').map_or((name, None), |(word, detail)| (word, Some(detail)));
        let kind = match (word, detail, SearchKind::from_str(word, true)) {
            ("random", None, _) => EntrantKind::Random,
            ("untrained", None, _) => EntrantKind::Untrained,
            ("engine", Some(path), _) => EntrantKind::Outside(path.into()),
            ("gtp", Some(path), _) if Path::new(path).is_file() => EntrantKind::Gtp(std::path::absolute(path)?, vec![]),
            ("gtp", Some(command), _) => {
                let mut words = command.split_whitespace().map(String::from);
                EntrantKind::Gtp(words.next().context("write a command after gtp:")?.into(), words.collect())
            }
            (.., Ok(search)) => EntrantKind::Cpu(Some(search), detail.map(str::parse).transpose()?),
            _ if let Ok(level) = name.parse() => EntrantKind::Cpu(None, Some(level)),
            _ if Path::new(name).is_file() => EntrantKind::Outside(std::path::absolute(name)?),
            _ => bail!("a player is a level, prolog, compiled, untrained, random, engine:PATH or gtp:COMMAND"),
        };
        Ok(Self { name: name.into(), kind })
    }
}

impl Named {
    pub fn level(level: Level) -> Self {
        Self { name: level.to_string(), kind: EntrantKind::Cpu(None, Some(level)) }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.kind, EntrantKind::Random)
    }

    pub fn prepare(&self, cpu: &mut Cpu) {
        if matches!(self.kind, EntrantKind::Untrained) {
            cpu.forget_training();
        }
    }

    /// `usual` gives what the name leaves open.
    pub fn entrant(&self, usual: Strength, engine: &EngineArgs, game: &GameArgs, cpu: &Cpu) -> Result<Entrant> {
        Ok(match (&self.kind, cpu.why_not_compiled()) {
            (EntrantKind::Cpu(Some(SearchKind::Compiled), _), Some(why)) => {
                bail!("the compiled search cannot play this game: {why}")
            }
            (EntrantKind::Cpu(search, level), _) => {
                Entrant::Cpu(Strength { level: level.unwrap_or(usual.level), search: search.or(usual.search), ..usual })
            }
            (EntrantKind::Untrained, _) => Entrant::Cpu(usual),
            (EntrantKind::Random, _) => Entrant::Random,
            (EntrantKind::Gtp(..), _) if cpu.rules().features().first_of([Hook::Again, Hook::Chance]).is_some() => {
                bail!("a GTP engine plays only games in which the sides take turns")
            }
            (EntrantKind::Gtp(program, arguments), _) => {
                Entrant::Gtp { program: program.clone(), arguments: arguments.clone() }
            }
            (EntrantKind::Outside(program), _) => Entrant::Outside {
                program: program.clone(),
                time: engine.engine_time_ms.map_or(usual.time, |time| Duration::from_millis(time.into())),
                rule: protocol_rule(game)?,
                infos: engine.info.clone(),
            },
        })
    }
}

fn protocol_rule(game: &GameArgs) -> Result<i64> {
    let name = game.id().name();
    let rule = RULES.iter().find(|(_, game)| *game == name).map(|&(rule, _)| rule);
    rule.with_context(|| format!("an outside engine plays gomoku, gomoku-exact, renju, caro or caro-exact, not {name}"))
}

/// A share or a score with its interval.
pub fn with_confidence((share, low, high): (f64, f64, f64)) -> String {
    format!("{:.1}% (95% confidence: {:.1}% to {:.1}%)", share * 100.0, low * 100.0, high * 100.0)
}
