//! An analysis claims no more than it knows.

use std::time::Duration;

use crate::support::*;

fn ratings(cpu: &Cpu, position: &str, limits: Limits) -> Vec<(Move, Rating)> {
    cpu.ratings(&at(&cpu.engine, position), None, limits, &go()).unwrap()
}

#[test]
fn a_board_that_does_not_tell_the_state_proves_nothing() {
    let cpu = Cpu::new(load("vanishing", &[]));
    let limits = unhurried(Level::Plies(4), 1);
    let proved =
        |position| ratings(&cpu, position, limits).iter().filter(|(_, rating)| rating.value.is_proved()).count();
    assert_eq!((proved("x.o/ox./xo. x"), proved("xx./oo./... x")), (0, 0));
    assert!(proved("a3 a2 b3 b2") > 0);
    let typed = at(&cpu.engine, "x.o/ox./xo. x");
    assert!(cpu.play(&typed, typed.legal[0], &go()).unwrap().is_memory_assumed);
    assert!(!at(&cpu.engine, ".../.../... x").is_memory_assumed);
    let run = Home::new().run(&["analyse", "--game", "vanishing", "x.o/ox./xo. x"], "");
    assert_says(&run.out, &["to move; unknown: "]);
    assert_says(&run.err, &["nothing is proved; give the moves"]);
}

#[test]
fn a_distance_is_only_a_bound_unless_it_is_the_shortest() {
    let cpu = Cpu::new(load("four-in-a-row", &[("columns", 5), ("rows", 4)]));
    let (position, mut bounds) = ("3324", 0);
    let exact = ratings(&cpu, position, unhurried(Level::Max, 1));
    assert!(exact.iter().all(|(_, rating)| rating.value.is_proved() && !rating.is_bound), "{exact:?}");
    for positions in [3000, 10_000, 30_000] {
        for (rated, found) in ratings(&cpu, position, Limits { positions: Some(positions), ..unhurried(Level::Max, 1) })
        {
            let truth = exact.iter().find(|(known, _)| *known == rated).unwrap().1.value;
            assert!(found.value.plies().is_none() || found.value == truth || found.is_bound, "{rated}: {found:?}");
            assert!(!found.is_bound || found.value.plies() >= truth.plies(), "{rated}: {found:?}");
            bounds += usize::from(found.is_bound);
        }
    }
    assert!(bounds > 0);
}

#[test]
fn the_terminal_and_json_say_within_for_a_bound() {
    let home = Home::new();
    let chain = ["analyse", "--game", "gomoku", "--level", "4", "--time-ms", "100000", "h8 a1 i8 a3 j9 a5 j10 o15"];
    assert_says(&home.run(&chain, "").out, &["win within 9: j8"]);
    assert_says(&home.run(&[&chain[..], &["--json"]].concat(), "").out, &[r#""plies":9,"within":true"#]);
    assert_says(&home.run(&["analyse", "--json", "a3"], "").out, &[r#""plies":6}"#]);
}

#[test]
fn the_compiled_search_proves_what_minimax_leaves_open_in_a_small_game() {
    let idle = "best_move(P, _, M) :- successor(P, M, _). move_values(_, _, []).";
    let hex = try_load(shipped("games/hex.pl"), idle, &[("columns", 3), ("rows", 3), ("swap", 0)]).unwrap();
    let found = ratings(&Cpu::new(hex), "", Limits::new(Level::Max, Duration::from_secs(3), 1));
    assert_eq!(found[0], ("b2".parse().unwrap(), Rating { value: Value::Win(5), is_bound: false }));
    assert!(found.iter().all(|(_, rating)| rating.value.is_proved()));
}

#[test]
fn a_line_past_the_limit_gets_an_error_and_the_rest_go_on() {
    let (home, long) = (Home::new(), "a".repeat(3 << 20));
    let run = home.run(&["move"], format!("a1 a2 b1 b2\n{long}\na1 a2 b1\n"));
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!((run.status, lines.len(), lines[0], lines[2]), (1, 3, "c1", "c1"));
    assert_says(lines[1], &["error", "1 MiB"]);
    assert_says(&home.run(&["play", "--o", "human"], format!("a1\na2\n{long}\nb1\nb2\nc1\n")).out, &["X wins"]);
}
