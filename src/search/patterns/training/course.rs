//! Rounds of self-play and fitting.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use fastrand::Rng;

use super::fitting::{Errors, Fitter};
use super::self_play::{Lesson, Record, even_opening, play, with_searchers};
use crate::game::Move;
use crate::platform::{Instant, cores, lock, on_each_core};
use crate::search::patterns::network::Network;
use crate::search::patterns::search::PatternSearch;
use crate::search::patterns::weights::{ROWS, Weights};

const ROUND_GAMES: usize = 100;
/// For each move of a game, at the start of a course and at its end.
const POSITIONS: [f32; 2] = [500.0, 3000.0];
/// An opening is the most even of up to this many, each judged in a search of `GLANCE` positions.
const OPENING_TRIES: usize = 8;
const GLANCE: u64 = 300;
/// How often a position is learned from, on average.
const REUSE: usize = 12;
const BATCH: usize = 256;
/// The rate of learning, at the start of a course and at its end.
const RATE: [f32; 2] = [0.003, 0.0004];
/// Of all the games so far, the latest share that is learned from, and no more than `MOST_KEPT`.
const WINDOW: f32 = 0.6;
const MOST_KEPT: usize = 200_000;
const DUEL_POSITIONS: u64 = 3000;
/// An opening for matches is the most even of more, judged for longer.
const MATCH_TRIES: usize = 8;
const MATCH_POSITIONS: u64 = 30_000;

#[derive(Debug, Clone, Copy)]
pub enum Length {
    /// With one seed, it gives the same weights each time.
    Games(usize),
    Time(Duration),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    /// From 0 to 1.
    pub share: f32,
    pub games: usize,
    pub positions: usize,
    pub errors: Errors,
}

/// `work` for each of `count` seeds, on all cores, in the order of the seeds. None starts after the `deadline`.
fn for_seeds<T: Send>(
    rng: &mut Rng,
    count: usize,
    deadline: Option<Instant>,
    work: impl Fn(Rng) -> T + Sync,
) -> Vec<T> {
    let (seeds, next, done): (Vec<u64>, _, _) =
        ((0..count).map(|_| rng.u64(..)).collect(), AtomicUsize::new(0), Mutex::new(vec![]));
    on_each_core(vec![(); cores()], |()| {
        while let place = next.fetch_add(1, Ordering::Relaxed)
            && place < count
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            let result = work(Rng::with_seed(seeds[place]));
            lock(&done).push((place, result));
        }
    });
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Goes on from the weights that `search` has. `report` gets the new ones after each round, and ends the course by failing.
pub fn train<E>(
    search: &PatternSearch,
    length: Length,
    seed: u64,
    mut report: impl FnMut(&Progress, &Weights) -> Result<(), E>,
) -> Result<Weights, E> {
    let (started, mut rng, mut weights) = (Instant::now(), Rng::with_seed(seed), search.network.weights.clone());
    if weights.0.len() == ROWS && (!search.game.is_symmetric || search.placing.is_some()) {
        weights.0.extend_from_within(..);
    }
    let (mut fitter, mut progress, mut records) = (Fitter::new(weights), Progress::default(), Vec::<Record>::new());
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
        let all: Vec<(&[_], Lesson)> = records
            .iter()
            .flat_map(|record| record.lessons.iter().map(|&lesson| (&record.moves[..], lesson)))
            .collect();
        progress.errors = Errors::default();
        with_searchers(search, &[&network], |searchers| {
            for _ in 0..steps {
                let batch: Vec<_> = (0..BATCH).map(|_| all[rng.u32(..all.len() as u32) as usize]).collect();
                let errors = fitter.step(&mut searchers[0], &batch, rate);
                progress.errors.value += errors.value / steps as f32;
                progress.errors.order += errors.order / steps as f32;
            }
        });
        progress.share = match length {
            Length::Games(games) => progress.games as f32 / games as f32,
            Length::Time(time) => started.elapsed().div_duration_f32(time).min(1.0),
        };
        report(&progress, &fitter.mean)?;
    }
    Ok(fitter.mean)
}

/// The wins, draws and losses of `weights` against those that `search` has, in short games from
/// openings that are each played from both sides.
pub fn duel(search: &PatternSearch, weights: Weights, pairs: usize, seed: u64) -> [u64; 3] {
    let networks = [&Network::new(&search.game, weights), &search.network];
    let results = for_seeds(&mut Rng::with_seed(seed), pairs, None, |mut rng| {
        let judge = networks[usize::from(rng.bool())];
        let opening =
            with_searchers(search, &[judge], |judge| even_opening(&mut judge[0], &mut rng, OPENING_TRIES, GLANCE));
        let result = |seats: [usize; 2]| {
            let networks = seats.map(|seat| networks[seat]);
            with_searchers(search, &networks, |players| play(players, opening.clone(), DUEL_POSITIONS).result)
        };
        [result([0, 1]), 1.0 - result([1, 0])]
    });
    let count =
        |wanted: fn(f32) -> bool| results.as_flattened().iter().filter(|&&points| wanted(points)).count() as u64;
    [count(|points| points == 1.0), count(|points| points > 0.0 && points < 1.0), count(|points| points == 0.0)]
}

/// Random openings that the search rates about even.
pub fn openings(search: &PatternSearch, count: usize, seed: u64) -> Vec<Vec<Move>> {
    for_seeds(&mut Rng::with_seed(seed), count, None, |mut rng| {
        let spots = with_searchers(search, &[&search.network], |judge| {
            even_opening(&mut judge[0], &mut rng, MATCH_TRIES, MATCH_POSITIONS)
        });
        spots.into_iter().filter_map(|spot| search.game.size.cell(spot.into()).map(Move::At)).collect()
    })
}
