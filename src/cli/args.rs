//! The subcommands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};

use super::options::{CpuArgs, GameArgs, RulesArg};
use crate::game::SearchKind;
use crate::storage::Seat;

const NOTATION: &str = "\
Cells run from a1, at the bottom left, to z26, unless a game has its own notation, as go, chess and reversi do.
Other moves are b2=o, a1-b1, and names such as pass. A position is a list of moves (\"b2 a1\", b2a1, or 4453 where
marks fall), a saved game, a record (SGF, PGN, PDN, GGF, .psq), a link, a FEN, or a board, top row first
(x../.o./...). After a board come x or o for who is to move, and then any {state} and moves.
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
    /// How many threads the searches use [default: one for each core; in gomocup, 1]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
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
        /// Which rules count [default: compiled, where they can be]
        #[arg(long)]
        search: Option<SearchKind>,
        #[command(flatten)]
        game: GameArgs,
    },
    /// List the games, and the file that each comes from
    Games(RulesArg),
    /// Look for mistakes in a game's file and in minimax.pl
    Check(CheckArgs),
    /// Run a Prolog goal against a game's rules
    #[command(
        after_help = "Board, Player and Position stand for the position; the goal `help` tells more.\nExample: tictaclog query 'move(Board, Player, b2, Next)'"
    )]
    Query(QueryArgs),
    /// Show the clause that ended a game, or the goal that refuses its last move
    Why(super::why::WhyArgs),
    /// Print what minimax.pl searches for a move
    #[command(mut_arg("time_ms", |time| time.help("When to cut the search [default: 90000 on up to nine cells, else 3000]")))]
    Tree(super::tree::TreeArgs),
    /// Save a position as an SVG or PNG picture
    Picture(super::picture::PictureArgs),
    /// Play two CPUs or engines against each other, and report the score
    #[command(after_help = super::entrants::help("match 5 3 --game gomoku --games 40 --time-ms 200"))]
    Match(super::matches::MatchArgs),
    /// Judge a game by playing it many times: fairness, length, first moves, and whether skill pays
    #[command(after_help = super::entrants::help("study --game four-in-a-row --player 3 --games 200"))]
    #[command(mut_arg("time_ms", |time| time.help("The CPU's time for each position [default: 50]")))]
    Study(super::study::StudyArgs),
    /// Make the CPU stronger in any game that compiles, by letting it play itself
    #[command(after_help = "Example: tictaclog train --game my-game.pl --minutes 10")]
    Train(super::train::TrainArgs),
    /// Print random openings that the CPU rates about even, for `match --openings`
    Openings(super::openings::OpeningsArgs),
    /// Speak the Gomocup protocol on standard input and output
    Gomocup {
        #[command(flatten)]
        rules: RulesArg,
        #[command(flatten)]
        cpu: CpuArgs,
    },
    /// Speak the Go Text Protocol on standard input and output: go, or with --game, hex or reversi
    Gtp {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        cpu: CpuArgs,
    },
    /// Find positions in which one move alone forces a quick win
    Puzzles(super::puzzles::PuzzlesArgs),
    /// Write a position or a record as a saved game, or as SGF or .psq
    Export(super::export::ExportArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct WindowArgs {
    /// A saved game, a record or a link to open, or a rule file to add to the shelf
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub cpu: CpuArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// Who plays X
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
    /// A quoted move list, a board, or a saved game
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub cpu: CpuArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// The games to check, each as --game takes it
    #[arg(value_name = "NAME|FILE.pl", conflicts_with = "game", value_hint = ValueHint::FilePath)]
    pub files: Vec<String>,
    /// A file whose game_example/2 facts every game must pass too
    #[arg(long, value_name = "FILE.pl", value_hint = ValueHint::FilePath)]
    pub examples: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    pub json: bool,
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
    /// A move list, a board or a saved game [default: the start]
    #[arg(long, default_value = "", hide_default_value = true)]
    pub position: String,
    /// Show each Call, Exit, Redo and Fail; in a terminal, Enter steps through them
    #[arg(long)]
    pub trace: bool,
    /// How many answers to show
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=1000))]
    pub answers: u16,
    /// When to stop a runaway goal
    #[arg(long, value_name = "T", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    pub time_ms: u32,
    #[command(flatten)]
    pub game: GameArgs,
}
