//! A goal as people type it, made ready for Scryer.

use std::collections::BTreeSet;

use crate::engine::{Error, Result, Rules};
use crate::game::Cell;
use crate::rules::lint::goal_arguments;
use crate::rules::reference::ENTRIES;
use crate::syntax::lexer::{Token, tokenize};
use crate::syntax::{Finding, Kind, Node, Predicate, Severity, Source, parse};

/// How the names start of the arguments that hold cells.
const CELL_NAMES: [&str; 5] = ["Cell", "Move", "From", "To", "Previous"];

pub struct Goal {
    pub node: Node,
    pub is_traced: bool,
    pub calls_cpu: bool,
    /// `Position` is an argument of one of the game's or the library's goals.
    uses_position_otherwise: bool,
    /// The variables that stand where a cell or a move does.
    pub cells: BTreeSet<String>,
}

impl Goal {
    /// With or without `?-` and the full stop, and perhaps after `trace`.
    pub fn read(text: &str, rules: &Rules) -> Result<Self> {
        let written = parse_goal(text, rules)?;
        let is_free = |name, arity| !rules.game_file().defines(&Predicate::new(name, arity));
        let traced = match written.compound() {
            Some((",", [first, rest])) if first.atom() == Some("trace") && is_free("trace", 0) => Some(rest),
            Some(("trace", [inner])) if is_free("trace", 1) => Some(inner),
            _ => None,
        };
        let (is_traced, cells) = (traced.is_some(), BTreeSet::new());
        let mut goal =
            Self { node: written.clone(), is_traced, calls_cpu: false, uses_position_otherwise: false, cells };
        goal.node = goal.resolve(traced.unwrap_or(&written), 0, rules);
        Ok(goal)
    }

    /// It is not where the goal has a use of its own for that name, as in `nth1(Position, Board, cross)`.
    pub fn is_position_bound(&self) -> bool {
        self.calls_cpu || !self.uses_position_otherwise
    }

    /// Sends the CPU's predicates to their modules, and turns the names of cells into numbers.
    fn resolve(&mut self, goal: &Node, extra: usize, rules: &Rules) -> Node {
        let Some((name, arguments)) = goal.compound() else { return goal.clone() };
        let (predicate, mut arguments) = (Predicate::new(name, arguments.len() + extra), arguments.to_vec());
        let mut inner =
            if rules.game_file().defines(&predicate) { vec![] } else { goal_arguments(name, predicate.arity) };
        if let (">>", [parameters, _]) = (name, &arguments[..]) {
            let named = parameters.arguments().last().unwrap_or(parameters).items().map_or(0, <[Node]>::len);
            inner = vec![(1, extra.saturating_sub(named))];
        }
        let module = module_of(&predicate, rules);
        self.calls_cpu |= module.is_some();
        for (place, argument) in arguments.iter_mut().enumerate() {
            if let Some(&(_, extra)) = inner.iter().find(|(own, _)| *own == place) {
                *argument = self.resolve(argument, extra, rules);
                continue;
            }
            let only_shows = ["=", "write", "writeln", "writeq", "print"].contains(&name);
            argument
                .walk(&mut |node| self.uses_position_otherwise |= !only_shows && node.variable() == Some("Position"));
            if holds_cells(&predicate, place, rules) {
                *argument = self.numbered(argument, rules);
            }
        }
        let call = goal.apply(name, arguments);
        module.map_or(call.clone(), |module| goal.apply(":", [goal.apply(module, []), call]))
    }

    fn numbered(&mut self, node: &Node, rules: &Rules) -> Node {
        let index = node.atom().and_then(|name| rules.layout.size.index(name.parse::<Cell>().ok()?));
        let is_cell = |node: &Node| node.atom().is_some_and(|name| name.parse::<Cell>().is_ok());
        self.cells.extend(node.variable().map(String::from));
        let mut all = |nodes: &[Node]| nodes.iter().map(|node| self.numbered(node, rules)).collect::<Vec<_>>();
        match (&node.kind, index) {
            (_, Some(index)) => node.like(Kind::Number((index + 1).to_string())),
            (Kind::List(items, tail), _) => node.like(Kind::List(all(items), tail.clone())),
            (Kind::Compound(name, parts), _) if name == "slide" || (name == "-" && parts.iter().all(is_cell)) => {
                node.apply("slide", all(parts))
            }
            (Kind::Compound(name, parts), _)
                if let ("=", [cell, piece]) = (name.as_str(), &parts[..])
                    && is_cell(cell) =>
            {
                let side = ["x", "o"].iter().position(|&short| piece.atom() == Some(short));
                let piece = side.map_or(piece.clone(), |side| piece.apply(["cross", "nought"][side], []));
                node.apply("put", all(&parts[..1]).into_iter().chain([piece]))
            }
            (Kind::Compound(name, parts), _) if let ("put", [_, piece]) = (name.as_str(), &parts[..]) => {
                node.apply(name, all(&parts[..1]).into_iter().chain([piece.clone()]))
            }
            _ => node.clone(),
        }
    }
}

/// `None` for what the game can call itself.
fn module_of(predicate: &Predicate, rules: &Rules) -> Option<&'static str> {
    let toolkit = rules.toolkit();
    match () {
        () if rules.game_file().defines(predicate)
            || toolkit.safe_for_game(rules.game_file()).contains_key(predicate) =>
        {
            None
        }
        () if rules.cpu_file().is_some_and(|cpu| cpu.defines(predicate)) => Some("minimax"),
        () => toolkit.about_positions().any(|offered| offered == predicate).then_some("position"),
    }
}

/// By the name that the contract gives the argument, or else the predicate's own clauses.
pub(crate) fn holds_cells(predicate: &Predicate, place: usize, rules: &Rules) -> bool {
    let is_cell = |name: &str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == 's');
        CELL_NAMES.iter().any(|known| known.trim_end_matches('s') == stem)
            || matches!((predicate.name.as_str(), name), ("step", "Next") | ("neighbour", "Other"))
    };
    let documented =
        ENTRIES.iter().find(|entry| entry.name == predicate.name && entry.parameters.len() == predicate.arity);
    let clauses =
        [Some(rules.game_file()), rules.cpu_file()].into_iter().find_map(|file| file?.predicates.get(predicate));
    let arguments = || clauses.into_iter().flatten().filter_map(|clause| clause.head().arguments().get(place));
    // A file may have its own use for names such as b2.
    let takes_names = arguments().any(|argument| argument.atom().is_some_and(|name| name.parse::<Cell>().is_ok()));
    !takes_names
        && documented.map_or_else(
            || arguments().filter_map(Node::variable).any(is_cell),
            |entry| is_cell(entry.parameters[place]),
        )
}

fn parse_goal(text: &str, rules: &Rules) -> Result<Node> {
    let text = text.trim().trim_start_matches("?-");
    let last = tokenize(text).into_iter().rfind(|(token, _)| *token != Token::Comment);
    let text = match last {
        Some((Token::FullStop, _)) => text.to_owned(),
        Some((_, span)) => format!("{} .", &text[..span.end]),
        None => return Err(Error::EmptyQuery),
    };
    let (mut goals, errors) = parse(&text, &mut rules.game_file().operators.clone());
    if let Some(error) = errors.into_iter().next() {
        let source = Source::new("query", Some("query".into()), text);
        return Err(Finding::new(Severity::Error, &source, Some(error.span), error.message)
            .with_help(error.help)
            .into());
    }
    let goal = goals.pop().filter(|_| goals.is_empty());
    goal.ok_or(Error::SeveralGoals)
}
