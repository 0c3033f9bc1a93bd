/*  Pente, by Gary Gabrel: captures, and a score that the board does not show.
    The state is Crosses-Noughts, the pairs that each side has taken.
*/

game_title(en, "Pente").
game_title(es, "Pente").
game_title(vi, "Pente").

game_rules(en, "Close both ends of exactly two opposing stones to capture them. It is safe to move in between. Five or more in a row win, and so do five captured pairs.").
game_rules(es, "Cierra por los dos extremos exactamente dos piedras rivales para capturarlas. Meterse en medio es seguro. Ganan cinco o más en línea, o cinco parejas capturadas.").
game_rules(vi, "Chặn hai đầu của đúng hai quân đối phương để ăn chúng. Tự đi vào giữa thì không sao. Năm quân liền trở lên, hoặc ăn năm cặp, là thắng.").

game_picture([j10, k11, i9, m10, j12], [k10, l10, i11, j9]).
game_shelf(in_a_row).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").           game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").          game_side(nought, vi, "Trắng").

game_piece(cross,  disc, black).
game_piece(nought, disc, white).

size(19, 19).
game_notation(columns("abcdefghjklmnopqrst")).

game_option(opening_rule, free, [free, centre, tournament]).

game_state(0-0).

%% game_move(+Board, +State, +Player, -Move, -Next, -NextState) is nondet.
game_move(Board, Pairs0, Player, Cell, Next, Pairs) :-
    allowed(Board, Pairs0, Cell), place(Board, Cell, Player, Placed), other(Player, Opponent),
    findall(Stone, ( run(Board, Cell, _Way, Opponent, [A, B], Player), member(Stone, [A, B]) ), Stones),
    (   Stones == []
    ->  Next = Placed, Pairs = Pairs0
    ;   set(Placed, Stones, empty, Next),
        length(Stones, Count), credit(Player, Count, Pairs0, Pairs)
    ).

% The first stone goes in the centre. In a tournament, Black's second goes three points from it or more.
allowed(Board, Pairs, Cell) :-
    option_value(opening_rule, Rule),
    (   Rule == free -> true
    ;   Pairs == 0-0, count(Board, empty, 361) -> cell_at(10, 10, Cell)
    ;   Rule == tournament, Pairs == 0-0, count(Board, empty, 359)
    ->  cell_at(Column, Row, Cell), max(abs(Column - 10), abs(Row - 10)) >= 3
    ;   true
    ).

credit(cross,  Stones, X0-O, X-O) :- X is X0 + Stones // 2.
credit(nought, Stones, X-O0, X-O) :- O is O0 + Stones // 2.

%% game_score(+Board, +State, +Player, -Score) is det.
game_score(_, Pairs-_, cross,  Pairs).
game_score(_, _-Pairs, nought, Pairs).

%% game_result(+Board, +State, +Mover, -Winner) is semidet.
game_result(Board, Pairs, Mover, Mover) :- game_score(Board, Pairs, Mover, Taken), Taken >= 5.

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- in_a_row(Board, 5, Player).

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, _, _, Cell, Why) :-
    integer(Cell), at(Board, Cell, empty), ( count(Board, empty, 361) -> Why = centre_first ; Why = further_out ).

game_text(opening_rule, en, "Opening").   game_text(opening_rule, es, "Apertura").  game_text(opening_rule, vi, "Khai cuộc").
game_text(free, en, "Free").              game_text(free, es, "Libre").             game_text(free, vi, "Tự do").
game_text(centre, en, "Centre").          game_text(centre, es, "Centro").          game_text(centre, vi, "Ở giữa").
game_text(tournament, en, "Tournament").  game_text(tournament, es, "Torneo").      game_text(tournament, vi, "Thi đấu").
game_text(centre_first, en, "The first stone goes in the centre").
game_text(centre_first, es, "La primera piedra va en el centro").
game_text(centre_first, vi, "Quân đầu tiên phải đặt ở giữa").
game_text(further_out, en, "Black's second stone goes at least three points from the centre").
game_text(further_out, es, "La segunda piedra negra va al menos a tres puntos del centro").
game_text(further_out, vi, "Quân đen thứ hai phải cách tâm ít nhất ba điểm").
