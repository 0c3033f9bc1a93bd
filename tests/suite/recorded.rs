//! Other programs' records.

use std::fs;

use crate::support::*;

fn import(text: &str) -> std::result::Result<records::Import, String> {
    records::from_text(text, psq::Rule::USUAL).unwrap().map_err(|error| format!("{error:#}"))?.remove(0).import
}

/// The rules that it names, and its record under them.
fn opened(text: &str) -> std::result::Result<(Engine, Record), String> {
    let records::Import { saved, transcript } = import(text)?;
    let rules = files(shipped(&GameId::Named(saved.record.game.clone()).file_name()), shipped(MINIMAX));
    let engine = Engine::load(rules, &saved.record.options, &go()).map_err(|error| error.to_string())?;
    let walked = engine.walk(&transcript.unwrap(), &go(), |_| Ok(())).map_err(|error| error.to_string())?;
    Ok((engine, saved.record.after(&walked)))
}

fn summary(record: &Record) -> String {
    let ruling = record.ruling.map(|ruling| format!("; {:?} {:?}", ruling.winner, ruling.cause)).unwrap_or_default();
    format!("{}: {}{ruling}", record.game, Move::format_list(&record.moves))
}

#[test]
fn each_format_gives_its_game() {
    for (text, expected) in [
        ("(;FF[4]GM[11]SZ[4];B[b1];W[swap-pieces];B[c3];W[resign])", "hex: b1 swap c3; Some(Cross) Resignation"),
        ("(;EV[hex.league]SZ[4]RE[B];W[ba];B[swap];W[cc];B[resign])", "hex: b1 swap c3; Some(Cross) Resignation"),
        ("(;GM[11]SZ[4];B[b1];W[swap-sides];W[c3])", "hex: b1 c3"),
        (
            "From: a server\n(;SZ[5]KM[0,5]RE[W+T]C[a \\] (; b];B[aa](;W[tt];B[eb])(;W[bb]))",
            "go: a5 pass e4; Some(Nought) Time",
        ),
        ("(;GaMe[1]SiZe[5]HA[2];B[bb];B[dd];W[cc])", "go: c3"),
        ("(;GM[othello]B[f5]W [d6];)", "reversi: f5 d6"),
        ("[Result \"1-0\"]\n1. c4 c5", "chess: c2-c4 c7-c5; Some(Cross) Unstated"),
        ("(;GM[4]SZ[9]RU[Standard];B[ee];W[fd])", "gomoku-exact: e5 f6"),
        (
            "1 (;GM[Othello]TY[8]RE[-64.00:r]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[F5//1.2]W[f6/0.5];)",
            "reversi: f5 f6; Some(Nought) Resignation",
        ),
        (
            "\u{feff}[Event \"A \\\"club\\\" night\"]\n[Result \"1/2-1/2\"]\n\n1. e4 {a\n[%clk 1:00]} c5 1/2-1/2",
            "chess: e2-e4 c7-c5; None Unstated",
        ),
        ("[GameType \"21\"] [FEN \"B:W14,22,32:B9.\"]\n1. 9x25 *", "draughts: g3-e5-g7"),
        ("Piskvorky 7x7, 0:0, 0\n4 4 0\n5  5 0\n-1\n", "gomoku: d4 e3"),
    ] {
        assert_eq!(opened(text).map(|(_, record)| summary(&record)).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_record_that_cannot_be_read_whole_is_refused_with_the_cause() {
    for (text, why) in [
        ("(;GM[1]SZ[5];B[aa];W[b", "cut off"),
        ("(;GM[1]SZ[5];b[aa])", "no name in capitals"),
        ("(;GM[1]SZ[5]HA[2];W[aa])", "where the stones are"),
        ("(;GM[1]SZ[5];B[aa](;W[bb]);B[cc])", "closing bracket"),
        ("(;GM[1]PB[\u{fffd}\\]SZ[5])", "encoding"),
        ("[Event \"A\"]\n1. e4 {oops\n[Event \"B\"]\n1. d4 {fine} *", "line 3: a comment"),
        ("(;GM[3]SZ[8])", "GM[3]"),
        ("(;GM[1]SZ[5];B[aa];W[ff])", "move 2: `ff` is no point"),
        ("(;GM[1]SZ[5];B[aa];AW[bb])", "AW changes the board"),
        (&format!("(;GM[1]{})", ";".repeat(100_000)), "limit"),
        ("(;GM[Othello]B[F5]W[F6", "cut off"),
        ("(;GM[Othello]TY[8a]B[F5];)", "anti-Othello"),
        ("[Variant \"Crazyhouse\"]\n1. e4", "crazyhouse"),
        ("[GameType \"20\"]\n1. 32-28", "GameType is 20"),
        ("[Event \"A\"]\n[Site \"B\n1. e4", "line 2"),
        ("Piskvorky 7x7, 0:0, 0\n4.4.0\n-1\n", "line 2"),
    ] {
        assert_says(&import(text).unwrap_err(), &[why]);
    }
    assert_says(&opened("(;GM[1]SZ[5];B[bb];B[cc])").err().unwrap(), &["move 2", "White's turn"]);
}

#[test]
fn a_saved_game_with_a_list_on_its_own_line_is_no_pgn() {
    let text = "{\"tictaclog\": 1, \"game\": \"classic\", \"seats\": {\"x\": \"human\", \"o\": \"cpu\"}, \"moves\":\n[\"b2\"]\n}";
    assert_eq!(summary(&import(text).unwrap().saved.record), "classic: b2");
}

#[test]
fn sgf_is_read_in_the_encoding_that_it_names() {
    let home = Home::new();
    // The name's last byte is that of a backslash.
    fs::write(home.path("game.sgf"), b"(;GM[1]CA[Shift_JIS]GN[\x95\x5c]SZ[5];B[aa])").unwrap();
    let game = records::read(&home.path("game.sgf"), psq::Rule::USUAL, |_| None).unwrap().remove(0);
    assert_eq!(game.import.unwrap().transcript.unwrap().size, "5x5".parse().ok());
}

#[test]
fn a_game_of_renju_that_ends_on_a_foul_is_a_loss() {
    let (engine, record) = opened("(;GM[4]SZ[15];B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh])").unwrap();
    assert_eq!((record.moves.len(), record.ruling.map(|ruling| ruling.cause)), (8, Some(Cause::Foul)));
    let outcome = |transcript| engine.walk(&transcript, &go(), |_| Ok(())).unwrap().state.outcome;
    assert_eq!(outcome(record.standing()), Outcome::Won(Side::Nought));
    assert_eq!(outcome(Record { undone: 1, ..record }.standing()), Outcome::Ongoing);
}

#[test]
fn sgf_that_is_written_reads_as_the_same_game() {
    for text in [
        "(;GM[1]SZ[5]KM[0.5]AB[aa:ab][dd]RE[B+R];W[cc];B[];W[bd])",
        "(;GM[11]SZ[4:3];B[d1];W[a3])",
        "(;GM[2];B[fe];W[fd])",
    ] {
        let (engine, record) = opened(text).unwrap();
        let written = records::sgf::write(&engine.rules().layout, &record).unwrap();
        assert_eq!(opened(&written).unwrap().1, record, "{written}");
    }
}

#[test]
fn the_command_line_takes_records_and_asks_which_game() {
    let home = Home::new();
    fs::write(
        home.path("two.pgn"),
        "[Black \"Ann\"]\n1. F5 D6\n\n[Black \"Ben\"]\n[Result \"0-1\"]\n1. F5 F6 (1... F4)\n",
    )
    .unwrap();
    assert_says(&home.run(&["move", "two.pgn"], "").err, &["'two.pgn#1'", "1. Ann", "2. Ben, 0-1"]);
    let second = home.run(&["export", "two.pgn#2", "-o", "second.json"], "");
    assert_says(&second.err, &["only the main line", "ends as a win for O"]);
    fs::write(home.path("short.txt"), "f5f6\n").unwrap();
    assert_eq!(home.run(&["export", "short.txt", "-o", "short.json"], "").status, 0);
    assert_says(&home.run(&["export", "short.json", "-o", "./short.json"], "").err, &["the file being read"]);
    for name in ["second.json", "short.json"] {
        assert!(summary(&read_record(&home.path(name), "").unwrap()).starts_with("reversi: f5 f6"));
    }
}

#[test]
fn export_keeps_a_result_that_the_board_does_not_give() {
    let home = Home::new();
    std::fs::write(home.path("in.sgf"), "(;GM[1]SZ[5]KM[0.5]RE[W+3.5];B[cc];W[];B[])").unwrap();
    home.run(&["export", "in.sgf", "--output", "out.sgf"], "");
    assert_says(&std::fs::read_to_string(home.path("out.sgf")).unwrap(), &["RE[W+"]);
}
