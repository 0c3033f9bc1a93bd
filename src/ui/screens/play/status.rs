//! Whose turn it is, or how the game ended, and the score.

use eframe::egui::{self, Label, RichText, Sense, Ui, vec2};

use crate::game::{Mark, Outcome, Side};
use crate::storage::{Seat, Seats};
use crate::table::Table;
use crate::ui::model::Model;
use crate::ui::parts::board::BoardState;
use crate::ui::parts::marks::mark;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, card};
use crate::ui::text;

pub fn status(ui: &mut Ui, model: &Model, board: &BoardState, with_score: bool) {
    let table = &model.table;
    card(ui).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let name = &table.record().game;
        let title = table.rules().map_or_else(|| name.clone(), |rules| text::title(&rules.about, name));
        ui.add(Label::new(RichText::new(title).small().weak()).truncate());
        ui.horizontal(|ui| {
            let (player, headline) = headline(table, model.paused);
            if let Some(player) = player {
                let (rect, _) = ui.allocate_exact_size(vec2(24.0, 30.0), Sense::hover());
                mark(
                    ui.painter(),
                    egui::Rect::from_center_size(rect.center(), vec2(32.0, 32.0)),
                    player,
                    Palette::of(ui).mark(player),
                    1.0,
                );
            }
            announce(
                &ui.add(
                    Label::new(RichText::new(headline).font(bold(if with_score { 19.0 } else { 16.0 }))).truncate(),
                ),
            );
        });
        let is_refusal = board.refused.is_some();
        let colour = if is_refusal { Palette::of(ui).bad } else { Palette::of(ui).muted };
        announce(&ui.add(Label::new(RichText::new(detail(model, board)).color(colour)).truncate()));
        if with_score {
            ui.add_space(8.0);
            score(ui, model);
        }
    });
}

fn headline(table: &Table, paused: bool) -> (Option<Side>, String) {
    let Some(state) = table.ply().map(|ply| &ply.state) else {
        return (None, if table.is_loading() { t!("status-loading") } else { t!("status-no-rules") });
    };
    let seats = table.record().seats;
    match state.outcome {
        Outcome::Draw => (None, t!("status-draw")),
        Outcome::Won(winner) => (Some(winner), t!("status-wins", player = winner)),
        Outcome::Ongoing if seats.lone_human() == Some(state.turn) => (Some(state.turn), t!("status-your-turn")),
        Outcome::Ongoing
            if table.seat_to_move() == Some(Seat::Cpu) && table.is_busy() && !(paused && seats == Seats::WATCH) =>
        {
            (Some(state.turn), t!("status-thinking"))
        }
        Outcome::Ongoing => (Some(state.turn), t!("status-to-move", player = state.turn)),
    }
}

fn detail(model: &Model, board: &BoardState) -> String {
    let Some(state) = model.table.ply().map(|ply| &ply.state) else { return " ".into() };
    match (board.refused, model.analysis.hint.get(), state.previous) {
        (Some((cell, _)), ..) if state.board.get(cell) != Mark::Empty => t!("refused-taken", cell = cell.to_string()),
        (Some((cell, _)), ..) => t!("refused-illegal", cell = cell.to_string()),
        _ if model.analysis.hint.is_running() => t!("hint-coming"),
        (_, Some(hint), _) => t!("hint-is", played = hint.to_string()),
        (.., Some(last)) => t!("last-move", player = state.turn.other(), played = last.to_string()),
        _ => t!("first-move"),
    }
}

fn score(ui: &mut Ui, model: &Model) {
    let record = model.table.record();
    let names = match record.seats.lone_human() {
        Some(_) => [t!("score-you"), t!("score-draws"), t!("score-cpu")],
        None => ["X".into(), t!("score-draws"), "O".into()],
    };
    ui.columns(3, |columns| {
        for ((ui, name), count) in columns.iter_mut().zip(names).zip(model.scores.of(record)) {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 42.0), Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {count}")));
            let palette = Palette::of(ui);
            ui.painter().rect_filled(rect, 8, palette.page);
            ui.painter().text(
                rect.center() - vec2(0.0, 7.0),
                egui::Align2::CENTER_CENTER,
                count,
                bold(16.0),
                palette.text,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 10.0),
                egui::Align2::CENTER_CENTER,
                name,
                egui::FontId::proportional(11.0),
                palette.muted,
            );
        }
    });
}
