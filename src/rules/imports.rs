//! What a `use_module(library(...))` directive in a rule file comes to.

use crate::syntax::Node;

/// Their usual predicates are there without an import (`lib/prelude.pl` and `lib/swi.pl`).
const PROVIDED: &str =
    "aggregate apply assoc backcomp between dcgs dif error format lists ordsets pairs random readutil swi grid yall";

const SCRYER: &str = "arithmetic atts charsio clpb clpz debug files freeze gensym iso_ext lambda os process \
    queues reif si sockets terms time ugraphs when";

pub enum Import<'a> {
    Provided,
    /// Passed on to Scryer, which alone knows what it exports.
    Scryer(&'a str),
    Unknown,
}

pub fn library_name(arguments: &[Node]) -> Option<&str> {
    arguments.first()?.arguments().first()?.atom()
}

pub fn import(arguments: &[Node]) -> Import<'_> {
    let among = |names: &str, name| names.split_whitespace().any(|known| known == name);
    match library_name(arguments) {
        Some("clpfd") => Import::Scryer("clpz"),
        Some(name) if among(PROVIDED, name) => Import::Provided,
        Some(name) if among(SCRYER, name) => Import::Scryer(name),
        _ => Import::Unknown,
    }
}
