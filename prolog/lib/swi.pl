/*  Predicates that SWI-Prolog has and Scryer lacks, or has in a stricter form.
    docs/swi-prolog.md lists what still differs.
*/

:- module(swi,
          [not/1, ignore/1, apply/2, assert/1, between/3, plus/3,
           (=@=)/2, (\=@=)/2, (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6,
           writeln/1, print/1, tab/1, format/1, format/2, format/3,
           is_list/1, last/2, nextto/3, sumlist/2, max_list/2, min_list/2,
           max_member/2, min_member/2, select/4, selectchk/3, flatten/2, delete/3,
           subtract/3, intersection/3, union/3, subset/2,
           include/3, exclude/3, partition/4, msort/2, sort/4, predsort/3, aggregate_all/3,
           atomic_list_concat/2, atomic_list_concat/3, atom_number/2,
           nb_setval/2, nb_getval/2, b_setval/2, b_getval/2,
           random_between/3, random_member/2, random_permutation/2,
           random/3, name/2, put/1, aggregate/3, term_to_atom/2, upcase_atom/2,
           swi_goal/1, swi_value/2, swi_divide/3, swi_power/3, swi_integer/2, swi_nth0/3, swi_nth1/3, swi_arg/3,
           swi_ground/1, swi_term_variables/2, swi_atom_length/2, swi_atom_chars/2,
           swi_atom_codes/2, swi_atom_concat/3, swi_sub_atom/5, swi_bb_get/2, swi_bb_put/2, swi_bb_b_put/2]).

:- meta_predicate(not(0)).
:- meta_predicate(swi_goal(:)).
:- meta_predicate(aggregate(?, 0, ?)).
:- meta_predicate(ignore(0)).
:- meta_predicate(apply(:, ?)).
:- meta_predicate(assert(:)).
:- meta_predicate(include(1, ?, ?)).
:- meta_predicate(exclude(1, ?, ?)).
:- meta_predicate(partition(1, ?, ?, ?)).
:- meta_predicate(predsort(3, ?, ?)).
:- meta_predicate(aggregate_all(?, 0, ?)).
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

%% assert(:Clause) is det.
assert(Clause) :- assertz(Clause).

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
    (   Head = Free/Parameters0 -> true ; Parameters0 = Head ),
    copy_term(Free/Parameters0-Body0, Free/Parameters-Body),
    append(Parameters, Extra, Arguments),
    apply(Body, Extra).

%% writeln(@Term) is det.
writeln(Term) :- write(Term), nl.

%% print(@Term) is det.
print(Term) :- writeq(Term).

%% tab(+Count) is det.
tab(Count) :-
    N is Count,
    forall(between(1, N, _), put_char(' ')).

%% format(+Text) is det.
%% format(+Text, +Arguments) is det.
%% format(+Output, +Text, +Arguments) is det.
%
%  Text may be an atom, a lone argument needs no list, and Output may be atom(A).
format(Text) :- format(Text, []).

format(Text, Arguments) :-
    current_output(Output),
    format(Output, Text, Arguments).

format(Output, Text, Arguments0) :-
    (   Text \== [], atom(Text) -> atom_chars(Text, Chars0)
    ;   Text = [Code|_], integer(Code) -> maplist(char_code, Chars0, Text)
    ;   Chars0 = Text
    ),
    (   is_list(Arguments0) -> Arguments = Arguments0 ; Arguments = [Arguments0] ),
    known_directives(Chars0, Chars),
    phrase(format:format_(Chars, Arguments), Formatted),
    (   Output = atom(Atom) -> atom_chars(Atom, Formatted)
    ;   maplist(put_char(Output), Formatted)
    ).

known_directives([], []).
known_directives([C|Cs0], [C|Cs]) :-
    (   C == (~), Cs0 = [D0|Rest0]
    ->  ( D0 == p -> D = q ; D0 == a -> D = w ; D = D0 ),
        Cs = [D|Rest],
        known_directives(Rest0, Rest)
    ;   known_directives(Cs0, Cs)
    ).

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

%% sumlist(+Numbers, -Sum) is det.
sumlist(Numbers, Sum) :- sum_list(Numbers, Sum).

%% max_list(+Numbers, -Max) is semidet.
max_list(Numbers, Max) :- list_max(Numbers, Max).

%% min_list(+Numbers, -Min) is semidet.
min_list(Numbers, Min) :- list_min(Numbers, Min).

%% max_member(-Max, +List) is semidet.
max_member(Max, List) :- sort(0, @>=, List, [Max|_]).

%% min_member(-Min, +List) is semidet.
min_member(Min, List) :- msort(List, [Min|_]).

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

%% msort(+List, -Sorted) is det.
msort(List, Sorted) :- sort(0, @=<, List, Sorted).

%% sort(+Key, +Order, +List, -Sorted) is det.
%
%  Stable. Key is an argument's number, or 0 for the whole term. With @< and @>,
%  only the first of the terms with equal keys stays.
sort(Key, Order, List, Sorted) :-
    keyed(List, Key, Pairs0),
    (   ( Order == (@=<) ; Order == (@<) ) -> keysort(Pairs0, Pairs1)
    ;   ( Order == (@>=) ; Order == (@>) ) -> reverse(Pairs0, Back), keysort(Back, Up), reverse(Up, Pairs1)
    ;   domain_error(order, Order)
    ),
    (   ( Order == (@<) ; Order == (@>) ) -> first_of_each_key(Pairs1, Pairs) ; Pairs = Pairs1 ),
    pairs_values(Pairs, Sorted).

keyed([], _, []).
keyed([X|Xs], Key, [K-X|Pairs]) :-
    (   Key =:= 0 -> K = X ; arg(Key, X, K) ),
    keyed(Xs, Key, Pairs).

first_of_each_key([], []).
first_of_each_key([K-X|Pairs0], Pairs) :-
    (   Pairs0 = [Next-_|Rest], Next == K
    ->  first_of_each_key([K-X|Rest], Pairs)
    ;   Pairs = [K-X|Pairs1], first_of_each_key(Pairs0, Pairs1)
    ).

%% predsort(:Compare, +List, -Sorted) is semidet.
predsort(Compare, List, Sorted) :-
    (   List = [_,_|_]
    ->  length(List, Length),
        Half is Length // 2,
        length(Front, Half),
        append(Front, Back, List),
        predsort(Compare, Front, As),
        predsort(Compare, Back, Bs),
        merged(As, Bs, Compare, Sorted)
    ;   Sorted = List
    ).

merged([], Bs, _, Bs).
merged([A|As], Bs0, Compare, Merged) :-
    (   Bs0 = [B|Bs]
    ->  once(call(Compare, Order, A, B)),
        (   Order == (<) -> Merged = [A|Rest], merged(As, Bs0, Compare, Rest)
        ;   Order == (>) -> Merged = [B|Rest], merged([A|As], Bs, Compare, Rest)
        ;   Merged = [A|Rest], merged(As, Bs, Compare, Rest)
        )
    ;   Merged = [A|As]
    ).

%% aggregate_all(+Spec, :Goal, -Result) is semidet.
aggregate_all(Spec, Goal, Result) :-
    (   memberchk(Spec, [count, sum(_), bag(_), set(_), max(_), min(_), max(_,_), min(_,_)])
    ->  findall(Spec, Goal, Instances),
        total(Spec, Instances, Result)
    ;   domain_error(aggregate, Spec)
    ).

total(count,    Instances, Count) :- length(Instances, Count).
total(bag(_),   Instances, Bag)   :- maplist(arg(1), Instances, Bag).
total(set(_),   Instances, Set)   :- total(bag(_), Instances, Bag), sort(Bag, Set).
total(sum(_),   Instances, Sum)   :- total(bag(_), Instances, Bag), sum_list(Bag, Sum).
total(max(_),   Instances, Max)   :- extreme(@>=, Instances, max(Max)).
total(min(_),   Instances, Min)   :- extreme(@=<, Instances, min(Min)).
total(max(_,_), Instances, Max)   :- extreme(@>=, Instances, Max).
total(min(_,_), Instances, Min)   :- extreme(@=<, Instances, Min).

extreme(Order, Instances0, Extreme) :-
    maplist(evaluated, Instances0, Instances),
    sort(1, Order, Instances, [Extreme|_]).

evaluated(Instance0, Instance) :-
    Instance0 =.. [Name, Expression|Witness],
    catch(swi_value(Expression, Value), error(type_error(_, _), _), Value = Expression),
    Instance =.. [Name, Value|Witness].

%% atomic_list_concat(+Parts, -Atom) is det.
%% atomic_list_concat(?Parts, +Separator, ?Atom) is det.
atomic_list_concat(Parts, Atom) :- atomic_list_concat(Parts, '', Atom).

atomic_list_concat(Parts, Separator, Atom) :-
    text_chars(Separator, Between),
    (   is_list(Parts), maplist(nonvar, Parts)
    ->  maplist(text_chars, Parts, Texts),
        joined(Texts, Between, Chars),
        atom_chars(Joined, Chars),
        Atom = Joined
    ;   Between == []
    ->  throw(error(instantiation_error, atomic_list_concat/3))
    ;   text_chars(Atom, Chars),
        parted(Chars, Between, Parts)
    ).

text_chars(Text, Chars) :-
    (   number(Text) -> number_chars(Text, Chars)
    ;   is_list(Text) -> Chars = Text
    ;   atom_chars(Text, Chars)
    ).

joined([], _, []).
joined([Text|Texts], Between, Chars) :-
    (   Texts == [] -> Chars = Text
    ;   joined(Texts, Between, Rest), append([Text, Between, Rest], Chars)
    ).

parted(Chars, Between, [Part|Parts]) :-
    (   append(Front, Back, Chars), append(Between, Rest, Back)
    ->  atom_chars(Part, Front), parted(Rest, Between, Parts)
    ;   atom_chars(Part, Chars), Parts = []
    ).

%% atom_number(?Atom, ?Number) is semidet.
atom_number(Atom, Number) :-
    (   var(Atom)
    ->  number_chars(Number, Chars), atom_chars(Atom, Chars)
    ;   atom_chars(Atom, Chars),
        catch(number_chars(Read, Chars), error(syntax_error(_), _), fail),
        Number = Read
    ).

%% swi_bb_get(+Key, ?Value) is semidet.
%% swi_bb_put(+Key, +Value) is det.
%% swi_bb_b_put(+Key, +Value) is det.
%
%  In a browser, Scryer crashes on backtracking over a key of under seven letters.
%  The keys of this library are all longer.
swi_bb_get(Key, Value)   :- long_key(Key, Long), bb_get(Long, Value).
swi_bb_put(Key, Value)   :- long_key(Key, Long), bb_put(Long, Value).
swi_bb_b_put(Key, Value) :- long_key(Key, Long), bb_b_put(Long, Value).

long_key(Key, Long) :- ( atom(Key), atom_length(Key, Length), Length < 7 -> atom_concat('$padded', Key, Long) ; Long = Key ).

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

%% name(?Atomic, ?Codes) is semidet.
name(Atomic, Codes) :-
    (   nonvar(Atomic) -> swi_atom_codes(Atomic, Codes)
    ;   atom_codes(Atom, Codes), ( atom_number(Atom, N) -> Atomic = N ; Atomic = Atom )
    ).

%% put(+Character) is det.
put(C) :- ( integer(C) -> put_code(C) ; put_char(C) ).

%% aggregate(+Spec, :Goal, -Result) is nondet.
aggregate(Spec, Goal, Result) :- bagof(Spec, Goal, Instances), total(Spec, Instances, Result).

%% term_to_atom(?Term, ?Atom) is semidet.
term_to_atom(Term, Atom) :-
    (   var(Atom) -> write_term_to_chars(Term, [quoted(true)], Chars), atom_chars(Atom, Chars)
    ;   swi_atom_chars(Atom, Chars), append(Chars, " .", Text),
        charsio:read_from_chars(Text, Read), Term = Read
    ).

%% upcase_atom(+Atomic, -Upper) is det.
upcase_atom(Atomic, Upper) :-
    swi_atom_chars(Atomic, Chars), maplist(upper_chars, Chars, Parts),
    append(Parts, Uppers), atom_chars(Upper, Uppers).

upper_chars(Char, Chars) :- once(char_type(Char, upper(Chars))).

/*  The rest stand in for goals of a rule file: see src/prolog/goals.rs. */

%% swi_goal(:Goal) is nondet.
swi_goal(Qualified) :-
    loader:strip_module(Qualified, Module, Goal),
    (   compound(Goal), Goal =.. [format|Arguments]
    ->  Own =.. [swi_format|Arguments], call(Module:Own)
    ;   call(Qualified)
    ).

%% swi_value(+Expression, -Value) is det.
swi_value(Expression, Value) :-
    (   \+ compound(Expression) -> Value is Expression
    ;   Expression =.. [Name|Parts],
        (   Name == '.' -> Values = Parts ; maplist(swi_value, Parts, Values) ),
        (   Name-Values = (/)-[A, B] -> swi_divide(A, B, Value)
        ;   Name-Values = (**)-[A, B] -> swi_power(A, B, Value)
        ;   Simple =.. [Name|Values], Value is Simple
        )
    ).

%% swi_divide(+A, +B, -Quotient) is det.
swi_divide(A0, B0, Q) :-
    A is A0, B is B0,
    (   integer(A), integer(B), B =\= 0, A mod B =:= 0 -> Q is A // B ; Q is A / B ).

%% swi_power(+A, +B, -Power) is det.
swi_power(A0, B0, P) :-
    A is A0, B is B0,
    (   integer(A), integer(B), ( B >= 0 ; abs(A) =:= 1 ) -> P is A ^ abs(B) ; P is A ** B ).

%% swi_integer(+A, -Nearest) is det.
swi_integer(A, N) :- N is round(A).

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

%% swi_ground(@Term) is semidet.
%% swi_term_variables(@Term, -Variables) is det.
%
%  Scryer's own overlook what follows a one-letter atom in a stored list.
swi_ground(Term) :- swi_term_variables(Term, []).

swi_term_variables(Term, Variables) :- variables(Term, All, []), term_variables(All, Variables).

variables(Term, Vs0, Vs) :-
    (   var(Term) -> Vs0 = [Term|Vs]
    ;   Term = [H|T] -> variables(H, Vs0, Vs1), variables(T, Vs1, Vs)
    ;   compound(Term) -> Term =.. [_|Arguments], variables(Arguments, Vs0, Vs)
    ;   Vs0 = Vs
    ).

%% swi_atom_length(+Atomic, -Length) is det.
%% swi_atom_chars(?Atomic, ?Chars) is det.
%% swi_atom_codes(?Atomic, ?Codes) is det.
%% swi_atom_concat(?A, ?B, ?Both) is nondet.
%% swi_sub_atom(+Atomic, ?Before, ?Length, ?After, ?Part) is nondet.
swi_atom_length(X, Length) :- as_atom(X, A), atom_length(A, Length).
swi_atom_chars(X, Chars) :- as_atom(X, A), atom_chars(A, Chars).
swi_atom_codes(X, Codes) :- as_atom(X, A), atom_codes(A, Codes).
swi_atom_concat(X, Y, Z) :- as_atom(X, A), as_atom(Y, B), as_atom(Z, C), atom_concat(A, B, C).
swi_sub_atom(X, B, L, R, Y) :- as_atom(X, A), as_atom(Y, Part), sub_atom(A, B, L, R, Part).

as_atom(X, Atom) :-
    (   number(X) -> number_chars(X, Chars), atom_chars(Atom, Chars)
    ;   nonvar(X), X = [_|_] -> atom_chars(Atom, X)
    ;   Atom = X
    ).
