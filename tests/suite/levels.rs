//! Easy, Medium and Hard.

use std::collections::HashMap;

use fastrand::Rng;

use crate::support::*;

fn chosen(cpu: &Cpu, state: &State, level: Level, search: Option<Search>, seed: u64) -> Move {
    cpu.best_move(state, search, unhurried(level, seed), &go()).unwrap().0
}

#[test]
fn random_play_wins_classic_about_as_often_as_each_level_promises() {
    let (cpu, mut rng, mut after) = (Cpu::new(load("classic", &[])), Rng::with_seed(1), HashMap::new());
    let start = at(&cpu.engine, "");
    for (level, likely) in [(Level::Easy, 0.22..0.38), (Level::Medium, 0.05..0.15), (Level::Hard, 0.003..0.045)] {
        let (temper, mut opinions, mut wins) = (Temper::of(level).unwrap(), HashMap::new(), 0);
        for game in 0..300 {
            let (mut state, random) = (start.clone(), Side::BOTH[game % 2]);
            while let Some(&any) = rng.choice(&state.legal) {
                let ask = || cpu.engine.opinions(&state, unhurried(level, 1), &go()).unwrap().0;
                let played = match state.turn == random {
                    true => any,
                    false => temper
                        .choose(opinions.entry(state.board.clone()).or_insert_with(ask).clone(), rng.u64(..))
                        .unwrap(),
                };
                let next = after
                    .entry((state.board.clone(), played))
                    .or_insert_with(|| cpu.play(&state, played, &go()).unwrap());
                state = next.clone();
            }
            wins += u32::from(state.outcome == Outcome::Won(random));
        }
        assert!(likely.contains(&(f64::from(wins) / 300.0)), "{level}: {wins} of 300");
    }
}

#[test]
fn a_small_mistake_is_likelier_than_a_large_one() {
    let moves = Move::parse_list("a1 a2 a3").unwrap();
    let values: Vec<_> = moves.iter().copied().zip([Value::Draw, Value::Loss(6), Value::Loss(2)]).collect();
    let counts = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        let all: Vec<_> =
            (0..3000).map(|seed| Temper::of(level).unwrap().choose(values.clone(), seed).unwrap()).collect();
        [0, 1, 2].map(|place| all.iter().filter(|&&played| played == moves[place]).count())
    });
    assert!(counts.iter().all(|[best, small, large]| best > small && small > large && *large > 0), "{counts:?}");
    assert!(counts.is_sorted_by_key(|[best, ..]| best), "{counts:?}");
}

#[test]
fn every_search_plays_the_named_levels_and_the_harder_block_more_often() {
    let shortest = Cpu::new(try_load(shipped("win.pl"), "best_move(_, _, 9).", &[]).unwrap());
    let [patterns, general] = [mnk(5, 5, 4), load("four-in-a-row", &[])].map(Cpu::new);
    for (cpu, position, block) in
        [(shortest, "a1 b2 b1", "c1"), (patterns, "a1 e5 b1 e3 c1", "d1"), (general, "a1 g1 b1 g2 c1", "d1")]
    {
        let state = at(&cpu.engine, position);
        let blocks =
            |level| (0..30).filter(|&seed| chosen(&cpu, &state, level, None, seed).to_string() == block).count();
        assert!(blocks(Level::Easy) + 8 < blocks(Level::Hard), "{position}");
    }
}

#[test]
fn the_command_line_takes_them_by_name() {
    let home = Home::new();
    assert_eq!(home.run(&["move", "--level", "Easy", "xox/xoo/ox."], "").out, "c1\n");
    assert_says(&home.run(&["analyse", "--level", "easy", "a3"], "").out, &["draw: b2;"]);
    assert_says(&home.run(&["match", "hard", "medium", "--games", "1"], "").out, &["hard against medium"]);
    assert_says(&home.run(&["move", "--level", "simple"], "").err, &["easy, medium, hard or max"]);
}
