//! Each game's own way of naming cells and writing moves, and positions that are set up.

use crate::support::*;

fn walked(engine: &Engine, text: &str) -> Walked {
    engine.walk(&Transcript::typed(text), &go(), |_| Ok(())).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn plain(engine: &Engine, text: &str) -> String {
    Move::format_list(&walked(engine, text).moves)
}

#[track_caller]
fn refuses(engine: &Engine, text: &str, parts: &[&str]) {
    assert_says(&engine.parse_position(text, &go()).unwrap_err().to_string(), parts);
}

#[test]
fn pentes_columns_skip_i_and_its_opening_rule_is_an_option() {
    let pente = load("pente", &[]);
    assert_eq!(at(&pente, "F10 a1 G10 a3 H10 a5 J10 T19 K10").outcome, Outcome::Won(Side::Cross));
    refuses(&pente, "i10", &["`i10` is not a cell", "ghjk"]);
    refuses(&pente, "k10 k10", &["move 2: k10 is not legal: k10 is taken"]);
    let options = Options::from([("opening_rule".into(), "tournament".parse().unwrap())]);
    let tournament = Engine::load(files(shipped("games/pente.pl"), shipped(MINIMAX)), &options, &go()).unwrap();
    refuses(&tournament, "j10", &["in the centre"]);
    refuses(&tournament, "k10 l10 m12", &["move 3", "three points"]);
    assert_eq!(at(&tournament, "k10 l10 n10").legal.len(), 358);
}

#[test]
fn reversi_reads_as_othello_players_write_it() {
    let reversi = load("reversi", &[]);
    assert_eq!(plain(&reversi, "f5f6c4g5h5h4f7h6c5"), "f5 f6 c4 g5 h5 h4 f7 h6 pass c5");
    assert_eq!(
        plain(&reversi, "1.F5 F6 2. C4 G5 {sharp} 3. H5 H4 4. F7 H6 5. PA C5 34-30"),
        "f5 f6 c4 g5 h5 h4 f7 h6 pass c5"
    );
    assert_eq!(plain(&reversi, "F5F6C4G5H5H4F7H6PAC5"), plain(&reversi, "f5f6c4g5h5h4f7h6c5"));
    let start = format!("{}O*------*O{} *", "-".repeat(27), "-".repeat(27));
    assert_eq!((walked(&reversi, &start).start, at(&reversi, &format!("{start} f5"))), (None, at(&reversi, "f5")));
    let typed = reversi.rules().notation().board(&at(&reversi, "d3").board);
    assert!(typed.starts_with("......../......../...x..../"), "{typed}");
    assert_eq!(at(&reversi, &format!("{typed} o")).board, at(&reversi, "d3").board);
    let scores = |moves| reversi.commentary(&at(&reversi, moves), &go()).unwrap().scores.map(Option::unwrap);
    assert_eq!([scores("d3"), scores("d3 c3 b3 d2 e1 d6 d7 e3 f4")], [["4", "1"], ["64", "0"]]);
}

#[test]
fn every_move_of_chess_and_draughts_reads_as_it_is_written() {
    for (game, start, expected) in [
        (
            "chess",
            "r3k2r/1P6/8/3pP3/8/1N3N2/8/RN2K2R w KQkq d6 0 1",
            &["O-O", "exd6", "bxa8=N", "Nfd4", "Nb3d2", "N1d2"][..],
        ),
        ("draughts", "B:W14,22,23,15:B10,K9", &["9x18x25", "9x18x27", "10x17x26"]),
    ] {
        let engine = load(game, &[]);
        let (state, style) = (at(&engine, start), &engine.rules().layout.style);
        let written = Vec::from_iter(state.legal.iter().map(|&legal| style.write(&state, legal)));
        assert!(expected.iter().all(|own| written.contains(&own.to_string())), "{written:?}");
        for (word, &legal) in written.iter().zip(&state.legal) {
            assert_eq!(
                [word.clone(), style.notation.spell(legal)].map(|own| style.read(&state, &own)),
                [Ok(vec![legal]), Ok(vec![legal])]
            );
        }
    }
}

#[test]
fn chess_takes_the_usual_spellings_and_names_what_it_cannot_settle() {
    let chess = load("chess", &[]);
    let clean = plain(&chess, "e2-e4 e7-e5 g1-f3 g8-f6 f1-c4 f6-e4 e1-g1");
    for text in [
        "1.e4 e5 2.Nf3!? (2. f4 exf4) 2...Nf6 $1 3.Bc4 Nxe4 ; why not\n4.0-0 *",
        "e2e4 e7e5 g1f3 Ng8-f6 f1c4 f6xe4 e1g1",
    ] {
        assert_eq!(plain(&chess, text), clean);
    }
    refuses(&chess, "Nf3 e5 d3 d5 Nd2", &["move 5", "Nbd2", "Nfd2"]);
    refuses(&chess, "e4 Nf3", &["move 2: `Nf3` is not legal here"]);
    refuses(&chess, "e4 {best by test", &["comment", "not closed"]);
    refuses(&chess, "e4 1-0 e5", &["`e5` follows the result"]);
    refuses(&chess, "4k3/8/8/8/8/8/8/4K2 w - - 0 1", &["row 8"]);
    refuses(&chess, "4k3/8/8/8/8/8/8/4K2R w - - 0 1 O-O", &["not legal"]);
    refuses(&chess, "4k3/8/8/8/8/8/8/4K3 w K - 0 1 e1-g1", &["the game is over"]);
    assert_eq!(at(&chess, "4k3/8/8/8/8/8/8/4K2R w - - 99 80 Rh2").outcome, Outcome::Draw);
}

#[test]
fn a_jump_may_name_only_its_ends_if_no_other_has_them() {
    let draughts = load("draughts", &[]);
    assert_eq!(plain(&draughts, "B:W14,22,23,15:B10,K9 9x27"), "g3-e5-c7");
    refuses(&draughts, "B:W14,22,23,15:B10,K9 10x26", &["10x19x26", "10x17x26"]);
}

#[test]
fn a_slide_may_be_written_without_its_dash() {
    assert_eq!(
        plain(&load("breakthrough", &[]), "1.a2a3 b7b6 2.a3a4 b6b5 3.a4xb5 0-1"),
        "a2-a3 b7-b6 a3-a4 b6-b5 a4-b5"
    );
    assert_eq!(plain(&load("morris", &[]), "a1b1 c1a2 a3c2 a1b2"), "a1 b1 c1 a2 a3 c2 a1-b2");
}

#[test]
fn a_board_may_have_a_state_and_moves_after_it() {
    let go_game = load("go", &[("side", 3), ("komi", 0)]);
    let end = at(&go_game, ".x./.x./.x. o {passes(1)} pass");
    assert_eq!((end.outcome, end.is_memory_assumed), (Outcome::Won(Side::Cross), false));
    assert!(at(&go_game, ".x./.x./.x. o pass").is_memory_assumed);
    for (state, why) in [("pases(1)", "no `pases`"), ("passes(N)", "variable"), ("passes(", "is not a state")] {
        refuses(&go_game, &format!(".x./.x./.x. o {{{state}}}"), &[why]);
    }
    refuses(&load("classic", &[]), "x../.../... o {1}", &["keeps no state"]);
}

#[test]
fn a_wrong_convention_is_named() {
    for (clause, why) in [
        ("game_notation(origin(left)).", "`top` or `bottom`"),
        ("game_notation(columns(\"aab\")).", "a different small letter"),
        ("game_notation(number(C, 1)) :- between(1, 2, C).", "two cells the number 1"),
        ("game_notation(upside_down).", "origin(Edge)"),
    ] {
        assert_says(&try_load(&classic_and(clause), shipped(MINIMAX), &[]).err().unwrap().to_string(), &[why]);
    }
}

#[test]
fn games_that_were_stored_in_plain_notation_open_as_the_same_games() {
    let home = Home::new();
    for (game, rules, moves, typed) in [
        ("pente", "v2-293800a66a416d78", &["i10", "j10", "s19"][..], &["j10 k10 t19"][..]),
        ("reversi", "v2-b5101a1b448926f2", &["f5", "d6"], &["f5 d6"]),
        ("hex", "v2-f08ff33152746203", &["c2"], &["c2", "--option", "swap=0"]),
    ] {
        let seats = serde_json::json!({"x": "human", "o": "human"});
        let saved = serde_json::json!({"tictaclog": 1, "game": game, "rules": rules, "seats": seats, "moves": moves});
        std::fs::write(home.path("old.json"), saved.to_string()).unwrap();
        let answer = |position: &[&str]| {
            home.run(
                &[
                    &["query", "findall(M, (move(Board, Player, M, _), atom(M)), Named), X = Board", "--position"],
                    position,
                ]
                .concat(),
                "",
            )
        };
        let (opened, expected) = (answer(&["old.json"]), answer(&[typed, &["--game", game]].concat()));
        assert_eq!((opened.status, opened.err, opened.out), (0, String::new(), expected.out), "{game}");
    }
    assert!(at(&load("hex", &[]), "c2").legal.iter().any(|legal| legal.is_named("swap")));
}
