//! Easy, Medium and Hard.

use std::collections::HashMap;

use fastrand::Rng;

use crate::support::*;

const NAMED: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn chosen(cpu: &Cpu, state: &State, level: Level, seed: u64) -> Move {
    cpu.best_move(state, None, unhurried(level, seed), &go()).unwrap().0
}

/// A beginner takes a win in one and stops one, and otherwise plays at random.
#[test]
fn a_beginner_often_beats_easy_at_classic_and_seldom_hard() {
    let (cpu, mut rng, mut after) = (Cpu::new(load("classic", &[])), Rng::with_seed(1), HashMap::new());
    let (start, mut opinions) = (at(&cpu.engine, ""), HashMap::new());
    for (level, likely) in [(Level::Easy, 0.3..0.6), (Level::Medium, 0.05..0.25), (Level::Hard, 0.0..0.05)] {
        let (handicap, mut wins) = (Handicap::of(level).unwrap(), 0);
        for game in 0..300 {
            let (mut state, beginner) = (start.clone(), Side::BOTH[game % 2]);
            while let Some(&any) = rng.choice(&state.legal) {
                let level = if state.turn == beginner { Level::Plies(2) } else { level };
                let ask = || cpu.engine.opinions(&state, unhurried(level, 1), &go()).unwrap().0;
                let values = opinions.entry((state.board.clone(), level.plies())).or_insert_with(ask).clone();
                let played = match values[0] {
                    _ if state.turn != beginner => handicap.choose(values, rng.u64(..)).unwrap(),
                    (best, Value::Win(1)) => best,
                    (best, _) if values.contains(&(any, Value::Loss(2))) => best,
                    _ => any,
                };
                let next = after
                    .entry((state.board.clone(), played))
                    .or_insert_with(|| cpu.play(&state, played, &go()).unwrap());
                state = next.clone();
            }
            wins += u32::from(state.outcome == Outcome::Won(beginner));
        }
        println!("a beginner wins {wins} of 300 against {level}");
        assert!(likely.contains(&(f64::from(wins) / 300.0)), "{level}");
    }
}

/// How often in `tries` each of Easy, Medium and Hard plays one of `right`.
fn hits(cpu: &Cpu, position: &str, right: &str, tries: u64) -> [u64; 3] {
    let (state, right) = (at(&cpu.engine, position), Move::parse_list(right).unwrap());
    NAMED.map(|level| (0..tries).filter(|&seed| right.contains(&chosen(cpu, &state, level, seed))).count() as u64)
}

#[test]
fn a_small_mistake_is_likelier_than_a_large_one() {
    let moves = Move::parse_list("a1 a2 a3").unwrap();
    let values: Vec<_> = moves.iter().copied().zip([Value::Draw, Value::Loss(6), Value::Loss(2)]).collect();
    let counts = NAMED.map(|level| {
        let all: Vec<_> =
            (0..3000).map(|seed| Handicap::of(level).unwrap().choose(values.clone(), seed).unwrap()).collect();
        [0, 1, 2].map(|place| all.iter().filter(|&&played| played == moves[place]).count())
    });
    assert!(counts.iter().all(|[best, small, large]| best > small && small > large), "{counts:?}");
    assert!(counts.is_sorted_by_key(|[best, ..]| best) && counts[0][2] > 0 && counts[2][2] == 0, "{counts:?}");
}

#[test]
fn hard_always_takes_a_win_and_stops_one_and_the_others_mostly_do() {
    let hex = load("hex", &[("columns", 7), ("rows", 7)]);
    let five = "a1 g7 a2 g6 a3 g5 a4 g4";
    for (engine, to_take, win, to_stop, stop) in [
        (load("classic", &[]), "a1 a2 b1 b2", "c1", "a1 b2 b1", "c1"),
        (load("gomoku", &[]), "h8 a1 h9 a3 h10 a5 h11 a7", "h7 h12", "h8 g8 i8 a1 j8 a2 k8", "l8"),
        (load("pente", &[]), "f10 a1 f11 a3 f12 a5 f13 a7", "f9 f14", "d10 c10 e10 a1 f10 a3 g10", "h10"),
        (load("four-in-a-row", &[]), "a1 g1 b1 g2 c1 f1", "d1", "a1 g1 b1 g2 c1", "d1"),
        (hex, &format!("{five} a5 g3 a7 g2"), "a6", &format!("{five} a5 g3 a7"), "a6"),
    ] {
        let cpu = Cpu::new(engine);
        let [easy, medium, hard] = hits(&cpu, to_take, win, 20);
        assert!(easy > 12 && medium > 17 && hard == 20, "{to_take}: {easy}, {medium}, {hard}");
        let [easy, medium, hard] = hits(&cpu, to_stop, stop, 20);
        assert!((6..20).contains(&easy) && medium > 16 && hard == 20, "{to_stop}: {easy}, {medium}, {hard}");
    }
}

#[test]
fn hard_spends_both_stones_on_a_five_that_is_open_at_both_ends() {
    let cpu = Cpu::new(load("connect6", &[]));
    let state = at(&cpu.engine, "h10 a1 a3 i10 j10 s1 s3 k10 l10");
    for seed in 0..3 {
        assert!(["g10", "m10"].contains(&chosen(&cpu, &state, Level::Hard, seed).to_string().as_str()));
    }
}

#[test]
fn a_mistake_lands_near_the_pieces() {
    for (game, position) in [("gomoku", "h8 g8 i8 h9 j8 i7 k8"), ("connect6", "j10"), ("hex", "f6")] {
        let cpu = Cpu::new(load(game, &[]));
        let state = at(&cpu.engine, position);
        for cell in (0..40).filter_map(|seed| chosen(&cpu, &state, Level::Easy, seed).target()) {
            let distance = |other: Cell| other.column.abs_diff(cell.column).max(other.row.abs_diff(cell.row));
            assert!(state.board.taken().any(|(other, _)| distance(other) <= 3), "{game}: {cell}");
        }
    }
}

#[test]
fn hard_beats_easy_in_hex() {
    let command: Vec<_> =
        "match hard easy --game hex --size 7x7 --games 6 --seed 2 --time-ms 100000".split(' ').collect();
    assert_says(&Home::new().run(&command, "").out, &["6 won, 0 drawn, 0 lost"]);
}

#[test]
fn with_no_time_for_random_games_a_free_capture_is_taken() {
    let cpu = Cpu::new(load("breakthrough", &[]));
    let state = at(&cpu.engine, "a2-a3 h7-h6 a3-a4 h6-h5 b2-b3 h5-h4 b3-b4 h4-h3");
    for seed in 0..5 {
        let limits = Limits { positions: Some(0), ..unhurried(Level::Max, seed) };
        assert_eq!(cpu.best_move(&state, None, limits, &go()).unwrap().0.to_string(), "g2-h3");
    }
}

#[test]
fn a_cpu_that_rates_no_moves_still_has_levels() {
    let shortest = Cpu::new(try_load(shipped("win.pl"), "best_move(_, _, 9).", &[]).unwrap());
    let [easy, _, hard] = hits(&shortest, "a1 b2 b1", "c1", 30);
    assert!(easy < 28 && hard == 30, "{easy}, {hard}");
}

#[test]
fn an_evaluation_leaves_a_game_its_search_and_check_says_so() {
    for game in ["gomoku", "caro"] {
        let cpu = Cpu::new(load_text(&format!("{}\nevaluate(_, _, 0).", shipped(&format!("games/{game}.pl")))));
        assert_eq!((cpu.method(), cpu.uses_evaluation()), (Method::Patterns, Some(false)), "{game}");
    }
    let (home, rules) = (Home::new(), "size(4, 4). win(B, P) :- in_a_row(B, 3, P). evaluate(_, _, 0).");
    home.write("win.pl", rules);
    let run = home.run(&["check"], "");
    assert_says(&run.out, &["ok; the pattern search plays, without `evaluate/3`"]);
    assert_says(&run.err, &["`evaluate/3` is not used"]);
    home.write("win.pl", format!("{rules} gravity."));
    assert_says(&home.run(&["check", "--json"], "").out, &[r#""search":"general""#, r#""uses_evaluate":true"#]);
}

#[test]
fn the_command_line_takes_them_by_name() {
    let home = Home::new();
    assert_eq!(home.run(&["move", "--level", "Easy", "xox/xoo/ox."], "").out, "c1\n");
    assert_says(&home.run(&["analyse", "--level", "easy", "a3"], "").out, &["draw: b2;"]);
    assert_says(&home.run(&["match", "hard", "medium", "--games", "1"], "").out, &["hard against medium"]);
    assert_says(&home.run(&["move", "--level", "simple"], "").err, &["easy, medium, hard or max"]);
}
