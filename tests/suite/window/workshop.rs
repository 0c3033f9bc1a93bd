use super::*;

#[test]
fn edit_break_fix_and_play() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.click("Workshop");
    window.shows(&["8 winning patterns", "With perfect play: a draw"]);
    window.fill("Prolog editor", &fixture("broken/no-full-stop.pl"));
    window.shows(&["win.pl:2: a full stop is missing"]);
    window.press(Modifiers::COMMAND, Key::S);
    window.wait_for("the last good rules stay in force");
    window.play("b2 a1 b3 b1 c3 a3");
    window.fill("Prolog editor", &fixture("working/square.pl"));
    window.click("Save");
    window.wait_for("Was a draw; now X wins in 7 plies, from b2");
    window.shows(&["Winning patterns: 12, was 8", "No problems found."]);
    window.play("c2");
    window.shows(&["X wins\n"]);
    window.click("More");
    window.click("Restore the original");
    assert_eq!(
        (home.read("win.pl").as_str(), home.read("win.pl.1.bak")),
        (shipped("win.pl"), fixture("working/square.pl"))
    );
}

#[test]
fn every_example_edit_loads_cleanly_and_a_new_shape_gets_a_diagram() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    for example in ["The four corners also win", "A square of four also wins", "Nobody may open in the centre"] {
        window.click("Try an edit");
        window.click(example);
        window.wait_for("No problems found.");
    }
    window.click("Rules");
    window.shows(&["X wins with a1 a3 c1 c3", "X wins with a2 a3 b2 b3", "win.pl", "<built-in>/minimax.pl"]);
    window.click("Create editable files");
    assert!(!window.text().contains("<built-in>/minimax.pl"));
}

#[test]
fn an_example_edit_can_be_undone_and_stray_keys_leave_the_game_alone() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.play("b2");
    window.click("Workshop");
    window.key(Key::N);
    assert_eq!(window.moves(), "b2");
    window.click("Try an edit");
    window.click("The four corners also win");
    assert_ne!(home.read("win.pl"), shipped("win.pl"));
    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Save");
    assert_eq!(home.read("win.pl"), shipped("win.pl"));
}

#[test]
fn the_cause_shows_even_when_the_editor_holds_other_text() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", "win([P,P|_], P).");
    home.write("win.pl", fixture("broken/no-full-stop.pl"));
    window.wait_for("win.pl:2: a full stop is missing");
}

#[test]
fn unsaved_text_survives_quitting_and_a_change_outside() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", "win([P,P|_], P).");
    window.click("Home");
    drop(window);
    let mut window = Window::playing(&home, "Workshop");
    home.write("win.pl", classic_and(CORNERS));
    window.wait_for("changed outside");
    window.click("Save");
    assert_eq!(home.read("win.pl"), classic_and(CORNERS));
    window.click("Save my text");
    assert_eq!((home.read("win.pl").as_str(), home.read("win.pl.1.bak")), ("win([P,P|_], P).", classic_and(CORNERS)));
}

#[test]
fn a_new_game_is_made_from_this_one() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.click("More");
    window.click("New game from this one");
    window.fill("Name", "Mi \"Niño\"");
    window.click("Create");
    window.shows(&["File: mi-niño.pl", "No problems found."]);
    window.click("Home");
    window.shows(&["Play the CPU: Mi \"Niño\""]);
}

#[test]
fn the_console_draws_boards_and_stops_a_runaway_query() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.click("Pane: Console");
    window.0.event(egui::Event::Text("repeat, fail".into()));
    window.settle();
    window.tap("Run");
    window.click("Stop");
    window.shows(&["Stopped."]);
    window.fill("Query", "writeln(hello), place(Board, 5, Player, Next)");
    window.key(Key::Enter);
    window.shows(&["hello", "Next = .../.x./..."]);
}

#[test]
fn files_saved_outside_reach_the_game_and_the_shelf() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.play("a3 a1 b3 b1");
    home.write("win.pl", classic_and("win([P,P|_], P)."));
    window.wait_for("Move 4 no longer fits");
    window.shows(&["X wins", "4. b1"]);
    window.click("Home");
    home.write("games/bad.pl", "win(_, _) :- halt.");
    home.write("games/good.pl", "win([P,P|_], P).");
    window.wait_for("Play the CPU: good");
    window.wait_for("`win/2` called `halt`");
}

#[test]
fn files_broken_at_the_start_offer_the_built_in_ones() {
    let home = Home::new();
    home.write("win.pl", fixture("broken/no-full-stop.pl"));
    let mut window = Window::playing(&home, "Play");
    window.shows(&["win.pl:2: a full stop is missing"]);
    window.click("Use the built-in rules");
    window.play("a3");
    assert_eq!(window.moves(), "a3 b2");

    let home = Home::new();
    home.write(MINIMAX, "best_move(");
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.play("a1 a2 b1");
    window.click("You play: X");
    window.click("Use the built-in rules");
    assert_eq!(window.moves(), "a1 a2 b1 c1");
}

pub fn editor_text(window: &Window) -> String {
    window.0.get_by_label("Prolog editor").accesskit_node().value().unwrap()
}

#[test]
fn tab_shifts_the_selected_lines() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", "% ñ\n  b.");
    window.press(Modifiers::COMMAND, Key::A);
    window.key(Key::Tab);
    assert_eq!(editor_text(&window), "    % ñ\n      b.");
    window.press(Modifiers::SHIFT, Key::Tab);
    window.press(Modifiers::SHIFT, Key::Tab);
    assert_eq!(editor_text(&window), "% ñ\nb.");
}

#[test]
fn text_that_cannot_be_kept_outlives_a_change_of_game_and_holds_up_quitting() {
    let home = Home::new();
    std::fs::write(home.path("data"), "a file where the folder should be").unwrap();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", "win([P,P|_], P).");
    for game in ["Two players: Wild", "Two players: Tic-tac-toe"] {
        ["Home", game, "Workshop"].into_iter().for_each(|label| window.click(label));
    }
    assert_eq!(editor_text(&window), "win([P,P|_], P).");
    assert_eq!(window.0.query_all_by_label_contains("Saving failed").count(), 1);
    let is_held_up = |window: &mut Window| {
        let root = egui::ViewportId::ROOT;
        window.0.input_mut().viewports.entry(root).or_default().events.push(egui::ViewportEvent::Close);
        window.0.step();
        window.0.output().viewport_output[&root].commands.contains(&egui::ViewportCommand::CancelClose)
    };
    assert!(is_held_up(&mut window));
    window.wait_for("Quit without saving?");
    std::fs::remove_file(home.path("data")).unwrap();
    assert!(!is_held_up(&mut window));
    drop(window);
    assert_eq!(editor_text(&Window::playing(&home, "Workshop")), "win([P,P|_], P).");
}

#[test]
fn a_long_wait_shows_progress_until_it_ends() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.click("Pane: Console");
    window.fill("Query", "repeat, fail");
    window.tap("Run");
    wait_until("the progress bar", || {
        window.0.step();
        window.text().contains("Working…")
    });
    window.click("Stop");
    assert!(!window.text().contains("Working…"));
}

#[test]
fn a_study_is_charted_can_be_stopped_and_goes_with_its_rules() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    for label in ["Pane: Study", "Games: 1000 games"] {
        window.click(label);
    }
    window.tap("Run");
    wait_until("two games", || {
        window.0.step();
        let text = window.text();
        text.split("Played ").nth(1).is_some_and(|rest| !rest.starts_with("0 ") && !rest.starts_with("1 "))
    });
    window.click("Stop");
    window.shows(&["Stopped. These are the games", "Results by seat"]);
    for label in ["Player: Random", "Games: 100 games", "Run"] {
        window.click(label);
    }
    window.shows(&[
        "Results by seat (Random, games: 100)",
        "\nX wins: ",
        "\nb2: ",
        "%, likely ",
        "Branching: ",
        "Ended by: win/2",
        "not drawish",
    ]);
    window.click("Try an edit");
    window.click("The four corners also win");
    window.wait_for("Plays the saved rules");
    assert!(!window.text().contains("Results by seat"));
}

#[test]
fn the_console_tells_of_an_unsaved_predicate_and_find_gives_the_focus_back() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", &classic_and("nook(1)."));
    window.press(Modifiers::COMMAND, Key::F);
    window.fill("Find", "nook");
    window.key(Key::Escape);
    window.0.event(egui::Event::Text("edge".into()));
    window.settle();
    window.shows(&["edge(1)."]);
    window.click("Pane: Console");
    window.fill("Query", "edge(X)");
    window.key(Key::Enter);
    window.shows(&["edge/1 is only in your unsaved text"]);
}

#[test]
fn a_phones_workshop_has_the_board_one_tap_away() {
    let home = Home::new();
    let mut window = Window::with(launch(&home), [360.0, 640.0]);
    window.click("Workshop");
    window.fill("Prolog editor", "win([_,_,_,_,P,_,_,_,_], P).");
    window.click("Save");
    window.click("View: Board");
    window.play("b2");
    window.shows(&["You won"]);
    window.fits("the board");
    window.click("Why?");
    window.shows(&["The clause that matched"]);
}

#[test]
fn the_manual_scrolls_by_keys_and_leaves_out_what_is_for_a_terminal() {
    let home = Home::new();
    let mut window = Window::with(launch(&home), [900.0, 640.0]);
    window.click("About");
    window.click("Tutorial");
    assert!(!window.text().contains("$ tictaclog"));
    let top = |window: &Window| window.0.get_by_label("Tutorial").rect().top();
    let mut tops = vec![top(&window)];
    for key in [Key::ArrowDown, Key::PageDown, Key::End, Key::Home] {
        window.key(key);
        tops.push(top(&window));
    }
    assert!(tops[..4].is_sorted_by(|a, b| a > b) && tops[4] == tops[0], "{tops:?}");
}
