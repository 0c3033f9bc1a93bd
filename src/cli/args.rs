//! The subcommands and their options.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand, ValueHint, value_parser};

use super::report_findings;
use crate::engine::{Cancel, Engine, Error, Limits, Options, Rules};
use crate::game::{Level, Size};
use crate::rules::{BuiltIn, CLASSIC, GameId, Library, MINIMAX, Toolkit};
use crate::search::{Cpu, Search};
use crate::table::{Seat, Strength};

const NOTATION: &str = "\
Cells run from a1, at the bottom left, to z26. Other moves are b2=o and a1-b1.
A position is a list of moves (\"b2 a1\") or a board, top row first (x../.o./...).
Without a position, one is read from each line of standard input.";

/// Tic-tac-toe, Caro and games you invent, with rules and a CPU in Prolog.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "tictaclog", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0; 1 for bad rules or input; 2 for bad usage.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in the terminal
    #[command(after_help = "Type a move such as b2, or: undo, redo, hint, moves, help, quit.")]
    Play(PlayArgs),
    /// Print the CPU's move, or "none" when the game is over
    #[command(after_help = NOTATION)]
    Move(PositionArgs),
    /// Print the outcome, and the value of every move
    #[command(alias = "analyze", after_help = NOTATION)]
    Analyse {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        positions: PositionArgs,
    },
    /// Count the move sequences of exactly DEPTH plies
    Perft {
        /// The length of the sequences
        depth: u32,
        #[command(flatten)]
        game: GameArgs,
    },
    /// List the games, and the file that each comes from
    Games(RulesArg),
    /// Look for mistakes in a game's file and in minimax.pl
    Check(CheckArgs),
    /// Run a Prolog goal against a game's rules
    #[command(
        after_help = "Board and Player stand for the position. Example: tictaclog query 'move(Board, Player, Move, Next)'"
    )]
    Query(QueryArgs),
    /// Play two CPUs or engines against each other, and report the score
    #[command(after_help = super::matches::PLAYERS)]
    Match(super::matches::MatchArgs),
    /// Speak the Gomocup protocol on standard input and output
    Gomocup {
        #[command(flatten)]
        rules: RulesArg,
        #[command(flatten)]
        cpu: CpuArgs,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct WindowArgs {
    /// A saved game (.json or .psq) to open
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub cpu: CpuArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// Who plays X, who starts
    #[arg(long, default_value = "human")]
    pub x: Seat,
    /// Who plays O
    #[arg(long, default_value = "cpu")]
    pub o: Seat,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub cpu: CpuArgs,
}

#[derive(Args)]
pub struct PositionArgs {
    /// A quoted move list, or a board
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub cpu: CpuArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// The same as --game
    #[arg(value_name = "NAME|FILE.pl", conflicts_with = "game", value_hint = ValueHint::FilePath)]
    pub file: Option<String>,
    /// Seeds the random games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
pub struct QueryArgs {
    /// A Prolog goal
    pub goal: String,
    /// A move list or a board [default: the start]
    #[arg(long, default_value = "", hide_default_value = true)]
    pub position: String,
    /// How many answers to show
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=1000))]
    pub answers: u16,
    /// When to stop a runaway goal
    #[arg(long, value_name = "T", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    pub time_ms: u32,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args, Clone, Default)]
pub struct RulesArg {
    /// A folder of rule files to use before any other
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub rules: Option<PathBuf>,
}

impl RulesArg {
    pub fn library(&self, built_in: BuiltIn) -> Result<Library> {
        if let Some(folder) = self.rules.as_ref().filter(|folder| !folder.is_dir()) {
            bail!("--rules {}: there is no such folder", folder.display());
        }
        Ok(Library::discover(self.rules.clone(), built_in))
    }
}

#[derive(Args, Clone, Default)]
pub struct GameArgs {
    /// A name from `tictaclog games`, or a rule file [default: classic]
    #[arg(long, value_name = "NAME|FILE.pl", value_hint = ValueHint::FilePath)]
    pub game: Option<String>,
    #[command(flatten)]
    pub rules: RulesArg,
    /// Columns by rows, for a game that lets you choose
    #[arg(long, value_name = "7x6")]
    pub size: Option<String>,
    /// The length of a winning line, for a game that lets you choose
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub in_a_row: Option<i64>,
    /// Any other option of the game
    #[arg(long, value_name = "NAME=N", value_parser = named_number)]
    pub option: Vec<(String, i64)>,
}

fn named_number(text: &str) -> Result<(String, i64), &'static str> {
    let pair = text.split_once('=').and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
    pair.ok_or("write a name, `=` and a whole number")
}

impl GameArgs {
    pub fn id(&self) -> GameId {
        GameId::from_argument(self.game.as_deref().unwrap_or(CLASSIC))
    }

    pub fn options(&self) -> Result<Options> {
        let mut options: Options = self.option.iter().cloned().collect();
        if let Some(size) = &self.size {
            let size: Size = size.parse()?;
            options.extend([("columns".into(), size.columns().into()), ("rows".into(), size.rows().into())]);
        }
        options.extend(self.in_a_row.map(|length| ("in_a_row".into(), length)));
        Ok(options)
    }

    /// An option that the game does not have must not pass for one that took effect.
    pub fn require_options_used(&self, rules: &Rules) -> Result<()> {
        let (name, size) = (self.id().name(), rules.layout.size);
        for (option, value) in
            self.options()?.into_iter().filter(|(option, _)| !rules.layout.options.contains_key(option))
        {
            match option.as_str() {
                "columns" if value == i64::from(size.columns()) => {}
                "rows" if value == i64::from(size.rows()) => {}
                "columns" | "rows" => {
                    bail!("{name} is always played on {size}; `--game mnk` takes any size up to 26x26")
                }
                "in_a_row" => bail!("{name} has no line length to choose; `--game mnk` has"),
                _ => bail!("{name} has no option `{option}`"),
            }
        }
        Ok(())
    }

    /// Without a CPU or patterns.
    pub fn load_rules_only(&self, built_in: BuiltIn) -> Result<Engine> {
        self.load_with(built_in, |toolkit, game, _, options| {
            Engine::load_without_patterns(toolkit, game, None, options, &Cancel::default())
        })
    }

    /// `minimax.pl` is read only where `needs_minimax`.
    pub fn load(&self, built_in: BuiltIn, needs_minimax: bool, cancel: &Cancel) -> Result<Cpu> {
        self.load_with(built_in, |toolkit, game, library, options| {
            let cpu =
                needs_minimax.then(|| library.source(MINIMAX)).transpose()?.map(|source| toolkit.check_cpu(source));
            Engine::load(toolkit, game, cpu, options, cancel)
        })
        .map(Cpu::new)
    }

    fn load_with(
        &self,
        built_in: BuiltIn,
        load: impl FnOnce(Arc<Toolkit>, crate::rules::Checked, &Library, &Options) -> Result<Engine, Error>,
    ) -> Result<Engine> {
        let library = self.rules.library(built_in)?;
        let toolkit = Arc::new(Toolkit::load(&library).map_err(Error::from)?);
        let game = toolkit.check_game(library.game_source(&self.id()).map_err(Error::from)?);
        let engine = load(toolkit, game, &library, &self.options()?)?;
        report_findings(&engine.rules().warnings);
        self.require_options_used(engine.rules())?;
        Ok(engine)
    }
}

#[derive(Args, Clone, Default)]
pub struct CpuArgs {
    /// How far the CPU looks ahead [default: max]
    #[arg(long, value_name = "1..9|max")]
    pub level: Option<Level>,
    /// The CPU's time for each position [default: 1000]
    #[arg(long, value_name = "T")]
    pub time_ms: Option<u32>,
    /// Repeats the CPU's choices among equally good moves
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Which search plays [default: prolog up to 9 cells, else compiled where the rules allow]
    #[arg(long)]
    pub search: Option<Search>,
}

impl CpuArgs {
    pub fn strength(&self) -> Strength {
        let time = self.time_ms.map_or(Limits::DEFAULT_TIME, |time| Duration::from_millis(time.into()));
        Strength { level: self.level.unwrap_or_default(), time, search: self.search }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn limits(&self) -> Limits {
        let Strength { level, time, .. } = self.strength();
        Limits::new(level, time, self.seed())
    }

    /// Says so when the search that was asked for cannot play.
    pub fn warn_of_fallback(&self, cpu: &Cpu) {
        if let (Some(Search::Compiled), Some(why)) = (self.search, cpu.why_not_compiled()) {
            super::complain(format_args!("note: minimax.pl plays, not the compiled search: {why}"));
        }
    }
}
