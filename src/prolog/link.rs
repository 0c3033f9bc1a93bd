//! Rule files as Scryer modules.
//!
//! Each file becomes a module that imports whatever it calls and does not define, from the
//! last file before it that exports it. So a file's own names win inside it and reach no further.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use super::sandbox::{Sandbox, own_name};
use super::term::Term;
use super::written::{term_of, written};
use crate::rules::imports::{Import, import, library_name};
use crate::rules::lint::runnable_goals;
use crate::rules::{Hook, RuleFile, Toolkit};
use crate::syntax::{Node, Predicate};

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
pub const USUAL_QUESTIONS: [&str; 16] = [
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
    "can_match",
    "wins",
];

/// What `lib/` calls in Scryer's libraries, though no rule file may. Importing one is what loads its library.
const UNOFFERED: [(&str, usize, &str); 3] =
    [("gen_nat", 1, "between"), ("format_", 4, "format"), ("read_from_chars", 2, "charsio")];

pub struct Module<'a> {
    pub name: String,
    pub file: &'a RuleFile,
    pub text: String,
    /// Each directive to run once it has loaded, and its goal in the module.
    pub directives: Vec<(&'a Node, Term)>,
}

/// A file, and as much of it as is loaded.
struct Unit<'a> {
    name: &'a str,
    file: &'a RuleFile,
    exports: Vec<Predicate>,
    /// The names of the predicates that it may call.
    mentioned: BTreeSet<String>,
    /// With its declarations.
    clauses: Vec<Term>,
    directives: Vec<(&'a Node, Term)>,
}

/// The modules in the order to load them. The CPU's, if there is one, is the last.
pub fn link<'a>(program: &Program<'a>) -> Vec<Module<'a>> {
    let mut providers: BTreeMap<Predicate, &str> =
        UNOFFERED.map(|(name, arity, library)| (Predicate { name: name.into(), arity }, library)).into();
    let mut modules = Vec::new();
    for unit in units(program) {
        let text = module_text(&unit, &providers, program.game);
        let Unit { name, file, exports, clauses, directives, .. } = unit;
        if !clauses.is_empty() || !file.is_library() {
            modules.push(Module { name: name.into(), file, text, directives });
        }
        providers.extend(exports.into_iter().map(|export| (export, name)));
        for arguments in file.imports.iter().filter(|_| name == "prelude") {
            let names = arguments.iter().skip(1).flat_map(Node::indicators);
            providers.extend(names.filter_map(|name| Some((name, library_name(arguments)?))));
        }
    }
    modules
}

/// Compiling is slow, so a file of the library gives only what the files after it want.
fn units<'a>(program: &Program<'a>) -> Vec<Unit<'a>> {
    let Program { toolkit, game, cpu, query, .. } = *program;
    let hooks: Vec<Predicate> = game.features.hooks().map(Hook::predicate).collect();
    let mut sandbox = Sandbox::for_game(toolkit, game);
    query.into_iter().for_each(|query| _ = sandbox.link_query(toolkit, cpu, query, &mut vec![]));
    let game = users_unit("game", game, sandbox, hooks.clone());
    let mut units: Vec<Unit> =
        cpu.map(|cpu| users_unit("minimax", cpu, Sandbox::for_cpu(toolkit, cpu), vec![])).into_iter().collect();
    let mut wanted: BTreeSet<String> = units.iter().chain([&game]).flat_map(|unit| unit.mentioned.clone()).collect();
    wanted.insert("answer".into());
    let mut library = |file: &'a RuleFile| {
        let name = file.source.name.trim_start_matches("lib/").trim_end_matches(".pl");
        let exports = if name == "traced" { program.traced.then_some(&hooks)? } else { &file.exports };
        let is_question = |own: &Predicate| program.all_questions || USUAL_QUESTIONS.contains(&own.name.as_str());
        let is_root = |own: &Predicate| {
            (name == "host" && is_question(own)) || (exports.contains(own) && wanted.contains(&own.name))
        };
        let unit = library_unit(name, file, exports, is_root);
        wanted.extend(unit.mentioned.iter().cloned());
        Some(unit)
    };
    units.extend(toolkit.after_game.iter().rev().filter_map(&mut library));
    units.push(game);
    units.extend(toolkit.before_game.iter().rev().filter_map(&mut library));
    units.reverse();
    units
}

fn users_unit<'a>(name: &'a str, file: &'a RuleFile, mut sandbox: Sandbox, exports: Vec<Predicate>) -> Unit<'a> {
    let in_module = |goal| Term::apply(":", [Term::atom(name), sandbox.link(goal, &mut vec![])]);
    let goals = runnable_goals(file);
    let directives = goals.iter().copied().zip(goals.iter().copied().map(in_module)).collect();
    let dynamic = file.dynamic.iter().map(|own| directive("dynamic", [indicator(&own_name(own), own.arity)]));
    let clauses = dynamic.chain(sandbox.clauses()).collect();
    Unit { name, file, exports, mentioned: sandbox.called, clauses, directives }
}

fn library_unit<'a>(
    name: &'a str,
    file: &'a RuleFile,
    exports: &[Predicate],
    is_root: impl Fn(&Predicate) -> bool,
) -> Unit<'a> {
    let mut by_name: HashMap<&str, Vec<&Node>> = HashMap::new();
    for (predicate, clauses) in &file.predicates {
        by_name.entry(&predicate.name).or_default().extend(clauses.iter().map(|clause| &clause.0));
    }
    // Every name counts, since data may become a goal.
    let mut pending: Vec<&str> =
        file.predicates.keys().filter(|own| is_root(own)).map(|own| own.name.as_str()).collect();
    let mut mentioned = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if mentioned.insert(name.to_owned()) {
            for clause in by_name.remove(name).into_iter().flatten() {
                clause.walk(&mut |node| pending.extend(node.compound().map(|(name, _)| name)));
            }
        }
    }
    let is_needed = |own: &Predicate| file.defines(own) && mentioned.contains(&own.name);
    let is_about_needed = |declaration: &&Node| {
        declaration.arguments().first().and_then(|head| Predicate::of(head, 0)).is_some_and(|own| is_needed(&own))
    };
    let declarations = file.declarations.iter().filter(is_about_needed);
    let needed = file.predicates.iter().filter(|(own, _)| is_needed(own)).flat_map(|(_, clauses)| clauses);
    let clauses = declarations
        .map(|declaration| Term::apply(":-", [term_of(declaration, &mut vec![])]))
        .chain(needed.map(|clause| written(&clause.0, &mut vec![], Some(file))))
        .collect();
    let exports = exports.iter().filter(|own| is_needed(own)).cloned().collect();
    Unit { name, file, exports, mentioned, clauses, directives: vec![] }
}

fn indicator(name: &str, arity: usize) -> Term {
    Term::apply("/", [Term::atom(name), Term::Integer(arity as i64)])
}

fn directive(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
    Term::apply(":-", [Term::apply(name, arguments)])
}

fn module_text(unit: &Unit, providers: &BTreeMap<Predicate, &str>, game: &RuleFile) -> String {
    let library = |name: &str| Term::apply("library", [Term::atom(name)]);
    let exports = unit.exports.iter().map(|export| indicator(&export.name, export.arity));
    let mut heading = vec![directive("module", [Term::atom(unit.name), Term::List(exports.collect())])];
    for arguments in &unit.file.imports {
        if let Import::Scryer(name, _) = import(arguments) {
            heading.push(directive("use_module", [library(name)]));
        }
    }
    let is_taken = |name: &Predicate| unit.file.defines(name) && (unit.file.is_library() || Hook::is_called(name));
    let (mut imports, mut bridges) = (BTreeMap::<&str, Vec<Term>>::new(), vec![]);
    for (name, provider) in providers.iter().filter(|(name, _)| unit.mentioned.contains(&name.name) && !is_taken(name))
    {
        // An import of a dynamic hook would lose sight of it once it is empty.
        if *provider == "game" && game.dynamic.contains(name) {
            let head = Term::most_general(&name.name, name.arity);
            bridges.push(Term::apply(":-", [head.clone(), Term::apply(":", [Term::atom("game"), head])]));
        } else {
            imports.entry(provider).or_default().push(indicator(&name.name, name.arity));
        }
    }
    heading
        .extend(imports.into_iter().map(|(from, names)| directive("use_module", [library(from), Term::List(names)])));
    let mut text = String::new();
    for term in heading.iter().chain(&bridges).chain(&unit.clauses) {
        _ = writeln!(text, "{}.", term.canonical());
    }
    text
}
