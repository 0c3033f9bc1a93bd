//! The match that decides whether new weights play, and even openings for any match.

use fastrand::Rng;

use super::self_play::{GLANCE, OPENING_TRIES, even_opening, play, with_searchers};
use crate::eval::network::{Network, Weights};
use crate::game::{Cancel, Move};
use crate::platform::Deadline;
use crate::search::PatternSearch;
use crate::train::pupil::{Duel, Tally, tally};
use crate::train::seeds::for_seeds;

const DUEL_POSITIONS: u64 = 3000;
/// An opening for matches is the most even of more, judged for longer.
const MATCH_TRIES: usize = 8;
const MATCH_POSITIONS: u64 = 30_000;

/// The first player's results, in short games.
pub fn duel(search: &PatternSearch, players: [Weights; 2], Duel { pairs, deadline, .. }: Duel, rng: &mut Rng) -> Tally {
    let networks = players.map(|weights| Network::new(&search.game, weights));
    let networks = networks.each_ref();
    let results = for_seeds(rng, pairs, deadline, |mut rng| {
        let judge = networks[usize::from(rng.bool())];
        let opening =
            with_searchers(search, &[judge], |judge| even_opening(&mut judge[0], &mut rng, OPENING_TRIES, GLANCE));
        let result = |seats: [usize; 2]| {
            let networks = seats.map(|seat| networks[seat]);
            with_searchers(search, &networks, |players| play(players, opening.clone(), DUEL_POSITIONS).result)
        };
        [result([0, 1]), 1.0 - result([1, 0])]
    });
    tally(results.into_iter().flatten())
}

/// Random openings that the search rates about even.
pub fn openings(search: &PatternSearch, count: usize, seed: u64) -> Vec<Vec<Move>> {
    for_seeds(&mut Rng::with_seed(seed), count, Deadline::never(&Cancel::default()), |mut rng| {
        let squares = with_searchers(search, &[&search.network], |judge| {
            even_opening(&mut judge[0], &mut rng, MATCH_TRIES, MATCH_POSITIONS)
        });
        squares.into_iter().filter_map(|square| search.game.size.cell(square.into()).map(Move::At)).collect()
    })
}
