//! The shelf of games.

mod options;
mod unfinished;

use eframe::egui::{self, Label, RichText, TextEdit, Ui, vec2};

use super::levels;
use crate::game::{Board, Cell, OptionValue, Size};
use crate::rules::{About, CLASSIC, GameId};
use crate::storage::Seats;
use crate::ui::model::{Dialog, Model, Titled, UiAction};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::picture::picture;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{
    announce, card, heading, is_narrow, link, muted, named, own_scope, page, primary, subheading,
};
use crate::ui::text;
use crate::workshop::shelf::ShelfEntry;

/// The answers of `game_shelf/1` that have a heading.
const GROUPS: [&str; 4] = ["tic_tac_toe", "in_a_row", "classics", "dice"];
const CARD_WIDTH: f32 = 400.0;
const GAP: f32 = 14.0;
const PICTURE: f32 = 112.0;
const CLOSE_UP: u8 = 9;
const LONGEST_SOUGHT: usize = 60;

#[derive(Default)]
pub struct Home {
    /// In the search field.
    sought: String,
    shows_all_unfinished: bool,
    /// The last frame in which it was shown.
    frame: u64,
}

pub fn show(ui: &mut Ui, model: &Model, home: &mut Home, actions: &mut Vec<UiAction>) {
    let (frame, sought) = (ui.ctx().cumulative_frame_nr(), &mut home.sought);
    let is_back = std::mem::replace(&mut home.frame, frame) + 1 < frame;
    if is_back {
        sought.clear();
    }
    page(ui, "home", 1720.0, |ui| {
        // The game that was just left is offered at the top.
        if is_back && model.table.record().is_unfinished() {
            ui.scroll_to_cursor_animation(Some(egui::Align::Center), egui::style::ScrollAnimation::none());
        }
        ui.horizontal(|ui| {
            heading(ui, t!("home-title"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                actions.extend(ui.button(t!("backups")).clicked().then_some(UiAction::ShowBackups))
            });
        });
        muted(ui, t!("home-subtitle"));
        let field = TextEdit::singleline(sought).hint_text(t!("find-game")).char_limit(LONGEST_SOUGHT).margin(7.0);
        named(
            ui.add(field.background_color(Palette::of(ui).surface).desired_width(CARD_WIDTH - 14.0)),
            &t!("find-game"),
        );
        ui.allocate_ui(vec2(ui.available_width().min(CARD_WIDTH), 0.0), |ui| {
            levels::show(ui, model.settings.level, true, actions)
        });
        let found = Vec::from_iter(model.shelf.iter().filter(|entry| entry.is_called(sought)));
        if sought.trim().is_empty() {
            unfinished::show(ui, model, columns(ui), &mut home.shows_all_unfinished, actions);
        } else if found.is_empty() {
            announce(&muted(ui, t!("no-game-found")));
        }
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let titles =
            [t!("shelf-tic-tac-toe"), t!("shelf-in-a-row"), t!("shelf-classics"), t!("shelf-dice"), t!("shelf-yours")];
        for (place, title) in titles.into_iter().enumerate() {
            let entries: Vec<&ShelfEntry> = found.iter().copied().filter(|entry| group(entry) == place).collect();
            if !entries.is_empty() {
                ui.add_space(6.0);
                ui.label(RichText::new(title).font(bold(19.0)));
                cards(ui, model, &entries, actions);
            }
        }
        let ask_for_title = Dialog::new_game(Titled::Empty);
        actions.extend(ui.button(t!("empty-game")).clicked().then_some(UiAction::Ask(ask_for_title)));
    });
}

/// The place of the game's group in [`GROUPS`], or the one after them.
fn group(entry: &ShelfEntry) -> usize {
    let is_its = |group: &&str| entry.name == CLASSIC || entry.about.shelf.as_deref() == Some(group);
    GROUPS.iter().position(is_its).unwrap_or(GROUPS.len())
}

fn columns(ui: &Ui) -> usize {
    ((ui.available_width() + GAP) / (CARD_WIDTH + GAP)).max(1.0) as usize
}

fn cards(ui: &mut Ui, model: &Model, entries: &[&ShelfEntry], actions: &mut Vec<UiAction>) {
    let columns = columns(ui);
    for row in entries.chunks(columns) {
        let has_options = row.iter().any(|entry| !entry.about.options.is_empty());
        ui.columns(columns, |places| {
            for (ui, entry) in places.iter_mut().zip(row) {
                card(ui).show(ui, |ui| {
                    ui.set_min_size(vec2(ui.available_width(), PICTURE + if has_options { 38.0 } else { 0.0 }));
                    ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
                    ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                        own_scope(ui, &entry.name, |ui| game_card(ui, model, entry, actions));
                    });
                });
            }
        });
    }
}

fn game_card(ui: &mut Ui, model: &Model, entry: &ShelfEntry, actions: &mut Vec<UiAction>) {
    let (game, title) = (GameId::Named(entry.name.clone()), &text::title_on_shelf(&model.shelf, entry));
    let options = model.settings.game_options.get(&entry.name).cloned().unwrap_or_default();
    let for_game = |what: String| format!("{what}: {title}");
    ui.horizontal_top(|ui| {
        let chosen = |name: &str, default: u8| options.get(name).and_then(OptionValue::whole).unwrap_or(default.into());
        if let Some(size) = entry.size {
            let size = Size::new(chosen("columns", size.columns()), chosen("rows", size.rows())).unwrap_or(size);
            let About { style, sub_boards, .. } = &entry.about;
            let whole = entry.about.picture(size);
            let is_even =
                sub_boards.is_none() && style.lines.is_empty() && style.edges.is_empty() && style.cells.is_empty();
            let board = close_up(&whole).filter(|_| is_even).unwrap_or(whole);
            let grid = Grid::new(board.size(), style, *sub_boards).folded();
            picture(
                ui,
                vec2(if is_narrow(ui) { 0.6 * PICTURE } else { PICTURE }, PICTURE),
                grid,
                &board,
                &[],
                &for_game(t!("picture")),
            );
            ui.add_space(6.0);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.allocate_ui(vec2(ui.available_width(), PICTURE - 34.0), |ui| {
                ui.set_min_height(PICTURE - 34.0);
                subheading(ui, title);
                match &entry.problem {
                    Some(problem) => {
                        _ = ui.add(
                            Label::new(
                                RichText::new(problem.to_string().lines().next().unwrap_or(""))
                                    .small()
                                    .color(Palette::of(ui).bad),
                            )
                            .wrap(),
                        )
                    }
                    None => {
                        let rules = entry.about.rules.get(text::language()).unwrap_or(&entry.source);
                        let mut job = egui::text::LayoutJob::simple(
                            rules.into(),
                            egui::FontId::proportional(13.0),
                            Palette::of(ui).muted,
                            ui.available_width(),
                        );
                        job.wrap.max_rows = 3;
                        ui.label(ui.painter().layout_job(job));
                    }
                }
            });
            ui.horizontal_wrapped(|ui| {
                if entry.problem.is_some() {
                    let fix = named(ui.button(t!("fix-in-workshop")), &for_game(t!("fix-in-workshop")));
                    return actions.extend(fix.clicked().then(|| UiAction::Edit(game.clone())));
                }
                if named(primary(ui, t!("play-cpu")), &for_game(t!("play-cpu"))).clicked() {
                    actions.push(UiAction::Start(game.clone(), Seats::AS_X));
                }
                if named(ui.button(t!("two-players")), &for_game(t!("two-players"))).clicked() {
                    actions.push(UiAction::Start(game.clone(), Seats::TWO_PLAYERS));
                }
            });
        });
    });
    if !entry.about.options.is_empty() {
        let changed = options::show(ui, &entry.about, title, options, model.fit(&entry.name));
        actions.extend(changed.map(|options| UiAction::SetOptions(entry.name.clone(), options)));
    }
    if model.library.original(&game.file_name()).is_none() {
        ui.horizontal(|ui| {
            let mut is_pressed = |name: String| named(link(ui, RichText::new(&name).weak()), &for_game(name)).clicked();
            let (titled, title) = (Titled::Existing(entry.name.clone()), text::title(&entry.about, &entry.name));
            actions.extend(is_pressed(t!("rename")).then_some(UiAction::Ask(Dialog::Title {
                titled,
                title,
                problem: None,
            })));
            actions.extend(is_pressed(t!("delete")).then(|| UiAction::DeleteGame(entry.name.clone())));
        });
    }
}

/// The part of a large board that holds all its pieces, which would be specks otherwise.
fn close_up(board: &Board) -> Option<Board> {
    let size = board.size();
    let first = |along: fn(Cell) -> u8, length: u8| {
        let places = || board.pieces().map(|(cell, _)| along(cell));
        let (least, most) = (places().min()?, places().max()?);
        let spare = CLOSE_UP.checked_sub(most - least + 1).filter(|_| length > CLOSE_UP + 2)?;
        Some(least.saturating_sub(spare / 2).min(length - CLOSE_UP))
    };
    let (left, bottom) = (first(|cell| cell.column, size.columns())?, first(|cell| cell.row, size.rows())?);
    let mut part = Board::empty(Size::new(CLOSE_UP.into(), CLOSE_UP.into()).ok()?);
    board.pieces().for_each(|(cell, mark)| part.set(Cell { column: cell.column - left, row: cell.row - bottom }, mark));
    Some(part)
}
