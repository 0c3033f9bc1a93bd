use super::*;

const CPU: &str = "Play the CPU: Tic-tac-toe";
const PEOPLE: &str = "Two players: Tic-tac-toe";

#[test]
fn two_people_play_to_a_win_beside_the_board() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a1");
    window.shows(&["a1 is taken", "O to move"]);
    window.play("a2 b1 b2 c1");
    window.shows(&["a1, X, winning", "c1, X, winning", "X: 1"]);
    let result = window.0.get_by_label("X wins");
    assert!(result.rect().left() > window.cell("c1").rect().right());
    assert_eq!(result.accesskit_node().live(), egui::accesskit::Live::Polite);
    window.click("Undo");
    window.play("c3 c2");
    window.shows(&["O wins", "X: 0", "O: 1"]);
    window.key(Key::N);
    assert_eq!(window.moves(), "");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.moves(), "a1 a2 b1 b2 c3 c2", "a stray new game can be undone");
}

#[test]
fn the_cpu_answers_and_a_click_while_it_thinks_is_ignored() {
    let home = Home::new();
    home.write(MINIMAX, "best_move(_, _, 5) :- repeat, time_is_up, !.");
    let mut window = Window::playing(&home, CPU);
    window.tap("a3, empty");
    wait_until("the CPU's turn", || {
        window.0.step();
        window.text().contains("The CPU is thinking")
    });
    window.click("c1, empty");
    assert_eq!(window.moves(), "a3 b2");
    window.shows(&["Your turn", "O played b2"]);
}

#[test]
fn undo_and_redo_take_whole_turns_and_the_list_is_clickable() {
    let home = Home::new();
    let mut window = Window::playing(&home, CPU);
    window.play("a3 b3");
    window.click("Undo");
    assert_eq!(window.moves(), "a3 b2");
    window.click("Redo");
    assert_eq!(window.moves(), "a3 b2 b3 c3");
    window.click("1. a3");
    assert_eq!(window.moves(), "a3");
    window.click("Continue from here");
    assert_eq!(window.0.state().table().record().moves.len(), 2);
}

#[test]
fn you_may_take_o_or_watch_and_a_rematch_can_swap_sides() {
    let home = Home::new();
    let mut window = Window::playing(&home, CPU);
    window.click("You play: Watch");
    window.shows(&["Draw\n", "Draws: 1"]);
    window.click("You play: X");
    window.click("Settings");
    window.click("Swap sides with the CPU after each game");
    window.click("Close");
    window.click("Rematch");
    assert_eq!((window.0.state().table().record().seats, window.0.state().table().cursor()), (Seats::AS_O, 1));
}

#[test]
fn the_keyboard_alone_plays_and_sets_the_level() {
    let home = Home::new();
    let mut window = Window::open(&home);
    for key in [Key::Enter, Key::Num3, Key::ArrowUp, Key::ArrowUp, Key::ArrowLeft, Key::ArrowLeft, Key::Enter] {
        window.key(key);
    }
    assert!(window.moves().starts_with("a3 "));
    window.key(Key::A);
    window.shows(&["minimax.pl: depth 3"]);
    window.key(Key::Num0);
    assert_eq!(window.0.state().table().strength().level, Level::Max);
}

#[test]
fn hint_analysis_best_line_and_review() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a3");
    window.click("Hint");
    window.shows(&["Hint: b2"]);
    window.play("b3");
    assert!(!window.text().contains("Hint: "));
    window.click("Analysis");
    window.shows(&["b2, empty, wins in 5", "c3, empty, draw", "Every value is proved"]);
    window.cell("b2").hover();
    window.wait_for("Best line: b2 c1 ");
    window.play("a2 a1 b2 c2 c1");
    window.click("Review the game");
    window.shows(&["One move cost most", "X’s chance of winning"]);
    window.click("2. b3 (loses in 6). Better: b2 (draw)");
    assert_eq!(window.moves(), "a3");
}

#[test]
fn wild_offers_either_mark() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Wild");
    window.click("Mark to put: O");
    window.play("b2");
    window.cell("a1").click_secondary();
    window.settle();
    assert_eq!(window.moves(), "b2=o a1=x");
}

#[test]
fn morris_slides_by_two_clicks_or_a_drag() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Three men's morris");
    window.play("a3 b3 c3 a1 b1 c1 a3 c2");
    window.shows(&["You cannot play c2 now"]);
    window.play("a2");
    let (from, to) = (window.cell("c1").rect().center(), window.cell("c2").rect().center());
    window.0.hover_at(from);
    window.0.drag_at(from);
    window.0.hover_at(from.lerp(to, 0.3));
    window.0.hover_at(to);
    window.0.drop_at(to);
    window.settle();
    assert!(window.moves().ends_with("a3-a2 c1-c2"), "{}", window.moves());
}

#[test]
fn marks_fall_and_closed_boards_refuse() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Four in a row");
    window.play("d6 d1");
    assert_eq!(window.moves(), "d1 d2");
    window.click("Home");
    window.click("Two players: Ultimate");
    window.play("a9 i1 b8");
    assert_eq!(window.moves(), "a9 b8");
}

#[test]
fn a_size_is_chosen_on_the_home_screen_and_estimates_are_called_so() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.pick("Columns: Any size", "26");
    // With four in a row, the search proves this board.
    window.pick("In a row: Any size", "5");
    window.click("Play the CPU: Any size");
    window.play("z4");
    window.key(Key::A);
    window.shows(&["z4, X", "estimates of the chance of winning"]);
    assert!(!window.text().contains("cannot be beaten"));
}

#[test]
fn swap2_is_an_option_of_gomoku() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("Swap2: Gomoku");
    window.click("Two players: Gomoku");
    window.shows(&["place the first three marks"]);
    window.play("h8 h9 a1");
    window.click("Place two more");
    window.play("i8 i9");
    window.click("Play as O");
    assert!(!window.text().contains("Swap2"));
    assert_eq!(window.0.state().table().record().swap2, [swap2::Choice::More, swap2::Choice::O]);
}

#[test]
fn the_window_tells_when_the_compiled_rules_differ_from_scryer() {
    use crate::differences::{TOLD, with_a_rare_difference, with_a_wrong_compiler};
    let home = Home::new();
    let library = with_a_wrong_compiler(&home, &with_a_rare_difference());
    let mut window = Window::with(Launch { library, ..launch(&home) }, [1100.0, 1300.0]);
    window.click(PEOPLE);
    window.play("a3 d3 d1");
    assert!(!window.text().contains(TOLD));
    window.play("a1");
    window.shows(&["Prolog alone now runs this game", TOLD]);
}
