/*  Classic tic-tac-toe.

    Save this file while the app runs, and the game follows.

    A board is a list of nine cells, top row first. Each cell is cross, nought
    or empty. In a pattern, P stands for the winner's mark and _ for anything.

    Every clause of win/2 is one way to win. Add this one, and the four
    corners win too:

        win([P,_,P,
             _,_,_,
             P,_,P], P).
*/

game_title(en, "Tic-tac-toe").
game_title(es, "Tres en raya").
game_title(vi, "Tic-tac-toe").

game_rules(en, "Take turns to mark a cell. Three in a row wins: across, down or diagonally.").
game_rules(es, "Marcad una casilla por turnos. Gana quien alinee tres: en fila, en columna o en diagonal.").
game_rules(vi, "Lần lượt đánh dấu một ô. Ba quân liền theo hàng ngang, dọc hoặc chéo là thắng.").

game_picture([a1, b2, c3], [a3, c2]).

%% win(?Board, ?Player) is nondet.
%
%  Player has won on Board.

win([P,P,P,
     _,_,_,
     _,_,_], P).

win([_,_,_,
     P,P,P,
     _,_,_], P).

win([_,_,_,
     _,_,_,
     P,P,P], P).

win([P,_,_,
     P,_,_,
     P,_,_], P).

win([_,P,_,
     _,P,_,
     _,P,_], P).

win([_,_,P,
     _,_,P,
     _,_,P], P).

win([P,_,_,
     _,P,_,
     _,_,P], P).

win([_,_,P,
     _,P,_,
     P,_,_], P).
