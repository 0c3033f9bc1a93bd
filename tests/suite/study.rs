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
        ("study --game mnk --option rows=5..3", 2, "the smaller number"),
        ("study --game mnk --option rows=3..9999999999", 2, "at most 50 values"),
        ("study --game mnk --option rows=3..4 --option columns=3..4", 1, "only one"),
        ("perft 1 --game mnk --option rows=3..4", 1, "only `study` takes a range"),
        ("study --player nobody", 2, "a player is a level"),
        ("study --player engine:other", 1, "an outside engine plays gomoku"),
    ] {
        let run = run(&home, words);
        assert_eq!(run.status, status, "{words}");
        assert_says(&run.err, &[cause]);
    }
}

#[test]
fn both_referees_name_what_ended_the_games() {
    let home = Home::new();
    for (rules, ending) in [
        ("win([P|_], P).", "win/2"),
        ("game_result([P|_], _, _, P) :- P \\== empty.\nwin([P|_], P).", "game_result/4"),
        ("draw(B) :- count(B, cross, 1).\nwin([P,P,P|_], P).", "draw/1"),
        ("game_stuck(_, _, P, P).", "game_stuck/4"),
        ("size(3, 1).\nwin([P,P,P], P).", "no_move"),
        ("move(B, _, pass, B).\nwin([P,P,P|_], P).", "repetition"),
    ] {
        home.write("games/short.pl", rules);
        for how in ["--player random", "--player random --search prolog", "--level 1 --search compiled"] {
            let report = study(&home, &format!("--game short --games 2 {how}"));
            assert_eq!(report["endings"], json!({ending: 2}), "{rules} {how}");
            assert_eq!(report["replayed_moves"].is_u64(), how.ends_with("compiled"), "{rules} {how}");
            assert_says(report["verdict"][0].as_str().unwrap(), &["too few games"]);
        }
    }
}

#[test]
fn a_sweep_names_the_fairest_value() {
    let home = Home::new();
    // Whoever has the first cell gets two points. X takes it in five random games of nine.
    let rules = "game_option(komi, 0, 0, 4).
game_stuck([First|_], _, _, Winner) :-
    option_value(komi, Komi), ( First == cross -> Lead = 3 ; Lead = 1 ),
    ( Lead > Komi -> Winner = cross ; Winner = nought ).
";
    home.write("games/corner.pl", rules);
    let report = study(&home, "--game corner --player random --games 100 --option komi=0..3");
    let scores = [0, 3].map(|place| &report["sweep"]["values"][place]["score"]);
    assert_eq!((json!(scores), &report["sweep"]["fairest"]), (json!([1.0, 0.0]), &json!(1)), "{report}");
    let text = run(&home, "study --game corner --player random --games 40 --option komi=3..4").out;
    assert_says(&text, &["Score of X by komi", "The fairest komi is 3.", "O is favoured, and scores 100%."]);
    let beyond = run(&home, "study --game corner --player random --games 1 --option komi=4..5");
    assert!(beyond.status == 1 && beyond.err.contains("komi"), "{}", beyond.err);
}

#[test]
fn check_shows_where_the_work_of_the_rules_goes() {
    let home = Home::new();
    let rules = "size(4, 3).
win(Board, Player) :- count(Board, Player, Marks), idle(Board, 50), Marks > 1.
idle(_, 0) :- !.
idle(Board, Turns) :- Left is Turns - 1, idle(Board, Left).
";
    home.write("games/idle.pl", rules);
    let report: serde_json::Value = serde_json::from_str(&run(&home, "check idle --json").out).unwrap();
    let worst = &report["costliest"][0];
    assert_eq!(json!([worst["predicate"], worst["line"]]), json!(["idle/2", 3]), "{report}");
    assert!(report["games_per_second"].as_f64().unwrap() > 0.0, "{report}");
}
