//! What a task tells before it ends.

use super::work::Portable;

/// Copies share their letters, across threads, or between a page and a Web Worker.
#[cfg(not(web))]
pub struct Mailbox<T>(std::sync::Arc<std::sync::Mutex<Vec<T>>>);

#[cfg(not(web))]
impl<T: Portable> Mailbox<T> {
    pub fn pair() -> [Self; 2] {
        let letters = std::sync::Arc::default();
        [Self(std::sync::Arc::clone(&letters)), Self(letters)]
    }

    pub fn post(&self, letter: T) {
        super::lock(&self.0).push(letter);
    }

    pub fn take(&self) -> Vec<T> {
        std::mem::take(&mut super::lock(&self.0))
    }
}

#[cfg(web)]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(bound = "")]
pub struct Mailbox<T>(u32, std::marker::PhantomData<T>);

#[cfg(web)]
impl<T: Portable> Mailbox<T> {
    pub fn pair() -> [Self; 2] {
        [fastrand::u32(..); 2].map(|number| Self(number, std::marker::PhantomData))
    }

    pub fn post(&self, letter: T) {
        super::browser::host::post(self.0, &serde_json::to_string(&letter).unwrap_or_default());
    }

    pub fn take(&self) -> Vec<T> {
        super::browser::host::takeLetters(self.0)
            .iter()
            .filter_map(|letter| serde_json::from_str(letter).ok())
            .collect()
    }
}
