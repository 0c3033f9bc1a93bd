//! Saved games, the data folder, and drafts.

use std::fs;

use crate::support::draft::Draft;
use crate::support::store::Store;
use crate::support::*;

fn record(moves: &str) -> Record {
    Record { moves: Move::parse_list(moves).unwrap(), ..Record::new(CLASSIC.into(), Options::new(), Seats::AS_X) }
}

#[test]
fn the_files_of_format_1_open_whole() {
    let home = Home::new();
    fs::create_dir(home.path("data")).unwrap();
    for name in ["game-1.json", "settings.json", "scores.json"] {
        fs::write(home.path("data").join(name), fixture(&format!("format-1/{name}"))).unwrap();
    }
    let (_, stored) = Store::open(home.path("data"));
    let game = stored.game.unwrap();
    assert_eq!(to_json(&game).unwrap(), fixture("format-1/game-1.json"));
    assert_eq!(to_json(&stored.settings).unwrap(), fixture("format-1/settings.json"));
    assert_eq!((Move::format_list(&game.moves).as_str(), stored.scores.of(&game)), ("b2 a1 c2", [2, 1, 3]));
    assert_eq!(source("a.pl", "win(a).").fingerprint(), source("b.pl", "% note\nwin( a ).").fingerprint());
}

#[test]
fn damaged_and_newer_files_are_reported_and_left_intact() {
    for (content, why) in
        [("{\"tictaclog\": 1, \"ga", "damaged"), ("{\"tictaclog\": 2}", "newer"), ("[]", "not a tictaclog file")]
    {
        let home = Home::new();
        let names = ["game-1.json", "settings.json", "scores.json"];
        names.iter().for_each(|name| fs::write(home.path(name), content).unwrap());
        let (mut store, mut stored) = Store::open(home.path(""));
        assert_eq!(stored.unreadable.len(), 3);
        stored.unreadable.iter().for_each(|error| assert_says(&format!("{error:#}"), &[why]));
        stored.settings.muted = true;
        stored.scores.count(&record(""), Tally::Draw, None);
        assert!(store.save(&record("b2"), &stored.settings, &mut stored.scores).is_err());
        names.iter().for_each(|name| assert_eq!(fs::read_to_string(home.path(name)).unwrap(), content));
        assert_eq!(read_record(&home.path("game-2.json"), "").unwrap(), record("b2"));
    }
}

#[test]
fn a_wrong_value_in_a_saved_game_is_named_with_its_line() {
    let home = Home::new();
    for (right, wrong, line) in [("\"mnk\"", "null", "line 3"), ("\"cpu\"", "\"robot\"", "line 11")] {
        fs::write(home.path("game.json"), fixture("format-1/game-1.json").replace(right, wrong)).unwrap();
        let error = read_record(&home.path("game.json"), "").unwrap_err();
        assert_says(&format!("{error:#}"), &[wrong.trim_matches('"'), line]);
    }
}

#[test]
fn two_windows_lose_nothing_of_each_other() {
    let home = Home::new();
    let mut windows = [Store::open(home.path("data")), Store::open(home.path("data"))];
    windows[0].1.settings.muted = true;
    windows[1].1.settings.volume = 5;
    for ((store, stored), moves) in windows.iter_mut().zip(["a1", "c3"]) {
        stored.scores.count(&record(""), Tally::First, None);
        store.save(&record(moves), &stored.settings, &mut stored.scores).unwrap();
    }
    assert_eq!(fs::read_to_string(home.path("data/settings.json")).unwrap().matches("tictaclog").count(), 1);
    let (_, third) = Store::open(home.path("data"));
    assert_eq!((third.settings.muted, third.settings.volume, third.scores.of(&record(""))), (true, 5, [2, 0, 0]));
    assert_eq!(
        [1, 2].map(|slot| read_record(&home.path(&format!("data/game-{slot}.json")), "").unwrap()),
        [record("a1"), record("c3")]
    );
}

#[test]
fn the_finished_games_of_windows_that_have_closed_are_all_within_reach() {
    let home = Home::new();
    let games = ["a1", "c3"].map(|moves| Record { counted: Some(Tally::Draw), ..record(moves) });
    for ((mut store, mut stored), game) in [(); 2].map(|()| Store::open(home.path("data"))).into_iter().zip(&games) {
        store.save(game, &stored.settings, &mut stored.scores).unwrap();
    }
    let (mut store, mut stored) = Store::open(home.path("data"));
    let on_table = stored.game.unwrap();
    store.save(&on_table, &stored.settings, &mut stored.scores).unwrap();
    let other = games.into_iter().find(|game| *game != on_table).unwrap();
    let listed: Vec<_> = backups::list(&home.path("data")).map(|backup| backup.unwrap().item).collect();
    assert_eq!(listed, [backups::Item::Game(other)]);
}

#[test]
fn psq_files_are_read_and_written() {
    let home = Home::new();
    let read = |text: &str| {
        fs::write(home.path("game.psq"), text).unwrap();
        read_record(&home.path("game.psq"), "caro")
    };
    let game =
        read("Piskvorky 20x15, 7:7, 0\r\n1,1,40\r\n20,15\r\n3,2,0\r\nfirst.zip\r\nsecond.zip\r\n-1\r\n").unwrap();
    assert_eq!(
        (Move::format_list(&game.moves).as_str(), &game.options["columns"], &game.options["rows"]),
        ("a15 t1 c14", &20.into(), &15.into())
    );
    assert_eq!(read(&psq::write("20x15".parse().unwrap(), &game).unwrap()).unwrap(), game);
    for (text, why) in [
        ("Piskvorky 40x40, 1:1, 0", "1 to 26"),
        ("Piskvorky 9x9,\n10,1,0", "line 2"),
        ("Piskvorky 15x15,\n1,1,0\n7", "line 3: the file is cut off"),
        ("Piskvorky 15x15,\n1,1,0\n7,", "line 3: the file is cut off"),
        ("Piskvorky 15x15,\n1,1,0\n7,1", "line 3: the file is cut off"),
        ("Piskvorky 9x9,\n1,1,0\n2,x,0\n3,3,0", "line 3"),
    ] {
        assert_says(&format!("{:#}", read(text).unwrap_err()), &[why]);
    }
}

fn draft(home: &Home) -> Draft {
    Draft::open("win.pl", home.rules().join("win.pl"), Some("original."), &home.path("data")).unwrap()
}

#[test]
fn neither_side_of_a_conflict_is_lost() {
    for (resolve, kept, backed_up) in
        [(Draft::keep_mine as fn(&mut Draft) -> _, "mine.", "theirs."), (Draft::take_theirs, "theirs.", "mine.")]
    {
        let home = Home::new();
        let mut before_quitting = draft(&home);
        before_quitting.text = "mine.".into();
        before_quitting.keep().unwrap();
        drop(before_quitting);
        home.write("win.pl", "theirs.");
        let mut draft = draft(&home);
        assert!(!draft.save().unwrap());
        assert_eq!((draft.text.as_str(), home.read("win.pl").as_str()), ("mine.", "theirs."));
        assert_eq!(fs::read_to_string(resolve(&mut draft).unwrap()).unwrap(), backed_up);
        assert_eq!((draft.text.as_str(), home.read("win.pl").as_str()), (kept, kept));
    }
}

#[test]
fn two_windows_keep_their_own_drafts_of_one_file() {
    let home = Home::new();
    for (mut draft, text) in [draft(&home), draft(&home)].into_iter().zip(["one.", "two."]) {
        draft.text = text.into();
        draft.keep().unwrap();
    }
    let mut texts = [draft(&home), draft(&home)].map(|draft| draft.text);
    texts.sort();
    assert_eq!(texts, ["one.", "two."]);
}

#[test]
fn a_draft_of_format_1_opens() {
    let home = Home::new();
    let path = home.rules().join("win.pl");
    let key = source("win.pl", &format!("{:?}", path.to_string_lossy())).fingerprint();
    fs::create_dir_all(home.path("data/drafts")).unwrap();
    let kept = serde_json::json!({"tictaclog": 1, "path": path, "base": "original.", "text": "mine."});
    fs::write(home.path(&format!("data/drafts/{key}.json")), kept.to_string()).unwrap();
    assert_eq!(draft(&home).text, "mine.");
}

#[test]
fn a_file_in_another_encoding_is_backed_up_byte_for_byte() {
    let (home, cp1251) = (Home::new(), b"% \xcf\xf0\xe8\xe2\xe5\xf2\na.");
    home.write("win.pl", cp1251);
    let mut draft = draft(&home);
    for _ in 0..2 {
        draft.text += " b.";
        assert!(draft.save().unwrap());
    }
    assert_eq!(fs::read(home.rules().join("win.pl.1.bak")).unwrap(), cp1251);
    assert!(!home.rules().join("win.pl.2.bak").exists());
}

#[test]
fn a_result_counts_once_wherever_a_kill_falls() {
    let home = Home::new();
    let (scores, slot) = (home.path("data/scores.json"), home.path("data/game-1.json"));
    let (mut store, mut stored) = Store::open(home.path("data"));
    // Stops the save between the game and the score.
    fs::create_dir_all(&scores).unwrap();
    stored.scores.count(&record(""), Tally::First, None);
    assert!(store.save(&record("a1"), &stored.settings, &mut stored.scores).is_err());
    drop(store);
    fs::remove_dir(&scores).unwrap();
    let at_the_kill = fs::read(&slot).unwrap();
    // The second time is a kill just after the score.
    for _ in 0..2 {
        fs::write(&slot, &at_the_kill).unwrap();
        let (_, stored) = Store::open(home.path("data"));
        assert_eq!((stored.scores.of(&record("")), stored.game), ([1, 0, 0], Some(record("a1"))));
    }
}

#[test]
fn what_a_killed_writer_left_is_removed_but_not_what_a_live_one_holds() {
    let home = Home::new();
    let [dead, live] = [".tictaclog-partial-dead", ".tictaclog-partial-live"].map(|name| home.path(name));
    fs::write(&dead, "{").unwrap();
    let held = fs::File::create(&live).unwrap();
    held.lock().unwrap();
    Store::open(home.path(""));
    assert_eq!((dead.exists(), live.exists()), (false, true));
}

#[test]
fn a_file_that_is_no_saved_game_or_is_past_a_limit_is_told_what_it_is() {
    let home = Home::new();
    let versioned = |version| fixture("format-1/game-1.json").replacen(": 1,", &format!(": {version},"), 1);
    for (name, text, why) in [
        ("a.json", versioned("1.0"), "given as 1.0, which is not a format's number: write \"tictaclog\": 1"),
        ("a.json", versioned("\"1\""), "given as \"1\""),
        ("a.png", "PNG".into(), "neither a game"),
        ("a.json", " ".repeat(2 << 20), "limit of 1 MiB"),
        ("a.json", to_json(&record(&"a1 ".repeat(20_001))).unwrap(), "the limit is 20000"),
        ("a.psq", format!("Piskvorky 9x9,\n{}", "1,1,0\n".repeat(20_001)), "the limit is 20000"),
    ] {
        fs::write(home.path(name), text).unwrap();
        assert_says(&format!("{:#}", read_record(&home.path(name), "").unwrap_err()), &[why]);
    }
    for name in ["game-1.json", "settings.json", "scores.json"] {
        fs::File::create(home.path(name)).unwrap().set_len(100 << 20).unwrap();
    }
    let unreadable = Store::open(home.path("")).1.unreadable;
    assert_eq!(unreadable.iter().filter(|error| format!("{error:#}").contains("limit of 16 MiB")).count(), 3);
}

#[test]
fn the_shelf_tries_again_only_what_has_changed() {
    let (home, trials) = (Home::new(), shelf::Trials::default());
    let own = |entries: Vec<shelf::ShelfEntry>| entries.into_iter().find(|entry| entry.name == "own").unwrap();
    // Its size is drawn anew by each trial.
    let text = ":- dynamic drawn/2. :- random_between(1, 26, C), random_between(1, 26, R), assertz(drawn(C, R)).
        size(C, R) :- drawn(C, R). win([P,P|_], P) :- fail.";
    home.write("games/own.pl", text);
    let first = own(trials.list(&home.library(), &go()));
    assert!((0..4).any(|_| own(shelf::list_and_try(&home.library(), &go())) != first), "{first:?}");
    home.write("games/other.pl", "win([P,P|_], P).");
    assert_eq!(own(trials.list(&home.library(), &go())), first);
    home.write("games/own.pl", "win(_, _) :- halt.");
    assert!(own(trials.list(&home.library(), &go())).problem.is_some());
}

#[test]
fn creating_editable_files_never_overwrites_an_edit() {
    let home = Home::new();
    home.write("win.pl", "edited.");
    home.library().create_editable_files().unwrap();
    assert_eq!(
        (home.read("win.pl").as_str(), home.read("games/caro.pl").as_str()),
        ("edited.", shipped("games/caro.pl"))
    );
}

#[test]
#[cfg(unix)]
fn a_save_is_noticed_however_the_editor_makes_it() {
    let home = Home::new();
    let (sender, changes) = std::sync::mpsc::channel();
    let folder = home.path("not/there/yet");
    let _watch = Watch::start(vec![folder.clone()], move || _ = sender.send(())).unwrap();
    let noticed = |what: &str| {
        assert!(changes.recv_timeout(std::time::Duration::from_secs(60)).is_ok(), "{what}");
        while changes.recv_timeout(std::time::Duration::from_millis(100)).is_ok() {}
    };
    let (file, elsewhere) = (folder.join("games/a.pl"), home.path("rules/linked.pl"));
    fs::create_dir_all(folder.join("games")).unwrap();
    noticed("a new folder");
    fs::write(&file, "a.").unwrap();
    noticed("a plain write");
    fs::write(&elsewhere, "b.").unwrap();
    fs::rename(&elsewhere, &file).unwrap();
    noticed("a rename");
    fs::remove_file(&file).unwrap();
    fs::write(&elsewhere, "c.").unwrap();
    std::os::unix::fs::symlink(&elsewhere, &file).unwrap();
    noticed("a removal and a link");
    fs::write(&elsewhere, "d.").unwrap();
    noticed("a write through the link");
}
