//! Transcripts of the Gomocup protocol.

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
        ("INFO timeout_turn 0\nINFO folder C:\\games\nINFO time_left -5\nINFO max_memory 50000000", ""),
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
        ("INFO rule 2\nBEGIN", "ERROR rule 2"),
        ("INFO rule 4\nBEGIN", "ERROR renju is always played on 15x15"),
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
fn in_renju_the_engine_knows_whether_it_is_black() {
    // Filling the gap makes six, and the opponent is about to make five.
    let own = "0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,6,2\n1,6,2\n2,6,2\n3,6,2\n9,9,2";
    assert_transcript(&[
        ("INFO timeout_turn 50\nSTART 15\nINFO rule 4", "OK"),
        (&format!("BOARD\n{own}\nDONE"), "4,6"),
        (&format!("BOARD\n{own}\n12,3,2\nDONE"), "3,0"),
    ]);
}

#[test]
fn swap2_opens_and_takes_the_better_side() {
    let input = "INFO timeout_turn 300\nSTART 15\nSWAP2BOARD\nDONE\n\
        SWAP2BOARD\n7,7\n0,0\n8,7\n14,0\n8,8\nDONE\nSWAP2BOARD\n0,0\n7,7\n14,14\n8,8\n0,14\nDONE\n\
        TURN 7,7\nSWAP2BOARD\n1,1\nDONE\nABOUT\n";
    let run = Home::new().run(&["gomocup"], input);
    let lines: Vec<&str> = run.out.lines().collect();
    let cells = |line: &str| -> std::collections::HashSet<Cell> {
        line.split(' ').map(|cell| outside::gomocup::parse_cell("15x15".parse().unwrap(), cell).unwrap()).collect()
    };
    assert_eq!((cells(lines[1]).len(), lines[2], cells(lines[3]).len()), (3, "SWAP", 1), "{}", run.out);
    assert_says(lines[4], &["h8 is taken"]);
    assert_says(lines[5], &["ERROR", "0, 3 or 5"]);
}
