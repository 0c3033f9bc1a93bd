//! Training the CPU, and seeing what it has learnt.

use super::*;

const FALLING: &str = "game_title(en, \"Falling\"). size(5, 4). gravity.\nwin(B, P) :- in_a_row(B, 4, P).\n";

fn origin(window: &Window) -> Option<cpu::Origin> {
    window.0.state().table().cpu().unwrap().schooling.origin
}

#[test]
fn a_new_game_is_offered_training_which_can_be_stopped_while_it_is_played() {
    let home = Home::new();
    home.write("games/falling.pl", FALLING);
    let mut window = Window::playing(&home, "Two players: Falling");
    window.shows(&["has not learnt this game"]);
    window.click("Train the CPU");
    window.play("c1");
    window.wait_for("against the untrained CPU");
    window.click("Stop training");
    window.shows(&["Training: Falling", "Games played"]);
    assert_eq!(window.moves(), "c1");
    assert!(home.rules().join("weights").read_dir().unwrap().count() > 0 && !window.text().contains("Stop training"));
}

#[test]
fn weights_travel_with_a_handout_and_damaged_ones_are_left_out() {
    let (teacher, student) = (Home::new(), Home::new());
    teacher.write("games/falling.pl", FALLING);
    let path = teacher.rules().join(format!("weights/falling.{}", fingerprint::of(&source("", FALLING))));
    assert_eq!(
        teacher.run(&["train", "--game", "falling", "--games", "20", "-o", path.to_str().unwrap()], "").status,
        0
    );
    let mut window = Window::playing(&teacher, "Two players: Falling");
    assert_eq!(origin(&window), Some(cpu::Origin::Own));
    window.press(Modifiers::COMMAND, Key::S);
    window.fill("File", teacher.path("handout.json").to_str().unwrap());
    window.click("Save");
    let damaged =
        std::fs::read_to_string(teacher.path("handout.json")).unwrap().replace("weights 2\\n", "weights 2\\nAAAA");
    std::fs::write(teacher.path("damaged.json"), damaged).unwrap();

    let mut window = Window::open(&student);
    window.open_file(&teacher.path("damaged.json"));
    window.shows(&["weights were left out: it is damaged"]);
    assert_eq!(origin(&window), None);
    window.open_file(&teacher.path("handout.json"));
    window.shows(&["came with a trained CPU"]);
    assert_eq!(origin(&window), Some(cpu::Origin::Own));
}

#[test]
fn a_trained_game_shows_chances_and_first_choices() {
    let home = Home::new();
    let mut window = Window::with(Launch { time_ms: Some(50), ..launch(&home) }, [1100.0, 1300.0]);
    window.click("Two players: Reversi");
    assert!(!window.text().contains("has not learnt"));
    window.click("Analysis");
    window.click("First choices");
    let text = window.text();
    let chance: u8 = text.split("about ").nth(1).and_then(|rest| rest.split('%').next()?.parse().ok()).unwrap();
    assert!((30..70).contains(&chance), "{text}");
}
