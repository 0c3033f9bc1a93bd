//! `tree`: what `minimax.pl` searched, as text, JSON or a graph.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use serde_json::json;

use super::options::{CpuArgs, GameArgs};
use super::position::GivenPosition;
use super::terminal::{complain, patiently};
use crate::engine::{Cut, Fate, SearchTree, TreeNode};
use crate::game::{Cancel, Limits, Notation};
use crate::players::Handicap;
use crate::rules::BuiltIn;

#[derive(Args)]
pub struct TreeArgs {
    /// A move list, a board or a saved game [default: the start]
    position: Vec<String>,
    /// Print a graph for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Cut the search at this many positions
    #[arg(long, value_name = "N", default_value_t = SearchTree::USUAL_NODES as u32, value_parser = value_parser!(u32).range(1..=200_000))]
    nodes: u32,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    cpu: CpuArgs,
}

pub fn run(options: &TreeArgs, built_in: BuiltIn) -> Result<bool> {
    let cancel = Cancel::default();
    let position = GivenPosition::read(&options.position.join(" "), &options.game, built_in)?;
    let engine = position.game.load_files(position.game.files(built_in, true)?, &cancel)?;
    let state = position.state(&engine, &cancel)?;
    let time = options
        .cpu
        .time_ms
        .map_or(SearchTree::usual_time(state.board.size()), |time| Duration::from_millis(time.into()));
    let limits = Limits { time, ..options.cpu.limits() };
    let tree = patiently("Searching", || engine.search_tree(&state, limits, options.nodes as usize, &cancel))?;
    if tree.nodes.is_empty() {
        complain("note: minimax.pl called no recursive predicate on a position, so there is no tree to show");
    }
    if Handicap::of(limits.level).is_some() {
        complain(format_args!(
            "note: at level {}, the CPU may choose another move than its search's best",
            limits.level
        ));
    }
    let (notation, mut out) = (engine.rules().notation(), BufWriter::new(io::stdout()));
    match (options.dot, options.json) {
        (true, _) => write_dot(&tree, notation, &mut out)?,
        (_, true) => write_json(&tree, notation, &mut out)?,
        _ => write_text(&tree, notation, &mut out)?,
    }
    out.flush()?;
    Ok(true)
}

fn cut(tree: &SearchTree) -> Option<String> {
    tree.cut.as_ref().map(|cut| match cut {
        Cut::Nodes(most) => format!("cut at {most} positions"),
        Cut::Time(time) => format!("cut after {} s", time.as_secs_f32()),
    })
}

fn facts(node: &TreeNode) -> Vec<String> {
    let numbers = [("score", node.score), ("alpha", node.alpha), ("beta", node.beta), ("depth", node.depth)];
    let fate = match node.fate {
        Fate::Searched => None,
        Fate::Over => Some("game over"),
        Fate::Guessed => Some("guess"),
        Fate::Wins => Some("wins at once"),
        Fate::Table => Some("table hit"),
        Fate::Bound => Some("settled by a bound"),
        Fate::Pruned => Some("pruned"),
        Fate::Unfinished => Some("unfinished"),
    };
    numbers
        .into_iter()
        .filter_map(|(name, number)| Some(format!("{name} {}", number?)))
        .chain(fate.map(String::from))
        .collect()
}

fn write_text(tree: &SearchTree, notation: &Notation, out: &mut impl Write) -> io::Result<()> {
    for (&root, pass) in tree.passes.iter().zip(1..) {
        writeln!(out, "pass {pass}")?;
        let mut pending = vec![(root, 0)];
        while let Some((node, level)) = pending.pop() {
            let node = &tree.nodes[node];
            let played = node.played.map(|played| notation.spell(played) + "  ").unwrap_or_default();
            let facts =
                [format!("{} to move", node.turn)].into_iter().chain(facts(node)).collect::<Vec<_>>().join(", ");
            writeln!(
                out,
                "{:indent$}{played}{}  {facts}",
                "",
                notation.board(&node.board),
                indent = 2 * level.min(100)
            )?;
            pending.extend(node.children.iter().rev().map(|&child| (child, level + 1)));
        }
    }
    let counts = format!(
        "{} positions, {} table hits, {} branches pruned",
        tree.searched(),
        tree.count(Fate::Table),
        tree.count(Fate::Pruned)
    );
    let parts = [Some(counts), cut(tree), tree.chosen.map(|chosen| format!("plays {}", notation.spell(chosen)))];
    writeln!(out, "{}", parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

/// Boards and moves have only letters, digits and `./():=-_`, so they need no escapes.
fn write_dot(tree: &SearchTree, notation: &Notation, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "digraph search {{\n  node [shape=box, fontname=monospace];")?;
    cut(tree).into_iter().try_for_each(|cut| writeln!(out, "  label=\"{cut}\";"))?;
    for (number, node) in tree.nodes.iter().enumerate() {
        let label = [notation.board(&node.board).replace('/', "\\n")]
            .into_iter()
            .chain(facts(node))
            .collect::<Vec<_>>()
            .join("\\n");
        let style = if node.entered.is_none() { ", color=grey, fontcolor=grey, style=dashed" } else { "" };
        writeln!(out, "  n{number} [label=\"{label}\"{style}];")?;
        let played = node.played.map(|played| notation.spell(played)).unwrap_or_default();
        node.parent
            .into_iter()
            .try_for_each(|parent| writeln!(out, "  n{parent} -> n{number} [label=\"{played}\"{style}];"))?;
    }
    writeln!(out, "}}")
}

/// The nodes are a flat list, since a JSON reader may refuse deep nesting.
fn write_json(tree: &SearchTree, notation: &Notation, out: &mut impl Write) -> io::Result<()> {
    let summary =
        json!({"move": tree.chosen.map(|chosen| notation.spell(chosen)), "positions": tree.searched(), "cut": cut(tree), "passes": tree.passes}).to_string();
    write!(out, "{},\"nodes\":[", &summary[..summary.len() - 1])?;
    for (id, node) in tree.nodes.iter().enumerate() {
        let TreeNode { parent, played, board, turn, depth, alpha, beta, score, fate, children, .. } = node;
        let object = json!({
            "id": id, "parent": parent, "move": played.map(|played| notation.spell(played)), "board": notation.board(board), "turn": turn, "depth": depth,
            "alpha": alpha, "beta": beta, "score": score, "fate": fate, "children": children,
        });
        write!(out, "{}{object}", if id == 0 { "" } else { "," })?;
    }
    writeln!(out, "]}}")
}
