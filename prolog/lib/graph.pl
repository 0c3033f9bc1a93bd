/*  Every position that can be reached, for games whose positions recur. No
    search of limited depth can prove such a game drawn, but the whole graph can
    (src/engine/graph.rs).
*/

:- module(graph, [position_graph/3]).

%% position_graph(+Position, -Moves, -Nodes) is semidet.
%
%  Moves pairs each move with the key that it leads to. Nodes pairs each key with
%  its result/2, or with the keys of its successors. Fails when time is up.
position_graph(Position, Moves, Nodes) :-
    findall(Move-(Key-Next), keyed_successor(Position, Move, Key, Next), Pairs),
    pairs_keys_values(Pairs, Played, Keyed),
    pairs_keys(Keyed, Keys),
    pairs_keys_values(Moves, Played, Keys),
    explore(Keyed, _Seen, Nodes).

keyed_successor(Position, Move, Key, Next) :-
    successor(Position, Move, Next),
    position_key(Next, Key).

explore([], _, []).
explore([Key-Position|Pending0], Seen, Nodes0) :-
    (   is_new(Seen, Key, Key)
    ->  \+ time_is_up,
        (   result(Position, Result)
        ->  Nodes0 = [Key-Result|Nodes], Pending = Pending0
        ;   findall(K-Next, keyed_successor(Position, _, K, Next), Keyed),
            pairs_keys(Keyed, Keys),
            Nodes0 = [Key-Keys|Nodes],
            append(Keyed, Pending0, Pending)
        )
    ;   Nodes0 = Nodes, Pending = Pending0
    ),
    explore(Pending, Seen, Nodes).

% Adds Key to a tree that branches on its digits in base 8.
is_new(Tree, Key, Digits) :-
    (   var(Tree) -> Tree = seen(Key, _, _, _, _, _, _, _, _)
    ;   \+ arg(1, Tree, Key),
        Branch is Digits /\ 7 + 2,
        Rest is Digits >> 3,
        arg(Branch, Tree, Below),
        is_new(Below, Key, Rest)
    ).
