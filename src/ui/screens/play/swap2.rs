//! What Swap2 asks of a person.

use eframe::egui::Ui;

use crate::game::Side;
use crate::game::swap2::{Choice, Step};
use crate::storage::Seat;
use crate::table::Table;
use crate::ui::model::UiAction;
use crate::ui::parts::widgets::announce;
use crate::ui::text;

pub fn show(ui: &mut Ui, table: &Table, actions: &mut Vec<UiAction>) {
    let (Some(step), Some(rules), Some(Seat::Human)) = (table.swap2_step(), table.rules(), table.seat_to_move()) else {
        return;
    };
    announce(&ui.label(match step {
        Step::Place { by_opener: true } => t!("swap2-place-three"),
        Step::Place { by_opener: false } => t!("swap2-place-two"),
        Step::Choose { .. } => t!("swap2-choose"),
    }));
    ui.horizontal_wrapped(|ui| {
        for &choice in table.choices() {
            let side = Side::BOTH.into_iter().find(|&side| Choice::from(side) == choice);
            let name =
                side.map_or_else(|| t!("swap2-more"), |side| t!("swap2-take", player = text::side(&rules.about, side)));
            actions.extend(ui.button(name).clicked().then_some(UiAction::Choose(choice)));
        }
    });
}
