//! What `check` says about ordinary mistakes.

use crate::support::*;

fn findings(text: &str) -> String {
    let found = checked(files(text, shipped(MINIMAX)), SOME_GAMES);
    found.iter().map(|finding| format!("{:?} {finding}\n", finding.severity)).collect()
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (mistake, expected) in [
        ("win([P,_,_,P,_,_,P,_,_, P).", "Error game.pl:2: this `[` is never closed"),
        ("win([P,_,_,P,_,_,P,_,_], P)).", "Error game.pl:2: this `)` closes nothing"),
        ("win([P,,P|_], P).", "Error game.pl:2: something is missing before `,`"),
        ("draw(B) :- member (empty, B).", "Error game.pl:2: there is a space before `(`"),
        ("Win([P|_], P).", "Error game.pl:2: a name before `(` starts with a lower-case letter"),
        ("draw(B) :-\n  length(B, N)\n  N > 9.", "Error game.pl:3: a comma or a full stop is missing"),
        ("draw(B) :- length(B, N), N <= 3.", "Prolog writes =<"),
        ("win([P,P|_], P),\nwin([_,P,P|_], P).", "Error game.pl:2: these goals belong to no clause"),
        ("game_title(en, “Mine”).", "Error game.pl:2: `“` is a curly or slanted quote"),
        ("game_title(en, 'Mine).", "Error game.pl:2: this ' is never closed"),
        ("/* note", "Error game.pl:2: this comment is never closed"),
        (
            "draw(Board) :- member(nought, Baord), fail.",
            "Warning game.pl:2: singleton variable: `Baord` appears only once in this clause; did you mean `Board`?",
        ),
        ("draw(B) :- membr(empty, B).", "Error game.pl:2: `membr/2` is not defined; did you mean `member/2`?"),
        ("draw(B) :- nth1(B, empty).", "`nth1/2` is not defined; did you mean `nth1/3`?"),
        ("draw(B) :- maplist(taken, B).", "Error game.pl:2: `taken/1` is not defined"),
        ("main :- cls.", "Warning game.pl:2: `cls/0` is not defined"),
        ("draw(_) :- X is foo + 1, X > 0.", "Error game.pl:2: `foo` is not a number"),
        ("write(_).", "Error game.pl:2: `write/1` is built into Prolog"),
        ("win([P,P,P,_,_,_,_,_], P).", "Error game.pl:2: this pattern has 8 cells, but the board has 9"),
        ("win(B, P) :- row(B, P).\nrow([P,P,P], P).", "Error game.pl:3: this pattern has 3 cells"),
        ("win(B, P) :- B = [P,P,P,_].", "Error game.pl:2: this pattern has 4 cells"),
        ("win([cross,cros|_], cross).", "Error game.pl:2: `cros` never matches"),
        ("win([p,p,p|_], _).", "Error game.pl:2: `p` never matches"),
        ("win(B, cross) :- nth1(5, B, o).", "Warning game.pl:2: `o` is not a mark"),
        ("win(B, P) :- nth1(1, B, x), P = cross.", "Warning game.pl:2: this clause of `win/2` matches no 3x3 board"),
        ("win(B, P) :- m(P, M), B = [M,_,M|_].\nm(cross, x).", "game.pl:2: this clause of `win/2` matches no"),
        ("win(B, P) :- shape(B, [(0,0), (1,0)], P).", "game.pl:2: this clause of `win/2` matches no"),
        ("win(B, P) :- shape(B, [0-0, 3-0], P).", "game.pl:2: this clause of `win/2` matches no"),
        ("win(B, P) :- nth1(1, B, P), nth1(10, B, P).", "game.pl:2: this clause of `win/2` matches no"),
        ("size(3, 3).\nsize(4, 4).", "Warning game.pl:3: this clause of `size/2` is never used"),
        ("draw(_) :- line([]).\nline([1]).\nlines([2]).", "game.pl:4: nothing calls `lines/1`"),
        ("wins([P,P|_], P).", "Warning game.pl:2: nothing calls `wins/2`, so it has no effect; did you mean `win/2`?"),
        ("win([P,P|_]) :- P = cross.", "nothing calls `win/1`"),
        ("win(_, cross).", "X has won before any move"),
        ("draw(_).", "the game is drawn before any move"),
        (":- initialization(main).\nmain :- read(_), halt.", "Warning game.pl:2: this directive is not run"),
        (":- fail.", "Warning game.pl:2: this directive failed"),
        (":- include(other).", "Error game.pl:2: a rule file cannot load another file"),
    ] {
        assert_says(&findings(&format!("win([P,P,P|_], P).\n{mistake}\n")), &[expected]);
    }
}

#[test]
fn each_misjudged_sample_gets_its_line_and_cause() {
    for (name, said, unsaid) in [
        ("exponential-path", "Warning game.pl:9: `win/2` takes too long", "move/4"),
        ("far-condition", "game.pl:4: the winning patterns cannot be listed: `\\==/2`", "Error"),
        ("findall-diagonal", "`findall/3` on line 1", "dif/2"),
        ("helper-wants-rows", "board_rows/2", "0 cells"),
        ("one-move-two-boards", "Error game.pl:1: `move/4` gives the move a3 twice", "Note"),
        ("own-evaluate", "rename yours", "Warning"),
        ("own-evaluate-numbers", "Error game.pl:4: the app calls `evaluate/3`, so rename yours", "game.pl:5"),
        ("player-first-wrapped-board", "takes the board first", "write a mark"),
        ("rows-as-lists", "board_rows/2", "never matches"),
        ("second-clause-impure", "Note game.pl:8:", "game.pl:7"),
        ("state-by-assert", "Warning game.pl:3: with this goal, the answer depends on more", "Error"),
        ("too-many-moves", "too many moves (64620)", "loop"),
        ("win-by-arithmetic", "an `evaluate/3`", "Warning"),
        ("winner-by-another-name", "win(Board, Player) :- victor(Board, Player).", "Warning"),
        ("zero-for-free", "a free cell is `empty`, not `0`", "loop"),
    ] {
        let found = findings(&fixture(&format!("misjudged/{name}.pl")));
        assert!(found.contains(said) && !found.contains(unsaid), "{name}: {found}");
    }
}

#[test]
fn a_message_names_the_users_own_goal() {
    for (rules, said) in [
        (
            "win(B, P) :- nth1(C, B, P),\n big(C, _).\nbig(C, Limit) :-\n C > Limit.",
            "game.pl:4: `big/2`, called from `win/2`, used a variable that has no value yet in `C > Limit`",
        ),
        ("win(B, P) :- win(B, P).\nwin([P,P,P|_], P).", "this clause of `win/2` loops"),
        ("win(P, B) :- append(_, [P,P,P|_], B).", "takes the board first"),
        ("win([P,P,P|_], P).\nmove(B, _, slide(1, 1), B).", "that move changes nothing"),
    ] {
        assert_says(&findings(rules), &[said]);
    }
}

#[test]
fn all_mistakes_are_reported_not_just_the_first() {
    let found = findings(
        "win([P,P,P|_], P)\nwin([x|_], cross).\ndraw(B) :- ful(B).\nfull(B) :- \\+ member(empty, Bord).\nsize(3 3).\n",
    );
    assert_says(
        &found,
        &[
            "game.pl:1: a full stop",
            "game.pl:2: `x`",
            "game.pl:3: `ful/1`",
            "game.pl:4: singleton",
            "game.pl:5: `3` cannot follow",
        ],
    );
}

#[test]
fn a_cpu_that_goes_wrong_after_its_first_move_is_found() {
    let home = Home::new();
    home.write(MINIMAX, "best_move(_, _, 5).");
    let run = home.run(&["check"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["`best_move/3` gave `5`", ".../.x./..."]);
}

#[test]
fn a_computed_size_is_held_against_the_patterns_too() {
    assert_says(
        &findings("size(N, N) :- N is 2 * 2.\nwin([P,P,P,_,_,_,_,_,_], P)."),
        &["Error game.pl:2: this pattern has 9 cells, but the board has 16"],
    );
}

#[test]
fn a_game_that_never_ends_is_found_by_playing_it() {
    let shuffling = "size(7, 7).\nwin(B, P) :- in_a_row(B, 8, P).\n\
        move(B, _, put(C, M), N) :- member(M, [cross, nought]), nth1(C, B, Old, Rest), Old \\== M, nth1(C, N, M, Rest).";
    assert_says(&findings(shuffling), &["Error game.pl:3: `move/4` never ends the game"]);
}

#[test]
fn limits_are_refused_by_name() {
    assert_says(
        &findings(&format!("win([P,P,P|_], P).\ndeep({}a{}).", "f(".repeat(100_000), ")".repeat(100_000))),
        &["game.pl:2", "nested more than 400 deep"],
    );
    assert_says(
        &findings(&format!("win([P,P,P|_], P).\nlong(1{}).", "+1".repeat(100_000))),
        &["game.pl:2", "nested more than 400 deep"],
    );
    assert_says(&findings(&"% padding\n".repeat(110_000)), &["1 MiB"]);
    assert_says(&findings(""), &["does not define `win/2`"]);
    assert_eq!(findings(&format!("win([P,P,P|_], P).\ndeep({}a{}).", "f(".repeat(390), ")".repeat(390))), "");
}

#[test]
fn every_predicate_of_the_safe_list_is_there() {
    let toolkit = toolkit();
    let never_returning = ["halt", "repeat", "read", "get_", "peek_", "time", "$"];
    let goals = (toolkit.safe_for_game(&RuleFile::parse(source("game.pl", ""))).into_keys())
        .filter(|safe| !never_returning.iter().any(|start| safe.name.starts_with(start)) || safe.name == "get_assoc")
        .map(|safe| Term::apply(&safe.name, vec![Term::Integer(0); safe.arity]).canonical().to_string());
    let goal = format!(
        "member(G, [{}]), catch((once(G), fail), E, true), E = error(existence_error(procedure, Missing), _)",
        goals.collect::<Vec<_>>().join(",")
    );
    let engine = load("classic", &[]);
    let answers = engine.query(&goal, &at(&engine, ""), 50, std::time::Duration::from_secs(60), &go()).unwrap();
    assert_eq!((answers.bindings, answers.error), (vec![], None));
}
