//! Rules that are taking long, for the page to show and to stop. `web/site/pool.js` keeps their time.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// A place and milliseconds, as JSON.
    fn slowRule() -> Option<String>;
    fn stopSlowRules();
}

/// The place of the rule that has been slow for longest, and for how long.
pub fn longest() -> Option<(String, Duration)> {
    let (place, milliseconds): (String, f64) = serde_json::from_str(&slowRule()?).ok()?;
    Some((place, Duration::from_millis(milliseconds as u64)))
}

/// Makes each rule that is slow now end with an error.
pub fn stop() {
    stopSlowRules();
}
