//! The window's words, in the language in force.

use std::cell::Cell;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::engine::{REPEATS, Rules};
use crate::eval::expected_points;
use crate::game::{Level, Mark, Move, Notation, Outcome, Rating, Side, State, Value};
use crate::rules::About;
use crate::workshop::shelf::ShelfEntry;

/// The code, own name and messages of each language. The first is the fallback.
pub const LANGUAGES: [(&str, &str, &str); 3] = [
    ("en", "English", include_str!("../../assets/i18n/en.ftl")),
    ("es", "Español", include_str!("../../assets/i18n/es.ftl")),
    ("vi", "Tiếng Việt", include_str!("../../assets/i18n/vi.ftl")),
];

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
    static BUNDLES: [FluentBundle<FluentResource>; LANGUAGES.len()] = LANGUAGES.map(|(code, _, messages)| {
        let mut bundle = FluentBundle::new(code.parse().into_iter().collect());
        // The marks that isolate right-to-left text have no glyphs.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(messages.into()).unwrap_or_else(|(partial, _)| partial));
        bundle
    });
}

/// The message `$id` of `assets/i18n/`, with any named arguments.
macro_rules! t {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::ui::text::message($id, fluent_bundle::FluentArgs::from_iter::<Vec<(&str, fluent_bundle::FluentValue)>>(vec![
            $((stringify!($name), $value.into())),*
        ]))
    };
}

/// Takes a locale such as `es-MX` or `es_ES.UTF-8`.
pub fn set_language(locale: Option<&str>) {
    let code = locale.and_then(|locale| locale.split(['-', '_', '.']).next());
    CURRENT.set(LANGUAGES.iter().position(|(known, ..)| Some(*known) == code).unwrap_or(0));
}

pub fn language() -> &'static str {
    LANGUAGES[CURRENT.get()].0
}

pub fn message(id: &str, arguments: FluentArgs) -> String {
    BUNDLES.with(|bundles| {
        let bundle = &bundles[CURRENT.get()];
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        pattern.map_or_else(
            || id.into(),
            |pattern| bundle.format_pattern(pattern, Some(&arguments), &mut vec![]).into_owned(),
        )
    })
}

pub fn title(about: &About, name: &str) -> String {
    about.title.get(language()).unwrap_or(name).into()
}

pub fn option_name(about: &About, name: &str) -> String {
    match about.say(name, language()) {
        "swap" => t!("option-swap"),
        "swap2" => "Swap2".into(),
        "side" => t!("option-side"),
        "columns" => t!("option-columns"),
        "rows" => t!("option-rows"),
        "in_a_row" => t!("option-in-a-row"),
        other => other.replace('_', " "),
    }
}

pub fn level(level: Level) -> String {
    match level {
        Level::Easy => t!("level-easy"),
        Level::Medium => t!("level-medium"),
        Level::Hard => t!("level-hard"),
        Level::Max => t!("level-max"),
        Level::Plies(_) => level.to_string(),
    }
}

pub fn value(Rating { value, is_bound }: Rating) -> String {
    match value {
        Value::Win(plies) if is_bound => t!("value-win-within", plies = plies),
        Value::Loss(plies) if is_bound => t!("value-loss-within", plies = plies),
        Value::Win(plies) => t!("value-win", plies = plies),
        Value::Draw => t!("value-draw"),
        Value::Loss(plies) => t!("value-loss", plies = plies),
        Value::Estimate(score) => {
            // Only a proof is certain.
            t!("value-estimate", chance = format!("{:.0}", (100.0 * expected_points(score as f32)).clamp(1.0, 99.0)))
        }
        Value::Unknown => t!("value-unknown"),
    }
}

/// A rule file's text, or the name of one of its moves, pieces or options.
pub fn say(about: &About, key: &str) -> String {
    match about.say(key, language()) {
        said if said != key => said.into(),
        REPEATS => t!("refused-repeats"),
        "pass" => t!("move-pass"),
        "swap" => t!("move-swap"),
        said => said.into(),
    }
}

pub fn side(about: &About, side: Side) -> String {
    about.side(side, language())
}

pub fn played(about: &About, played: Move) -> String {
    if let Move::Named(name) = played { say(about, name.as_str()) } else { about.style.notation.spell(played) }
}

/// A legal move, as the game's players write it.
pub fn played_in(rules: &Rules, state: &State, chosen: Move) -> String {
    if chosen.target().is_some() { rules.layout.style.write(state, chosen) } else { played(&rules.about, chosen) }
}

/// Enough of them to tell a game from others.
pub fn last_moves(notation: &Notation, moves: &[Move]) -> String {
    let skipped = moves.len().saturating_sub(6);
    format!("{}{}", if skipped > 0 { "… " } else { "" }, notation.spell_all(&moves[skipped..]))
}

pub fn result(about: &About, outcome: Outcome) -> String {
    match outcome {
        Outcome::Ongoing => t!("result-none"),
        Outcome::Draw => t!("verdict-draw"),
        Outcome::Won(winner) => t!("status-wins", player = side(about, winner)),
    }
}

/// A side lends its name to a piece that is drawn its own way. An X stays an X, whoever may put it.
pub fn piece(rules: &Rules, mark: Mark) -> String {
    match mark {
        Mark::Empty => t!("cell-empty"),
        Mark::Of(owner) if rules.layout.style.pieces.iter().any(|(piece, _)| *piece == mark) => {
            side(&rules.about, owner)
        }
        Mark::Of(owner) => owner.to_string(),
        Mark::Piece(name) => say(&rules.about, name.as_str()),
    }
}

/// A game from elsewhere may have the title of one that is here already.
pub fn title_on_shelf(shelf: &[ShelfEntry], entry: &ShelfEntry) -> String {
    let title = title(&entry.about, &entry.name);
    let mut earlier = shelf.iter().take_while(|other| other.name != entry.name);
    if earlier.any(|other| other.about.title.get(language()) == Some(&title)) {
        format!("{title} ({})", entry.name)
    } else {
        title
    }
}
