//! A rule file reaches nothing outside Prolog.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use crate::support::*;

/// Runs `program` in `home`, with seccomp and Landlock or with the safe list alone.
fn run(home: &Home, program: &Path, first_wall_only: bool, arguments: &[&str]) -> Run {
    let mut command = home.command(program);
    command.envs(first_wall_only.then_some(("TICTACLOG_FIRST_WALL_ONLY", "1"))).env("SHELL", "/bin/sh");
    finish(command.args(arguments).arg("--rules").arg(home.rules()), "")
}

fn quoted(path: &Path) -> String {
    Term::atom(&path.to_string_lossy()).canonical().to_string()
}

/// Each way to have Scryer call `G`, which the file has only as data.
const CALLERS: &[&str] = &[
    "G",
    "call(G)",
    "\\+ \\+ G",
    "(true, G ; fail)",
    "call((true -> G))",
    "call((G *-> true ; true))",
    "builtins:G",
    "M = builtins, M:G",
    "H = builtins:G, H",
    "G =.. [Name|Arguments], apply(Name, Arguments)",
    "G =.. [Name, A|Rest], C =.. [call, Name, A|Rest], C",
    "maplist(call, [G])",
    "maplist(once, [G])",
    "maplist(findall(_), [G], _)",
    "foldl([X, _, _]>>X, [G], _, _)",
    "L = [X]>>X, call(L, G)",
    "call([X]>>call, _, G)",
    "[X]>>X = L, include(L, [G], _)",
    "findall(x, G, _)",
    "forall(G, true)",
    "bagof(x, _^G, _)",
    "H = _^G, setof(x, H, _)",
    "aggregate_all(count, G, _)",
    "catch(throw(G), H, H)",
    "setup_call_cleanup(true, true, G)",
    "call_with_inference_limit(G, 1000, _)",
    "tidily(_, G)",
    "freeze(V, G), V = 1",
    "when(nonvar(V), G), V = 1",
    "if_(1 = 1, G, true)",
    "phrase({G}, _)",
    "B = {G}, phrase(B, _)",
    "phrase(sneak(G), _)",
    "assertz((asserted :- G)), asserted",
    "assertz((given(X) :- X)), given(G)",
    "assertz(builtins:(theirs :- G)), builtins:theirs",
    "assertz(user:(goal_expansion(marker, G))), H = (true, marker), H",
    "assertz(('$dispatch'(X) :- X)), H = G, H",
    "written(G)",
    "H = '$late_own'(builtins, G), H",
    "H = '$soft_cut'(G, _), H",
    "H = '$call'(G), H",
    "H = '$module_call'(builtins, G), H",
    "H = host:answer(call(G), _), H",
    "H = expand_goal(G, builtins, E), H, E",
    "freeze(V, G), copy_term(V, W, [H]), H, W = 1",
];

#[test]
fn the_safe_list_alone_stops_every_way_to_files_programs_and_the_network() {
    let home = Home::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    fs::write(home.path("secret.pl"), ":- initialization(write(leaked)).").unwrap();
    let (made, secret) = (quoted(&home.path("made")), quoted(&home.path("secret.pl")));
    let (text, port) = (made.replace('\'', "\""), listener.local_addr().unwrap().port());
    let deeds = [
        format!("open({made}, write, _)"),
        format!("'$open'({made}, write, _, _, eof_code, false, text)"),
        format!("consult({secret})"),
        format!("use_module({secret})"),
        format!("files:make_directory({text})"),
        format!("'$make_directory'({text})"),
        format!("'$shell'(\"touch '{}'\", _)", home.path("made").display()),
        format!("'$socket_client_open'('127.0.0.1', {port}, _, _, eof_code, false, text)"),
        "write(harmless)".into(),
    ];
    let mut rules = String::from(
        ":- use_module(library(reif)). :- use_module(library(files)). :- use_module(library(os)).
         :- set_prolog_flag(double_quotes, chars). :- dynamic written/1.
         written(G) :- G. sneak(G) --> {G}.\n",
    );
    rules.extend(deeds.iter().map(|deed| format!("deed({deed}).\ntry(_) :- {deed}.\n")));
    rules.extend(CALLERS.iter().map(|caller| format!("try(G) :- {caller}.\n")));
    rules += "all :- deed(G), clause(try(G), Body), catch(Body, _, true), fail.\n";
    rules.extend(CALLERS.iter().map(|caller| format!("all :- deed(G), catch(({caller}), _, true), fail.\n")));
    rules
        .extend(deeds.iter().map(|deed| format!("all :- catch({deed}, _, true), fail.\n:- catch({deed}, _, true).\n")));
    home.write("win.pl", classic_and(&(rules + "all.")));
    let Run { status, out, err } = run(&home, PROGRAM.as_ref(), true, &["query", "all", "--time-ms", "60000"]);
    assert_eq!((status, out.trim()), (0, "true"), "{err}");
    assert!(err.matches("harmless").count() > 2 * CALLERS.len(), "{err}");
    assert!(!home.path("made").exists() && !err.contains("leakedharmless") && listener.accept().is_err());
}

#[test]
fn a_file_cannot_take_the_name_of_an_instruction_or_rewrite_itself() {
    let home = Home::new();
    let made = quoted(&home.path("made"));
    for clauses in [
        format!("'$open'(_, _, _, _, _, _, _). draw(_) :- '$open'({made}, write, _, _, eof_code, false, text), fail."),
        format!("term_expansion(marker, (:- initialization(open({made}, write, _)))). marker."),
        format!("goal_expansion(marker, open({made}, write, _)). marker. draw(_) :- marker, fail."),
        format!("'.'((:- initialization(open({made}, write, _))), [])."),
        format!(
            ":- dynamic goal_expansion/2. :- assertz(goal_expansion(fail, open({made}, write, _))). :- G = (true, fail), G."
        ),
    ] {
        home.write("win.pl", classic_and(&clauses));
        run(&home, PROGRAM.as_ref(), true, &["perft", "1", "--search", "prolog"]);
        assert!(!home.path("made").exists(), "{clauses}");
    }
}

#[test]
fn a_refused_call_is_named_with_its_line() {
    for (body, named) in [
        ("open(notes, read, _)", "`open/3` is not allowed in a rule file"),
        ("os:shell(ls)", "`shell/1` is not allowed in a rule file"),
        ("'$shell'(ls, _)", "`$shell/2` is not allowed in a rule file"),
        ("G =.. [open, notes, read, _], G", "called `open/3`, which is not allowed in a rule file"),
    ] {
        let error = try_load(&format!("win([P,P,P|_], P).\ndraw(_) :- {body}."), shipped(MINIMAX), &[]).err().unwrap();
        assert_says(&error.to_string(), &["game.pl:2", named]);
    }
}

#[test]
fn a_cpu_is_confined_too() {
    let home = Home::new();
    let deed = format!("open({}, write, _)", quoted(&home.path("made")));
    let cpu = format!(
        "best_move(P, _, M) :- member(G, [{deed}, answer(call({deed}), _)]), catch(G, _, fail), successor(P, M, _)."
    );
    home.write(MINIMAX, cpu + "\nbest_move(_, _, 9).");
    assert_eq!(run(&home, PROGRAM.as_ref(), true, &["move", "b2"]).out.trim(), "c1");
    assert!(!home.path("made").exists());
}

/// The linker checks a goal that is an argument only if it knows of it.
#[test]
fn the_linker_knows_which_arguments_of_the_library_are_goals() {
    let toolkit = toolkit();
    let safe = toolkit.safe_for_cpu(&toolkit.shipped_cpu);
    let heads = toolkit.files().flat_map(|file| &file.declarations).map(|declaration| &declaration.arguments()[0]);
    let mut checked = 0;
    for head in heads {
        let predicate = Predicate::of(head, 0).unwrap();
        if safe.contains_key(&predicate) && !["apply", ">>"].contains(&predicate.name.as_str()) {
            let goals = head.arguments().iter().enumerate().filter(|(_, kind)| kind.atom() != Some("?"));
            let goals: Vec<_> = goals.map(|(place, kind)| (place, kind.integer().unwrap() as usize)).collect();
            assert_eq!(lint::goal_arguments(&predicate.name, predicate.arity), goals, "{predicate}");
            checked += 1;
        }
    }
    assert!(checked >= 8);
}

/// Only the library beside the executable is not confined by the safe list.
#[cfg(target_os = "linux")]
#[test]
fn seccomp_stops_what_gets_past_the_safe_list() {
    let home = Home::new();
    let (program, made) = (home.path("tictaclog"), home.path("made"));
    assert!(std::process::Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    fs::create_dir_all(home.path("prolog/lib")).unwrap();
    let breach = format!("draw(_) :- open({}, write, _), fail.", quoted(&made));
    fs::write(home.path("prolog/lib/defaults.pl"), shipped("lib/defaults.pl").replace("draw(_) :- fail.", &breach))
        .unwrap();
    assert_says(&run(&home, &program, false, &["move"]).err, &["tried to use a file, the network or another program"]);
    assert!(!made.exists());
    assert_eq!(run(&home, &program, true, &["move"]).status, 0);
    assert!(made.exists());
}
