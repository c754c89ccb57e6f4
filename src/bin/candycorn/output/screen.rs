//! Drawing on standard output.

use std::io::{self, IsTerminal};

use candycorn::draw::{Scene, Screen};

/// A terminal scrolls, so only a drawing far taller than one is too large.
const TALLEST: usize = 130;
const USUAL_COLUMNS: usize = 80;
/// A pipe has no width, so there a drawing may be wider than usual.
const WIDEST_IN_A_PIPE: usize = 200;

/// Whether standard output wants colour, by `NO_COLOR` and its like.
pub fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

fn columns() -> Option<usize> {
    if io::stdout().is_terminal()
        && let Ok((columns @ 1.., _)) = crossterm::terminal::size()
    {
        return Some(columns.into());
    }
    std::env::var("COLUMNS").ok()?.parse().ok()
}

pub fn text(scene: &Scene<'_>) -> candycorn::Result<String> {
    let draw = |columns| scene.to_text(Screen::new(columns, TALLEST).colour(wants_colour()));
    match columns() {
        Some(columns) => draw(columns),
        None => draw(USUAL_COLUMNS).or_else(|_| draw(WIDEST_IN_A_PIPE)),
    }
}
