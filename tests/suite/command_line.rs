//! The built executable, as a user runs it.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::*;

#[test]
fn analyse_prints_one_object_a_line_and_goes_on_after_a_bad_one() {
    let run = Home::new().run(&["analyse", "--json"], "x../.../...\r\nb2 b2\nxxxoo....\n");
    let lines: Vec<serde_json::Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.status, lines.len()), (1, 3));
    assert_eq!(
        (&lines[0]["turn"], &lines[0]["best"], &lines[0]["moves"][0]),
        (&json!("o"), &json!("b2"), &json!({"move": "b2", "value": "draw"}))
    );
    assert!(lines[0]["moves"].as_array().unwrap().contains(&json!({"move": "b3", "value": "loss", "plies": 6})));
    assert_eq!(lines[1], json!({"error": "move 2: b2 is not legal: b2 is taken"}));
    assert_eq!(lines[2], json!({"board": "xxx/oo./...", "turn": "o", "outcome": "x", "best": null, "moves": []}));
}

#[test]
fn move_takes_positions_as_arguments() {
    let home = Home::new();
    assert_eq!(home.run(&["move", "A3", "xo./x../...", "a1,a2,b1,b2,c1"], "").out, "b2\na1\nnone\n");
    assert_eq!(home.run(&["move", "a1", "a2", "b1"], "").out, "c1\n");
}

#[test]
fn move_answers_each_line_before_the_next_comes() {
    let home = Home::new();
    let mut child = home.command(PROGRAM).arg("move").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, expected) in [("a3", "b2"), ("a1 a2 b1", "c1")] {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn edits_change_an_executable_that_is_already_built() {
    let home = Home::new();
    let corners = "a1 b2 a3 a2 c1 b1 c3";
    assert_says(&home.run(&["analyse", corners], "").out, &["O to move"]);
    home.write("win.pl", classic_and(CORNERS));
    assert_says(&home.run(&["analyse", corners], "").out, &["X wins"]);
    assert_eq!(home.run(&["move", "a3"], "").out, "b2\n");
    home.write(MINIMAX, "best_move(Position, _, Move) :- successor(Position, Move, _).");
    assert_eq!(home.run(&["move", "a3"], "").out, "b3\n");
}

#[test]
fn an_installed_copy_uses_the_data_folder_and_never_the_working_directory() {
    let home = Home::new();
    let installed = home.path("bin/tictaclog");
    std::fs::create_dir_all(home.path("bin")).unwrap();
    // By another process, so that no thread of this one forks while the copy is open for writing.
    assert!(std::process::Command::new("cp").arg(PROGRAM).arg(&installed).status().unwrap().success());
    let cells = || finish(home.command(&installed).args(["perft", "1"]), "").out;
    for (folder, columns, expected) in
        [("prolog", 4, "9\n"), ("data/tictaclog/prolog", 5, "5\n"), ("bin/prolog", 6, "6\n")]
    {
        std::fs::create_dir_all(home.path(folder)).unwrap();
        std::fs::write(home.path(folder).join("win.pl"), format!("size({columns}, 1). win([P,P|_], P).")).unwrap();
        assert_eq!(cells(), expected, "{folder}");
    }
}

#[test]
fn play_has_undo_hint_and_coordinates_and_ends_with_the_result() {
    let home = Home::new();
    home.write(MINIMAX, "broken(");
    let run = home.run(&["play", "--o", "human"], "b2\nundo\na1\na1\nzz\na2\nb1\nb2\nc1\n");
    assert_eq!((run.status, run.out.lines().last()), (0, Some("X wins")));
    assert_says(&run.out, &[" 3 . . .\n 2 O O .\n 1 X X X\n   a b c"]);
    assert_says(&run.err, &["a1 is taken", "`zz` is not a move", "minimax.pl:1"]);
    assert_eq!(home.run(&["play"], "b2\n").status, 1);
    assert_says(
        &Home::new().run(&["play", "--x", "cpu", "--o", "human", "--seed", "1"], "hint\nquit\n").out,
        &["X plays", "Hint: "],
    );
}

#[test]
fn a_seed_repeats_a_game_and_no_color_is_honoured() {
    let home = Home::new();
    let play = |seed: &str, variables: &[(&str, &str)]| {
        finish(home.command(PROGRAM).args(["play", "--x", "cpu", "--seed", seed]).envs(variables.iter().copied()), "")
            .out
    };
    let game = play("5", &[]);
    assert!(game.ends_with("Draw\n"));
    assert_eq!(play("5", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), game);
    assert_ne!(play("6", &[]), game);
    assert_says(&play("5", &[("CLICOLOR_FORCE", "1")]), &["\x1b["]);
}

#[test]
fn play_takes_every_kind_of_move() {
    let home = Home::new();
    for (game, moves, result) in [
        ("wild", "a1=o b1=o c1=o", "X wins"),
        ("four-in-a-row", "a b a b a b c b", "O wins"),
        ("morris", "a1 a3 b1 b3 c2 a2 c2-c1", "X wins"),
    ] {
        assert_eq!(
            home.run(&["play", "--o", "human", "--game", game], moves.replace(' ', "\n")).out.lines().last(),
            Some(result)
        );
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let home = Home::new();
    for (arguments, status, message) in [
        ("perft 1 --game mnk --size 27x3", 1, "from 1 to 26"),
        ("perft 1 --game mnk --size 5x3 --in-a-row 6", 1, "1 to 5"),
        ("perft 1 --game gomoku --size 4x4", 1, "5 to 26"),
        ("perft 1 --size 4x4", 1, "always played on 3x3"),
        ("play --in-a-row 4", 1, "no line length"),
        ("perft 1 --game gomuko", 1, "did you mean `gomoku`?"),
        ("perft 1 --game missing.pl", 1, "cannot be read"),
        ("move d4", 1, "off the 3x3 board"),
        ("move xo./...", 1, "6 cells, not 9"),
        ("play", 1, "input ended"),
        ("move --level 10", 2, "1 to 9"),
        ("perft", 2, "DEPTH"),
        ("analise", 2, "did you mean `analyse`?"),
    ] {
        let run = home.run(&arguments.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(run.status, status, "{arguments}");
        assert_says(&run.err, &[message]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_command_points_to_play() {
    let run = Home::new().run(&[], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["no display", "tictaclog play"]);
}

#[test]
fn what_rules_write_and_warnings_stay_off_standard_output() {
    let home = Home::new();
    home.write("win.pl", fixture("working/swi-habits.pl") + "\nunused(Lonely).");
    let run = home.run(&["move", "a1 a2 b1 b2"], "");
    assert_eq!(run.out, "c1\n");
    assert_says(&run.err, &["cross wins", "singleton"]);
}

#[test]
fn games_lists_sources_and_a_broken_file_hides_no_other() {
    let home = Home::new();
    home.write("games/mine.pl", "game_title(en, \"Mine\"). size(2, 5). win([P,P|_], P).");
    home.write("games/bad.pl", "win(");
    let run = home.run(&["games"], "");
    assert!(run.out.starts_with("classic"));
    assert_eq!(run.out.lines().count(), 32);
    assert_says(run.out.lines().last().unwrap(), &["mine", "Mine", "2x5", "mine.pl"]);
    assert_says(&run.err, &["bad.pl:1"]);
}

#[test]
fn check_shows_an_excerpt_and_exits_with_1_only_on_an_error() {
    let home = Home::new();
    home.write("win.pl", classic_and("unused(Lonely)."));
    assert_eq!(home.run(&["check"], "").status, 0);
    home.write("win.pl", fixture("broken/misspelt-call.pl"));
    let run = home.run(&["check"], "");
    assert_eq!(run.status, 1);
    assert_says(
        &run.err,
        &["win.pl:3:23", "3 | win(Board, Player) :- rwo(Board, Player).", "^^^", "help: did you mean `row/2`?"],
    );
}

#[test]
fn query_draws_boards_and_stops_a_runaway_goal() {
    let home = Home::new();
    assert_eq!(
        home.run(&["query", "place(Board, 1, Player, Next)", "--position", "b2"], "").out,
        "Next =\n 3 O . .\n 2 . X .\n 1 . . .\n   a b c\n"
    );
    assert_eq!(home.run(&["query", "win(Board, _)"], "").out, "true\n;\n".repeat(7) + "true\n");
    assert_eq!(home.run(&["query", "win(Board, cross)"], "").out, "false\n");
    let run = home.run(&["query", "repeat, fail", "--time-ms", "200"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["did not finish"]);
}

#[test]
fn completions_know_the_subcommands() {
    assert_says(
        &finish(Home::new().command(PROGRAM).args(["completions", "bash"]), "").out,
        &["analyse", "--in-a-row"],
    );
}

#[test]
fn a_query_suggests_the_predicate_that_was_meant() {
    assert_says(&Home::new().run(&["query", "move(Board, Player, M)"], "").err, &["did you mean `move/4`?"]);
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let home = Home::new();
    let rules = "game_title(en, \"\\e[2J\"). game_rules(en, \"\\e]0;a\\a\").\nwin([P,P|_], P) :- write('\\e[1m'). a(Lonely). % \x1b[2J";
    home.write("games/a\x1b[2J.pl", rules);
    for arguments in
        [&["games"][..], &["play", "--game", "a\x1b[2J"], &["check", "a\x1b[2J"], &["query", "write('\\e[2J')"]]
    {
        let mut command = home.command(PROGRAM);
        let run = finish(command.args(arguments).arg("--rules").arg(home.rules()).env("CLICOLOR_FORCE", "1"), "quit\n");
        let all = run.out + &run.err;
        assert!(all.contains("\\u{1b}[2J") && !all.contains("\x1b[2J") && !all.contains("\x1b]"), "{all}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let home = Home::new();
    home.write("games/no-g5.pl", fixture("misjudged/forbidden-cell.pl"));
    assert_says(&home.run(&["move", "--game", "no-g5", "g5"], "").err, &["the rules forbid g5"]);
    assert_says(
        &home.run(&["play", "--game", "four-in-a-row", "--o", "human"], "a\n".repeat(7)).err,
        &["column a is full"],
    );
    assert_says(&home.run(&["move"], "a".repeat(3 << 20)).err, &["limit of 1 MiB"]);
}
