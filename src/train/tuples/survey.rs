//! What random games show of a game: the cells that it uses, its length, and its symmetries.
//! A mistake here could only make the network weaker.

use fastrand::Rng;

use super::geometry::Symmetry;
use crate::game::{Action, Board, Mark, Move, Outcome, Placement, Reversible, Side, Simulation, State};
use crate::native::Position;

/// Games are played until there are so many, or their lists have held so many moves.
const GAMES: usize = 40;
const MOVES: usize = 60_000;
pub const LONGEST_GAME: usize = 400;

pub struct Survey {
    pub is_live: Vec<bool>,
    pub mean_length: usize,
    pub mean_choices: usize,
    /// Those that the rules have, the identity first.
    pub symmetries: Vec<Symmetry>,
    /// By piece, the other side's like of it.
    pub counterparts: Vec<u8>,
}

/// One turn of a random game.
struct Turn {
    side: Side,
    choices: usize,
    played: Move,
    changes: Vec<Placement>,
}

fn counterpart(piece: Mark) -> Mark {
    let Mark::Piece(name) = piece else { return piece.player().map_or(piece, |side| Mark::Of(side.other())) };
    if let Some(marks) = piece.stacked() {
        return Mark::stack(marks.into_iter().map(Side::other)).unwrap_or(piece);
    }
    let other = |part| Side::named(part).map_or(part, |side| side.other().atom());
    Vec::from_iter(name.as_str().split(':').map(other)).join(":").parse().unwrap_or(piece)
}

impl Survey {
    pub fn new(position: &mut Position, missing: Option<Mark>, rng: &mut Rng) -> Self {
        let (start, pieces, mut games, mut listed) = (position.snapshot(), position.pieces().to_vec(), vec![], 0);
        let mut is_live = Vec::from_iter(
            position.cells().iter().map(|&piece| piece != 0 && Some(pieces[usize::from(piece)]) != missing),
        );
        while games.len() < GAMES && listed < MOVES {
            let (mut turns, mut actions) = (vec![], vec![]);
            while !position.actions(&mut actions).is_over() && turns.len() < LONGEST_GAME {
                let changed = actions.iter().flat_map(|&action| position.changes(action));
                changed.for_each(|&(cell, _)| is_live[usize::from(cell)] = true);
                let action = position.draw(&actions, rng);
                turns.push(Turn {
                    side: position.turn(),
                    choices: actions.len(),
                    played: position.name(action),
                    changes: position.changes(action).into(),
                });
                listed += actions.len();
                position.play(action);
            }
            games.push((turns, position.outcome()));
            position.restore(&start);
        }
        let number = |(own, &piece)| pieces.iter().position(|&other| other == counterpart(piece)).unwrap_or(own) as u8;
        let mut survey = Self {
            is_live,
            mean_length: 1 + games.iter().map(|(turns, _)| turns.len()).sum::<usize>() / games.len(),
            mean_choices: listed / games.iter().map(|(turns, _)| turns.len()).sum::<usize>().max(1),
            symmetries: vec![],
            counterparts: pieces.iter().enumerate().map(number).collect(),
        };
        let size = position.state().board.size();
        let holds = |&symmetry: &Symmetry| games.iter().all(|game| survey.mirrors(position, symmetry, game).is_some());
        survey.symmetries = Symmetry::all([size.columns().into(), size.rows().into()]).filter(holds).collect();
        survey
    }

    /// `Some` if the image of a game is a game too, with as many choices and the same end.
    fn mirrors(&self, start: &Position, symmetry: Symmetry, (turns, outcome): &(Vec<Turn>, Outcome)) -> Option<()> {
        let (State { board, turn, memory, .. }, mut actions) = (start.state(), vec![]);
        let (size, side) = (board.size(), |side: Side| if symmetry.swaps_sides { side.other() } else { side });
        let image = |&(cell, piece): &Placement| {
            let piece = if symmetry.swaps_sides { self.counterparts[usize::from(piece)] } else { piece };
            (symmetry.image([size.columns().into(), size.rows().into()], cell), piece)
        };
        let (mut position, mut board) = (start.clone(), Board::empty(size));
        for (cell, piece) in (0..).zip(start.cells()).map(|(cell, &piece)| image(&(cell, piece))) {
            board.set(size.cell(cell.into())?, start.pieces()[usize::from(piece)]);
        }
        position.set_up(&State::unjudged(board, side(turn), memory))?;
        for turn in turns {
            position.actions(&mut actions);
            (position.turn() == side(turn.side) && actions.len() == turn.choices).then_some(())?;
            let mut changes = Vec::from_iter(turn.changes.iter().map(image));
            changes.sort_unstable();
            // Outcomes of dice, and other named moves, may differ only in the state.
            let is_image = |&&action: &&Action| {
                position.changes(action) == changes
                    && (!changes.is_empty() || turn.played.target().is_some() || position.name(action) == turn.played)
            };
            position.play(*actions.iter().find(is_image)?);
        }
        let expected = if let Outcome::Won(winner) = *outcome { Outcome::Won(side(winner)) } else { *outcome };
        (position.outcome() == expected && !position.has_failed()).then_some(())
    }
}
