/*  Reversi: a start position, a pass, scores, and a result for when nobody can
    move. A player passes only if the opponent can then play.
*/

game_title(en, "Reversi").
game_title(es, "Reversi").
game_title(vi, "Cờ lật").
game_title(en, "Othello").

game_rules(en, "Place a disc so that it closes a line of opposing discs, and they all turn to your colour. Pass only if you cannot. When neither side can move, the one with more discs wins.").
game_rules(es, "Pon una ficha que encierre una línea de fichas rivales, y todas pasan a tu color. Pasa solo si no puedes. Cuando nadie puede mover, gana quien tenga más fichas.").
game_rules(vi, "Đặt quân để kẹp một hàng quân đối phương, và chúng đều lật sang màu của bạn. Chỉ bỏ lượt khi không đi được. Khi hai bên đều hết nước, bên nhiều quân hơn thắng.").

game_picture([d5, e4, e5, f5, c4, e3], [d4, d6, e6, f4, c5]).
game_shelf(classics).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").           game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").          game_side(nought, vi, "Trắng").

game_piece(cross,  disc, black).
game_piece(nought, disc, white).

size(8, 8).
game_notation(origin(top)).

game_start(d5, cross).   game_start(e5, nought).
game_start(d4, nought).  game_start(e4, cross).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, Player, Cell, Next) :-
    flips(Board, Player, Cell, Flips),
    set(Board, [Cell|Flips], Player, Next).
move(Board, Player, pass, Board) :-
    \+ flips(Board, Player, _, _),
    other(Player, Opponent), once(flips(Board, Opponent, _, _)).

% A disc on Cell turns these, and at least one.
flips(Board, Player, Cell, [Flip|Flips]) :-
    at(Board, Cell, empty), other(Player, Opponent),
    findall(Disc, ( run(Board, Cell, _Way, Opponent, Discs, Player), member(Disc, Discs) ), [Flip|Flips]).

%% game_score(+Board, +State, +Player, -Score) is det.
%
%  At the end, the winner gets the empty cells. In a draw, each side gets half.
game_score(Board, _, Player, Score) :-
    count(Board, Player, Own), other(Player, Opponent), count(Board, Opponent, Others),
    (   ( Own < Others ; flips(Board, Player, _, _) ; flips(Board, Opponent, _, _) ) -> Score = Own
    ;   Own > Others -> Score is 64 - Others
    ;   Score = 32
    ).

%% game_stuck(+Board, +State, +Player, -Winner) is semidet.
game_stuck(Board, _, _, Winner) :-
    other(Winner, Loser), count(Board, Winner, More), count(Board, Loser, Fewer), More > Fewer.

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(_, _, _, pass, must_play).
game_refusal(Board, _, _, Cell, no_flips) :- integer(Cell), at(Board, Cell, empty).

game_text(pass, en, "Pass").
game_text(pass, es, "Pasar").
game_text(pass, vi, "Bỏ lượt").
game_text(must_play, en, "You may pass only when you have no move").
game_text(must_play, es, "Solo puedes pasar si no tienes jugada").
game_text(must_play, vi, "Chỉ được bỏ lượt khi không còn nước đi").
game_text(no_flips, en, "A disc must flip at least one of the opponent's").
game_text(no_flips, es, "La ficha debe voltear al menos una del rival").
game_text(no_flips, vi, "Quân phải lật ít nhất một quân đối phương").
