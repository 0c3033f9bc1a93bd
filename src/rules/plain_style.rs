//! How a game looks, as far as the heads of its clauses tell. That is enough for its card, which runs no Prolog.

use super::contract::Hook;
use super::file::RuleFile;
use crate::game::{Cell, CellLook, Colour, Convention, Edge, Look, Mark, Shape, Side, Style, Tiling};
use crate::syntax::Node;

fn word(node: &Node) -> Option<String> {
    node.text().map(String::from).or(node.integer().map(|number| number.to_string()))
}

/// A compound's name and arguments, or else the term itself.
fn parts(node: &Node) -> Vec<Node> {
    let name = node.compound().map_or_else(|| node.clone(), |(name, _)| node.apply(name, []));
    [name].into_iter().chain(node.arguments().iter().cloned()).collect()
}

pub fn mark_of(node: &Node) -> Option<Mark> {
    parts(node).iter().map(word).collect::<Option<Vec<_>>>()?.join(":").parse().ok()
}

/// The look that a head of `game_piece/3` gives the piece, if it matches.
fn look_of(piece: Mark, head: &[Node]) -> Option<Look> {
    let name = piece.player().map_or_else(|| piece.to_string(), |side| side.atom().into());
    let (pattern, given) = (parts(&head[0]), Vec::from_iter(name.split(':')));
    let value = |node: &Node| {
        let place = || pattern.iter().position(|part| part.variable().is_some() && part.kind == node.kind);
        word(node).or_else(|| Some((*given.get(place()?)?).into()))
    };
    pattern.iter().map(value).eq(given.iter().map(|&part| Some(part.into()))).then_some(())?;
    let shape = parts(&head[1]);
    let shape = Shape::written(&value(&shape[0])?, shape.get(1).and_then(value))?;
    Some(Look { shape, colour: Colour::named(&value(&head[2])?)? })
}

/// It has the looks of X, O and the pieces that are `shown`.
pub fn plain_style(file: &RuleFile, shown: impl Iterator<Item = Mark>) -> Style {
    let cell = |node: &Node| node.atom()?.parse::<Cell>().ok();
    let cells = |fact: &'_ [Node]| {
        let look = fact[1].atom().and_then(CellLook::named);
        Vec::from_iter(fact[0].items().unwrap_or(&fact[..1]).iter().filter_map(|own| cell(own).zip(look)))
    };
    let styled = |piece: Mark| {
        // A variable of a rule's head stands for the game's own pieces.
        let heads = file.clauses(Hook::Piece).iter().map(|clause| clause.head().arguments());
        let mut heads = heads.filter(|head| piece.player().is_none() || head[0].variable().is_none());
        Some((piece, heads.find_map(|head| look_of(piece, head))?))
    };
    let edge = |fact: &[Node]| Edge::named(fact[0].atom()?).zip(Side::named(fact[1].atom()?));
    let convention = |fact: &[Node]| match fact[0].compound()? {
        ("origin", [edge]) => Some(Convention::IsTopDown(edge.atom()? == "top")),
        ("columns", [letters]) => Some(Convention::Columns(letters.text()?.into())),
        _ => None,
    };
    Style {
        notation: file.facts(Hook::Notation).filter_map(convention).collect(),
        tiling: file.facts(Hook::Grid).find_map(|fact| Tiling::named(fact[0].atom()?)).unwrap_or_default(),
        cells: file.facts(Hook::Cell).flat_map(cells).collect(),
        lines: file.facts(Hook::Line).filter_map(|fact| cell(&fact[0]).zip(cell(&fact[1]))).collect(),
        edges: file.facts(Hook::Edge).filter_map(edge).collect(),
        pieces: std::collections::BTreeSet::from_iter(shown.chain(Side::BOTH.map(Mark::Of)))
            .into_iter()
            .filter_map(styled)
            .collect(),
    }
}
