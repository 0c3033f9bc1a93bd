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
    let before = window.centre("h8");
    window.touch(TouchPhase::Start, &[middle]);
    window.touch(TouchPhase::Move, &[middle]);
    let (pos, phase) = (middle + vec2(80.0, 0.0), TouchPhase::Start);
    let second = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(1), phase, pos, force: None };
    window.0.input_mut().events.extend([Event::PointerMoved(pos), second]);
    window.0.step();
    window.touch(TouchPhase::End, &[middle, pos]);
    window.settle();
    assert_eq!(window.centre("h8"), before, "a second finger moves nothing by landing");
    window.tap_cell("h7");
    window.tap_cell("g8");
    window.tap_cell("g8");
    assert_eq!(window.moves(), "g8");
    window.click("Zoom out");
    window.click("Zoom out");
    assert_eq!(window.cell("h8").rect().width(), small);
}

#[test]
fn a_double_click_plays_no_move_and_removes_one_game() {
    let home = Home::new();
    let mut window = Window::with(launch(&home), [1100.0, 720.0]);
    let mut time = 0.0;
    let mut click_at = |window: &mut Window, place: Pos2, count: usize| {
        time += 1e6;
        for click in 0..count {
            for events in
                [vec![Event::PointerMoved(place)], vec![press(place, true), press(place, false)], vec![], vec![]]
            {
                window.0.input_mut().events.extend(events);
                window.0.input_mut().time = Some(time + 0.2 * click as f64);
                window.0.step();
            }
        }
        window.settle();
    };
    let button = window.0.get_by_label("Play the CPU: Tic-tac-toe").rect().center();
    click_at(&mut window, button, 2);
    assert_eq!(window.moves(), "");
    click_at(&mut window, button, 1);
    assert_eq!(window.0.state().table().cursor(), 2);

    for moves in ["a1", "b1"] {
        window.click("Home");
        window.click("Two players: Wild");
        window.play(moves);
    }
    window.click("Home");
    let cross = window.0.get_all_by_label("Remove: Wild, 1 move").next().unwrap().rect().center();
    click_at(&mut window, cross, 2);
    assert_eq!(window.text().matches("Resume after").count(), 2);
}
