//! What the editor does to text.

use crate::support::editing::*;
use crate::support::*;

#[test]
fn lines_are_commented_and_shifted_and_come_back() {
    let original = "a :-\n    ñ,\n\n    c.\nd.";
    let mut text = original.to_owned();
    let selected = toggle_comment(&mut text, &(2..original.len() - 2));
    assert_eq!(text, "% a :-\n%     ñ,\n\n%     c.\nd.");
    let selected = toggle_comment(&mut text, &selected);
    let selected = indent(&mut text, &selected);
    assert_eq!(text, "    a :-\n        ñ,\n\n        c.\nd.");
    outdent(&mut text, &selected);
    assert_eq!(text, original);
}

#[test]
fn a_new_line_is_indented_as_prolog_is_written() {
    let cases = [
        ("a :-", 4),
        ("a :-\n    b,", 4),
        ("a :-\n    b.", 0),
        ("a :-\n    (   b,", 8),
        ("win([P,P,P,", 5),
        ("% a :-", 0),
        ("", 0),
    ];
    cases.into_iter().for_each(|(before, spaces)| assert_eq!(next_indent(before), " ".repeat(spaces), "{before}"));
}

#[test]
fn finding_heeds_case_only_after_a_capital() {
    let text = "İ Board board";
    assert_eq!(replace(text, &find(text, "board"), "b"), "İ b b");
    assert_eq!(replace(text, &find(text, "Board"), "B"), "İ B board");
    assert_eq!(find(text, ""), []);
}

#[test]
fn names_are_completed_from_the_contract_the_library_and_the_text() {
    let names = |prefix| completions(prefix, "in_trouble(X). % in_comment", toolkit().before_game.iter());
    assert_eq!(names("in_"), ["in_a_row", "in_trouble"]);
    assert_eq!(names("memberc"), ["memberchk"]);
    assert_eq!([3, 9].map(|at| name_at("win(B) % a", at)), [Some(0..3), None]);
}

#[test]
fn the_empty_game_passes_its_own_example() {
    let checkup =
        check::check(files(EMPTY_GAME, shipped(MINIMAX)), None, &Options::new(), check::GAMES, 1, &go()).unwrap();
    assert_eq!((checkup.findings, checkup.examples.len()), (vec![], 1));
}
