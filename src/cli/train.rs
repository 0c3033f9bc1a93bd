//! `train`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::entrants::with_confidence;
use super::options::GameArgs;
use super::terminal::{complain, patiently, say};
use crate::game::Cancel;
use crate::platform::files;
use crate::players::matches::score;
use crate::players::{Cpu, trained};
use crate::rules::BuiltIn;
use crate::search::training::{self, Length, Progress};
use crate::search::{PatternSearch, Weights};

/// Of the time; the rest is for the trial.
const TRAINING_SHARE: f64 = 0.95;
/// The trial has a pair of games for this many of training, within `TRIAL_PAIRS`.
const GAMES_A_PAIR: usize = 50;
const TRIAL_PAIRS: [usize; 2] = [10, 200];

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

pub fn run(options: &TrainArgs, built_in: BuiltIn) -> Result<bool> {
    let cpu = options.game.load(built_in, false, &Cancel::default())?;
    let (present, mut pupil) = (pattern_search(&cpu)?, pattern_search(&cpu)?.clone());
    let path = options
        .output
        .clone()
        .or_else(|| trained::path(cpu.rules()))
        .context("there is no data folder: give --output")?;
    let is_writable =
        std::path::absolute(&path)?.ancestors().find(|folder| folder.is_dir()).is_some_and(files::is_writable);
    ensure!(is_writable && !path.is_dir(), "{}: it cannot be written", path.display());
    if options.fresh {
        pupil.use_weights(Weights::random(options.seed));
    }
    let time = Length::Time(Duration::from_secs_f64(options.minutes * 60.0 * TRAINING_SHARE));
    let length = options.games.map_or(time, |games| Length::Games(games as usize));
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:20} {pos}% {wide_msg}")?);
    let mut games = 0;
    let weights =
        training::train(&pupil, length, options.seed, |&Progress { share, games: played, positions, errors }| {
            let (percent, value, order) = ((share * 100.0) as u64, errors.value, errors.order);
            let line = format!("{played} games, {positions} positions; error in value {value:.3}, in order {order:.3}");
            if !io::stderr().is_terminal() && (percent > bar.position() || games == 0) {
                complain(format_args!("{percent}%: {line}"));
            }
            games = played;
            bar.set_position(percent);
            bar.set_message(line);
        });
    bar.finish_and_clear();
    let (bytes, pairs) = (weights.to_bytes(), (games / GAMES_A_PAIR).clamp(TRIAL_PAIRS[0], TRIAL_PAIRS[1]));
    let tally @ [wins, draws, losses] =
        patiently("Trying the weights", || training::duel(present, weights, pairs, !options.seed));
    say(format_args!(
        "after {games} games, against the weights that play now: {wins} won, {draws} drawn, {losses} lost"
    ))?;
    say(format_args!("score {}", with_confidence(score(tally))))?;
    if wins < losses && options.output.is_none() {
        say("They did no better, so they are not kept. Train for longer.")?;
        return Ok(true);
    }
    files::replace(&path, bytes).with_context(|| path.display().to_string())?;
    say(format_args!("saved as {}", path.display()))?;
    Ok(true)
}
