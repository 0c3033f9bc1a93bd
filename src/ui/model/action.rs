//! Everything that the user can ask for, by pointer or by key.

use std::path::PathBuf;

use super::{Arrangement, Dialog, FileTask, Pane, StudyAction};
use crate::game::swap2::Choice;
use crate::game::{Level, Move, Options};
use crate::rules::GameId;
use crate::storage::backups::Item;
use crate::storage::settings::Settings;
use crate::storage::{Record, Seats};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Home,
    Play,
    Rules,
    Workshop,
    About,
}

impl Screen {
    pub const ALL: [Self; 5] = [Self::Home, Self::Play, Self::Rules, Self::Workshop, Self::About];
}

/// What only a desktop can be asked.
#[cfg(not(web))]
pub enum Errand {
    Browse(FileTask, PathBuf),
    OpenRulesFolder,
}

/// What only a page can be asked.
#[cfg(web)]
pub enum Errand {
    Upload,
    Paste,
    DownloadDraft,
    Reload,
}

pub enum UiAction {
    Show(Screen),
    Ask(Dialog),
    SetDialog(Dialog),
    CloseDialog,
    Dismiss(usize),
    AskForFile(FileTask),
    Start(GameId, Seats),
    Resume(Record),
    /// Moves an unfinished game to the backups.
    GiveUp(Record),
    Edit(GameId),
    Play(Move),
    Choose(Choice),
    NewGame,
    StartWithNearerOptions,
    Undo,
    Redo,
    GoTo(usize),
    Continue,
    SetSeats(Seats),
    SetLevel(Level),
    SetSettings(Settings),
    SetOptions(String, Options),
    TrySound,
    PointAt(Option<Move>),
    TogglePause,
    ToggleAnalysis,
    ToggleShading,
    ToggleNumbers,
    ToggleSound,
    NextPiece,
    /// Takes back the last step of a move that is being entered.
    BackOut,
    Flip,
    Hint,
    Review,
    Train,
    StopTraining,
    ResetScore,
    ShowBackups,
    OpenBackup(Item),
    Copy(String),
    CopyMoves,
    /// That of the notice in this place.
    CopyLinkAgain(usize),
    PasteMoves(String),
    OpenFile(PathBuf),
    SaveFile(FileTask, PathBuf),
    Run(Errand),
    Share,
    SendToFriend,
    OpenListed(usize),
    SetUp,
    /// Changes the position that is being set up, or gives it up.
    Arrange(Option<Box<Arrangement>>),
    FinishSettingUp,
    /// Of that depth.
    FindPuzzle(u32),
    TryAgain(usize),
    CreateGame {
        title: String,
        is_copy: bool,
    },
    RenameGame {
        game: String,
        title: String,
    },
    DeleteGame(String),
    RestoreRules,
    /// About a refused move, or else about the result.
    AskWhy(Option<Move>),
    Refused(Move),
    StopSlowRules,
    StopTree,
    RegrowTree,
    ClearConsole,
    ShowTab(usize),
    ShowPane(Pane),
    SetDraft(usize, String),
    KeepMine,
    TakeTheirs,
    RestoreOriginal,
    SetGoal(String),
    RunQuery,
    StopQuery,
    Study(StudyAction),
    CancelSolving,
    SaveDraft,
    Reload,
    UseBuiltIn,
    CreateEditableFiles,
    CopyUnsavedText,
    Quit,
    QuitAnyway,
}

impl UiAction {
    pub fn for_file(task: FileTask, path: PathBuf) -> Self {
        if task.opens() { Self::OpenFile(path) } else { Self::SaveFile(task, path) }
    }

    /// Edits go before the frame's other actions, so that Save or Play takes what was typed with it.
    pub fn is_edit(&self) -> bool {
        use UiAction::{Arrange, Dismiss, PointAt, SetDialog, SetDraft, SetGoal, SetOptions, SetSettings};
        matches!(
            self,
            Arrange(Some(_))
                | Dismiss(_)
                | PointAt(_)
                | SetDialog(_)
                | SetDraft(..)
                | SetGoal(_)
                | SetOptions(..)
                | SetSettings(_)
        )
    }
}
