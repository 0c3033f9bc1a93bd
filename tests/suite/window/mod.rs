//! The window, driven through its accessibility tree.

mod boards;
mod fingers;
mod keeping;
mod learning;
mod playing;
mod replacing;
mod shelf;
mod steps_and_dice;
mod training;
mod visiting;
mod waiting;
mod workshop;

use eframe::egui::{self, Key, Modifiers, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::support::*;

pub struct Window(Harness<'static, App>);

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> std::result::Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn launch(home: &Home) -> Launch {
    Launch {
        library: home.library(),
        data_folder: home.path("data"),
        game: None,
        file: None,
        level: None,
        time_ms: None,
        search: None,
        seed: 1,
        system_language: None,
    }
}

impl Window {
    pub fn open(home: &Home) -> Self {
        Self::with(launch(home), [1100.0, 1300.0])
    }

    pub fn with(launch: Launch, size: [f32; 2]) -> Self {
        let mut window = Self(
            Harness::builder()
                .with_size(size)
                .with_max_steps(1000)
                .build_eframe(|creation| App::new(&creation.egui_ctx, launch)),
        );
        window.settle();
        window
    }

    pub fn playing(home: &Home, button: &str) -> Self {
        let mut window = Self::open(home);
        window.click(button);
        window
    }

    fn settle(&mut self) {
        self.0.run_steps(2);
        wait_until("the window", || {
            self.0.run_steps(2);
            !self.0.state().is_busy()
        });
        self.0.run_steps(2);
    }

    /// Without waiting for what follows.
    fn tap(&mut self, label: &str) {
        let control = self.0.get_by_label(label);
        // Most of the shelf lies below the window.
        if self.0.ctx.content_rect().contains_rect(control.rect()) {
            control.click()
        } else {
            control.click_accesskit()
        }
        self.0.run_steps(2);
    }

    fn click(&mut self, label: &str) {
        self.tap(label);
        self.settle();
    }

    fn cell<'a>(&'a self, name: &'a str) -> egui_kittest::Node<'a> {
        self.0.get_by(move |node| {
            node.role() == Role::Button && node.label().is_some_and(|label| label.starts_with(&format!("{name}, ")))
        })
    }

    fn play(&mut self, cells: &str) {
        for name in cells.split(' ') {
            self.cell(name).click();
            self.settle();
        }
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Replaces the text of a field.
    fn fill(&mut self, label: &str, text: &str) {
        self.0
            .get_by(|node| {
                matches!(node.role(), Role::TextInput | Role::MultilineTextInput)
                    && node.label().as_deref() == Some(label)
            })
            .focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(egui::Event::Paste(text.into()));
        self.settle();
    }

    fn text(&self) -> String {
        let words = self
            .0
            .root()
            .children_recursive()
            .map(|node| node.accesskit_node())
            .filter_map(|node| node.label().or(node.value()));
        words.collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&self, parts: &[&str]) {
        assert_says(&self.text(), parts);
    }

    /// Every control has a name, and nothing reaches over the window's sides.
    #[track_caller]
    fn fits(&self, what: &str) {
        for node in self.0.root().children_recursive() {
            let (role, own) = (node.accesskit_node().role(), node.accesskit_node());
            let is_control =
                matches!(role, Role::Button | Role::CheckBox | Role::RadioButton | Role::SpinButton | Role::ComboBox);
            if is_control || role == Role::Label {
                let (name, across) = (own.label().or(own.value()).unwrap_or_default(), node.rect().x_range());
                let is_inside =
                    across.min >= 0.0 && across.max <= self.0.ctx.content_rect().right() * self.0.ctx.zoom_factor();
                assert!(is_inside && !(is_control && name.is_empty()), "{what}: `{name}` at {across:?}");
            }
        }
    }

    /// From the list of a card's option.
    fn pick(&mut self, list: &str, value: &str) {
        self.click(list);
        self.0.get_by(|node| node.role() == Role::Button && node.label().as_deref() == Some(value)).click_accesskit();
        self.settle();
    }

    fn drop_files(&mut self, home: &Home, files: &[(&str, &str)]) {
        for (name, text) in files {
            std::fs::write(home.path(name), text).unwrap();
            self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(home.path(name))));
        }
        self.settle();
    }

    fn wait_for(&mut self, part: &str) {
        wait_until(part, || {
            self.0.step();
            self.text().contains(part)
        });
        self.settle();
    }

    fn moves(&self) -> String {
        let table = self.0.state().table();
        Move::format_list(&table.record().moves[..table.cursor()])
    }
}

#[test]
fn every_screen_fits_and_names_its_controls_in_every_language() {
    let titles = [
        ("en-GB", ["Pick a game", "Your turn", "Ways to win", "No problems found.", "Prolog knows the rules"]),
        (
            "es_MX.UTF-8",
            [
                "Elige un juego",
                "Te toca",
                "Formas de ganar",
                "No se han encontrado problemas.",
                "Las reglas están en Prolog",
            ],
        ),
        ("vi", ["Chọn một trò chơi", "Đến lượt bạn", "Các cách thắng", "Không thấy lỗi nào.", "Prolog nắm luật"]),
    ];
    for ((language, titles), size) in titles
        .into_iter()
        .flat_map(|titles| [(titles, [360.0, 640.0]), (titles, [640.0, 480.0]), (titles, [3840.0, 2160.0])])
    {
        let home = Home::new();
        let mut window = Window::with(Launch { system_language: Some(language.into()), ..launch(&home) }, size);
        for (key, title) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter().zip(titles) {
            window.press(Modifiers::COMMAND, key);
            window.shows(&[title]);
            window.fits(title);
        }
        for key in [Key::Comma, Key::O, Key::S, Key::F1] {
            window.press(if key == Key::F1 { Modifiers::NONE } else { Modifiers::COMMAND }, key);
            window.fits(key.name());
            window.key(Key::Escape);
        }
    }
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.play("b2");
    assert!(window.0.run() < 10);
}

#[test]
fn the_language_can_be_switched_and_the_shortcuts_listed() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.0.event(egui::Event::Text("?".into()));
    window.wait_for("Step through the moves");
    window.key(Key::Escape);
    window.click("Settings");
    window.click("Theme: Light");
    window.click("Language: Español");
    window.click("Cerrar");
    window.shows(&["Tres en raya", "Quien alinea tres pierde"]);
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
}
