/*  What Scryer's own libraries give a rule file, written out for the compiler
    (src/native/). Scryer never loads this file. Each predicate has the modes of
    its namesake there.
*/

nonvar(Term)   :- \+ var(Term).
number(Term)   :- ( integer(Term) -> true ; float(Term) ).
atomic(Term)   :- ( atom(Term) -> true ; Term == [] -> true ; number(Term) ).
callable(Term) :- ( atom(Term) -> true ; compound(Term) ).

A @< B  :- compare(<, A, B).
A @> B  :- compare(>, A, B).
A @=< B :- \+ compare(>, A, B).
A @>= B :- \+ compare(<, A, B).

% For goals that are built while the rules run. Written in a clause, these are instructions.
true.
A = B    :- A = B.
A \= B   :- A \= B.
A == B   :- A == B.
A \== B  :- A \== B.
A < B    :- A < B.
A > B    :- A > B.
A =< B   :- A =< B.
A >= B   :- A >= B.
A =:= B  :- A =:= B.
A =\= B  :- A =\= B.

must_be(Type, Term) :- ( is_of(Type, Term) -> true ; throw(type_error(Type, Term)) ).

is_of(list, Term)    :- is_list(Term).
is_of(integer, Term) :- integer(Term).
is_of(ground, Term)  :- ground(Term).

% For the goals that the compiler writes, under names that a rule file does not define.
'$length'(List, Length) :- length(List, Length).

% The moves of a game with chance, compiled as a clause of that game. A player's move has the weight 0.
'$weighted_move'(Board, State, Player, Move, Next, Weight-Later) :-
    (   game_chance(Board, State, _, _)
    ->  findall(Outcome-Share, game_chance(Board, State, Outcome, Share), Pairs),
        '$outcome'(Pairs, Move, Weight),
        ( game_move(Board, State, Player, Move, Next, Later) -> true ; throw(unplayed) )
    ;   Weight = 0, game_move(Board, State, Player, Move, Next, Later)
    ).

'$outcome'(Pairs, Outcome, Weight) :-
    keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), member(Outcome-Shares, Groups), weigh(Shares, 0, Weight).

weigh([], Weight, Weight).
weigh([Share|Shares], Sum0, Weight) :-
    (   integer(Share), Share >= 1, Share =< 1000000 -> Sum is Sum0 + Share, weigh(Shares, Sum, Weight) ; throw(weight) ).

'$phrase_ends'(List, Rest, List, Rest) :- '$skip_max_list'(_, _, List, Tail), ( var(Tail) -> true ; must_be(list, Tail) ).

'$free_variables'(Mentioned, Hidden, Free) :-
    (   ground(Mentioned) -> Free = []
    ;   add_variables(Hidden, [], Others), add_variables(Mentioned, Others, All), append(Others, Free, All)
    ).

add_variables(Term, Before, After) :-
    (   ground(Term) -> After = Before
    ;   var(Term) -> ( member(Other, Before), Other == Term -> After = Before ; append(Before, [Term], After) )
    ;   Term = [Head|Tail] -> add_variables(Head, Before, Middle), add_variables(Tail, Middle, After)
    ;   Term =.. [_|Arguments], add_variables(Arguments, Before, After)
    ).

% As in solutions.pl.
'$bag'(Free, Pairs, Bag) :-
    (   Free == [] -> Pairs = [_|_], pairs_values(Pairs, Bag)
    ;   share_variables(Pairs, _), keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), member(Free-Bag, Groups)
    ).

share_variables([], _).
share_variables([Key-_|Pairs], Shared) :- add_variables(Key, [], Own), append(Own, _, Shared), share_variables(Pairs, Shared).

repeat :- between(1, inf, _).

succ(A, B) :- ( integer(A) -> B is A + 1 ; B > 0, A is B - 1 ).

numlist(Low, High, Numbers) :- Low =< High, findall(N, between(Low, High, N), Numbers).

findall(Item, Goal, Items, Tail) :- findall(Item, Goal, Found), append(Found, Tail, Items).

cell_name(Cell, Name) :- '$cell_names'(Names), nth1(Cell, Names, Name).

length(List, Length) :- ( integer(Length) -> of_length(Length, List) ; counted(List, 0, Length) ).

of_length(Length, List) :-
    (   Length =:= 0 -> List = [] ; Length > 0, List = [_|Rest], Left is Length - 1, of_length(Left, Rest) ).

counted([], Length, Length).
counted([_|Rest], Count, Length) :- Next is Count + 1, counted(Rest, Next, Length).

member(X, [Head|Tail]) :- member_(Tail, Head, X).

member_(_, X, X).
member_([Head|Tail], _, X) :- member_(Tail, Head, X).

memberchk(X, List) :- member(X, List), !.

append([], List, List).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

append([], []).
append([List|Lists], All) :- append(List, Rest, All), append(Lists, Rest).

nth0(Index, List, X) :- nth(List, 0, Index, X).
nth1(Index, List, X) :- nth(List, 1, Index, X).

nth(List, First, Index, X) :-
    (   var(Index) -> nth(List, First, Index, X, _)
    ;   Skip is Index - First, Skip >= 0, '$skip_max_list'(Skipped, Skip, List, Rest),
        Left is Skip - Skipped, nth(Rest, 0, Left, X, _)
    ).

nth0(Index, List, X, Rest) :- nth(List, 0, Index, X, Rest).
nth1(Index, List, X, Rest) :- nth(List, 1, Index, X, Rest).

nth([Head|Tail], Here, Index, X, Rest) :-
    (   Index == Here -> X = Head, Rest = Tail
    ;   var(Index), Index = Here, X = Head, Rest = Tail
    ;   ( var(Index) -> true ; Index > Here ),
        Next is Here + 1, Rest = [Head|Others], nth(Tail, Next, Index, X, Others)
    ).

select(X, [X|Xs], Xs).
select(X, [Y|Xs], [Y|Ys]) :- select(X, Xs, Ys).

same_length(As, Bs) :- is_list(As), !, length(As, Length), length(Bs, Length).
same_length([], []).
same_length([_|As], [_|Bs]) :- same_length(As, Bs).

reverse(Xs, Ys) :- ( nonvar(Xs) -> reversed(Xs, [], Ys) ; reversed(Ys, [], Xs) ).

reversed([], Ys, Ys).
reversed([X|Xs], Ys0, Ys) :- reversed(Xs, [X|Ys0], Ys).

permutation(Xs, Ys) :- same_length(Xs, Ys), permuted(Xs, Ys).

permuted([], []).
permuted([X|Xs], [Y|Ys]) :- select(Y, [X|Xs], Rest), permuted(Rest, Ys).

sum_list(Numbers, Sum) :- sum(Numbers, 0, Sum).

sum([], Sum, Sum).
sum([N|Ns], Sum0, Sum) :- Sum1 is Sum0 + N, sum(Ns, Sum1, Sum).

list_max([N|Ns], Max) :- foldl(larger, Ns, N, Max).
list_min([N|Ns], Min) :- foldl(smaller, Ns, N, Min).

larger(A, B, C)  :- C is max(A, B).
smaller(A, B, C) :- C is min(A, B).

list_to_set([], []).
list_to_set([X|Xs], [X|Set]) :- without(Xs, X, Others), list_to_set(Others, Set).

without([], _, []).
without([Y|Ys], X, Kept0) :- ( X == Y -> Kept0 = Kept ; Kept0 = [Y|Kept] ), without(Ys, X, Kept).

transpose([], []).
transpose([Row|Rows], Columns) :- maplist(same_length(Row), Rows), foldl(column, Row, Columns, [Row|Rows], _).

column(_, Heads, Rows, Tails) :- maplist(head_tail, Rows, Heads, Tails).

head_tail([Head|Tail], Head, Tail).

maplist(Goal, As) :- map(As, Goal).
maplist(Goal, As, Bs) :- map(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- map(As, Bs, Cs, Ds, Goal).

map([], _).
map([A|As], Goal) :- call(Goal, A), map(As, Goal).
map([], [], _).
map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).
map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), map(As, Bs, Cs, Goal).
map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), map(As, Bs, Cs, Ds, Goal).

foldl(Goal, As, V0, V) :- fold(As, Goal, V0, V).
foldl(Goal, As, Bs, V0, V) :- fold(As, Bs, Goal, V0, V).

fold([], _, V, V).
fold([A|As], Goal, V0, V) :- call(Goal, A, V0, V1), fold(As, Goal, V1, V).
fold([], [], _, V, V).
fold([A|As], [B|Bs], Goal, V0, V) :- call(Goal, A, B, V0, V1), fold(As, Bs, Goal, V1, V).

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :- pairs_keys_values(Pairs, Keys, Values).

pairs_keys(Pairs, Keys)     :- pairs_keys_values(Pairs, Keys, _).
pairs_values(Pairs, Values) :- pairs_keys_values(Pairs, _, Values).

% The machine's own order is SWI-Prolog's.
swi_compare(Order, A, B)   :- compare(Order, A, B).
swi_sort(List, Sorted)     :- sort(List, Sorted).
swi_keysort(Pairs, Sorted) :- keysort(Pairs, Sorted).

group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    same_key(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

same_key(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Later], Next == Key
    ->  Values = [Value|More], same_key(Later, Key, More, Rest)
    ;   Values = [], Rest = Pairs
    ).

map_list_to_pairs(Goal, List, Pairs) :- maplist(Goal, List, Keys), pairs_keys_values(Pairs, Keys, List).
