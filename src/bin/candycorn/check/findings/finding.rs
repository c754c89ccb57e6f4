//! A finding states only what was seen, with its numbers, and then what to look at.

#[derive(Clone, serde::Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub text: String,
}

impl Finding {
    /// Whether the fault is in reading or printing, so that no route would help.
    pub fn is_of_format(&self) -> bool {
        !["column", "only-when", "every-input"].contains(&self.name)
    }
}
