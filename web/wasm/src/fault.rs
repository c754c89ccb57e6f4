//! The library's errors and warnings in the page's terms.

use candycorn::{Advice, Setting};
use wasm_bindgen::{JsError, JsValue};

/// A message for the user.
pub struct Fault(String);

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
    fn from(error: serde_json::Error) -> Self {
        Self::new(&format!("this is not a maze that the page can use: {error}"))
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        JsError::new(&fault.0).into()
    }
}

/// The library's advice, with the controls that act on it.
pub fn worded(advice: &Advice) -> String {
    sentence(&advice.worded(|setting, value| {
        let control = match setting {
            Setting::Format => "Format",
            Setting::Start => "Start",
            Setting::Exit => "Exit",
            Setting::Facing => "First heading",
            Setting::Wall => "Wall symbols",
            Setting::Floor => "Floor symbols",
            Setting::MinShortest => "Allow a shorter way out",
            Setting::OnPicture => "Picture",
            Setting::Costs => "the command candycorn route",
            _ => "Routes",
        };
        match value {
            Some(value) => format!("“{control}” with {value}"),
            None => format!("“{control}”"),
        }
    }))
}

pub fn sentence(text: &str) -> String {
    let text = candycorn::printable(text);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
