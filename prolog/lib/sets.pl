/*  Ordered sets: lists in the standard order of order.pl, without duplicates. */

:- module(sets,
          [list_to_ord_set/2, ord_add_element/3, ord_del_element/3, ord_disjoint/2, ord_intersection/3,
           ord_memberchk/2, ord_subset/2, ord_subtract/3, ord_union/2, ord_union/3]).

%% list_to_ord_set(+List, -Set) is det.
list_to_ord_set(List, Set) :- swi_sort(List, Set).

%% ord_union(+Sets, -Set) is det.
ord_union(Sets, Set) :- append(Sets, All), swi_sort(All, Set).

%% ord_union(+As, +Bs, -Set) is det.
%% ord_intersection(+As, +Bs, -Set) is det.
%% ord_subtract(+As, +Bs, -Set) is det.
ord_union(As, Bs, Set)        :- merged(As, Bs, keep(yes, yes, yes), Set).
ord_intersection(As, Bs, Set) :- merged(As, Bs, keep(no, yes, no), Set).
ord_subtract(As, Bs, Set)     :- merged(As, Bs, keep(yes, no, no), Set).

%% ord_add_element(+Set0, +X, -Set) is det.
%% ord_del_element(+Set0, +X, -Set) is det.
ord_add_element(Set0, X, Set) :- ord_union(Set0, [X], Set).
ord_del_element(Set0, X, Set) :- ord_subtract(Set0, [X], Set).

%% ord_disjoint(+As, +Bs) is semidet.
%% ord_subset(+Part, +Whole) is semidet.
ord_disjoint(As, Bs)    :- ord_intersection(As, Bs, []).
ord_subset(Part, Whole) :- ord_subtract(Part, Whole, []).

%% ord_memberchk(+X, +Set) is semidet.
ord_memberchk(X, Set) :- member(Y, Set), X == Y, !.

% Keep says which stay: those only in As, those in both, and those only in Bs.
merged(As0, Bs0, Keep, Set0) :-
    Keep = keep(OnlyA, Both, OnlyB),
    (   As0 == [] -> rest(OnlyB, Bs0, Set0)
    ;   Bs0 == [] -> rest(OnlyA, As0, Set0)
    ;   As0 = [A|As], Bs0 = [B|Bs],
        swi_compare(Order, A, B),
        (   Order == (<) -> kept(OnlyA, A, Set0, Set), merged(As, Bs0, Keep, Set)
        ;   Order == (>) -> kept(OnlyB, B, Set0, Set), merged(As0, Bs, Keep, Set)
        ;   kept(Both, A, Set0, Set), merged(As, Bs, Keep, Set)
        )
    ).

rest(yes, Set, Set).
rest(no, _, []).

kept(yes, X, [X|Set], Set).
kept(no, _, Set, Set).
