//! Setting up a position: the board, and beside it the pieces, the side to move and the state.

use eframe::egui::{TextEdit, Ui, Vec2};

use crate::engine::Rules;
use crate::game::{Move, Side};
use crate::ui::model::{Arrangement, UiAction};
use crate::ui::parts::board::{self, BoardState, View};
use crate::ui::parts::marks::piece_button;
use crate::ui::parts::widgets::{caption, choice, named, primary, subheading};
use crate::ui::text;

const PIECE: f32 = 36.0;

pub fn controls(ui: &mut Ui, rules: &Rules, own: &mut Arrangement, actions: &mut Vec<UiAction>) {
    subheading(ui, t!("set-up"));
    caption(ui, t!("set-up-help"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for piece in Arrangement::pieces(rules) {
            if piece_button(ui, rules, piece, PIECE, piece == own.brush).clicked() {
                own.brush = piece;
            }
        }
    });
    choice(
        ui,
        &t!("set-up-turn"),
        &mut own.ply.state.turn,
        &Side::BOTH.map(|side| (side, text::side(&rules.about, side))),
    );
    if let Some(state) = &mut own.state {
        caption(ui, t!("set-up-state"));
        named(
            ui.add(TextEdit::singleline(state).code_editor().desired_width(f32::INFINITY).lock_focus(false)),
            &t!("set-up-state"),
        );
    }
    ui.horizontal_wrapped(|ui| {
        actions.extend(primary(ui, t!("set-up-done")).clicked().then_some(UiAction::FinishSettingUp));
        actions.extend(ui.button(t!("cancel")).clicked().then_some(UiAction::Arrange(None)));
        if ui.button(t!("set-up-clear")).clicked() {
            own.clear();
        }
        if ui.button(t!("set-up-start")).clicked() {
            *own = Arrangement { brush: own.brush, ..Arrangement::new(rules, &rules.start) };
        }
    });
}

pub fn position(ui: &mut Ui, rules: &Rules, own: &mut Arrangement, board: &mut BoardState, is_flipped: bool) {
    let view = View { is_persons_turn: true, is_flipped, version: u64::MAX, ..View::plain(&own.ply, rules) };
    if let Some(Move::At(cell)) = board::show(ui, board, &view) {
        own.touch(cell);
    }
}
