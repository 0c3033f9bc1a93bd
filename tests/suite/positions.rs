//! The ways in which people write a position.

use std::fs;

use crate::support::*;

fn psq(header: &str, moves: &str, league: &str) -> String {
    let cells = Move::parse_list(moves).unwrap().into_iter().filter_map(Move::target);
    let lines: String = cells.map(|cell| format!("{},{},0\r\n", cell.column + 1, 15 - cell.row)).collect();
    format!("Piskvorky 15x15, {header}\r\n{lines}one.zip\r\ntwo.zip\r\n-1\r\n{league}\r\n")
}

#[test]
fn moves_may_be_run_together_and_be_columns_where_marks_fall() {
    let reversi = load("reversi", &[]);
    assert_eq!(at(&reversi, "F5d6c3"), at(&reversi, "f5 d6 c3"));
    assert_eq!(Move::format_list(&Move::parse_list("h8h10i9, a1").unwrap()), "h8 h10 i9 a1");
    let four = load("four-in-a-row", &[]);
    for text in ["4453", "4 4 5 3", "DDec", "d1 4, e 3"] {
        assert_eq!(at(&four, text), at(&four, "d1 d2 e1 c1"), "{text}");
    }
    for (text, why) in [
        ("448", "columns from 1 to 7"),
        ("40", "from 1 to 7"),
        ("4444444", "move 7: column 4 is full"),
        ("d1é2", "not a move"),
    ] {
        assert_says(&four.parse_position(text, &go()).unwrap_err().to_string(), &[why]);
    }
}

#[test]
fn a_psq_file_is_judged_by_its_league_unless_a_game_is_named() {
    let home = Home::new();
    let blocked_five = "d8 c8 e8 i8 f8 a1 g8 a2 h8 a3 o15 a4 o13 a5";
    let six = "c8 a1 d8 a2 e8 a3 g8 a4 h8 o1 f8 o3";
    fs::write(home.path("caro.psq"), psq("11:11, 0", blocked_five, "2,Caro")).unwrap();
    fs::write(home.path("six.PSQ"), psq("11:11, 0", six, "0,Standard1")).unwrap();
    let run = home.run(&["analyse", "--json", "--time-ms", "20", "caro.psq", "six.PSQ", "gone.psq"], "");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_says(lines[0], &[r#""outcome":"o""#]);
    assert_says(lines[1], &[r#""outcome":"ongoing""#]);
    assert_says(lines[2], &["error", "gone.psq"]);
    assert_says(
        &home.run(&["move", "caro.psq", "--game", "gomoku"], "").err,
        &["move 10", "under the rules of gomoku"],
    );
    assert_says(&home.run(&["why", "caro.psq"], "").out, &["O wins"]);
}

#[test]
fn a_saved_game_is_a_position_with_its_options_and_without_its_undone_moves() {
    let home = Home::new();
    let options = [("columns".into(), 5.into()), ("in_a_row".into(), 3.into())].into();
    let moves = Move::parse_list("e1 a4 e2 a2 b1").unwrap();
    let record = Record { moves, undone: 1, ..Record::new("mnk".into(), options, Seats::AS_X) };
    fs::write(home.path("game.json"), to_json(&record).unwrap()).unwrap();
    assert_eq!(home.run(&["move", "game.json"], "").out, "e3\n");
    assert_eq!(home.run(&["move"], "b2 a1 c3 a2 b3\ngame.json\n").out, "a3\ne3\n");
    assert_says(&home.run(&["query", "length(Board, N)", "--position", "game.json"], "").out, &["N = 20"]);
}

#[test]
fn a_psq_file_keeps_who_played_and_who_started() {
    for (header, seats) in [("0:0, 1", Seats::TWO_PLAYERS), ("0:11, 0", Seats::AS_X), ("0:11, 1", Seats::AS_O)] {
        let record = psq::read(&psq(header, "h8", ""), psq::Rule::USUAL).unwrap();
        assert_eq!(record.seats, seats);
        assert_says(&psq::write("15x15".parse().unwrap(), &record).unwrap(), &[header]);
    }
}
