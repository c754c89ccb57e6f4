//! A progress bar that appears only on a terminal, and only once the work has lasted.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is over sooner gets no bar.
const DELAY: Duration = Duration::from_millis(400);

/// Erases itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    may_show: bool,
}

impl Progress {
    /// Without a `total`, it shows only how much is done.
    pub fn new(total: Option<u64>, message: &'static str) -> Self {
        let template = match total {
            Some(_) => "{msg} {bar:30} {human_pos}/{human_len}, {elapsed}",
            None => "{msg} {spinner} {human_pos}, {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_message(message);
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        Self { bar, may_show: true }
    }

    /// For a part of some work that has a bar of its own.
    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), may_show: false }
    }

    pub fn advance(&self, amount: u64) {
        if self.may_show && self.bar.is_hidden() && self.bar.elapsed() > DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount);
    }

    pub fn say(&self, message: &'static str) {
        self.bar.set_message(message);
    }

    /// Runs `print` with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
