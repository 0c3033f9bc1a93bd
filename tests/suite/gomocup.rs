//! Transcripts of the Gomocup protocol, and matches against outside engines.

use crate::support::*;

/// Each answer must start with the text beside its command.
fn assert_transcript(steps: &[(&str, &str)]) {
    let input: String = steps.iter().map(|(command, _)| format!("{command}\r\n")).collect();
    let run = Home::new().run(&["gomocup"], input);
    let expected: Vec<_> = steps.iter().filter(|(_, answer)| !answer.is_empty()).collect();
    assert_eq!((run.status, run.out.lines().count()), (0, expected.len()), "{}", run.out);
    run.out
        .lines()
        .zip(expected)
        .for_each(|(line, (command, answer))| assert!(line.starts_with(answer), "{command}: {line}"));
}

#[test]
fn a_game_is_played() {
    assert_transcript(&[
        ("ABOUT", "name=\"tictaclog\", version=\""),
        ("START 20", "OK"),
        ("INFO timeout_turn 0\nINFO folder C:\\games\nINFO time_left -5\nINFO max_memory 83886080", ""),
        ("BOARD\n3,0,2\n0,0,2\n9,9,1\n1,0,2\n2,0,2\n9,12,1\n15,9,1\nDONE", "4,0"),
        ("TAKEBACK 4,0", "OK"),
        ("restart", "OK"),
        ("RECTSTART 7,5", "OK"),
        ("BEGIN", "3,2"),
        ("TURN 3,2", "ERROR d3 is not legal"),
    ]);
}

#[test]
fn each_rule_is_its_own_game() {
    // Filling the gap makes six, and the opponent is about to make five.
    let six = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,6,2\n1,6,2\n2,6,2\n3,6,2\n6,3,2\nDONE";
    let blocked = "BOARD\n0,0,2\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n6,0,2\n0,6,2\n1,6,2\n2,6,2\n3,6,2\nDONE";
    assert_transcript(&[
        ("INFO timeout_turn 50\nSTART 7", "OK"),
        (six, "3,0"),
        (blocked, "5,0"),
        (&format!("INFO rule 1\n{six}"), "4,6"),
        (&format!("INFO rule 8\n{six}"), "3,0"),
        (blocked, "4,6"),
        (&format!("INFO rule 9\n{six}"), "4,6"),
    ]);
}

#[test]
fn bad_commands_get_error_or_unknown_and_the_engine_goes_on() {
    assert_transcript(&[
        ("TURN 1,1", "ERROR START must come first"),
        ("START", "ERROR"),
        ("START 27", "ERROR"),
        ("START 4", "ERROR"),
        ("RECTSTART 9", "ERROR"),
        ("dance", "UNKNOWN"),
        ("START 5", "OK"),
        ("TURN 5,0", "ERROR"),
        ("TURN -1,99999999999999999999", "ERROR"),
        ("TAKEBACK 0,0", "ERROR"),
        ("BOARD\n0,0,3\nDONE", "ERROR"),
        ("BOARD\n0,0,1\n0,0,2\nDONE", "ERROR"),
        ("BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\nDONE", "ERROR the game is over"),
        ("INFO rule 4\nBEGIN", "ERROR rule 4"),
        ("INFO rule 0\nINFO timeout_turn soon\nBEGIN", "ERROR INFO timeout_turn"),
        ("INFO timeout_turn 0\nBEGIN", "2,2"),
        ("ABOUT", "name="),
        ("BOARD\n0,0,1\nEND\nABOUT", ""),
    ]);
}

#[test]
fn a_script_is_answered_up_to_its_end_and_a_long_search_is_cut_short() {
    assert_transcript(&[("START 20", "OK"), ("END", "")]);
    let run = Home::new().run(&["gomocup"], "START 9\nINFO timeout_turn 100000000\nBEGIN\nEND\n");
    assert!(run.status == 0 && run.out.starts_with("OK\n"), "{}", run.out);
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
    std::os::unix::fs::symlink(PROGRAM, home.path("pbrain-tictaclog")).unwrap();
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
    assert_says(&against("pbrain-tictaclog").out, &["0 won, 0 drawn, 2 lost"]);
    for (script, why) in [
        ("exit 3", "crashed"),
        ("echo OK; exec sleep 60", "did not answer"),
        ("echo OK; echo MESSAGE hi; exec yes 0,0", "a7 is taken"),
    ] {
        // Written by another process, so that no thread of this one forks while it is open.
        let write = format!("printf '#!/bin/sh\\n{script}\\n' > bad && chmod +x bad");
        assert_eq!(finish(home.command("/bin/sh").env("PATH", "/bin:/usr/bin").args(["-c", &write]), "").status, 0);
        let run = against("bad");
        assert_says(&run.out, &["2 won, 0 drawn, 0 lost"]);
        assert_says(&run.err, &["forfeits", why]);
    }
}
