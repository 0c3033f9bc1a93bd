//! How fast a game's compiled rules run, and where their work goes.

use std::time::Duration;

use fastrand::Rng;

use crate::engine::Engine;
use crate::game::{Reversible, Simulation};
use crate::native::Position;
use crate::platform::Instant;
use crate::syntax::Severity;

const LISTED: usize = 3;
const LONGEST_GAME: usize = 1000;

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Cost {
    /// Random games, on one core.
    pub games_per_second: f64,
    pub costliest: Vec<PredicateCost>,
}

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct PredicateCost {
    pub predicate: String,
    pub line: Option<usize>,
    /// Of all the work, from 0 to 1.
    pub share: f64,
}

impl Cost {
    /// It takes about `time`. `None` unless the rules compile.
    pub fn of(engine: &Engine, time: Duration) -> Option<Self> {
        let (mut position, file) = (engine.compiled_start()?, engine.rules().game_file());
        // The first games are slower, as they grow the graphs.
        let [_, games_per_second] = [(); 2].map(|()| games_per_second(&mut position, time / 2));
        let costliest = Some(position).filter(|position| !position.has_failed())?.costliest().into_iter().take(LISTED);
        let costliest = costliest.map(|(predicate, share)| PredicateCost {
            line: file.finding_about(Severity::Note, &predicate, "").line(),
            predicate: predicate.to_string(),
            share,
        });
        Some(Self { games_per_second, costliest: costliest.collect() })
    }

    /// To two digits, which is as exact as so short a measure is.
    pub fn rounded_rate(&self) -> String {
        let digits = self.games_per_second.log10().floor() as i32 - 1;
        let unit = 10_f64.powi(digits);
        format!("{:.*}", (-digits).max(0) as usize, (self.games_per_second / unit).round() * unit)
    }
}

fn games_per_second(position: &mut Position, time: Duration) -> f64 {
    let (start, mut rng, began, mut games) = (position.snapshot(), Rng::new(), Instant::now(), 0.0);
    while games == 0.0 || (began.elapsed() < time && !position.has_failed()) {
        let mut plies = 1..LONGEST_GAME;
        position.rollout(&mut rng, None, |_| plies.next().is_some());
        position.restore(&start);
        games += 1.0;
    }
    games / began.elapsed().max(time).as_secs_f64()
}
