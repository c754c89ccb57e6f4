//! A finding states only what was seen, with its numbers, and then what to look at.

#[derive(Clone, serde::Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub text: String,
    /// Whether it says what is wrong, rather than only when or where.
    #[serde(skip)]
    pub is_cause: bool,
}

impl Finding {
    pub fn cause(name: &'static str, text: impl Into<String>) -> Self {
        Self { name, text: text.into(), is_cause: true }
    }
}

/// Something that was seen, and a guess at where its cause lies.
pub struct Clue {
    pub name: &'static str,
    pub seen: String,
    /// It begins with the space or the newline that parts it from `seen`.
    pub guess: String,
}

impl Clue {
    /// Once the cause `is_known`, the guess could only lead away from it.
    pub fn into_finding(self, is_known: bool) -> Finding {
        let text = if is_known { self.seen } else { self.seen + self.guess.trim_end() };
        Finding { name: self.name, text, is_cause: false }
    }
}
