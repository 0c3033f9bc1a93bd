//! Examples, checking a class's files, and pictures.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::*;

#[test]
fn a_class_is_checked_in_one_command() {
    let home = Home::new();
    let examples = "game_example([a1, b1, a2, b2, a3], cross).\ngame_example(\"a1 b2 a3 a2 c1 b1 c3\", cross).\ngame_example([b2, b2], illegal).";
    fs::write(home.path("exam.pl"), examples).unwrap();
    for (name, text) in [
        ("good.pl", classic_and(CORNERS)),
        ("lazy.pl", classic_and("game_example([b2], ongoing).")),
        ("broken.pl", "win(".into()),
    ] {
        fs::write(home.path(name), text).unwrap();
    }
    let run =
        home.run(&["check", "good.pl", "lazy.pl", "missing.pl", "broken.pl", "--examples", "exam.pl", "--json"], "");
    let lines: Vec<Json> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let passed = |line: &Json| {
        line["examples"].as_array().unwrap().iter().map(|example| example["passed"].clone()).collect::<Json>()
    };
    assert_eq!(
        lines.iter().map(|line| json!([line["file"], line["ok"], passed(line)])).collect::<Json>(),
        json!([
            ["good.pl", true, [true, true, true]],
            ["lazy.pl", false, [true, true, false, true]],
            ["missing.pl", false, []],
            ["broken.pl", false, [false, false, false]],
        ])
    );
    assert_eq!(
        (run.status, &lines[1]["findings"][0]["message"]),
        (1, &json!("this example fails: it says that X wins, but the game goes on"))
    );
    fs::write(home.path("exam.pl"), format!("{examples}\ngame_exmaple([a1], cross).")).unwrap();
    assert_says(&home.run(&["check", "--examples", "exam.pl"], "").err, &["did you mean `game_example/2`"]);
    fs::write(home.path(MINIMAX), shipped(MINIMAX)).unwrap();
    assert_eq!(home.run(&["check", MINIMAX], "").out, "minimax.pl: ok; minimax.pl plays\n");
    assert_says(&home.run(&["check", "--examples", "good.pl"], "").err, &["has no game_example/2"]);
}

#[test]
fn examples_take_every_kind_of_move_and_name_their_own_mistakes() {
    let read = |text: &str| RuleFile::parse(source("game.pl", text)).examples();
    let moves = read("game_example([b2 = o, a1-b1, pass, turn(2, left), 'B2'], draw).").remove(0).unwrap().moves;
    assert_eq!(moves, "b2=o a1-b1 pass turn:2:left B2");
    for (clause, why) in [("[a1], x", "ends in `cross`"), ("_, draw", "not a list"), ("[], illegal", "no move")] {
        assert_says(&read(&format!("game_example({clause}).")).remove(0).unwrap_err().message, &[why]);
    }
    assert_eq!(read("game_example(1, 2). draw(_) :- game_example(3, _)."), []);
    let numbered = classic_and("game_example([5], draw).");
    assert_says(&checked(files(&numbered, shipped(MINIMAX)), 1)[0].message, &["`5` is not a move"]);
    let early = classic_and("game_example([a1, a1, b2], illegal).");
    assert_says(&checked(files(&early, shipped(MINIMAX)), SOME_GAMES)[0].message, &["move 2: a1 is not legal"]);
}

#[test]
fn a_position_saves_as_svg_or_png() {
    let home = Home::new();
    assert_eq!(home.run(&["picture", "b2 b3", "--numbers", "--analysis", "-o", "a.svg"], "").status, 0);
    assert_says(
        &fs::read_to_string(home.path("a.svg")).unwrap(),
        &["<title>.o./.x./...</title>", ">2</text>", ">wins in 5</text>", "<circle"],
    );
    home.run(&["picture", "--game", "morris", "a1 b2 c3 a3 c1 b1", "--analysis", "-o", "slides.svg"], "");
    assert_says(&fs::read_to_string(home.path("slides.svg")).unwrap(), &["s in "]);
    home.write("games/odd.pl", "game_piece(cross, text('<&>'), red). win(B, P) :- in_a_row(B, 3, P).");
    assert_eq!(home.run(&["picture", "b2", "--game", "odd", "-o", "a.PNG"], "").status, 0);
    let picture = eframe::icon_data::from_png_bytes(&fs::read(home.path("a.PNG")).unwrap()).unwrap();
    assert!(
        picture.rgba.chunks(4).filter(|pixel| pixel[0] > 150 && pixel[1] < 80).count() > 500,
        "the piece is drawn in red"
    );
    assert_says(&home.run(&["picture", "-o", "a.jpg"], "").err, &[".svg or .png"]);
    assert_says(&home.run(&["picture", "x../.../...", "--numbers", "-o", "b.svg"], "").err, &["give a move list"]);
}
