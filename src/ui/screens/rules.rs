//! The rules in force: their text, their ways to win, and their files.

use std::sync::Arc;

use eframe::egui::{Role, Ui, WidgetInfo, vec2};

use crate::engine::Rules;
use crate::game::{Board, Cell, Diagram, Edge, Layout, Mark, Pattern, Shape, Side, Size, Style, diagrams};
use crate::syntax::Source;
use crate::ui::model::{Errand, Model, Screen, UiAction, is_about_patterns};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::marks::{badge, side_badge};
use crate::ui::parts::picture::picture;
use crate::ui::parts::widgets::{caption, card, code, heading, muted, page, primary, subheading};
use crate::ui::text;

const MOST_SHOWN: usize = 48;
const DIAGRAM: f32 = 124.0;
/// A larger board is cut down to the cells around the pattern.
const LARGEST_WHOLE: u8 = 9;

/// The diagrams of the rules that were last shown.
#[derive(Default)]
pub struct Diagrams(Option<(Arc<Rules>, Vec<Diagram>)>);

impl Diagrams {
    fn of(&mut self, rules: &Arc<Rules>) -> &[Diagram] {
        self.0.take_if(|(known, _)| !Arc::ptr_eq(known, rules));
        &self.0.get_or_insert_with(|| (rules.clone(), rules.patterns().as_deref().map(diagrams).unwrap_or_default())).1
    }
}

pub fn show(ui: &mut Ui, model: &Model, diagrams: &mut Diagrams, actions: &mut Vec<UiAction>) {
    page(ui, "rules", 860.0, |ui| {
        let name = &model.table.record().game;
        let Some(rules) = model.table.rules() else {
            heading(ui, name);
            muted(ui, if model.table.is_loading() { t!("board-loading") } else { t!("board-missing") });
            return;
        };
        heading(ui, text::title(&rules.about, name));
        ui.label(rules.about.rules.get(text::language()).map_or_else(|| t!("no-rules-text"), String::from));
        ui.add_space(10.0);
        set_up(ui, rules);
        if is_about_patterns(rules) {
            subheading(ui, t!("ways-to-win"));
            match rules.patterns() {
                Ok(_) => ways_to_win(ui, rules, diagrams.of(rules)),
                Err(why) => _ = muted(ui, t!("no-diagrams", why = why.to_string())),
            }
            ui.add_space(10.0);
        }
        subheading(ui, t!("files-in-force"));
        files(ui, rules, actions);
    });
}

/// The start, the sides and the pieces, unless they are those of any game of X and O.
fn set_up(ui: &mut Ui, rules: &Rules) {
    let Rules { layout: Layout { size, style, sub_boards, .. }, start, about, .. } = rules;
    let has_names = Side::BOTH.into_iter().any(|side| text::side(about, side) != side.to_string());
    let is_plain = *style == Style::default() && start.board.pieces().next().is_none() && start.turn == Side::Cross;
    if is_plain && !has_names && is_about_patterns(rules) {
        return;
    }
    subheading(ui, t!("set-up"));
    card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let grid = Grid::new(*size, style, *sub_boards);
            let space = grid.extent() * (vec2(320.0, 220.0) / grid.extent()).min_elem().min(56.0) + vec2(10.0, 10.0);
            let pieces: Vec<_> = start
                .board
                .pieces()
                .filter(|&(_, mark)| style.look(mark).is_some())
                .map(|(cell, mark)| format!("{} {}", rules.notation().cell(cell), text::piece(rules, mark)))
                .collect();
            let pieces = if pieces.is_empty() { t!("cell-empty") } else { pieces.join(", ") };
            picture(ui, space, grid, &start.board, &[], &t!("start-position", pieces = pieces));
            ui.add_space(10.0);
            ui.vertical(|ui| {
                Side::BOTH.into_iter().for_each(|side| side_row(ui, rules, side));
                if style.has_own_pieces() {
                    caption(ui, t!("pieces"));
                    ui.horizontal_wrapped(|ui| {
                        for (piece, look) in style.pieces.iter().filter(|(piece, _)| piece.player().is_none()) {
                            let name = text::piece(rules, *piece);
                            let drawn = badge(ui, style, *piece, 30.0);
                            drawn.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
                            if !matches!(&look.shape, Shape::Text(text) if *text == name)
                                && !matches!(look.shape, Shape::Pile(_))
                            {
                                ui.label(name);
                            }
                        }
                    });
                }
            });
        });
    });
    ui.add_space(10.0);
}

fn side_row(ui: &mut Ui, rules: &Rules, side: Side) {
    let style = &rules.layout.style;
    let name = text::side(&rules.about, side);
    ui.horizontal_wrapped(|ui| {
        side_badge(ui, rules, side, 30.0);
        ui.label(if side == rules.start.turn { t!("side-starts", player = name) } else { name });
    });
    let edge = |(edge, _): &(Edge, Side)| match edge {
        Edge::Top => t!("edge-top"),
        Edge::Bottom => t!("edge-bottom"),
        Edge::Left => t!("edge-left"),
        Edge::Right => t!("edge-right"),
    };
    let edges: Vec<_> = style.edges.iter().filter(|(_, owner)| *owner == side).map(edge).collect();
    if !edges.is_empty() {
        caption(ui, t!("side-edges", edges = edges.join(", ")));
    }
}

fn ways_to_win(ui: &mut Ui, rules: &Rules, diagrams: &[Diagram]) {
    muted(ui, t!("ways-to-win-source"));
    let Layout { size, style, sub_boards, .. } = &rules.layout;
    let whole = Grid::new(*size, style, *sub_boards);
    // Sub-boards and lines belong to their places, so such a board is never cut down.
    let is_cut = size.columns().max(size.rows()) > LARGEST_WHOLE && sub_boards.is_none() && style.lines.is_empty();
    let without_edges = Style { edges: vec![], ..style.clone() };
    let is_flat = !is_cut && whole.extent().x > 2.0 * whole.extent().y;
    let space = if is_flat { vec2(2.0, 0.6) } else { vec2(1.0, 1.0) } * DIAGRAM;
    let name = |side| text::side(&rules.about, side);
    let per_row = (ui.available_width() / (space.x + 28.0)).max(1.0) as usize;
    let is_of_opponent =
        |pattern: &Pattern| !pattern.needs.is_empty() && pattern.needs.iter().all(|&(_, side)| side != pattern.winner);
    // Where a shape wins in either mark, it is nobody's.
    let is_shared = |pattern: &Pattern| {
        let cells = |pattern: &Pattern| pattern.needs.iter().map(|&(cell, _)| cell).collect::<Vec<_>>();
        diagrams.iter().any(|other| {
            is_of_opponent(&other.example) != is_of_opponent(pattern) && cells(&other.example) == cells(pattern)
        })
    };
    for row in diagrams[..diagrams.len().min(MOST_SHOWN)].chunks(per_row) {
        ui.horizontal_top(|ui| {
            for Diagram { example, copies } in row {
                let count = match *copies {
                    [crosses, noughts] if crosses == noughts => t!("copies-both", count = crosses),
                    [crosses, noughts] => t!(
                        "copies-apart",
                        x = crosses,
                        first = name(Side::Cross),
                        o = noughts,
                        second = name(Side::Nought)
                    ),
                };
                let (board, bans) = cropped(example, *size, is_cut);
                let grid = if is_cut { Grid::new(board.size(), &without_edges, None) } else { whole };
                card(ui).inner_margin(8).show(ui, |ui| {
                    ui.vertical(|ui| {
                        ui.set_width(space.x);
                        ui.spacing_mut().item_spacing = vec2(0.0, 4.0);
                        let cells: Vec<String> =
                            example.needs.iter().map(|&(cell, _)| rules.notation().cell(cell)).collect();
                        let label = t!("diagram", player = name(example.winner), cells = cells.join(" "));
                        picture(ui, space, grid, &board, &bans, &label);
                        ui.label(match () {
                            () if is_shared(example) => t!("diagram-shared"),
                            () if is_of_opponent(example) => t!("diagram-loses", player = name(example.winner.other())),
                            () => t!("diagram-wins", player = name(example.winner)),
                        });
                        caption(ui, count);
                    });
                });
            }
        });
    }
    if diagrams.len() > MOST_SHOWN {
        muted(ui, t!("more-diagrams", count = diagrams.len() - MOST_SHOWN));
    }
    if diagrams.iter().any(|diagram| !diagram.example.bans.is_empty()) {
        caption(ui, t!("bans-legend"));
    }
}

fn cropped(pattern: &Pattern, size: Size, is_cut: bool) -> (Board, Vec<(Cell, Side)>) {
    let cells = || pattern.needs.iter().chain(&pattern.bans).map(|&(cell, _)| cell);
    let span = |along: fn(Cell) -> u8| (cells().map(along).min().unwrap_or(0), cells().map(along).max().unwrap_or(0));
    let ((left, right), (bottom, top)) = (span(|cell| cell.column), span(|cell| cell.row));
    let side = (right - left).max(top - bottom) + 1;
    let window = Size::new(side.into(), side.into()).ok().filter(|_| is_cut);
    let shift = |cell: Cell| match window {
        Some(_) => Cell {
            column: cell.column - left + (side - 1 - (right - left)) / 2,
            row: cell.row - bottom + (side - 1 - (top - bottom)) / 2,
        },
        None => cell,
    };
    let mut board = Board::empty(window.unwrap_or(size));
    pattern.needs.iter().for_each(|&(cell, player)| board.set(shift(cell), Mark::Of(player)));
    (board, pattern.bans.iter().map(|&(cell, player)| (shift(cell), player)).collect())
}

fn files(ui: &mut Ui, rules: &Rules, actions: &mut Vec<UiAction>) {
    let main: Vec<&Source> =
        [Some(rules.game_file()), rules.cpu_file()].into_iter().flatten().map(|file| &file.source).collect();
    let mut library: Vec<String> = rules.toolkit().files().map(|file| file.source.label()).collect();
    // One line for each folder that the library's files come from.
    library
        .iter_mut()
        .for_each(|label| label.truncate(label.rfind(std::path::is_separator).map_or(0, |slash| slash + 1)));
    library.sort();
    library.dedup();
    card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        main.iter().map(|source| source.label()).chain(library).for_each(|label| _ = code(ui, label));
    });
    ui.horizontal_wrapped(|ui| {
        actions.extend(primary(ui, t!("edit-in-workshop")).clicked().then_some(UiAction::Show(Screen::Workshop)));
        if !cfg!(web) && main.iter().any(|source| source.path.is_none()) {
            actions.extend(ui.button(t!("create-files")).clicked().then_some(UiAction::CreateEditableFiles));
        }
        #[cfg(not(web))]
        if main.iter().any(|source| source.path.is_some()) {
            actions.extend(ui.button(t!("open-folder")).clicked().then_some(UiAction::Run(Errand::OpenRulesFolder)));
        }
    });
}
