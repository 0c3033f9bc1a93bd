//! Moves of several steps, options that are not whole numbers, missing cells and towers.

use crate::support::*;

#[test]
fn steps_are_written_in_one_way_and_read_in_several() {
    for (typed, written, steps) in [
        ("C3-E5/e5-g7", "c3-e5-g7", 2),
        ("e7-e8/e8=queen:cross", "e7-e8=queen:cross", 2),
        ("d1-d7/g7", "d1-d7/g7", 2),
        ("a1/a1=o/turn:-1/b1-b2", "a1/a1=o/turn:-1/b1-b2", 4),
    ] {
        let played: Move = typed.parse().unwrap();
        assert_eq!((played.to_string(), played.steps().len()), (written.into(), steps));
        assert_eq!(Move::of_steps(&played.steps()), Some(played));
    }
    for bad in ["a1/", "/a1", "a1--b1", "a1-b1-", "a1-pass", "a1=/b1", &["a1"; 22].join("-")] {
        assert!(bad.parse::<Move>().is_err(), "{bad}");
    }
}

#[test]
fn a_move_that_stops_short_or_has_too_many_steps_is_told_so() {
    let refusal = load("nine-mens-morris", &[]).parse_position("a1 a7 d1 d7 g1", &go()).unwrap_err();
    assert_says(&refusal.to_string(), &["g1 is not legal: the move goes on, as in g1/a7"]);
    let endless = "win(_, _) :- fail. move(B, _, Steps, B) :- length(Steps, 30), maplist(=(1), Steps).";
    assert_says(
        &try_load(endless, shipped(MINIMAX), &[]).err().unwrap().to_string(),
        &["`move/4`", "at most 63 letters"],
    );
}

#[test]
fn steps_that_put_pieces_can_be_entered_in_any_order_and_an_example_can_list_them() {
    let [wall, first, second] = ["a1=x/b1=x", "a1=x", "b1=x"].map(|text| text.parse::<Move>().unwrap());
    assert_eq!([wall.next_steps(&[second]), wall.next_steps(&[second, second])], [Some(vec![first]), None]);
    let rules = "win([P, P|_], P). move(B, P, [put(1, P), put(2, P)], Next) :- set(B, [1, 2], P, Next).
        game_example([[a3=x, b3=x]], cross). game_example([[b3=x, a3=x]], cross).";
    let errors = checked(files(rules, shipped(MINIMAX)), 1).into_iter().filter(Finding::is_error);
    let [error] = &Vec::from_iter(errors)[..] else { panic!("one example fails") };
    assert_says(&error.message, &["b3=x/a3=x is not legal: the rules write that move as a3=x/b3=x"]);
}

#[test]
fn a_bad_look_or_choice_is_shown_at_its_own_clause() {
    for (clauses, start) in [
        ("game_cell(a1, dark).\ngame_cell(b1, shiny).", "game.pl:3: `game_cell/2` gave `shiny`"),
        ("game_option(n, 1, 0, 2).\ngame_option(goal, line, [corner]).", "game.pl:3: `game_option/3` gave `line`"),
    ] {
        let error = try_load(&format!("win([P,P|_], P).\n{clauses}"), shipped(MINIMAX), &[]).err().unwrap();
        assert_says(&error.to_string(), &[start]);
    }
}

#[test]
fn an_option_can_be_a_fraction_or_a_name() {
    let home = Home::new();
    home.write(
        "games/odds.pl",
        "game_option(share, 0.5, 0, 2). game_option(goal, line, [line, corner]).
         win(B, P) :- option_value(goal, line), in_a_row(B, 3, P).
         win([P|_], P) :- option_value(goal, corner), option_value(share, S), S > 1.2.",
    );
    let run = |options: &[&str]| {
        let options = options.iter().flat_map(|option| ["--option", option]);
        home.run(&Vec::from_iter(["perft", "2", "--game", "odds"].into_iter().chain(options)), "")
    };
    assert_eq!([run(&["share=1.25"]).out, run(&["goal=corner", "share=1.25"]).out], ["72\n", "64\n"]);
    assert_says(&run(&["share=2.5"]).err, &["2.5 share is impossible: the limits here are 0 to 2"]);
    assert_says(&run(&["goal=1"]).err, &["the choices are line, corner"]);
    assert_says(&run(&["share=0.00001"]).err, &["at most three decimals"]);

    let saved = r#"{"columns":5,"goal":"corner","share":1.25}"#;
    let options: Options = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_string(&options).unwrap(), saved);
    assert_eq!(
        format!("{:?}", Options::from([("columns".into(), 5.into())])),
        r#"{"columns": 5}"#,
        "weights are named by this"
    );
}

#[test]
fn a_missing_cell_cannot_be_played_and_breaks_a_line() {
    let cpu = Cpu::new(load_text(&classic_and("game_cell(b2, missing).")));
    assert_eq!(
        [SearchKind::Prolog, SearchKind::Compiled].map(|search| cpu.perft(2, Some(search), &go()).unwrap()),
        [56; 2]
    );
    assert_eq!(at(&cpu.engine, "a1 a2 c3").outcome, Outcome::Ongoing);
}

#[test]
fn a_tower_is_a_list_of_marks() {
    let cpu = Cpu::new(load_text(
        "size(3, 1).
         game_piece(T, stack, grey) :- between(1, 3, N), length(T, N), maplist(other, T, _).
         move(B, P, C, Next) :- at(B, C, Old), ( Old == empty -> T = [] ; T = Old ), length(T, N), N < 3, set(B, C, [P|T], Next).
         win(B, P) :- forall(member(T, B), T = [P|_]).
         draw([[nought|_], [nought|_], [cross, cross|_]]).",
    ));
    let end = cpu.replay(&Move::parse_list("a1 a1 a1 b1 b1 c1 c1").unwrap(), &go()).unwrap();
    assert_eq!(
        (end.board.to_string().as_str(), end.outcome),
        ("(stack:xox)(stack:xo)(stack:xo)", Outcome::Won(Side::Cross))
    );
    assert_eq!(cpu.engine.compiled_perft(7, &go()).unwrap(), Some(cpu.engine.perft(7, &go()).unwrap() as u64));
}
