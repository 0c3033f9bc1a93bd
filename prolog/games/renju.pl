/*  Renju: gomoku in which Black, who starts, may not make an overline, two fours
    or two threes with one stone, unless it also makes a five.

    A four is one stone short of a five. A three is one stone short of a
    straight four, which can become a five at both ends. That stone must itself
    be allowed, so the rule is recursive.
*/

game_title(en, "Renju").
game_title(es, "Renju").
game_title(vi, "Renju").

game_rules(en, "Five in a row wins. Black needs exactly five, and may not otherwise make six or more, two fours or two open threes with one stone. White has no such limits.").
game_rules(es, "Ganan cinco en línea. Las negras necesitan cinco justas y, si no las logran, no pueden formar seis o más, dos cuatros ni dos treses abiertos con una piedra. Las blancas no tienen esos límites.").
game_rules(vi, "Năm quân liền là thắng. Đen cần đúng năm, và ngoài ra không được tạo sáu quân trở lên, hai hàng bốn hoặc hai hàng ba mở bằng một nước. Trắng không bị hạn chế.").

game_picture([h8, i8, g9, g10, j7], [h9, i9, h7, j6, i10]).
game_shelf(in_a_row).

game_side(cross,  en, "Black").  game_side(cross,  es, "Negras").           game_side(cross,  vi, "Đen").
game_side(nought, en, "White").  game_side(nought, es, "Blancas").          game_side(nought, vi, "Trắng").

game_piece(cross,  disc, black).
game_piece(nought, disc, white).

size(15, 15).

%% win(?Board, ?Player) is nondet.
win(Board, cross)  :- in_a_row(Board, 5, cross, Before, After), dif(Before, cross), dif(After, cross).
win(Board, nought) :- in_a_row(Board, 5, nought).

%% move(+Board, +Player, -Move, -Next) is nondet.
move(Board, nought, Cell, Next) :- place(Board, Cell, nought, Next).
move(Board, cross, Cell, Next) :-
    ( var(Cell) -> suspects(Board, Suspects) ; Suspects = [Cell] ),
    place(Board, Cell, cross, Next),
    \+ ( memberchk(Cell, Suspects), makes(Board, Cell, Made), Made \== five ).

%% game_refusal(+Board, +State, +Player, +Move, -Text) is semidet.
game_refusal(Board, _, cross, Cell, Foul) :- at(Board, Cell, empty), makes(Board, Cell, Foul).

game_text(overline, en, "Black may not make six or more in a row (an overline)").
game_text(overline, es, "Las negras no pueden alinear seis o más").
game_text(overline, vi, "Đen không được tạo sáu quân liền trở lên").
game_text(double_four, en, "Black may not make two fours at once (a double four)").
game_text(double_four, es, "Las negras no pueden formar dos cuatros a la vez").
game_text(double_four, vi, "Đen không được tạo hai hàng bốn cùng lúc").
game_text(double_three, en, "Black may not make two open threes at once (a double three)").
game_text(double_three, es, "Las negras no pueden formar dos treses abiertos a la vez").
game_text(double_three, vi, "Đen không được tạo hai hàng ba mở cùng lúc").

% A black stone on Cell makes a five or a foul.
makes(Board, Cell, Made) :-
    findall(Row, row(Board, Cell, _, Row), Rows),
    (   memberchk(row(_, 5, _), Rows) -> Made = five
    ;   member(row(_, Length, _), Rows), Length > 5 -> Made = overline
    ;   findall(Way, ( member(Row, Rows), four(Row, Way) ), [_, _|_]) -> Made = double_four
    ;   append(_, [One|Others], Rows), grows_to(One, 4, _),
        member(Other, Others), grows_to(Other, 4, _),
        set(Board, Cell, cross, Next), three(Next, One), three(Next, Other)
    ->  Made = double_three
    ).

% A straight four counts once, but x.xxx.x is two fours.
four(row(Way, 4, [_-0, _-0]), Way) :- !.
four(Row, Way) :- Row = row(Way, _, _), grows_to(Row, 5, _).

three(Board, Row) :-
    Row = row(Way, _, _),
    grows_to(Row, 4, Gap),
    row(Board, Gap, Way, row(_, 4, [_-0, _-0])),
    \+ makes(Board, Gap, _),
    !.

grows_to(row(_, Length, Ends), Total, Gap) :- member(Gap-Beyond, Ends), Length + 1 + Beyond =:= Total.

% A stone on Cell stands in an unbroken row of Length. Each of its open Ends is
% Gap-Beyond: an empty cell, and the number of black stones straight after it.
row(Board, Cell, Way, row(Way, Length, Ends)) :-
    member(Way/Back, [(1-0)/(-1-0), (0-1)/(0-(-1)), (1-1)/(-1-(-1)), (-1-1)/(1-(-1))]),
    arm(Board, Cell, Way, Ahead, Ends, Rest),
    arm(Board, Cell, Back, Behind, Rest, []),
    Length is Behind + 1 + Ahead.

arm(Board, Cell, Way, Length, Ends0, Ends) :-
    run(Board, Cell, Way, cross, Stones, End),
    length(Stones, Length),
    (   End == empty
    ->  Way = Right-Down, Gap is Cell + (Length + 1) * (Right + 15 * Down),
        run(Board, Gap, Way, cross, Further, _),
        length(Further, Beyond),
        Ends0 = [Gap-Beyond|Ends]
    ;   Ends0 = Ends
    ).

/*  The rest is only for speed. A foul needs two threats of a kind, each a
    stretch of five cells with black stones and no white, and few cells lie on
    two. A stretch that wraps around the board's side only adds a suspect.
*/

suspects(Board, Suspects) :-
    findall(Threat, threat(Board, Threat), Found),
    sort(Found, Threats),
    findall(Cell, nextto(Cell-Kind-_, Cell-Kind-_, Threats), Suspects).

threat(Board, Cell-Kind-Which) :-
    member(Stride, [1, 14, 15, 16]),
    length(Skipped, Stride),
    foldl(later(Skipped), [Bs, Cs, Ds, Es], Board, _),
    stretch(Board, Bs, Cs, Ds, Es, 1, First, Five, Stones),
    (   Stones > 2
    ->  Kind-Which = four-(Stride-First), at(Five, Place, empty)
    ;   Five = [empty|_], Sixth is First + 5 * Stride, at(Board, Sixth, empty),
        Kind-Which = three-Stride, at(Five, Place, empty), Place > 1
    ),
    Cell is First + (Place - 1) * Stride.

later(Skipped, Rest, Cells, Rest) :- same_length(Skipped, Front), append(Front, Rest, Cells).

stretch([A|_], [B|_], [C|_], [D|_], [E|_], First, First, [A, B, C, D, E], Stones) :-
    black(A, 0, N1), black(B, N1, N2), black(C, N2, N3), black(D, N3, N4), black(E, N4, Stones),
    Stones >= 2.
stretch([_|As], [_|Bs], [_|Cs], [_|Ds], [_|Es], Here, First, Five, Stones) :-
    Next is Here + 1,
    stretch(As, Bs, Cs, Ds, Es, Next, First, Five, Stones).

black(empty, N, N).
black(cross, N0, N) :- N is N0 + 1.
