//! Keyboard shortcuts, the clipboard and dropped files, as actions.

use eframe::egui::{self, Event, Key, Modifiers};

use crate::game::Level;
use crate::ui::model::{Action, Dialog, FileTask, Model, Screen};

pub fn read(context: &egui::Context, model: &Model, board_has_focus: bool) -> Vec<Action> {
    let is_typing = context.text_edit_focused();
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let (events, dropped) = context.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
    let mut actions: Vec<Action> = dropped.iter().map(|file| Action::OpenFile(file.path().to_owned())).collect();
    if model.dialog.is_some() {
        return actions;
    }
    // In the workshop, a stray letter is more likely meant for the editor than for the game.
    let at_board = |modifiers: Modifiers| match model.screen {
        Screen::Play => !is_typing,
        Screen::Workshop => !is_typing && (modifiers.command || board_has_focus),
        _ => false,
    };
    for event in events {
        actions.extend(match event {
            Event::Key { key, pressed: true, modifiers, .. } => anywhere(key, modifiers, model)
                .or_else(|| at_board(modifiers).then(|| at_the_board(key, modifiers, model))?),
            Event::Text(text) if text == "?" && !is_typing => Some(Action::Ask(Dialog::Shortcuts)),
            Event::Copy if model.screen == Screen::Play && !is_typing => Some(Action::CopyMoves),
            Event::Paste(text) if model.screen == Screen::Play && !is_typing => Some(Action::PasteMoves(text)),
            _ => None,
        });
    }
    if model.screen == Screen::Home && !has_focus && context.input(|input| input.key_pressed(Key::Enter)) {
        actions.push(Action::Show(Screen::Play));
    }
    actions
}

fn anywhere(key: Key, modifiers: Modifiers, model: &Model) -> Option<Action> {
    Some(match (modifiers.command, key) {
        (true, Key::Num1) => Action::Show(Screen::Home),
        (true, Key::Num2) => Action::Show(Screen::Play),
        (true, Key::Num3) => Action::Show(Screen::Rules),
        (true, Key::Num4) => Action::Show(Screen::Workshop),
        (true, Key::Num5) => Action::Show(Screen::About),
        (true, Key::S) if model.screen == Screen::Workshop => Action::SaveDraft,
        (true, Key::S) => Action::AskForFile(FileTask::Save),
        (true, Key::O) => Action::AskForFile(FileTask::Open),
        (true, Key::Comma) => Action::Ask(Dialog::Settings),
        (true, Key::M) => Action::ToggleSound,
        #[cfg(web)]
        (true, Key::K) => Action::Share,
        (true, Key::Q) if !cfg!(web) => Action::Quit,
        (false, Key::F1) => Action::Ask(Dialog::Shortcuts),
        (false, Key::F5) => Action::Reload,
        _ => return None,
    })
}

fn at_the_board(key: Key, modifiers: Modifiers, model: &Model) -> Option<Action> {
    let cursor = model.table.cursor();
    Some(match (modifiers.command, key) {
        _ if modifiers.alt => return None,
        (_, Key::N) => Action::NewGame,
        (true, Key::Z) if modifiers.shift => Action::Redo,
        (true, Key::Z) | (false, Key::U) => Action::Undo,
        (true, Key::Y) => Action::Redo,
        (true, _) => return None,
        (_, Key::H) => Action::Hint,
        (_, Key::A) => Action::ToggleAnalysis,
        (_, Key::R) => Action::Review,
        (_, Key::M) => Action::ToggleNumbers,
        (_, Key::P) => Action::TogglePause,
        (_, Key::X) => Action::NextPiece,
        (_, Key::Home) => Action::GoTo(0),
        (_, Key::PageUp) => Action::GoTo(cursor.checked_sub(1)?),
        (_, Key::PageDown) => Action::GoTo(cursor + 1),
        (_, Key::End) => Action::GoTo(model.table.plies().len().checked_sub(1)?),
        _ => Action::SetLevel(Level::from_digit(key.name().parse().ok()?)),
    })
}
