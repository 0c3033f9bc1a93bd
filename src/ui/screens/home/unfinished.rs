//! The games that wait to be resumed.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Align, Button, FontId, Layout, RichText, Ui, vec2};

use crate::storage::{Record, Seats};
use crate::ui::model::{Model, Screen, UiAction};
use crate::ui::parts::icons::Icon;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{icon_button, named, own_scope};
use crate::ui::text;
use crate::workshop::shelf::ShelfEntry;

/// Until all are asked for.
const MOST_ROWS: usize = 2;
const HEIGHT: f32 = 46.0;

pub fn show(ui: &mut Ui, model: &Model, columns: usize, shows_all: &mut bool, actions: &mut Vec<UiAction>) {
    let on_table = Some(model.table.record()).filter(|record| record.is_unfinished());
    let plays = on_table.into_iter().chain(model.unfinished.iter().flatten());
    let plays = plays.filter_map(|record| Some((record, model.shelf.iter().find(|entry| entry.name == record.game)?)));
    let plays = Vec::from_iter(plays);
    if plays.is_empty() {
        return;
    }
    ui.label(RichText::new(t!("continue")).font(bold(19.0)));
    let rows = if *shows_all { plays.len() } else { MOST_ROWS };
    for row in plays.chunks(columns).take(rows) {
        ui.columns(columns, |places| {
            for (ui, (record, entry)) in places.iter_mut().zip(row) {
                own_scope(ui, format!("{} {} {:?}", record.game, record.moves.len(), record.moves.last()), |ui| {
                    play(ui, model, record, entry, actions)
                });
            }
        });
    }
    *shows_all |= plays.len() > rows * columns && ui.button(t!("show-all", count = plays.len())).clicked();
}

fn play(ui: &mut Ui, model: &Model, record: &Record, entry: &ShelfEntry, actions: &mut Vec<UiAction>) {
    let (moves, palette) = (record.standing_moves(), Palette::of(ui));
    let players = match record.seats {
        _ if record.friend.is_some() => t!("players-by-link"),
        Seats::TWO_PLAYERS => t!("two-players"),
        Seats::WATCH => t!("seats-watch"),
        _ => t!("players-cpu"),
    };
    let (title, last) =
        (text::title_on_shelf(&model.shelf, entry), text::last_moves(&entry.about.style.notation, moves));
    let (name, detail) = (t!("backup-game", game = title.as_str(), count = moves.len()), format!("{players} · {last}"));
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::right_to_left(Align::Center), |ui| {
        let remove = named(icon_button(ui, Icon::Close, &t!("give-up"), true), &format!("{}: {name}", t!("give-up")));
        actions.extend(remove.clicked().then(|| UiAction::GiveUp(record.clone())));
        let mut lines = LayoutJob::default();
        lines.append(&name, 0.0, TextFormat::simple(FontId::proportional(14.0), palette.text));
        lines.append(&format!("\n{detail}"), 0.0, TextFormat::simple(FontId::proportional(12.0), palette.muted));
        let button = ui.add(Button::new(lines).wrap().right_text("").min_size(vec2(ui.available_width(), HEIGHT)));
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_description(detail));
        if named(button, &t!("resume-play", count = moves.len(), game = title)).clicked() {
            let is_on_table = model.table.record() == record;
            actions.push(if is_on_table { UiAction::Show(Screen::Play) } else { UiAction::Resume(record.clone()) });
        }
    });
}
