//! No shortcut of the compiled rules changes an answer. The right values are SWI-Prolog's.

use std::sync::Arc;

use crate::support::*;

fn wrong(name: &str) -> Cpu {
    Cpu::new(load_text(&fixture(&format!("wrong/{name}.pl"))))
}

/// By the compiled rules, which must not have given way to Scryer.
fn compiled_perft(cpu: &Cpu, depth: u32) -> u64 {
    let count = cpu.engine.compiled_perft(depth, &go()).unwrap();
    count.unwrap_or_else(|| panic!("{:?}\n{}", cpu.why_not_compiled(), cpu.rules().game_file().source.text))
}

fn compiled_values(cpu: &Cpu, position: &str, level: Level) -> Vec<(String, Value)> {
    let (values, _) = cpu.move_values(&at(&cpu.engine, position), None, unhurried(level, 1), &go()).unwrap();
    assert_eq!((cpu.search(None), cpu.why_not_compiled()), (SearchKind::Compiled, None));
    values.into_iter().map(|(rated, value)| (rated.to_string(), value)).collect()
}

#[test]
fn calls_of_many_small_helpers_are_told_apart() {
    let cpu = wrong("small-helpers");
    assert_eq!(compiled_perft(&cpu, 7), 574_704);
    let values = compiled_values(&cpu, "", Level::Max);
    assert_eq!(values[0].1, Value::Draw, "{values:?}");
}

#[test]
fn facts_that_a_directive_asserts_count() {
    let cpu = wrong("asserted-at-load");
    assert_eq!(compiled_perft(&cpu, 6), 100_800);
}

#[test]
fn hooks_are_given_the_first_state_in_a_game_that_never_changes_it() {
    let own = fixture("wrong/default-state.pl").replace("none", "ready") + "game_state(ready).";
    for cpu in [wrong("default-state"), Cpu::new(load_text(&own))] {
        let values = compiled_values(&cpu, "b3 a2 a3 c3", Level::Max);
        assert!(values.contains(&("d2".into(), Value::Loss(4))), "{values:?}");
    }
}

#[test]
fn random_games_obey_a_cut_that_depends_on_the_move_being_free() {
    let cpu = wrong("forced-move");
    let (rules, strength) =
        (cpu.rules().clone(), Strength { level: Level::Max, time: Limits::DEFAULT_TIME, search: None });
    assert_eq!(cpu.why_not_compiled(), None);
    let (player, games) = (matches::Entrant::Random, Some(20_000));
    let (pace, sweep) = (study::Pace::Fixed, None);
    let study =
        study::Study { cpu, player, games, random_moves: 0, strength, pace, sweep, seed: 1, progress: Arc::default() };
    let statistics = study.run(&go()).unwrap().statistics;
    let share = |outcome| statistics.results.share(outcome).0;
    assert!((share(Outcome::Won(Side::Cross)) - 0.282).abs() < 0.015, "{statistics:?}");
    assert!(share(Outcome::Draw) < 0.002 && (statistics.mean_length() - 3.8).abs() < 0.1, "{statistics:?}");
    assert_eq!(rules.difference(), None);
}

#[test]
fn a_winning_move_that_is_forbidden_wins_nothing() {
    let cpu = wrong("forbidden-win");
    assert!(cpu.patterns().is_some());
    let values = compiled_values(&cpu, "e4 c3 e6 d4 d5 f6 f5 g7", Level::Plies(2));
    assert!(values.iter().all(|(_, value)| !value.is_proved()), "{values:?}");
    // Without the stone on f5, only two moves stop e5: taking it, and forbidding it.
    let values = compiled_values(&cpu, "e4 c3 e6 d4 d5 f6 a9 g7", Level::Plies(2));
    let mut open: Vec<_> = values.iter().filter(|(_, value)| *value != Value::Loss(2)).map(|(cell, _)| cell).collect();
    open.sort();
    assert_eq!(open, ["e5", "f5"]);
}

#[test]
fn goals_have_the_same_answers_compiled() {
    // Each of these goals is about the cell C, and forbids it.
    let goals = [
        "aggregate_all(count, between(1, C, _), 3)",
        "maplist(call(member(_X)), [[C, 20], [2, 3]]), C > 0",
        "maplist(X/[L]>>member(X, L), [[C, 20], [4, 5]])",
        "X is C / 2, msort([3, 2.0, X, 1.5], [_, _, Y, _]), Y == 2",
        "X is max(C, 3.0), float(X)",
        "nth1(C, [[], a, 1, f(x), [a], [a, b], [b], 'A', 0.5, z(a, b)], X), X @< [a, b]",
        "nth1(C, [[], a, 1], X), atom(X)",
    ];
    for (goal, forbidden) in goals.into_iter().zip([1, 2, 2, 1, 3, 7, 1]) {
        let rules = format!(
            "size(4, 3). length(ship, 3).\nwin(B, P) :- in_a_row(B, 3, P).\nmove(B, P, C, N) :- place(B, C, P, N), \\+ ({goal})."
        );
        assert_eq!(compiled_perft(&Cpu::new(load_text(&rules)), 1), 12 - forbidden, "{goal}");
    }
}

#[test]
fn a_game_without_a_first_move_is_over_for_both() {
    let cpu = Cpu::new(load_text("size(4, 3). move(_, _, _, _) :- fail. game_stuck(_, _, Player, Player)."));
    let start = cpu.start(&go()).unwrap();
    assert_eq!(start.outcome, Outcome::Won(Side::Cross));
    assert!(cpu.engine.compiled_at(&start).is_some());
}

#[test]
fn a_move_that_two_clauses_give_counts_once() {
    let cpu = Cpu::new(load_text(
        "size(4, 3). win(B, P) :- in_a_row(B, 4, P).
        move(B, P, C, N) :- place(B, C, P, N).
        move(B, P, C, N) :- at(B, 1, P), place(B, C, P, M), set(M, 1, P, N).",
    ));
    assert_eq!(compiled_perft(&cpu, 4), 12 * 11 * 10 * 9);
}

#[test]
fn what_the_compiler_cannot_vouch_for_is_declined() {
    for (more, cause) in [
        ("draw(B) :- catch(count(B, empty, 1), _, fail).", "`catch/3`"),
        ("draw([Mark|_]) :- Mark-1 == \"text\"-1.", "double quotes"),
        (":- meta_predicate(twice(0)). twice(G) :- G, G. draw(B) :- twice(count(B, empty, 1)).", "`meta_predicate/1`"),
        (":- dynamic n/1. :- assertz(n(_)). draw(B) :- count(B, cross, N), N > 2, n(N).", "`n/1`"),
        (":- bb_put(limit, 3). draw(B) :- bb_get(limit, N), count(B, cross, N).", "`bb_get/2`"),
        (":- dynamic n/1. n(3). draw(B) :- n(N), count(B, cross, N). evaluate(_, _, 0) :- retractall(n(_)).", "`n/1`"),
    ] {
        let cpu = Cpu::new(load_text(&format!("size(4, 3). win(B, P) :- in_a_row(B, 3, P).\n{more}")));
        assert_says(&cpu.why_not_compiled().unwrap().message, &[cause, "cannot be compiled"]);
    }
}

#[test]
fn the_machines_own_list_and_board_predicates_count_as_scryer_does() {
    let lines = "size(3, 2).\nwin([P,P,P|_], P).\n";
    for rule in [
        "draw([A,B,C|_]) :- \\+ memberchk(empty, [A,B,C]).",
        "draw(B) :- groups(B, sides, Groups), length(Groups, 4).",
        "draw(B) :- groups(B, corners, Groups), member(cross-[_,_], Groups).",
        "draw(B) :- group(B, 2, [_,_,_]).",
        "draw(B) :- at(B, Cell, cross), neighbour(Cell, Other), cell_name(Other, b1), at(B, Other, nought).",
        "draw(B) :- at(B, Cell, cross), step(Cell, _, Other), at(B, Other, cross).",
        "draw(B) :- bagof(Cell, at(B, Cell, Piece), [_,_]), Piece \\== empty.",
        "draw(B) :- once(setof(Cell, at(B, Cell, _), Cells)), Cells = [2|_].",
        "draw(B) :- setof(P-Row, Cell^Column^( at(B, Cell, P), cell_at(Column, Row, Cell) ), [cross-2|_]).",
        "draw(B) :- findall(Cells, setof(Cell, ( at(B, Cell, P) -> true ; P = none ), Cells), [_]), count(B, cross, 2).",
        "draw(B) :- findall(Cs, bagof(C, ( member(C, [1,2]), \\+ at(B, C, _-_) ), Cs), [[1,2]]), at(B, 1, nought).",
        "draw(B) :- phrase(( gap, [P], gap, [P], { P \\== empty } ), B, _).\ngap --> [].\ngap --> [empty], gap.",
        "draw(B) :- phrase(run(N), B, [nought|_]), N > 0.\nrun(N) --> [cross], !, run(M), { N is M + 1 }.\nrun(0) --> \\+ [empty].",
        ":- forall(( between(1, 5, A), B is A + 1, C is -A ), assertz(next(A, B, [a,b], C))).\n\
            draw(B) :- next(A, C, [a|_], D), D < -1, at(B, A, cross), at(B, C, nought).",
        "draw(B) :- group(B, 2, G), G = [_,_|_], \\+ ( member(S, G), neighbour(S, N), at(B, N, empty) ).",
        "draw(B) :- findall(C, at(B, C, cross), [A,_|Cs]), set(B, [6,A|Cs], nought, N), connected(N, nought, top, bottom).",
        "draw(B) :- findall(P, ( neighbour(2, C), at(B, C, P) ), Ps), sort(Ps, [cross, nought]).",
        "draw(B) :- findall(C, at(B, C, cross), Cs), member(A, Cs), member(Z, Cs), Z - A =:= 3.",
        "draw(B) :- findall(C, at(B, C, cross), Cs), two(A, Z), A = 4, Cs == [Z, 5].\ntwo(1, 2).\ntwo(A, Z) :- A = Z.",
        "draw(B) :- findall(C, at(B, C, cross), Cs), member(A, [1|Cs]), A > 4, nth1(I, [0|Cs], A), I > 2.",
        "groups(a, b, c).\ndraw(B) :- groups(a, _, _), count(B, cross, 2).",
    ] {
        let engine = load_text(&format!("{lines}{rule}\n"));
        let expected = engine.perft(4, &go()).unwrap() as u64;
        assert_eq!(engine.compiled_perft(4, &go()), Ok(Some(expected)), "{rule}");
    }
}

#[test]
fn what_a_move_did_is_recalled_only_while_what_it_read_stands() {
    // A mark takes the opponent's to its right, unless the state forbids that, and may not go beneath one of its own.
    let engine = load_text(
        "size(11, 11). game_state(0).
        game_move(B, Taken, P, C, Next, Total) :-
            place(B, C, P, Placed), \\+ ( step(C, 0-1, Above), at(B, Above, P) ), other(P, Q),
            (   Taken < 3, step(C, 1-0, Right), at(B, Right, Q)
            ->  set(Placed, Right, empty, Next), Total is Taken + 1
            ;   Next = Placed, Total = Taken
            ).
        win(B, P) :- in_a_row(B, 6, P).",
    );
    let (mut state, mut position) = (at(&engine, ""), engine.compiled_start().unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..14 {
        let judged = position.judged();
        assert_eq!((&judged.board, &judged.memory, &judged.legal), (&state.board, &state.memory, &state.legal));
        let chosen = *rng.choice(&state.legal[..30]).unwrap();
        position.play_named(chosen).unwrap();
        state = engine.apply(&state, chosen, &go()).unwrap();
    }
}

#[test]
fn a_line_that_goes_on_from_the_last_gets_the_answer_that_it_gets_alone() {
    let (home, lines) = (Home::new(), ["b2", "b2 a1 c3", "b2 a1 c3 a1", "b2 a1 c3 a3", "b2 a2"]);
    let answers = |input: &str| home.run(&["analyse"], input).out;
    let together = answers(&lines.join("\n"));
    assert_eq!(together, lines.map(answers).concat());
    assert_says(&together, &["move 4"]);
}
