//! What each action does.

use eframe::egui;

use crate::game::{Move, Side};
use crate::platform::sound::Sound;
use crate::storage::Seats;
use crate::ui::model::{Action, Dialog, FileTask, Model, Notice, Pane, Screen};
use crate::ui::parts::board::BoardState;
use crate::workshop::draft::Draft;

pub fn perform(action: Action, model: &mut Model, board: &mut BoardState, context: &egui::Context) {
    use Action::{Choose, CopyMoves, NewGame, OpenFile, PasteMoves, Play, SaveDraft, SaveFile, Start, Undo};
    if matches!(
        action,
        Start(..)
            | Play(_)
            | Choose(_)
            | Undo
            | NewGame
            | CopyMoves
            | PasteMoves(_)
            | OpenFile(_)
            | SaveFile(..)
            | SaveDraft
            | Action::OpenBackup(_)
    ) {
        model.notices.retain(|notice| notice.lasts);
    }
    if matches!(action, Start(..) | Action::Resume(_) | Action::Edit(_) | Action::OpenBackup(_)) {
        board.chosen_piece = None;
    }
    match action {
        Action::Show(screen) => model.screen = screen,
        Action::Ask(dialog) | Action::SetDialog(dialog) => model.dialog = Some(dialog),
        Action::CloseDialog => model.dialog = None,
        Action::Dismiss(place) => _ = model.notices.remove(place),
        #[cfg(web)]
        Action::AskForFile(task) if task.opens() => model.run_errand(crate::ui::model::Errand::Upload),
        Action::AskForFile(task) => {
            // Whoever gets the file has only the shipped rules.
            let needs_rules = task == FileTask::Save && !model.is_shipped_text && model.table.rules().is_some();
            model.dialog =
                Some(Dialog::file(if needs_rules { FileTask::HandOut } else { task }, &model.table.record().game));
        }
        Action::Start(game, seats) => model.start(game, seats, Screen::Play),
        Action::Resume(record) => model.resume(record),
        Action::Edit(game) => model.start(game, Seats::TWO_PLAYERS, Screen::Workshop),
        Action::Play(played) => model.table.play(played),
        Action::Choose(choice) => model.table.choose(choice),
        Action::NewGame => model.new_game(),
        Action::Undo => {
            model.paused = true;
            model.table.undo();
        }
        Action::StopSlowRules => crate::platform::slow::stop(),
        Action::Redo => model.table.redo(),
        Action::GoTo(cursor) => model.table.go_to(cursor),
        Action::Continue => {
            model.paused = false;
            model.table.continue_from_here();
        }
        Action::SetSeats(seats) => {
            model.paused = false;
            model.table.set_seats(seats);
        }
        Action::SetLevel(level) => model.settings.level = level,
        Action::SetSettings(settings) => model.settings = settings,
        Action::SetOptions(game, options) => _ = model.settings.game_options.insert(game, options),
        Action::TrySound => model.speaker.play(Sound::Move(Side::Cross), model.settings.loudness()),
        Action::PointAt(pointed) => model.analysis.point_at(&model.table, pointed),
        Action::TogglePause => model.paused ^= true,
        Action::ToggleAnalysis => model.analysing ^= true,
        Action::ToggleNumbers => model.settings.move_numbers ^= true,
        Action::ToggleSound => model.settings.muted ^= true,
        Action::NextPiece => board.chosen_piece = model.table.ply().and_then(|ply| board.piece(&ply.state, 1)),
        Action::Hint => model.analysis.ask_for_hint(&model.table),
        Action::Review => model.analysis.ask_for_review(&model.table),
        Action::ResetScore => model.scores.reset(model.table.record()),
        Action::ShowBackups => model.show_backups(),
        Action::OpenBackup(item) => model.open_backup(item),
        Action::Copy(text) => context.copy_text(text),
        Action::CopyMoves => {
            context.copy_text(Move::format_list(&model.table.record().moves));
            model.notices.push(Notice::info(t!("moves-copied")));
        }
        Action::PasteMoves(text) => model.paste(&text),
        Action::OpenFile(path) => model.open_file(&path, None),
        Action::SaveFile(task, path) => model.save_file(task, &path),
        Action::Run(errand) => model.run_errand(errand),
        #[cfg(web)]
        Action::Share => {
            let copied = model.link().map(|link| context.copy_text(link));
            model
                .notices
                .push(copied.map_or_else(|error| Notice::failure(&error), |()| Notice::info(t!("link-copied"))));
        }
        Action::CreateGame { title, is_copy } => model.create_game(&title, is_copy),
        Action::RestoreRules => {
            model.workshop.follow(model.table.game());
            model.workshop.tab = 0;
            model.replace_draft(Draft::restore);
        }
        Action::AskWhy(tried) => {
            (model.screen, model.workshop.pane) = (Screen::Workshop, Pane::Why);
            model.workshop.insight.ask_about(tried);
        }
        Action::Refused(tried) => model.workshop.insight.ask_about(Some(tried)),
        Action::StopTree => model.workshop.insight.tree.stop(),
        Action::RegrowTree => model.workshop.insight.tree = Default::default(),
        Action::ClearConsole => model.workshop.console.transcript.clear(),
        Action::ShowTab(tab) => model.workshop.tab = tab,
        Action::ShowPane(pane) => model.workshop.pane = pane,
        Action::SetDraft(tab, text) => model.workshop.edit(tab, text, &mut model.notices),
        Action::KeepMine => model.replace_draft(Draft::keep_mine),
        Action::TakeTheirs => model.replace_draft(Draft::take_theirs),
        Action::RestoreOriginal => model.replace_draft(Draft::restore),
        Action::SetGoal(goal) => model.workshop.console.goal = goal,
        Action::RunQuery => model.workshop.console.run(&model.table, &model.waker),
        Action::StopQuery => model.workshop.console.stop(),
        Action::Study(action) => {
            model.workshop.study.perform(action, &model.table, model.settings.search, &model.waker)
        }
        Action::CancelSolving => model.workshop.comparison.cancel(),
        Action::SaveDraft => {
            model.workshop.save(&mut model.notices);
            model.reload();
        }
        Action::Reload => {
            model.trials.forget_problems();
            model.reload();
        }
        Action::UseBuiltIn => model.table.use_built_in(),

        Action::CreateEditableFiles => {
            model
                .notices
                .extend(model.library.create_editable_files().err().map(|error| Notice::failure(&error.into())));
            model.reload();
        }
        Action::CopyUnsavedText => context.copy_text(model.workshop.unsaved_text()),
        Action::QuitAnyway => {
            model.may_quit = true;
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        Action::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
    }
}
