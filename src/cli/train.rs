//! `train`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::entrants::with_confidence;
use super::options::GameArgs;
use super::terminal::{complain, say};
use crate::arena::matches::score;
use crate::game::{Cancel, SearchKind};
use crate::players::cpu::Keeper;
use crate::rules::BuiltIn;
use crate::train::{Length, Milestone, TrainingProgress, Trial};

#[derive(Args)]
pub struct TrainArgs {
    /// How long to train
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = minutes)]
    minutes: f64,
    /// Train for this many games instead; a seed then always gives the same weights
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Seeds the games, and the weights of --fresh
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Start from random weights, and not from those that play now
    #[arg(long)]
    fresh: bool,
    /// Keep the weights in this file, and not where the CPU looks for them
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|minutes| (0.01..=100_000.0).contains(minutes)).ok_or("write a number from 0.01 to 100000")
}

pub fn run(options: &TrainArgs, built_in: BuiltIn) -> Result<bool> {
    let mut cpu = options.game.load(built_in, false, &Cancel::default())?;
    if let Some(why) = cpu.why_not_compiled() {
        bail!("only a game that compiles can be trained: {why}");
    } else if cpu.search(None) == SearchKind::Prolog {
        complain("note: minimax.pl plays a game this small, so the weights count only with `--search compiled`");
        cpu.take_up_weights();
    }
    let mut keeper = Keeper::new(&cpu, options.output.clone())?;
    let latest = keeper.latest()?.filter(|_| !options.fresh);
    latest.iter().for_each(|_| complain(format_args!("going on from {}", keeper.latest_path().display())));
    let time = Length::Time(Duration::from_secs_f64(options.minutes * 60.0));
    let mut course =
        cpu.course(latest, options.games.map_or(time, |games| Length::Games(games as usize)), options.seed);
    if options.fresh {
        keeper.back_up_latest()?;
        (course.start, course.is_fresh) = (None, true);
        course.best.take_if(|_| options.output.is_some());
    }
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:20} {pos}% {wide_msg}")?);
    let (mut is_saved, mut last) = (false, None);
    let summary = |trial: Trial| summary(Trial { is_won: trial.is_won && options.output.is_none(), ..trial });
    course.run(&Cancel::default(), |milestone| {
        is_saved |= keeper.hear(&milestone)?;
        match milestone {
            Milestone::Progress(progress) => show(progress, &bar),
            Milestone::Trial(trial, _) if trial.against_untrained == [0; 3] => {}
            Milestone::Trial(trial, _) if trial.after.share < 1.0 => bar.suspend(|| complain(summary(trial))),
            Milestone::Trial(trial, _) => last = Some(trial),
            Milestone::Latest(_) => {}
        }
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();
    last.map(summary).into_iter().try_for_each(say)?;
    let score = last.map(|trial| trial.against_untrained).filter(|tally| *tally != [0; 3]).map(score);
    score
        .into_iter()
        .try_for_each(|score| say(format_args!("score against the untrained CPU {}", with_confidence(score))))?;
    if is_saved {
        say(format_args!("saved as {}", keeper.path.display()))?;
    } else {
        say("The new weights did not prove better, so they do not play. Train again to go on from them.")?;
    }
    Ok(true)
}

fn summary(Trial { after, method, against_untrained, against_best, is_won }: Trial) -> String {
    let tally = |[wins, draws, losses]: [u64; 3]| format!("won {wins}, drew {draws} and lost {losses}");
    let best = against_best
        .filter(|own| *own != [0; 3])
        .map(|own| format!("; against the best so far, it {}", tally(own)))
        .unwrap_or_default();
    let verdict = if is_won { "; these weights play from now on" } else { "" };
    format!(
        "after {} games, {method} {} against the untrained CPU{best}{verdict}",
        after.games,
        tally(against_untrained)
    )
}

fn show(TrainingProgress { share, games, positions, error }: TrainingProgress, bar: &ProgressBar) {
    // The first round's games are learnt from only in the second.
    let error = if error > 0.0 { format!("; error {error:.3}") } else { String::new() };
    let (percent, line) = ((share * 100.0) as u64, format!("{games} games, {positions} positions{error}"));
    if !io::stderr().is_terminal() && (percent / 5 > bar.position() / 5 || bar.message().is_empty()) {
        complain(format_args!("{percent}%: {line}"));
    }
    bar.set_position(percent);
    bar.set_message(line);
}
