//! The window's state, the actions that change it, and what keeps it up to date. It draws nothing.

mod action;
mod arrangement;
mod backups;
#[cfg(web)]
mod browser;
mod comparison;
mod console;
#[cfg(not(web))]
mod desktop;
mod dialog;
mod insight;
mod links;
mod notice;
mod opening;
mod options;
mod own_games;
mod puzzle;
mod saving;
mod setup;
mod solving;
mod study;
mod training;
mod upkeep;
mod workshop;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use self::action::{Errand, Screen, UiAction};
pub use self::arrangement::Arrangement;
#[cfg(web)]
pub use self::browser::Errands;
pub use self::comparison::{Comparison, Version, is_about_patterns};
pub use self::console::Exchange;
#[cfg(not(web))]
pub use self::desktop::Errands;
pub use self::dialog::{Dialog, FileTask, Titled};
pub use self::notice::{Copying, Notice, Remedy};
pub use self::options::Fit;
pub use self::study::{Plan, StudyAction};
pub use self::training::{TRAINING_MINUTES, Training};
pub use self::workshop::{Pane, Workshop};
use crate::engine::Error;
use crate::game::{Level, Move, Options, SearchKind, Side};
use crate::platform::files::remove_partial_files;
use crate::platform::sound::Speaker;
use crate::platform::{Job, Waker, Watch};
use crate::players::puzzles::DEPTHS;
use crate::records::{Import, Listed};
use crate::rules::{CLASSIC, GameId, Hook, Library};
use crate::storage::backups::Backup;
use crate::storage::scores::Scores;
use crate::storage::settings::Settings;
use crate::storage::store::{Left, Store, Stored};
use crate::storage::{Record, Seats};
use crate::table::Table;
use crate::table::analysis::Analysis;
use crate::ui::cause::why;
use crate::ui::text;
use crate::workshop::handout::Received;
use crate::workshop::link;
use crate::workshop::shelf::{self, ShelfEntry, Trials};

/// The least time between a mark and the CPU's reply.
const PACE: Duration = Duration::from_millis(250);

/// What the window starts with. A choice left out is the one that was saved.
pub struct Launch {
    pub library: Library,
    pub data_folder: PathBuf,
    pub game: Option<(GameId, Options)>,
    /// A saved game, a record or a link to open.
    pub file: Option<PathBuf>,
    pub level: Option<Level>,
    pub time_ms: Option<u32>,
    pub search: Option<SearchKind>,
    pub seed: u64,
    pub system_language: Option<String>,
}

pub struct Model {
    pub screen: Screen,
    pub library: Library,
    pub waker: Waker,
    pub table: Table,
    pub analysis: Analysis,
    pub analysing: bool,
    /// Holds a CPU that plays itself.
    pub paused: bool,
    /// The user has turned the board round.
    pub is_turned: bool,
    pub workshop: Workshop,
    pub training: Option<Training>,
    pub arrangement: Option<Arrangement>,
    solving: Option<solving::Solving>,
    pub puzzle_depth: u32,
    /// The games of a file, while one is being chosen.
    pub listed: Vec<Listed>,
    /// How many moves a game had before a friend's link brought more.
    friends_moves_from: Option<usize>,
    pub shelf: Vec<ShelfEntry>,
    pub trials: Trials,
    /// The games that wait to be resumed, the latest first. It is read whenever Home appears.
    pub unfinished: Option<Vec<Record>>,
    /// The latest first. They are read whenever their dialog opens.
    pub backups: Vec<Backup>,
    /// The user has agreed to lose what cannot be saved.
    pub may_quit: bool,
    pub settings: Settings,
    pub scores: Scores,
    pub notices: Vec<Notice>,
    /// Why the last attempt to save the game, settings or scores failed.
    pub save_problem: Option<String>,
    pub dialog: Option<Dialog>,
    pub speaker: Speaker,
    /// Whether the game in force differs from the shipped one of its name. `None` if there is no such.
    pub is_edited: Option<bool>,
    /// Whether the text of the game in force is the shipped one, comments and all.
    pub is_shipped_text: bool,
    /// The game and level at which the person has lost running, and how often.
    losing: (String, Level, u32),
    /// What has been handed to the clipboard, until it is known to be there.
    pub copying: Option<Copying>,
    /// By the game's name.
    fits: HashMap<String, Fit>,
    /// The game to start once its options are fitted.
    starting: Option<(GameId, Seats)>,
    queued_files: VecDeque<PathBuf>,
    /// A game that has been read, and is yet to be opened.
    incoming: Option<Import>,
    /// The files that came with the game that is being opened.
    arriving: Option<Received>,
    /// Those that came with the game that is being opened.
    incoming_weights: Option<String>,
    errands: Errands,
    store: Store,
    /// What was last offered to the store, so that a failing disk is not tried at every frame.
    offered: Option<(Record, Settings, Scores)>,
    trying_shelf: Option<Job<Vec<ShelfEntry>, Error>>,
    watch: Option<Watch>,
    files_changed: Arc<AtomicBool>,
    system_language: Option<String>,
}

impl Model {
    pub fn new(launch: Launch, waker: Waker) -> Self {
        let (mut store, Stored { game: mut saved, mut settings, scores, unreadable }) = Store::open(launch.data_folder);
        settings.level = launch.level.unwrap_or(settings.level);
        settings.time_ms = launch.time_ms.unwrap_or(settings.time_ms);
        settings.search = launch.search.or(settings.search);
        // The command line speaks for this run only.
        store.pass_over(&settings);
        text::set_language(settings.language.as_deref().or(launch.system_language.as_deref()));

        let mut notices: Vec<Notice> =
            unreadable.iter().map(|error| Notice::problem(t!("file-left-alone", why = why(error))).lasting()).collect();
        // A game that was played from a file, or whose rules are gone, waits until they are there again.
        let is_absent = |record: &mut Record| launch.game.is_none() && !launch.library.games().contains(&record.game);
        if let Some(absent) = saved.take_if(is_absent) {
            let waits = absent.is_unfinished();
            notices.extend(waits.then(|| Notice::info(t!("game-waits", name = absent.game.as_str()))));
            store.leave(if waits { Left::Waiting(absent) } else { Left::Closed(absent) });
        }
        let record = saved.unwrap_or_else(|| Record::new(CLASSIC.into(), Default::default(), Seats::AS_X));
        let is_asked_for = |(game, options): &(GameId, _)| game.name() == record.game && *options == record.options;
        let game = launch
            .game
            .clone()
            .filter(is_asked_for)
            .map_or_else(|| GameId::Named(record.game.clone()), |(game, _)| game);
        let resumes =
            (!record.moves.is_empty() || record.has_begun()) && (record.counted.is_none() || record.is_unfinished());
        let other_game = launch.game.clone().filter(|asked| !is_asked_for(asked));
        let table =
            Table::new(launch.library.clone(), game, record, settings.strength(), launch.seed, PACE, waker.clone());
        let mut model = Self {
            screen: if resumes || launch.game.is_some() { Screen::Play } else { Screen::Home },
            table,
            analysis: Analysis::new(waker.clone()),
            analysing: false,
            paused: false,
            is_turned: false,
            workshop: Workshop::new(launch.library.clone(), store.folder().to_owned(), waker.clone()),
            shelf: shelf::list(&launch.library),
            notices,
            save_problem: None,
            trials: Trials::default(),
            unfinished: None,
            backups: vec![],
            may_quit: false,
            dialog: None,
            errands: Default::default(),
            speaker: Speaker::default(),
            is_edited: None,
            is_shipped_text: true,
            losing: Default::default(),
            copying: None,
            fits: HashMap::new(),
            starting: None,
            queued_files: VecDeque::new(),
            incoming: None,
            arriving: None,
            incoming_weights: None,
            training: None,
            arrangement: None,
            solving: None,
            puzzle_depth: *DEPTHS.start(),
            listed: vec![],
            friends_moves_from: None,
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
        model.take_up(other_game);
        model.look_after_files();
        if let Some(file) = launch.file {
            let chosen = launch.game.map(|(game, _)| game.name()).filter(|game| game != CLASSIC);
            match link::find(&file.to_string_lossy()) {
                Some((address, packed)) => model.open_link(address, packed),
                None => model.open_file(&file, chosen.as_deref()),
            }
        }
        model
    }

    /// Lets undo reach the game that was last replaced, and goes over to the `other_game` that was asked for.
    fn take_up(&mut self, other_game: Option<(GameId, Options)>) {
        let is_there =
            |record: &Record| record.game == self.table.record().game || self.library.games().contains(&record.game);
        if let Some(replaced) = self.store.replaced.clone().filter(is_there) {
            self.table.set_replaced(replaced);
        }
        if let Some((game, options)) = other_game {
            let is_asked_for = |record: &Record| record.game == game.name() && record.options == options;
            match self.store.unfinished().into_iter().find(is_asked_for) {
                Some(record) => self.table.resume(game, record),
                None => self.table.start(game, options, Seats::AS_X),
            }
        }
    }

    fn look_after_files(&mut self) {
        for folder in self.library.folders() {
            [folder.clone(), folder.join("games"), folder.join("cpus")]
                .iter()
                .for_each(|folder| remove_partial_files(folder));
        }
        self.watch_files();
        // With no file to try, this would only take the processor from the first game.
        if self.library.has_files() {
            self.try_shelf();
        }
    }

    /// Whether anything will change without the user's doing.
    pub fn is_busy(&self) -> bool {
        self.table.is_busy()
            || self.analysis.is_busy()
            || self.workshop.is_busy()
            || self.awaits_defence()
            || self.trying_shelf.is_some()
            || self.is_fitting()
            || (self.is_opening() && self.dialog.is_none())
    }

    pub fn give_up(&mut self, record: Record) {
        if *self.table.record() == record {
            self.table.rematch(false);
        } else {
            self.store.give_up(record);
            (self.offered, self.unfinished) = (None, None);
        }
        self.notices.push(Notice::info(t!("game-given-up")).with_backups());
    }

    pub fn resume(&mut self, record: Record) {
        self.table.resume(self.table.game_named(&record.game), record);
        (self.screen, self.paused) = (Screen::Play, false);
    }

    pub fn new_game(&mut self) {
        let is_over = self.table.ply().is_some_and(|ply| ply.state.outcome.is_over());
        let record = self.table.record();
        if record.is_unfinished() && record.seats != Seats::WATCH {
            self.notices.push(Notice::info(t!("game-backed-up")).with_backups());
        }
        self.table.rematch(is_over && self.settings.alternate_sides);
    }

    /// Where each side starts with pieces that it moves, a person who plays O has those nearest.
    pub fn is_flipped(&self) -> bool {
        let has_camps =
            self.table.rules().is_some_and(|rules| rules.features().slides && rules.features().has(Hook::Start));
        let record = self.table.record();
        let solver = self.solving().map(|(solving, _)| solving.puzzle.solver);
        let own = record.seats.lone_human().or(record.friend.as_ref().map(|own| own.side)).or(solver);
        self.is_turned != (has_camps && own == Some(Side::Nought))
    }

    /// The moves to number on the board.
    pub fn numbered(&self) -> &[Move] {
        if self.settings.move_numbers { &self.table.record().moves[..self.table.cursor()] } else { &[] }
    }

    /// The level to offer after two losses running.
    pub fn easier_level(&self) -> Option<Level> {
        let ((game, level, losses), record) = (&self.losing, self.table.record());
        level.easier().filter(|_| {
            *losses >= 2 && *game == record.game && *level == self.settings.level && record.seats.lone_human().is_some()
        })
    }
}
