//! Rules that go wrong while they run.

use crate::support::*;

fn error_of<T>(result: Result<T>) -> String {
    result.err().expect("an error").to_string()
}

#[test]
fn each_broken_sample_gets_its_message() {
    for (name, parts) in [
        ("no-full-stop", &["game.pl:2", "a full stop is missing"][..]),
        ("misspelt-call", &["game.pl:3", "`rwo/2` is not defined", "did you mean `row/2`?"]),
        ("swapped-arguments", &["game.pl:1", "`win/2` takes the board first"]),
        ("one-letter-marks", &["game.pl:1", "the marks are `cross` and `nought`"]),
        ("pattern-of-wrong-size", &["game.pl:3", "9 cells, but the board has 16"]),
        ("endless-recursion", &["game.pl:1", "`win/2` did not finish", ".../.../..."]),
        ("halts", &["game.pl:1", "`win/2` called `halt`"]),
        ("move-gives-no-board", &["game.pl:3", "`move/4` gave `done` where a board was expected"]),
    ] {
        assert_says(&error_of(try_load(&fixture(&format!("broken/{name}.pl")), shipped(MINIMAX), &[])), parts);
    }
}

#[test]
fn a_fault_deep_in_a_search_names_the_rule_and_the_board_and_the_engine_goes_on() {
    for (body, deed) in [
        ("repeat, fail", "did not finish"),
        ("length(L, 200000000), L = []", "did not finish"),
        ("throw(oops([x,o|foo]))", "threw `oops([x,o|foo])`"),
        ("X = f(X), throw(X)", "threw"),
        ("_ is _ + 1", "used a variable that has no value yet"),
        ("halt(3)", "called `halt`"),
    ] {
        let engine = load_text(&classic_and(&format!("draw([cross,nought,cross,_,_,_,_,_,_]) :- {body}.")));
        let error = error_of(engine.best_move(&at(&engine, "a3 b3"), unhurried(Level::Max, 1), &go()));
        assert_says(&error, &["game.pl:", &format!("`draw/1` {deed}"), "on the board xox/"]);
        assert_eq!(at(&engine, "b2").legal.len(), 8);
    }
}

#[test]
fn answers_of_the_wrong_shape_say_what_was_expected_and_what_came() {
    for (clauses, parts) in [
        ("size(40, 3).", &["`size/2`", "size(40,3)", "26 by 26"][..]),
        ("size(three, 3).", &["`size/2`", "`three` where a whole number"]),
        ("move(B, P, 1-2, N) :- place(B, 1, P, N).", &["`move/4`", "`1-2` where a move"]),
        ("move(B, P, 12, N) :- place(B, 1, P, N).", &["`move/4`", "`12` where a cell from 1 to 9"]),
        ("move(B, _, C, N) :- member(M, [cross1]), place(B, C, M, N).", &["`move/4`", "cross1", "a board of `cross`"]),
        ("move([_|Cells], _, 1, Cells).", &["`move/4`", "of 9 cells, not 8"]),
        ("evaluate(_, _, good).", &["`evaluate/3`", "`good` where a number"]),
        ("evaluate(_, _, _) :- fail.", &["`evaluate/3`", "failed"]),
    ] {
        let result = try_load(&format!("win([P,P,P|_], P).\n{clauses}"), shipped(MINIMAX), &[]);
        let result = result.and_then(|engine| engine.best_move(&at(&engine, ""), unhurried(Level::Plies(1), 1), &go()));
        assert_says(&error_of(result), parts);
    }
}

#[test]
fn a_broken_cpu_is_blamed_and_spoils_no_game_between_people() {
    for (cpu, deed) in [
        ("best_move(_, _, 99).", "`99` where a cell"),
        ("best_move(_, _, 5).", "`5` where a legal move"),
        ("best_move(_, _, _) :- fail.", "failed"),
        ("best_move(P, L, M) :- best_move(P, L, M).", "did not finish"),
    ] {
        let engine = try_load(shipped("win.pl"), cpu, &[]).unwrap();
        let limits = Limits { time: std::time::Duration::from_millis(50), ..unhurried(Level::Max, 1) };
        assert_says(
            &error_of(engine.best_move(&at(&engine, "b2"), limits, &go())),
            &["minimax.pl:1", "`best_move/3`", deed],
        );
        assert_eq!(at(&engine, "a1 a2 b1 b2 c1").outcome, Outcome::Won(Side::Cross));
    }
}

#[test]
fn a_flood_of_output_is_cut() {
    let engine = load_text(&classic_and("draw(_) :- forall(between(1, 3000, N), (write(line(N)), nl)), fail."));
    let output = engine.take_output();
    assert!(output.starts_with("line(1)\n") && output.ends_with("was cut]\n") && output.len() < 17_000);
}

#[test]
fn a_rule_that_reads_input_does_not_spoil_the_clock() {
    let engine = load_text(&classic_and("draw(_) :- catch(get_char(_), _, true), fail."));
    assert_eq!(best(&engine, "a3", 1), "b2");
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::io::Write;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_worker_has_a_memory_cap_and_is_replaced_when_killed() {
        let engine = load("classic", &[]);
        let worker = engine.worker_id().unwrap();
        let limits = std::fs::read_to_string(format!("/proc/{worker}/limits")).unwrap();
        assert_says(limits.lines().find(|line| line.contains("address space")).unwrap(), &["1073741824"]);
        assert!(Command::new("sh").args(["-c", &format!("kill -9 {worker}")]).status().unwrap().success());
        assert_eq!(at(&engine, "b2").legal.len(), 8);
    }

    #[test]
    fn a_search_whose_worker_is_suspended_or_killed_is_done_again() {
        let slow = "best_move(P, _, M) :- repeat, time_is_up, !, successor(P, M, _).";
        let engine = try_load(shipped("win.pl"), slow, &[]).unwrap();
        for signal in ["STOP", "KILL"] {
            let state = at(&engine, "a3");
            engine.warm_up_cpu(&go()).unwrap();
            let worker = engine.worker_id().unwrap();
            let is_searching = || std::fs::read_to_string(format!("/proc/{worker}/stat")).unwrap().contains(") R ");
            let limits = Limits { time: std::time::Duration::from_secs(2), ..unhurried(Level::Max, 1) };
            std::thread::scope(|scope| {
                let search = scope.spawn(|| engine.best_move(&state, limits, &go()));
                wait_until("the search", is_searching);
                assert!(
                    Command::new("sh").args(["-c", &format!("kill -{signal} {worker}")]).status().unwrap().success()
                );
                assert_eq!(search.join().unwrap().unwrap().0.to_string(), "b3");
            });
        }
    }

    #[test]
    fn a_busy_worker_ends_when_the_app_is_killed() {
        let home = Home::new();
        let mut app = home.command(PROGRAM).args(["query", "--time-ms", "600000", "repeat, fail"]).spawn().unwrap();
        app.stdin.take().unwrap().flush().unwrap();
        let stat = |id: &str| std::fs::read_to_string(format!("/proc/{id}/stat")).ok();
        let field = |id: &str, place: usize| Some(stat(id)?.rsplit_once(") ")?.1.split(' ').nth(place)?.to_owned());
        let mut worker = None;
        wait_until("a worker that loops", || {
            let ids =
                std::fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().into_string().ok());
            let mut children = ids.filter(|id| field(id, 1) == Some(app.id().to_string()));
            worker = children.find(|id| field(id, 11).is_some_and(|ticks| ticks.parse::<u32>().unwrap() > 120));
            worker.is_some()
        });
        app.kill().unwrap();
        app.wait().unwrap();
        wait_until("the worker to end", || field(worker.as_ref().unwrap(), 0).is_none_or(|state| state == "Z"));
    }
}
