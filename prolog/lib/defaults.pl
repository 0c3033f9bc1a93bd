/*  What a game gets for each predicate of the contract that its file leaves
    out. docs/rule-contract.md explains them.
*/

:- module(defaults,
          [win/2, size/2, move/4, draw/1, evaluate/3, move_after/5, gravity/0,
           game_option/4, game_option/3, sub_boards/2, sub_board_owner/3,
           game_start/2, game_first/1, game_state/1, game_move/6, game_again/3, game_result/4,
           game_stuck/4, game_score/4, game_prompt/4, game_refusal/5, game_remark/5,
           game_chance/4, game_repetition/2, game_hand/5, game_highlight/4,
           game_piece/3, game_grid/1, game_cell/2, game_line/2, game_edge/2, game_notation/1, game_fen/4]).

%% win(?Board, ?Player) is nondet.
win(_, _) :- fail.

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

%% game_option(?Name, -Default, -Choices) is nondet.
game_option(_, _, _) :- fail.

%% sub_boards(-Columns, -Rows) is semidet.
sub_boards(_, _) :- fail.

%% sub_board_owner(+Board, ?SubBoard, ?Player) is nondet.
sub_board_owner(_, _, _) :- fail.

%% game_start(-Cell, -Piece) is nondet.
game_start(_, _) :- fail.

%% game_first(-Player) is det.
game_first(cross).

%% game_state(-State) is det.
game_state(none).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(_, _, _, _, _, _) :- fail.

%% game_again(+Board, +State, +Player) is semidet.
game_again(_, _, _) :- fail.

%% game_chance(+Board, +State, -Outcome, -Weight) is nondet.
game_chance(_, _, _, _) :- fail.

%% game_repetition(-Times, -Result) is det.
game_repetition(Times, Result) :- bb_get('$repetition', Times-Result).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(_, _, _, _) :- fail.

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(_, _, _, _) :- fail.

%% game_score(+Board, +State, +Player, -Score) is semidet.
game_score(_, _, _, _) :- fail.

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(_, _, _, _) :- fail.

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(_, _, _, _, _) :- fail.

%% game_remark(+Board, +State, +Mover, +Move, -Text) is semidet.
game_remark(_, _, _, _, _) :- fail.

%% game_hand(+Board, +State, +Player, -Piece, -Count) is nondet.
game_hand(_, _, _, _, _) :- fail.

%% game_highlight(+Board, +State, -Cell, -Colour) is nondet.
game_highlight(_, _, _, _) :- fail.

%% game_piece(-Piece, -Shape, -Colour) is nondet.
game_piece(_, _, _) :- fail.

%% game_grid(-Tiling) is det.
game_grid(squares).

%% game_cell(-Cells, -Look) is nondet.
game_cell(_, _) :- fail.

%% game_line(-From, -To) is nondet.
game_line(_, _) :- fail.

%% game_edge(-Edge, -Player) is nondet.
game_edge(_, _) :- fail.

%% game_notation(-Convention) is nondet.
game_notation(_) :- fail.

%% game_fen(+Rooks, +Passed, +Plies, -State) is semidet.
game_fen(_, _, _, _) :- fail.
