//! What Scryer 0.10 knows without any library. A rule file cannot redefine these, and can call only the safe ones.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::syntax::Predicate;

pub static PREDICATES: LazyLock<BTreeSet<Predicate>> = LazyLock::new(|| {
    Predicate::set(
        r"=/2 \=/2 \+/1 !/0 =../2 ==/2 \==/2 @</2 @=</2 @>/2 @>=/2 </2 =</2 >/2 >=/2 =:=/2 =\=/2 is/2
        abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/0 at_end_of_stream/1 atom/1
        atom_chars/2 atom_codes/2 atom_concat/3 atom_length/2 atomic/1 bagof/3 call/1 call/2 call/3
        call/4 call/5 call/6 call/7 call/8 call/9 callable/1 catch/3 char_code/2 clause/2 close/1 close/2
        compare/3 compound/1 copy_term/2 current_input/1 current_op/3 current_output/1
        current_predicate/1 current_prolog_flag/2 fail/0 false/0 findall/3 findall/4 float/1
        flush_output/0 flush_output/1 functor/3 get_byte/1 get_byte/2 get_char/1 get_char/2 get_code/1
        get_code/2 ground/1 halt/0 halt/1 integer/1 keysort/2 nl/0 nl/1 nonvar/1 number/1
        number_chars/2 number_codes/2 once/1 op/3 open/3 open/4 peek_byte/1 peek_byte/2 peek_char/1
        peek_char/2 peek_code/1 peek_code/2 put_byte/1 put_byte/2 put_char/1 put_char/2 put_code/1
        put_code/2 rational/1 read/1 read/2 read_term/2 read_term/3 repeat/0 retract/1 retractall/1
        set_input/1 set_output/1 set_prolog_flag/2 set_stream_position/2 setof/3 sort/2
        stream_property/2 sub_atom/5 subsumes_term/2 term_variables/2 throw/1 true/0
        unify_with_occurs_check/2 var/1 write/1 write/2 write_canonical/1 write_canonical/2
        write_term/2 write_term/3 writeq/1 writeq/2",
    )
});

/// The usual names for reaching files, programs and the network.
pub const OUTSIDE: &str = "consult use_module ensure_loaded load load_files see seen tell told shell process_create
    getenv setenv exists_file file_exists delete_file rename_file make_directory directory_files working_directory
    phrase_from_file read_file_to_string read_file_to_terms socket_client_open tcp_socket http_open";

/// With those that `lib/numbers.pl` adds.
pub static FUNCTIONS: LazyLock<BTreeSet<Predicate>> = LazyLock::new(|| {
    Predicate::set(
        r"pi/0 e/0 epsilon/0 abs/1 -/1 +/1 \/1 cos/1 sin/1 tan/1 log/1 exp/1 sqrt/1 acos/1 asin/1 atan/1
        float/1 truncate/1 round/1 ceiling/1 floor/1 float_integer_part/1 float_fractional_part/1 sign/1
        +/2 -/2 */2 //2 ///2 max/2 min/2 div/2 rdiv/2 **/2 ^/2 >>/2 <</2 /\/2 \//2 xor/2 mod/2 rem/2
        gcd/2 atan2/2 integer/1 popcount/1 msb/1 lsb/1 getbit/2",
    )
});

/// What a console program calls to talk to its user, or to leave.
pub static CONSOLE: LazyLock<BTreeSet<Predicate>> = LazyLock::new(|| {
    Predicate::set(
        "halt/0 halt/1 read/1 read_term/2 get/1 get0/1 get_char/1 get_code/1 get_byte/1 peek_char/1
        get_single_char/1 read_line_to_string/2 read_line_to_codes/2",
    )
});
