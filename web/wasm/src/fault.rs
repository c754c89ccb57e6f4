//! The library's errors and warnings in the page's terms.

use candycorn::{Advice, Setting};
use wasm_bindgen::{JsError, JsValue};

/// A message for the user.
pub struct Fault(pub String);

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(text: &str) -> Self {
        Self(sentence(text))
    }
}

impl From<candycorn::Error> for Fault {
    fn from(error: candycorn::Error) -> Self {
        let hint = error.advice().map(|advice| format!(" {}", worded(advice))).unwrap_or_default();
        Self(sentence(&error.to_string()) + &hint)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(_: serde_json::Error) -> Self {
        Self::new("this is not a maze that the page can use")
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        JsError::new(&fault.0).into()
    }
}

/// The library's advice. The controls that act on it stand beside it, but for those of the ends.
pub fn worded(advice: &Advice) -> String {
    let pointer = advice.settings().find_map(|setting| match setting {
        (Setting::Start | Setting::Exit, _) => Some(" The Edit tab moves the ends.".to_owned()),
        (Setting::Wall, Some(wall)) => Some(sentence(&format!(" Try reading {wall} as wall"))),
        _ => None,
    });
    sentence(advice.plain_text()) + &pointer.unwrap_or_default()
}

pub fn sentence(text: &str) -> String {
    let text = candycorn::printable(text);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
