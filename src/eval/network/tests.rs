use super::accumulator::{Accumulators, Network};
use super::weights::*;
use crate::eval::{Evaluator, LEAD, Learnt, WeightsFile};
use crate::game::{Board, Cell, Mark, Pattern, Side, Size};
use crate::threats::bitboard::Square;
use crate::threats::compile::compile;
use crate::threats::position::PatternPosition;
use crate::threats::threat::Rank;

fn random_patterns(size: Size, rng: &mut fastrand::Rng) -> Vec<Pattern> {
    let mut patterns = vec![];
    for _ in 0..rng.usize(1..7) {
        let length = if rng.u8(..8) == 0 { 16 } else { rng.usize(1..6) };
        let bans = rng.usize(..3);
        let mut offsets = |count| (0..count).map(|_| (rng.u8(..4), rng.u8(..4), rng.bool())).collect::<Vec<_>>();
        let (needs, bans) = (offsets(length), offsets(bans));
        for (corner, winner) in size.cells().flat_map(|corner| Side::BOTH.map(|winner| (corner, winner))) {
            let at = |x, y| {
                Some(Cell { column: corner.column + x, row: corner.row + y }).filter(|&cell| size.index(cell).is_some())
            };
            let needs: Option<Vec<_>> = needs.iter().map(|&(x, y, _)| Some((at(x, y)?, winner))).collect();
            let bans =
                bans.iter().filter_map(|&(x, y, own)| Some((at(x, y)?, if own { winner } else { winner.other() })));
            patterns.extend(needs.and_then(|needs| Pattern::new(winner, needs, bans.collect())));
        }
    }
    patterns
}

/// The network in real numbers, from nothing but the position.
fn plain_value(weights: &Weights, position: &PatternPosition) -> f32 {
    let (rows, tables, mut pool) = (weights.of(position.mover), &position.game.tables, [0.0; WIDTH]);
    let is_reached =
        |square: &Square| position.marks.iter().any(|mark| position.game.reach[usize::from(mark.0)].contains(*square));
    for square in position.free.iter().filter(is_reached) {
        let mut units = [0.0; WIDTH];
        for &lane in position.lanes_of(square.into()) {
            let outlooks = tables.outlooks[usize::from(tables.kinds[lane as usize])];
            features(outlooks, position.mover).for_each(|row| add(&mut units, &rows[row], 1.0));
        }
        add(&mut pool, &units.map(|unit| unit.clamp(0.0, CEILING)), POOLING);
    }
    dot(&hidden(rows, &pool), &rows[VALUE]) * LEAD
}

#[test]
fn incremental_state_equals_state_rebuilt_and_wins_are_the_patterns_own() {
    let (mut rng, size, mut wins_seen) = (fastrand::Rng::with_seed(3), Size::new(7, 6).unwrap(), 0);
    let (mut error, mut total) = (0.0, 0.0);
    for seed in 0..40 {
        let patterns = random_patterns(size, &mut rng);
        let game = compile(&patterns, size).unwrap();
        let network = Network::new(&game, Weights::random(seed));
        let mut accumulators = Accumulators::new(&network, &game);
        let (mut board, mut played) = (Board::empty(size), Vec::<Square>::new());
        let mut position = PatternPosition::new(&game, &board, Side::Cross);
        for _ in 0..70 {
            let free: Vec<Square> = position.free.iter().collect();
            if let Some(square) = played.pop_if(|_| free.is_empty() || rng.u8(..4) == 0) {
                position.undo();
                board.set(size.cell(square.into()).unwrap(), Mark::Empty);
            } else {
                let square = rng.choice(free).unwrap();
                board.set(size.cell(square.into()).unwrap(), Mark::Of(position.mover));
                position.play(square);
                played.push(square);
            }
            let mut rebuilt = PatternPosition::new(&game, &board, position.mover);
            let summary = |position: &PatternPosition| {
                let ranks = [Rank::Forcing, Rank::ForcingAndMore, Rank::ForcingAndThreat, Rank::Unstoppable, Rank::Win];
                (
                    position.key,
                    position.free,
                    ranks.map(|rank| Side::BOTH.map(|side| (position.has(side, rank), position.ranked(side, rank)))),
                )
            };
            assert_eq!(summary(&position), summary(&rebuilt));
            let (value, plain) = (accumulators.value(&mut position), plain_value(&network.weights, &position));
            assert_eq!(value, Accumulators::new(&network, &game).value(&mut rebuilt));
            (error, total) = (error + (value - plain).abs(), total + plain.abs());
            for (square, player) in position.free.iter().flat_map(|square| Side::BOTH.map(|player| (square, player))) {
                let (cell, mut next) = (size.cell(square.into()).unwrap(), board.clone());
                next.set(cell, Mark::Of(player));
                let wins =
                    patterns.iter().any(|pattern| pattern.needs.contains(&(cell, player)) && pattern.matches(&next));
                assert_eq!(position.ranked(player, Rank::Win).contains(square), wins);
                wins_seen += usize::from(wins);
            }
        }
    }
    assert!(wins_seen > 1000);
    assert!(error < total / 20.0, "rounding costs {error} of {total}");
}

#[test]
fn weights_of_both_formats_are_read_and_any_damage_is_seen() {
    let first = include_bytes!("../../../assets/weights/general").to_vec();
    let file = WeightsFile::from_bytes(&first).unwrap();
    assert_eq!(file.learnt, Learnt::Patterns(Weights::general()));
    let second = file.to_text();
    for text in [second.clone(), second.replace('\n', "\r\n"), second.trim().into()] {
        assert_eq!(WeightsFile::from_bytes(text.as_bytes()), Ok(file.clone()));
    }
    for bytes in [first, second.trim_end_matches(['\n', '=']).into()] {
        for place in (0..bytes.len() - 1).step_by(97) {
            let mut damaged = bytes.clone();
            damaged[place] ^= 4;
            assert!([&damaged, &bytes[..place]].iter().all(|own| WeightsFile::from_bytes(own).is_err()), "{place}");
        }
    }
}
