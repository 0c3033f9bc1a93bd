/*  The predicates of Scryer's libraries that every rule file can call with no
    import. The files of this folder add their own exports to these.

    Add none that reaches outside Prolog. One that calls an argument must be in
    `goal_arguments` (src/rules/lint/calls.rs), so that the argument is checked.
*/

:- use_module(library(lists),
              [append/2, append/3, foldl/4, foldl/5, length/2, list_max/2, list_min/2,
               list_to_set/2, maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
               member/2, memberchk/2, nth0/3, nth0/4, nth1/3, nth1/4, permutation/2, reverse/2,
               same_length/2, select/3, sum_list/2, transpose/2]).
:- use_module(library(between), [numlist/3]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(freeze), [freeze/2]).
:- use_module(library(when), [when/2]).
:- use_module(library(iso_ext),
              [bb_b_put/2, bb_get/2, bb_put/2, call_cleanup/2, call_nth/2,
               call_with_inference_limit/3, copy_term/3, forall/2, setup_call_cleanup/3, succ/2]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2, pairs_keys_values/3,
               pairs_values/2]).
:- use_module(library(error), [domain_error/2, must_be/2, type_error/2]).
:- use_module(library(charsio), [char_type/2, write_term_to_chars/3]).
:- use_module(library(format), [portray_clause/1]).
:- use_module(library(dcgs), [phrase/2, phrase/3, seq/3]).
:- use_module(library(random), [maybe/0, random/1, random_integer/3, set_random/1]).
:- use_module(library(time), [sleep/1, statistics/2, time/1]).
