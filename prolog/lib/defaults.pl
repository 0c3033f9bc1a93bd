/*  What a game gets for each predicate of the contract that its file leaves
    out. This list of exports is the contract: docs/rule-contract.md explains it.
*/

:- module(defaults,
          [size/2, move/4, draw/1, evaluate/3, move_after/5, gravity/0,
           game_option/4, sub_boards/2, sub_board_owner/3]).

%% size(-Columns, -Rows) is det.
size(3, 3).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, Cell, Next) :-
    (   bb_get('$gravity', true)
    ->  drop(Board, Cell, Player, Next)
    ;   place(Board, Cell, Player, Next)
    ).

%% draw(+Board) is semidet.
draw(_) :- fail.

%% evaluate(+Board, +Player, -Score) is det.
evaluate(Board, Player, Score) :- progress(Board, Player, Score).

%% move_after(+Previous, +Board, +Player, -Move, -Next) is nondet.
move_after(_, _, _, _, _) :- fail.

%% gravity is semidet.
gravity :- fail.

%% game_option(?Name, -Default, -Least, -Most) is nondet.
game_option(_, _, _, _) :- fail.

%% sub_boards(-Columns, -Rows) is semidet.
sub_boards(_, _) :- fail.

%% sub_board_owner(+Board, ?SubBoard, ?Player) is nondet.
sub_board_owner(_, _, _) :- fail.
