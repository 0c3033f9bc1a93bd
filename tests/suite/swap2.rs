//! Settling sides by Swap2.

use std::sync::Arc;
use std::time::Duration;

use crate::support::swap2::Choice;
use crate::support::*;
use crate::table::{play, settle};

fn table(home: &Home, seats: Seats) -> Table {
    let strength = Strength { level: Level::Max, time: Duration::from_millis(200), search: None };
    let record = Record::new("gomoku".into(), [("swap2".into(), 1.into())].into(), seats);
    let game = GameId::Named("gomoku".into());
    let mut table = Table::new(home.library(), game, record, strength, 1, Duration::ZERO, Arc::new(|| ()));
    settle(&mut table);
    table
}

#[test]
fn the_cpu_takes_the_better_side_of_a_persons_opening() {
    let home = Home::new();
    let mut table = table(&home, Seats::AS_X);
    play(&mut table, "h8 a1 i8");
    assert_eq!((table.record().seats, table.cursor(), table.awaits_human()), (Seats::AS_O, 3, true));
    table.undo();
    assert_eq!((table.cursor(), table.awaits_human()), (2, true));
    table.undo();
    table.undo();
    play(&mut table, "a1 h8 o15");
    assert_eq!((table.record().seats, table.cursor(), table.awaits_human()), (Seats::AS_X, 4, true));
}

#[test]
fn a_person_may_add_two_marks_to_the_cpus_opening_and_the_choices_are_saved() {
    let home = Home::new();
    let mut table = table(&home, Seats::AS_O);
    assert_eq!((table.cursor(), table.choices().len(), table.record().has_begun()), (3, 3, false));
    table.choose(Choice::More);
    let legal = table.ply().unwrap().state.legal.clone();
    let free = |cells: &str| Move::parse_list(cells).unwrap().into_iter().find(|cell| legal.contains(cell)).unwrap();
    play(&mut table, &format!("{} {}", free("a1 a15"), free("h8 h9 i8 i9")));
    assert_eq!((table.record().swap2.len(), table.choices().len(), table.awaits_human()), (2, 0, true));
    let saved = saved_game::SavedGame::from_json(&to_json(table.record()).unwrap()).unwrap();
    assert_eq!(&saved.record, table.record());
    table.rematch(false);
    assert_eq!((table.record().seats, table.record().swap2.len()), (Seats::AS_O, 0));
}

#[test]
fn undo_offers_a_persons_choice_again_on_the_same_opening() {
    let home = Home::new();
    let mut table = table(&home, Seats::AS_O);
    let opening = table.record().moves.clone();
    for (choice, seats, length) in
        [(Choice::O, Seats::AS_O, 3), (Choice::X, Seats::AS_X, 4), (Choice::More, Seats::AS_O, 3)]
    {
        table.choose(choice);
        settle(&mut table);
        let record = table.record();
        assert_eq!((&record.swap2[..], record.seats, record.moves.len()), (&[choice][..], seats, length));
        table.undo();
        settle(&mut table);
        assert_eq!((table.cursor(), table.choices().len(), table.can_redo()), (3, 3, length > 3));
        assert_eq!(table.record().moves[..3], opening);
    }
}
