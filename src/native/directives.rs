//! Whether a file's directives leave its clauses meaning what they say.

use super::compiler::Unsupported;
use crate::rules::RuleFile;
use crate::syntax::{Node, Operators, Predicate, parse};

/// They are done with once the file has been read, or mark what the compiler looks at anyway.
const HARMLESS: [&str; 8] =
    ["module", "dynamic", "discontiguous", "op", "use_module", "ensure_loaded", "style_check", "encoding"];
/// They change how clauses are loaded or run.
const DEFINITIONS: [&str; 2] = ["term_expansion", "goal_expansion"];

/// A directive that runs as a goal can reach the rules through dynamic predicates and global
/// variables, which the compiler declines where it meets them, and through flags.
pub fn require_harmless(file: &RuleFile) -> Result<(), Unsupported> {
    let expander = file.predicates.iter().find(|(own, _)| DEFINITIONS.contains(&own.name.as_str()));
    if let Some((own, [clause, ..])) = expander.map(|(own, clauses)| (own, clauses.as_slice())) {
        return Err(Unsupported { span: clause.head().span.clone(), what: format!("`{own}`") });
    }
    let (terms, _) = parse(&file.source.text, &mut Operators::standard());
    let mut culprit = terms.iter().find_map(|term| match term.compound() {
        Some((":-" | "?-", [directive])) => unknown(file, directive),
        _ => None,
    });
    for term in &terms {
        term.walk(&mut |node| match node.compound() {
            Some(("set_prolog_flag", [flag, _])) if flag.atom() == Some("double_quotes") => {}
            Some(("set_prolog_flag", _)) => culprit = culprit.or(Some(node)),
            _ => {}
        });
    }
    culprit.map_or(Ok(()), |directive| {
        let what = Predicate::of(directive, 0)
            .map_or_else(|| "this directive".into(), |name| format!("the directive `{name}`"));
        Err(Unsupported { span: directive.span.clone(), what })
    })
}

fn unknown<'a>(file: &RuleFile, directive: &'a Node) -> Option<&'a Node> {
    match directive.compound() {
        _ if file.goals.contains(directive) => None,
        Some((",", parts)) => parts.iter().find_map(|part| unknown(file, part)),
        Some((name, _)) if HARMLESS.contains(&name) || ["initialization", "set_prolog_flag"].contains(&name) => None,
        _ => Some(directive),
    }
}
