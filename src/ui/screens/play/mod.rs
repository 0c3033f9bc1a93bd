//! The game: the board, with everything else beside it.

mod hand;
mod learn;
mod moves;
mod puzzle;
mod setup;
mod status;
mod swap2;
pub mod training;
mod trays;

use eframe::egui::{self, Margin, Panel, ScrollArea, Ui};

pub use self::status::status;
use crate::game::Side;
use crate::rules::{CLASSIC, Hook};
use crate::storage::Seats;
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::board::{self, BoardState, View};
use crate::ui::parts::icons::Icon;
use crate::ui::parts::widgets::{choice, icon_button, is_narrow, muted, panel_frame, primary, scrolling};
use crate::ui::text;

pub fn show(ui: &mut Ui, model: &Model, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    let space = ui.available_size();
    let panel = if is_narrow(ui) {
        Panel::bottom("game below")
            .exact_size((space.y - space.x - 24.0).max(space.y * 0.35))
            .frame(panel_frame(ui, Margin::symmetric(10, 2)))
    } else {
        Panel::right("game")
            .exact_size((space.x * 0.3).clamp(276.0, 380.0))
            .frame(panel_frame(ui, Margin { left: 4, right: 6, top: 14, bottom: 8 }))
    };
    let (mut pointed, mut arranged) = (None, model.arrangement.clone().zip(model.table.rules()));
    panel.resizable(false).show_separator_line(false).show(ui, |ui| {
        let width = ui.available_width();
        scrolling(ui, ScrollArea::vertical().auto_shrink(false), |ui| {
            ui.set_width(width - 12.0);
            if let Some((own, rules)) = &mut arranged {
                return setup::controls(ui, rules, own, actions);
            }
            status(ui, model, board, true, actions);
            puzzle::show(ui, model, actions);
            buttons(ui, model, board, actions);
            if model.table.record().friend.is_none() && model.solving().is_none() {
                choices(ui, model, actions);
            }
            training::show(ui, model, actions);
            pointed = learn::show(ui, model, board.pointed, actions);
            moves::show(ui, model, actions);
        });
    });
    egui::CentralPanel::default().frame(panel_frame(ui, 8)).show(ui, |ui| match &mut arranged {
        Some((own, rules)) => setup::position(ui, rules, own, board, model.is_flipped()),
        None => position(ui, model, board, actions),
    });
    let changed = arranged.map(|(own, _)| own).filter(|own| model.arrangement.as_ref() != Some(own));
    actions.extend(changed.map(|own| UiAction::Arrange(Some(own.into()))));
    actions.push(UiAction::PointAt(pointed.or(board.pointed)));
}

pub fn position(ui: &mut Ui, model: &Model, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    let (table, study) = (&model.table, &model.analysis);
    let (Some(ply), Some(rules)) = (table.ply(), table.rules()) else {
        ui.centered_and_justified(|ui| {
            muted(ui, if table.is_loading() { t!("board-loading") } else { t!("board-missing") })
        });
        return;
    };
    let mistake = study.mistakes().iter().find(|mistake| mistake.cursor == table.cursor());
    let view = View {
        ply,
        rules,
        version: table.version(),
        is_persons_turn: table.is_persons_turn(),
        is_flipped: model.is_flipped(),
        animate: model.settings.animate,
        numbered: model.numbered(),
        values: study.values.get().map_or(&[], Vec::as_slice),
        first_choices: study.first_choices.get().map_or(&[], Vec::as_slice),
        line: study.line.get().map_or(&[], Vec::as_slice),
        hint: study.hint.get().copied().or(mistake.map(|mistake| mistake.better.0)),
        mistake: mistake.map(|mistake| mistake.played.0),
    };
    // A refused move is put to the rules too, if they can say why.
    let has_reasons = rules.features().first_of([Hook::Refusal, Hook::Repetition]).is_some();
    let is_asked = |tried: &_| ply.state.legal.contains(tried) || has_reasons;
    let tried = board::show(ui, board, &view);
    actions.extend(tried.filter(|tried| !ply.state.legal.contains(tried)).map(UiAction::Refused));
    actions.extend(tried.filter(is_asked).map(UiAction::Play));
}

pub fn buttons(ui: &mut Ui, model: &Model, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    let table = &model.table;
    hand::show(ui, table, board, actions);
    swap2::show(ui, table, actions);
    let is_over = table.ply().is_some_and(|ply| ply.state.outcome.is_over());
    if table.awaits_friend() || (is_over && table.record().friend.is_some()) {
        actions.extend(primary(ui, t!("friend-send")).clicked().then_some(UiAction::SendToFriend));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let new_game = if is_over { primary(ui, t!("rematch")) } else { ui.button(t!("new-game")) };
        actions.extend(new_game.clicked().then_some(UiAction::NewGame));
        actions.extend(icon_button(ui, Icon::Undo, &t!("undo"), table.can_undo()).clicked().then_some(UiAction::Undo));
        actions.extend(icon_button(ui, Icon::Redo, &t!("redo"), table.can_redo()).clicked().then_some(UiAction::Redo));
        actions
            .extend(icon_button(ui, Icon::Hint, &t!("hint"), table.awaits_human()).clicked().then_some(UiAction::Hint));
        if table.rules().is_some_and(|rules| rules.features().slides || rules.features().has(Hook::Start)) {
            actions.extend(icon_button(ui, Icon::Flip, &t!("flip"), true).clicked().then_some(UiAction::Flip));
        }
        if table.is_cpu_held() && table.misfit().is_none() {
            actions.extend(primary(ui, t!("continue-from-here")).clicked().then_some(UiAction::Continue));
        } else if table.record().seats == Seats::WATCH && !is_over {
            actions.extend(
                ui.button(if model.paused { t!("resume") } else { t!("pause") })
                    .clicked()
                    .then_some(UiAction::TogglePause),
            );
        }
    });
    if let Some(level) = model.easier_level().filter(|_| is_over)
        && ui.button(t!("try-easier", level = text::level(level))).clicked()
    {
        actions.extend([UiAction::SetLevel(level), UiAction::NewGame]);
    }
}

fn choices(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let before = model.table.record().seats;
    let mut seats = before;
    let name =
        |side: Side| model.table.rules().map_or_else(|| side.to_string(), |rules| text::side(&rules.about, side));
    let sides = [
        (Seats::AS_X, name(Side::Cross)),
        (Seats::AS_O, name(Side::Nought)),
        (Seats::TWO_PLAYERS, t!("seats-both")),
        (Seats::WATCH, t!("seats-watch")),
    ];
    choice(ui, &t!("you-play"), &mut seats, &sides);
    actions.extend((seats != before).then_some(UiAction::SetSeats(seats)));
    if seats != Seats::TWO_PLAYERS {
        let is_classic = model.table.record().game == CLASSIC && model.is_edited != Some(true);
        super::levels::show(ui, model.settings.level, is_classic, actions);
    }
}
