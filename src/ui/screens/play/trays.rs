//! What lies beside the board: the dice, and each side's pieces in hand.

use eframe::egui::{RichText, Role, Ui, Vec2, WidgetInfo};

use crate::engine::Rules;
use crate::game::{Mark, Side};
use crate::rules::Hook;
use crate::ui::model::Model;
use crate::ui::parts::dice::{DIE, die, faces};
use crate::ui::parts::marks::badge;
use crate::ui::parts::theme::bold;
use crate::ui::parts::widgets::caption;
use crate::ui::text;

const ROLL_SECONDS: f64 = 0.25;
/// Of one kind, more pieces than this are shown as one and a number.
const MOST_LAID_OUT: u32 = 10;

pub fn dice(ui: &mut Ui, model: &Model) {
    let table = &model.table;
    let Some(rules) = table.rules().filter(|rules| rules.features().has(Hook::Chance)) else { return };
    ui.add_space(6.0);
    // Its room is kept, or the first roll would move the buttons from under the pointer.
    let Some((cursor, outcome)) = table.last_outcome().filter(|(_, outcome)| outcome.target().is_none()) else {
        ui.allocate_space(Vec2::splat(DIE));
        return;
    };
    let (now, id) = (ui.input(|input| input.time), ui.scope_id().with("rolled"));
    let rolled_at = ui.data_mut(|data| {
        let seen = data.get_temp_mut_or(id, (cursor, f64::MIN));
        *seen = if seen.0 == cursor { *seen } else { (cursor, now) };
        seen.1
    });
    let tumble = if model.settings.animate { (1.0 - (now - rolled_at) / ROLL_SECONDS).max(0.0) as f32 } else { 0.0 };
    if tumble > 0.0 {
        ui.ctx().request_repaint();
    }
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(DIE);
        match faces(outcome) {
            Some(faces) => faces.into_iter().for_each(|face| die(ui, face, tumble, cursor < table.cursor())),
            None => _ = ui.label(RichText::new(text::played(&rules.about, outcome)).font(bold(19.0))),
        }
        ui.add_space(4.0);
        caption(ui, t!("rolled-by", player = text::side(&rules.about, table.plies()[cursor].state.mover)));
    });
}

pub fn hands(ui: &mut Ui, rules: &Rules, hands: &[Vec<(Mark, u32)>; 2]) {
    for side in Side::BOTH.into_iter().filter(|&side| hands[side].iter().any(|&(_, count)| count > 0)) {
        let player = text::side(&rules.about, side);
        ui.add_space(4.0);
        caption(ui, t!("in-hand", player = player.as_str()));
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (0.0, 24.0);
            for &(piece, count) in hands[side].iter().filter(|(_, count)| *count > 0) {
                let name = t!("held", player = player.as_str(), piece = text::piece(rules, piece), count = count);
                badge(ui, &rules.layout.style, piece, 24.0)
                    .widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
                if count > MOST_LAID_OUT || hands[side].len() > 2 {
                    ui.label(format!(" {count}  "));
                } else {
                    (1..count).for_each(|_| _ = badge(ui, &rules.layout.style, piece, 24.0));
                }
            }
        });
    }
}
