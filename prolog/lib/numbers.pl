/*  Arithmetic as SWI-Prolog has it. The linker moves the functions that differ
    out of a rule's sums, into calls of these (src/prolog/arithmetic.rs).

    floor/1 turns a big integer whose value is small back into a small one.
*/

:- module(numbers,
          ['$value'/2, '$divide'/3, '$power'/3, '$shift_right'/3, '$nearest'/2,
           '$ones'/2, '$msb'/2, '$lsb'/2, '$getbit'/3,
           swi_sum_list/2, sumlist/2, max_list/2, min_list/2]).

%% '$value'(+Expression, -Value) is det.
'$value'(Expression, Value) :-
    (   \+ compound(Expression) -> Value is Expression
    ;   Expression =.. [Name|Parts],
        maplist('$value', Parts, Values),
        Simple =.. [Name|Values],
        applied(Simple, Value)
    ).

applied(A / B, Value)      :- !, '$divide'(A, B, Value).
applied(A ** B, Value)     :- !, '$power'(A, B, Value).
applied(A ^ B, Value)      :- !, '$power'(A, B, Value).
applied(A >> B, Value)     :- !, '$shift_right'(A, B, Value).
applied(integer(A), Value) :- !, '$nearest'(A, Value).
applied(Function, Value)   :- Found is Function, ( integer(Found) -> Value is floor(Found) ; Value = Found ).

%% '$divide'(+A, +B, -Quotient) is det.
'$divide'(A0, B0, Q) :-
    A is A0, B is B0,
    (   ( float(A) ; float(B) ) -> Q is A / B
    ;   integer(A), integer(B) -> ( B =\= 0, A mod B =:= 0 -> Q is floor(A // B) ; Q is A / B )
    ;   Q is A rdiv B
    ).

%% '$power'(+A, +B, -Power) is det.
'$power'(A0, B0, P) :-
    A is A0, B is B0,
    (   integer(A), integer(B), ( B >= 0 ; abs(A) =:= 1 ) -> P is A ^ abs(B) ; P is A ** B ).

%% '$shift_right'(+A, +Bits, -Shifted) is det.
'$shift_right'(A, Bits, Shifted) :- ( Bits < 60 -> Shifted is floor(A >> Bits) ; Shifted is floor(A div 2 ^ Bits) ).

%% '$nearest'(+A, -Integer) is det.
'$nearest'(A, N) :- N is round(A).

%% '$ones'(+A, -Ones) is det.
%% '$msb'(+A, -Highest) is det.
%% '$lsb'(+A, -Lowest) is det.
%% '$getbit'(+A, +Place, -Bit) is det.
'$ones'(A, Ones) :- at_least(0, A, N), ( N =:= 0 -> Ones = 0 ; '$ones'(N /\ (N - 1), Others), Ones is Others + 1 ).
'$msb'(A, Highest) :- at_least(1, A, N), ( N =:= 1 -> Highest = 0 ; '$msb'(N >> 1, Below), Highest is Below + 1 ).
'$lsb'(A, Lowest) :- at_least(1, A, N), '$msb'(N /\ -N, Lowest).
'$getbit'(A, Place, Bit) :- at_least(0, A, N), '$shift_right'(N, Place, Shifted), Bit is floor(Shifted /\ 1).

at_least(Least, Expression, N) :-
    N is Expression, must_be(integer, N), ( N >= Least -> true ; type_error(at_least(Least), N) ).

%% swi_sum_list(+Expressions, -Sum) is det.
%% sumlist(+Expressions, -Sum) is det.
swi_sum_list(Expressions, Sum) :- values(Expressions, Numbers), sum_list(Numbers, Sum).
sumlist(Expressions, Sum) :- swi_sum_list(Expressions, Sum).

%% max_list(+Expressions, -Max) is semidet.
%% min_list(+Expressions, -Min) is semidet.
max_list(Expressions, Max) :- values(Expressions, Numbers), list_max(Numbers, Max).
min_list(Expressions, Min) :- values(Expressions, Numbers), list_min(Numbers, Min).

values([], []).
values([Expression|Expressions], [Number|Numbers]) :-
    (   number(Expression) -> Number = Expression ; '$value'(Expression, Number) ),
    values(Expressions, Numbers).
