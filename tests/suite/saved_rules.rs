//! Whether a saved game's rules and result are still those that it was saved with.

use std::fs;

use crate::support::fingerprint::Likeness;
use crate::support::*;

#[test]
fn words_are_no_part_of_the_rules_unless_a_rule_reads_them() {
    let rules = "win(B, P) :- in_a_row(B, 3, P), fair(B).\nfair(_).\n";
    let likeness = |before: &str, after: &str| {
        let [before, after] = [before, after].map(|more| source("", &format!("{rules}{more}")));
        fingerprint::compare(&fingerprint::of(&before), &after)
    };
    for words in [
        "% A comment.",
        "game_title(en, \"Mine\"). game_rules(en, \"Win.\"). game_side(cross, en, \"Red\"). game_shelf(classics).",
        ":- discontiguous game_text/3. game_text(a, en, \"A\"). game_picture([a1], []). game_example([a1], x).",
        "game_remark(B, _, P, _, close) :- nearly(B, P). nearly(B, P) :- fair(B), \\+ win(B, P).",
    ] {
        assert_eq!(likeness("", words), Likeness::Same, "{words}");
    }
    for [before, after] in [
        ["", "gravity."],
        ["", "fair(a)."],
        ["", ":- assertz(seen(1))."],
        ["game_prompt(B, _, P, a) :- draw(B). draw(a).", "game_prompt(B, _, P, a) :- draw(B). draw(b)."],
        ["draw(_) :- game_title(en, a). game_title(en, a).", "draw(_) :- game_title(en, a). game_title(en, b)."],
    ] {
        assert_eq!(likeness(before, after), Likeness::Changed, "{after}");
    }
}

#[test]
fn every_shipped_game_is_known_under_its_earlier_fingerprints() {
    let table = fs::read_to_string(project_file("assets/same-rules.txt")).unwrap();
    for line in table.lines() {
        let game = line.split(' ').next().unwrap();
        let now = fingerprint::of(&source("", shipped(&GameId::Named(game.into()).file_name())));
        assert!(
            line.contains(&now),
            "if {game} plays as it did, add {now} to its line of assets/same-rules.txt; if not, remove the line"
        );
    }
}

/// As the first release saved a win of the person, who had O.
fn save_as_of_old(home: &Home, rules: &str) {
    let saved = serde_json::json!({
        "tictaclog": 1, "game": "classic", "rules": source("", rules).fingerprint(), "counted": "first",
        "seats": {"x": "cpu", "o": "human"}, "moves": ["a1", "b1", "a2", "b2", "c3", "b3"],
    });
    fs::write(home.path("saved.json"), saved.to_string()).unwrap();
}

#[test]
fn every_command_says_when_the_rules_or_the_result_are_not_those_saved() {
    let home = Home::new();
    save_as_of_old(&home, &fixture("format-1/win.pl"));
    assert_eq!(home.run(&["analyse", "saved.json"], "").err, "");
    home.write("win.pl", shipped("win.pl").replace("Tic-tac-toe", "Noughts and crosses"));
    assert_eq!(home.run(&["analyse", "saved.json"], "").err, "");

    home.write("win.pl", shipped("games/misere.pl"));
    for command in [
        &["analyse", "saved.json"][..],
        &["move", "saved.json"],
        &["why", "saved.json"],
        &["tree", "saved.json"],
        &["picture", "saved.json", "-o", "board.svg"],
        &["query", "true", "--position", "saved.json"],
    ] {
        let notes = ["saved.json was saved under other rules", "saved as a win for O, but here it is a win for X"];
        assert_says(&home.run(command, "").err, &notes);
    }
    let openings = home.run(&["match", "random", "random", "--openings", "saved.json"], "");
    assert_says(&openings.err, &["saved under other rules"]);
}

#[test]
fn an_old_fingerprint_of_ones_own_rules_proves_no_change_of_them() {
    let home = Home::new();
    save_as_of_old(&home, &classic_and(CORNERS));
    home.write("win.pl", classic_and(CORNERS));
    assert_eq!(home.run(&["analyse", "saved.json"], "").err, "");
    home.write("win.pl", classic_and(CORNERS).replace("Tic-tac-toe", "Corners"));
    assert_says(&home.run(&["analyse", "saved.json"], "").err, &["is not the text", "may differ"]);
}
