//! Rules that take long: those that finish, and those that loop.

use std::sync::Arc;

use crate::support::*;

/// Takes two seconds on any machine, and cannot be shown to loop.
const SLOW: &str = "dawdle :- sleep(2).";

fn refusal(clauses: &str) -> String {
    try_load(&format!("win([P,P,P|_], P).\n{clauses}"), shipped(MINIMAX), &[]).err().expect(clauses).to_string()
}

#[test]
fn a_loop_is_named_at_its_clause() {
    for (clauses, said) in [
        (
            "win(_, P) :- spin(P).\nspin(none).\nspin(P) :- spin(P).",
            "game.pl:4: `win/2` did not finish, because this clause of `spin/1` loops, on the board .../.../...",
        ),
        (
            "draw(B) :- catch(maplist(path(1), B), _, fail).\npath(N, Goal) :- next(N, M), path(M, Goal), N > 0.\nnext(N, M) :- M is N mod 7 + 1.",
            "game.pl:3: `draw/1` did not finish, because this clause of `path/2` loops",
        ),
        ("draw(B) :- phrase(row, B).\nrow --> row, [empty].", "1 GiB of memory; it was busy in this clause of `row/2`"),
        (
            ":- spin.\nspin :- spin.",
            "game.pl:3: the directive on line 2 did not finish, because this clause of `spin/0` loops",
        ),
    ] {
        assert_says(&refusal(clauses), &[said]);
    }
}

#[test]
fn a_slow_rule_finishes_and_is_not_taken_for_the_loops_that_it_resembles() {
    // Each of these comes back to a clause with the same values, and still ends.
    let rules = format!(
        "draw([cross|_]) :- peano(N), N = s(s(s(_))), !, assertz(left(1)), assertz(left(2)), drain, dawdle.
        :- dynamic left/1.
        peano(0). peano(s(N)) :- peano(N).
        drain :- ( retract(left(_)) -> drain ; true ).
        {SLOW}"
    );
    let home = Home::new();
    home.write("win.pl", classic_and(&rules));
    let run = home.run(&["why", "a3"], "");
    assert_says(&run.out, &["draw"]);
    assert_says(&run.err, &["is taking long", "Ctrl+C"]);
}

#[test]
fn a_slow_directive_and_a_slow_rule_in_a_search_finish() {
    assert_eq!(at(&load_text(&classic_and(&format!(":- dawdle.\n{SLOW}"))), "b2").legal.len(), 8);

    let cpu = "best_move(P, _, M) :- successor(P, M, Next), result(Next, draw), !.";
    let engine = try_load(&classic_and(&format!("draw([_,cross|_]) :- dawdle.\n{SLOW}")), cpu, &[]).unwrap();
    let limits = Limits { time: std::time::Duration::from_millis(10), ..unhurried(Level::Max, 1) };
    assert_eq!(engine.best_move(&at(&engine, ""), limits, &go()).unwrap().0.to_string(), "b3");
}

struct Check(RuleSet);

impl Task for Check {
    type Reply = Vec<Finding>;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Vec<Finding>> {
        Ok(check::check(self.0, None, &Options::new(), check::GAMES, 1, cancel)?.findings)
    }
}

#[test]
fn a_rule_that_runs_on_is_shown_and_stopped_once_and_its_clause_is_named() {
    let rules = "win([P,P,P|_], P).\ndraw([_,_,cross|_]) :- count(1).\n\
        count(N) :- next(N, M), count(M).\nnext(N, M) :- sleep(0.002), M is N + 1.\n\
        game_example([c3], draw).\ngame_example([c3, a1], illegal).";
    let mut job = Some(Job::spawn(&(Arc::new(|| ()) as Waker), Check(files(rules, shipped(MINIMAX)))));
    wait_until("the notice", || slow::longest().is_some());
    assert_eq!(slow::longest().unwrap().0, "game.pl:3");
    slow::stop();
    let mut found = None;
    wait_until("the check", || {
        found = Job::finish(&mut job);
        found.is_some()
    });
    let said = found.unwrap().unwrap()[0].to_string();
    assert_says(&said, &["game.pl:3: `draw/1` was stopped; it was busy in this clause of `count/1`"]);
}

#[test]
fn go_is_scored_after_two_passes() {
    let engine = try_load(&fixture("natural/go.pl"), shipped(MINIMAX), &[("side", 9)]).unwrap();
    let state = at(&engine, "d4 pass pass");
    assert_eq!(state.outcome, Outcome::Won(Side::Cross));
    assert_eq!(engine.commentary(&state, &go()).unwrap().scores, [Some("81".into()), Some("7.5".into())]);
}
