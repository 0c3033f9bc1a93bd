//! The safe list: all that a user's file can call besides its own predicates. None of it reaches
//! files, the network, other programs or Scryer's loader.

use std::collections::BTreeMap;

use super::file::RuleFile;
use super::imports::{Import, import};
use crate::syntax::{Node, Predicate};

/// What a file may call, each with the name that is linked in its place.
pub type SafeList = BTreeMap<Predicate, String>;

/// Scryer's own. The only streams that a file can name are the app's three, which are in memory.
const BUILT_IN: &str = r"=/2 \=/2 \+/1 =../2 ==/2 \==/2 @</2 @=</2 @>/2 @>=/2 </2 =</2 >/2 >=/2 =:=/2 =\=/2 is/2
    acyclic_term/1 arg/3 atom/1 atom_chars/2 atom_codes/2 atom_concat/3 atom_length/2 atomic/1 call/1 call/2
    call/3 call/4 call/5 call/6 call/7 call/8 call/9 callable/1 catch/3 char_code/2 compare/3 compound/1
    copy_term/2 current_input/1 current_op/3 current_output/1 fail/0 false/0 findall/3 findall/4 float/1
    flush_output/0 flush_output/1 functor/3 get_byte/1 get_char/1 get_code/1 ground/1 halt/0 halt/1 integer/1
    keysort/2 nl/0 nl/1 nonvar/1 number/1 number_chars/2 number_codes/2 once/1 peek_char/1 peek_code/1
    put_char/1 put_char/2 put_code/1 put_code/2 rational/1 read/1 read_term/2 repeat/0 sort/2 sub_atom/5
    subsumes_term/2 term_variables/2 throw/1 true/0 unify_with_occurs_check/2 var/1 write/1 write/2
    write_canonical/1 write_canonical/2 write_term/2 write_term/3 writeq/1 writeq/2";

/// Never linked by name: `prolog/sandbox.rs` has a checked form of each.
const CHECKED: &str = "^/2 abolish/1 aggregate/3 assert/1 asserta/1 assertz/1 bagof/3 clause/2 current_predicate/1
    listing/1 retract/1 retractall/1 setof/3";

/// The files whose `$` exports the app's own copies of a user's file call. They take no goal.
const INSTRUMENTS: [&str; 3] = ["lib/ports.pl", "lib/watch.pl", "lib/loops.pl"];

/// For `file`, which is loaded after `library`.
pub fn safe_list<'a>(library: impl IntoIterator<Item = &'a RuleFile>, file: &RuleFile) -> SafeList {
    let imported = file.imports.iter().flat_map(|arguments| match import(arguments) {
        Import::Scryer(_, safe) => Predicate::set(safe),
        _ => Predicate::set(""),
    });
    let offered = library.into_iter().flat_map(|file| {
        let is_instrument = INSTRUMENTS.contains(&file.source.name.as_str());
        file.offered().filter(move |offered| is_instrument || !offered.name.starts_with('$'))
    });
    let entry = |safe: Predicate| (Predicate::new(safe.public_name(), safe.arity), safe.name);
    let mut list = SafeList::new();
    list.extend(
        Predicate::set(BUILT_IN).into_iter().chain(Predicate::set(CHECKED)).chain(imported).chain(offered).map(entry),
    );
    list
}

impl RuleFile {
    /// The predicates that a file of the library makes callable in later files.
    pub fn offered(&self) -> impl Iterator<Item = Predicate> {
        let imported = self.imports.iter().filter_map(|arguments| arguments.get(1)).flat_map(Node::indicators);
        self.exports.iter().cloned().chain(imported)
    }
}
