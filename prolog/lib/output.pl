/*  Writing terms, and reading them from text, as SWI-Prolog does. */

:- module(output,
          [swi_write/1, swi_write/2, swi_writeq/1, swi_writeq/2, writeln/1, print/1, tab/1, put/1,
           swi_format/1, swi_format/2, swi_format/3, swi_write_term_to_chars/3,
           term_to_atom/2, term_string/2]).

%% swi_write(@Term) is det.
%% swi_write(+Stream, @Term) is det.
%% swi_writeq(@Term) is det.
%% swi_writeq(+Stream, @Term) is det.
%% writeln(@Term) is det.
%% print(@Term) is det.
swi_write(Term) :- swi_write(user_output, Term).
swi_write(Stream, Term) :- with_strings(false, Term, Shown, Options), write_term(Stream, Shown, Options).
swi_writeq(Term) :- swi_writeq(user_output, Term).
swi_writeq(Stream, Term) :- with_strings(true, Term, Shown, Options), write_term(Stream, Shown, Options).
writeln(Term) :- swi_write(Term), nl.
print(Term) :- swi_writeq(Term).

% In Shown, each string is a variable, and Options give it the string for a name.
with_strings(IsQuoted, Term, Shown, [quoted(IsQuoted), numbervars(true), variable_names(Names)]) :-
    (   acyclic_term(Term) -> named(IsQuoted, Term, Shown, Names, []) ; Shown = Term, Names = [] ).

named(IsQuoted, Term, Shown, Names0, Names) :-
    (   string(Term) -> string_name(IsQuoted, Term, Name), Names0 = [Name=Shown|Names]
    ;   Term == '[]\x5\' -> Shown = [], Names0 = Names
    ;   \+ compound(Term) -> Shown = Term, Names0 = Names
    ;   Term = [Head|Tail]
    ->  Shown = [First|Rest], named(IsQuoted, Head, First, Names0, Names1), named(IsQuoted, Tail, Rest, Names1, Names)
    ;   Term =.. [Functor|Parts], foldl(named(IsQuoted), Parts, Others, Names0, Names), Shown =.. [Functor|Others]
    ).

string_name(IsQuoted, String, Name) :-
    '$chars'(String, Chars),
    (   IsQuoted == true -> foldl(escaped, Chars, Inside, "\""), Written = ['"'|Inside] ; Written = Chars ),
    atom_chars(Name, Written).

escaped(Char, Chars0, Chars) :-
    (   memberchk(Char-Letter, ['"'-'"', (\)-(\), '\n'-n, '\t'-t]) -> Chars0 = [\, Letter|Chars] ; Chars0 = [Char|Chars] ).

written(IsQuoted, Term, Chars) :- with_strings(IsQuoted, Term, Shown, Options), write_term_to_chars(Shown, Options, Chars).

%% swi_write_term_to_chars(@Term, +Options, -Chars) is det.
swi_write_term_to_chars(Term, Options, Chars) :- write_term_to_chars(Term, Options, Packed), '$text'(chars, Packed, Chars).

%% tab(+Count) is det.
tab(Count) :- N is Count, forall(between(1, N, _), put_char(' ')).

%% put(+Character) is det.
put(C) :- ( integer(C) -> put_code(C) ; put_char(C) ).

%% swi_format(+Text) is det.
%% swi_format(+Text, +Arguments) is det.
%% swi_format(+Output, +Text, +Arguments) is det.
%
%  A lone argument needs no list. Output is a stream, or atom(A), string(S), chars(Cs) or codes(Cs).
swi_format(Text) :- swi_format(Text, []).
swi_format(Text, Arguments) :- swi_format(user_output, Text, Arguments).

swi_format(Output, Text, Given) :-
    '$chars'(Text, Chars),
    (   is_list(Given) -> Arguments0 = Given ; Arguments0 = [Given] ),
    directives(Chars, Arguments0, Known, Arguments),
    phrase(format:format_(Known, Arguments), Formatted),
    (   compound(Output), Output =.. [Kind, Made], memberchk(Kind, [atom, string, chars, codes])
    ->  '$text'(Kind, Formatted, Made)
    ;   maplist(put_char(Output), Formatted)
    ).

% Leaves columns and integers to Scryer, and gives it the rest as text for ~s.
directives([], Arguments, [], Arguments).
directives([Char|Chars0], Given0, [Char|Known0], Arguments0) :-
    (   Char == (~), parameter(Chars0, Parameter, [Letter|Chars], Given0, Given1)
    ->  (   Given1 = [Argument|Given], as_text(Letter, Parameter, Argument, Text)
        ->  Known0 = [s|Known], Arguments0 = [Text|Arguments]
        ;   append(Parameter, [Letter|Known], Known0),
            (   memberchk(Letter, "dDrRi"), Given1 = [Argument|Given] -> Arguments0 = [Argument|Arguments]
            ;   Given = Given1, Arguments0 = Arguments
            )
        ),
        directives(Chars, Given, Known, Arguments)
    ;   directives(Chars0, Given0, Known0, Arguments0)
    ).

parameter(['`', Fill|Rest], ['`', Fill], Rest, Given, Given).
parameter([*|Rest], Digits, Rest, [Number|Given], Given) :- number_chars(Number, Digits).
parameter(Chars, Digits, Rest, Given, Given) :-
    append(Digits, Rest, Chars), Rest = [Letter|_], \+ char_type(Letter, decimal_digit).

as_text(w, _, Term, Chars) :- written(false, Term, Chars).
as_text(a, _, Term, Chars) :- written(false, Term, Chars).
as_text(q, _, Term, Chars) :- written(true, Term, Chars).
as_text(p, _, Term, Chars) :- written(true, Term, Chars).
as_text(s, _, Text, Chars) :- '$chars'(Text, Chars).
as_text(f, Digits, Expression, Chars) :-
    (   Digits == [] -> Places = 6 ; number_chars(Places, Digits) ),
    '$value'(Expression, Number), Unit is 10 ^ Places,
    Exact is abs(Number rdiv 1) * Unit, Below is floor(Exact), Twice is 2 * (Exact - Below),
    (   ( Twice < 1 ; Twice =:= 1, Below mod 2 =:= 0 ) -> Rounded = Below ; Rounded is Below + 1 ),
    Whole is Rounded // Unit, Fraction is Unit + Rounded mod Unit,
    number_chars(Whole, Front), number_chars(Fraction, [_|Decimals]),
    (   Number < 0 -> Sign = "-" ; Sign = [] ),
    (   Places =:= 0 -> append(Sign, Front, Chars) ; append([Sign, Front, ".", Decimals], Chars) ).
as_text(c, Digits, Code, Chars) :-
    (   Digits == [] -> Count = 1 ; number_chars(Count, Digits) ),
    char_code(Char, Code), length(Chars, Count), maplist(=(Char), Chars).

%% term_to_atom(?Term, ?Atom) is semidet.
%% term_string(?Term, ?String) is semidet.
term_to_atom(Term, Atom) :- term_text(atom, Term, Atom).
term_string(Term, String) :- term_text(string, Term, String).

% Scryer would read a string inside the text as a list.
term_text(Kind, Term, Text) :-
    (   var(Text) -> written(true, Term, Chars), '$text'(Kind, Chars, Text)
    ;   '$chars'(Text, Chars),
        ( memberchk('"', Chars) -> domain_error(text_without_double_quotes, Text) ; true ),
        append(Chars, " .", Sentence), charsio:read_from_chars(Sentence, Read),
        named(false, Read, Unpacked, _, _), Term = Unpacked
    ).
