/*  Association lists, in the standard order of order.pl. An assoc is an AVL tree:
    `t`, or t(Key, Value, Height, Left, Right).
*/

:- module(assocs,
          [empty_assoc/1, get_assoc/3, gen_assoc/3, put_assoc/4, del_assoc/4, min_assoc/3, max_assoc/3,
           list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2]).

%% empty_assoc(?Assoc) is semidet.
empty_assoc(t).

%% get_assoc(+Key, +Assoc, ?Value) is semidet.
get_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    Assoc = t(Here, Found, _, Left, Right),
    swi_compare(Order, Key, Here),
    (   Order == (=) -> Value = Found ; Order == (<) -> get_assoc(Key, Left, Value) ; get_assoc(Key, Right, Value) ).

must_be_assoc(Term) :- ( nonvar(Term), ( Term == t ; Term = t(_, _, _, _, _) ) -> true ; type_error(assoc, Term) ).

%% gen_assoc(?Key, +Assoc, ?Value) is nondet.
gen_assoc(Key, Assoc, Value) :- assoc_to_list(Assoc, Pairs), member(Key-Value, Pairs).

%% put_assoc(+Key, +Assoc0, +Value, -Assoc) is det.
put_assoc(Key, Assoc0, Value, Assoc) :-
    must_be_assoc(Assoc0),
    (   Assoc0 = t(K, V, Height, Left, Right)
    ->  swi_compare(Order, Key, K),
        (   Order == (=) -> Assoc = t(K, Value, Height, Left, Right)
        ;   Order == (<) -> put_assoc(Key, Left, Value, Grown), balanced(K, V, Grown, Right, Assoc)
        ;   put_assoc(Key, Right, Value, Grown), balanced(K, V, Left, Grown, Assoc)
        )
    ;   Assoc = t(Key, Value, 1, t, t)
    ).

%% del_assoc(+Key, +Assoc0, ?Value, -Assoc) is semidet.
del_assoc(Key, t(K, V, _, Left, Right), Value, Assoc) :-
    swi_compare(Order, Key, K),
    (   Order == (<) -> del_assoc(Key, Left, Value, Rest), balanced(K, V, Rest, Right, Assoc)
    ;   Order == (>) -> del_assoc(Key, Right, Value, Rest), balanced(K, V, Left, Rest, Assoc)
    ;   Value = V,
        (   min_assoc(Right, Next, Its) -> del_assoc(Next, Right, _, Rest), balanced(Next, Its, Left, Rest, Assoc)
        ;   Assoc = Left
        )
    ).

% Left and Right differ in height by two at most.
balanced(K, V, Left, Right, Tree) :-
    lean(Left, Right, Lean),
    (   Lean > 1
    ->  Left = t(LK, LV, _, Outer, Inner),
        (   lean(Outer, Inner, Own), Own >= 0 -> node(K, V, Inner, Right, Below), node(LK, LV, Outer, Below, Tree)
        ;   Inner = t(IK, IV, _, A, B), node(LK, LV, Outer, A, L), node(K, V, B, Right, R), node(IK, IV, L, R, Tree)
        )
    ;   Lean < -1
    ->  Right = t(RK, RV, _, Inner, Outer),
        (   lean(Outer, Inner, Own), Own >= 0 -> node(K, V, Left, Inner, Below), node(RK, RV, Below, Outer, Tree)
        ;   Inner = t(IK, IV, _, A, B), node(K, V, Left, A, L), node(RK, RV, B, Outer, R), node(IK, IV, L, R, Tree)
        )
    ;   node(K, V, Left, Right, Tree)
    ).

node(K, V, Left, Right, t(K, V, Height, Left, Right)) :- height(Left, L), height(Right, R), Height is max(L, R) + 1.

lean(One, Other, Lean) :- height(One, A), height(Other, B), Lean is A - B.

height(t, 0).
height(t(_, _, Height, _, _), Height).

%% min_assoc(+Assoc, -Key, -Value) is semidet.
%% max_assoc(+Assoc, -Key, -Value) is semidet.
min_assoc(t(K, V, _, Left, _), Key, Value)  :- ( Left == t -> Key-Value = K-V ; min_assoc(Left, Key, Value) ).
max_assoc(t(K, V, _, _, Right), Key, Value) :- ( Right == t -> Key-Value = K-V ; max_assoc(Right, Key, Value) ).

%% list_to_assoc(+Pairs, -Assoc) is det.
list_to_assoc(Pairs, Assoc) :-
    swi_keysort(Pairs, Sorted),
    (   nextto(A-_, B-_, Sorted), A == B -> domain_error(unique_key_pairs, Pairs) ; true ),
    length(Sorted, Count),
    halved(Count, Sorted, [], Tree),
    Assoc = Tree.

halved(Count, Pairs0, Pairs, Tree) :-
    (   Count =:= 0 -> Pairs = Pairs0, Tree = t
    ;   Before is Count // 2, After is Count - Before - 1,
        halved(Before, Pairs0, [K-V|Later], Left), halved(After, Later, Pairs, Right), node(K, V, Left, Right, Tree)
    ).

%% assoc_to_list(+Assoc, -Pairs) is det.
%% assoc_to_keys(+Assoc, -Keys) is det.
%% assoc_to_values(+Assoc, -Values) is det.
assoc_to_list(Assoc, Pairs)    :- must_be_assoc(Assoc), in_order(Assoc, Pairs, []).
assoc_to_keys(Assoc, Keys)     :- assoc_to_list(Assoc, Pairs), pairs_keys(Pairs, Keys).
assoc_to_values(Assoc, Values) :- assoc_to_list(Assoc, Pairs), pairs_values(Pairs, Values).

in_order(t, Pairs, Pairs).
in_order(t(K, V, _, Left, Right), Pairs0, Pairs) :- in_order(Left, Pairs0, [K-V|Later]), in_order(Right, Later, Pairs).
