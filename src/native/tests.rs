//! The parts, each on its own. `tests/suite/generated.rs` holds the whole against Scryer.

use fastrand::Rng;

use super::circuit::gates::Gates;
use super::compiler::Compiler;
use super::vm::formula::{Condition, Formulas};
use super::vm::machine::{STEPS, Vm};
use crate::rules::RuleFile;
use crate::syntax::{Predicate, Source};

const CLAUSES: &str = "p(1). p(2). p(3). first(X) :- p(X), !. spin(X) :- spin(X). grow(L) :- grow([a|L]).";

/// How many answers `goal` has. The error is what does not compile, or `halted`.
fn answers(goal: &str) -> Result<usize, String> {
    let file = |name, text: &str| RuleFile::parse(Source::new(name, None, text.into()));
    let files = [
        file("lib/native.pl", include_str!("../../prolog/lib/native.pl")),
        file("t.pl", &format!("{CLAUSES} t :- {goal}.")),
    ];
    let mut compiler = Compiler::new(files.iter().collect());
    let procedure = compiler.entry(&Predicate::new("t", 0)).map_err(|unsupported| unsupported.what)?;
    let (mut vm, mut count) = (Vm::default(), 0);
    (vm.heap.words, vm.steps_left) = (compiler.program.constants.clone(), STEPS);
    vm.solve(&compiler.program, procedure, |_| {
        count += 1;
        true
    });
    if vm.heap.halt.is_some() { Err("halted".into()) } else { Ok(count) }
}

#[test]
fn goals_have_prologs_answers() {
    for (goal, count) in [
        ("p(X), p(Y), X < Y", 3),
        ("p(_), first(_)", 3),
        ("p(X), ( X > 1, ! ; true )", 2),
        ("p(X), call((p(_), !)), X > 0", 3),
        ("( p(X), X > 1 -> p(_) ; fail )", 3),
        ("( p(X), X > 1 *-> true ; fail )", 2),
        ("forall(p(X), X < 3)", 0),
        ("dif(X, 2), p(X)", 2),
        ("findall(X-_, p(X), [_-A, _-B|_]), A == B", 0),
        ("append(A, B, [a, b]), append(A, B, L), L = [a|T], T == [b]", 3),
        ("N = 2, maplist([X, Y]>>(Y is X * N), [1, 2], [2, 4])", 1),
        ("msort([b, f(a), 2, 1.5, [a], 2.0], [1.5, 2.0, 2, b, f(a), [a]])", 1),
        ("X is -7 // 2, Y is -7 mod 2, Z is 7 / 2, X-Y-Z == -3-1-3.5", 1),
    ] {
        assert_eq!(answers(goal), Ok(count), "{goal}");
    }
}

#[test]
fn what_only_scryer_can_answer_halts_or_does_not_compile() {
    for goal in ["spin(_)", "grow([])", "_ is 1 << 62", "_ is 1 // 0", "_ is _ + 1", "compare(_, _, _)", "throw(a)"] {
        assert_eq!(answers(goal), Err("halted".into()), "{goal}");
    }
    assert_eq!(answers("assertz(q(1))"), Err("`assertz/1`".into()));
}

#[test]
fn gates_that_are_kept_up_to_date_agree_with_their_formulas() {
    const CELLS: usize = 4;
    let holds = |board: usize, cell: usize| board / 3_usize.pow(cell as u32) % 3;
    let (mut rng, mut formulas) = (Rng::with_seed(1), Formulas::default());
    // Each with the boards on which it is true, as bits.
    let mut known: Vec<(Condition, u128)> = vec![];
    for (cell, piece) in (0..CELLS).flat_map(|cell| (0..3).map(move |piece| (cell, piece))) {
        let boards = (0..81).filter(|&board| holds(board, cell) == piece).map(|board| 1 << board).sum();
        known.push((formulas.holds(cell, piece), boards));
    }
    for _ in 0..300 {
        let [a, b, c] =
            [(); 3].map(|()| *rng.choice(&known).unwrap()).map(|own| if rng.bool() { own } else { (!own.0, !own.1) });
        assert!(!formulas.exclude(a.0, b.0) || (a.1 & b.1).trailing_zeros() >= 81);
        known.push(if rng.bool() {
            (formulas.all([a.0, b.0]), a.1 & b.1)
        } else {
            (formulas.any(&[a.0, b.0, c.0]), a.1 | b.1 | c.1)
        });
    }
    let conditions: Vec<Condition> = known.iter().map(|own| own.0).collect();
    let gates = Gates::new(&formulas, &conditions, &conditions, CELLS, 3).unwrap();
    let mut signals = gates.blank.clone();
    for board in 0..81 {
        (0..CELLS).for_each(|cell| gates.set(&mut signals, cell, holds(board, cell), true));
        for (bit, &(condition, boards)) in known.iter().enumerate() {
            let found = [signals.holds(gates.probe(condition)), signals.bits[bit / 64] >> (bit % 64) & 1 == 1];
            assert_eq!(found, [boards >> board & 1 == 1; 2]);
        }
        (0..CELLS).for_each(|cell| gates.set(&mut signals, cell, holds(board, cell), false));
    }
}
