//! The pattern network in training.

use fastrand::Rng;

use super::fitting::Fitter;
use super::self_play::{GLANCE, Lesson, OPENING_TRIES, SelfPlayGame, Trainee, even_opening, play, with_searchers};
use super::trial::duel;
use crate::engine::Result;
use crate::eval::Learnt;
use crate::eval::network::weights::ROWS;
use crate::eval::network::{Network, Weights};
use crate::search::PatternSearch;
use crate::train::pupil::{Duel, Practice, Pupil, Round, Tally};
use crate::train::seeds::for_seeds;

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

pub struct PatternPupil<'a> {
    search: &'a PatternSearch,
    fitter: Fitter,
    records: Vec<SelfPlayGame>,
    games: usize,
}

impl<'a> PatternPupil<'a> {
    /// Without `old` weights, it starts from the general ones, or from random ones if it is given a seed.
    pub fn new(search: &'a PatternSearch, old: Option<&Learnt>, seed: Option<u64>) -> Self {
        let mut weights = seed.map_or_else(|| weights_of(old), Weights::random);
        if weights.0.len() == ROWS && (!search.game.is_symmetric || search.placing.is_some()) {
            weights.0.extend_from_within(..);
        }
        Self { search, fitter: Fitter::new(weights), records: vec![], games: 0 }
    }
}

fn weights_of(learnt: Option<&Learnt>) -> Weights {
    if let Some(Learnt::Patterns(weights)) = learnt { weights.clone() } else { Weights::general() }
}

impl Pupil for PatternPupil<'_> {
    fn practise(&mut self, Round { share, most_games, deadline }: Round, rng: &mut Rng) -> Result<Practice> {
        let (Self { search, fitter, records, games }, along) =
            (self, |[first, last]: [f32; 2]| first + (last - first) * share);
        let network = Network::new(&search.game, fitter.mean.clone());
        let new = for_seeds(rng, ROUND_GAMES.min(most_games), deadline, |mut rng| {
            with_searchers(search, &[&network], |players| {
                let tries = rng.usize(1..=OPENING_TRIES);
                let opening = even_opening(&mut players[0], &mut rng, tries, GLANCE);
                play(players, opening, along(POSITIONS) as u64)
            })
        });
        let (count, positions) = (new.len(), new.iter().map(|record| record.lessons.len()).sum::<usize>());
        *games += count;
        records.extend(new);
        let kept = ((*games as f32 * WINDOW) as usize).clamp(ROUND_GAMES, MOST_KEPT);
        records.drain(..records.len().saturating_sub(kept));
        let steps = (positions * REUSE).div_ceil(BATCH);
        let error = with_searchers(search, &[&network], |searchers| {
            fit(fitter, &mut searchers[0], records, steps, along(RATE), rng)
        });
        Ok(Practice { games: count, positions, error })
    }

    fn candidates(&self) -> Vec<Learnt> {
        vec![Learnt::Patterns(self.fitter.mean.clone())]
    }

    fn duel(&self, first: &Learnt, second: Option<&Learnt>, size: Duel, rng: &mut Rng) -> Result<Tally> {
        Ok(duel(self.search, [Some(first), second].map(weights_of), size, rng))
    }
}

/// Takes that many steps, each on a random batch of the games' positions. Gives the mean error.
fn fit(
    fitter: &mut Fitter,
    searcher: &mut Trainee,
    games: &[SelfPlayGame],
    steps: usize,
    rate: f32,
    rng: &mut Rng,
) -> f32 {
    let all: Vec<(&[_], Lesson)> =
        games.iter().flat_map(|game| game.lessons.iter().map(|&lesson| (&game.moves[..], lesson))).collect();
    let step = |_| {
        let batch: Vec<_> = (0..BATCH).map(|_| all[rng.u32(..all.len() as u32) as usize]).collect();
        fitter.step(searcher, &batch, rate) / steps as f32
    };
    (0..steps).map(step).sum()
}
