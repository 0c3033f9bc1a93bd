//! The command line.

mod analyse;
mod answers;
mod args;
mod board_text;
mod changes;
mod check;
mod entrants;
mod export;
mod games;
mod gomocup;
mod gtp;
mod matches;
mod openings;
mod options;
mod picture;
mod play;
mod position;
mod puzzles;
mod query;
mod study;
mod study_report;
mod terminal;
mod train;
mod tree;
mod why;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command};
use self::terminal::patiently;
use self::terminal::{complain, pass_on_output, report_error, report_findings};
use crate::engine::{Error, on_difference};
use crate::game::{Cancel, SearchKind};
use crate::players::Cpu;
use crate::rules::BuiltIn;

pub fn run(built_in: BuiltIn) -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    // Tournament managers start an executable with such a name, and give it no arguments.
    if let [program] = words.as_slice()
        && std::path::Path::new(program)
            .file_name()
            .is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
    {
        words.push("gomocup".into());
    }
    match dispatch(Arguments::parse_from(words), built_in) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever reads the output has seen enough, as `head` does.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            match error.downcast_ref::<Error>() {
                Some(error) => report_error(error),
                None => complain(format_args!("error: {error:#}")),
            }
            ExitCode::FAILURE
        }
    }
}

/// False if there was bad input or a bad rule, which has been reported.
fn dispatch(arguments: Arguments, built_in: BuiltIn) -> Result<bool> {
    // A tournament gives each engine one core.
    let usual = matches!(arguments.command, Some(Command::Gomocup { .. })).then_some(1);
    arguments.threads.or(usual).into_iter().for_each(|count| crate::platform::limit_cores(count.into()));
    let Some(command) = arguments.command else { return window::run(arguments.window, built_in) };
    // `check` has it among its findings.
    if !matches!(command, Command::Check(_)) {
        on_difference(|difference| report_findings(std::slice::from_ref(difference)));
    }
    crate::platform::slow::announce_with(terminal::announce_slow_rule);
    match command {
        Command::Play(options) => play::run(&options, built_in),
        Command::Move(options) => answers::run_move(&options, built_in),
        Command::Analyse { json, positions } => analyse::run(&positions, json, built_in),
        Command::Perft { depth, search, game } => {
            let cpu = Cpu::new(game.load_rules_only(built_in)?);
            let count = patiently("Counting", || cpu.perft(depth, search, &Cancel::default()));
            pass_on_output(&cpu.engine);
            if search == Some(SearchKind::Compiled)
                && cpu.rules().difference().is_none()
                && let Some(why) = cpu.engine.why_not_compiled()
            {
                terminal::complain(format_args!("note: Scryer counted, not the compiled rules: {why}"));
            }
            writeln!(io::stdout(), "{}", count?)?;
            Ok(true)
        }
        Command::Games(rules) => games::run(&rules.library(built_in)?),
        Command::Check(options) => check::run(&options, built_in),
        Command::Query(options) => query::run(&options, built_in),
        Command::Why(options) => why::run(&options, built_in),
        Command::Tree(options) => tree::run(&options, built_in),
        Command::Picture(options) => picture::run(&options, built_in),
        Command::Match(options) => matches::run(&options, built_in),
        Command::Study(options) => study::run(&options, built_in),
        Command::Train(options) => train::run(&options, built_in),
        Command::Openings(options) => openings::run(&options, built_in),
        Command::Gomocup { rules, cpu } => gomocup::run(&rules, &cpu, built_in),
        Command::Gtp { game, cpu } => gtp::run(&game, &cpu, built_in),
        Command::Puzzles(options) => puzzles::run(&options, built_in),
        Command::Export(options) => export::run(&options, built_in),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tictaclog", &mut script);
            io::stdout().write_all(&script)?;
            Ok(true)
        }
    }
}
