/*  Collecting and totalling the answers of a goal, in the standard order of order.pl. */

:- module(solutions, ['$bagof'/4, '$setof'/4, '$aggregate'/4, aggregate_all/3]).

:- meta_predicate('$bagof'(?, ?, 0, ?)).
:- meta_predicate('$setof'(?, ?, 0, ?)).
:- meta_predicate('$aggregate'(?, ?, 0, ?)).
:- meta_predicate(aggregate_all(?, 0, ?)).

%% '$bagof'(?Template, +Written, :Goal, -Bag) is nondet.
%% '$setof'(?Template, +Written, :Goal, -Set) is nondet.
%% '$aggregate'(+Spec, +Written, :Goal, -Result) is nondet.
%
%  Written is Goal as the file has it. Its free variables are the ones that count.
'$bagof'(Template, Written, Goal, Bag) :-
    free_variables(Written, Template, Free),
    findall(Free-Template, Goal, Pairs),
    (   Free == [] -> Pairs = [_|_], pairs_values(Pairs, Bag)
    ;   maplist(share_variables(_), Pairs),
        swi_keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), member(Free-Bag, Groups)
    ).

'$setof'(Template, Written, Goal, Set) :- '$bagof'(Template, Written, Goal, Bag), swi_sort(Bag, Set).

'$aggregate'(Spec, Written, Goal, Result) :-
    must_be_spec(Spec), '$bagof'(Spec, Written, Goal, Instances), total(Spec, Instances, Result).

free_variables(Goal, Bound, Free) :-
    (   nonvar(Goal), Goal = Hidden^Inner -> free_variables(Inner, Bound-Hidden, Free)
    ;   term_variables(Bound, Others), term_variables(Others-Goal, All), append(Others, Free, All)
    ).

% Keys that differ only in their variables' names become the same.
share_variables(Shared, Key-_) :- term_variables(Key, Own), append(Own, _, Shared).

%% aggregate_all(+Spec, :Goal, -Result) is semidet.
aggregate_all(Spec, Goal, Result) :- must_be_spec(Spec), findall(Spec, Goal, Instances), total(Spec, Instances, Result).

must_be_spec(Spec) :-
    (   nonvar(Spec), memberchk(Spec, [count, sum(_), bag(_), set(_), max(_), min(_), max(_,_), min(_,_)]) -> true
    ;   domain_error(aggregate, Spec)
    ).

total(count,    Instances, Count) :- length(Instances, Count).
total(bag(_),   Instances, Bag)   :- maplist(arg(1), Instances, Bag).
total(set(_),   Instances, Set)   :- total(bag(_), Instances, Bag), swi_sort(Bag, Set).
total(sum(_),   Instances, Sum)   :- total(bag(_), Instances, Bag), swi_sum_list(Bag, Sum).
total(max(_),   Instances, Max)   :- total(bag(_), Instances, Bag), maplist(evaluated, Bag, Values), extreme(>, Values, Max).
total(min(_),   Instances, Min)   :- total(bag(_), Instances, Bag), maplist(evaluated, Bag, Values), extreme(<, Values, Min).
total(max(_,_), Instances, Max)   :- maplist(witnessed, Instances, [First|Rest]), foldl(keep(>), Rest, First, Best), Max = Best.
total(min(_,_), Instances, Min)   :- maplist(witnessed, Instances, [First|Rest]), foldl(keep(<), Rest, First, Best), Min = Best.

% What is no sum is compared in the standard order.
evaluated(Expression, Value) :-
    (   number(Expression) -> Value = Expression
    ;   catch('$value'(Expression, Value), error(type_error(_, _), _), Value = Expression)
    ).

witnessed(max(Expression, Witness), max(Value, Witness)) :- evaluated(Expression, Value).
witnessed(min(Expression, Witness), min(Value, Witness)) :- evaluated(Expression, Value).

extreme(>, Values, Max) :- ( maplist(number, Values) -> list_max(Values, Max) ; max_member(Max, Values) ).
extreme(<, Values, Min) :- ( maplist(number, Values) -> list_min(Values, Min) ; min_member(Min, Values) ).

% Of two with the same value, as 1 and 1.0 have, the first stays.
keep(Order, New, Old, Best) :-
    arg(1, New, A), arg(1, Old, B),
    (   \+ ( number(A), number(B), A =:= B ), swi_compare(Order, A, B) -> Best = New ; Best = Old ).
