//! What a person chooses beside the board: the piece to put, moves that have no cell, and the end of a move of several steps.

use eframe::egui::{Ui, Vec2};

use crate::engine::Rules;
use crate::game::{Mark, State};
use crate::table::Table;
use crate::ui::model::UiAction;
use crate::ui::parts::board::{BoardState, pieces_on_offer};
use crate::ui::parts::marks::piece_button;
use crate::ui::parts::widgets::{caption, primary};
use crate::ui::text;

const PIECE: f32 = 38.0;

pub fn show(ui: &mut Ui, table: &Table, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    let (Some(ply), Some(rules)) = (table.ply(), table.rules()) else { return };
    let state = &board.shown(&ply.state).clone();
    if !board.entered().is_empty() {
        ui.horizontal_wrapped(|ui| {
            actions
                .extend(board.whole(&ply.state).filter(|_| primary(ui, t!("end-move")).clicked()).map(UiAction::Play));
            actions.extend(ui.button(t!("take-step-back")).clicked().then_some(UiAction::BackOut));
        });
    }
    let named =
        Vec::from_iter(state.legal.iter().copied().filter(|legal| legal.target().is_none() && !state.is_chance()));
    // While the CPU thinks, its choices are greyed and not hidden, so that the controls below stay put.
    let is_persons_turn = table.is_persons_turn();
    let chosen = board.piece(&ply.state, 0).filter(|_| !state.is_chance() && !board.is_picking());
    if chosen.is_none() && named.is_empty() {
        return;
    }
    ui.add_enabled_ui(is_persons_turn, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        chosen.into_iter().for_each(|chosen| pieces(ui, rules, state, chosen, board));
        if named.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for &played in &named {
                let name = text::played(&rules.about, played);
                let button = if state.legal.len() == 1 { primary(ui, name) } else { ui.button(name) };
                actions.extend(button.clicked().then(|| board.enter(&ply.state, played)).flatten().map(UiAction::Play));
            }
        });
    });
}

fn pieces(ui: &mut Ui, rules: &Rules, state: &State, chosen: Mark, board: &mut BoardState) {
    caption(ui, t!("mark-to-put"));
    ui.horizontal_wrapped(|ui| {
        for piece in pieces_on_offer(state) {
            if piece_button(ui, rules, piece, PIECE, piece == chosen).clicked() {
                board.chosen_piece = Some(piece);
            }
        }
    });
}
