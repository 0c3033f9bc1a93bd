/*  Connect6, by I-Chen Wu: several moves in a turn. A turn ends when the number
    of stones is odd, and so the number of empty cells even.
*/

game_title(en, "Connect6").
game_title(es, "Conecta 6").
game_title(vi, "Cờ sáu quân").
game_title(en, "Connect Six").

game_rules(en, "Black places one stone, and then each side places two in a turn. Six or more in a row win.").
game_rules(es, "Las negras ponen una piedra y después cada bando pone dos por turno. Ganan seis o más en línea.").
game_rules(vi, "Đen đặt một quân, sau đó mỗi bên đặt hai quân một lượt. Sáu quân liền trở lên là thắng.").

game_picture([h8, i9, j10, k11, l12, m13, j9], [i10, j11, k10, k9, h10, l10]).
game_shelf(in_a_row).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").           game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").          game_side(nought, vi, "Trắng").

game_piece(cross,  disc, black).
game_piece(nought, disc, white).

size(19, 19).

%% game_again(+Board, +State, +Player) is semidet.
game_again(Board, _, _) :- count(Board, empty, Free), Free mod 2 =:= 1.

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- in_a_row(Board, 6, Player).

%% game_prompt(+Board, +State, +Player, -Text) is semidet.
game_prompt(Board, _, _, Text) :-
    count(Board, empty, Free),
    (   Free mod 2 =:= 0 -> Text = first ; Free < 361, Text = second ).

game_text(first, en, "Place the first of two stones").
game_text(first, es, "Pon la primera de dos piedras").
game_text(first, vi, "Đặt quân thứ nhất trong hai quân").
game_text(second, en, "Place your second stone").
game_text(second, es, "Pon tu segunda piedra").
game_text(second, vi, "Đặt quân thứ hai").
