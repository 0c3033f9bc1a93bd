use std::fs;

use super::*;

const PEOPLE: &str = "Two players: Tic-tac-toe";

#[test]
fn the_game_settings_and_score_resume_even_without_a_clean_exit() {
    let (home, after_crash) = (Home::new(), Home::new());
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a2 b1 b2 c1");
    window.key(Key::N);
    window.key(Key::Num4);
    window.play("b2 c3");
    fs::create_dir(after_crash.path("data")).unwrap();
    for entry in home.path("data").read_dir().unwrap().flatten().filter(|entry| entry.path().is_file()) {
        fs::copy(entry.path(), after_crash.path("data").join(entry.file_name())).unwrap();
    }
    let resumed = Window::open(&after_crash);
    resumed.shows(&["c3, O", "X: 1"]);
    assert_eq!(resumed.0.state().table().strength().level, Level::Plies(4));
}

#[test]
fn a_folder_that_cannot_be_written_stops_no_game() {
    let home = Home::new();
    fs::write(home.path("data"), "a file where the folder should be").unwrap();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a2");
    window.shows(&["Saving failed", "a2, O"]);
    fs::remove_file(home.path("data")).unwrap();
    window.play("b1");
    assert!(!window.text().contains("Saving failed") && home.path("data/game-1.json").exists());
}

#[test]
fn a_game_is_saved_and_opened_and_a_change_of_rules_is_told() {
    let home = Home::new();
    let path = home.path("mine.json");
    let mut window = Window::playing(&home, PEOPLE);
    window.play("b2 a1");
    window.press(Modifiers::COMMAND, Key::S);
    window.fill("File", path.to_str().unwrap());
    window.click("Save");
    window.click("New game");
    window.press(Modifiers::COMMAND, Key::O);
    window.fill("File", path.to_str().unwrap());
    window.key(Key::Enter);
    assert_eq!(window.moves(), "b2 a1");

    for (rules, moves, said) in [
        (classic_and(CORNERS), "b2 a1", "rules have changed"),
        (classic_and("gravity."), "", "move 1: b2 is not legal"),
    ] {
        let other = Home::new();
        other.write("win.pl", rules);
        let opened = Window::with(Launch { file: Some(path.clone()), ..launch(&other) }, [1000.0, 800.0]);
        assert_eq!(opened.moves(), moves);
        opened.shows(&[said, "rules have changed"]);
    }
}

#[test]
fn a_game_that_psq_cannot_hold_is_not_exported_and_the_notice_goes_with_the_next_move() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.press(Modifiers::COMMAND, Key::S);
    window.fill("File", home.path("mine.psq").to_str().unwrap());
    window.click("Save");
    window.shows(&["save this one as .json"]);
    window.play("b2");
    assert!(!window.text().contains(".json") && !home.path("mine.psq").exists());
}

#[test]
fn a_dropped_file_opens_only_if_it_is_whole_and_never_loads_code_by_path() {
    let home = Home::new();
    fs::write(home.path("evil.pl"), shipped("win.pl")).unwrap();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("c3");
    for game in
        ["../../evil".to_owned(), home.path("evil.pl").display().to_string(), home.path("evil").display().to_string()]
    {
        window.drop_files(
            &home,
            &[("dropped", &to_json(&Record::new(game.clone(), Options::new(), Seats::AS_X)).unwrap())],
        );
        window.shows(&[&format!("there is no game called `{game}`")]);
    }
    window.drop_files(&home, &[("dropped", "{\"tictaclog\": 9}")]);
    window.shows(&["a newer tictaclog wrote it"]);
    assert_eq!(window.moves(), "c3");
    window.drop_files(&home, &[("dropped", "Piskvorky 9x9, 1:1, 0\n1,1,0\n5,5,0\n")]);
    window.shows(&["Gomoku", "a9, X", "e5, O"]);
}

#[test]
fn moves_are_copied_and_pasted() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    for (pasted, moves) in [("1. B2 a1, c3\n", "b2 a1 c3"), ("a1 a1", "b2 a1 c3")] {
        window.0.event(egui::Event::Paste(pasted.into()));
        window.settle();
        assert_eq!(window.moves(), moves);
    }
    window.shows(&["move 2: a1 is not legal"]);
    window.0.event(egui::Event::Copy);
    window.0.step();
    assert!(window.0.output().platform_output.commands.contains(&egui::OutputCommand::CopyText("b2 a1 c3".into())));
}

#[test]
fn each_game_keeps_its_own_unfinished_play() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a2");
    window.click("Home");
    window.click("Two players: Wild");
    window.play("b2");
    window.drop_files(
        &home,
        &[("dropped", &to_json(&Record::new("wild".into(), Options::new(), Seats::TWO_PLAYERS)).unwrap())],
    );
    drop(window);

    let mut window = Window::open(&home);
    window.click("Resume after 1 move: Wild");
    assert_eq!(window.moves(), "b2=x");
    drop(window);

    let classic = Launch { game: Some((GameId::classic(), Options::new())), ..launch(&home) };
    let mut window = Window::with(classic, [1100.0, 1300.0]);
    assert_eq!(window.moves(), "a1 a2");
    window.play("b1 b2 c1");
    window.click("Home");
    window.click("Resume after 1 move: Wild");
    window.click("Home");
    assert_eq!(window.text().matches("Resume after").count(), 1, "a finished game is not offered, nor any twice");
}

#[test]
fn a_watched_game_does_not_push_a_persons_out_of_undo() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a2");
    window.click("New game");
    window.click("You play: Watch");
    window.key(Key::N);
    window.key(Key::Home);
    window.click("Undo");
    assert_eq!(window.moves(), "a1 a2");
}

#[test]
fn the_command_lines_level_is_for_one_run() {
    let home = Home::new();
    let weak = Launch { level: Some(Level::Plies(2)), time_ms: Some(7), ..launch(&home) };
    let mut window = Window::with(weak, [1000.0, 800.0]);
    assert_eq!(window.0.state().table().strength().level, Level::Plies(2));
    window.press(Modifiers::COMMAND, Key::M);
    drop(window);
    let settings = store::Store::open(home.path("data")).1.settings;
    assert_eq!(settings, settings::Settings { muted: true, ..Default::default() });
}

#[test]
fn only_what_can_be_done_is_offered_or_reported() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.press(Modifiers::COMMAND, Key::S);
    window.fill("File", home.path("pos.png").to_str().unwrap());
    window.click("Save");
    window.shows(&["must end in .json"]);
    assert!(!home.path("pos.png").exists());
    window.click("More");
    assert!(window.text().contains("Copy the moves") && !window.text().contains("Export"));
    window.key(Key::Escape);
    window.drop_files(&home, &[("dropped", "Piskvorky 9x9, 1:1, 0\n1,1,0\n")]);
    window.click("More");
    window.shows(&["Export as .psq"]);
}

#[test]
fn pasted_moves_have_limits_and_a_long_game_is_listed_by_the_page() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    for (pasted, why) in [("a1 ".repeat(20_001), "limit is 20000"), ("a1 ".repeat(1 << 20), "limit is 1 MiB")] {
        window.0.event(egui::Event::Paste(pasted));
        window.wait_for(why);
    }
    drop(window);
    let moves = Move::parse_list(&"a1 ".repeat(5000)).unwrap();
    let long = Record { moves, ..Record::new(CLASSIC.into(), Options::new(), Seats::TWO_PLAYERS) };
    fs::write(home.path("data/game-1.json"), to_json(&long).unwrap()).unwrap();
    assert_eq!(Window::open(&home).text().matches(". a1").count(), 200);
}

#[test]
fn a_stored_name_never_becomes_a_path() {
    let home = Home::new();
    fs::create_dir_all(home.rules().join("games")).unwrap();
    fs::create_dir(home.path("data")).unwrap();
    let record = Record::new("../../outside".into(), Options::new(), Seats::AS_X);
    fs::write(home.path("data/game-1.json"), to_json(&record).unwrap()).unwrap();
    let game = Some((GameId::Named(record.game), Options::new()));
    let mut window = Window::with(Launch { game, ..launch(&home) }, [1080.0, 720.0]);
    window.press(Modifiers::COMMAND, Key::S);
    window.0.get_by(|node| {
        node.value().is_some_and(|value| value.ends_with("game.json")) && node.role() == Role::TextInput
    });
    window.key(Key::Escape);
    window.click("Workshop");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(!window.text().contains("Prolog editor") && !home.path("outside.pl").exists());
}

#[test]
fn a_game_played_from_a_file_waits_until_the_file_is_named_again() {
    let home = Home::new();
    fs::write(home.path("mine.pl"), shipped("win.pl")).unwrap();
    let from_file = || {
        let game = Some((GameId::File(home.path("mine.pl")), Options::new()));
        Window::with(Launch { game, ..launch(&home) }, [1080.0, 720.0])
    };
    let mut window = from_file();
    window.play("a1");
    let moves = window.moves();
    drop(window);
    Window::open(&home).shows(&["Your game of mine is kept", PEOPLE]);
    assert!(!Window::open(&home).text().contains("is kept"));
    assert_eq!(from_file().moves(), moves);
}
