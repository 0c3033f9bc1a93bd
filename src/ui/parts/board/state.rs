//! What the board shows and remembers, and how it answers the pointer and the keys.

use eframe::egui::{self, EventFilter, FocusDirection, Key, Modifiers, Response, Role, Sense, Ui, WidgetInfo};

use crate::game::Layout;
use crate::game::{Board, Cell, Mark, Move, Side, Value};
use crate::players::requests::Ply;
use crate::ui::parts::marks::Grid;
use crate::ui::text;

/// What to show.
pub struct View<'a> {
    pub ply: &'a Ply,
    pub layout: &'a Layout,
    /// Changes whenever the position does.
    pub version: u64,
    pub accepts_moves: bool,
    pub animate: bool,
    /// The moves so far, if they are to be numbered.
    pub numbered: &'a [Move],
    pub values: &'a [(Move, Value)],
    pub line: &'a [Move],
    pub hint: Option<Move>,
    /// A move that threw the result away.
    pub mistake: Option<Move>,
}

/// What the board remembers between frames.
#[derive(Default)]
pub struct BoardState {
    /// The mark to put where the rules give a choice. `None` is the mover's own.
    pub chosen_mark: Option<Mark>,
    /// The cell that last refused a click, and when.
    pub refused: Option<(Cell, f64)>,
    /// The move under the pointer or the keyboard's cursor.
    pub pointed: Option<Move>,
    pub has_focus: bool,
    cursor: Option<Cell>,
    /// The mark that is about to slide.
    pub(super) lifted: Option<Cell>,
    version: u64,
    /// The board before the last change, the board since, and when it came.
    pub(super) change: Option<(Option<Board>, Board, f64)>,
}

impl BoardState {
    /// Gives the move that was chosen in this frame, and the cell that has the focus.
    pub(super) fn interact(&mut self, ui: &Ui, grid: &Grid, view: &View, now: f64) -> (Option<Move>, Option<Cell>) {
        let state = &view.ply.state;
        if std::mem::replace(&mut self.version, view.version) != view.version {
            (self.lifted, self.refused) = (None, None);
        }
        if self.change.as_ref().is_none_or(|(_, shown, _)| *shown != state.board) {
            self.change = Some((self.change.take().map(|(_, shown, _)| shown), state.board.clone(), now));
        }
        let cursor = self.move_cursor(ui, grid);

        let (mut chosen, mut focused, mut hovered) = (None, None, None);
        for cell in grid.size.cells() {
            let can_lift = state.legal.iter().any(|legal| legal.origin() == Some(cell));
            // One cell at a time takes the focus, so that Tab steps over the board.
            let sense = Sense::CLICK
                | if cell == cursor { Sense::FOCUSABLE } else { Sense::hover() }
                | if can_lift { Sense::DRAG } else { Sense::hover() };
            let response = ui.interact(grid.cell(cell), cell_id(cell), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.describe(view, cell)));
            focused = focused.or(response.has_focus().then_some(cell));
            hovered = hovered.or(response.contains_pointer().then_some(cell));
            if view.accepts_moves {
                chosen = chosen.or(self.respond(&response, view, grid, cell, can_lift, now));
            }
        }
        self.has_focus = focused.is_some();
        self.pointed = hovered.or(focused).and_then(|cell| self.move_at(view, cell, false));
        if self.pointed.is_some() && hovered.is_some() && view.accepts_moves {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        (chosen, focused)
    }

    fn respond(
        &mut self,
        response: &Response,
        view: &View,
        grid: &Grid,
        cell: Cell,
        can_lift: bool,
        now: f64,
    ) -> Option<Move> {
        if response.drag_started() {
            self.lifted = Some(cell);
        }
        if response.drag_stopped() {
            let target = response.interact_pointer_pos().and_then(|position| grid.cell_at(position));
            return target.and_then(|target| self.move_at(view, target, false));
        }
        if !response.clicked() && !response.secondary_clicked() {
            return None;
        }
        self.cursor = Some(cell);
        let chosen = self.move_at(view, cell, response.secondary_clicked());
        self.refused = (chosen.is_none() && !can_lift).then_some((cell, now));
        if chosen.is_none() && can_lift {
            self.lifted = Some(cell).filter(|_| self.lifted != Some(cell));
        }
        chosen
    }

    /// The legal move that a click on `cell` stands for. The second button picks the other mark.
    fn move_at(&self, view: &View, cell: Cell, other_mark: bool) -> Option<Move> {
        let state = &view.ply.state;
        let wanted = self.chosen_mark.unwrap_or(Mark::Of(state.turn));
        let reaches = |legal: &&Move| {
            legal.target().is_some_and(|target| target == cell || (view.layout.gravity && target.column == cell.column))
        };
        let candidates = state
            .legal
            .iter()
            .filter(reaches)
            .filter(|legal| legal.origin().is_none_or(|from| Some(from) == self.lifted));
        let fit = |legal: &&Move| {
            (
                legal.origin().is_some(),
                legal.target() == Some(cell),
                (mark_put(**legal, state.turn) == wanted) != other_mark,
            )
        };
        candidates.max_by_key(fit).copied()
    }

    fn move_cursor(&mut self, ui: &Ui, grid: &Grid) -> Cell {
        let centre = Cell { column: grid.size.columns() / 2, row: grid.size.rows() / 2 };
        let mut cursor = self.cursor.filter(|&cell| grid.size.index(cell).is_some()).unwrap_or(centre);
        let focus = ui.memory(|memory| memory.focused());
        let has_focus = focus == Some(cell_id(cursor));
        if (has_focus || focus.is_none()) && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            for (key, right, up) in
                [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, 1), (Key::ArrowDown, 0, -1)]
            {
                for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                    let next = Cell {
                        column: cursor.column.saturating_add_signed(right),
                        row: cursor.row.saturating_add_signed(up),
                    };
                    cursor = if has_focus && grid.size.index(next).is_some() { next } else { cursor };
                    ui.memory_mut(|memory| {
                        memory.request_focus(cell_id(cursor));
                        memory.move_focus(FocusDirection::None);
                    });
                }
            }
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(cell_id(cursor), arrows));
        *self.cursor.insert(cursor)
    }

    fn describe(&self, view: &View, cell: Cell) -> String {
        let content =
            view.ply.state.board.get(cell).player().map_or_else(|| t!("cell-empty"), |player| player.to_string());
        let details = [
            self.value_at(view, cell).map(text::value),
            (self.lifted == Some(cell)).then(|| t!("cell-lifted")),
            view.ply.winning_lines.iter().any(|line| line.contains(&cell)).then(|| t!("cell-winning")),
        ];
        [cell.to_string(), content].into_iter().chain(details.into_iter().flatten()).collect::<Vec<_>>().join(", ")
    }

    /// The value of the move that ends on `cell`.
    pub(super) fn value_at(&self, view: &View, cell: Cell) -> Option<Value> {
        let chosen = view
            .values
            .first()
            .and_then(|_| self.move_at(view, cell, false))
            .filter(|chosen| chosen.target() == Some(cell))?;
        view.values.iter().find(|(rated, _)| *rated == chosen).map(|&(_, value)| value)
    }
}

fn cell_id(cell: Cell) -> egui::Id {
    egui::Id::unique(("cell", cell))
}

/// The mark that `played` is expected to leave, for previews. Prolog decides what it does leave.
pub(super) fn mark_put(played: Move, mover: Side) -> Mark {
    match played {
        Move::Put(_, mark) => mark,
        _ => Mark::Of(mover),
    }
}
