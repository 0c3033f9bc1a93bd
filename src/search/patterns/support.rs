//! Which games the pattern search supports.
//!
//! The random games here only choose the stronger search. Where the rules are more than their patterns,
//! what the pattern search says is a guess until `every_defence.rs` has proved it.

use std::collections::HashSet;

use fastrand::Rng;

use crate::engine::{Engine, Rules};
use crate::game::{Cell, Mark, Move, Pattern, Placing, Side, Simulation, Size, State};
use crate::native::Position;
use crate::rules::{Hook, RuleFile};
use crate::syntax::Node;

/// Of random games: how many positions are played, and how many of them are looked into.
const TRIAL_PLIES: usize = 400;
const TRIED_EVERY: usize = 13;
/// Rules that forbid more than one empty cell in this many are more than an exception to the patterns.
const RARITY: usize = 12;

/// Whether a move puts one mark on a cell, where it stays, and only `win/2` ends the game early.
pub fn is_about_patterns(rules: &Rules) -> bool {
    rules.features().beyond_patterns().is_none() && !rules.layout.gravity
}

/// The compiled rules, if nearly any cell can be played, so that a threat is a threat at once.
pub fn mild_restrictions(engine: &Engine, patterns: &[Pattern]) -> Option<Position> {
    let start = only_places(engine.rules().game_file()).then(|| engine.compiled_start())??;
    (allows_wins(start.clone(), patterns, engine.rules().layout.size) && forbids_little(&start, patterns))
        .then_some(start)
}

/// Whether each clause of `move/4` hands its own arguments to the library's `place/4`.
fn only_places(file: &RuleFile) -> bool {
    fn places(goal: &Node, [board, player, cell, next]: [&Node; 4]) -> bool {
        match goal.compound() {
            Some((",", goals)) => goals.iter().any(|goal| places(goal, [board, player, cell, next])),
            Some(("place", given @ [_, _, _, _])) => given
                .iter()
                .zip([board, cell, player, next])
                .all(|(a, b)| a.kind == b.kind && a.variable() != Some("_")),
            _ => false,
        }
    }
    !file.predicates.keys().any(|own| own.name == "place")
        && file.clauses(Hook::Move).iter().all(|clause| match (clause.head().arguments(), clause.body()) {
            ([board, player, cell, next], Some(body)) => places(body, [board, player, cell, next]),
            _ => false,
        })
}

/// Whether each side may complete a pattern on each cell, tried with one pattern and nothing else on the board.
fn allows_wins(mut rules: Position, patterns: &[Pattern], size: Size) -> bool {
    let (mut tried, place) = (HashSet::new(), |cell| size.index(cell).unwrap_or(0) as u16);
    let completions = patterns.iter().flat_map(|pattern| pattern.needs.iter().map(move |last| (pattern, last)));
    completions.filter(|&(_, last)| tried.insert(last)).all(|(pattern, last)| {
        let others = pattern.needs.iter().filter(|need| *need != last);
        let marks: Vec<_> = others.map(|&(cell, side)| (place(cell), side)).collect();
        rules.allows(&marks, last.1, place(last.0))
    })
}

/// Whether, in random games, few cells are forbidden, none of them would win, and asking about one agrees with listing all.
fn forbids_little(start: &Position, patterns: &[Pattern]) -> bool {
    let (mut rules, mut rng, first) = (start.clone(), Rng::with_seed(1), start.state());
    let (mut state, mut empty, mut forbidden) = (first.clone(), 0, 0);
    for ply in 0..TRIAL_PLIES {
        let marks = (0..).zip(state.board.marks()).filter_map(|(at, mark)| Some((at, mark.player()?)));
        let marks: Vec<(u16, Side)> = marks.collect();
        let cells = (0..).zip(state.board.size().cells()).filter(|&(_, cell)| state.board.get(cell) == Mark::Empty);
        let mut cells: Vec<(u16, Cell)> = cells.collect();
        let after = |cell| {
            let mut next = state.board.clone();
            next.set(cell, Mark::Of(state.turn));
            (patterns.iter().any(|pattern| pattern.matches(&next)), next)
        };
        if ply % TRIED_EVERY == 0 || marks.len() < 4 {
            let Some(legal) = rules.set_up(&state).map(|()| rules.judged().legal).filter(|_| !rules.has_failed())
            else {
                return false;
            };
            for &(at, cell) in &cells {
                let is_legal = legal.contains(&Move::At(cell));
                if rules.allows(&marks, state.turn, at) != is_legal || (!is_legal && after(cell).0) {
                    return false;
                }
                (empty, forbidden) = (empty + 1, forbidden + usize::from(!is_legal));
            }
        }
        // Listing the moves at every turn would take long.
        rng.shuffle(&mut cells);
        state = match cells.iter().find(|&&(at, _)| rules.allows(&marks, state.turn, at)).map(|&(_, cell)| after(cell))
        {
            Some((false, board)) => State::unjudged(board, state.turn.other(), state.memory),
            _ => first.clone(),
        };
    }
    forbidden * RARITY <= empty
}
