//! Matches, their openings and statistics, and outside engines.

use std::fs;

use crate::support::*;

/// By another process, so that no thread of this one forks while the file is open.
#[cfg(unix)]
fn write_engine(home: &Home, name: &str, script: &str) {
    let mut shell = home.command("/bin/sh");
    shell.env("PATH", "/bin:/usr/bin").args(["-c", &format!("cat > {name} && chmod +x {name}")]);
    assert_eq!(finish(&mut shell, format!("#!/bin/sh\n{script}\n")).status, 0);
}

#[test]
fn a_match_swaps_sides_and_reports_an_interval() {
    let home = Home::new();
    std::fs::write(home.path("openings"), "a3 b3\r\n\r\nb2 a2\r\n").unwrap();
    let run = home.run(&["match", "max", "compiled", "--openings", "openings"], "");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!(
        lines[..2],
        ["max against compiled: 2 won, 0 drawn, 2 lost", "score 50.0% (95% confidence: 15.0% to 85.0%)"]
    );
    std::fs::write(home.path("openings"), "a3\nb2 b2").unwrap();
    assert_says(&home.run(&["match", "1", "random", "--openings", "openings"], "").err, &["openings:2", "b2 is taken"]);
}

#[test]
#[cfg(unix)]
fn an_outside_engine_plays_or_forfeits() {
    let home = Home::new();
    std::os::unix::fs::symlink(PROGRAM, home.path("PBrain-tictaclog")).unwrap();
    let against = |engine: &str| {
        home.run(
            &[
                "match",
                "random",
                &format!("engine:./{engine}"),
                "--game",
                "gomoku",
                "--size",
                "7x7",
                "--games",
                "2",
                "--time-ms",
                "30",
                "--seed",
                "1",
            ],
            "",
        )
    };
    assert_says(&against("PBrain-tictaclog").out, &["0 won, 0 drawn, 2 lost"]);
    for (script, why) in [
        ("exit 3", "crashed"),
        ("echo OK; exec sleep 60", "did not answer"),
        ("echo OK; echo MESSAGE hi; exec yes 0,0", "a7 is taken"),
    ] {
        write_engine(&home, "bad", script);
        let run = against("bad");
        assert_says(&run.out, &["2 won, 0 drawn, 0 lost"]);
        assert_says(&run.err, &["forfeits", why]);
    }
}

#[test]
#[cfg(unix)]
fn an_engine_may_suggest_and_end_its_lines_in_cr_and_is_sent_cr_lf() {
    let home = Home::new();
    let script = r#"x=0; while read -r line; do echo "$line" >> heard; case $line in
        START*) printf 'OK\r';;
        BEGIN*|TURN*|DONE*) printf 'SUGGEST %s,0\r' $x;;
        PLAY*) printf '%s,0\r' $x; x=$((x + 1));;
        END*) exit;; esac; done"#;
    write_engine(&home, "shy", script);
    let run = home
        .run(&["match", "engine:./shy", "random", "--game", "gomoku", "--games", "1", "--seed", "1", "--moves"], "");
    assert_says(&run.out, &["X wins\ta15 ", "1 won, 0 drawn, 0 lost"]);
    let heard = fs::read_to_string(home.path("heard")).unwrap();
    assert!(
        heard.contains("PLAY 4,0\r\n") && heard.split_inclusive('\n').all(|line| line.ends_with("\r\n")),
        "{heard}"
    );
}

#[test]
fn openings_may_be_offsets_run_together_or_a_saved_game() {
    let home = Home::new();
    let first_game = |text: &str| {
        fs::write(home.path("openings"), text).unwrap();
        let arguments = "match 1 1 --game gomoku --size 8x8 --games 1 --moves --openings openings";
        home.run(&arguments.split(' ').collect::<Vec<_>>(), "")
    };
    for text in ["0,0, 1,0, -1,3\r\n", "e4f4d1", "Piskvorky 8x8, 0:0, 0\n5,5,0\n6,5,0\n4,8,0\n"] {
        assert_says(&first_game(text).out, &["\te4 f4 d1 "]);
    }
    assert_says(&first_game("0,0, 4,0").err, &["openings:1", "4,0 is off the 8x8 board"]);
    assert_says(&first_game("0,0, 1").err, &["openings:1", "second number"]);
}

#[test]
fn the_shipped_openings_are_legal() {
    for game in ["gomoku", "renju"] {
        let (engine, text) =
            (load(game, &[]), fs::read_to_string(project_file(&format!("assets/openings/{game}.txt"))).unwrap());
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(lines.len() >= 100 && lines.iter().step_by(5).all(|line| !at(&engine, line).outcome.is_over()));
    }
}

#[test]
fn a_sequential_test_stops_when_it_knows() {
    let run = |players: [&str; 2]| {
        let options = ["--game", "mnk", "--size", "5x5", "--in-a-row", "4", "--sprt", "0,100", "--seed", "1"];
        Home::new().run(&[&["match"], &players[..], &options].concat(), "").out
    };
    assert_says(&run(["3", "random"]), &["Elo +", "passed: +100 Elo rather than +0"]);
    assert_says(&run(["random", "3"]), &["Elo -", "failed: +0 Elo rather than +100"]);
    assert_eq!(sprt::elo(0.75).round(), 191.0);
}

#[test]
fn a_sequential_test_seldom_errs() {
    let mut rng = fastrand::Rng::with_seed(1);
    // 57.15% is 50 Elo.
    let passes = [0.5, 0.5715].map(|share| {
        let mut passes = || {
            let mut test: sprt::Sprt = "0,50".parse().unwrap();
            while !test.is_decided() {
                test.add_pair((0..2).map(|_| 2 * usize::from(rng.f64() < share)).sum());
            }
            test.ratio() > 0.0
        };
        (0..500).filter(|_| passes()).count()
    });
    assert!(passes[0] < 40 && passes[1] > 460, "{passes:?}");
}
