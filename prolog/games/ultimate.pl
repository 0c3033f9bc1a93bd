/*  Ultimate tic-tac-toe: moves that depend on the previous move, small boards,
    and an evaluation of its own.

    Small boards, and the cells within each, are numbered from 1 to 9, top row
    first.
*/

game_title(en, "Ultimate").
game_title(es, "Supertablero").
game_title(vi, "Siêu tic-tac-toe").
game_title(en, "Ultimate tic-tac-toe").

game_rules(en, "Nine small boards. The cell you mark sends your opponent to the matching board, or anywhere if that one is won or full. Win three boards in a row.").
game_rules(es, "Nueve tableros pequeños. La casilla que marcas envía a tu rival al tablero correspondiente, o a cualquiera si ese está ganado o lleno. Gana tres tableros en línea.").
game_rules(vi, "Chín bàn nhỏ. Ô bạn đánh đưa đối phương đến bàn tương ứng, hoặc bất kỳ đâu nếu bàn đó đã xong. Thắng ba bàn liền hàng là thắng.").

game_picture([d4, e5, f6, b8, h2, g7], [a7, c9, h8, b2, e2, i5]).
game_shelf(tic_tac_toe).

size(9, 9).

sub_boards(3, 3).

%% move_after(+Previous, +Board, +Player, -Move, -Next) is nondet.
move_after(Previous, Board, Player, Cell, Next) :-
    small_boards(Board, Smalls),
    (   integer(Previous),
        cell_at(Column, Row, Previous),
        Sent is (Row - 1) mod 3 * 3 + (Column - 1) mod 3 + 1,
        open_board(Smalls, Sent, Small)
    ->  Index = Sent
    ;   open_board(Smalls, Index, Small)
    ),
    nth1(Within, Small, empty),
    Corner is (Index - 1) // 3 * 27 + (Index - 1) mod 3 * 3 + 1,
    Cell is Corner + (Within - 1) // 3 * 9 + (Within - 1) mod 3,
    once(place(Board, Cell, Player, Next)).

open_board(Smalls, Index, Small) :-
    nth1(Index, Smalls, Small),
    memberchk(empty, Small),
    \+ owner(Small, _).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    small_boards(Board, Smalls),
    line_of_three(Smalls, A, B, C),
    line_of_three(A, Player, Player, Player),
    line_of_three(B, Player, Player, Player),
    line_of_three(C, Player, Player, Player).

%% sub_board_owner(+Board, ?Index, ?Player) is nondet.
sub_board_owner(Board, Index, Player) :-
    small_boards(Board, Smalls),
    nth1(Index, Smalls, Small),
    once(owner(Small, Player)).

owner(Small, Player) :-
    line_of_three(Small, Player, Player, Player),
    Player \== empty.

%% evaluate(+Board, +Player, -Score) is det.
%
%  A small board is worth up to 10. A line of boards is worth the cube of
%  their sum, so two won boards in a line count for more than two apart.
evaluate(Board, Player, Score) :-
    small_boards(Board, Smalls),
    maplist(worth(Player), Smalls, Worths),
    findall(Cube,
            ( line_of_three(Worths, A, B, C), Sum is A + B + C, Cube is Sum * (Sum * Sum + 100) ),
            Cubes),
    sum_list(Cubes, Score).

worth(Player, Small, Worth) :-
    other(Player, Opponent),
    (   owner(Small, Owner) -> ( Owner == Player -> Worth = 10 ; Worth = -10 )
    ;   threat(Small, Player, Mine), threat(Small, Opponent, Theirs), Worth is Mine - Theirs
    ).

threat(Small, P, Worth) :-
    (   line_of_three(Small, P, P, empty) -> Worth = 3
    ;   line_of_three(Small, P, empty, P) -> Worth = 3
    ;   line_of_three(Small, empty, P, P) -> Worth = 3
    ;   Small = [_,_,_,_,P|_] -> Worth = 1
    ;   Worth = 0
    ).

small_boards([], []).
small_boards([A1,A2,A3, B1,B2,B3, C1,C2,C3,
              A4,A5,A6, B4,B5,B6, C4,C5,C6,
              A7,A8,A9, B7,B8,B9, C7,C8,C9|Cells],
             [[A1,A2,A3,A4,A5,A6,A7,A8,A9],
              [B1,B2,B3,B4,B5,B6,B7,B8,B9],
              [C1,C2,C3,C4,C5,C6,C7,C8,C9]|Smalls]) :-
    small_boards(Cells, Smalls).
