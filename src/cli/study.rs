//! `study`: what many games tell about the rules.

use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::entrants::{EngineArgs, Named};
use super::options::{CpuArgs, GameArgs};
use super::study_report::{as_json, as_text, milliseconds, sweep_lines};
use super::terminal::{complain, say, show_progress};
use crate::arena::matches::Entrant;
use crate::arena::study::{MOVE_TIME, Pace, RANDOM_MOVES, Report, Study, Sweep};
use crate::game::{Cancel, Strength};
use crate::platform::{Job, Waker};
use crate::players::Cpu;
use crate::rules::BuiltIn;

#[derive(Args)]
pub struct StudyArgs {
    /// Who takes both seats; `random` leaves out the comparison of levels [default: --level]
    #[arg(long, value_name = "P")]
    player: Option<Named>,
    /// How many games to play [default: 200, or 1000 at random; fewer if they take over 20 s]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// How many moves at the start of each game are random, so that the games differ
    #[arg(long, value_name = "K", default_value_t = RANDOM_MOVES)]
    random_moves: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    cpu: CpuArgs,
}

pub fn run(options: &StudyArgs, built_in: BuiltIn) -> Result<bool> {
    let asked = options.cpu.strength();
    let usual = Strength { time: if options.cpu.time_ms.is_some() { asked.time } else { MOVE_TIME }, ..asked };
    let named = options.player.clone().unwrap_or_else(|| Named::level(usual.level));
    let (game, sweep) = split_off_sweep(&options.game);
    let cpu = if named.is_random() {
        Cpu::new(game.load_rules_only(built_in)?)
    } else {
        game.load(built_in, true, &Cancel::default()).inspect(|cpu| options.cpu.warn_of_fallback(cpu))?
    };
    let player = named.entrant(usual, &options.engine, &game, &cpu)?;
    let strength = if let Entrant::Cpu(strength) = player { strength } else { usual };
    let (rules, seed) = (cpu.rules().clone(), options.cpu.seed());
    let (games, random_moves) = (options.games, options.random_moves);
    let pace = if options.cpu.time_ms.is_some() { Pace::Fixed } else { Pace::Fitted };
    let report =
        watch(Study { cpu, player, games, random_moves, strength, pace, sweep, seed, progress: Arc::default() })?;
    if let Some((count, why)) = &report.forfeits {
        complain(format_args!("{} forfeited {count} of the games; the first time: {why}", named.name));
    }
    if options.json {
        writeln!(io::stdout(), "{}", as_json(&report, &rules.about, &named.name, seed))?;
        return Ok(true);
    }
    let (games, name) = (report.statistics.results.games(), &named.name);
    report.sweep.iter().flat_map(|sweep| sweep_lines(sweep, report.starter, &rules.about)).try_for_each(say)?;
    say(format_args!("{}, {name} against {name}, games: {games}", options.game.id().name()))?;
    if !named.is_random() {
        let (time, repeats) = (milliseconds(report.move_time), report.repeats);
        say(format_args!("{time} ms a move; random moves at the start of each game: {random_moves}"))?;
        if let Some(replayed) = report.replayed {
            say(format_args!("played on the compiled rules; moves that Scryer played again: {replayed}"))?;
        }
        if repeats > 0 {
            say(format_args!("{repeats} repeated an earlier game; more --random-moves would vary them"))?;
        }
    }
    as_text(&report, &rules.about).iter().try_for_each(say)?;
    Ok(true)
}

/// The game at the first value of the option that has a range, and that range.
fn split_off_sweep(asked: &GameArgs) -> (GameArgs, Option<Sweep>) {
    let mut game = asked.clone();
    let Some((option, values)) = game.option.iter_mut().find(|(_, values)| values.len() > 1) else {
        return (game, None);
    };
    let sweep = Sweep { option: option.clone(), values: values.clone() };
    values.truncate(1);
    (game, Some(sweep))
}

/// Runs the study under a progress bar.
fn watch(study: Study) -> Result<Report> {
    let style = ProgressStyle::with_template("{bar:30} {pos} of at most {len} games")?;
    let bar = show_progress(ProgressBar::no_length()).with_style(style).with_finish(ProgressFinish::AndClear);
    let (progress, watcher) = (study.progress.clone(), thread::current());
    let waker: Waker = Arc::new(move || watcher.unpark());
    let mut job = Some(Job::spawn(&waker, study));
    loop {
        thread::park_timeout(Duration::from_millis(200));
        if let Some(report) = Job::finish(&mut job) {
            return Ok(report?);
        }
        let (played, planned) = progress.get();
        bar.set_length(planned);
        bar.set_position(played);
    }
}
