//! What comes from elsewhere replaces nothing: the file of everything, links and uploads.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::archive::Archive;
use crate::support::backups::{Backup, Item, Text};
use crate::support::handout::Handout;
use crate::support::store::{Left, Store};
use crate::support::*;

fn record(moves: &str) -> Record {
    Record { moves: Move::parse_list(moves).unwrap(), ..Record::new(CLASSIC.into(), Options::new(), Seats::AS_X) }
}

fn text(file: &str, text: &str) -> Text {
    Text { file: file.into(), text: text.into() }
}

fn all_files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read =
        |path: PathBuf| if path.is_dir() { all_files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() };
    paths.filter(|path| path.extension().is_none_or(|extension| extension != "lock")).flat_map(read).collect()
}

/// One of each thing that a person can make, each marked with `name`.
fn lived_in(name: &str, [first, second]: [&str; 2], wins: usize) -> Home {
    let home = Home::new();
    for file in ["win.pl", "minimax.pl", "games/own.pl", "cpus/own.pl", "lib/grid.pl", "win.pl.1.bak"] {
        home.write(file, format!("% {name}'s {file}"));
    }
    draft::offer(&text("win.pl", &format!("% {name} typed")), &home.library(), &home.path("data")).unwrap();
    let (mut store, mut stored) = Store::open(home.path("data"));
    (0..wins).for_each(|_| stored.scores.count(&record(""), Tally::First, None));
    stored.settings.volume = wins as u8;
    store.leave(Left::Closed(record(first)));
    store.save(&record(second), &stored.settings, &mut stored.scores).unwrap();
    fs::create_dir(home.path("data/weights")).unwrap();
    fs::write(home.path("data/weights/own.v2-01"), [name.as_bytes(), &[0, 255]].concat()).unwrap();
    home
}

fn gather(home: &Home) -> Archive {
    let (archive, left_out) = Archive::gather(&home.library(), &home.path("data"));
    assert!(left_out.is_empty(), "{left_out:?}");
    archive
}

fn restore(json: &str, home: &Home) -> anyhow::Result<archive::Restored> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, json).unwrap();
    Archive::read(file.path())?.restore(&home.library(), &home.path("data"))
}

fn listed(home: &Home) -> Vec<Item> {
    replaced::list(&home.library(), &home.path("data"), None).into_iter().map(|backup| backup.item).collect()
}

#[test]
fn everything_arrives_in_a_new_home() {
    let (old, new) = (lived_in("Ann", ["a1", "b2"], 3), Home::new());
    let json = gather(&old).to_json().unwrap();
    assert_eq!(restore(&json, &new).unwrap().set_aside, ["lib/grid.pl"]);
    let (mut before, after) = (gather(&old), gather(&new));
    before.rule_files.remove("lib/grid.pl");
    assert_eq!((&after.rule_files, after.rule_files.len()), (&before.rule_files, 4));
    assert_eq!((after.unsaved, after.games), (vec![text("win.pl", "% Ann typed")], vec![record("b2")]));
    assert_eq!((after.scores.of(&record("")), after.settings.volume), ([3, 0, 0], 3));
    assert_eq!(fs::read(new.path("data/weights/own.v2-01")).unwrap(), b"Ann\0\xff");
    for item in [Item::Game(record("a1")), Item::Text(text("win.pl", "% Ann's win.pl.1.bak"))] {
        assert!(listed(&new).contains(&item), "{item:?}");
    }
}

#[test]
fn restoring_keeps_all_that_is_there_and_a_second_time_adds_nothing() {
    let (ann, bob) = (lived_in("Ann", ["a1", "b2"], 3), lived_in("Bob", ["c1", "c2"], 1));
    let before = all_files(&bob.path(""));
    let own = restore(&gather(&bob).to_json().unwrap(), &bob).unwrap();
    assert_eq!((own.added, own.set_aside), (1, vec!["lib/grid.pl".to_owned()]), "all else is in force already");
    let json = gather(&ann).to_json().unwrap();
    let restored = restore(&json, &bob).unwrap();
    assert_eq!(restored.renamed.values().collect::<Vec<_>>(), ["classic-2", "own-2"]);
    let after = all_files(&bob.path(""));
    for (path, bytes) in
        before.iter().filter(|(path, _)| !path.ends_with("scores.json") && !path.ends_with("settings.json"))
    {
        assert_eq!(after.get(path), Some(bytes), "{}", path.display());
    }
    assert_eq!([bob.read("games/classic-2.pl"), bob.read("cpus/own-2.pl")], ["% Ann's win.pl", "% Ann's cpus/own.pl"]);
    let (all, hers) = (gather(&bob), Record { game: "classic-2".into(), ..record("b2") });
    assert!(all.games.contains(&hers) && all.unsaved.contains(&text("games/classic-2.pl", "% Ann typed")));
    assert!(listed(&bob).contains(&Item::Text(text(MINIMAX, "% Ann's minimax.pl"))));
    assert_eq!((all.scores.of(&record("")), all.scores.of(&hers), all.settings.volume), ([1, 0, 0], [3, 0, 0], 1));
    assert_eq!(all.weights.len(), 2);
    assert_eq!((restore(&json, &bob).unwrap().added, all_files(&bob.path(""))), (0, after));
}

#[test]
fn no_name_in_an_archive_leads_out_of_the_folders() {
    let home = Home::new();
    let absolute = home.path("outside").display().to_string();
    let mut archive = Archive::default();
    for name in ["../../outside", "..", "", "..\\..\\outside", "a/../../../outside", "C:outside", "\0", &absolute] {
        let files = ["{}", "{}.pl", "games/{}.pl", "cpus/{}.pl", "lib/{}.pl"].map(|form| form.replace("{}", name));
        for file in files {
            archive.rule_files.insert(file.clone(), format!("% {file:?}"));
            archive.unsaved.push(text(&file, "% typed"));
            archive.backups.push(Backup { time: u64::MAX, item: Item::Text(text(&file, "% old")) });
        }
        archive.games.push(Record { game: name.into(), ..record("a1") });
        archive.weights.insert(name.into(), "00".into());
    }
    restore(&archive.to_json().unwrap(), &home).unwrap();
    let folders = ["rules/games", "rules/cpus", "data", "data/backups", "data/drafts", "data/weights"];
    for path in all_files(&home.path("")).keys() {
        assert!(folders.iter().any(|folder| path.parent() == Some(&home.path(folder))), "{}", path.display());
    }
}

#[test]
fn a_damaged_archive_changes_nothing() {
    let json = gather(&lived_in("Ann", ["a1", "b2"], 3)).to_json().unwrap();
    let many = Archive { games: vec![record("a1"); 5001], ..Archive::default() };
    for (damaged, why) in [
        (json[..json.len() / 2].to_owned(), "damaged"),
        (json.replace("00ff", "00fñ"), "damaged"),
        (json.replacen("\"tictaclog\": 1", "\"tictaclog\": 2", 1), "a newer tictaclog"),
        (json.replace("Ann typed", &"a".repeat(1 << 20)), "limit of 1 MiB"),
        (to_json(&many).unwrap(), "limit of 5000"),
        (to_json(&record("a1")).unwrap(), "damaged"),
    ] {
        let home = Home::new();
        assert_says(&format!("{:#}", restore(&damaged, &home).unwrap_err()), &[why]);
        assert!(all_files(&home.path("")).is_empty());
    }
}

#[test]
fn only_the_oldest_backups_make_room_and_never_restored_ones() {
    let home = Home::new();
    let version = |number: usize| Item::Text(text("win.pl", &format!("{number}{}", " ".repeat(200 << 10))));
    backups::add_for_good(&home.path("data"), &Backup { time: 0, item: version(0) }).unwrap();
    backups::add(&home.path("data"), Item::Game(record("a1"))).unwrap();
    (1..=5).for_each(|number| backups::add(&home.path("data"), version(number)).unwrap());
    let all = listed(&home);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|number| all.contains(&version(number))), [true, false, false, true, true, true]);
    assert!(all.contains(&Item::Game(record("a1"))));
}

/// Sends classic with these texts in force and in the editor, and gives the name that it arrives under.
fn send(playing: [&str; 2], shown: [&str; 2], to: &Home) -> GameId {
    let sent = Handout::new(record("a1"), playing.map(Into::into), shown.map(|text| Some(text.into())), &to.library());
    let arrived = Handout::from_json(&to_json(&sent).unwrap()).unwrap();
    GameId::Named(arrived.receive(&to.library(), &to.path("data")).unwrap().record.game)
}

#[test]
fn a_link_brings_comments_and_unsaved_text_and_touches_none_of_the_visitors() {
    let (home, plain) = (Home::new(), [shipped("win.pl"), shipped(MINIMAX)]);
    let commented = classic_and("% Mine.");
    draft::offer(&text("win.pl", "% the visitor's"), &home.library(), &home.path("data")).unwrap();
    for _ in 0..2 {
        assert_eq!(send(plain, plain, &home), GameId::classic());
        assert_eq!(send([&commented, plain[1]], [&commented, plain[1]], &home).name(), "classic-2");
        assert_eq!(send(plain, ["win(", plain[1]], &home).name(), "classic-3");
        assert_eq!(send(plain, [plain[0], "best_move("], &home).name(), "classic-4");
    }
    assert_eq!([home.read("games/classic-2.pl"), home.read("games/classic-3.pl")], [&commented, plain[0]]);
    let mut unsaved = gather(&home).unsaved;
    unsaved.sort_by_key(|text| text.file.clone());
    assert_eq!(
        unsaved,
        [
            text("cpus/classic-4.pl", "best_move("),
            text("games/classic-3.pl", "win("),
            text("win.pl", "% the visitor's")
        ]
    );
}

#[test]
fn a_links_cpu_plays_its_own_game_and_no_other() {
    let (home, plain) = (Home::new(), [shipped("win.pl"), shipped(MINIMAX)]);
    let with_cpu = [plain[0], "best_move(Position, _, Move) :- successor(Position, Move, _)."];
    home.write("win.pl", classic_and(CORNERS));
    let [first, second] = [with_cpu, plain].map(|texts| send(texts, texts, &home));
    let cpus = [&first, &second, &GameId::classic()].map(|game| home.library().cpu_source(game).unwrap().text);
    assert_eq!(cpus, [with_cpu[1], plain[1], plain[1]]);
    let reply = |game: &GameId| home.run(&["move", "a1", "--game", &game.name()], "").out;
    assert_eq!([reply(&first), reply(&second)], ["a3\n", "b2\n"]);
}
