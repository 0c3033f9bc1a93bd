//! The search tree, proofs, traces and the console's other helps.

use std::sync::Arc;
use std::time::Duration;

use crate::support::*;

pub const NO_PRUNING: (&str, &str) = ("Best1 >= Beta  ", "fail  ");

fn tree(engine: &Engine, position: &str, most: usize) -> SearchTree {
    engine.search_tree(&at(engine, position), unhurried(Level::Max, 1), most, &go()).unwrap()
}

fn ask(engine: &Engine, position: &str, goal: &str) -> Answers {
    engine.query(goal, &at(engine, position), 5, Duration::from_secs(60), &go()).unwrap()
}

fn shown(ports: &[Port]) -> Vec<String> {
    ports.iter().map(|port| format!("{:?} {} {}", port.kind, port.level, port.goal)).collect()
}

#[test]
fn the_tree_is_what_the_search_did() {
    let engine = load("classic", &[]);
    let (found, (played, effort)) =
        (tree(&engine, "a3", 100_000), engine.best_move(&at(&engine, "a3"), unhurried(Level::Max, 1), &go()).unwrap());
    // The search also asks the time once after each pass but the first.
    assert_eq!(
        (found.chosen, (found.searched() + found.passes.len() - 1) as u64, &found.cut),
        (Some(played), effort.positions, &None)
    );
    assert!([Fate::Table, Fate::Pruned, Fate::Wins, Fate::Guessed].iter().all(|&fate| found.count(fate) > 0));
    for node in found.nodes.iter().filter(|node| node.fate == Fate::Searched) {
        let children = || node.children.iter().map(|&child| &found.nodes[child]);
        assert_eq!(node.children.len(), node.board.matches('.').count(), "{}", node.board);
        assert!(
            children()
                .all(|child| child.played.is_some() && (child.entered > node.entered) == (child.fate != Fate::Pruned))
        );
        let best = children().filter_map(|child| Some(-child.score?)).max();
        assert!(node.parent.is_none() || (node.score == best && node.alpha < node.beta), "{node:?}");
    }
    let cut = tree(&engine, "", 50);
    assert_eq!((cut.searched(), cut.count(Fate::Unfinished) > 0, cut.cut), (50, true, Some(Cut::Nodes(50))));
}

#[test]
fn an_edited_search_has_a_tree_too() {
    let with = |cpu: &str| tree(&try_load(shipped("win.pl"), cpu, &[]).unwrap(), "a3 b2 c1", 100_000);
    let unpruned = with(&shipped(MINIMAX).replace(NO_PRUNING.0, NO_PRUNING.1));
    assert_eq!((unpruned.searched() > 50, unpruned.count(Fate::Pruned)), (true, 0));
    let stops_at_a_win = with(
        "best_move(P, _, M) :- findall(S-C, (successor(P, C, N), score(N, S)), All), min_member(_-M, All).
         score(P, S) :- ( result(P, R) -> ( R == lost -> S = -1 ; S = 0 ) ; successor(P, _, N), score(N, T), T < 0 -> S = 1 ; S = 0 ).",
    );
    assert!(stops_at_a_win.count(Fate::Pruned) > 0);
    let on_boards = with(
        "best_move(position(B, P, _, _), _, M) :- findall(S-C, (place(B, C, P, N), rate(N, P, S)), All), max_member(_-M, All).
         rate(B, Mover, S) :- ( win(B, Mover) -> S = 1 ; other(Mover, P), findall(R, (place(B, _, P, N), rate(N, P, R)), Rs),
                                ( Rs == [] -> S = 0 ; max_list(Rs, Best), S is -Best ) ).",
    );
    assert_eq!((on_boards.passes.len(), on_boards.nodes[0].children.len(), on_boards.count(Fate::Pruned)), (1, 6, 0));
    assert_eq!(with("best_move(P, _, M) :- successor(P, M, _).").nodes, []);
}

#[test]
fn the_tree_is_printed_three_ways() {
    let home = Home::new();
    let print = |more: &[&str]| home.run(&[&["tree", "a3 b2 c1"], more].concat(), "").out;
    assert_says(&print(&[]), &["pass 1\nx../.o./..x  O to move\n", "alpha", ", pruned\n", "; plays "]);
    assert_says(&print(&["--dot", "--nodes", "9"]), &["digraph", "n0 -> n1", "cut at 9 positions"]);
    let json: serde_json::Value = serde_json::from_str(&print(&["--json"])).unwrap();
    assert_eq!((&json["nodes"][1]["parent"], &json["cut"]), (&0.into(), &serde_json::Value::Null));
}

#[test]
fn an_edit_of_the_cpu_is_measured_and_examined() {
    use crate::support::trial::{Examine, Measure, Play};
    let rules = |cpu: &str| Arc::clone(try_load(shipped("games/notakto.pl"), cpu, &[]).unwrap().rules());
    let positions = |cpu: &str| Measure(rules(cpu)).run(&go()).unwrap().positions;
    assert!(positions(&shipped(MINIMAX).replace(NO_PRUNING.0, NO_PRUNING.1)) > positions(shipped(MINIMAX)));
    assert!(matches!(
        Examine(rules("best_move(P, _, M) :- successor(P, M, _).")).run(&go()),
        Ok(Play::Mistaken { .. })
    ));
    let small = try_load("size(3, 2). win(B, P) :- in_a_row(B, 3, P).", shipped(MINIMAX), &[]).unwrap();
    assert!(matches!(Examine(small.rules().clone()).run(&go()), Ok(Play::Perfect(20..))));
}

#[test]
fn a_win_leads_to_its_clause_and_proof() {
    let engine =
        load_text("win(B, P) :- B = [P,P,P|_].\nwin(B, P) :- other(P, _), left(B, P).\nleft([P,_,_,P,_,_,P|_], P).");
    let reason = engine.why_over(&at(&engine, "a1 b1 a2 b2 a3"), &go()).unwrap();
    assert_eq!(
        shown(&reason.steps),
        ["Clause 0 win(Board,cross)", "Exit 1 other(cross,nought)", "Clause 1 left(Board,cross)"]
    );
    assert_eq!(reason.steps.iter().map(|step| step.spot.as_ref().unwrap().line).collect::<Vec<_>>(), [2, 2, 3]);
    assert_says(&Home::new().run(&["why", "a1 b1 a2 b2 a3"], "").out, &["X wins\nwin(Board,cross)  % win.pl:"]);
}

#[test]
fn a_refused_move_leads_to_the_goal_that_failed() {
    let rules = classic_and(
        "move(B, P, C, N) :- place(B, C, P, N), \\+ ( member(X, [1, 2]), X > 5 ), allowed(C), true.
         allowed(C) :- integer(C), \\+ member(C, [5]), C > 0.",
    );
    let engine = load_text(&rules);
    let why = |tried: &str| engine.why_refused(&at(&engine, "a1"), tried.parse().unwrap(), &go()).unwrap();
    assert_eq!(why("b2").unwrap().crux().unwrap().spot.as_ref().unwrap().written, "\\+ member(C, [5])");
    assert_eq!(why("a1").unwrap().crux().unwrap().goal.to_string(), "place(Board,a1,nought,_)");
    assert_eq!(why("c3"), None);
    let home = Home::new();
    home.write("win.pl", &rules);
    assert_says(&home.run(&["play"], "b2\nquit\n").err, &["fails: allowed(b2)"]);
    assert_says(&home.run(&["why", "--game", "reversi", "a1"], "").out, &["must flip at least one", "fails: flips("]);
}

#[test]
fn a_trace_has_all_four_ports_and_is_cut() {
    let engine = load_text(&classic_and(
        "odd(X) :- member(X, [2, 3]), X mod 2 =:= 1, !. long(0) :- !. long(N) :- M is N - 1, long(M).",
    ));
    let answers = ask(&engine, "", "trace, odd(X).");
    let kinds: Vec<_> = answers.trace.iter().map(|port| format!("{:?}{}", port.kind, port.level)).collect();
    assert_eq!(kinds[..10].join(" "), "Call0 Call1 Exit1 Call1 Fail1 Redo1 Exit1 Call1 Exit1 Exit0");
    assert_eq!(answers.bindings, [[("X".into(), Term::Integer(3))]]);
    let long = ask(&engine, "", "trace(long(2000))");
    assert_eq!((long.trace.len(), long.is_trace_cut, long.bindings.len()), (2000, true, 1));
}

#[test]
fn the_console_lists_helps_names_cells_and_calls_the_cpu() {
    let engine = load("misere", &[]);
    let text = |goal| ask(&engine, "", goal).reference.unwrap();
    assert_says(&text("listing(win/2)"), &["% game.pl:", "win(Board, Player) :-\n    other(Player, Loser),"]);
    assert_says(
        &(text("help(place)") + &text("help(best_reply)") + &text("listing(drop)")),
        &["Cell was empty", "minimax.pl:", "% lib/"],
    );
    assert_says(&ask(&engine, "", "help(plase/4)").error.unwrap(), &["place/4"]);
    let first = |goal| {
        ask(&engine, "b2", goal).bindings[0]
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(first("at(Board, b2, What), X = b2"), "What=cross X=b2");
    assert_says(&text("help(place), listing(win)"), &["Cell was empty", "other(Player, Loser)"]);
    assert_eq!(ask(&load("wild", &[]), "", "move(Board, Player, b2=o, _)").bindings.len(), 1);
    assert_eq!(first("nth1(Position, Board, cross)"), "Position=5");
    assert_eq!(
        first("findall(M, successor(Position, M, _), [A|_]), final_score(draw, 1, S), best_move(Position, 1, _)"),
        "A=1 S=0"
    );
    let answers = ask(&engine, "b2", "move(Board, Player, Move, _)");
    assert_eq!(answers.move_named("Move", &answers.bindings[0][0].1), "a3".parse().ok());
}

#[test]
fn answers_and_traces_show_which_variables_are_the_same() {
    let engine = load("classic", &[]);
    for (goal, expected) in [
        ("win(B, P)", "B = [P,P,P,_,_,_,_,_,_]"),
        ("X = Y, Y = Z", "Y = X, Z = X"),
        ("length(L, 2), M = f(L, _, [a|T])", "L = [_1,_2], M = f([_1,_2],_,[a|T])"),
        ("dif(X, Y), Z = X-Y", "Z = X-Y"),
    ] {
        let answers = ask(&engine, "", goal);
        let found: Vec<_> = answers.bindings[0].iter().map(|(name, value)| format!("{name} = {value}")).collect();
        assert_eq!(found.join(", "), expected);
    }
    assert_eq!(shown(&ask(&engine, "", "trace, member(X, [X, _])").trace)[0], "Call 0 member(_1,[_1,_])");
}

#[test]
fn a_proof_cites_a_file_by_the_path_that_was_given() {
    let home = Home::new();
    std::fs::write(home.path("bob.pl"), "win([P,P,P|_], P).").unwrap();
    assert_says(&home.run(&["why", "--game", "bob.pl", "a3 a1 b3 a2 c3"], "").out, &["% bob.pl:1"]);
}

#[test]
fn the_tree_says_that_a_named_level_may_choose_otherwise() {
    let note = |level| Home::new().run(&["tree", "b2 c3 a2", "--level", level], "").err.contains("may choose another");
    assert_eq!((note("easy"), note("2")), (true, false));
}
