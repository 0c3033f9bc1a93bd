//! Questions that no game asks, which show what is wrong with a file or a position.

use crate::engine::session::Question;
use crate::engine::worker::timing::Fault;
use crate::engine::{Engine, Result};
use crate::game::{Board, Cancel, Mark, Side, State};
use crate::prolog::{Term, ToTerm};
use crate::rules::Hook;
use crate::rules::lint::ROWS_HELP;
use crate::syntax::{Finding, Severity};

impl Engine {
    /// Refuses a `win/2` that holds only when its arguments come in another form.
    pub(crate) fn require_flat_board(&self, cancel: &Cancel) -> Result<()> {
        // A board of towers is a list of lists.
        if self.rules.layout.style.own_pieces().any(|piece| piece.stacked().is_some()) {
            return Ok(());
        }
        let form = self.session().try_ask(&Question::prompt(Term::atom("form_wanted"), Hook::Win, cancel))?;
        let (deed, help) = match form.as_ref().ok().and_then(Term::parts) {
            Some(("rows", _)) => ("wants the board as a list of rows, but it is one flat list", ROWS_HELP.into()),
            Some(("swapped", _)) => {
                ("takes the board first, and then the player", format!("write {}", Hook::Win.usage()))
            }
            _ => return Ok(()),
        };
        Err(self.rules.recipe.accuse(Hook::Win, deed).with_help(help).into())
    }

    /// Random games scatter their marks. A search for paths is slowest where they lie together.
    pub fn slow_on_packed_boards(&self, cancel: &Cancel) -> Result<Option<Finding>> {
        let size = self.size();
        for (side, by_rows) in Side::BOTH.into_iter().flat_map(|side| [(side, true), (side, false)]) {
            let mut board = Board::empty(size);
            for (number, cell) in (0..).zip(size.cells()) {
                let (across, down) = (usize::from(cell.column), usize::from(size.rows() - 1 - cell.row));
                let place = if by_rows { number } else { across * usize::from(size.rows()) + down };
                board.set(cell, Mark::Of(if place < size.area() / 2 { side } else { side.other() }));
            }
            let term = Term::apply("wins", [vec![(side, board.taken().collect::<Vec<_>>())].to_term(size)]);
            let answer = self.session().try_ask(&Question::prompt(term, Hook::Win, cancel))?;
            if answer == Err(Fault::TimedOut) || answer == Err(Fault::Threw(Term::atom("$endless"))) {
                let finding = self.rules.recipe.accuse(Hook::Win, format!("takes too long on the board {board}"));
                let help = "a search that tries every path is slow: use connected/4, or remember the cells that it has reached";
                return Ok(Some(Finding { severity: Severity::Warning, ..finding }.with_help(help)));
            }
        }
        Ok(None)
    }

    /// Why no game reaches a position that was given as a board, if that is plain.
    pub fn why_unreachable(&self, state: &State, cancel: &Cancel) -> Result<Option<&'static str>> {
        if state.previous.is_some()
            || self.rules.features().has_own_moves()
            || !self.rules.features().counts_tell_the_turn()
        {
            return Ok(None);
        }
        let position = self.position_term(state);
        let why: String = self.session().ask_for(Term::apply("unreachable", [position]), Hook::Win, cancel)?;
        Ok(match why.as_str() {
            "counts" => Some("the players have not had equal turns"),
            "floating" => Some("a mark has nothing beneath it"),
            "over" => Some("the game was over before the last move"),
            _ => None,
        })
    }
}
