//! "Proved" means proved, whatever the rule file or an edited `minimax.pl` does.

use crate::support::*;

#[test]
fn whether_a_clause_runs_backwards_is_decided_from_the_clause() {
    let cause = |rules: &str| {
        let file = RuleFile::parse(source("game.pl", rules));
        lint::impurity(&file).map(|goal| rules[goal.span.clone()].to_owned())
    };
    for (rules, goal) in [
        ("win(B, P) :- X = Y, nth1(1, B, X), Y \\== P.", "Y \\== P"),
        ("win(B, P) :- same(X, Y), nth1(1, B, X), Y \\= P. same(A, A).", "Y \\= P"),
        ("win(B, P) :- mid(B, M), atom(M), M = P. mid([_,M|_], M).", "atom(M)"),
        ("win(B, P) :- top(B, P). top([P|_], P) :- !. top([_,P|_], P).", "!"),
        ("win(B, P) :- memberchk(P, B).", "memberchk(P, B)"),
        ("win(B, P) :- once(in_a_row(B, 3, P)).", "once(in_a_row(B, 3, P))"),
        ("win([A,B|_], P) :- maplist(==(P), [A,B]).", "==(P)"),
        ("win([A,B|_], P) :- maplist([M]>>(M == cross), [A,B]), P = cross.", "(M == cross)"),
        ("win([A|_], P) :- ( X = A ; X = P ), X == P.", "X == P"),
        ("win([A,B|_], P) :- freeze(A, B == P), A = P.", "freeze(A, B == P)"),
        (":- dynamic top/2. :- assertz(top([P|_], P)). win(B, P) :- top(B, P).", "top(B, P)"),
        ("win(B, P) :- G = (B = [P|_]), call(G).", "G"),
    ] {
        assert_eq!(cause(rules).as_deref(), Some(goal), "{rules}");
    }
    for pure in [
        "win(B, P) :- other(P, O), O \\== P, in_a_row(B, 3, P, X, _), dif(X, O).",
        "win(B, P) :- nth1(I, B, P), I mod 3 =:= 1, \\+ I = 4, J is I + 1, nth1(J, B, P).",
        "win(B, P) :- findall(I, between(1, 3, I), Is), maplist(holds(B, P), Is). holds(B, P, I) :- nth1(I, B, P).",
        "win(B, P) :- line(L), all(L, B, P). line([1,2]). all([], _, _) :- !. all([I|Is], B, P) :- nth1(I, B, P), all(Is, B, P).",
    ] {
        assert_eq!(cause(pure), None, "{pure}");
    }
}

#[test]
fn a_condition_far_from_its_pattern_proves_no_false_win() {
    let cpu = Cpu::new(load_text(&fixture("misjudged/far-condition.pl")));
    let state = at(&cpu.engine, "a1 h8 a15 c4 o1 k3");
    let (values, _) = cpu.move_values(&state, None, unhurried(Level::Plies(1), 1), &go()).unwrap();
    assert!(values.iter().all(|(_, value)| !value.is_proved()));
}

#[test]
fn rules_with_a_memory_prove_nothing() {
    let engine = load_text(&classic_and(":- dynamic seen/1. draw(B) :- assertz(seen(B)), seen([])."));
    assert!(values(&engine, "a1 a2 b1 b2").iter().all(|(_, value)| !value.is_proved()));
}

#[test]
fn a_memory_is_seen_however_its_goal_is_reached() {
    let has_memory = |more: &str| {
        let rules = format!(":- dynamic seen/1.\nwin(_, _) :- seen([]).\n{more}");
        lint::memory(&RuleFile::parse(source("game.pl", &rules))).is_some()
    };
    for more in [
        "draw(B) :- G = assertz(seen(B)), call(G).",
        "draw(B) :- call(assertz, seen(B)).",
        "draw(B) :- maplist(assertz, [seen(B)]).",
        "draw(B) :- G =.. [assertz, seen(B)], G.",
        "draw(B) :- apply(note, [B]). note(B) :- assertz(seen(B)).",
        "draw(B) :- job(G), call(G, B). job(note). note(B) :- assertz(seen(B)).",
        "draw(B) :- atom_concat(as, sertz, Name), call(Name, seen(B)).",
        "draw(B) :- maplist(call, [assertz(seen(B))]).",
        ":- dynamic note/1. :- assertz((note(B) :- assertz(seen(B)))). draw(B) :- note(B).",
        ":- dynamic job/1. :- set_up. set_up :- assertz(job(assertz(seen([])))). draw(_) :- job(G), call(G).",
        "evaluate(B, _, 0) :- assertz(seen(B)).",
        ":- random_member(X, [[], 1]), assertz(seen(X)).",
        "draw(_) :- call(random_between(1, 6), 6).",
    ] {
        assert!(has_memory(more), "{more}");
    }
    for more in [
        ":- assertz(seen(1)).",
        ":- forall(member(X, [1, 2]), assertz(seen(X))). draw(B) :- G = member(cross), call(G, B).",
        "draw(B) :- G = member(cross), call(G, B).",
        "draw(B) :- member((X, Y), B), atom_concat(X, Y, _).",
        "evaluate(_, _, Score) :- random_between(1, 6, Score).",
        "unused :- assertz(seen(1)). draw(B) :- G = member(cross), call(G, B).",
    ] {
        assert!(!has_memory(more), "{more}");
    }
}

#[test]
fn the_compiled_search_proves_nothing_about_rules_with_a_memory() {
    let rules = "size(4, 3). win(B, P) :- in_a_row(B, 3, P).
        draw(B) :- count(B, nought, 12). game_prompt(_, _, _, \"Luck\") :- G = maybe, call(G).";
    let cpu = Cpu::new(load_text(rules));
    assert_eq!(cpu.search(None), SearchKind::Compiled);
    let (values, _) =
        cpu.move_values(&at(&cpu.engine, "a1 a2 b1 b2"), None, unhurried(Level::Plies(1), 1), &go()).unwrap();
    assert_eq!(values[0].0.to_string(), "c1");
    assert!(values.iter().all(|(_, value)| !value.is_proved()), "{values:?}");
}

#[test]
fn an_edited_cpu_is_held_against_the_shipped_one() {
    let (home, wrong) = (Home::new(), shipped(MINIMAX).replace("-Reply", "Reply"));
    let engine = try_load(shipped("win.pl"), &wrong, &[]).unwrap();
    assert_eq!(values(&engine, "").iter().filter(|(_, value)| *value == Value::Draw).count(), 9);
    home.write(MINIMAX, wrong);
    let run = home.run(&["check"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["`move_values/3` says that", "on the board", "but it"]);
    home.write(MINIMAX, format!("{}\nharmless.", shipped(MINIMAX)));
    assert_eq!(home.run(&["check"], "").err, "");
}

#[test]
fn a_board_that_no_game_reaches_gets_a_remark() {
    let home = Home::new();
    let run = home.run(&["analyse", "xxx/ooo/...", "xx./.../...", "xxx/oo./...", "x../.../..."], "");
    assert_eq!(run.err.lines().count(), 2, "{}", run.err);
    assert_says(&run.err, &["no game reaches xxx/ooo/...: the game was over", "equal turns"]);
}

#[test]
fn a_solve_that_is_cut_short_keeps_its_proofs() {
    let cpu = Cpu::new(load("mnk", &[]));
    let state = at(&cpu.engine, "b2");
    let limits = Limits { positions: Some(100_000), ..unhurried(Level::Max, 1) };
    let (values, _) = cpu.move_values(&state, None, limits, &go()).unwrap();
    assert_eq!(values[0].1, Value::Draw, "{values:?}");
    assert!(values.iter().all(|(_, value)| value.plies().is_none()));
}
