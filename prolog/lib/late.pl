/*  Goals that a rule file builds while it runs.

    Such a goal is never handed to call/1. The linker gives the file's Module a
    '$dispatch'/1, with a clause for each safe predicate that the file could build,
    and any other name stands for a predicate of the file's own (src/prolog/sandbox.rs).
*/

:- module(late,
          ['$late_call'/2, '$late_call'/3, '$late_call'/4, '$late_call'/5, '$late_call'/6, '$late_call'/7,
           '$late_call'/8, '$late_call'/9, '$late_call'/10, '$late_apply'/3, '$late_lambda'/4, '$late_phrase'/4,
           '$late_own'/2, '$checked_body'/3, '$own_goal'/2, '$can_be_list'/1]).

%% '$late_call'(+Module, +Closure, ?Argument...) is nondet.
'$late_call'(M, Goal) :-
    (   var(Goal) -> throw(error(instantiation_error, call/1))
    ;   is_control(Goal) -> '$checked_body'(Goal, M, Body), call(Body)
    ;   M:'$dispatch'(Goal)
    ).

'$late_call'(M, C, A)             :- '$prepare_call_clause'(Goal, C, A), '$late_call'(M, Goal).
'$late_call'(M, C, A, B)          :- '$prepare_call_clause'(Goal, C, A, B), '$late_call'(M, Goal).
'$late_call'(M, C, A, B, D)       :- '$prepare_call_clause'(Goal, C, A, B, D), '$late_call'(M, Goal).
'$late_call'(M, C, A, B, D, E)    :- '$prepare_call_clause'(Goal, C, A, B, D, E), '$late_call'(M, Goal).
'$late_call'(M, C, A, B, D, E, F)          :- '$late_apply'(M, C, [A, B, D, E, F]).
'$late_call'(M, C, A, B, D, E, F, G)       :- '$late_apply'(M, C, [A, B, D, E, F, G]).
'$late_call'(M, C, A, B, D, E, F, G, H)    :- '$late_apply'(M, C, [A, B, D, E, F, G, H]).
'$late_call'(M, C, A, B, D, E, F, G, H, I) :- '$late_apply'(M, C, [A, B, D, E, F, G, H, I]).

is_control((_, _)).
is_control((_ ; _)).
is_control((_ -> _)).
is_control((_ *-> _)).
is_control(!).
is_control(_:_).

%% '$checked_body'(+Body, +Module, -Checked) is det.
%
%  Checked has the control constructs of Body, and checks each goal as it comes to it.
'$checked_body'(Body, M, Checked) :-
    (   nonvar(Body), control(Body, M, Found) -> Checked = Found ; Checked = late:'$late_call'(M, Body) ).

control((A, B), M, (X, Y)) :- '$checked_body'(A, M, X), '$checked_body'(B, M, Y).
control((A ; B), M, Checked) :-
    (   nonvar(A), A = (If *-> Then)
    ->  maplist(checked(M), [If, Then, B], [X, Y, Z]),
        Checked = ( swi:'$soft_cut'(X, Holds), ( Holds == true -> Y ; Z ) )
    ;   maplist(checked(M), [A, B], [X, Y]), Checked = (X ; Y)
    ).
control((A -> B), M, (late:'$late_call'(M, A) -> Y)) :- '$checked_body'(B, M, Y).
control((A *-> B), M, (late:'$late_call'(M, A), Y)) :- '$checked_body'(B, M, Y).
control(!, _, !).
control(_:Goal, M, Checked) :- '$checked_body'(Goal, M, Checked).

checked(M, Body, Checked) :- '$checked_body'(Body, M, Checked).

%% '$late_own'(+Module, +Goal) is nondet.
'$late_own'(M, Goal) :- '$own_goal'(Goal, Own), call(M:Own).

%% '$own_goal'(+Goal, -Own) is det.
%
%  Own has the name under which a predicate of the file's own is linked.
'$own_goal'(Goal, Own) :-
    (   swi_callable(Goal) -> true ; type_error(callable, Goal) ),
    Goal =.. [Name|Arguments],
    atom_concat('$own ', Name, Linked),
    Own =.. [Linked|Arguments].

%% '$late_apply'(+Module, +Closure, +Arguments) is nondet.
'$late_apply'(M, Closure, Arguments) :-
    Closure =.. Parts, append(Parts, Arguments, All), Goal =.. All,
    '$late_call'(M, Goal).

%% '$late_lambda'(+Module, +Parameters, +Body, +Arguments) is nondet.
'$late_lambda'(M, Parameters, Body0, Arguments) :-
    '$lambda_body'(Parameters, Body0, Arguments, Body, Extra),
    '$late_apply'(M, Body, Extra).

%% '$late_phrase'(+Module, +Body, ?List, ?Rest) is nondet.
'$late_phrase'(M, Body, List, Rest) :-
    (   var(Body) -> throw(error(instantiation_error, phrase/3)) ; dcgs:dcg_body(Body, S0, S, Goal) -> true ),
    List = S0, Rest = S,
    '$late_call'(M, Goal).

%% '$can_be_list'(@Term) is det.
'$can_be_list'(Term) :- ( ( var(Term) ; Term == [] ; Term = [_|_] ) -> true ; type_error(list, Term) ).
