//! Everything that the user can ask for, by pointer or by key.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Context as _;
use eframe::egui;

use super::app::{App, Screen};
use super::dialogs::{Dialog, FileTask};
use super::notices::Notice;
use crate::files;
use crate::game::{Level, Mark, Move};
use crate::rules::GameId;
use crate::table::{Job, Record, Seats, psq, to_json};

/// The game that a `.psq` file is opened as, unless the one on the table has a size to choose.
const PSQ_GAME: &str = "gomoku";

pub enum Action {
    Show(Screen),
    Ask(Dialog),
    AskForFile(FileTask),
    Start(GameId, Seats),
    Edit(GameId),
    Play(Move),
    NewGame,
    Undo,
    Redo,
    GoTo(usize),
    Continue,
    SetSeats(Seats),
    SetLevel(Level),
    TogglePause,
    ToggleAnalysis,
    ToggleNumbers,
    ToggleSound,
    SwitchMark,
    Hint,
    Review,
    ResetScore,
    CopyMoves,
    PasteMoves(String),
    OpenFile(PathBuf),
    SaveFile(PathBuf),
    SaveDraft,
    Reload,
    UseBuiltIn,
    OpenRulesFolder,
    CreateEditableFiles,
    Quit,
}

impl App {
    pub(super) fn perform(&mut self, context: &egui::Context, action: Action) {
        use Action::{CopyMoves, NewGame, OpenFile, PasteMoves, Play, SaveDraft, SaveFile, Start};
        if matches!(
            action,
            Start(..) | Play(_) | NewGame | CopyMoves | PasteMoves(_) | OpenFile(_) | SaveFile(_) | SaveDraft
        ) {
            self.notices.retain(|notice| notice.lasts);
        }
        match action {
            Action::Show(screen) => self.screen = screen,
            Action::Ask(dialog) => self.dialog = Some(dialog),
            Action::AskForFile(task) => self.dialog = Some(Dialog::file(task, &self.table.record().game)),
            Action::Start(game, seats) => self.start(game, seats, Screen::Play),
            Action::Edit(game) => self.start(game, Seats::TWO_PLAYERS, Screen::Workshop),
            Action::Play(played) => self.table.play(played),
            Action::NewGame => {
                let is_over = self.table.ply().is_some_and(|ply| ply.state.outcome.is_over());
                self.table.rematch(is_over && self.settings.alternate_sides);
            }
            Action::Undo => {
                self.paused = true;
                self.table.undo();
            }
            Action::Redo => self.table.redo(),
            Action::GoTo(cursor) => self.table.go_to(cursor),
            Action::Continue => {
                self.paused = false;
                self.table.continue_from_here();
            }
            Action::SetSeats(seats) => {
                self.paused = false;
                self.table.set_seats(seats);
            }
            Action::SetLevel(level) => self.settings.level = level,
            Action::TogglePause => self.paused ^= true,
            Action::ToggleAnalysis => self.analysing ^= true,
            Action::ToggleNumbers => self.settings.move_numbers ^= true,
            Action::ToggleSound => self.settings.muted ^= true,
            Action::SwitchMark => {
                let own = self.table.ply().map(|ply| ply.state.turn);
                self.board.chosen_mark =
                    self.board.chosen_mark.and_then(Mark::player).or(own).map(|player| Mark::Of(player.other()));
            }
            Action::Hint => self.study.ask_for_hint(&self.table),
            Action::Review => self.study.ask_for_review(&self.table),
            Action::ResetScore => self.scores.reset(self.table.record()),
            Action::CopyMoves => {
                context.copy_text(Move::format_list(&self.table.record().moves));
                self.notices.push(Notice::info(t!("moves-copied")));
            }
            Action::PasteMoves(text) => self.open(Move::parse_list(&text).map_err(Into::into).map(|moves| Record {
                moves,
                ..Record::new(
                    self.table.record().game.clone(),
                    self.table.record().options.clone(),
                    self.table.record().seats,
                )
            })),
            Action::OpenFile(path) => {
                self.open(Record::read(&path, if self.suits_psq() { &self.table.record().game } else { PSQ_GAME }));
            }
            Action::SaveFile(path) => self.notices.push(match self.write_game(&path) {
                Ok(()) => Notice::info(t!("saved-as", path = path.display().to_string())),
                Err(error) => Notice::failure(&error.context(path.display().to_string())),
            }),
            Action::SaveDraft => {
                self.workshop.save(&mut self.notices);
                self.reload();
            }
            Action::Reload => self.reload(),
            Action::UseBuiltIn => self.table.use_built_in(),
            Action::OpenRulesFolder => self.open_rules_folder(),
            Action::CreateEditableFiles => {
                self.notices
                    .extend(self.library.create_editable_files().err().map(|error| Notice::failure(&error.into())));
                self.reload();
            }
            Action::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
        }
    }

    /// A `.psq` file holds a size and no rule, so it suits a game whose only choice is its size.
    fn suits_psq(&self) -> bool {
        self.table.rules().is_some_and(|rules| rules.layout.options.keys().eq(["columns", "rows"]))
    }

    fn start(&mut self, game: GameId, seats: Seats, screen: Screen) {
        let options = self.settings.game_options.get(&game.name()).cloned().unwrap_or_default();
        self.table.start(game, options, seats);
        (self.screen, self.paused) = (screen, false);
    }

    fn open(&mut self, record: anyhow::Result<Record>) {
        match record {
            Ok(record) => self.table.open(record),
            Err(error) => self.notices.push(Notice::problem(t!("not-opened", why = format!("{error:#}")))),
        }
    }

    fn write_game(&self, path: &Path) -> anyhow::Result<()> {
        let record = self.table.record();
        let text = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("psq")) {
            anyhow::ensure!(self.suits_psq(), t!("not-for-psq"));
            psq::write(self.table.rules().context(t!("status-no-rules"))?.layout.size, &record.moves)?
        } else {
            to_json(record)?
        };
        Ok(files::replace(path, &text)?)
    }

    fn open_rules_folder(&mut self) {
        let in_force =
            self.table.rules().and_then(|rules| Some(rules.game_file().source.path.as_ref()?.parent()?.to_owned()));
        let Some(folder) = in_force.or(self.library.home().ok().map(Path::to_owned)) else { return };
        let failed = Notice::problem(t!("cannot-open-folder", path = folder.display().to_string()));
        let program = if cfg!(windows) {
            "explorer"
        } else if cfg!(target_os = "macos") {
            "open"
        } else {
            "xdg-open"
        };
        self.errand = Some(Job::spawn(&self.waker, move |_| {
            let status = std::path::absolute(folder)
                .and_then(|folder| Command::new(program).arg(folder).stdin(Stdio::null()).status());
            // Explorer reports failure even when it succeeds.
            Ok((!status.is_ok_and(|status| status.success() || cfg!(windows))).then_some(failed))
        }));
    }
}
