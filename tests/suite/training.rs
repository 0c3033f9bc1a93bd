//! Training, the weights that it keeps, and the pattern search where rules forbid moves.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::*;

const FALLING: &str = "size(5, 4). gravity.\nwin(B, P) :- in_a_row(B, 4, P).\n";
const CORNERS_OF_A_SQUARE: &str = "size(7, 7).
win(B, P) :- between(1, 3, D), shape(B, [0-0, D-0, 0-D, D-D], P).
";

fn train(home: &Home, options: &str) -> Run {
    home.run(&format!("train --game squares {options}").split_whitespace().collect::<Vec<_>>(), "")
}

fn random_weights_of_format_1() -> Vec<u8> {
    let numbers =
        Vec::from_iter(Vec::<[i16; 32]>::from(Weights::random(1)).into_iter().flatten().flat_map(i16::to_le_bytes));
    let checksum = numbers.iter().fold(0_u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    [&b"tictaclog weights 1\n"[..], &checksum.to_le_bytes(), &numbers].concat()
}

fn with_squares() -> Home {
    let home = Home::new();
    home.write("games/squares.pl", CORNERS_OF_A_SQUARE);
    home
}

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
    for (rules, games) in [(CORNERS_OF_A_SQUARE, 12), (FALLING, 30)] {
        let home = Home::new();
        home.write("games/squares.pl", rules);
        let weights = ["--seed 1 --threads 1", "--seed 1 --threads 3", "--seed 2"].map(|options| {
            let run = train(&home, &format!("--fresh --games {games} -o weights {options}"));
            assert_says(&run.err, &[&format!("100%: {games} games")]);
            fs::read(home.path("weights")).unwrap()
        });
        assert!(weights[0] == weights[1] && weights[0] != weights[2]);
    }
}

#[test]
fn kept_weights_play_until_they_are_damaged_or_the_rules_change() {
    let home = with_squares();
    let fingerprint = source("", CORNERS_OF_A_SQUARE).fingerprint();
    // As release caada6e named and wrote them.
    let path = home.path(&format!("data/tictaclog/weights/squares.{fingerprint}"));
    let analyse =
        || home.run(&["analyse", "d4 c3 e5", "--game", "squares", "--level", "2", "--seed", "1", "--json"], "");
    let general = analyse().out;
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, random_weights_of_format_1()).unwrap();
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
    assert_says(&home.run(&["check", "--game", "squares"], "").err, &["are ignored", "damaged"]);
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
    let (sound, foreign) = (random_weights_of_format_1(), fs::read(project_file("assets/weights/hex")).unwrap());
    let newer = b"tictaclog weights 3\n...";
    for (bytes, why) in [
        (&sound[..1000], "damaged"),
        (&foreign[..1000], "damaged"),
        (&foreign, "other rules"),
        (newer, "that this version reads"),
    ] {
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
    let (path, random) = (weights_path(&home, ""), random_weights_of_format_1());
    fs::write(&path, &random).unwrap();
    let said = train_until(&home, "play from now on");
    let numbers: Vec<u32> = said.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [100, .., wins, _, losses] if wins >= 7 && wins > 3 * losses), "{said}");
    assert_eq!(WeightsFile::from_bytes(&fs::read(&path).unwrap()).unwrap().games, 100);
    assert!(fs::read(weights_path(&home, ".bak")).unwrap() == random);
}

fn stored(path: &std::path::Path) -> WeightsFile {
    WeightsFile::from_bytes(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_run_goes_on_from_the_newest_weights_and_after_an_edit_from_the_old_ones() {
    let home = Home::new();
    home.write("games/squares.pl", FALLING);
    assert_eq!(train(&home, "--games 40 -o first").status, 0);
    fs::copy(home.path("first"), weights_path(&home, ".latest")).unwrap();
    assert_says(&train(&home, "--games 2").err, &["going on from", ".latest"]);
    let newest = [weights_path(&home, ".latest"), weights_path(&home, "")].into_iter().find(|path| path.exists());
    let newest = newest.unwrap();
    assert_eq!(stored(&newest).games, 42);
    fs::rename(newest, weights_path(&home, ".latest")).unwrap();
    assert_eq!(train(&home, "--games 2 --fresh").status, 0);
    assert_eq!(stored(&weights_path(&home, ".latest.bak")).games, 42);
    assert_says(&train(&home, "--games 3 -o first").err, &["going on from first"]);
    assert_eq!(stored(&home.path("first")).games, 43);

    fs::copy(home.path("first"), weights_path(&home, "")).unwrap();
    home.write("games/squares.pl", format!("{FALLING}game_piece(wall, square, grey).\n"));
    assert_says(&train(&home, "--games 1 -o second").err, &["other rules", "starts from them"]);
    let [first, second] = ["first", "second"].map(|name| match stored(&home.path(name)).learnt {
        Learnt::Tuples(weights) => weights,
        other => panic!("{other:?}"),
    });
    assert_eq!([first.pieces.len(), second.pieces.len()], [3, 4]);
    // The tuples of single cells come first, and a round is learnt from only in the next.
    let singles = |weights: &TupleWeights| {
        Vec::from_iter(weights.tuples[..20].iter().map(|own| weights.entries[own.table as usize..][..3].to_vec()))
    };
    assert_eq!(singles(&first), singles(&second));
    assert!(singles(&first).concat().concat().iter().any(|&weight| weight != 0));
}

#[test]
fn a_few_hundred_games_teach_it_to_beat_the_untrained_cpu() {
    let (home, reversi) = (Home::new(), shipped("games/reversi.pl"));
    let is_kept = |line: &&str| !["size(", "game_start(", "game_picture("].iter().any(|head| line.starts_with(head));
    let smaller =
        "size(6, 6). game_start(c4, cross). game_start(d4, nought). game_start(c3, nought). game_start(d3, cross).";
    home.write("games/squares.pl", reversi.lines().filter(is_kept).chain([smaller]).collect::<Vec<_>>().join("\n"));
    let run = train(&home, "--games 1500");
    let numbers: Vec<u32> = run.out.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [1500, wins, _, losses, ..] if wins > 2 * losses), "{}{}", run.out, run.err);
    assert_says(&home.run(&["check", "--game", "squares"], "").out, &["alpha-beta plays"]);
}

#[test]
fn the_shipped_weights_fit_their_games_and_each_has_its_command() {
    let commands = fs::read_to_string(project_file("assets/weights/train")).unwrap();
    for file in fs::read_dir(project_file("assets/weights")).unwrap() {
        let game = file.unwrap().file_name().into_string().unwrap();
        if !["general", "train"].contains(&game.as_str()) {
            let cpu = Cpu::new(load(&game, &[])).with_trained_weights();
            assert_eq!(cpu.schooling.origin, Some(cpu::Origin::Shipped), "{game}");
            let (start, games) = (at(&cpu.engine, ""), stored(&project_file("assets/weights").join(&game)).games);
            assert_says(&commands, &[&format!("[{game}]={games}")]);
            let shares: f32 = cpu.first_choices(&start).iter().map(|(_, share)| share).sum();
            assert!((shares - 1.0).abs() < 0.001, "{game}");
        }
    }
}

#[test]
fn alpha_beta_plays_where_pieces_move_and_a_lead_counts() {
    for (game, method) in [
        ("draughts", Method::AlphaBeta),
        ("kalah", Method::AlphaBeta),
        ("gardner", Method::AlphaBeta),
        ("go", Method::Mcts),
        ("amazons", Method::Mcts),
    ] {
        let cpu = Cpu::new(load_text(&fixture(&format!("natural/{game}.pl"))));
        assert_eq!(cpu.method(), method, "{game}");
    }
}

#[test]
fn in_hex_it_swaps_a_centre_opening_and_not_an_acute_corner() {
    let untrained = Cpu::new(load("hex", &[("swap", 1)]));
    for (cpu, positions) in [(untrained.sibling(), 20_000), (untrained.with_trained_weights(), 5000)] {
        let limits = Limits { positions: Some(positions), ..unhurried(Level::Max, 1) };
        let reply = |opening| cpu.best_move(&at(&cpu.engine, opening), None, limits, &go()).unwrap().0.to_string();
        assert_eq!([reply("f6") == "swap", reply("a1") == "swap"], [true, false], "{:?}", cpu.schooling.origin);
    }
}

#[test]
fn a_game_that_does_not_compile_cannot_be_trained() {
    let home = Home::new();
    home.write("games/squares.pl", format!("{FALLING}draw(B) :- catch(count(B, empty, 1), _, fail).\n"));
    let run = train(&home, "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["only a game that compiles", "`catch/3`"]);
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
fn in_pente_it_stops_an_open_three_and_sees_captures() {
    let cpu = Cpu::new(load("pente", &[])).with_trained_weights();
    let rated =
        |position| cpu.move_values(&at(&cpu.engine, position), None, unhurried(Level::Plies(4), 1), &go()).unwrap().0;
    let best = |position| cpu.rules().notation().spell(rated(position)[0].0);
    assert!(["j10", "n10"].contains(&best("k10 a1 l10 a19 m10").as_str()));
    // Only a capture breaks this open four.
    assert_eq!(best("l12 l11 a1 k10 a19 m10 t1 n10 t19 l10"), "l9");
}
