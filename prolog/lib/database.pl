/*  The clauses that a rule file asserts, retracts and looks at. They are always
    its own, and their goals are checked when they are called (late.pl).

    The linker gives the file's Module two tables (src/prolog/sandbox.rs):

        '$known'(Head, Linked, Kind)   Kind is static, dynamic or library
        '$written'(Clause)             a clause as the file has it

    A dynamic clause is stored as

        Head :- kept(Slots, Body) = kept(Letters, _), Checked

    Body is for clause/2 and retract/1. Letters are the one-letter atoms of its lists,
    which Scryer would pack (text.pl), and Slots the variables in their places.
*/

:- module(database,
          ['$own_assertz'/2, '$own_assert'/2, '$own_asserta'/2, '$own_retract'/2, '$own_retractall'/2,
           '$own_abolish'/2, '$own_clause'/3, '$own_current_predicate'/2, '$own_listing'/2, '$store_written'/1]).

%% '$own_assertz'(+Module, +Clause) is det.
%% '$own_assert'(+Module, +Clause) is det.
%% '$own_asserta'(+Module, +Clause) is det.
'$own_assertz'(M, Clause) :- stored(M, Clause, Stored), assertz(M:Stored).
'$own_assert'(M, Clause)  :- '$own_assertz'(M, Clause).
'$own_asserta'(M, Clause) :- stored(M, Clause, Stored), asserta(M:Stored).

%% '$store_written'(+Module) is det.
'$store_written'(M) :-
    forall(( M:'$written'(Clause), parts(Clause, Head, _), linked(M, Head, _, (dynamic)) ), '$own_assertz'(M, Clause)).

stored(M, Clause, (Head :- kept(Slots, Body) = kept(Letters, _), Checked)) :-
    parts(Clause, Given, Body0),
    changeable(M, Given, Own),
    slotted(Own-Body0, Head-Body, [], Pairs),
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

% What a stored clause has for a body, if it was given Body.
kept_body(Body, (kept(Letters, Body) = kept(Letters, _), _)).

parts(Clause, Head, Body) :-
    (   nonvar(Clause), Clause = _:Inner -> parts(Inner, Head, Body)
    ;   nonvar(Clause), Clause = (Head :- Body0) -> Body = Body0
    ;   Head = Clause, Body = true
    ).

linked(M, Head, Linked, Kind) :-
    (   var(Head) -> throw(error(instantiation_error, clause/2))
    ;   Head = _:Inner -> linked(M, Inner, Linked, Kind)
    ;   M:'$known'(Head, Found, Known) -> Linked = Found, Kind = Known
    ;   '$own_goal'(Head, Linked), Kind = (dynamic)
    ).

changeable(M, Head, Linked) :-
    linked(M, Head, Linked, Kind),
    (   Kind == (dynamic) -> true ; refuse(modify, static_procedure, Head) ).

refuse(Action, What, Head) :- functor(Head, Name, Arity), throw(error(permission_error(Action, What, Name/Arity), _)).

%% '$own_retract'(+Module, +Clause) is nondet.
'$own_retract'(M, Clause) :-
    parts(Clause, Head, Body), changeable(M, Head, Linked), kept_body(Body, Kept),
    retract(M:(Linked :- Kept)).

%% '$own_retractall'(+Module, +Head) is det.
%
%  Creates the predicate if it is new.
'$own_retractall'(M, Head) :-
    changeable(M, Head, Linked),
    functor(Linked, Name, Arity),
    (   current_predicate(M:Name/Arity) -> true ; '$own_assertz'(M, Head) ),
    forall('$own_retract'(M, (Head :- _)), true).

%% '$own_abolish'(+Module, +Indicator) is det.
'$own_abolish'(M, Indicator) :-
    (   Indicator = Name/Arity -> functor(Head, Name, Arity), '$own_retractall'(M, Head)
    ;   type_error(predicate_indicator, Indicator)
    ).

%% '$own_clause'(+Module, +Head, ?Body) is nondet.
'$own_clause'(M, Head, Body) :-
    linked(M, Head, Linked, Kind),
    (   Kind == (dynamic) -> kept_body(Body, Kept), clause(M:Linked, Kept)
    ;   Kind == static -> M:'$written'(Clause), parts(Clause, Head, Body)
    ;   refuse(access, private_procedure, Head)
    ).

%% '$own_current_predicate'(+Module, ?Indicator) is nondet.
'$own_current_predicate'(M, Name/Arity) :-
    findall(Name/Arity,
            (   M:'$known'(Head, _, Kind), Kind \== library, functor(Head, Name, Arity)
            ;   current_predicate(M:Linked/Arity), atom_concat('$own ', Name, Linked)
            ),
            Found),
    sort(Found, Distinct),
    member(Name/Arity, Distinct).

%% '$own_listing'(+Module, +Wanted) is det.
%
%  Wanted is a name, or Name/Arity.
'$own_listing'(M, Wanted) :-
    (   Wanted = Name/Arity -> true ; Name = Wanted ),
    forall(( '$own_current_predicate'(M, Name/Arity), functor(Head, Name, Arity), '$own_clause'(M, Head, Body) ),
           ( Body == true -> portray_clause(Head) ; portray_clause((Head :- Body)) )).
