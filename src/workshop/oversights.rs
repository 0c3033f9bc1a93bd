//! What an author plainly meant, and the app will not do. None of it keeps a game from loading.

use std::collections::BTreeSet;
use std::time::Duration;

use skrifa::{FontRef, MetadataProvider};

use crate::engine::{Engine, Result, Rules};
use crate::game::{Cancel, Game, Shape};
use crate::prolog::Term;
use crate::rules::Hook;
use crate::syntax::{Finding, Node, Predicate, Severity};

/// Each takes a worker of its own.
const MOST_TRIED: usize = 4;

/// A predicate that passes the turn from `cross` to two other players before it comes back.
pub fn third_player(engine: &Engine, cancel: &Cancel) -> Result<Vec<Finding>> {
    let file = engine.rules().game_file();
    let passes_the_turn = |own: &Predicate| {
        let is_named_so =
            own.name == "other" || ["player", "opponent", "turn"].iter().any(|word| own.name.contains(word));
        let is_a_side = |node: &Node| matches!(node.atom(), Some("cross" | "nought"));
        let is_about_two = || file.predicates[own].iter().all(|clause| clause.head().arguments().iter().all(is_a_side));
        own.arity == 2 && is_named_so && !is_about_two()
    };
    for own in file.predicates.keys().filter(|own| passes_the_turn(own)).take(MOST_TRIED) {
        let name = Term::atom(&own.name).canonical().to_string();
        let goal = format!(
            "once({name}(cross, A)), once({name}(A, B)), (A == nought -> Third = B ; Third = A), \
             atom(B), B \\== cross, B \\== A, Third \\== empty, once({name}(B, _))"
        );
        let answers = engine.query(&goal, &engine.start(cancel)?, 1, Duration::from_secs(2), cancel)?;
        if let Some((_, third)) = answers.bindings.iter().flatten().find(|(name, _)| name == "Third") {
            let message = format!("`{own}` goes round more than two players, but `{third}` would never move");
            let finding = file.finding_about(Severity::Error, own, message);
            return Ok(vec![
                finding
                    .with_help("the app plays games for two, and passes the turn between `cross` and `nought` itself"),
            ]);
        }
    }
    Ok(vec![])
}

/// Pieces whose text has a character that the font of the board lacks.
pub fn undrawable_pieces(rules: &Rules) -> Option<Finding> {
    let font = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).ok()?.charmap();
    let texts = rules.layout.style.pieces.iter().filter_map(|(_, look)| match &look.shape {
        Shape::Text(text) | Shape::Tile(text) => Some(text),
        _ => None,
    });
    let lacking: BTreeSet<char> = texts.flat_map(|text| text.chars()).filter(|&c| font.map(c).is_none()).collect();
    let (file, first) = (rules.game_file(), *lacking.first()?);
    let listed: Vec<String> = lacking.iter().map(char::to_string).collect();
    let message = format!(
        "the app's font cannot draw {}, so it is a box in pictures and on any system without a font for it",
        listed.join(" ")
    );
    let mut written = None;
    for clause in file.predicates.values().flatten() {
        clause.0.walk(&mut |node| {
            written = written.or(node.text().filter(|text| text.contains(first)).map(|_| &node.span))
        });
    }
    let finding = match written {
        Some(span) => file.finding(Severity::Warning, span, message),
        None => file.finding_about(Severity::Warning, &Hook::Piece.predicate(), message),
    };
    Some(finding.with_help("use letters or digits, as in text(\"K\"), or a shape such as `diamond`"))
}
