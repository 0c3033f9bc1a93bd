/*  Control, lists, state and chance as SWI-Prolog has them.

    Here and in the next files, an export swi_name stands in for Scryer's own
    `name` in a rule file. One that starts with $ is only for the linker.
*/

:- module(swi,
          [not/1, ignore/1, apply/2, '$soft_cut'/2, between/3, plus/3,
           (=@=)/2, (\=@=)/2, (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, '$lambda_body'/5,
           is_list/1, last/2, nextto/3, select/4, selectchk/3, flatten/2, delete/3,
           subtract/3, intersection/3, union/3, subset/2, include/3, exclude/3, partition/4,
           swi_nth0/3, swi_nth1/3, swi_arg/3, swi_functor/3, 'swi_=..'/2, swi_copy_term/2,
           nb_setval/2, nb_getval/2, b_setval/2, b_getval/2, swi_bb_get/2, swi_bb_put/2, swi_bb_b_put/2,
           random_between/3, random_member/2, random_permutation/2, random/3]).

:- meta_predicate(not(0)).
:- meta_predicate(ignore(0)).
:- meta_predicate(apply(:, ?)).
:- meta_predicate('$soft_cut'(0, ?)).
:- meta_predicate(include(1, ?, ?)).
:- meta_predicate(exclude(1, ?, ?)).
:- meta_predicate(partition(1, ?, ?, ?)).
:- meta_predicate(>>(?, 0)).
:- meta_predicate(>>(?, 0, ?)).
:- meta_predicate(>>(?, 0, ?, ?)).
:- meta_predicate(>>(?, 0, ?, ?, ?)).
:- meta_predicate(>>(?, 0, ?, ?, ?, ?)).

%% not(:Goal) is semidet.
not(Goal) :- \+ call(Goal).

%% ignore(:Goal) is det.
ignore(Goal) :- ( call(Goal) -> true ; true ).

%% apply(:Closure, +Arguments) is nondet.
apply(Closure, Arguments) :-
    Goal =.. [call, Closure|Arguments],
    call(Goal).

%% '$soft_cut'(:Condition, -Holds) is multi.
%
%  Holds is `true` for each answer of Condition, or `false` if it has none. Whether
%  it has had one must outlive backtracking, and is a bit for each level of nesting.
'$soft_cut'(Condition, Holds) :-
    ( bb_get('$soft_cut_bit', Bit) -> true ; Bit = 1 ),
    answered(Before), Cleared is Before /\ \ Bit, bb_put('$soft_cuts_answered', Cleared),
    (   Inner is Bit * 2, bb_b_put('$soft_cut_bit', Inner),
        call(Condition),
        bb_b_put('$soft_cut_bit', Bit),
        ( Holds = true ; answered(Now), Set is Now \/ Bit, bb_put('$soft_cuts_answered', Set), fail )
    ;   answered(After), After /\ Bit =:= 0, Holds = false
    ).

answered(Bits) :- ( bb_get('$soft_cuts_answered', Bits) -> true ; Bits = 0 ).

%% between(+Low, +High, ?N) is nondet.
%
%  High may be `inf`.
between(Low, High, N) :-
    (   High \== inf, High \== infinite -> between:between(Low, High, N)
    ;   integer(N) -> N >= Low
    ;   between:gen_nat(Step), N is Low + Step
    ).

%% plus(?A, ?B, ?Sum) is semidet.
plus(A, B, Sum) :-
    (   var(A) -> A is Sum - B
    ;   var(B) -> B is Sum - A
    ;   Sum is A + B
    ).

%% =@=(@A, @B) is semidet.
%% \=@=(@A, @B) is semidet.
A =@= B :-
    copy_term(A, Copy),
    subsumes_term(Copy, B),
    subsumes_term(B, Copy).

A \=@= B :- \+ A =@= B.

%% >>(+Parameters, :Body, ?Argument...) is nondet.
%
%  A lambda. Variables of Free in Free/Parameters are shared with the clause.
>>(Parameters, Body)             :- lambda(Parameters, Body, []).
>>(Parameters, Body, A)          :- lambda(Parameters, Body, [A]).
>>(Parameters, Body, A, B)       :- lambda(Parameters, Body, [A,B]).
>>(Parameters, Body, A, B, C)    :- lambda(Parameters, Body, [A,B,C]).
>>(Parameters, Body, A, B, C, D) :- lambda(Parameters, Body, [A,B,C,D]).

lambda(Head, Body0, Arguments) :-
    '$lambda_body'(Head, Body0, Arguments, Body, Extra),
    ( Extra == [] -> call(Body) ; apply(Body, Extra) ).

%% '$lambda_body'(+Parameters, +Body0, +Arguments, -Body, -Extra) is semidet.
%
%  Body is a copy whose parameters are the first Arguments. Extra are the rest.
'$lambda_body'(Head, Body0, Arguments, Body, Extra) :-
    (   Head = Free/Parameters0 -> true ; Parameters0 = Head ),
    copy_term(Free/Parameters0-Body0, Free/Parameters-Body),
    append(Parameters, Extra, Arguments).

%% is_list(@Term) is semidet.
is_list(Term) :-
    '$skip_max_list'(_, _, Term, Tail),
    Tail == [].

%% last(?List, ?Last) is nondet.
last([Last], Last).
last([_|Xs], Last) :- last(Xs, Last).

%% nextto(?X, ?Y, ?List) is nondet.
nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Xs]) :- nextto(X, Y, Xs).

%% select(?X, ?Xs, ?Y, ?Ys) is nondet.
select(X, [X|Tail], Y, [Y|Tail]).
select(X, [Head|Xs], Y, [Head|Ys]) :- select(X, Xs, Y, Ys).

%% selectchk(+X, +List, -Rest) is semidet.
selectchk(X, List, Rest) :- once(select(X, List, Rest0)), Rest = Rest0.

%% flatten(+Nested, -Flat) is det.
flatten(Nested, Flat) :- flatten(Nested, Flat0, []), Flat = Flat0.

flatten(Term, Flat0, Flat) :-
    (   var(Term)    -> Flat0 = [Term|Flat]
    ;   Term == []   -> Flat0 = Flat
    ;   Term = [H|T] -> flatten(H, Flat0, Flat1), flatten(T, Flat1, Flat)
    ;   Flat0 = [Term|Flat]
    ).

%% delete(+List, @X, -Rest) is det.
delete(List, X, Rest) :- include(\=(X), List, Rest).

%% subtract(+Set, +Unwanted, -Rest) is det.
subtract(Set, Unwanted, Rest) :- exclude(holds(Unwanted), Set, Rest).

%% intersection(+A, +B, -Both) is det.
intersection(A, B, Both) :- include(holds(B), A, Both).

%% union(+A, +B, -Either) is det.
union(A, B, Either) :- subtract(A, B, Only), append(Only, B, Either).

%% subset(+Part, +Whole) is semidet.
subset(Part, Whole) :- maplist(holds(Whole), Part).

holds(List, X) :- memberchk(X, List).

%% include(:Test, +List, ?Passed) is det.
include(Test, List, Passed) :- partition(Test, List, Passed, _).

%% exclude(:Test, +List, ?Failed) is det.
exclude(Test, List, Failed) :- partition(Test, List, _, Failed).

%% partition(:Test, +List, ?Passed, ?Failed) is det.
partition(Test, List, Passed, Failed) :- part(List, Test, Passed, Failed).

part([], _, [], []).
part([X|Xs], Test, Passed0, Failed0) :-
    (   call(Test, X)
    ->  Passed0 = [X|Passed], Failed0 = Failed
    ;   Passed0 = Passed, Failed0 = [X|Failed]
    ),
    part(Xs, Test, Passed, Failed).

%% swi_nth0(?Index, ?List, ?X) is nondet.
%% swi_nth1(?Index, ?List, ?X) is nondet.
swi_nth0(I, List, X) :- ( integer(I) -> I >= 0 ; true ), nth0(I, List, X).
swi_nth1(I, List, X) :- ( integer(I) -> I >= 1 ; true ), nth1(I, List, X).

%% swi_arg(?Index, +Term, ?X) is nondet.
swi_arg(I, Term, X) :-
    (   integer(I) -> I >= 1
    ;   var(I) -> functor(Term, _, Arity), between(1, Arity, I)
    ;   true
    ),
    arg(I, Term, X).

%% swi_copy_term(@Term, ?Copy) is semidet.
%
%  Scryer may not copy a variable that stands alone.
swi_copy_term(Term, Copy) :- copy_term(one(Term), one(Copy)).

%% swi_functor(?Term, ?Name, ?Arity) is semidet.
%% 'swi_=..'(?Term, ?List) is semidet.
%
%  A list's cell is called '[|]', where Scryer says '.'.
swi_functor(Term, Name, Arity) :-
    (   ( var(Term) -> Name-Arity == '[|]'-2 ; Term = [_|_] ) -> Term = [_|_], Name = '[|]', Arity = 2
    ;   var(Term), Name-Arity == '.'-2 -> domain_error(functor_name, '.')
    ;   functor(Term, Name, Arity)
    ).

'swi_=..'(Term, List) :-
    (   nonvar(Term) -> ( Term = [Head|Tail] -> List = ['[|]', Head, Tail] ; Term =.. List )
    ;   is_list(List), List = [Name, Head, Tail] -> swi_functor(Term, Name, 2), arg(1, Term, Head), arg(2, Term, Tail)
    ;   Term =.. List
    ).

%% swi_bb_get(+Key, ?Value) is semidet.
%% swi_bb_put(+Key, +Value) is det.
%% swi_bb_b_put(+Key, +Value) is det.
%
%  A file's keys are kept apart from the libraries'. That also makes them seven
%  letters long, without which Scryer crashes in a browser.
swi_bb_get(Key, Value)   :- own_key(Key, Own), bb_get(Own, Value).
swi_bb_put(Key, Value)   :- own_key(Key, Own), bb_put(Own, Value).
swi_bb_b_put(Key, Value) :- own_key(Key, Own), bb_b_put(Own, Value).

own_key(Key, Own) :- atom_concat('$own key ', Key, Own).

%% nb_setval(+Key, +Value) is det.
%% b_setval(+Key, +Value) is det.
nb_setval(Key, Value) :- swi_bb_put(Key, Value).
b_setval(Key, Value)  :- swi_bb_b_put(Key, Value).

%% nb_getval(+Key, -Value) is det.
%% b_getval(+Key, -Value) is det.
nb_getval(Key, Value) :-
    (   swi_bb_get(Key, Stored) -> Value = Stored
    ;   throw(error(existence_error(variable, Key), nb_getval/2))
    ).

b_getval(Key, Value) :- nb_getval(Key, Value).

%% random_between(+Low, +High, -N) is semidet.
random_between(Low, High, N) :-
    Above is High + 1,
    random_integer(Low, Above, Random),
    N = Random.

%% random_member(-X, +List) is semidet.
random_member(X, List) :-
    length(List, Length),
    random_between(1, Length, Place),
    nth1(Place, List, X).

%% random_permutation(+List, -Shuffled) is det.
random_permutation(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :- random_integer(0, 1000000000, Key).

%% random(+Low, +High, -N) is semidet.
random(Low, High, N) :-
    (   integer(Low), integer(High) -> random_integer(Low, High, N)
    ;   random(Part), N is Low + Part * (High - Low)
    ).
