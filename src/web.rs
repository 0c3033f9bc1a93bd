//! What `web/site/` calls: on the page to open the window, and in a Web Worker to do a task.

use std::any::type_name;
use std::process::ExitCode;

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arena::study;
use crate::game::Cancel;
use crate::platform::browser::{self, host};
use crate::platform::once::crossing::{hear, news};
use crate::platform::{Task, files};
use crate::players::cpu::portable;
use crate::players::puzzles::FindPuzzles;
use crate::players::requests::{Ask, FirstChoices, GrowTree, Hint, Line, Query, Rate, TakeSide, TakeTurn, Why};
use crate::players::review::Review;
use crate::rules::{BuiltIn, EMBEDDED, Library};
use crate::table::Load;
use crate::ui::{self, Launch};
use crate::workshop::{check, shelf, training, trial, verdict};

pub fn prepare(built_in: BuiltIn) -> ExitCode {
    _ = EMBEDDED.set(built_in);
    fastrand::seed(host::random().to_bits());
    ExitCode::SUCCESS
}

/// `link` is what follows `#share=` in the page's address.
#[wasm_bindgen]
pub async fn open(canvas: JsValue, language: String, link: Option<String>) -> Result<(), JsValue> {
    let launch = Launch {
        library: Library::discover(None, EMBEDDED.get().copied().unwrap_or_default()),
        data_folder: files::data_folder().unwrap_or_default(),
        game: None,
        file: None,
        level: None,
        time_ms: None,
        search: None,
        seed: fastrand::u64(..),
        system_language: Some(language),
    };
    ui::run(canvas, launch, link).await
}

#[wasm_bindgen]
pub fn wake() {
    browser::wake();
}

#[wasm_bindgen]
pub fn rules_changed() {
    browser::rules_changed();
}

fn answer<T: Task>(kind: &str, task: &str) -> Option<String> {
    let (found, task): (_, T) = (kind == type_name::<T>()).then(|| serde_json::from_str(task).ok())??;
    hear(found);
    let answer = task.run(&Cancel::default());
    serde_json::to_string(&(news(), answer)).ok()
}

/// Both are JSON. The page cancels a task by ending the worker.
#[wasm_bindgen]
pub fn perform(kind: &str, task: &str) -> String {
    portable::IS_WORKER.set(true);
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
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
