//! What a `use_module(library(...))` directive in a rule file comes to.

use crate::syntax::Node;

/// Their usual predicates are there without an import.
const PROVIDED: &str = "aggregate apply assoc backcomp between charsio dcgs dif error format freeze iso_ext lists \
    ordsets pairs random readutil strings swi grid system time when yall";

/// The part of each that is [safe](super::safe).
const CONSTRAINTS: &str = r"#=/2 #\=/2 #</2 #>/2 #=</2 #>=/2 #\/1 #\/2 #\//2 #/\/2 #<==>/2 #==>/2 #<==/2 in/2 ins/2
    all_different/1 all_distinct/1 chain/2 circuit/1 cumulative/1 cumulative/2 disjoint2/1 element/3 fd_dom/2
    fd_inf/2 fd_size/2 fd_sup/2 fd_var/1 global_cardinality/2 global_cardinality/3 indomain/1 label/1 labeling/2
    lex_chain/1 scalar_product/4 serialized/2 sum/3 tuples_in/2 zcompare/3";
const REIFIED: &str = "if_/3 =/3 ,/3 ;/3 dif/3 memberd_t/3 tfilter/3 tmember/2 tmember_t/3 tpartition/4";

pub enum Import {
    Provided,
    /// One of Scryer's libraries, and those of its predicates that a rule file may call.
    Scryer(&'static str, &'static str),
    Unknown,
}

pub fn library_name(arguments: &[Node]) -> Option<&str> {
    arguments.first()?.arguments().first()?.atom()
}

pub fn is_provided(library: &str) -> bool {
    PROVIDED.split_whitespace().any(|known| known == library)
}

pub fn import(arguments: &[Node]) -> Import {
    match library_name(arguments) {
        Some("clpfd" | "clpz") => Import::Scryer("clpz", CONSTRAINTS),
        Some("reif") => Import::Scryer("reif", REIFIED),
        Some(name) if is_provided(name) => Import::Provided,
        _ => Import::Unknown,
    }
}
