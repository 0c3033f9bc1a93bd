//! Rule files in the forms that editors save.

use crate::support::*;

#[test]
fn every_encoding_and_line_end_gives_the_same_game() {
    let clean = format!("% Autor: Muñoz\n{}", fixture("working/square.pl"));
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect();
    let variants: [(&str, Vec<u8>); 9] = [
        ("clean", clean.clone().into()),
        ("BOM", format!("\u{feff}{clean}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("Latin-1", clean.chars().map(|c| c as u8).collect()),
        ("no final newline", clean.trim_end().into()),
        ("no-break spaces", clean.replace(", ", ",\u{a0}").into()),
    ];
    let home = Home::new();
    for (name, bytes) in variants {
        home.write("win.pl", bytes);
        let run = home.run(&["analyse", "b2 a1 b3 b1 c3 a3 c2"], "");
        assert_eq!((run.out.as_str(), run.err.as_str()), ("oxx/.xx/oo.  X wins\n", ""), "{name}");
    }
}

#[test]
fn what_is_not_utf_8_outside_a_comment_is_refused_at_its_line() {
    let (home, rules) = (Home::new(), "win([P,P,P|_], P).\n");
    let latin_1 = |more: &str| (rules.chars().chain(more.chars()).map(|c| c as u8).collect(), "win.pl:2");
    let utf_16 = (rules.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), "win.pl:1");
    for (bytes, place) in
        ["game_title(es, \"Año\").", "año(1).", "a('ñ').", "a(0'ñ)."].map(latin_1).into_iter().chain([utf_16])
    {
        home.write("win.pl", bytes);
        assert_says(&home.run(&["perft", "1"], "").err, &[place, "save the file as UTF-8"]);
    }
}

#[test]
fn a_line_number_is_right_whatever_the_line_ends() {
    let home = Home::new();
    for end in ["\n", "\r\n", "\r"] {
        home.write("win.pl", fixture("broken/no-full-stop.pl").replace('\n', end));
        assert_says(&home.run(&["perft", "1"], "").err, &["win.pl:2"]);
    }
}

#[test]
fn an_oversized_file_is_refused() {
    let home = Home::new();
    home.write("win.pl", vec![b' '; (1 << 20) + 1]);
    let run = home.run(&["check"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["win.pl", "1 MiB"]);
}
