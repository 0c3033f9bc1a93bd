/*  Dynamic clauses, kept in the two ways in which Scryer does not lose or repeat any.

    Its index goes wrong after asserta/1, after retract/1, and beside a clause whose
    first argument is a variable. So a clause is stored with only variables in its head,
    which Scryer does not index:

        Head :- kept(Slots, Body) = kept(Values, _), Checked

    Body is for clause/2 and retract/1. Values are the head's arguments, and the one-letter
    atoms of its lists, which Scryer would pack (text.pl).

    A predicate that only grows at its end soon moves to a block: another predicate, with a
    constant key before its arguments, which is indexed. A block is never retracted from,
    but copied back. Calls that are running then still see the clauses that they began with.
*/

:- module(store, ['$store_last'/3, '$store_first'/3, '$stored'/3, '$unstore'/3, '$unstore_all'/2, '$is_stored'/2]).

%% '$store_last'(+Module, +Head, +Body) is det.
%% '$store_first'(+Module, +Head, +Body) is det.
'$store_last'(M, Head, Body) :-
    layout(M, Head, Layout),
    (   Layout = block(Block), add_to_block(M, Block, Head, Body) -> true
    ;   ( Layout = block(_) -> unblock(M, Head) ; true ),
        add(M, Head, Body),
        ( Layout == growing -> block_if_large(M, Head) ; true )
    ).

'$store_first'(M, Head, Body) :- unblock(M, Head), unindexed(M, Head, Body, Clause), asserta(M:Clause).

%% '$stored'(+Module, +Head, ?Body) is nondet.
'$stored'(M, Head, Body) :-
    (   layout(M, Head, block(Block)) -> first_key(Head, Key), in_block(Block, Head, Key, Found) ; Found = Head ),
    kept(Body, Kept),
    clause(M:Found, Kept).

%% '$unstore'(+Module, +Head, ?Body) is nondet.
'$unstore'(M, Head, Body) :- \+ \+ '$stored'(M, Head, Body), unblock(M, Head), remove(M, Head, Body).

%% '$unstore_all'(+Module, +Head) is det.
%
%  Creates the predicate if it is new.
'$unstore_all'(M, Head) :-
    general(Head, General),
    (   \+ '$is_stored'(M, Head) -> add(M, Head, true), forall(remove(M, Head, _), true)
    ;   Head =@= General -> forall(retract(M:(General :- _)), true), set_layout(M, Head, growing)
    ;   forall('$unstore'(M, Head, _), true)
    ).

%% '$is_stored'(+Module, +Head) is semidet.
'$is_stored'(M, Head) :- loader:predicate_property(M:Head, (dynamic)), !.

add(M, Head, Body) :- unindexed(M, Head, Body, Clause), assertz(M:Clause).

remove(M, Head, Body) :- kept(Body, Kept), retract(M:(Head :- Kept)).

kept(Body, (kept(Values, Body) = kept(Values, _), _)).

general(Head, General) :- functor(Head, Name, Arity), functor(General, Name, Arity).

unindexed(M, Head0, Body0, (General :- kept(General-Slots, Body) = kept(Head-Letters, _), Checked)) :-
    prepared(M, Head0-Body0, Head-Body, Slots-Letters, Checked),
    general(Head, General).

prepared(M, Clause, Head-Body, Slots-Letters, Checked) :-
    slotted(Clause, Head-Body, [], Pairs),
    slots_letters(Pairs, Slots, Letters),
    (   Body == true -> Checked = true ; '$checked_body'(Body, M, Checked) ).

slotted(Term, Slotted, Pairs0, Pairs) :-
    (   \+ compound(Term) -> Slotted = Term, Pairs = Pairs0
    ;   Term = [Item|Items]
    ->  Slotted = [First|Rest],
        (   atom(Item), atom_length(Item, 1)
        ->  ( memberchk(Item-First, Pairs0) -> Pairs1 = Pairs0 ; Pairs1 = [Item-First|Pairs0] )
        ;   slotted(Item, First, Pairs0, Pairs1)
        ),
        slotted(Items, Rest, Pairs1, Pairs)
    ;   Term =.. [Name|Parts], foldl(slotted, Parts, Others, Pairs0, Pairs), Slotted =.. [Name|Others]
    ).

slots_letters([], [], []).
slots_letters([Letter-Slot|Pairs], [one(Slot)|Slots], [one(Letter)|Letters]) :- slots_letters(Pairs, Slots, Letters).

% A predicate is `growing`, `mixed`, or in a block(Name).
layout(M, Head, Layout) :-
    functor(Head, Name, Arity),
    (   bb_get('$store_layouts', Layouts), memberchk(M:Name/Arity-Known, Layouts) -> Layout = Known ; Layout = growing ).

set_layout(M, Head, Layout) :-
    (   layout(M, Head, Layout) -> true
    ;   functor(Head, Name, Arity),
        ( bb_get('$store_layouts', Old) -> delete(Old, M:Name/Arity-_, Others) ; Others = [] ),
        bb_put('$store_layouts', [M:Name/Arity-Layout|Others])
    ).

block_if_large(M, Head) :-
    general(Head, General),
    findall(General-Body, '$stored'(M, General, Body), Clauses),
    length(Clauses, Count),
    (   Count < 16 -> true
    ;   forall(member(Each-_, Clauses), ( first_key(Each, Key), nonvar(Key) ))
    ->  ( bb_get('$store_blocks', Last) -> Number is Last + 1 ; Number = 1 ),
        bb_put('$store_blocks', Number), atomic_list_concat(['$block ', Number], Block),
        forall(member(Each-Body, Clauses), add_to_block(M, Block, Each, Body)),
        forall(remove(M, General, _), true),
        in_block(Block, General, Wanted, Call), arg(1, General, First),
        assertz(M:(General :- store:key(First, Wanted), Call)),
        set_layout(M, Head, block(Block))
    ;   set_layout(M, Head, mixed)
    ).

% Fails if the clause has no key.
add_to_block(M, Block, Head0, Body0) :-
    first_key(Head0, Key), nonvar(Key),
    prepared(M, Head0-Body0, Head-Body, Slots-Letters, Checked),
    in_block(Block, Head, Key, Keyed),
    assertz(M:(Keyed :- kept(Slots, Body) = kept(Letters, _), Checked)).

unblock(M, Head) :-
    general(Head, General),
    (   layout(M, Head, block(_))
    ->  findall(General-Body, '$stored'(M, General, Body), Clauses),
        forall(retract(M:(General :- _)), true),
        forall(member(Each-Body, Clauses), add(M, Each, Body))
    ;   true
    ),
    set_layout(M, Head, mixed).

in_block(Block, Head, Key, Keyed) :- Head =.. [_|Arguments], Keyed =.. [Block, Key|Arguments].

first_key(Head, Key) :- ( compound(Head) -> arg(1, Head, First), key(First, Key) ; true ).

key(Term, Key) :-
    (   var(Term) -> true
    ;   atom(Term) -> Key = Term
    ;   integer(Term), abs(Term) < 1 << 54 -> Key = Term
    ;   Key = '$other'
    ).
