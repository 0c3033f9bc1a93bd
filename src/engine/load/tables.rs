//! The facts that a file's directives have asserted, for the compiler.

use crate::engine::Engine;
use crate::game::Cancel;
use crate::native::Tables;
use crate::prolog::Term;
use crate::rules::Hook;
use crate::rules::lint::may_change_clauses;
use crate::syntax::{Kind, Node};

impl Engine {
    /// Each dynamic predicate that holds only ground facts, if no hook can change what the rules read.
    pub(in crate::engine) fn tables(&self) -> Tables {
        let file = self.rules.game_file();
        let are_settled = may_change_clauses(file) && !file.features.has_memory;
        let undeclared = file.changed().into_iter().filter(|own| !file.defines(own));
        let tables = file.dynamic.iter().cloned().chain(undeclared).filter(|_| are_settled).filter_map(|own| {
            let question = Term::apply("facts_of", [Term::most_general(&own.name, own.arity)]);
            let facts: Term = self.session().ask_for(question, Hook::Win, &Cancel::default()).ok()?;
            // To call one that has been neither declared nor asserted is an error.
            let facts =
                Some(node(&facts)?.items()?.to_vec()).filter(|facts| file.defines(&own) || !facts.is_empty())?;
            Some((own, facts))
        });
        tables.collect()
    }
}

fn node(term: &Term) -> Option<Node> {
    let nodes = |terms: &[Term]| terms.iter().map(node).collect::<Option<_>>();
    let kind = match term {
        Term::Atom(name) => Kind::Compound(name.clone(), vec![]),
        Term::Integer(number) => Kind::Number(number.to_string()),
        Term::Number(number) => Kind::Number(number.clone()),
        Term::List(items) => Kind::List(nodes(items)?, None),
        Term::Compound(name, arguments) => Kind::Compound(name.clone(), nodes(arguments)?),
        _ => return None,
    };
    Some(Node { kind, span: 0..0 })
}
