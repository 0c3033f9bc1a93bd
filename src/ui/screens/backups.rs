//! The dialog that lists replaced games and texts, and saves or restores everything.

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::rules::Place;
use crate::storage::Record;
use crate::storage::backups::{self, Backup, Item, Text};
use crate::ui::model::{FileTask, Model, UiAction};
use crate::ui::parts::widgets::{announce, code, muted, named, primary, scrolling, subheading};
use crate::ui::text;

/// `reading` is the place of the text that is shown in place of the list. True when the dialog is done.
pub fn show(
    ui: &mut Ui,
    model: &Model,
    reading: &mut Option<usize>,
    tallest: f32,
    actions: &mut Vec<UiAction>,
) -> bool {
    let area = |tallest: f32| {
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).auto_shrink([false, true])
    };
    if let Some(Backup { item: Item::Text(text), time }) = reading.and_then(|place| model.backups.get(place)) {
        announce(&subheading(ui, format!("{:.60}, {}", text.file, age(*time))));
        scrolling(ui, area(tallest - 40.0).id_salt("text"), |ui| _ = code(ui, &text.text));
        ui.horizontal_wrapped(|ui| {
            if Place::of(&text.file).is_some() && primary(ui, t!("backup-edit")).clicked() {
                actions.push(UiAction::OpenBackup(Item::Text(text.clone())));
            }
            actions.extend(ui.button(t!("copy-text")).clicked().then(|| UiAction::Copy(text.text.clone())));
            reading.take_if(|_| ui.button(t!("back")).clicked());
        });
        return false;
    }
    announce(&subheading(ui, t!("backups")));
    scrolling(ui, area(tallest), |ui| {
        ui.set_width(ui.available_width() - 8.0);
        muted(ui, t!("archive-help"));
        ui.horizontal_wrapped(|ui| {
            for (name, task) in [(t!("save-archive"), FileTask::Archive), (t!("restore-archive"), FileTask::Restore)] {
                actions.extend(ui.button(name).clicked().then_some(UiAction::AskForFile(task)));
            }
        });
        ui.separator();
        muted(ui, if model.backups.is_empty() { t!("no-backups") } else { t!("backups-help") });
        for (place, Backup { time, item }) in model.backups.iter().enumerate() {
            match item {
                Item::Game(record) if row(ui, describe_game(model, record), *time) => {
                    actions.push(UiAction::OpenBackup(item.clone()))
                }
                Item::Text(text) if row(ui, describe_text(text), *time) => *reading = Some(place),
                _ => {}
            }
        }
    });
    primary(ui, t!("close")).clicked()
}

/// True when it is opened.
fn row(ui: &mut Ui, [name, detail]: [String; 2], time: u64) -> bool {
    let size = vec2(ui.available_width(), 38.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let open = named(ui.button(t!("open")), &format!("{}: {name}, {detail}", t!("open")));
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(name).truncate());
            ui.add(Label::new(RichText::new(format!("{} · {detail}", age(time))).small().weak()).truncate());
        });
        open.clicked()
    });
    row.inner
}

fn describe_game(model: &Model, record: &Record) -> [String; 2] {
    let entry = model.shelf.iter().find(|entry| entry.name == record.game);
    let title = entry.map_or_else(|| format!("{:.60}", record.game), |entry| text::title(&entry.about, &entry.name));
    let notation = entry.map(|entry| entry.about.style.notation.clone()).unwrap_or_default();
    [t!("backup-game", game = title, count = record.moves.len()), text::last_moves(&notation, &record.moves)]
}

fn describe_text(Text { file, text }: &Text) -> [String; 2] {
    [format!("{file:.60}"), t!("backup-lines", count = text.lines().count())]
}

fn age(time: u64) -> String {
    match backups::now().saturating_sub(time) / 60 {
        0 => t!("age-now"),
        minutes @ ..120 => t!("age-minutes", count = minutes),
        minutes @ ..2880 => t!("age-hours", count = minutes / 60),
        minutes => t!("age-days", count = minutes / 1440),
    }
}
