/*  Atoms, strings and characters as SWI-Prolog has them.

    Scryer has no strings. Here a string is an atom whose first character is
    '\x5\', so that it is atomic, and is ordered before the atoms. The atom that
    is spelt like the empty list has that character last, to keep the two apart.

    Scryer packs a list of one-letter atoms, and mishandles packed lists. So each
    list of letters that it makes is copied, cell by cell, before a rule gets it.
*/

:- module(text,
          [string/1, swi_atom/1, swi_callable/1, '$chars'/2, '$text'/3,
           swi_atom_length/2, swi_atom_chars/2, swi_atom_codes/2, swi_atom_concat/3, swi_sub_atom/5,
           swi_number_chars/2, swi_number_codes/2, atom_number/2, name/2,
           atomic_list_concat/2, atomic_list_concat/3, upcase_atom/2, downcase_atom/2,
           atom_string/2, number_string/2, string_to_atom/2, string_chars/2, string_codes/2, string_code/3,
           string_length/2, string_concat/3, sub_string/5, split_string/4, string_upper/2, string_lower/2,
           swi_char_type/2]).

%% string(@Term) is semidet.
%% swi_atom(@Term) is semidet.
%% swi_callable(@Term) is semidet.
string(Term) :- atom(Term), Term @>= '\x5\', Term @< '\x6\'.
swi_atom(Term) :- atom(Term), Term \== [], \+ string(Term).
swi_callable(Term) :- ( compound(Term) -> true ; swi_atom(Term) ).

%% '$chars'(+Text, -Chars) is det.
%
%  Text is an atom, a string, a number, or a list of characters or codes.
'$chars'(Text, Chars) :-
    (   is_list(Text) -> maplist(as_char, Text, Chars)
    ;   number(Text) -> number_chars(Text, Chars)
    ;   string(Text) -> atom_chars(Text, [_|Chars])
    ;   Text == '[]\x5\' -> Chars = "[]"
    ;   atom_chars(Text, Chars)
    ).

as_char(Item, Char) :- ( integer(Item) -> char_code(Char, Item) ; char_code(Item, _), Char = Item ).

atomic_chars(Text, Chars) :-
    (   ( compound(Text) ; Text == [] ) -> type_error(atomic, Text) ; '$chars'(Text, Chars) ).

%% '$text'(+Kind, +Chars, -Text) is det.
%
%  Kind is atom, string, chars or codes.
'$text'(atom, Chars, Atom) :-
    atom_chars(Made, Chars),
    (   Made == [] -> Atom = '[]\x5\' ; Atom = Made ).
'$text'(string, Chars, String) :- atom_chars(Made, ['\x5\'|Chars]), String = Made.
'$text'(chars, Chars, Copy) :- copied(Chars, Copy).
'$text'(codes, Chars, Codes) :- maplist(char_code, Chars, Made), Codes = Made.

copied([], []).
copied([Char|Chars], [Char|Copy]) :- copied(Chars, Copy).

% Given already, Text may be of any kind.
spelt(Kind, Chars, Text) :- ( ground(Text) -> '$chars'(Text, Given), Given = Chars ; '$text'(Kind, Chars, Text) ).

converted(Kind, From, Other, To) :-
    (   nonvar(From) -> '$chars'(From, Chars), spelt(Other, Chars, To)
    ;   '$chars'(To, Chars), '$text'(Kind, Chars, From)
    ).

%% swi_atom_chars(?Atomic, ?Chars) is semidet.
%% swi_atom_codes(?Atomic, ?Codes) is semidet.
%% atom_string(?Atomic, ?String) is semidet.
%% string_to_atom(?Text, ?Atom) is semidet.
%% string_chars(?Text, ?Chars) is semidet.
%% string_codes(?Text, ?Codes) is semidet.
swi_atom_chars(Atom, Chars)  :- must_be_no_list(Atom), converted(atom, Atom, chars, Chars).
swi_atom_codes(Atom, Codes)  :- must_be_no_list(Atom), converted(atom, Atom, codes, Codes).
atom_string(Atom, String)    :- converted(atom, Atom, string, String).
string_to_atom(String, Atom) :- converted(string, String, atom, Atom).
string_chars(String, Chars)  :- converted(string, String, chars, Chars).
string_codes(String, Codes)  :- converted(string, String, codes, Codes).

must_be_no_list(Text) :- ( nonvar(Text) -> atomic_chars(Text, _) ; true ).

%% swi_atom_length(+Text, -Length) is det.
%% string_length(+Text, -Length) is det.
swi_atom_length(Text, Length) :- '$chars'(Text, Chars), length(Chars, Length).
string_length(Text, Length) :- swi_atom_length(Text, Length).

%% string_code(+Index, +Text, -Code) is semidet.
string_code(Index, Text, Code) :- '$chars'(Text, Chars), Index >= 1, nth1(Index, Chars, Char), char_code(Char, Code).

%% swi_number_chars(?Number, ?Chars) is semidet.
%% swi_number_codes(?Number, ?Codes) is semidet.
swi_number_chars(Number, Chars) :- number_text(chars, Number, Chars).
swi_number_codes(Number, Codes) :- number_text(codes, Number, Codes).

number_text(Kind, Number, Text) :-
    (   nonvar(Number) -> must_be_number(Number), converted(Kind, Number, Kind, Text)
    ;   '$chars'(Text, Chars), signed_number(Chars, Number)
    ).

must_be_number(Term) :- ( number(Term) -> true ; type_error(number, Term) ).

signed_number(Chars, Number) :-
    (   Chars = [+, Digit|Digits], char_type(Digit, decimal_digit) -> number_chars(Number, [Digit|Digits])
    ;   number_chars(Number, Chars)
    ).

read_number(Chars, Number) :-
    Chars = [First|_], \+ char_type(First, whitespace),
    catch(signed_number(Chars, Read), error(syntax_error(_), _), fail),
    Number = Read.

%% atom_number(?Atom, ?Number) is semidet.
%% number_string(?Number, ?String) is semidet.
atom_number(Atom, Number) :-
    (   var(Atom) -> number_text(atom, Number, Atom) ; atomic_chars(Atom, Chars), read_number(Chars, Number) ).

number_string(Number, String) :-
    (   var(String) -> number_text(string, Number, String)
    ;   '$chars'(String, Chars), read_number(Chars, Number)
    ).

%% name(?Atomic, ?Codes) is semidet.
name(Atomic, Codes) :-
    (   nonvar(Atomic) -> swi_atom_codes(Atomic, Codes)
    ;   '$chars'(Codes, Chars), ( read_number(Chars, Number) -> Atomic = Number ; '$text'(atom, Chars, Atomic) )
    ).

%% swi_atom_concat(?Front, ?Back, ?Whole) is nondet.
%% string_concat(?Front, ?Back, ?Whole) is nondet.
swi_atom_concat(Front, Back, Whole) :- concatenated(atom, Front, Back, Whole).
string_concat(Front, Back, Whole) :- concatenated(string, Front, Back, Whole).

concatenated(Kind, Front, Back, Whole) :-
    Texts = [Front, Back, Whole],
    maplist(as_atom, Texts, [A, B, C]),
    atom_concat(A, B, C),
    maplist(from_atom(Kind), [A, B, C], Texts).

as_atom(Text, Atom) :- ( var(Text) -> true ; atomic_chars(Text, Chars), atom_chars(Atom, Chars) ).
from_atom(Kind, Atom, Text) :- atom_chars(Atom, Chars), spelt(Kind, Chars, Text).

%% swi_sub_atom(+Text, ?Before, ?Length, ?After, ?Part) is nondet.
%% sub_string(+Text, ?Before, ?Length, ?After, ?Part) is nondet.
swi_sub_atom(Text, Before, Length, After, Part) :- part(atom, Text, Before, Length, After, Part).
sub_string(Text, Before, Length, After, Part) :- part(string, Text, Before, Length, After, Part).

part(Kind, Text, Before, Length, After, Part) :-
    as_atom(Text, Whole), as_atom(Part, Atom),
    sub_atom(Whole, Before, Length, After, Atom),
    from_atom(Kind, Atom, Part).

%% atomic_list_concat(+Parts, -Atom) is det.
%% atomic_list_concat(?Parts, +Separator, ?Atom) is det.
atomic_list_concat(Parts, Atom) :- atomic_list_concat(Parts, '', Atom).

atomic_list_concat(Parts, Separator, Atom) :-
    atomic_chars(Separator, Between),
    (   is_list(Parts), maplist(nonvar, Parts)
    ->  maplist(atomic_chars, Parts, Texts), joined(Texts, Between, Chars), '$text'(atom, Chars, Atom)
    ;   Between == []
    ->  throw(error(instantiation_error, atomic_list_concat/3))
    ;   atomic_chars(Atom, Chars), parted(Chars, Between, Texts), maplist('$text'(atom), Texts, Parts)
    ).

joined([], _, []).
joined([Text|Texts], Between, Chars) :-
    (   Texts == [] -> Chars = Text
    ;   joined(Texts, Between, Rest), append([Text, Between, Rest], Chars)
    ).

parted(Chars, Between, [Part|Parts]) :-
    (   append(Front, Back, Chars), append(Between, Rest, Back)
    ->  Part = Front, parted(Rest, Between, Parts)
    ;   Part = Chars, Parts = []
    ).

%% split_string(+Text, +Separators, +Padding, -Strings) is det.
split_string(Text, Separators, Padding, Strings) :-
    maplist('$chars', [Text, Separators, Padding], [Chars, Cuts, Pads]),
    stripped(Pads, Chars, Inner),
    fields(Inner, Cuts, Pads, Fields),
    maplist('$text'(string), Fields, Strings).

% Padding is skipped first, so that separators which are also padding count as one.
fields(Chars, Cuts, Pads, [Field|Fields]) :-
    skipped(Pads, Chars, Start),
    (   append(Front, [Cut|Rest], Start), memberchk(Cut, Cuts)
    ->  stripped(Pads, Front, Field), fields(Rest, Cuts, Pads, Fields)
    ;   stripped(Pads, Start, Field), Fields = []
    ).

stripped(Pads, Chars, Inner) :-
    skipped(Pads, Chars, Rest), reverse(Rest, Backwards), skipped(Pads, Backwards, Kept), reverse(Kept, Inner).

skipped(Pads, Chars, Rest) :-
    (   Chars = [Char|Later], memberchk(Char, Pads) -> skipped(Pads, Later, Rest) ; Rest = Chars ).

%% upcase_atom(+Text, -Atom) is det.
%% downcase_atom(+Text, -Atom) is det.
%% string_upper(+Text, -String) is det.
%% string_lower(+Text, -String) is det.
upcase_atom(Text, Atom)    :- in_case(upper, atom, Text, Atom).
downcase_atom(Text, Atom)  :- in_case(lower, atom, Text, Atom).
string_upper(Text, String) :- in_case(upper, string, Text, String).
string_lower(Text, String) :- in_case(lower, string, Text, String).

in_case(Case, Kind, Text, Changed) :-
    atomic_chars(Text, Chars), maplist(cased(Case), Chars, Others), spelt(Kind, Others, Changed).

cased(upper, Char, Other) :- ( char_type(Char, upper([One])) -> Other = One ; Other = Char ).
% Scryer gives no lower case, so it is looked for where the Latin, Greek and Cyrillic letters have it.
cased(lower, Char, Other) :-
    (   \+ char_type(Char, upper) -> Other = Char
    ;   char_code(Char, Code), member(Step, [32, 1, 80]), Later is Code + Step, char_code(One, Later), cased(upper, One, Char)
    ->  Other = One
    ;   domain_error(letter_with_a_known_lower_case, Char)
    ).

%% swi_char_type(+Char, +Type) is semidet.
swi_char_type(Given, Type) :-
    must_be_known(Type),
    (   integer(Given) -> char_code(Char, Given) ; atomic_chars(Given, [Char]) ),
    once(is_of_type(Type, Char)).

must_be_known(Type) :-
    (   nonvar(Type),
        \+ \+ memberchk(Type, [alpha, alnum, csym, csymf, digit, digit(_), space, white, punct, graph,
                               upper, lower, upper(_), lower(_)])
    ->  true
    ;   domain_error(char_type, Type)
    ).

is_of_type(alpha, Char)        :- char_type(Char, alphabetic).
is_of_type(alnum, Char)        :- is_of_type(alpha, Char) ; is_of_type(digit, Char).
is_of_type(csym, Char)         :- is_of_type(alnum, Char) ; Char == '_'.
is_of_type(csymf, Char)        :- is_of_type(alpha, Char) ; Char == '_'.
is_of_type(digit, Char)        :- char_type(Char, decimal_digit).
is_of_type(digit(Value), Char) :- is_of_type(digit, Char), char_code(Char, Code), Value is Code - 0'0.
is_of_type(space, Char)        :- char_type(Char, whitespace).
is_of_type(white, Char)        :- Char == ' ' ; Char == '\t'.
is_of_type(punct, Char)        :- is_of_type(graph, Char), \+ is_of_type(alnum, Char).
is_of_type(graph, Char)        :- \+ char_type(Char, whitespace), \+ char_type(Char, control).
is_of_type(upper, Char)        :- char_type(Char, upper).
is_of_type(lower, Char)        :- char_type(Char, lower).
is_of_type(upper(Lower), Char) :- is_of_type(upper, Char), cased(lower, Char, Lower).
is_of_type(lower(Upper), Char) :- is_of_type(lower, Char), cased(upper, Char, Upper).
