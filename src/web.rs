//! What `web/site/` calls: on the page to open the window, and in a Web Worker to do a task.

use std::any::type_name;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::ExitCode;

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arena::study;
use crate::game::Cancel;
use crate::platform::browser::{self, host};
use crate::platform::once::crossing::{News, hear, news};
use crate::platform::{Task, files};
use crate::players::Cpu;
use crate::players::cpu::portable;
use crate::players::puzzles::FindPuzzles;
use crate::players::requests::{Ask, FirstChoices, GrowTree, Hint, Line, Query, Rate, TakeSide, TakeTurn, Why};
use crate::players::review::Review;
use crate::rules::{BuiltIn, EMBEDDED, Library};
use crate::table::Load;
use crate::ui::{self, Launch};
use crate::workshop::{check, options, shelf, training, trial, verdict};

pub fn prepare(built_in: BuiltIn) -> ExitCode {
    _ = EMBEDDED.set(built_in);
    fastrand::seed(host::random().to_bits());
    ExitCode::SUCCESS
}

/// Starts loading the game. `link` is what follows `#share=` in the page's address.
#[wasm_bindgen]
pub fn open(language: String, link: Option<String>) {
    report_panics();
    let launch = Launch {
        library: Library::of_page(),
        data_folder: files::data_folder().unwrap_or_default(),
        game: None,
        file: None,
        level: None,
        time_ms: None,
        search: None,
        seed: fastrand::u64(..),
        system_language: Some(language),
    };
    ui::open(launch, link);
}

/// Draws what has been opened, in place of any earlier canvas.
#[wasm_bindgen]
pub async fn show(canvas: JsValue) -> Result<(), JsValue> {
    ui::show(canvas).await
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
}

#[wasm_bindgen]
pub fn wake() {
    browser::wake();
}

#[wasm_bindgen]
pub fn rules_changed() {
    browser::rules_changed();
}

fn read<T: Task>(kind: &str, task: &str) -> Option<(News, T)> {
    (kind == type_name::<T>()).then(|| serde_json::from_str(task).ok())?
}

fn answer<T: Task>(kind: &str, task: &str) -> Option<String> {
    let (found, task) = read::<T>(kind, task)?;
    hear(found);
    let answer = task.run(&Cancel::asking(host::isCancelled));
    serde_json::to_string(&(news(), answer)).ok()
}

/// Before a worker's first task.
#[wasm_bindgen]
pub fn start_worker() {
    portable::IS_WORKER.set(true);
    report_panics();
}

#[wasm_bindgen]
pub fn start_prolog() {
    crate::engine::start_early();
}

/// For a task that loads a game: a hash of all that a new worker's memory depends on afterwards, but for the moves.
#[wasm_bindgen]
pub fn snapshot_key(kind: &str, task: &str) -> Option<String> {
    let ((_, load), mut key) = (read::<Load>(kind, task)?, DefaultHasher::new());
    format!("{:?}", (load.game, load.record.options)).hash(&mut key);
    BTreeMap::from_iter(host::paths().into_iter().map(|path| (path.clone(), host::read(&path)))).hash(&mut key);
    Some(key.finish().to_string())
}

/// Rules that keep values of their own must start afresh at each visit.
#[wasm_bindgen]
pub fn can_snapshot() -> bool {
    let is_shipped = |cpu: &Cpu| {
        cpu.rules().cpu_file().is_none_or(|own| own.source.text == cpu.rules().toolkit().shipped_cpu.source.text)
    };
    portable::known().first().is_some_and(|cpu| !cpu.rules().features().has_memory && is_shipped(cpu))
}

/// After the worker's memory has been replaced by a snapshot.
#[wasm_bindgen]
pub fn resume() {
    fastrand::seed(host::random().to_bits());
    portable::RESTORED.set(portable::known().first().cloned());
}

/// Both are JSON.
#[wasm_bindgen]
pub fn perform(kind: &str, task: &str) -> String {
    let answers = [
        answer::<Load>,
        answer::<Ask<TakeTurn>>,
        answer::<Ask<TakeSide>>,
        answer::<Ask<Hint>>,
        answer::<Ask<Rate>>,
        answer::<Ask<FirstChoices>>,
        answer::<Ask<Line>>,
        answer::<Ask<Review>>,
        answer::<Ask<FindPuzzles>>,
        answer::<Ask<Query>>,
        answer::<Ask<Why>>,
        answer::<Ask<GrowTree>>,
        answer::<check::CheckDrafts>,
        answer::<options::FitOptions>,
        answer::<shelf::TryShelf>,
        answer::<study::Study>,
        answer::<training::Train>,
        answer::<trial::Measure>,
        answer::<trial::Examine>,
        answer::<verdict::Solve>,
    ];
    answers.into_iter().find_map(|answer| answer(kind, task)).unwrap_or_default()
}

/// What the rules in play have written.
#[wasm_bindgen]
pub fn take_output() -> String {
    portable::known().iter().map(|cpu| cpu.engine.take_output()).collect()
}

/// After a task of that kind, does what the CPU's first move would otherwise wait for.
#[wasm_bindgen]
pub fn warm_up(kind: &str) {
    if let Some(cpu) = portable::known().first().filter(|_| kind == type_name::<Load>()) {
        _ = cpu.warm_up(None, &Cancel::default());
    }
}
