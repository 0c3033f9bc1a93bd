//! What comes from elsewhere or is made up: records, positions, puzzles, and a friend's links.

use eframe::egui::{Event, Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::support::*;

impl Window {
    fn receive(&mut self, text: &str) {
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }

    fn choose_more(&mut self, label: &str) {
        self.click("More");
        self.click(label);
    }

    /// What the button puts on the clipboard.
    fn copied_by(&mut self, label: &str) -> String {
        self.0.get_by_label(label).click_accesskit();
        self.0.step();
        let copied = self.0.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.unwrap()
    }
}

#[test]
fn a_file_of_many_games_offers_a_choice_and_chess_reads_as_chess() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.receive("[White \"Ann\"]\n1. d4 *\n[White \"Ben\"]\n[Result \"1-0\"]\n1. e4 f6 (1... e5) 2. Qh5+ 1-0");
    window.shows(&["The file holds 2 games"]);
    window.click("2. Ben, 1-0");
    window.shows(&["1. e4", "1… f6", "2. Qh5+", "The record ends here: White wins", "Only its main line"]);
    window.receive("e4 e4");
    window.shows(&["The game was not opened"]);
}

#[test]
fn row_1_of_reversi_is_at_the_top() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.receive("f5d6c3");
    assert_eq!((window.0.state().table().record().game.as_str(), &*window.moves()), ("reversi", "f5 d6 c3"));
    assert!(window.cell("a1").rect().bottom() < window.cell("a8").rect().top());
}

#[test]
fn a_position_is_set_up_played_and_kept_but_not_counted() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.choose_more("Set up a position");
    window.play("a1 c3 c3");
    window.click("Mark to put: O");
    window.play("a3 b3");
    window.click("To move: O");
    window.click("Play from here");
    window.play("b1");
    drop(window);
    let mut window = Window::open(&home);
    window.play("c1");
    window.key(Key::U);
    window.key(Key::U);
    window.play("c3");
    window.shows(&["O wins"]);
    assert_eq!(window.0.state().table().as_text(), "oo./.../x.. o c3");
    window.key(Key::N);
    window.shows(&["a1, empty", "O: 0"]);
}

#[test]
fn a_puzzle_refuses_a_miss_and_defends_itself() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.choose_more("Solve a puzzle");
    window.shows(&["to move and win in 2 moves"]);
    let (before, mut misses) = (window.0.state().table().cursor(), 0);
    while let legal @ [_, ..] = &window.0.state().table().ply().unwrap().state.legal.clone()[..] {
        let cursor = window.0.state().table().cursor();
        for tried in legal {
            window.play(&tried.to_string());
            if window.0.state().table().cursor() > cursor {
                break;
            }
            window.shows(&["does not win in time"]);
            misses += 1;
        }
        assert!(misses < 20);
    }
    window.shows(&["Solved!"]);
    assert_eq!((window.0.state().table().cursor(), window.0.state().table().record().counted), (before + 3, None));
}

#[test]
fn a_review_lets_a_mistake_be_played_anew() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.receive("b2 a1 c3 a3 c1 a2");
    window.key(Key::R);
    window.click("Try move 5 again");
    window.play("a2");
    assert!(window.moves().starts_with("b2 a1 c3 a3 a2 "));
}

#[test]
fn two_friends_play_one_stored_game_by_link() {
    let homes = [Home::new(), Home::new()];
    let (mut ann, mut ben) = (Window::playing(&homes[0], "Two players: Tic-tac-toe"), Window::open(&homes[1]));
    ann.play("b2");
    ann.click("More");
    let first = ann.copied_by("Play a friend by link");
    assert!(first.len() < 250, "{first}");
    ann.key(Key::Escape);
    ann.play("a1");
    ben.receive(&format!("Your move! {first}. Bye"));
    ben.shows(&["Your turn", "X played b2"]);
    ben.play("c3");
    let answer = ben.copied_by("Copy the link for your friend");

    ann.receive("a1 b1");
    ann.receive(&answer);
    assert_eq!(ann.moves(), "b2 c3");
    let stored = || store::games(&homes[0].path("data")).flatten().filter(|game| game.friend.is_some()).count();
    assert_eq!(stored(), 1);
    ann.receive(&first);
    ann.shows(&["the link that you sent"]);

    let forged = |moves: &str| {
        let mut handout = link::unpack(link::find(&answer).unwrap().1).unwrap();
        handout.game.record.moves = Move::parse_list(moves).unwrap();
        link::pack(&handout, "").unwrap()
    };
    ann.receive(&forged("b2 c3 a1 a3"));
    ann.shows(&["move 3 was yours to make"]);
    ann.receive(&forged("b2 a3"));
    ann.shows(&["from move 2, this link differs"]);
    assert_eq!((ann.moves(), stored()), ("b2 a3".into(), 1));
}

#[test]
fn a_shared_link_is_shown_and_its_receiver_is_told_of_other_rules() {
    let homes = [Home::new(), Home::new()];
    homes[0].write("win.pl", classic_and("win([P,P|_], P)."));
    let mut ann = Window::playing(&homes[0], "Two players: Tic-tac-toe");
    let link = ann.copied_by("Share");
    assert_eq!(ann.0.get_by_label("Link").value(), Some(link.clone()));
    assert_eq!(ann.copied_by("Copy"), link);
    let mut ben = Window::open(&homes[1]);
    ben.receive(&link);
    ben.shows(&["rules differ from those of your “classic”", "on your shelf as “classic-2”"]);
}

#[test]
fn whoever_sends_a_link_in_the_middle_of_a_turn_keeps_that_side() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Connect6");
    window.play("j10 a1");
    window.click("More");
    window.copied_by("Play a friend by link");
    assert_eq!(window.0.state().table().record().friend.as_ref().unwrap().side, Side::Nought);
}

#[test]
fn why_a_file_is_refused_is_said_in_the_windows_language() {
    let home = Home::new();
    let spanish = Launch { system_language: Some("es".into()), ..super::launch(&home) };
    let mut window = Window::with(spanish, [1100.0, 900.0]);
    for (name, text, said) in [
        ("empty.json", " ", "empty.json: está vacío"),
        ("empty.pl", " ", "empty.pl: está vacío"),
        ("cut.json", "{\"tictaclog\": 1,\n\"game\"", "cut.json: línea 2: está dañado"),
        ("new.json", "{\"tictaclog\": 9}", "new.json: lo escribió un tictaclog más reciente"),
        ("large.sgf", &"a".repeat(2 << 20), "large.sgf: supera el límite de 1 MiB"),
        ("cut.sgf", "(;GM[1];B[a", "la causa, en inglés, es esta.\n"),
    ] {
        window.drop_files(&home, &[(name, text)]);
        window.shows(&[said]);
    }
}
