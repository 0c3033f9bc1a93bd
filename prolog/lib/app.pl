/*  Talking to the app in the middle of a query. Scryer has no foreign
    predicates, so control characters on the output stream carry the questions,
    and the input stream the replies (src/prolog/machine.rs).
*/

:- module(app, [time_is_up/0, report_depth/1, tell_app/1, '$event'/1, tame/2, tidily/2]).

:- meta_predicate(tidily(?, 0)).

%% time_is_up is semidet.
%
%  Also tells the app that the query is alive, and counts one position.
time_is_up :-
    '$put_char'(user_output, '\x1\'),
    '$flush_output'(user_output),
    '$get_char'(user_input, Reply),
    Reply == y.

%% report_depth(+Depth) is det.
%
%  The search has finished a pass of this depth.
report_depth(Depth) :- bb_put('$depth_reached', Depth).

%% tell_app(+Parts) is det.
%
%  In one write, because Scryer flushes after each.
tell_app(Parts) :-
    atomic_list_concat(Parts, Text),
    atomic_list_concat(['\x2\', Text, '\x3\'], Note),
    write(user_output, Note),
    flush_output(user_output).

%% '$event'(+Term) is det.
%
%  The app keeps every event of a question, where it keeps only the last note.
'$event'(Term) :-
    '$put_char'(user_output, '\x4\'),
    writeq(user_output, Term),
    '$put_char'(user_output, '\x3\'),
    '$flush_output'(user_output).

%% tidily(?Result, :Goal) is semidet.
%
%  Calls Goal once and keeps only Result. Scryer has no garbage collector, and
%  frees memory only on backtracking.
tidily(Result, Goal) :- findall(Result, once(Goal), [Result]).

%% tame(@Term, -Tame) is det.
%
%  Tame is Term cut down to what Scryer can safely hand to Rust: small, shallow,
%  not cyclic, and without improper lists. Its variables are new and unconstrained.
tame(Term, Tame) :-
    tame(Term, 12, Small, 2000, _),
    ( ground(Small) -> Tame = Small ; '$copy_term_without_attr_vars'(Small, Tame) ).

tame(Term, Depth, Tame, Budget0, Budget) :-
    Budget1 is Budget0 - 1,
    Deeper is Depth - 1,
    (   var(Term) -> Tame = Term, Budget = Budget1
    ;   atom(Term), atom_length(Term, Length), Length < 1000 -> Tame = Term, Budget = Budget1
    ;   number(Term), abs(Term) < 1.0e100 -> Tame = Term, Budget = Budget1
    ;   ( Depth =:= 0 ; Budget1 =< 0 ; \+ compound(Term) ) -> Tame = '...', Budget = Budget1
    ;   Term = [_|_]
    ->  tame_items(Term, Deeper, Items, Tail, Budget1, Budget),
        ( Tail == [] -> Tame = Items ; Tame = '[|]'(Items, Tail) )
    ;   Term =.. [Name|Arguments],
        tame_items(Arguments, Deeper, Items, _, Budget0, Budget),
        Tame =.. [Name|Items]
    ).

tame_items(List, Depth, Items, Tail, Budget0, Budget) :-
    (   Budget0 > 0, nonvar(List), List = [Head|Rest]
    ->  Items = [Item|Items1],
        tame(Head, Depth, Item, Budget0, Budget1),
        tame_items(Rest, Depth, Items1, Tail, Budget1, Budget)
    ;   Items = [],
        tame(List, Depth, Tail, Budget0, Budget)
    ).
