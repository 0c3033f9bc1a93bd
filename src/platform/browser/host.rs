//! The functions of the global `host`, which `web/site/page.js` and `worker.js` define.

use wasm_bindgen::prelude::wasm_bindgen;

// On both sides.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn random() -> f64;
    pub fn read(path: &str) -> Option<Vec<u8>>;
    /// The latest last.
    pub fn paths() -> Vec<String>;
    /// The message in hand holds the CPU of that number.
    pub fn mention(cpu: u32);
    pub fn decode(bytes: &[u8], encoding: &str) -> String;
    pub fn crash(last_words: &str);
}

// On the page.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn write(path: &str, content: &[u8]);
    pub fn remove(path: &str);
    /// In milliseconds since 1970.
    pub fn modified(path: &str) -> f64;
    pub fn isKept(path: &str) -> bool;
    /// A frame has ended, so what was typed before it has been written.
    pub fn framed();
    /// The screen's place in the header, and the language's code.
    pub fn showing(screen: usize, language: &str);
    /// The place of the screen that Back or Forward has led to.
    pub fn takeScreen() -> Option<usize>;
    /// True once for each newer build.
    pub fn takeUpdate() -> bool;
    pub fn reload();
    /// `None` until they have been fetched.
    pub fn licences() -> Option<String>;
    pub fn copy(text: &str);
    /// Whether the last text has reached the clipboard, once that is known.
    pub fn takeCopied() -> Option<bool>;
    pub fn claim(path: &str) -> bool;
    pub fn release(path: &str);
    /// Why what is written lasts only as long as the page.
    pub fn storageProblem() -> Option<String>;
    pub fn download(name: &str, content: &[u8]);
    pub fn askForUpload();
    /// The path of a file that has been chosen or dropped.
    pub fn takeUpload() -> Option<String>;
    pub fn askForPaste();
    pub fn takePaste() -> Option<String>;
    pub fn submit(kind: &str, task: &str) -> u32;
    /// Empty if the worker failed.
    pub fn takeReply(job: u32) -> Option<String>;
    pub fn cancel(job: u32);
    pub fn takeOutput() -> String;
    pub fn takeLetters(mailbox: u32) -> Vec<String>;
    pub fn studied() -> Vec<f64>;
    /// The JSON of the study's report so far.
    pub fn studiedSoFar() -> Option<String>;
    pub fn play(samples: &[f32], rate: u32);
    pub fn announce(text: &str);
    /// The page's own, without a fragment.
    pub fn address() -> String;
}

// In a worker.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Has the page watch an order, unless it has had to end a worker over that one. Times are in milliseconds.
    pub fn begin(order: &str, patience: f64, most: f64) -> Option<String>;
    /// `kind` is `allow`, `alive`, `note`, `output`, `event` or `end`.
    pub fn tell(kind: &str, text: &str);
    /// Whether the page no longer wants the task in hand.
    pub fn isCancelled() -> bool;
    pub fn post(mailbox: u32, letter: &str);
    pub fn shippedWeights(game: &str) -> Option<Vec<u8>>;
    pub fn progress(played: f64, planned: f64);
    pub fn reportSoFar(report: &str);
}
