//! `train`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueHint, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::entrants::with_confidence;
use super::options::GameArgs;
use super::terminal::{complain, patiently, say};
use crate::arena::matches::score;
use crate::eval::network::Weights;
use crate::game::Cancel;
use crate::platform::files;
use crate::players::Cpu;
use crate::players::cpu::trained;
use crate::rules::BuiltIn;
use crate::search::PatternSearch;
use crate::train::{self, Length, TrainingProgress};

/// Of the time; the rest is for the trial.
const TRAINING_SHARE: f64 = 0.95;
/// The trial has a pair of games for this many of training, within `TRIAL_PAIRS`.
const GAMES_A_PAIR: usize = 50;
const TRIAL_PAIRS: [usize; 2] = [10, 200];
/// A long run also has a short trial after each this many games.
const GAMES_A_TRIAL: usize = 1000;

#[derive(Args)]
pub struct TrainArgs {
    /// How long to train
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = minutes)]
    minutes: f64,
    /// Train for this many games instead; a seed then always gives the same weights
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Seeds the openings, and the weights of --fresh
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Start from random weights, and not from those that play now
    #[arg(long)]
    fresh: bool,
    /// Write the weights here, and not where the CPU looks for them
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|minutes| (0.01..=100_000.0).contains(minutes)).ok_or("write a number from 0.01 to 100000")
}

pub fn pattern_search(cpu: &Cpu) -> Result<&PatternSearch> {
    cpu.patterns().context(
        "the pattern search does not play this game: it needs a `win/2` that lists patterns of the winner's \
         marks, and moves that put one mark on nearly any empty cell, with no gravity",
    )
}

/// Where a run's weights go. No file is written over unless it holds weights that this release reads.
struct Keeper {
    path: PathBuf,
    /// What `path` held at the start, until it is backed up.
    previous: Option<Weights>,
}

impl Keeper {
    fn new(path: PathBuf) -> Result<Self> {
        let is_writable =
            std::path::absolute(&path)?.ancestors().find(|folder| folder.is_dir()).is_some_and(files::is_writable);
        ensure!(is_writable && !path.is_dir(), "{}: it cannot be written", path.display());
        read_replaceable(&path.with_added_extension("bak"))?;
        Ok(Self { previous: read_replaceable(&path)?, path })
    }

    /// Holds a run's newest weights, until a trial has shown that they should play.
    fn latest(&self) -> PathBuf {
        self.path.with_added_extension("latest")
    }

    fn keep(&mut self, weights: &Weights) -> Result<()> {
        if let Some(previous) = self.previous.take() {
            write(&self.path.with_added_extension("bak"), &previous)?;
        }
        write(&self.path, weights)
    }
}

fn read_replaceable(path: &Path) -> Result<Option<Weights>> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
        return Ok(None);
    }
    trained::read(path).map_err(|why| {
        anyhow!("{}: {why}, so it is left as it is; move it away, or give another --output", path.display())
    })
}

fn write(path: &Path, weights: &Weights) -> Result<()> {
    read_replaceable(path)?;
    files::replace(path, weights.to_bytes()).with_context(|| path.display().to_string())
}

pub fn run(options: &TrainArgs, built_in: BuiltIn) -> Result<bool> {
    let cpu = options.game.load(built_in, false, &Cancel::default())?;
    let (mut best, mut pupil) = (pattern_search(&cpu)?.clone(), pattern_search(&cpu)?.clone());
    let path = options.output.clone().or_else(|| trained::path(cpu.rules()));
    let mut keeper = Keeper::new(path.context("there is no data folder: give --output")?)?;
    let (latest, is_on_trial) = (keeper.latest(), options.output.is_none());
    match if is_on_trial { read_replaceable(&latest)? } else { None } {
        _ if options.fresh => pupil.use_weights(Weights::random(options.seed)),
        Some(weights) => {
            complain(format_args!("going on from {}", latest.display()));
            pupil.use_weights(weights);
        }
        None => {}
    }
    let time = Length::Time(Duration::from_secs_f64(options.minutes * 60.0 * TRAINING_SHARE));
    let length = options.games.map_or(time, |games| Length::Games(games as usize));
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:20} {pos}% {wide_msg}")?);
    let (mut games, mut trial_at) = (0, 0);
    let weights = train::train(&pupil, length, options.seed, |progress, weights| {
        if is_on_trial { write(&latest, weights) } else { keeper.keep(weights) }?;
        if is_on_trial && progress.share < 1.0 && progress.games >= trial_at {
            trial_at = (2 * progress.games).min(progress.games + GAMES_A_TRIAL);
            let pairs = (GAMES_A_TRIAL / GAMES_A_PAIR).min(progress.games / GAMES_A_PAIR).max(TRIAL_PAIRS[0]);
            let [wins, _, losses] = train::duel(&best, weights.clone(), pairs, options.seed ^ trial_at as u64);
            // Among so many short trials, a narrow win would too often be luck.
            if wins > losses + (wins + losses).isqrt() {
                keeper.keep(weights)?;
                best.use_weights(weights.clone());
                let games = progress.games;
                bar.suspend(|| {
                    complain(format_args!(
                        "the weights after {games} games won {wins} to {losses}, and play from now on"
                    ))
                });
            }
        }
        show(progress, &bar, games == 0);
        games = progress.games;
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();
    let pairs = (games / GAMES_A_PAIR).clamp(TRIAL_PAIRS[0], TRIAL_PAIRS[1]);
    let tally @ [wins, draws, losses] =
        patiently("Trying the weights", || train::duel(&best, weights.clone(), pairs, !options.seed));
    say(format_args!(
        "after {games} games, against the weights that play now: {wins} won, {draws} drawn, {losses} lost"
    ))?;
    say(format_args!("score {}", with_confidence(score(tally))))?;
    if is_on_trial && wins < losses {
        say("They did no better, so they do not play. Train again to go on from them.")?;
        return Ok(true);
    }
    if is_on_trial {
        keeper.keep(&weights)?;
        files::remove(&latest);
    }
    say(format_args!("saved as {}", keeper.path.display()))?;
    Ok(true)
}

fn show(&TrainingProgress { share, games, positions, errors }: &TrainingProgress, bar: &ProgressBar, is_first: bool) {
    let (percent, value, order) = ((share * 100.0) as u64, errors.value, errors.order);
    let line = format!("{games} games, {positions} positions; error in value {value:.3}, in order {order:.3}");
    if !io::stderr().is_terminal() && (percent > bar.position() || is_first) {
        complain(format_args!("{percent}%: {line}"));
    }
    bar.set_position(percent);
    bar.set_message(line);
}
