//! Rule files as Scryer modules.
//!
//! Each file becomes a module that imports whatever it mentions and does not define, from the
//! last file before it that exports it. So a file's own names win inside it and reach no further.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use super::goals::{Rewriter, own_name, stand_ins};
use super::term::Term;
use crate::rules::imports::{Import, import, library_name};
use crate::rules::lint::built_ins;
use crate::rules::{Hook, RuleFile, Toolkit};
use crate::syntax::{Kind, Node, Predicate};

pub struct Program<'a> {
    pub toolkit: &'a Toolkit,
    pub game: &'a RuleFile,
    pub cpu: Option<&'a RuleFile>,
    /// A goal that will be run inside the game's module.
    pub query: Option<&'a Node>,
    /// Wrap the game's predicates in `lib/traced.pl`.
    pub traced: bool,
    /// Load every question of `lib/host.pl`, and not just the usual ones.
    pub all_questions: bool,
}

/// Compiling the others would add a quarter to the time that a plain game takes to load.
pub const USUAL_QUESTIONS: [&str; 17] = [
    "answer",
    "run_directive",
    "next_option",
    "board_size_asked",
    "layout",
    "configure",
    "use_ways",
    "form_wanted",
    "judge",
    "board_after",
    "key_of",
    "play_line",
    "choose",
    "rate_moves",
    "list_patterns",
    "can_match",
    "wins",
];

pub struct Module<'a> {
    pub name: String,
    pub file: &'a RuleFile,
    pub text: String,
}

struct Unit<'a> {
    name: &'a str,
    file: &'a RuleFile,
    exports: Vec<Predicate>,
    /// Names of predicates to load. Compiling is slow, so unused library code is left out.
    mentioned: BTreeSet<&'a str>,
}

/// The modules in the order to load them. The CPU's, if there is one, is the last.
pub fn link<'a>(program: &Program<'a>) -> Vec<Module<'a>> {
    let mut units = units(program);
    let mut wanted = BTreeSet::from(["answer"]);
    // A query may also call what only the CPU sees.
    program
        .query
        .into_iter()
        .for_each(|query| query.walk(&mut |node| wanted.extend(node.compound().map(|(name, _)| name))));
    for unit in units.iter_mut().rev() {
        unit.mentioned = mentioned(unit, &wanted, program);
        wanted.extend(&unit.mentioned);
        unit.exports.retain(|export| unit.file.defines(export) && unit.mentioned.contains(export.name.as_str()));
    }
    let mut providers: BTreeMap<Predicate, &str> = BTreeMap::new();
    let mut modules = Vec::new();
    for unit in &units {
        if !unit.mentioned.is_empty() {
            let text = module_text(unit, &providers) + &bridges(unit, &providers, program.game);
            modules.push(Module { name: unit.name.into(), file: unit.file, text });
        }
        providers.extend(unit.exports.iter().map(|export| (export.clone(), unit.name)));
        if unit.name == "game" {
            providers.retain(|predicate, provider| *provider != "game" || !unit.file.dynamic.contains(predicate));
        }
        for arguments in unit.file.imports.iter().filter(|_| unit.name == "prelude") {
            let names = arguments.iter().skip(1).flat_map(Node::indicators);
            providers.extend(names.filter_map(|name| Some((name, library_name(arguments)?))));
        }
    }
    modules
}

fn units<'a>(program: &Program<'a>) -> Vec<Unit<'a>> {
    let unit = |name, file, exports| Unit { name, file, exports, mentioned: BTreeSet::new() };
    let own_hooks: Vec<Predicate> = program.game.features.hooks().map(Hook::predicate).collect();
    let library = |file: &'a RuleFile| match file.source.name.trim_start_matches("lib/").trim_end_matches(".pl") {
        "traced" => program.traced.then(|| unit("traced", file, own_hooks.clone())),
        name => Some(unit(name, file, file.exports.clone())),
    };
    let before = program.toolkit.before_game.iter().filter_map(library);
    let after = program.toolkit.after_game.iter().filter_map(library);
    let cpu = program.cpu.map(|file| unit("minimax", file, vec![]));
    before.chain([unit("game", program.game, own_hooks.clone())]).chain(after).chain(cpu).collect()
}

/// Every name that the needed part of `unit` holds, as a goal or as data that may become one.
fn mentioned<'a>(unit: &Unit<'a>, wanted: &BTreeSet<&str>, program: &Program<'a>) -> BTreeSet<&'a str> {
    let file = unit.file;
    let is_whole = matches!(unit.name, "game" | "minimax") || (unit.name == "host" && program.all_questions);
    let is_root = |name: &&Predicate| {
        is_whole
            || (unit.name == "host" && USUAL_QUESTIONS.contains(&name.name.as_str()))
            || (unit.exports.contains(name) && wanted.contains(name.name.as_str()))
    };
    let mut clauses: HashMap<&str, Vec<&Node>> = HashMap::new();
    for (predicate, list) in &file.predicates {
        clauses.entry(&predicate.name).or_default().extend(list.iter().map(|clause| &clause.0));
    }
    let mut pending: Vec<&str> =
        file.predicates.keys().chain(&file.dynamic).filter(is_root).map(|root| root.name.as_str()).collect();
    let add = |node: &'a Node, pending: &mut Vec<&'a str>| {
        node.walk(&mut |node| pending.extend(node.compound().map(|(name, _)| name)))
    };
    for goal in file.goals.iter().chain(program.query.filter(|_| unit.name == "game")) {
        add(goal, &mut pending);
    }
    let mut names = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if names.insert(name) {
            if is_users(file) {
                pending.extend(stand_ins(name).map(|name| -> &'a str { name }));
            }
            clauses.remove(name).into_iter().flatten().for_each(|clause| add(clause, &mut pending));
        }
    }
    names
}

fn module_text(unit: &Unit, providers: &BTreeMap<Predicate, &str>) -> String {
    let indicator = |predicate: &Predicate| {
        Term::apply("/", [Term::atom(own_name(&predicate.name)), Term::Integer(predicate.arity as i64)])
    };
    let library = |name: &str| Term::apply("library", [Term::atom(name)]);
    let file = unit.file;
    let is_needed = |predicate: &Predicate| unit.mentioned.contains(predicate.name.as_str());

    let mut directives =
        vec![Term::apply("module", [Term::atom(unit.name), Term::List(unit.exports.iter().map(indicator).collect())])];
    let mut imports: BTreeMap<&str, Vec<Term>> = BTreeMap::new();
    for (predicate, provider) in
        providers.iter().filter(|(predicate, _)| is_needed(predicate) && !file.defines(predicate))
    {
        imports.entry(provider).or_default().push(indicator(predicate));
    }
    for arguments in &file.imports {
        if let Import::Scryer(name) = import(arguments) {
            let names = arguments.get(1).map(|names| term_of(names, &mut vec![]));
            directives.push(Term::apply("use_module", [library(name)].into_iter().chain(names)));
        }
    }
    directives
        .extend(imports.into_iter().map(|(from, names)| Term::apply("use_module", [library(from), Term::List(names)])));
    directives.extend(file.dynamic.iter().map(|predicate| Term::apply("dynamic", [indicator(predicate)])));
    let mut rewriter = Rewriter::new(file, is_users(file));
    let clauses = file.predicates.iter().filter(|(predicate, _)| is_needed(predicate)).flat_map(|(_, clauses)| clauses);
    let clauses: Vec<Term> =
        clauses.map(|clause| rewriter.clause(&written(&clause.0, &mut vec![], Some(file)))).collect();
    for goal in &file.goals {
        rewriter.goal(&term_of(goal, &mut vec![]), 0);
    }
    let is_new = |name: &&Predicate| {
        name.name != ":"
            && !file.defines(name)
            && !providers.contains_key(name)
            && !built_ins::PREDICATES.contains(name)
    };
    let created: BTreeSet<&Predicate> = rewriter.emptied.iter().filter(is_new).collect();
    directives.extend(created.into_iter().map(|predicate| Term::apply("dynamic", [indicator(predicate)])));
    for declaration in &file.declarations {
        let subject = declaration.arguments().first().and_then(|head| Predicate::of(head, 0));
        if subject.is_some_and(|subject| subject.arity == 0 || is_needed(&subject)) {
            directives.push(term_of(declaration, &mut vec![]));
        }
    }

    let mut text = String::new();
    for term in directives.into_iter().map(|directive| Term::apply(":-", [directive])).chain(clauses) {
        _ = writeln!(text, "{}.", term.canonical());
    }
    text
}

/// Clauses that call the game's dynamic hooks. An import of one would lose sight of it once it is empty.
fn bridges(unit: &Unit, providers: &BTreeMap<Predicate, &str>, game: &RuleFile) -> String {
    let is_bridged = |hook: &Predicate| {
        game.dynamic.contains(hook)
            && unit.mentioned.contains(hook.name.as_str())
            && !unit.file.defines(hook)
            && !providers.contains_key(hook)
    };
    let bridge = |hook: Predicate| {
        let head = Term::apply(&hook.name, (0..hook.arity).map(|place| Term::Variable(format!("A{place}"))));
        let call = Term::apply(":", [Term::atom("game"), head.clone()]);
        format!("{}.\n", Term::apply(":-", [head, call]).canonical())
    };
    game.features.hooks().map(Hook::predicate).filter(is_bridged).map(bridge).collect()
}

fn is_users(file: &RuleFile) -> bool {
    !file.source.name.starts_with("lib/")
}

/// `node` as a goal to run in the module of `file`.
pub fn goal_of<'a>(file: &RuleFile, node: &'a Node, variables: &mut Vec<&'a str>) -> Term {
    let goal = written(node, variables, Some(file).filter(|file| file.goals.contains(node)));
    let mut rewriter = Rewriter::new(file, is_users(file));
    rewriter.late_sums |= is_users(file) && super::goals::holds_a_sum(node);
    rewriter.goal(&goal, 0)
}

/// `node` as a term whose variables are `_V0`, `_V1` and so on, by their place in `variables`.
pub fn term_of<'a>(node: &'a Node, variables: &mut Vec<&'a str>) -> Term {
    written(node, variables, None)
}

/// Text is read as the flag `double_quotes` stands at its place in `file`.
fn written<'a>(node: &'a Node, variables: &mut Vec<&'a str>, file: Option<&RuleFile>) -> Term {
    let mut all = |nodes: &'a [Node]| nodes.iter().map(|node| written(node, variables, file)).collect::<Vec<_>>();
    match &node.kind {
        Kind::Variable(name) if name == "_" => Term::Variable(name.clone()),
        Kind::Variable(name) => {
            let place = variables.iter().position(|known| known == name).unwrap_or_else(|| {
                variables.push(name);
                variables.len() - 1
            });
            Term::Variable(format!("_V{place}"))
        }
        Kind::Number(digits) => digits.parse().map_or_else(|_| Term::Number(digits.clone()), Term::Integer),
        Kind::Text(text) => match file.and_then(|file| file.quotes_at(node.span.start)) {
            Some("codes") => Term::List(text.chars().map(|c| Term::Integer(u32::from(c).into())).collect()),
            Some("atom") => Term::atom(text),
            _ => Term::Text(text.clone()),
        },
        Kind::List(items, None) => Term::List(all(items)),
        Kind::List(items, Some(tail)) => Term::OpenList(all(items), Box::new(written(tail, variables, file))),
        Kind::Compound(name, arguments) => Term::apply(name, all(arguments)),
    }
}
