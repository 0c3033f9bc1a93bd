//! The hooks and the library that take a game beyond marks and lines.

use std::collections::HashMap;

use crate::support::*;

const LINES: &str = "win(B, P) :- in_a_row(B, 3, P).\n";

fn lines_and(clauses: &str) -> Engine {
    load_text(&format!("{LINES}{clauses}"))
}

/// The answers, one a line.
fn query(game: &str, position: &str, goal: &str) -> String {
    let home = Home::new();
    home.write("win.pl", format!("{LINES}{game}"));
    let run = home.run(&["query", "--position", position, goal], "");
    run.out + &run.err
}

/// Each goal must give exactly that list of values for `X`.
fn assert_answers(game: &str, position: &str, cases: &[(&str, &str)]) {
    let trials: Vec<_> = cases.iter().map(|(goal, expected)| format!("t(X, ({goal}), [{expected}])")).collect();
    let goal = format!(
        "findall(G-L, (member(t(X, G, Right), [{}]), findall(X, G, L), L \\== Right), Wrong)",
        trials.join(", ").replace('B', "Board")
    );
    assert_says(&query(game, position, &goal), &["Wrong = []"]);
}

#[test]
fn the_library_reads_sets_and_walks_squares() {
    assert_answers(
        "size(4, 3).",
        "xoo./xx../...o x",
        &[
            ("at(B, 2, X)", "nought"),
            ("at(B, X, cross)", "1,5,6"),
            ("member(C, [0, 13]), at(B, C, X)", ""),
            ("set(B, 2, empty, N), at(N, X, nought)", "3,12"),
            ("set(B, [12, 4, 1], cross, N), at(N, X, cross)", "1,4,5,6,12"),
            ("set(B, 13, cross, X)", ""),
            ("member(P, [empty, cross, _]), count(B, P, X)", "6,3,12"),
            ("cell_name(X, b3)", "2"),
            ("cell_name(12, X)", "d1"),
            ("cell_name(X, e1)", ""),
            ("step(1, _, X)", "2,6,5"),
            ("step(4, 1-0, X)", ""),
            ("step(1, 1-2, X)", "10"),
            ("run(B, 1, 1-0, nought, C, E), X = C-E", "[2,3]-empty"),
            ("run(B, 4, W, nought, C, cross), X = W-C", "(-1-0)-[3,2]"),
            ("run(B, 7, -1-0, cross, C, E), X = C-E", "[6,5]-edge"),
            ("run(B, 1, 2-0, nought, C, E), X = C-E", "[3]-edge"),
            ("run(B, 1, 0-0, cross, X, _)", ""),
            (
                "at(B, C, _), direction(W), at(B, _, P), run(B, C, W, P, R, E), \\+ ( run(B, C, V, P, R, E), V == W ), X = C",
                "",
            ),
            ("neighbour(6, X)", "7,10,5,2"),
            ("on_edge(right, X)", "4,8,12"),
            ("group(B, 6, X)", "[1,5,6]"),
            ("groups([a,b,b,b, b,a,b,b, b,b,b,a], sides, Gs), member(a-X, Gs)", "[1],[6],[12]"),
            ("groups([a,b,b,b, b,a,b,b, b,b,b,a], corners, Gs), member(a-X, Gs)", "[1,6],[12]"),
            ("member(X, [top, bottom, 6, 2]), connected(B, cross, left, X)", "top,6"),
        ],
    );
}

#[test]
fn neighbours_follow_the_grid_and_its_lines() {
    let hexagons = [
        ("neighbour(5, C), cell_name(C, X)", "c2,c1,b1,a2,a3,b3"),
        ("direction(X)", "1-0, 1-1, 0-1, -1-0, -1-(-1), 0-(-1)"),
        ("run(B, 5, X, cross, _, _)", "1-0, 1-1, 0-1, -1-0, -1-(-1), 0-(-1)"),
    ];
    assert_answers("game_grid(hexagons).", "", &hexagons);
    let lines = [("neighbour(1, X)", "2,9"), ("neighbour(5, X)", ""), ("group(B, 9, X)", "[1,2,9]")];
    assert_answers("game_grid(points). game_line(c1, a3). game_line(1, 2).", "", &lines);
}

#[test]
fn a_game_sets_its_start_and_who_moves_first() {
    let start = at(
        &lines_and("game_start(b2, cross). game_start(1, wall). game_piece(wall, square, grey). game_first(nought)."),
        "",
    );
    assert_eq!(
        (start.board.to_string().as_str(), start.turn, start.legal.len()),
        ("(wall)../.x./...", Side::Nought, 7)
    );
}

#[test]
fn the_state_counts_in_repetition() {
    let engine = lines_and("game_state(0). game_move(B, S, _, wait, B, T) :- T is (S + 1) mod 3.");
    assert_eq!(at(&engine, &"wait ".repeat(11)).outcome, Outcome::Ongoing);
    assert_eq!(at(&engine, &"wait ".repeat(12)).outcome, Outcome::Draw);
}

#[test]
fn a_result_is_decided_in_order() {
    let rules = [
        ("game_result(B, _, M, M) :- at(B, 5, cross).", Outcome::Won(Side::Cross)),
        ("win([_,_,_,_,cross|_], nought).", Outcome::Won(Side::Nought)),
        ("draw(B) :- at(B, 5, cross).", Outcome::Draw),
        ("game_stuck(_, _, P, P).", Outcome::Won(Side::Nought)),
        ("", Outcome::Draw),
    ];
    for first in 0..rules.len() {
        let clauses: String = rules[first..].iter().map(|(clause, _)| format!("{clause}\n")).collect();
        let engine = lines_and(&format!("move(B, P, 5, N) :- place(B, 5, P, N).\n{clauses}"));
        assert_eq!(at(&engine, "b2").outcome, rules[first].1, "{clauses}");
    }
}

#[test]
fn a_game_speaks_in_its_own_words() {
    let engine = lines_and(
        r#"move(B, P, C, N) :- place(B, C, P, N), C =\= 5.
        game_score(B, _, cross, N) :- count(B, cross, N).
        game_prompt(_, _, nought, "Your go").
        game_remark(_, _, cross, 1, corner).
        game_refusal(_, _, _, 5, centre).
        game_text(centre, en, "Not the centre"). game_text(centre, es, "El centro no").
        game_text(turn(2, left), en, "Turn it"). game_side(cross, en, "Fox"). game_edge(top, nought)."#,
    );
    let expected = Commentary {
        scores: [Some("1".into()), None],
        prompt: Some("Your go".into()),
        remark: Some("corner".into()),
        ..Commentary::default()
    };
    assert_eq!(engine.commentary(&at(&engine, "a3"), &go()).unwrap(), expected);
    assert_says(&engine.parse_position("a3 b2", &go()).unwrap_err().to_string(), &["move 2", "Not the centre"]);
    let about = &engine.rules().about;
    assert_eq!(
        ["centre", "turn:2:left", "corner"].map(|key| about.say(key, "es")),
        ["El centro no", "Turn it", "corner"]
    );
    assert_eq!(Side::BOTH.map(|side| about.side(side, "en")), ["Fox", "O"]);
    assert_eq!(engine.rules().layout.style.edges, [(Edge::Top, Side::Nought)]);
}

#[test]
fn each_wrong_use_of_a_hook_gets_a_located_message() {
    let toolkit = toolkit();
    for (clauses, message) in [
        ("game_start(z9, cross).", "`game_start/2` gave `z9` where a cell"),
        ("game_start(a1, king).", "`game_start/2` puts `king` on a1"),
        ("game_start(a1, cross). game_start(a1, nought).", "two pieces on a1"),
        ("game_start([a1-cross]).", "`game_start/1`"),
        ("game_first(white).", "`white`"),
        ("game_first(_) :- fail.", "`game_first/1` failed"),
        ("game_state(f(_)). game_move(B, S, P, C, N, S) :- place(B, C, P, N).", "`game_state/1` gave `f(_)`"),
        ("game_state(0).", "a state that no move changes"),
        ("game_move(B, _, P, C, N, _) :- place(B, C, P, N).", "`game_move/6` gave `_` where a state"),
        ("game_move(_, S, _, pass, done, S).", "`done` where a board"),
        ("game_move(B, S, _, 'a b', B, S).", "where a move"),
        ("game_move(B, S, _, pass, B, T) :- member(T, [S, other]).", "gives the move pass twice"),
        ("move(B, _, C, N) :- place(B, C, king, N).", "`king` where a board of"),
        ("game_again(_, S, _) :- S > 1.", "`game_again/3` used `none` as a number"),
        ("game_result(B, _, _, me) :- at(B, 5, cross).", "`game_result/4` gave `me`"),
        ("move(B, P, 5, N) :- place(B, 5, P, N). game_stuck(_, _, _, lost).", "`game_stuck/4` gave `lost`"),
        ("game_score(_, _, _, many).", "`game_score/4` gave `many` where a number"),
        ("game_prompt(_, _, _, f(1)).", "`game_prompt/4` gave `f(1)`"),
        ("game_refusal(_, _, _, _, f(1)).", "`game_refusal/5` gave `f(1)`"),
        ("game_remark(_, _, _, _, f(1)).", "`game_remark/5` gave `f(1)`"),
        ("game_piece(king, blob, red).", "`blob` where a shape"),
        ("game_piece(king, disc, pink).", "`pink` where a colour"),
        ("game_piece(empty, disc, red).", "a look to `empty`"),
        ("game_grid(triangles).", "`game_grid/1` gave `triangles`"),
        ("game_line(a1, z9).", "`game_line/2` gave `z9`"),
        ("game_edge(north, cross).", "`game_edge/2` gave `north`"),
        ("game_side(white, en, \"White\").", "`game_side/3` has no effect"),
        ("game_text(_, en, \"Any\").", "`game_text/3` has no effect"),
        ("game_shelf(_).", "`game_shelf/1` has no effect"),
        ("draw(B) :- at(B, a1, cross).", "used `a1` where `cell`"),
        ("draw(B) :- set(B, a1, cross, B).", "used `a1` where `cell`"),
        ("draw(B) :- run(B, 1, up, cross, _, _).", "used `up` where"),
        ("draw(_) :- step(1, up, _).", "used `up` where"),
        ("draw(B) :- connected(B, cross, north, top).", "used `north` where `edge`"),
    ] {
        let files = RuleSet::new(toolkit.clone(), source("game.pl", &format!("{LINES}{clauses}")), None);
        let mut findings = files.findings();
        if !findings.iter().any(|finding| finding.message.contains(message)) {
            findings = checked(files, SOME_GAMES);
        }
        let is_it = |finding: &Finding| finding.message.contains(message) && finding.line() == Some(2);
        assert!(findings.iter().any(is_it), "{clauses}\n{findings:#?}");
    }
}

#[test]
fn a_hook_is_a_hook_even_if_the_file_calls_or_asserts_it() {
    assert_eq!(load_text(&fixture("wrong/hook-that-is-called.pl")).perft(5, &go()).unwrap(), 2064);
    let asserted = load_text(&classic_and(":- initialization(assertz(game_first(nought)))."));
    assert_eq!(at(&asserted, "").turn, Side::Nought);
    let replaced = ":- dynamic draw/1.\ndraw([nought|_]).\n:- retractall(draw(_)), assertz(draw([cross|_])).";
    assert_eq!(at(&load_text(&classic_and(replaced)), "a3").outcome, Outcome::Draw);
}

#[test]
fn a_helper_with_a_hooks_name_is_told_to_take_another() {
    for (helper, hook) in [
        (":- dynamic game_state/1. is_open :- \\+ game_state(_).", "game_state/1"),
        ("is_open :- retractall(game_state(_)), assertz(game_state(open)), game_state(open).", "game_state/1"),
        ("game_again(_, _, _). is_open :- game_again(1, 2, 3).", "game_again/3"),
        ("game_first(human). is_open :- game_first(_).", "game_first/1"),
        ("game_line(N, L) :- L is N * 3. is_open :- game_line(1, _).", "game_line/2"),
    ] {
        let rules = format!("win([P,P,P|_], P) :- is_open.\n{helper}");
        let error = try_load(&rules, shipped(MINIMAX), &[]).err().expect(helper).to_string();
        assert_says(&error, &["game.pl:2", &format!("the app calls `{hook}`"), "rename"]);
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
fn a_files_own_predicates_win_over_the_librarys() {
    let engine = load_text(
        "start(1). at(Cell, Board, Mark) :- nth1(Cell, Board, Mark).
        count(Mark, Board, N) :- findall(C, at(C, Board, Mark), Cs), length(Cs, N).
        win(B, P) :- start(First), at(First, B, P), count(P, B, 2), is_open.
        is_open :- retractall(step(_, _, _)), assertz(step(a, b, c)), step(a, b, c).",
    );
    assert_eq!(at(&engine, &format!("a3 b2 {}", best(&engine, "a3 b2", 1))).outcome, Outcome::Won(Side::Cross));
}

#[test]
fn a_cpu_that_knows_no_extra_turns_is_refused_only_where_it_would_misjudge_them() {
    let with_plain_cpu =
        |game: &str| try_load(shipped(game), "best_move(P, _, M) :- successor(P, M, _).", &[]).unwrap();
    let classic = with_plain_cpu("win.pl");
    assert_eq!((best(&classic, "a3", 1).as_str(), classic.rules().warnings.len()), ("b3", 0));
    let analysis = classic.move_values(&at(&classic, "a3"), unhurried(Level::Max, 1), &go());
    assert_says(&analysis.unwrap_err().to_string(), &["`move_values/3` is missing"]);

    let connect6 = Cpu::new(with_plain_cpu("games/connect6.pl"));
    let choose = |search| connect6.best_move(&at(&connect6.engine, ""), search, unhurried(Level::Easy, 1), &go());
    assert!(choose(None).is_ok());
    assert_says(&choose(Some(SearchKind::Prolog)).unwrap_err().to_string(), &["minimax.pl:1", "ask moves_again(Next)"]);
}

/// The winner under perfect play and the plies left, by plain recursion over the judged positions.
fn solve(engine: &Engine, state: &State, known: &mut HashMap<Board, (Outcome, u32)>) -> (Outcome, u32) {
    if let Some(&found) = known.get(&state.board) {
        return found;
    }
    let ends = state.legal.iter().map(|&legal| solve(engine, &engine.play(state, legal, &go()).unwrap(), known));
    let best = ends.max_by_key(|&(outcome, plies)| match outcome {
        Outcome::Won(side) if side == state.turn => 100 - i64::from(plies),
        Outcome::Won(_) => i64::from(plies) - 100,
        _ => 0,
    });
    let found = best.map_or((state.outcome, 0), |(outcome, plies)| (outcome, plies + 1));
    known.insert(state.board.clone(), found);
    found
}

#[test]
fn minimax_agrees_with_a_plain_solver_when_a_turn_has_two_moves() {
    let again = "size(4, 2). game_again(B, _, _) :- count(B, empty, Free), Free mod 2 =:= 0.\n";
    let mut kinds = std::collections::HashSet::new();
    for win in [LINES, "win(B, P) :- other(P, O), in_a_row(B, 3, O)."] {
        let (engine, mut known) = (load_text(&format!("{again}{win}")), HashMap::new());
        for position in ["b1 a2", "a1 d2 c1", "b1 a2 d2", "b1 a2 d2 c1", "a1 b2 c2"] {
            let state = at(&engine, position);
            for (played, value) in values(&engine, position) {
                let next = engine.play(&state, played.parse().unwrap(), &go()).unwrap();
                let expected = match solve(&engine, &next, &mut known) {
                    (Outcome::Won(side), plies) if side == state.turn => Value::Win(plies + 1),
                    (Outcome::Won(_), plies) => Value::Loss(plies + 1),
                    _ => Value::Draw,
                };
                assert_eq!(value, expected, "{win} {position} {played}");
                kinds.insert(std::mem::discriminant(&value));
            }
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_board_can_say_who_moves_and_must_where_its_marks_do_not() {
    let classic = load("classic", &[]);
    let turns = ["x../.o./...", "x../.o./... o", "x../.../...:X"].map(|board| at(&classic, board).turn);
    assert_eq!(turns, [Side::Cross, Side::Nought, Side::Cross]);
    let notakto = load("notakto", &[]);
    assert!(matches!(notakto.parse_position("xx./.../...", &go()), Err(Error::TurnUnknown)));
    assert_eq!(at(&notakto, "xxx/.../... o").outcome, Outcome::Won(Side::Nought));
}

#[test]
fn named_moves_and_pieces_are_saved_and_reloaded() {
    let engine = lines_and(
        "game_piece(king(P), diamond, P) :- other(P, _).
        move(B, P, put(C, king(P)), N) :- place(B, C, king(P), N).
        move(B, _, pass, B).
        move(B, _, turn(2, half), N) :- reverse(B, N).",
    );
    let moves = Move::parse_list("a1=king:cross PASS turn:2:half").unwrap();
    let (home, record) = (Home::new(), Record { moves, ..Record::new("mine".into(), Options::new(), Seats::AS_X) });
    std::fs::write(home.path("game.json"), to_json(&record).unwrap()).unwrap();
    let opened = read_record(&home.path("game.json"), "").unwrap();
    assert_eq!(Move::format_list(&opened.moves), "a1=king:cross pass turn:2:half");
    let board = engine.replay(&opened.moves, &go()).unwrap().board;
    assert_eq!(board.to_string(), "..(king:cross)/.../...");
    assert_eq!(at(&engine, &format!("{board} o")).board, board);
}
