/*  Qubic: four in a row in a 4 by 4 by 4 cube. Its layers lie side by side, so
    the next cell is 1 further along the board's list, the next layer 4, and
    the next row 16.
*/

game_title(en, "Qubic").
game_title(es, "Qubic").
game_title(vi, "Qubic").
game_title(en, "3D tic-tac-toe").

game_rules(en, "The four boards are the layers of a cube. Four in a row wins: within a layer, or through all four, straight or diagonally.").
game_rules(es, "Los cuatro tableros son las capas de un cubo. Gana quien alinee cuatro: dentro de una capa o a través de las cuatro, en recto o en diagonal.").
game_rules(vi, "Bốn bàn là bốn lớp của một khối lập phương. Bốn quân liền là thắng: trong một lớp, hoặc xuyên cả bốn lớp, thẳng hoặc chéo.").

game_picture([a1, f2, k3, p4], [c3, g2, n2]).
game_shelf(tic_tac_toe).

size(16, 4).

sub_boards(4, 4).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :-
    course(Column, Right), course(Layer, In), course(Row, Down),
    Step is Right + 4 * In + 16 * Down,
    Step > 0,                               % each of the 76 lines from one end only
    A is 1 + Column + 4 * Layer + 16 * Row,
    at(Board, A, Player),
    B is A + Step, at(Board, B, Player),
    C is B + Step, at(Board, C, Player),
    D is C + Step, at(Board, D, Player).

% Along a line, a coordinate rises from 0, falls from 3, or stays as it is.
course(0, 1).
course(3, -1).
course(Start, 0) :- member(Start, [0, 1, 2, 3]).
