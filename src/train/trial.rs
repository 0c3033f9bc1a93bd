//! The match that decides whether new weights play, and even openings for any match.

use fastrand::Rng;

use super::self_play::{GLANCE, OPENING_TRIES, even_opening, for_seeds, play, with_searchers};
use crate::eval::network::{Network, Weights};
use crate::game::Move;
use crate::search::PatternSearch;

const DUEL_POSITIONS: u64 = 3000;
/// An opening for matches is the most even of more, judged for longer.
const MATCH_TRIES: usize = 8;
const MATCH_POSITIONS: u64 = 30_000;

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
        let squares = with_searchers(search, &[&search.network], |judge| {
            even_opening(&mut judge[0], &mut rng, MATCH_TRIES, MATCH_POSITIONS)
        });
        squares.into_iter().filter_map(|square| search.game.size.cell(square.into()).map(Move::At)).collect()
    })
}
