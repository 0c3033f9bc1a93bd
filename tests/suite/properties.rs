//! Seeded property tests of notation, term conversion, and everything that reads rule files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

fn size() -> impl Strategy<Value = Size> {
    (1..=26_i64, 1..=26_i64).prop_map(|(columns, rows)| Size::new(columns, rows).unwrap())
}

fn mark() -> impl Strategy<Value = Mark> {
    prop::sample::select(vec![Mark::Empty, Mark::Of(Side::Cross), Mark::Of(Side::Nought)])
}

fn board_and_move() -> impl Strategy<Value = (Board, Move)> {
    size().prop_flat_map(|size| {
        let cell = || (0..size.area()).prop_map(move |index| size.cell(index).unwrap());
        let played = prop_oneof![
            cell().prop_map(Move::At),
            (cell(), mark()).prop_map(|(cell, mark)| Move::Put(cell, mark)),
            (cell(), cell()).prop_map(|(from, to)| Move::Slide(from, to)),
        ];
        (
            prop::collection::vec(mark(), size.area()).prop_map(move |marks| Board::from_marks(size, marks).unwrap()),
            played,
        )
    })
}

fn term() -> impl Strategy<Value = Term> {
    let name = prop_oneof![".{0,6}", "[-+*:,;|!a-c\\\\'\"\n ]{1,2}"];
    let leaf = prop_oneof![name.clone().prop_map(Term::Atom), any::<i64>().prop_map(Term::Integer)];
    leaf.prop_recursive(3, 20, 4, move |inner| {
        let items = prop::collection::vec(inner, 1..4);
        prop_oneof![
            items.clone().prop_map(Term::List),
            ("[a-z+-]{1,3}", items).prop_map(|(name, items)| Term::Compound(name, items))
        ]
    })
}

fn mutated_rule_file() -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<prop::sample::Index>(), 0..12_usize, "[\\[\\](){}',.|%/*\\\\0 \n\"_:xé“-]{0,3}");
    (prop::sample::select(BUILT_IN), prop::collection::vec(edit, 1..6)).prop_map(|((_, text), edits)| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, cut, insert) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..(start + cut).min(bytes.len()), insert.bytes());
        }
        bytes
    })
}

fn assert_reads_safely(bytes: &[u8]) {
    static TOOLKIT: std::sync::LazyLock<std::sync::Arc<Toolkit>> = std::sync::LazyLock::new(toolkit);
    let text = decode(bytes);
    assert_eq!(highlight(&text).into_iter().map(|(span, _)| &text[span]).collect::<String>(), text);
    for finding in TOOLKIT.check_game(source("game.pl", &text)).findings {
        assert_says(&finding.render(), &["game.pl"]);
        if let Some(place) = finding.place {
            assert!(text.get(place.span.clone()).is_some());
            assert_eq!(place.line, text[..place.span.start].matches('\n').count() + 1);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn notation_reads_what_it_writes((board, played) in board_and_move()) {
        let text = board.to_string();
        prop_assert_eq!(&Board::parse(board.size(), &text)?, &board);
        prop_assert_eq!(&Board::parse(board.size(), &text.replace('/', "").to_uppercase())?, &board);
        prop_assert_eq!(Move::parse_list(&format!("{played}, {}", played.to_string().to_uppercase()))?, [played; 2]);
    }

    #[test]
    fn any_text_is_a_move_or_a_message(text in "[a-zñ0-9=.+ -]{0,6}") {
        match text.parse::<Move>() {
            Ok(parsed) => prop_assert_eq!(parsed.to_string().parse::<Move>()?, parsed),
            Err(error) => prop_assert!(error.to_string().contains("is not a move")),
        }
    }

    #[test]
    fn values_survive_conversion_to_terms((board, played) in board_and_move()) {
        let size = board.size();
        prop_assert_eq!(played.to_term(size).read::<Move>(size)?, played);
        prop_assert_eq!(board.to_term(size).read::<Board>(size)?, board);
    }

    #[test]
    fn any_other_term_is_refused_with_what_came(term in term(), size in size()) {
        prop_assert_eq!(term.read::<Board>(size).unwrap_err().came, term.brief());
    }

    #[test]
    fn arbitrary_bytes_are_read_safely(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        assert_reads_safely(&bytes);
    }

    #[test]
    fn mutated_rule_files_are_read_safely(bytes in mutated_rule_file()) {
        assert_reads_safely(&bytes);
    }
}

#[test]
fn random_terms_come_back_from_scryer_unchanged() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let terms: Vec<Term> = (0..300)
        .map(|_| term().new_tree(&mut runner).unwrap().current())
        // These atoms stand for the empty list and for a string.
        .filter(|term| ["'[]'", "'\\x5\\"].iter().all(|reserved| !term.to_string().contains(reserved)))
        .collect();
    let facts: String = terms.iter().map(|term| format!("sample({}).\n", term.canonical())).collect();
    let engine = load_text(&classic_and(&facts));
    let answers = engine.query("sample(X)", &at(&engine, ""), 1000, std::time::Duration::from_secs(60), &go()).unwrap();
    assert_eq!(answers.error, None);
    assert_eq!(answers.bindings.len(), terms.len());
    answers.bindings.iter().zip(&terms).for_each(|(found, sent)| assert_eq!(&found[0].1, sent));
}
