//! Prolog as people who learnt SWI-Prolog write it.

use std::time::Duration;

use crate::support::*;

fn ask(engine: &Engine, goal: &str) -> Answers {
    engine.query(goal, &at(engine, "b2"), 3, Duration::from_secs(60), &go()).unwrap()
}

/// Each line of the fixture is a goal, a tab, and what SWI-Prolog 9 gives for the list of its `X`s.
#[test]
fn the_swi_predicates_give_swi_prologs_answers() {
    let cases = fixture("swi-answers.tsv");
    let clauses = cases.lines().zip(0..).map(|(line, number)| {
        let (goal, expected) = line.split_once('\t').unwrap();
        format!("case({number}, Found, {expected}) :- findall(X, ({goal}), Found).\n")
    });
    let engine = load_text(&classic_and(&clauses.collect::<String>()));
    let answers = ask(
        &engine,
        "findall(N-F-E, case(N, F, E), _All), length(_All, Cases), findall(N-F, (member(N-F-E, _All), F \\=@= E), Wrong)",
    );
    assert_eq!(answers.error, None);
    assert_eq!(
        answers.bindings[0],
        [("Cases".into(), Term::Integer(cases.lines().count() as i64)), ("Wrong".into(), Term::List(vec![]))]
    );
}

#[test]
fn ordinary_files_work_and_their_names_reach_no_further() {
    for habit in [
        ":- use_module(library(lists)). :- use_module(library(apply)). :- use_module(library(aggregate)).",
        ":- module(mine, [win/2]). :- discontiguous win/2. :- set_prolog_flag(double_quotes, codes).",
        ":- dynamic a/1, b/2. :- assert(a(1)). draw(_) :- a(2) ; b(_, _).",
        "member(_, _) :- fail. append(_, _, _) :- fail. length(_, 0). between(_, _, _) :- fail.",
        "other(cross, cross). place(_, _, _, _) :- fail. score(_,_,_,_,_,_). result(_, won). successor(_, _, _).",
        "writeln(_). transpose(a, b). format(_, _). load(_). error(_, _). tame(_, _). best_move(_, _, 1).",
        ":- op(700, xfx, aa), op(700, xfx, bb). :- dynamic(s/1), dynamic(u/1). draw(_) :- s(1 aa 2) ; u(1 bb 2).",
        "t([x,_]). draw(_) :- t(L), ground(L). draw(_) :- I is -1, nth0(I, [_], _). end_of_file. not ( read",
        "a(\"a\"). :- set_prolog_flag(double_quotes, codes). draw(_) :- a(\"a\") ; \"a\" \\= [97].",
        ":- op(700, xfx, beats). cross beats nought. draw(_) :- nought beats cross.",
        "greeting --> [hello], name. name --> [world]. draw(_) :- \\+ phrase(greeting, [hello, world]).",
        ":- write(hello), nl. draw(_) :- format('~w~n', hi), print(1), fail.",
        ":- use_module(library(clpfd)). draw(_) :- X #= 1 + 1, X = 3.",
        "two(B, B) :- member(_, [1]), M = 2, _ is M. draw(B) :- \\+ two(B, _).",
        "both(X) :- member(X, [1, 2]), ( member(_, [1]), ! -> true ; true ). draw(_) :- \\+ findall(X, both(X), [_, _]).",
        "free(D) :- ( copy_term(C, 1) ; fail ), C = D, atom(a), !. draw(_) :- free(D), nonvar(D).",
        "draw(_) :- nb_setval(size, 1), nb_setval(ways, 2), fail.",
    ] {
        let engine = load_text(&classic_and(habit));
        assert_eq!(engine.perft(3, &go()).unwrap(), 504, "{habit}");
        assert_eq!(best(&engine, "a3 b2 b3", 1), "c3", "{habit}");
    }
}

#[test]
fn a_files_own_helper_wins_inside_it() {
    let engine = load_text("member(X, [X|_]).\nwin(Board, Player) :- member(Player, Board).");
    assert_eq!(at(&engine, "b2").outcome, Outcome::Ongoing);
    assert_eq!(at(&engine, "a3").outcome, Outcome::Won(Side::Cross));
}

#[test]
fn a_query_sees_the_position_and_changes_nothing() {
    let engine = load_text(&classic_and(":- dynamic over/0. draw(_) :- over."));
    let answers = ask(&engine, "?- assertz(over), write(Player), move(Board, Player, Move, _Next).");
    assert_eq!((answers.output.as_str(), answers.has_more), ("nought", true));
    assert_eq!(answers.bindings, [1, 2, 3].map(|cell| vec![("Move".to_owned(), Term::Integer(cell))]));
    assert_eq!(at(&engine, "b2").outcome, Outcome::Ongoing);
}

#[test]
fn awkward_answers_and_errors_of_a_query_are_shown() {
    let engine = load("classic", &[]);
    for (goal, shown) in [
        ("X = [x,o|foo]", "[x,o|foo]"),
        ("X = f(X)", "f(f(f("),
        ("numlist(1, 100000, X)", "|...]"),
        ("X is 2^200", "16069"),
        ("X = 'a b'-1.5", "'a b'-1.5"),
    ] {
        assert_says(&ask(&engine, goal).bindings[0][0].1.to_string(), &[shown]);
    }
    let late = ask(&engine, "member(X, [1, 0]), Y is 1 // X");
    assert_eq!((late.bindings.len(), late.error.as_deref()), (1, Some("the query divided by zero")));
    assert_says(&ask(&engine, "halt").error.unwrap(), &["called `halt`"]);
    assert_says(&ask(&engine, "wni(_, _)").error.unwrap(), &["`wni/2`, which is not defined"]);
    assert_says(
        &engine.query("win(", &at(&engine, ""), 1, Duration::from_secs(9), &go()).unwrap_err().to_string(),
        &["query:1"],
    );
}

#[test]
fn what_would_differ_from_swi_prolog_is_refused_with_its_line_and_fix() {
    let toolkit = toolkit();
    let wide = format!("h({}).", ["a"; 255].join(","));
    let long = format!("h([{}]).", vec!["1"; 200_000].join(","));
    for (text, fix) in [
        ("draw(_) :- member(x, \"xo\").", "string_chars/2"),
        ("row(\"x.o\"). draw(_) :- row(R), nth1(1, R, x).", "double_quotes, chars"),
        ("draw(B) :- setarg(1, B, b).", "build a new term"),
        ("draw(_) :- char_type(a, to_lower(_)).", "downcase_atom/2"),
        ("draw(B) :- B = (a | b).", "write `;`"),
        ("draw(B) :- B = '[|]'(a, []).", "[Head|Tail]"),
        ("draw(B) :- B == '[]'.", "write []"),
        ("draw(_) :- 1 < inf.", "large number"),
        ("evaluate(_, _, S) :- S is random(3).", "random_between"),
        (
            ":- use_module(library(yall)), use_module(library(apply)). draw(S) :- maplist([X]>>(X = S), [1]).",
            "[Shared]/",
        ),
        (":- table path/2.", "connected/4"),
        (":- set_prolog_flag(occurs_check, true).", "remove the directive"),
        (":- dynamic n/1. :- retractall(n(_)). n(1). draw(_) :- n(1).", "initialization(Goal)"),
        (":- dynamic n/1. :- assertz(n(1)), read(_). draw(_) :- n(1).", "a directive of its own"),
        ("game_piece(o, ring, red).", "another name"),
        ("draw(_) :- 1 < cot(3).", "lists the functions"),
        ("term_expansion(a, b).", "write out the clauses"),
        (":- include(other).", "a game is one file"),
        (":- if(true).", "remove the directive"),
        ("a, [x] --> [y].", "phrase(b, S0, S)"),
        ("a => true.", "Head :- !, Body"),
        (&wide, "use a list"),
        (&long, "several facts"),
    ] {
        let findings = toolkit.check_game(source("game.pl", &format!("win([P,P,P|_], P).\n{text}\n"))).findings;
        let found = findings.iter().find(|finding| finding.help.as_ref().is_some_and(|help| help.contains(fix)));
        assert_eq!(found.filter(|finding| finding.is_error()).and_then(Finding::line), Some(2), "{fix}");
    }
}

#[test]
fn the_referee_orders_fractions_and_letters_as_swi_prolog_does() {
    for (name, board) in [("whole-and-fraction", "oox/oox/xxx"), ("one-letter-lists", "xxo/xxo/xoo")] {
        let engine = load_text(&fixture(&format!("wrong/{name}.pl")));
        assert_eq!(at(&engine, board).outcome, Outcome::Won(Side::Cross), "{name}");
    }
}

#[test]
fn a_clause_is_found_by_a_number_that_comes_from_a_bitboard() {
    let engine = load_text(&classic_and("bit(0, off). bit(1, on). bit(1152921504606846976, high). bit(none, no)."));
    for (sum, name) in [("M >> 60 /\\ 1", "on"), ("M mod 2", "off"), ("M - M", "off"), ("M / M", "on"), ("M", "high")] {
        let answers = ask(&engine, &format!("M is 1 << 60, N is {sum}, bit(N, Name)"));
        assert_eq!(answers.bindings.first().map(|found| &found[2].1), Some(&Term::atom(name)), "{sum}");
    }
}

#[test]
fn letters_that_a_fact_translates_are_no_stray_marks() {
    let rules = "own(cross, x). own(nought, o). own(empty, e). line([x,x,x|_], cross).
                 win(B, P) :- maplist(own, B, L), line(L, P).";
    assert_eq!(toolkit().check_game(source("game.pl", rules)).findings, []);
}

#[test]
fn letters_and_strings_in_a_state_come_back_as_they_were() {
    let engine = load_text(
        "game_state([x]-\"a\").
         game_move(B, L-S, P, C, N, [o|L]-T) :- place(B, C, P, N), string_concat(S, b, T).
         game_result(_, L-S, _, nought) :- [o,o] @< L, L @< [o,x], S == \"abb\".",
    );
    assert_eq!(
        [at(&engine, "a1").outcome, at(&engine, "a1 a2").outcome],
        [Outcome::Ongoing, Outcome::Won(Side::Nought)]
    );
}

#[test]
fn a_file_sees_its_own_clauses_and_runs_its_initialization_last() {
    let engine = load_text(&classic_and(
        ":- dynamic step/1. step(first). :- initialization(assertz(step(last))). :- assertz(step(second)).
         likes([x], A) :- A > 1, \\+ step(A).",
    ));
    let answers = ask(&engine, "findall(S, step(S), Steps), clause(likes(L, 2), Body)");
    let shown: Vec<String> = answers.bindings[0].iter().map(|(_, value)| value.to_string()).collect();
    assert_eq!(shown, ["[first,second,last]", "[x]", "2>1,\\+(step(2))"]);
}

#[test]
fn a_goal_within_two_others_finds_its_predicate_in_a_query_and_in_a_directive() {
    let nested = "findall(L, include(member(a), [[a]], L), [[[a]]]), maplist([X]>>once(member(a, X)), [[a]]), maplist(maplist(own), [[1]])";
    let engine = load_text(&classic_and(&format!("own(1).\n:- {nested}.")));
    assert_eq!(engine.rules().warnings, []);
    let answers = engine.query(nested, &at(&engine, ""), 1, std::time::Duration::from_secs(60), &go()).unwrap();
    assert_eq!((answers.error, answers.bindings.len()), (None, 1));
}
