//! What each action does.

use eframe::egui;

use crate::game::Side;
use crate::platform::sound::Sound;
use crate::players::cpu::Origin;
use crate::storage::Seats;
use crate::ui::model::{Copying, Dialog, FileTask, Model, Notice, Pane, Remedy, Screen, Training, UiAction};
use crate::ui::parts::board::BoardState;
use crate::workshop::draft::Draft;

pub fn perform(action: UiAction, model: &mut Model, board: &mut BoardState, context: &egui::Context) {
    clear_up_before(&action, model, board);
    match action {
        UiAction::Show(screen) => model.screen = screen,
        UiAction::Ask(dialog) | UiAction::SetDialog(dialog) => model.dialog = Some(dialog),
        UiAction::CloseDialog => model.dialog = None,
        UiAction::Dismiss(place) => _ = model.notices.remove(place),
        #[cfg(web)]
        UiAction::AskForFile(task) if task.opens() => model.run_errand(crate::ui::model::Errand::Upload),
        UiAction::AskForFile(task) => ask_for_file(task, model),
        UiAction::Start(game, seats) => model.start_when_fitted(game, seats),
        UiAction::Resume(record) => model.resume(record),
        UiAction::GiveUp(record) => model.give_up(record),
        UiAction::Edit(game) => model.start(game, Seats::TWO_PLAYERS, Screen::Workshop),
        UiAction::Play(played) => model.play(played),
        UiAction::Choose(choice) => model.table.choose(choice),
        UiAction::StartWithNearerOptions => model.start_with_nearer_options(),
        UiAction::NewGame => model.new_game(),
        UiAction::Undo if !board.entered().is_empty() => perform(UiAction::BackOut, model, board, context),
        UiAction::BackOut => model.table.ply().into_iter().for_each(|ply| board.back_out(&ply.state)),
        UiAction::Flip => model.is_turned ^= true,
        UiAction::Undo => {
            model.paused = true;
            model.table.undo();
        }
        UiAction::StopSlowRules => crate::platform::slow::stop(),
        UiAction::Redo => model.table.redo(),
        UiAction::GoTo(cursor) => model.table.go_to(cursor),
        UiAction::Continue => {
            model.paused = false;
            model.table.continue_from_here();
        }
        UiAction::SetSeats(seats) => {
            model.paused = false;
            model.table.set_seats(seats);
        }
        UiAction::SetLevel(level) => model.settings.level = level,
        UiAction::SetSettings(settings) => model.settings = settings,
        UiAction::SetOptions(game, options) => _ = model.settings.game_options.insert(game, options),
        UiAction::TrySound => model.speaker.play(Sound::Move(Side::Cross), model.settings.loudness()),
        UiAction::PointAt(pointed) => model.analysis.point_at(&model.table, pointed),
        UiAction::TogglePause => model.paused ^= true,
        UiAction::ToggleAnalysis => model.analysing ^= true,
        UiAction::ToggleShading => model.analysis.is_shading ^= true,
        UiAction::ToggleNumbers => model.settings.move_numbers ^= true,
        UiAction::ToggleSound => model.settings.muted ^= true,
        UiAction::NextPiece => board.chosen_piece = model.table.ply().and_then(|ply| board.piece(&ply.state, 1)),
        UiAction::Hint => model.hint(),
        UiAction::Review => model.analysis.ask_for_review(&model.table),
        UiAction::Train => model.train(),
        UiAction::StopTraining => model.training.iter_mut().for_each(Training::stop),
        UiAction::ResetScore => model.scores.reset(model.table.record()),
        UiAction::ShowBackups => model.show_backups(),
        UiAction::OpenBackup(item) => model.open_backup(item),
        UiAction::Copy(text) => copy(plain(text, t!("text-copied")), model, context),
        UiAction::CopyMoves => copy(plain(model.table.as_text(), t!("moves-copied")), model, context),
        UiAction::CopyLinkAgain(place) => {
            if let Some(Remedy::Link(link)) = model.notices.get(place).and_then(|notice| notice.remedy.clone()) {
                model.notices.remove(place);
                copy(link, model, context);
            }
        }
        UiAction::PasteMoves(text) => model.paste(&text),
        UiAction::OpenFile(path) => model.queue_file(path),
        UiAction::SaveFile(task, path) => model.save_file(task, &path),
        UiAction::Run(errand) => model.run_errand(errand),
        UiAction::Share => model.share().into_iter().for_each(|link| copy(link, model, context)),
        UiAction::SendToFriend => model.send_to_friend().into_iter().for_each(|link| copy(link, model, context)),
        UiAction::OpenListed(place) => model.open_listed(place),
        UiAction::SetUp => model.set_up(),
        UiAction::Arrange(arrangement) => model.arrangement = arrangement.map(|own| *own),
        UiAction::FinishSettingUp => model.finish_setting_up(),
        UiAction::FindPuzzle(depth) => model.find_puzzle(depth),
        UiAction::TryAgain(cursor) => model.table.try_again(cursor),
        UiAction::CreateGame { title, is_copy } => model.create_game(&title, is_copy),
        UiAction::RenameGame { game, title } => model.rename_game(game, &title),
        UiAction::DeleteGame(game) => model.delete_game(game),
        UiAction::RestoreRules => {
            model.workshop.follow(model.table.game());
            model.workshop.tab = 0;
            model.replace_draft(Draft::restore);
        }
        UiAction::AskWhy(tried) => {
            (model.screen, model.workshop.pane) = (Screen::Workshop, Pane::Why);
            model.workshop.insight.ask_about(tried);
        }
        UiAction::Refused(tried) => model.workshop.insight.ask_about(Some(tried)),
        UiAction::StopTree => model.workshop.insight.tree.stop(),
        UiAction::RegrowTree => model.workshop.insight.tree = Default::default(),
        UiAction::ClearConsole => model.workshop.console.transcript.clear(),
        UiAction::ShowTab(tab) => model.workshop.tab = tab,
        UiAction::ShowPane(pane) => model.workshop.pane = pane,
        UiAction::SetDraft(tab, text) => model.workshop.edit(tab, text, &mut model.notices),
        UiAction::KeepMine => model.replace_draft(Draft::keep_mine),
        UiAction::TakeTheirs => model.replace_draft(Draft::take_theirs),
        UiAction::RestoreOriginal => model.replace_draft(Draft::restore),
        UiAction::SetGoal(goal) => model.workshop.console.goal = goal,
        UiAction::RunQuery => model.workshop.console.run(&model.table, &model.workshop.drafts, &model.waker),
        UiAction::StopQuery => model.workshop.console.stop(),
        UiAction::Study(action) => {
            model.workshop.study.perform(action, &model.table, model.settings.search, &model.waker)
        }
        UiAction::CancelSolving => model.workshop.comparison.cancel(),
        UiAction::SaveDraft => {
            model.workshop.save(&mut model.notices);
            model.reload();
        }
        UiAction::Reload => {
            model.trials.forget_problems();
            model.reload();
        }
        UiAction::UseBuiltIn => model.table.use_built_in(),

        UiAction::CreateEditableFiles => {
            model
                .notices
                .extend(model.library.create_editable_files().err().map(|error| Notice::failure(&error.into())));
            model.reload();
        }
        UiAction::CopyUnsavedText => copy(plain(model.workshop.unsaved_text(), t!("text-copied")), model, context),
        UiAction::QuitAnyway => {
            model.may_quit = true;
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        UiAction::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
    }
}

fn plain(text: String, done: String) -> Copying {
    Copying { text, done, is_link: false }
}

fn copy(copying: Copying, model: &mut Model, context: &egui::Context) {
    context.copy_text(copying.text.clone());
    model.copying = Some(copying);
}

/// Drops the notices and the chosen piece that `action` outdates.
fn clear_up_before(action: &UiAction, model: &mut Model, board: &mut BoardState) {
    use UiAction::*;
    if matches!(
        action,
        Start(..)
            | Play(_)
            | Choose(_)
            | Undo
            | NewGame
            | CopyMoves
            | PasteMoves(_)
            | SaveFile(..)
            | SaveDraft
            | Share
            | SendToFriend
            | FinishSettingUp
            | FindPuzzle(_)
            | OpenBackup(_)
    ) {
        model.notices.retain(|notice| notice.lasts);
    }
    if matches!(action, Show(_)) {
        model.notices.retain(|notice| !matches!(notice.remedy, Some(Remedy::Link(_))));
    }
    if matches!(action, Start(..) | Resume(_) | Edit(_) | OpenBackup(_)) {
        (board.chosen_piece, model.is_turned, model.arrangement) = (None, false, None);
    }
}

fn ask_for_file(task: FileTask, model: &mut Model) {
    // Whoever gets the file has only the shipped rules and weights.
    let is_trained = model.table.cpu().is_some_and(|cpu| cpu.schooling.origin == Some(Origin::Own));
    let needs_rules = task == FileTask::Save && (!model.is_shipped_text || is_trained) && model.table.rules().is_some();
    model.dialog = Some(Dialog::file(if needs_rules { FileTask::HandOut } else { task }, &model.table.record().game));
}
