//! Lines of coloured characters, as text for a terminal.

use crate::message::{Error, Result};
use crate::solve::Walk;

/// What a character shows, which sets its colour.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Plain,
    Title,
    Wall,
    Start,
    Exit,
    Route(Walk),
    Walker(Walk),
}

pub type Character = (char, Meaning);

pub const BLANK: Character = (' ', Meaning::Plain);

pub fn characters(text: &str, meaning: Meaning) -> Vec<Character> {
    text.chars().map(|c| (c, meaning)).collect()
}

impl Meaning {
    /// Mid tones from the 256-colour palette, which show on dark and on light.
    fn ansi(self) -> Option<String> {
        let tone = |walk| match walk {
            Walk::Left => 33,
            Walk::Right => 172,
            Walk::Shortest => 170,
            Walk::Seeker => 36,
        };
        Some(match self {
            Self::Plain => return None,
            Self::Title => "1".into(),
            Self::Wall => "38;5;244".into(),
            Self::Start => "1;32".into(),
            Self::Exit => "1;31".into(),
            Self::Route(walk) => format!("38;5;{}", tone(walk)),
            Self::Walker(walk) => format!("1;7;38;5;{}", tone(walk)),
        })
    }
}

/// The terminal that a scene is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Screen {
    pub(super) columns: usize,
    pub(super) rows: usize,
    colour: bool,
}

impl Screen {
    /// This many columns and rows of characters, without colour.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, colour: false }
    }

    /// Whether to use ANSI colours. Drawings can be read without them.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn render(self, lines: impl Iterator<Item = Vec<Character>>) -> Result<String> {
        let mut text = String::new();
        for line in lines {
            let used = line.iter().rposition(|it| it.0 != ' ').map_or(0, |last| last + 1);
            for run in
                line[..used].chunk_by(|a, b| a.1 == b.1).chain([&[('\n', Meaning::Plain)][..]])
            {
                let mut piece = String::from_iter(run.iter().map(|it| it.0));
                if let Some(code) = self.colour.then(|| run[0].1.ansi()).flatten() {
                    piece = format!("\x1b[{code}m{piece}\x1b[0m");
                }
                text.try_reserve(piece.len()).map_err(|_| Error::out_of_memory())?;
                text += &piece;
            }
        }
        Ok(text)
    }
}
