/*  The standard order of terms as SWI-Prolog has it, and the sorts:

        variables < numbers < strings < [] < atoms < compounds

    Scryer's differs in three places. It puts every float before every integer,
    takes [] for an atom, and calls a list's cell '.' and not '[|]'. Its own quick
    sorts are used for terms in which none of that can decide.
*/

:- module(order,
          [swi_compare/3, 'swi_@<'/2, 'swi_@>'/2, 'swi_@=<'/2, 'swi_@>='/2,
           swi_sort/2, swi_keysort/2, msort/2, sort/4, predsort/3, max_member/2, min_member/2]).

:- meta_predicate(predsort(3, ?, ?)).

%% swi_compare(?Order, @A, @B) is semidet.
swi_compare(Order, A, B) :-
    (   integer(A), integer(B) -> compare(Order, A, B)
    ;   compound(A), compound(B) -> compounds(A, B, Found), Order = Found
    ;   number(A), number(B), A =\= B -> ( A < B -> Order = (<) ; Order = (>) )
    ;   atom(A), atom(B) -> rank(A, First), rank(B, Second), compare(Order, First-A, Second-B)
    ;   compare(Order, A, B)
    ).

rank(Atom, Rank) :- ( string(Atom) -> Rank = 0 ; Atom == [] -> Rank = 1 ; Rank = 2 ).

compounds(A, B, Order) :-
    (   A = [X|Xs], B = [Y|Ys] -> by_both(X, Y, Xs, Ys, Order)
    ;   A = X-Xs, B = Y-Ys -> by_both(X, Y, Xs, Ys, Order)
    ;   swi_functor(A, NameA, ArityA), swi_functor(B, NameB, ArityB),
        compare(Found, ArityA-NameA, ArityB-NameB),
        (   Found == (=) -> by_arguments(1, ArityA, A, B, Order) ; Order = Found )
    ).

by_both(X, Y, Xs, Ys, Order) :-
    (   X == Y -> swi_compare(Order, Xs, Ys) ; swi_compare(Order, X, Y) ).

by_arguments(Place, Arity, A, B, Order) :-
    arg(Place, A, X), arg(Place, B, Y),
    (   Place < Arity, X == Y -> Next is Place + 1, by_arguments(Next, Arity, A, B, Order)
    ;   swi_compare(Order, X, Y)
    ).

%% 'swi_@<'(@A, @B) is semidet.
%% 'swi_@>'(@A, @B) is semidet.
%% 'swi_@=<'(@A, @B) is semidet.
%% 'swi_@>='(@A, @B) is semidet.
'swi_@<'(A, B)  :- swi_compare(<, A, B).
'swi_@>'(A, B)  :- swi_compare(>, A, B).
'swi_@=<'(A, B) :- \+ swi_compare(>, A, B).
'swi_@>='(A, B) :- \+ swi_compare(<, A, B).

% Scryer orders any two such terms rightly. Of the names of pairs, those from '.' to '[|]' would change sides.
is_plain(Term) :-
    (   integer(Term) -> true
    ;   atom(Term) -> Term \== [], Term \== ''
    ;   \+ compound(Term) -> \+ float(Term)
    ;   Term = [_|_] -> are_plain(Term)
    ;   Term = Key-Value -> is_plain(Key), is_plain(Value)
    ;   Term =.. [Name|Parts], ( Name @> '[|]' -> true ; Parts \= [_, _] ), are_plain(Parts)
    ).

are_plain(List) :-
    (   List == [] -> true
    ;   nonvar(List), List = [Item|Items], ( integer(Item) -> true ; is_plain(Item) ), are_plain(Items)
    ).

have_plain_keys(Pairs) :-
    (   Pairs == [] -> true
    ;   nonvar(Pairs), Pairs = [Key-_|Rest], ( integer(Key) -> true ; is_plain(Key) ), have_plain_keys(Rest)
    ).

%% swi_sort(+List, -Sorted) is det.
swi_sort(List, Sorted) :- ( are_plain(List) -> sort(List, Sorted) ; sort(0, @<, List, Sorted) ).

%% swi_keysort(+Pairs, -Sorted) is det.
swi_keysort(Pairs, Sorted) :-
    (   \+ \+ have_plain_keys(Pairs) -> keysort(Pairs, Sorted)
    ;   keysort(Pairs, _), predsort(by_key, Pairs, Sorted)   % the first only checks that they are pairs
    ).

by_key(Order, A-_, B-_) :- ( swi_compare(>, A, B) -> Order = (>) ; Order = (<) ).

%% msort(+List, -Sorted) is det.
msort(List, Sorted) :- sort(0, @=<, List, Sorted).

%% sort(+Key, +Order, +List, -Sorted) is det.
%
%  Stable. Key is an argument's number, or 0 for the whole term. With @< and @>,
%  only the first of the terms with equal keys stays.
sort(Key, Order, List, Sorted) :-
    must_be(list, List),
    keyed(List, Key, Pairs0),
    (   ( Order == (@=<) ; Order == (@<) ) -> swi_keysort(Pairs0, Pairs1)
    ;   ( Order == (@>=) ; Order == (@>) ) -> reverse(Pairs0, Back), swi_keysort(Back, Up), reverse(Up, Pairs1)
    ;   domain_error(order, Order)
    ),
    (   ( Order == (@<) ; Order == (@>) ) -> first_of_each_key(Pairs1, Pairs) ; Pairs = Pairs1 ),
    pairs_values(Pairs, Sorted).

keyed([], _, []).
keyed([X|Xs], Key, [K-X|Pairs]) :-
    (   Key =:= 0 -> K = X ; arg(Key, X, K) -> true ; type_error(term_with_that_argument, X) ),
    keyed(Xs, Key, Pairs).

first_of_each_key([], []).
first_of_each_key([K-X|Pairs0], Pairs) :-
    (   Pairs0 = [Next-_|Rest], Next == K
    ->  first_of_each_key([K-X|Rest], Pairs)
    ;   Pairs = [K-X|Pairs1], first_of_each_key(Pairs0, Pairs1)
    ).

%% predsort(:Compare, +List, -Sorted) is semidet.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    (   Length >= 2
    ->  Half is Length // 2,
        length(Front, Half),
        append(Front, Back, List),
        predsort(Compare, Front, As),
        predsort(Compare, Back, Bs),
        merged(As, Bs, Compare, Sorted)
    ;   Sorted = List
    ).

merged([], Bs, _, Bs).
merged([A|As], Bs0, Compare, Merged) :-
    (   Bs0 = [B|Bs]
    ->  once(call(Compare, Order, A, B)),
        (   Order == (<) -> Merged = [A|Rest], merged(As, Bs0, Compare, Rest)
        ;   Order == (>) -> Merged = [B|Rest], merged([A|As], Bs, Compare, Rest)
        ;   Order == (=), merged([A|As], Bs, Compare, Merged)
        )
    ;   Merged = [A|As]
    ).

%% max_member(-Max, +List) is semidet.
max_member(Max, List) :- sort(0, @>=, List, [Max|_]).

%% min_member(-Min, +List) is semidet.
min_member(Min, List) :- msort(List, [Min|_]).
