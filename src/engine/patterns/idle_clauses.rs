//! Clauses of `win/2` that can match no board, whatever the mistake in them.

use crate::engine::Result;
use crate::engine::session::{Question, Session};
use crate::engine::worker::timing::Timing;
use crate::game::Cancel;
use crate::prolog::{Sandbox, Term, written};
use crate::rules::Hook;
use crate::rules::lint::reads_stored_facts;
use crate::syntax::{Finding, Node, Severity};

/// Each takes a question of its own.
const MOST_TRIED: usize = 200;

/// Runs each clause backwards, so it holds only for rules whose patterns could be listed.
/// A clause that has one of the `known` findings gets no other.
pub fn find(session: &mut Session, known: &[Finding], cancel: &Cancel) -> Result<Vec<Finding>> {
    let game = session.recipe.game.clone();
    let (mut sandbox, mut findings) = (Sandbox::for_game(&session.recipe.toolkit, &game), Vec::new());
    let clauses = game.clauses(Hook::Win).iter().filter(|clause| clause.body().is_some_and(is_for_all_options));
    let label = game.source.label();
    let explained: Vec<usize> = known
        .iter()
        .filter(|known| known.file == label)
        .filter_map(|known| Some(known.place.as_ref()?.span.start))
        .collect();
    for clause in clauses.filter(|clause| !explained.iter().any(|start| clause.0.span.contains(start))).take(MOST_TRIED)
    {
        let mut variables = vec![];
        let [head, body] = [
            written(clause.head(), &mut variables, Some(&game)),
            sandbox.link(clause.body().unwrap_or(&clause.0), &mut variables),
        ];
        let term = Term::apply("can_match", [Term::apply(":-", [head, body])]);
        match session.try_ask(&Question { term, suspect: Hook::Win, timing: Timing::PROMPT, cancel })? {
            Ok(answer) if answer == Term::atom("false") => {
                if let Some(finding) = reads_stored_facts(&game, std::slice::from_ref(clause)) {
                    return Ok([findings, vec![finding]].concat());
                }
                let message = format!("this clause of `win/2` matches no {} board", session.recipe.size);
                findings.push(game.finding(Severity::Warning, &clause.head().span, message).with_help(
                    "the marks are `cross`, `nought` and `empty`, cells count from 1, \
                     and a shape is a list of Right-Down pairs that fits the board",
                ));
            }
            Ok(_) => {}
            Err(_) => break,
        }
    }
    Ok(findings)
}

/// A clause that asks about the options may be meant for others than those in force.
fn is_for_all_options(body: &Node) -> bool {
    let mut asks = false;
    body.walk(&mut |node| asks |= matches!(node.compound(), Some(("option_value" | "board_size" | "size", _))));
    !asks
}
