/*  The clauses that a rule file asserts, retracts and looks at. They are always
    its own, and their goals are checked when they are called (late.pl).

    The linker gives the file's Module two tables (src/prolog/sandbox.rs):

        '$known'(Head, Linked, Kind)   Kind is static, dynamic or library
        '$written'(Clause)             a clause as the file has it
*/

:- module(database,
          ['$own_assertz'/2, '$own_assert'/2, '$own_asserta'/2, '$own_retract'/2, '$own_retractall'/2,
           '$own_abolish'/2, '$own_clause'/3, '$own_current_predicate'/2, '$own_listing'/2, '$store_written'/1]).

%% '$own_assertz'(+Module, +Clause) is det.
%% '$own_assert'(+Module, +Clause) is det.
%% '$own_asserta'(+Module, +Clause) is det.
'$own_assertz'(M, Clause) :- changeable(M, Clause, Head, Body), '$store_last'(M, Head, Body).
'$own_assert'(M, Clause)  :- '$own_assertz'(M, Clause).
'$own_asserta'(M, Clause) :- changeable(M, Clause, Head, Body), '$store_first'(M, Head, Body).

%% '$store_written'(+Module) is det.
'$store_written'(M) :-
    forall(( M:'$written'(Clause), parts(Clause, Head, _), linked(M, Head, _, (dynamic)) ), '$own_assertz'(M, Clause)).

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

changeable(M, Clause, Linked, Body) :-
    parts(Clause, Head, Body),
    linked(M, Head, Linked, Kind),
    (   Kind == (dynamic) -> true ; refuse(modify, static_procedure, Head) ).

refuse(Action, What, Head) :- functor(Head, Name, Arity), throw(error(permission_error(Action, What, Name/Arity), _)).

%% '$own_retract'(+Module, +Clause) is nondet.
'$own_retract'(M, Clause) :- changeable(M, Clause, Head, Body), '$unstore'(M, Head, Body).

%% '$own_retractall'(+Module, +Head) is det.
'$own_retractall'(M, Head) :- changeable(M, Head, Linked, _), '$unstore_all'(M, Linked).

%% '$own_abolish'(+Module, +Indicator) is det.
'$own_abolish'(M, Indicator) :-
    (   Indicator = Name/Arity -> functor(Head, Name, Arity), '$own_retractall'(M, Head)
    ;   type_error(predicate_indicator, Indicator)
    ).

%% '$own_clause'(+Module, +Head, ?Body) is nondet.
'$own_clause'(M, Head, Body) :-
    linked(M, Head, Linked, Kind),
    (   Kind == (dynamic) -> '$stored'(M, Linked, Body)
    ;   Kind == static -> M:'$written'(Clause), parts(Clause, Head, Body)
    ;   refuse(access, private_procedure, Head)
    ).

%% '$own_current_predicate'(+Module, ?Indicator) is nondet.
'$own_current_predicate'(M, Name/Arity) :-
    findall(Name/Arity,
            (   M:'$known'(Head, _, Kind), Kind \== library, functor(Head, Name, Arity)
            ;   current_predicate(M:Linked/Arity), atom_concat('$own ', Name, Linked),
                functor(Head, Linked, Arity), '$is_stored'(M, Head)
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
