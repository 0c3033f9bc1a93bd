//! `study`, and the seats of `match`.

use serde_json::json;

use crate::support::*;

/// O starts and moves twice, which wins. X never has a turn.
const O_RUNS_AWAY: &str = "size(3, 1).
game_first(nought).
game_again(_, _, _).
game_side(nought, en, 'Fox').
win(Board, nought) :- count(Board, nought, 2).
";

fn run(home: &Home, words: &str) -> Run {
    home.run(&words.split(' ').collect::<Vec<_>>(), "")
}

fn study(home: &Home, words: &str) -> serde_json::Value {
    let run = run(home, &format!("study --json --seed 1 {words}"));
    assert_eq!(run.status, 0, "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn random_play_finds_the_known_odds_without_the_cpu() {
    let home = Home::new();
    home.write(MINIMAX, "this is not Prolog");
    let report = study(&home, "--player random --games 400");
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    for (field, odds) in [("x", 737.0 / 1260.0), ("o", 121.0 / 420.0), ("draws", 8.0 / 63.0)] {
        let (share, interval) = (number(&report[field]) / 400.0, &report["intervals"][field]);
        assert!((share - odds).abs() < 0.07, "{field}: {report}");
        assert!(number(&interval[0]) < share && share < number(&interval[1]), "{field}: {report}");
    }
    assert!((number(&report["mean_length"]) - 7.626).abs() < 0.2, "{report}");
    let first_moves = report["first_moves"].as_array().unwrap();
    assert_eq!((first_moves.len(), first_moves.iter().map(|first| number(&first["games"])).sum()), (9, 400.0));
    assert_eq!((&report["games"], report.get("levels")), (&json!(400), None));
    assert_eq!(study(&home, "--player random --games 9"), study(&home, "--player random --games 9"));
}

#[test]
fn seats_are_sides_whoever_starts_and_however_turns_go() {
    let home = Home::new();
    home.write("games/fox.pl", O_RUNS_AWAY);
    let report = study(&home, "--game fox --player random --games 12");
    let fields = ["starter", "x", "o", "mean_length", "length_deviation", "mean_branching"];
    assert_eq!(json!(fields.map(|field| &report[field])), json!(["o", 0, 12, 2.0, 0.0, 2.5]));
    let text = run(&home, "study --game fox --player random --games 12").out;
    assert_says(&text, &["Fox starts", "Fox wins  12  100.0% (95% confidence: 75.7% to 100.0%)", "Length: 2.0"]);
    let text = run(&home, "match random random --game fox --games 4").out;
    assert_says(&text, &["score 50.0%", "\nby seat: X won 0, Fox won 4, 0 drawn; X scores 0.0%"]);
}

#[test]
fn perfect_play_draws_from_varied_openings_and_skill_pays() {
    let report = study(&Home::new(), "--player compiled --games 100 --time-ms 60000");
    assert_eq!((&report["draws"], report["first_moves"].as_array().unwrap().len()), (&json!(100), 9));
    let levels = report["levels"].as_array().unwrap();
    assert_eq!((&levels[0]["weaker"], &levels[0]["stronger_wins"]), (&json!("random"), &json!(true)), "{report}");
    assert_eq!((&levels[2]["stronger"], &levels[2]["losses"]), (&json!("max"), &json!(0)), "{report}");
}

#[test]
fn a_cpu_that_never_varies_is_made_to_and_repeats_are_counted() {
    let home = Home::new();
    home.write(MINIMAX, "best_move(Position, _, Move) :- successor(Position, Move, _), !.\nmove_values(_, _, []).\n");
    assert_eq!(study(&home, "--games 5 --random-moves 0")["repeats"], 4);
    assert_eq!(study(&home, "--games 9")["repeats"], 0);
}

#[test]
fn a_game_without_an_end_is_cut_and_is_no_draw() {
    let home = Home::new();
    let rules = "game_state(0).\ngame_move(Board, N, _, wait, Board, M) :- M is N + 1.\nwin([P,P,P|_], P).\n";
    home.write("games/endless.pl", rules);
    let report = study(&home, "--game endless --player random --games 1");
    assert_eq!(json!(["unfinished", "draws", "longest"].map(|field| &report[field])), json!([1, 0, 1000]));
}

#[test]
fn bad_requests_are_refused_by_name() {
    let home = Home::new();
    for (words, status, cause) in [
        ("study --games 0", 2, "--games"),
        ("study --player nobody", 2, "a player is a level"),
        ("study --player engine:other", 1, "an outside engine plays gomoku"),
    ] {
        let run = run(&home, words);
        assert_eq!(run.status, status, "{words}");
        assert_says(&run.err, &[cause]);
    }
}
