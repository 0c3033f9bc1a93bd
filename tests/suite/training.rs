//! Training, the weights that it keeps, and the pattern search where rules forbid moves.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::*;

const CORNERS_OF_A_SQUARE: &str = "size(7, 7).
win(B, P) :- between(1, 3, D), shape(B, [0-0, D-0, 0-D, D-D], P).
";

fn train(home: &Home, options: &str) -> Run {
    home.run(&format!("train --game squares {options}").split_whitespace().collect::<Vec<_>>(), "")
}

fn with_squares() -> Home {
    let home = Home::new();
    home.write("games/squares.pl", CORNERS_OF_A_SQUARE);
    home
}

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
    let home = with_squares();
    let weights = ["--seed 1 --threads 1", "--seed 1 --threads 3", "--seed 2"].map(|options| {
        assert_says(&train(&home, &format!("--fresh --games 12 -o weights {options}")).err, &["100%: 12 games"]);
        fs::read(home.path("weights")).unwrap()
    });
    assert!(weights[0] == weights[1] && weights[0] != weights[2]);
}

#[test]
fn kept_weights_play_until_they_are_damaged_or_the_rules_change() {
    let home = with_squares();
    let fingerprint = source("", CORNERS_OF_A_SQUARE).fingerprint();
    let path = home.path(&format!("data/tictaclog/weights/squares.{fingerprint}"));
    let analyse =
        || home.run(&["analyse", "d4 c3 e5", "--game", "squares", "--level", "2", "--seed", "1", "--json"], "");
    let general = analyse().out;
    assert_eq!(train(&home, "--fresh --games 2 -o trained").status, 0);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::rename(home.path("trained"), &path).unwrap();
    home.write("games/squares.pl", format!("% A comment changes nothing.\n{CORNERS_OF_A_SQUARE}"));
    let trained = analyse();
    assert!(trained.out != general && trained.err.is_empty(), "{}", trained.err);

    home.write("games/squares.pl", format!("{CORNERS_OF_A_SQUARE}unused(fact).\n"));
    let stale = analyse();
    assert_says(&stale.err, &["are ignored", "other rules"]);
    home.write("games/squares.pl", CORNERS_OF_A_SQUARE);
    fs::write(&path, &fs::read(&path).unwrap()[..1000]).unwrap();
    let damaged = analyse();
    assert_says(&damaged.err, &["are ignored", "damaged"]);
    assert_eq!([&stale.out, &damaged.out], [&general; 2]);
}

fn weights_path(home: &Home, suffix: &str) -> std::path::PathBuf {
    let fingerprint = fingerprint::of(&source("", &home.read("games/squares.pl")));
    fs::create_dir_all(home.path("data/tictaclog/weights")).unwrap();
    home.path(&format!("data/tictaclog/weights/squares.{fingerprint}{suffix}"))
}

#[test]
fn only_sound_weights_are_written_over_and_those_are_backed_up() {
    let home = with_squares();
    let sound = Weights::random(1).to_bytes();
    for (bytes, why) in [(&sound[..1000], "damaged"), (b"tictaclog weights 2\n...", "that this version reads")] {
        for (path, options) in [(weights_path(&home, ""), "--games 1"), (home.path("mine"), "--games 1 -o mine")] {
            fs::write(&path, bytes).unwrap();
            let run = train(&home, options);
            assert_says(&run.err, &[why, "left as it is"]);
            assert_eq!((run.status, fs::read(path).unwrap().as_slice()), (1, bytes));
        }
    }
    fs::write(home.path("mine"), &sound).unwrap();
    assert_eq!(train(&home, "--games 1 -o mine").status, 0);
    assert_eq!(["mine", "mine.bak"].map(|name| fs::read(home.path(name)).unwrap() == sound), [false, true]);
}

/// Kills the run once it has said `words`, and gives that line.
fn train_until(home: &Home, words: &str) -> String {
    let mut command = home.command(PROGRAM);
    let arguments = ["train", "--game", "squares", "--games", "200", "--rules"];
    let mut child = command.args(arguments).arg(home.rules()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(|line| line.unwrap());
    let line = lines.find(|line| line.contains(words));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    line.unwrap()
}

#[test]
fn one_round_beats_random_weights_and_outlives_a_kill() {
    let home = Home::new();
    home.write("games/squares.pl", "size(9, 9). win(B, P) :- in_a_row(B, 5, P).");
    let (path, random) = (weights_path(&home, ""), Weights::random(1).to_bytes());
    fs::write(&path, &random).unwrap();
    let said = train_until(&home, "play from now on");
    let numbers: Vec<u32> = said.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [100, wins, losses] if wins >= 7 && wins > 3 * losses), "{said}");
    assert!(Weights::from_bytes(&fs::read(&path).unwrap()).unwrap().to_bytes() != random);
    assert!(fs::read(weights_path(&home, ".bak")).unwrap() == random);
    assert_says(&train_until(&home, "going on from"), &[".latest"]);
}

#[test]
fn a_game_that_is_not_about_patterns_cannot_be_trained() {
    let run = Home::new().run(&["train", "--game", "reversi"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["the pattern search does not play this game"]);
}

#[test]
fn the_pattern_search_takes_a_move_rule_only_if_it_forbids_a_few_plain_moves() {
    for (rule, is_taken) in [
        ("move(B, P, C, N) :- place(B, C, P, N), \\+ (C =:= 25, count(B, empty, 49)).", true),
        ("move(B, P, C, N) :- place(B, C, P, N), C =\\= 1.", false),
        ("move(B, P, C, N) :- place(B, C, P, N), C > 25.", false),
        ("move(B, P, C, N) :- place(B, C, P, M), set(M, 1, empty, N).", false),
        ("move(B, P, C, N) :- place(B, C, P, N), \\+ win(N, nought).", false),
    ] {
        let cpu = Cpu::new(load_text(&format!("size(7, 7). win(B, P) :- in_a_row(B, 4, P).\n{rule}")));
        assert_eq!(cpu.patterns().is_some(), is_taken, "{rule}");
    }
}

#[test]
fn in_renju_it_wins_by_making_black_block_on_a_forbidden_cell() {
    // h8 would be Black's double three, and a white stone on g7 makes it the only block.
    let position = "h9 o1 h10 e5 i8 d4 j8 a15 c3 f6 o15";
    let rated = |game| {
        let cpu = Cpu::new(load(game, &[]));
        assert!(cpu.patterns().is_some());
        let state = at(&cpu.engine, position);
        cpu.move_values(&state, None, unhurried(Level::Plies(4), 1), &go()).unwrap().0[0]
    };
    assert_eq!(rated("renju"), ("g7".parse().unwrap(), Value::Win(3)));
    assert_ne!(rated("gomoku").1, Value::Win(3));
}

#[test]
fn in_pente_it_stops_an_open_three_and_sees_captures_but_proves_only_two_moves() {
    let cpu = Cpu::new(load("pente", &[]));
    let rated =
        |position| cpu.move_values(&at(&cpu.engine, position), None, unhurried(Level::Plies(4), 1), &go()).unwrap().0;
    let best = |position| rated(position)[0].0.to_string();
    assert!(["i10", "m10"].contains(&best("j10 a1 k10 a19 l10").as_str()));
    assert_eq!(best("j10 k10 s19 l10"), "m10");
    // An open four wins in gomoku, but here a capture might break it.
    let values = rated("j10 a1 k10 a19 l10 s1");
    assert!(values.iter().all(|(_, value)| !value.is_proved()), "{:?}", values[0]);
}
