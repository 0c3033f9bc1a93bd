game_option(columns, 11, 2, 19).
game_option(rows,    11, 2, 19).

size(Columns, Rows) :- option_value(columns, Columns), option_value(rows, Rows).

game_grid(hexagons).
game_edge(top, cross).    game_edge(bottom, cross).
game_edge(left, nought).  game_edge(right, nought).

win(Board, cross)  :- connected(Board, cross, bottom, top).
win(Board, nought) :- connected(Board, nought, left, right).
