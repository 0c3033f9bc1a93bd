//! Studying a game at several values of one option.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::games::{Budget, Series};
use super::plan::{Study, Sweep};
use super::report::{Report, SweepResults};
use crate::engine::Engine;
use crate::game::{Cancel, Side};
use crate::players::Cpu;

const EACH_VALUE: Budget = Budget { games: 100, time: Duration::from_secs(6), later_games: 0 };

pub fn run(study: &Study, Sweep { option, values }: &Sweep, cancel: &Cancel) -> Result<Report> {
    let (rules, mut by_value, mut fairest, mut report) = (study.cpu.rules(), vec![], None, None);
    let bias = |report: &Report| (report.statistics.results.score(Side::Cross).0 - 0.5).abs();
    for (place, value) in values.iter().enumerate() {
        let mut options = rules.chosen_options.clone();
        options.insert(option.clone(), value.clone());
        let cpu = Cpu::new(Engine::load(rules.files(), &options, cancel)?);
        ensure!(cpu.rules().layout.options.get(option) == Some(value), "`{option}` cannot be {value}");
        let later_games = EACH_VALUE.games_of(study).saturating_mul((values.len() - place - 1) as u64);
        let own = Series::play(study, &cpu, Budget { later_games, ..EACH_VALUE }, cancel)?;
        by_value.push((value.clone(), own.statistics.results));
        let (value, best) = match fairest.take() {
            Some((earlier, best)) if bias(&best) <= bias(&own) => (earlier, best),
            _ => (value, own),
        };
        let sweep = SweepResults { option: option.clone(), by_value: by_value.clone(), fairest: value.clone() };
        report = Some(Report { sweep: Some(sweep), ..best.clone() });
        study.progress.set_so_far(report.clone());
        fairest = Some((value, best));
    }
    report.with_context(|| format!("there is no value of `{option}` to study"))
}
