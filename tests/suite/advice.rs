//! Messages that must point to the real cause, and not to a likely one.

use crate::support::*;

fn findings(text: &str) -> String {
    let files = RuleSet::new(toolkit(), source("game.pl", text), None);
    let found = checked(files, check::GAMES);
    found.iter().map(|finding| format!("{:?} {finding}\n", finding.severity)).collect()
}

#[test]
fn a_file_that_keeps_the_position_its_own_way_is_told_so() {
    let stored = ":- dynamic cell/2.\nplay(C, P) :- assertz(cell(C, P)).\nwin(_, P) :- cell(1, P), cell(2, P).\n\
        win(B, P) :- column(B, P).\ncolumn(_, P) :- cell(1, P), cell(4, P).";
    for (rules, said, unsaid) in [
        (stored.into(), "game.pl:3: this clause of `win/2` reads `cell/2`, but the app stores no moves", "shape"),
        (fixture("misjudged/wrapped-board.pl"), "Error game.pl:6: `stacked/2` wants `grid(Columns)`", "marks"),
        (fixture("misjudged/wrapped-board.pl"), "no game can be won", "Warning"),
        (fixture("misjudged/wrong-wrapper.pl"), "add a clause win(Board, Player)", "lines"),
        (fixture("misjudged/coursework.pl"), "and not its `game_over/2`, `initial_state/2`, `move/3`", "add a clause"),
    ] {
        let found = findings(&rules);
        assert!(found.contains(said) && !found.contains(unsaid), "{found}");
    }
}

#[test]
fn the_manuals_clauses_make_coursework_playable() {
    let (_, section) = reference::CONTRACT.split_once("## A game with a state of its own").unwrap();
    let clauses = section.split("```prolog\n").nth(1).unwrap().split("```").next().unwrap();
    let rules = fixture("misjudged/coursework.pl").replace(":- use_module(library(system), [now/1]).", "");
    let stuck = "game_over(Rows-Loser, Side) :- valid_moves(Rows-Loser, []), next_side(Loser, Side).\n";
    let engine = load_text(&(rules + stuck + clauses));
    assert_eq!(at(&engine, "b2 a1 a3 c1 b1 b3 a2 c2 c3").outcome, Outcome::Won(Side::Cross));
    assert_eq!(at(&engine, "a1 a2 b1 b2 c1").outcome, Outcome::Won(Side::Cross));
    assert_eq!(at(&engine, "a1 a2 b2 a3 c3").legal.len(), 4);
}

#[test]
fn the_list_predicates_of_sicstus_run_in_scryer_and_compiled() {
    let engine = load_text(
        "win(Board, Player) :- board_rows(Board, Rows), member(Row, Rows), rev(Row, Back), clumped(Back, Runs),
             if(member(Player-Count, Runs), Count >= 2, sublist(Board, [cross, nought], 0, 2, 7)).",
    );
    assert_eq!(engine.compiled_perft(5, &go()).unwrap(), Some(engine.perft(5, &go()).unwrap() as u64));
    assert_eq!(
        ["a1 c3 b1", "a1 c3 c1", "a3 b3"].map(|moves| at(&engine, moves).outcome.is_over()),
        [true, false, true]
    );
    let goal = "findall(P-B, sublist([a,b,c], P, B, 2, _), Parts), findall(X, if(member(X, [1,2]), true, X = 3), Xs), \
                random_select(_I, [7,7], Rest)";
    assert_says(&Home::new().run(&["query", goal], "").out, &["[[a,b]-0,[b,c]-1]", "Xs = [1,2]", "Rest = [7]"]);
}

#[test]
fn a_word_of_the_games_own_is_no_misspelt_mark() {
    let lint = |clauses: &str| toolkit().check_game(source("game.pl", &classic_and(clauses))).findings;
    for clauses in [
        "game_piece(across, square, red).\ndraw(B) :- at(B, 1, across).",
        "kind(crossed).\ngame_piece(P, text(o), red) :- kind(P).\ndraw(B) :- at(B, 1, crossed).",
        "way(across, 1-0).\ndraw(B) :- way(across, Way), step(1, Way, C), at(B, C, nought).",
    ] {
        assert_eq!(lint(clauses), [], "{clauses}");
    }
    assert_says(&lint("draw(B) :- at(B, 1, naught).")[0].to_string(), &["did you mean `nought`?"]);
}

#[test]
fn a_game_that_nobody_wins_is_pointed_to_a_hook_that_it_has() {
    let found = findings("size(2, 1).\ngame_result([cross, cross], _, Mover, Mover).");
    assert!(found.contains("see whether `game_result/4`") && !found.contains("win/2"), "{found}");
}

#[test]
fn a_third_player_and_a_piece_that_cannot_be_drawn_do_not_pass() {
    let small = |clauses| findings(&format!("size(2, 1).\nwin([P|_], P) :- P \\== empty.\n{clauses}"));
    for clauses in [
        "other(cross, nought).\nother(nought, star).\nother(star, cross).",
        "next_player(P, Q) :- nextto(P, Q, [cross, star, nought, cross]).",
    ] {
        assert_says(&small(clauses), &["Error game.pl:3:", "`star` would never move"]);
    }
    let found = small(
        "game_piece(cross, text('Ñ'), red).\ngame_piece(nought, text('☃'), red). game_piece(wall, text('♚'), red).",
    );
    assert_says(&found, &["Warning game.pl:4: the app's font cannot draw ☃,"]);
}

#[test]
fn a_refusal_names_the_condition_without_which_the_move_were_legal() {
    let engine = load_text(&fixture("natural/draughts.pl"));
    let steps = |position, tried: &str| {
        let reason = engine.why_refused(&at(&engine, position), tried.parse().unwrap(), &go()).unwrap().unwrap();
        reason.steps.iter().map(|step| format!("{:?} {}", step.kind, step.goal)).collect::<Vec<_>>().join("\n")
    };
    let forced = steps("c3-d4 f6-e5", "a3-b4");
    assert_says(&forced, &["slide(a3,b4)", "\\+(jump(Board,cross,", "Exit jump(Board,cross,d4,e5,f6)"]);
}

#[test]
fn a_game_is_found_by_its_other_names() {
    let library = Home::new().library();
    let help = |typed: &str| library.game_source(&GameId::Named(typed.into())).unwrap_err().help.unwrap();
    for (typed, meant) in [
        ("connect4", "four-in-a-row"),
        ("Connect Four", "four-in-a-row"),
        ("othello", "reversi"),
        ("tic-tac-toe", "classic"),
        ("tres-en-raya", "classic"),
        ("ultimate-tictactoe", "ultimate"),
        ("conect6", "connect6"),
    ] {
        assert_eq!(help(typed), format!("did you mean `{meant}`?"), "{typed}");
    }
    assert_says(&help("connect5"), &["the games are"]);
}

#[test]
fn a_five_that_is_blocked_at_both_ends_gets_a_remark() {
    for game in ["caro", "caro-exact"] {
        let engine = load(game, &[("columns", 7), ("rows", 5)]);
        let remark = |moves: &str| engine.commentary(&at(&engine, moves), &go()).unwrap().remark;
        assert_eq!(remark("b1 a1 c1 g1 e1 a5 f1 c5 d1").as_deref(), Some("blocked"));
        assert_eq!(remark("b1 a1 c1 g1 e1 a5 f1"), None);
        assert_eq!(remark("b1 a1 c1 g2 e1 a5 f1 c5 d1"), None);
    }
}
