//! Touch, zoom, and double clicks.

use eframe::egui::{Event, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};

use super::*;

impl Window {
    fn on_a_phone(home: &Home, button: &str) -> Self {
        let mut window = Self::with(launch(home), [360.0, 640.0]);
        window.click(button);
        window
    }

    fn centre(&self, cell: &str) -> Pos2 {
        self.cell(cell).rect().center()
    }

    /// In one frame. As in a browser, the first finger is also the pointer.
    fn touch(&mut self, phase: TouchPhase, places: &[Pos2]) {
        let events = &mut self.0.input_mut().events;
        events.push(Event::PointerMoved(places[0]));
        events.extend((phase != TouchPhase::Move).then(|| press(places[0], phase == TouchPhase::Start)));
        let touch = |(&pos, id)| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
        events.extend(places.iter().zip(0..).map(touch));
        events.extend((phase == TouchPhase::End).then_some(Event::PointerGone));
        self.0.step();
    }

    /// Each item has the place of every finger.
    fn stroke<const N: usize>(&mut self, way: &[[Pos2; N]]) {
        self.touch(TouchPhase::Start, &way[0]);
        way[1..].iter().for_each(|places| self.touch(TouchPhase::Move, places));
        self.touch(TouchPhase::End, &way[way.len() - 1]);
        self.settle();
    }

    fn tap_cell(&mut self, cell: &str) {
        self.stroke(&[[self.centre(cell)]]);
    }
}

fn press(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

#[test]
fn on_small_cells_a_finger_aims_before_it_plays() {
    let home = Home::new();
    let mut window = Window::on_a_phone(&home, "Two players: Caro");
    window.tap_cell("h8");
    window.tap_cell("h9");
    assert_eq!(window.moves(), "");
    window.tap_cell("h9");
    window.stroke(&["c3", "d3", "e4"].map(|cell| [window.centre(cell)]));
    window.click("Play e4");
    // Held for longer than a click takes.
    window.stroke(&[[window.centre("k9")]; 6]);
    window.shows(&["Play k9"]);
    window.play("a1");
    assert_eq!(window.moves(), "h9 e4 a1");
    window.fits("caro");
}

#[test]
fn a_large_board_is_zoomed_and_panned_without_a_move() {
    let home = Home::new();
    let mut window = Window::on_a_phone(&home, "Two players: Caro");
    let (middle, small) = (window.centre("h8"), window.cell("h8").rect().width());
    window.stroke(&[20.0, 20.0, 30.0, 45.0].map(|reach| [middle - vec2(reach, 0.0), middle + vec2(reach, 0.0)]));
    assert!(window.cell("h8").rect().width() > 2.0 * small);
    let before = window.centre("h8");
    window.stroke(&[0.0, 30.0, 60.0].map(|way| [middle + vec2(way, 0.0)]));
    assert!(window.centre("h8").x > before.x + 25.0 && window.moves().is_empty());
    window.tap_cell("g8");
    assert_eq!(window.moves(), "g8");
    window.click("Zoom out");
    window.click("Zoom out");
    assert_eq!(window.cell("h8").rect().width(), small);
}

#[test]
fn a_double_click_on_a_card_plays_no_move() {
    let home = Home::new();
    let mut window = Window::with(launch(&home), [1100.0, 720.0]);
    let button = window.0.get_by_label("Play the CPU: Tic-tac-toe").rect().center();
    let click_at = |window: &mut Window, time: f64| {
        for events in [vec![Event::PointerMoved(button)], vec![press(button, true), press(button, false)], vec![]] {
            window.0.input_mut().events.extend(events);
            window.0.input_mut().time = Some(time);
            window.0.step();
        }
    };
    click_at(&mut window, 1e6);
    click_at(&mut window, 1e6 + 0.2);
    window.settle();
    assert_eq!(window.moves(), "");
    click_at(&mut window, 2e6);
    window.settle();
    assert_eq!(window.0.state().table().cursor(), 2);
}
