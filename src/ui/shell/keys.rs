//! Keyboard shortcuts, the clipboard and dropped files, as actions.

use eframe::egui::{self, Event, Key, Modifiers};

use crate::game::Level;
use crate::ui::model::{Dialog, FileTask, Model, Screen, UiAction};

pub fn read(context: &egui::Context, model: &Model, board_has_focus: bool) -> Vec<UiAction> {
    let is_typing = context.text_edit_focused();
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let (events, dropped) = context.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
    let mut actions: Vec<UiAction> = dropped.iter().map(|file| UiAction::OpenFile(file.path().to_owned())).collect();
    if model.dialog.is_some() {
        return actions;
    }
    // In the workshop, a stray letter is more likely meant for the editor than for the game.
    let at_board = |modifiers: Modifiers| match model.screen {
        Screen::Play => !is_typing && model.arrangement.is_none(),
        Screen::Workshop => !is_typing && (modifiers.command || board_has_focus),
        _ => false,
    };
    for event in events {
        actions.extend(match event {
            Event::Key { key, pressed: true, modifiers, .. } => anywhere(key, modifiers, model)
                .or_else(|| at_board(modifiers).then(|| at_the_board(key, modifiers, model))?),
            Event::Text(text) if text == "?" && !is_typing => Some(UiAction::Ask(Dialog::Shortcuts)),
            Event::Copy if model.screen == Screen::Play && !is_typing => Some(UiAction::CopyMoves),
            Event::Paste(text) if matches!(model.screen, Screen::Play | Screen::Home) && !is_typing => {
                Some(UiAction::PasteMoves(text))
            }
            _ => None,
        });
    }
    if model.screen == Screen::Home && !has_focus && context.input(|input| input.key_pressed(Key::Enter)) {
        actions.push(UiAction::Show(Screen::Play));
    }
    actions
}

fn anywhere(key: Key, modifiers: Modifiers, model: &Model) -> Option<UiAction> {
    Some(match (modifiers.command, key) {
        (true, Key::Num1) => UiAction::Show(Screen::Home),
        (true, Key::Num2) => UiAction::Show(Screen::Play),
        (true, Key::Num3) => UiAction::Show(Screen::Rules),
        (true, Key::Num4) => UiAction::Show(Screen::Workshop),
        (true, Key::Num5) => UiAction::Show(Screen::About),
        (true, Key::S) if model.screen == Screen::Workshop => UiAction::SaveDraft,
        (true, Key::S) => UiAction::AskForFile(FileTask::Save),
        (true, Key::O) => UiAction::AskForFile(FileTask::Open),
        (true, Key::Comma) => UiAction::Ask(Dialog::Settings),
        (true, Key::M) => UiAction::ToggleSound,
        (true, Key::K) => UiAction::Share,
        (true, Key::Q) if !cfg!(web) => UiAction::Quit,
        (false, Key::F1) => UiAction::Ask(Dialog::Shortcuts),
        (false, Key::F5) if !cfg!(web) => UiAction::Reload,
        _ => return None,
    })
}

fn at_the_board(key: Key, modifiers: Modifiers, model: &Model) -> Option<UiAction> {
    let cursor = model.table.cursor();
    Some(match (modifiers.command, key) {
        _ if modifiers.alt => return None,
        (_, Key::N) => UiAction::NewGame,
        (true, Key::Z) if modifiers.shift => UiAction::Redo,
        (true, Key::Z) | (false, Key::U) => UiAction::Undo,
        (true, Key::Y) => UiAction::Redo,
        (true, _) => return None,
        (_, Key::H) => UiAction::Hint,
        (_, Key::A) => UiAction::ToggleAnalysis,
        (_, Key::R) => UiAction::Review,
        (_, Key::M) => UiAction::ToggleNumbers,
        (_, Key::P) => UiAction::TogglePause,
        (_, Key::F) => UiAction::Flip,
        (_, Key::Backspace | Key::Escape) => UiAction::BackOut,
        (_, Key::X) => UiAction::NextPiece,
        (_, Key::Home) => UiAction::GoTo(0),
        (_, Key::PageUp) => UiAction::GoTo(cursor.checked_sub(1)?),
        (_, Key::PageDown) => UiAction::GoTo(cursor + 1),
        (_, Key::End) => UiAction::GoTo(model.table.plies().len().checked_sub(1)?),
        _ => UiAction::SetLevel(Level::from_digit(key.name().parse().ok()?)),
    })
}
