//! The window's state, and what keeps it up to date.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use eframe::egui::{self, Ui};

use super::action::Action;
use super::board::BoardState;
use super::dialogs::Dialog;
use super::notices::Notice;
use super::sound::{Sound, Speaker};
use super::workshop::Workshop;
use super::{Launch, about, dialogs, header, home, keys, notices, play, rules, text, theme, workshop};
use crate::game::Outcome;
use crate::rules::{CLASSIC, GameId, Library, Watch};
use crate::table::settings::{Settings, Theme};
use crate::table::shelf::{self, Entry};
use crate::table::store::{Scores, Store, Stored};
use crate::table::study::Study;
use crate::table::{Event, Job, Record, Seats, Table, Waker};

/// The least time between a mark and the CPU's reply.
const PACE: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Home,
    Play,
    Rules,
    Workshop,
    About,
}

pub struct App {
    pub(super) screen: Screen,
    pub(super) library: Library,
    pub(super) waker: Waker,
    pub(super) table: Table,
    pub(super) study: Study,
    pub(super) analysing: bool,
    /// Holds a CPU that plays itself.
    pub(super) paused: bool,
    pub(super) board: BoardState,
    pub(super) diagrams: rules::Diagrams,
    pub(super) workshop: Workshop,
    pub(super) shelf: Vec<Entry>,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    pub(super) notices: Vec<Notice>,
    /// Why the last attempt to save the game, settings or scores failed.
    pub(super) save_problem: Option<String>,
    pub(super) dialog: Option<Dialog>,
    /// Opens a folder in the file manager.
    pub(super) errand: Option<Job<Option<Notice>>>,
    pub(super) speaker: Speaker,
    store: Store,
    /// What was last offered to the store, so that a failing disk is not tried at every frame.
    offered: Option<(Record, Settings, Scores)>,
    trying_shelf: Option<Job<Vec<Entry>>>,
    watch: Option<Watch>,
    files_changed: Arc<AtomicBool>,
    system_language: Option<String>,
}

impl App {
    pub fn new(context: &egui::Context, launch: Launch) -> Self {
        theme::install(context);
        let repaint = context.clone();
        let waker: Waker = Arc::new(move || repaint.request_repaint());
        let (store, Stored { game: saved, mut settings, scores, unreadable }) = Store::open(launch.data_folder);
        settings.level = launch.level.unwrap_or(settings.level);
        settings.time_ms = launch.time_ms.unwrap_or(settings.time_ms);
        settings.search = launch.search.or(settings.search);
        text::set_language(settings.language.as_deref().or(launch.system_language.as_deref()));

        let record = saved.unwrap_or_else(|| Record::new(CLASSIC.into(), Default::default(), Seats::AS_X));
        let is_asked_for = |(game, options): &(GameId, _)| game.name() == record.game && *options == record.options;
        let game = launch
            .game
            .clone()
            .filter(is_asked_for)
            .map_or_else(|| GameId::Named(record.game.clone()), |(game, _)| game);
        let resumes = !record.moves.is_empty() && record.counted.is_none();
        let other_game = launch.game.clone().filter(|asked| !is_asked_for(asked));
        let mut app = Self {
            screen: if resumes || launch.game.is_some() { Screen::Play } else { Screen::Home },
            table: Table::new(
                launch.library.clone(),
                game,
                record,
                settings.strength(),
                launch.seed,
                PACE,
                waker.clone(),
            ),
            study: Study::new(waker.clone()),
            analysing: false,
            paused: false,
            board: BoardState::default(),
            diagrams: rules::Diagrams::default(),
            workshop: Workshop::new(launch.library.clone(), store.folder().to_owned(), waker.clone()),
            shelf: shelf::list(&launch.library),
            notices: unreadable
                .iter()
                .map(|error| Notice::problem(t!("file-left-alone", why = format!("{error:#}"))).lasting())
                .collect(),
            save_problem: None,
            dialog: None,
            errand: None,
            speaker: Speaker::default(),
            offered: None,
            trying_shelf: None,
            watch: None,
            files_changed: Arc::default(),
            system_language: launch.system_language,
            library: launch.library,
            waker,
            settings,
            scores,
            store,
        };
        if let Some((game, options)) = other_game {
            app.table.start(game, options, Seats::AS_X);
        }
        app.watch_files();
        app.try_shelf();
        launch.file.into_iter().for_each(|file| app.perform(context, Action::OpenFile(file)));
        app
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether anything will change without the user's doing.
    pub fn is_busy(&self) -> bool {
        self.table.is_busy() || self.study.is_busy() || self.workshop.is_busy() || self.trying_shelf.is_some()
    }

    fn watch_files(&mut self) {
        let mut folders = self.library.folders().to_vec();
        if let GameId::File(path) = self.table.game() {
            folders.extend(std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())));
        }
        let (changed, waker) = (self.files_changed.clone(), self.waker.clone());
        match Watch::start(folders, move || {
            changed.store(true, Ordering::Relaxed);
            waker();
        }) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => self.notices.push(Notice::problem(t!("cannot-watch", why = error.to_string())).lasting()),
        }
    }

    /// Takes up whatever the rule files hold now.
    pub(super) fn reload(&mut self) {
        self.table.reload();
        self.workshop.files_changed(&mut self.notices);
        self.try_shelf();
    }

    fn try_shelf(&mut self) {
        let library = self.library.clone();
        self.trying_shelf = Some(Job::spawn(&self.waker, move |cancel| Ok(shelf::list_and_try(&library, cancel))));
    }

    fn tick(&mut self, context: &egui::Context) {
        text::set_language(self.settings.language.as_deref().or(self.system_language.as_deref()));
        context.set_theme(match self.settings.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Light => egui::ThemePreference::Light,
            Theme::Dark => egui::ThemePreference::Dark,
        });
        if self.files_changed.swap(false, Ordering::Relaxed) {
            self.reload();
        }
        if let Some(Ok(shelf)) = Job::finish(&mut self.trying_shelf) {
            self.shelf = shelf;
        }
        self.notices.extend(Job::finish(&mut self.errand).and_then(Result::ok).flatten());

        let shows_board = matches!(self.screen, Screen::Play | Screen::Workshop);
        self.table.set_strength(self.settings.strength());
        self.table.set_paused(!shows_board || (self.paused && self.table.record().seats == Seats::WATCH));
        let now = Instant::now();
        if let Some(due) = self.table.tick(now) {
            context.request_repaint_after(due.saturating_duration_since(now));
        }
        for event in self.table.take_events() {
            self.hear(event);
        }
        self.study.tick(&self.table, self.analysing && shows_board);
        self.workshop.tick(context, &self.table, self.screen == Screen::Workshop, &mut self.notices);
        // A slider that is being dragged would write at every frame.
        if context.dragged_id().is_none() {
            self.save();
        }
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Moved { player, outcome, .. } => {
                let human = self.table.record().seats.lone_human();
                let sound = match outcome {
                    Outcome::Ongoing => Sound::Move(player),
                    Outcome::Draw => Sound::Draw,
                    Outcome::Won(winner) if human == Some(winner.other()) => Sound::Loss,
                    Outcome::Won(_) => Sound::Win,
                };
                self.speaker.play(sound, &self.settings);
            }
            Event::Counted { add, remove } => self.scores.count(self.table.record(), add, remove),
            Event::Reloaded(before) => self.workshop.rules_changed(before, self.table.rules()),
            Event::Opened { rules_changed } => {
                self.screen = Screen::Play;
                self.notices.extend(rules_changed.then(|| Notice::info(t!("rules-changed-since"))));
            }
            Event::NotOpened { why, rules_changed } => {
                let since = if rules_changed { format!("\n{}", t!("rules-changed-since")) } else { String::new() };
                self.notices.push(Notice::problem(format!("{}{since}", t!("not-opened", why = why))));
            }
        }
    }

    fn save(&mut self) {
        let is_offered = |(record, settings, scores): &(Record, Settings, Scores)| {
            (record, settings, scores) == (self.table.record(), &self.settings, &self.scores)
        };
        if !self.offered.as_ref().is_some_and(is_offered) {
            let saved = self.store.save(self.table.record(), &self.settings, &mut self.scores);
            self.save_problem = saved.err().map(|error| format!("{error:#}"));
            self.offered = Some((self.table.record().clone(), self.settings.clone(), self.scores.clone()));
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let mut actions = keys::read(ui.ctx(), self);
        header::show(ui, self, &mut actions);
        notices::show(ui, self, &mut actions);
        match self.screen {
            Screen::Home => home::show(ui, self, &mut actions),
            Screen::Play => play::show(ui, self, &mut actions),
            Screen::Rules => rules::show(ui, self, &mut actions),
            Screen::Workshop => workshop::show(ui, self, &mut actions),
            Screen::About => about::show(ui),
        }
        dialogs::show(ui.ctx(), self, &mut actions);
        if !actions.is_empty() {
            ui.ctx().request_repaint();
        }
        for action in actions {
            self.perform(ui.ctx(), action);
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.tick(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.offered = None;
        self.save();
        self.workshop.keep_drafts(&mut self.notices);
    }
}
