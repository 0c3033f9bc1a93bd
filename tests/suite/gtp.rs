//! The Go Text Protocol, from both ends.

use crate::support::*;

fn answers(arguments: &[&str], commands: &str) -> Vec<String> {
    let run = Home::new().run(&[&["gtp", "--level", "2"], arguments].concat(), commands.replace("; ", "\n"));
    run.out.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned()).collect()
}

#[test]
fn go_is_played_scored_and_taken_back() {
    let said = answers(
        &[],
        "7 protocol_version # hello; play b J9; play b I1; boardsize 40; boardsize 3; play b b1; play B B2; komi 0.5; \
         play w b2; play w pass; play b pass; final_score; genmove w; undo; undo; undo; undo; undo; undo; dance; play b; quit; name",
    );
    let expected = [
        "=7 2",
        "=",
        "? illegal move",
        "? unacceptable size",
        "=",
        "=",
        "=",
        "=",
        "? illegal move",
        "=",
        "=",
        "= B+8.5",
        "= pass",
        "=",
        "=",
        "=",
        "=",
        "=",
        "? cannot undo",
        "? unknown command",
        "? syntax error",
        "=",
    ];
    assert!(
        said.len() == expected.len() && said.iter().zip(expected).all(|(said, start)| said.starts_with(start)),
        "{said:#?}"
    );
}

#[test]
fn hex_swaps_and_reversi_passes_without_a_word() {
    let hex = answers(
        &["--game", "hex"],
        "boardsize 2 2; play b b1; play w swap-pieces; play b a1; genmove w; play b b2; final_score",
    );
    assert!(hex[..4] == ["="; 4] && ["= b1", "= b2"].contains(&hex[4].as_str()), "{hex:?}");
    let reversi = "play b f5; play w f6; play b c4; play w g5; play b h5; play w h4; play b f7; play w h6; reg_genmove b; play w c5";
    assert_eq!(answers(&["--game", "reversi"], reversi)[7..], ["=", "= pass", "="]);
}

#[test]
fn a_match_takes_an_engine() {
    let engine = format!("gtp:{PROGRAM} gtp --game hex --level 4");
    let run = Home::new()
        .run(&["match", &engine, "random", "--game", "hex", "--size", "4", "--games", "2", "--seed", "1"], "");
    assert!(run.status == 0 && !run.err.contains("forfeits"), "{}", run.err);
    assert_says(&run.out, &["0 drawn"]);
}
