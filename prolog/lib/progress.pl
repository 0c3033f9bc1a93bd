/*  How near each player is to a winning pattern: the default evaluation, and
    the order in which the CPU tries its moves.

    The app lists the patterns (patterns.pl), checks them, and hands them back
    as way(Winner, Needs, Bans), both lists of at(Row, Column, Mark). Rules
    whose patterns cannot be listed have none, and every position scores 0.
*/

:- module(progress, [keep_ways/1, progress/3, attack/3, cell_promises/3, cell_ranks/1]).

%% keep_ways(+Ways) is det.
keep_ways(Ways) :-
    bb_put('$ways_to_win', Ways),
    board_size(Columns, Rows),
    Cells is Columns * Rows,
    (   Cells =< 30 -> keep_ranks(Cells) ; true ).

keep_ranks(Cells) :-
    findall(empty, between(1, Cells, _), Board),
    cell_promises(Board, cross, Promises),
    findall(Rank, ( between(1, Cells, Cell), ( memberchk(Cell-Sum, Promises) -> Rank is -Sum ; Rank = 0 ) ), List),
    Ranks =.. [ranks|List],
    bb_put('$cell_ranks', Ranks).

%% cell_ranks(-Ranks) is semidet.
%
%  Ranks has an argument for each cell, which is lower the more ways pass
%  through it. Only a game of up to 30 cells, with patterns, has them.
cell_ranks(Ranks) :- bb_get('$cell_ranks', Ranks).

ways(Ways) :- ( bb_get('$ways_to_win', Kept) -> Ways = Kept ; Ways = [] ).

%% progress(+Board, +Player, -Score) is det.
%
%  Player, who is to move, is this far ahead.
progress(Board, Player, Score) :-
    ways(Ways),
    grid(Board, Grid),
    total(Ways, Grid, Player, 0, Score).

%% attack(+Board, +Player, -Score) is det.
%
%  As progress/3, counting only Player's own ways.
attack(Board, Player, Score) :-
    ways(Ways),
    findall(way(Player, Needs, Bans), member(way(Player, Needs, Bans), Ways), Own),
    grid(Board, Grid),
    total(Own, Grid, Player, 0, Score).

total([], _, _, Score, Score).
total([Way|Ways], Grid, Player, Score0, Score) :-
    (   open_way(Way, Grid, Gaps)
    ->  worth(Way, Gaps, Player, Worth),
        (   Way = way(Player, _, _) -> Score1 is Score0 + Worth ; Score1 is Score0 - Worth )
    ;   Score1 = Score0
    ),
    total(Ways, Grid, Player, Score1, Score).

%% cell_promises(+Board, +Player, -Promises) is det.
%
%  Promises pairs empty cells with the worth of the ways, of either player,
%  that pass through them. Completing a way comes first, then stopping one.
cell_promises(Board, Player, Promises) :-
    ways(Ways),
    grid(Board, Grid),
    board_size(Columns, _),
    findall(Cell-Worth,
            ( member(Way, Ways),
              open_way(Way, Grid, Gaps),
              worth(Way, Gaps, Player, Worth),
              member(at(Row, Column, _), Gaps),
              Cell is (Row - 1) * Columns + Column ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Cell-Sum, ( member(Cell-Worths, Groups), sum_list(Worths, Sum) ), Promises).

% Each mark that a way gains makes it six times as valuable. With one gap left
% it is about to be completed, the mover's before the opponent's.
worth(way(Winner, _, _), Gaps, Player, Worth) :-
    (   Gaps = [at(_, _, Winner)], \+ bb_get('$gravity', true)
    ->  ( Winner == Player -> Worth = 30000 ; Worth = 3000 )
    ;   length(Gaps, Missing),
        Worth is 6 ^ max(0, 5 - Missing) // 6 + 1
    ).

open_way(way(_, Needs, Bans), Grid, Gaps) :-
    gaps(Needs, Grid, Gaps),
    unbanned(Bans, Grid).

gaps([], _, []).
gaps([Need|Needs], Grid, Gaps0) :-
    Need = at(Row, Column, Mark),
    arg(Row, Grid, Cells),
    arg(Column, Cells, Found),
    (   Found == empty -> Gaps0 = [Need|Gaps] ; Found == Mark, Gaps0 = Gaps ),
    gaps(Needs, Grid, Gaps).

unbanned([], _).
unbanned([at(Row, Column, Mark)|Bans], Grid) :-
    arg(Row, Grid, Cells),
    \+ arg(Column, Cells, Mark),
    unbanned(Bans, Grid).

% Two levels, because a term has at most 255 arguments.
grid(Board, Grid) :-
    board_rows(Board, Lists),
    maplist(row_term, Lists, Rows),
    Grid =.. [grid|Rows].

row_term(Cells, Row) :- Row =.. [row|Cells].
