//! Rounds of self-play and fitting.

use std::time::Duration;

use fastrand::Rng;

use super::fitting::{Errors, Fitter};
use super::self_play::{
    GLANCE, Lesson, OPENING_TRIES, SelfPlayGame, Trainee, even_opening, for_seeds, play, with_searchers,
};
use crate::eval::network::weights::ROWS;
use crate::eval::network::{Network, Weights};
use crate::platform::Instant;
use crate::search::PatternSearch;

const ROUND_GAMES: usize = 100;
/// For each move of a game, at the start of a course and at its end.
const POSITIONS: [f32; 2] = [500.0, 3000.0];
/// How often a position is learned from, on average.
const REUSE: usize = 12;
const BATCH: usize = 256;
/// The rate of learning, at the start of a course and at its end.
const RATE: [f32; 2] = [0.003, 0.0004];
/// Of all the games so far, the latest share that is learned from, and no more than `MOST_KEPT`.
const WINDOW: f32 = 0.6;
const MOST_KEPT: usize = 200_000;

#[derive(Debug, Clone, Copy)]
pub enum Length {
    /// With one seed, it gives the same weights each time.
    Games(usize),
    Time(Duration),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct TrainingProgress {
    /// From 0 to 1.
    pub share: f32,
    pub games: usize,
    pub positions: usize,
    pub errors: Errors,
}

/// Goes on from the weights that `search` has. `report` gets the new ones after each round, and ends the course by failing.
pub fn train<E>(
    search: &PatternSearch,
    length: Length,
    seed: u64,
    mut report: impl FnMut(&TrainingProgress, &Weights) -> Result<(), E>,
) -> Result<Weights, E> {
    let (started, mut rng, mut weights) = (Instant::now(), Rng::with_seed(seed), search.network.weights.clone());
    if weights.0.len() == ROWS && (!search.game.is_symmetric || search.placing.is_some()) {
        weights.0.extend_from_within(..);
    }
    let (mut fitter, mut progress, mut records) =
        (Fitter::new(weights), TrainingProgress::default(), Vec::<SelfPlayGame>::new());
    while progress.share < 1.0 {
        let along = |[first, last]: [f32; 2]| first + (last - first) * progress.share;
        let (network, positions, rate) =
            (Network::new(&search.game, fitter.mean.clone()), along(POSITIONS), along(RATE));
        let (count, deadline) = match length {
            Length::Games(games) => (ROUND_GAMES.min(games - progress.games), None),
            Length::Time(time) => (ROUND_GAMES, Some(started + time)),
        };
        let new = for_seeds(&mut rng, count, deadline, |mut rng| {
            with_searchers(search, &[&network], |players| {
                let tries = rng.usize(1..=OPENING_TRIES);
                let opening = even_opening(&mut players[0], &mut rng, tries, GLANCE);
                play(players, opening, positions as u64)
            })
        });
        let lessons: usize = new.iter().map(|record| record.lessons.len()).sum();
        (progress.games, progress.positions) = (progress.games + new.len(), progress.positions + lessons);
        records.extend(new);
        let kept = ((progress.games as f32 * WINDOW) as usize).clamp(ROUND_GAMES, MOST_KEPT);
        records.drain(..records.len().saturating_sub(kept));
        let steps = (lessons * REUSE).div_ceil(BATCH);
        progress.errors = with_searchers(search, &[&network], |searchers| {
            fit(&mut fitter, &mut searchers[0], &records, steps, rate, &mut rng)
        });
        progress.share = match length {
            Length::Games(games) => progress.games as f32 / games as f32,
            Length::Time(time) => started.elapsed().div_duration_f32(time).min(1.0),
        };
        report(&progress, &fitter.mean)?;
    }
    Ok(fitter.mean)
}

/// Takes that many steps, each on a random batch of the games' positions. Gives the mean errors.
fn fit(
    fitter: &mut Fitter,
    searcher: &mut Trainee,
    games: &[SelfPlayGame],
    steps: usize,
    rate: f32,
    rng: &mut Rng,
) -> Errors {
    let all: Vec<(&[_], Lesson)> =
        games.iter().flat_map(|game| game.lessons.iter().map(|&lesson| (&game.moves[..], lesson))).collect();
    (0..steps).fold(Errors::default(), |mean, _| {
        let batch: Vec<_> = (0..BATCH).map(|_| all[rng.u32(..all.len() as u32) as usize]).collect();
        let Errors { value, order } = fitter.step(searcher, &batch, rate);
        Errors { value: mean.value + value / steps as f32, order: mean.order + order / steps as f32 }
    })
}
