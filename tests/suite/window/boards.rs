//! Games that are more than X and O on squares.

use super::*;

const THREE: &str = "win(Board, Player) :- line_of_three(Board, Player, Player, Player).";

fn two_players(home: &Home, title: &str) -> Window {
    Window::playing(home, &format!("Two players: {title}"))
}

fn own_game(home: &Home, rules: &str, button: &str) -> Window {
    home.write("games/own.pl", format!("{THREE}\n{rules}"));
    Window::playing(home, &format!("{button}: own"))
}

#[test]
fn the_shelf_is_grouped_with_classic_first_and_unknown_groups_last() {
    let home = Home::new();
    home.write("games/own.pl", format!("{THREE} game_shelf(odd)."));
    let window = Window::open(&home);
    let order = [
        "Tic-tac-toe and its kin",
        "Play the CPU: Tic-tac-toe",
        "Longer lines",
        "Play the CPU: Gomoku",
        "Classics",
        "Play the CPU: Reversi",
        "Your games",
        "Play the CPU: own",
    ];
    assert!(order.map(|label| window.0.get_by_label(label).rect().top()).is_sorted());
}

#[test]
fn hexagons_interlock_and_the_swap_rule_is_a_checkbox_and_a_button() {
    let home = Home::new();
    let mut window = Window::open(&home);
    assert_eq!(window.0.get_by_label("Swap: Hex").accesskit_node().role(), Role::CheckBox);
    window.click("Two players: Hex");
    let centre = |cell| window.cell(cell).rect().center();
    let (b2, width) = (centre("b2"), window.cell("b2").rect().width());
    for neighbour in ["a2", "c2", "b1", "b3", "c1", "a3"] {
        assert!((centre(neighbour).distance(b2) - width).abs() < 1.0, "{neighbour}");
    }
    // The tip of b2 reaches in between the two cells below it.
    let tip = b2 + egui::vec2(0.0, width * 0.5);
    window.0.hover_at(tip);
    window.0.drag_at(tip);
    window.0.drop_at(tip);
    window.settle();
    window.click("Swap");
    assert_eq!(window.moves(), "b2 swap");
    assert!(window.0.query_by_label("Swap").is_none());
}

#[test]
fn layers_stand_apart_and_a_line_through_them_wins() {
    let home = Home::new();
    let mut window = two_players(&home, "Qubic");
    let left = |cell| window.cell(cell).rect().left();
    assert!(left("e1") - left("d1") > (left("d1") - left("c1")) * 1.2);
    window.play("a1 a2 f2 a3 k3 b1 p4");
    window.shows(&["X wins", "a1, X, winning", "p4, X, winning"]);
}

#[test]
fn reversi_has_named_sides_scores_and_its_own_reasons() {
    let home = Home::new();
    let mut window = two_players(&home, "Reversi");
    window.shows(&["Black to move", "Black 2", "d5, Black", "d3, empty, playable", "You play: White"]);
    window.play("a1");
    window.shows(&["A disc must flip at least one"]);
    window.play("d3");
    window.shows(&["Black played d3", "White to move", "Black 4", "White 1"]);
    window.click("Rules");
    window.shows(&["The board at the start: d5 Black, e5 White, d4 White, e4 Black", "Black: first to move"]);
    assert!(!window.text().contains("Ways to win"));
    window.click("Workshop");
    assert!(!window.text().contains("pattern") && !window.text().contains("Try an edit"));
}

#[test]
fn only_the_pieces_on_offer_can_be_chosen() {
    let home = Home::new();
    let mut window = two_players(&home, "Numerical");
    window.click("Mark to put: 5");
    window.play("b2");
    assert!(window.0.query_by_label("Mark to put: 5").is_none());
    window.key(Key::X);
    window.play("a1");
    window.cell("c1").click_secondary();
    window.settle();
    assert_eq!(window.moves(), "b2=5 a1=4 c1=3");
    window.shows(&["b2, 5", "Odd played c1=3"]);
}

#[test]
fn a_slide_captures_and_a_refused_one_gets_the_rules_reason() {
    let home = Home::new();
    let mut window = two_players(&home, "Breakthrough");
    window.play("a1");
    window.shows(&["You cannot move the piece on a1"]);
    window.play("a2 a4");
    window.shows(&["A piece moves one cell forward"]);
    window.play("a3 b7 b6 a3 a4 b6 b5 a4 b5");
    assert_eq!(window.moves(), "a2-a3 b7-b6 a3-a4 b6-b5 a4-b5");
}

#[test]
fn a_forbidden_point_is_labelled_and_explained() {
    let home = Home::new();
    let mut window = two_players(&home, "Renju");
    window.0.event(egui::Event::Paste("f8 a1 g8 a3 h6 a5 h7 a7".into()));
    window.wait_for("h8, empty, forbidden");
    window.shows(&["h9, empty\n"]);
    window.play("h8");
    window.shows(&["a double three"]);
}

#[test]
fn named_moves_prompts_and_remarks_are_put_in_the_files_words() {
    let rules = "
        move(Board, Player, Cell, Next) :- place(Board, Cell, Player, Next).
        move(Board, _, turn(2, left), Board).
        game_prompt(_, _, _, go).
        game_remark(_, _, _, turn(_, _), turned).
        game_text(turn(2, left), en, \"Turn left\").
        game_text(go, en, \"Go on\").
        game_text(turned, en, \"Nothing moved\").";
    let home = Home::new();
    let mut window = own_game(&home, rules, "Two players");
    window.0.get_by_label("Turn left").focus();
    window.settle();
    window.key(Key::Enter);
    assert_eq!(window.moves(), "turn:2:left");
    window.shows(&["X played Turn left", "Nothing moved", "Go on"]);
}

#[test]
fn o_may_start_and_move_twice() {
    let rules = "game_first(nought). game_again(Board, _, nought) :- count(Board, nought, 1).";
    let home = Home::new();
    let mut window = own_game(&home, rules, "Play the CPU");
    let opening = window.moves();
    assert_eq!(opening.split(' ').count(), 2);
    assert!(!window.0.state().table().record().is_unfinished(), "only the CPU has moved");
    let free = window.0.state().table().ply().unwrap().state.legal[0];
    window.play(&free.to_string());
    window.click("Undo");
    assert_eq!(window.moves(), opening);

    window.click("You play: O");
    window.click("New game");
    window.play("b2");
    window.shows(&["O played b2", "Your turn"]);
    assert_eq!(window.0.get_by_label("1. b2").accesskit_node().description().as_deref(), Some("O"));
    assert!(window.0.state().table().record().is_unfinished(), "a person has moved");
}

#[test]
fn other_boards_fit_the_smallest_window() {
    let home = Home::new();
    for name in ["hex", "qubic", "numerical", "order-and-chaos", "reversi"] {
        let game = Some((GameId::Named(name.into()), Options::new()));
        let mut window = Window::with(Launch { game, ..launch(&home) }, [640.0, 480.0]);
        for key in [Key::Num2, Key::Num3, Key::Num4] {
            window.press(Modifiers::COMMAND, key);
            let is_drawn = |role| matches!(role, Role::Button | Role::RadioButton | Role::Image);
            for node in window.0.root().children_recursive().filter(|node| is_drawn(node.accesskit_node().role())) {
                let (label, rect) = (node.accesskit_node().label(), node.rect());
                assert!(label.is_some() && rect.left() >= 0.0 && rect.right() <= 640.0, "{name}: {label:?} at {rect}");
            }
        }
    }
}
