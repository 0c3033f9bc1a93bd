//! What the window says while it does not know yet, and the keys that must not guess.

use super::*;

impl Window {
    /// Steps until `part` shows, which may be while the window is busy, and never lets `unsaid` show before.
    fn watch_for(&mut self, part: &str, unsaid: &str) {
        wait_until(part, || {
            self.0.step();
            let text = self.text();
            assert!(!text.contains(unsaid), "{text}");
            text.contains(part)
        });
    }
}

#[test]
fn a_rule_that_runs_on_can_be_stopped_and_the_game_is_kept() {
    let home = Home::new();
    home.write(
        "win.pl",
        classic_and("draw([_,_,cross|_]) :- count(1).\ncount(N) :- sleep(0.002), M is N + 1, count(M)."),
    );
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.play("b2 a1");
    window.cell("c3").click();
    window.watch_for("A rule is taking long", "did not finish");
    window.0.run_steps(4);
    window.click("Stop the rule");
    window.shows(&["`draw/1` was stopped; it was busy in this clause of `count/1`"]);
    assert!(window.moves() == "b2 a1" && !window.text().contains("taking long"));
}

#[test]
fn the_workshop_finds_no_problems_only_when_it_has_looked() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", &classic_and("win(_, P) :- spin(P).\nspin(P) :- spin(P)."));
    window.tap("Save");
    window.watch_for("this clause of `spin/1` loops", "No problems found.");
}

#[test]
fn enter_takes_an_offered_name_only_after_an_arrow() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", "a :- ");
    for keys in [&[Key::Enter][..], &[Key::ArrowDown, Key::ArrowUp, Key::Enter]] {
        window.0.event(egui::Event::Text("empty".into()));
        window.settle();
        keys.iter().for_each(|&key| window.key(key));
    }
    window.shows(&["a :- empty\n", "\n    empty_cells"]);
}
