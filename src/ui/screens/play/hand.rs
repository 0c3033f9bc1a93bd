//! What a person chooses beside the board: the piece to put, and moves that have no cell.

use eframe::egui::{Button, Rect, Role, Ui, Vec2, WidgetInfo};

use crate::engine::Rules;
use crate::game::{Mark, Move, State};
use crate::storage::Seat;
use crate::table::Table;
use crate::ui::model::UiAction;
use crate::ui::parts::board::{BoardState, pieces_on_offer};
use crate::ui::parts::marks::Pen;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{caption, primary};
use crate::ui::text;

const PIECE: f32 = 38.0;

pub fn show(ui: &mut Ui, table: &Table, board: &mut BoardState, actions: &mut Vec<UiAction>) {
    let (Some(ply), Some(rules)) = (table.ply(), table.rules()) else { return };
    let state = &ply.state;
    let named: Vec<Move> = state.legal.iter().copied().filter(|legal| legal.target().is_none()).collect();
    // While the CPU thinks, its choices are greyed and not hidden, so that the controls below stay put.
    let is_persons_turn = table.seat_to_move() == Some(Seat::Human);
    let chosen = board.piece(state, 0);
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
                actions.extend(button.clicked().then_some(UiAction::Play(played)));
            }
        });
    });
}

fn pieces(ui: &mut Ui, rules: &Rules, state: &State, chosen: Mark, board: &mut BoardState) {
    let title = t!("mark-to-put");
    caption(ui, &title);
    ui.horizontal_wrapped(|ui| {
        for piece in pieces_on_offer(state) {
            let (name, is_chosen, palette) = (text::piece(rules, piece), piece == chosen, Palette::of(ui));
            let face = Button::new(if piece == Mark::Empty { name.as_str() } else { "" }).min_size(Vec2::splat(PIECE));
            let button =
                ui.add(if is_chosen { face.fill(palette.surface).stroke((2.0, palette.accent)) } else { face });
            let label = format!("{title}: {name}");
            button.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, &label));
            let square = Rect::from_center_size(button.rect.center(), Vec2::splat(PIECE - 4.0));
            Pen::new(ui.painter(), palette, &rules.layout.style).piece(square, piece);
            if button.on_hover_text(name).clicked() {
                board.chosen_piece = Some(piece);
            }
        }
    });
}
