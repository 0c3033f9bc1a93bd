//! `study`: what many games tell about the rules.

use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use super::entrants::{EngineArgs, Named, with_confidence};
use super::options::{CpuArgs, GameArgs};
use super::terminal::{complain, say, show_progress};
use crate::arena::matches::{Entrant, score};
use crate::arena::statistics::Results;
use crate::arena::study::{LONGEST_GAME, MOVE_TIME, RANDOM_MOVES, Report, Study};
use crate::game::{Cancel, Level, Outcome, Side, Strength};
use crate::platform::{Job, Waker};
use crate::players::Cpu;
use crate::rules::{About, BuiltIn};

const MOST_FIRST_MOVES: usize = 20;

#[derive(Args)]
pub struct StudyArgs {
    /// Who takes both seats; `random` leaves out the comparison of levels [default: --level]
    #[arg(long, value_name = "P")]
    player: Option<Named>,
    /// How many games to play [default: 100, or 1000 at random; fewer if they take over 15 s]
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
    let cpu = if named.is_random() {
        Cpu::new(options.game.load_rules_only(built_in)?)
    } else {
        options.game.load(built_in, true, &Cancel::default()).inspect(|cpu| options.cpu.warn_of_fallback(cpu))?
    };
    let player = named.entrant(usual, &options.engine, &options.game, &cpu)?;
    let strength = if let Entrant::Cpu(strength) = player { strength } else { usual };
    let (rules, seed) = (cpu.rules().clone(), options.cpu.seed());
    let (games, random_moves) = (options.games, options.random_moves);
    let report = watch(Study { cpu, player, games, random_moves, strength, seed, progress: Arc::default() })?;
    if let Some((count, why)) = &report.forfeits {
        complain(format_args!("{} forfeited {count} of the games; the first time: {why}", named.name));
    }
    if options.json {
        writeln!(io::stdout(), "{}", as_json(&report, &named.name, seed))?;
        return Ok(true);
    }
    let (games, name) = (report.statistics.results.games(), &named.name);
    say(format_args!("{}, {name} against {name}, games: {games}", options.game.id().name()))?;
    if !named.is_random() {
        let (time, repeats) = (strength.time.as_millis(), report.repeats);
        say(format_args!("{time} ms a move; random moves at the start of each game: {random_moves}"))?;
        if repeats > 0 {
            say(format_args!("{repeats} repeated an earlier game; more --random-moves would vary them"))?;
        }
    }
    as_text(&report, &rules.about).iter().try_for_each(say)?;
    Ok(true)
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

fn level_name(level: Option<Level>) -> String {
    level.map_or_else(|| "random".into(), |level| level.to_string())
}

fn as_text(report: &Report, about: &About) -> Vec<String> {
    let (statistics, results) = (&report.statistics, report.statistics.results);
    let starter = about.side(report.starter, "en");
    let name = |outcome| match outcome {
        Outcome::Won(side) => format!("{} wins", about.side(side, "en")),
        Outcome::Draw => "Draws".into(),
        Outcome::Ongoing => format!("Cut at {LONGEST_GAME} moves"),
    };
    let width = results.outcomes().map(|outcome| name(outcome).chars().count()).max().unwrap_or(0);
    let digits = results.games().to_string().len();
    let mut lines = vec![String::new(), format!("Results by seat ({starter} starts)")];
    lines.extend(results.outcomes().map(|outcome| {
        let (count, share) = (results.count(outcome), with_confidence(results.share(outcome)));
        let (percent, interval) = share.split_once(' ').unwrap_or_default();
        format!("  {:width$}  {count:digits$}  {percent:>6} {interval}", name(outcome))
    }));
    let (mean, deviation) = (statistics.mean_length(), statistics.length_deviation());
    let (shortest, longest) = (statistics.shortest, statistics.longest);
    lines.extend([
        String::new(),
        format!("Length: {mean:.1} moves on average, standard deviation {deviation:.1}, from {shortest} to {longest}"),
        format!("Branching: {:.1} legal moves on average", statistics.mean_branching()),
    ]);
    let (first_moves, left_out) = statistics.first_moves(report.starter, MOST_FIRST_MOVES);
    if !first_moves.is_empty() {
        lines.extend([String::new(), format!("By first move: {starter}'s wins (+), draws (=), losses (-) and score")]);
    }
    for (place, (first, results)) in first_moves.into_iter().enumerate() {
        if left_out > 0 && place == MOST_FIRST_MOVES / 2 {
            lines.push(format!("  ... and {left_out} between these, which --json lists"));
        }
        let [wins, losses] = [report.starter, report.starter.other()].map(|side| results.count(Outcome::Won(side)));
        let (draws, score) = (results.draws, with_confidence(results.score(report.starter)));
        let cut = if results.unfinished > 0 { format!(", {} cut", results.unfinished) } else { String::new() };
        lines.push(format!("  {first:5}  +{wins:<digits$} ={draws:<digits$} -{losses:<digits$}  {score}{cut}"));
    }
    if !report.ladder.is_empty() {
        lines.extend([String::new(), "Does a stronger level beat a weaker?".into()]);
    }
    lines.extend(report.ladder.iter().map(|step| {
        let pairing = format!("{} against {}", step.stronger, level_name(step.weaker));
        let answer = step.stronger_wins().map_or("unclear", |wins| if wins { "yes" } else { "no" });
        let ([wins, draws, losses], score) = (step.results, with_confidence(score(step.results)));
        format!("  {pairing:16}  {answer:7}  +{wins:<digits$} ={draws:<digits$} -{losses:<digits$}  {score}")
    }));
    lines
}

fn as_json(report: &Report, player: &str, seed: u64) -> Value {
    let (statistics, results) = (&report.statistics, report.statistics.results);
    let interval = |outcome| json!([results.share(outcome).1, results.share(outcome).2]);
    let first_moves = statistics.first_moves(report.starter, usize::MAX).0.into_iter().map(|(first, results)| {
        let Results { x, o, draws, unfinished } = results;
        json!({"move": first, "games": results.games(), "x": x, "o": o, "draws": draws, "unfinished": unfinished})
    });
    let levels = report.ladder.iter().map(|step| {
        let ([wins, draws, losses], (score, low, high)) = (step.results, score(step.results));
        json!({
            "stronger": step.stronger, "weaker": level_name(step.weaker), "stronger_wins": step.stronger_wins(),
            "wins": wins, "draws": draws, "losses": losses, "score": score, "interval": [low, high],
        })
    });
    let [x, o] = Side::BOTH.map(|side| interval(Outcome::Won(side)));
    let mut object = json!({
        "player": player, "seed": seed, "starter": report.starter, "games": results.games(),
        "x": results.x, "o": results.o, "draws": results.draws, "unfinished": results.unfinished,
        "cut_at": LONGEST_GAME,
        "intervals": {"x": x, "o": o, "draws": interval(Outcome::Draw)},
        "mean_length": statistics.mean_length(), "length_deviation": statistics.length_deviation(),
        "shortest": statistics.shortest, "longest": statistics.longest,
        "mean_branching": statistics.mean_branching(),
        "first_moves": first_moves.collect::<Vec<_>>(),
    });
    if !report.ladder.is_empty() {
        object["levels"] = levels.collect();
        object["repeats"] = report.repeats.into();
    }
    object
}
