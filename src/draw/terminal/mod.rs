//! A scene as lines of text: still, or at one moment of the walk.

mod panel;

use super::scene::Scene;
use crate::maze::Square;
use crate::message::{Error, Result, Setting};
use crate::solve::Walk;
use crate::system::memory::or_panic;
use panel::{Glyph, Panel, Style};

/// Between two panels.
const GUTTER: usize = 3;

/// The terminal that a scene is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Screen {
    columns: usize,
    rows: usize,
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

    fn render(self, lines: &[Vec<Glyph>]) -> String {
        let mut text = String::new();
        for line in lines {
            let used = line.iter().rposition(|glyph| glyph.0 != ' ').map_or(0, |last| last + 1);
            for run in line[..used].chunk_by(|a, b| a.1 == b.1) {
                let characters: String = run.iter().map(|glyph| glyph.0).collect();
                match run[0].1.ansi() {
                    Some(code) if self.colour => {
                        text += &format!("\x1b[{code}m{characters}\x1b[0m")
                    }
                    _ => text += &characters,
                }
            }
            text.push('\n');
        }
        text
    }
}

fn styled(text: &str, style: Style) -> Vec<Glyph> {
    text.chars().map(|c| (c, style)).collect()
}

fn width(block: &[Vec<Glyph>]) -> usize {
    block.iter().map(Vec::len).max().unwrap_or(0)
}

/// Blocks of the same height, each padded to `column` characters.
fn side_by_side(blocks: &[Vec<Vec<Glyph>>], column: usize) -> Vec<Vec<Glyph>> {
    let padded = |line: &[Glyph]| {
        let mut line = line[..line.len().min(column)].to_vec();
        line.resize(column + GUTTER, (' ', Style::Plain));
        line
    };
    (0..blocks[0].len())
        .map(|row| blocks.iter().flat_map(|block| padded(&block[row])).collect())
        .collect()
}

impl Scene<'_> {
    /// The scene as text. Panels stand side by side if the screen is wide enough, else stacked.
    ///
    /// ```
    /// use candycorn::draw::{Scene, Screen, Walk};
    ///
    /// let entry = "#####\nS...E\n#####".parse::<candycorn::Maze>()?.into();
    /// let text = Scene::new(&entry).routes(&[Walk::Left]).to_text(Screen::new(80, 24))?;
    /// assert_eq!(text, "Left hand: 5 squares\n██████████\nS → → → E\n██████████\n");
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one panel is larger than the screen.
    pub fn to_text(&self, screen: Screen) -> Result<String> {
        self.check_text_size(screen.columns, screen.rows)?;
        let mut labels = self.labels()?.into_iter();
        let block = |walks: &[Walk]| {
            let (mut panel, mut lines) = (Panel::new(self.entry, walks.len() > 1), Vec::new());
            for (&walk, label) in walks.iter().zip(&mut labels) {
                panel.trace(walk, self.entry.maze()?.route(walk)?.squares());
                lines.push(styled(&format!("{}{label}", panel.key(walk)), Style::Walk(walk)));
            }
            lines.extend(panel.lines());
            Ok(lines)
        };
        let blocks: Vec<_> = self.panels().into_iter().map(block).collect::<Result<_>>()?;
        let column = blocks.iter().map(|block| width(block)).max().unwrap_or(0);
        let mut lines: Vec<_> =
            self.title.iter().map(|title| styled(title, Style::Title)).collect();
        if blocks.len() * (column + GUTTER) - GUTTER <= screen.columns {
            lines.extend(side_by_side(&blocks, column));
        } else {
            lines.extend(blocks.join(&Vec::new()));
        }
        Ok(screen.render(&lines))
    }

    /// The greatest number of positions on any of the scene's routes.
    ///
    /// # Panics
    ///
    /// If memory runs out, which it does not for a maze that [`Scene::frame`] takes.
    pub fn steps(&self) -> usize {
        let Ok(maze) = self.entry.maze() else { return 0 };
        let steps = self.walks.iter().map(|&walk| or_panic(maze.route(walk)).count());
        steps.max().unwrap_or(0)
    }

    /// The scene when each walker has visited `step` positions, from 1 to [`Scene::steps`], with
    /// their headings and counts. It fits the screen: panels that do not fit side by side become
    /// one, and if that is too large as well, each follows its walker.
    ///
    /// # Errors
    ///
    /// If the maze is over 257 squares a side.
    pub fn frame(&self, step: usize, screen: Screen) -> Result<String> {
        const LONGEST_SIDE: usize = 257;
        self.check_text_size(2 * LONGEST_SIDE, LONGEST_SIDE)?;
        let (panels, layout) = (self.panels(), self.layout());
        let column = ((screen.columns + GUTTER) / panels.len()).saturating_sub(GUTTER);
        let mut lines: Vec<_> =
            self.title.iter().map(|title| styled(title, Style::Title)).collect();
        let (wide, high) = Panel::size(layout);
        let has_room_for_one =
            wide <= screen.columns && lines.len() + self.walks.len() + high <= screen.rows;
        if panels.len() > 1 && !self.walks.is_empty() && wide > column && has_room_for_one {
            return self.clone().overlay().frame(step, screen);
        }
        // A walker's count and its state take a line each, or share one in an overlay.
        let captions = if panels[0].len() == 1 { 2 } else { panels[0].len() };
        let height = screen.rows.saturating_sub(lines.len() + captions);
        let block = |walks: &[Walk]| {
            let (mut panel, mut lines, mut focus) =
                (Panel::new(self.entry, walks.len() > 1), Vec::new(), None);
            for (&walk, maze) in walks.iter().zip(self.entry.maze().iter().cycle()) {
                let (mut route, mut count, mut walked) =
                    (maze.route(walk)?.squares().peekable(), 0, Vec::new());
                // The door after the last cell is part of the step onto that cell.
                while let Some(square) = route
                    .next_if(|&next| count < step || !layout.counts(next) && layout.on_border(next))
                {
                    count += usize::from(layout.counts(square));
                    walked.push(square);
                }
                let heading =
                    walked.windows(2).last().map_or(maze.heading(), |pair| pair[0].toward(pair[1]));
                let here = walked.last().copied();
                let state = match (route.peek(), here) {
                    (None, Some(end)) if maze.is_exit(end) => "arrived".to_owned(),
                    (None, _) => "never arrives".to_owned(),
                    (Some(_), _) => format!("facing {heading}"),
                };
                panel.trace(walk, walked.into_iter());
                panel.walkers.extend(here.map(|square| (square, walk, heading)));
                focus = focus
                    .or(here.filter(|_| route.peek().is_some() || walks.last() == Some(&walk)));
                lines.push(styled(
                    &format!(
                        "{}{}: {}",
                        panel.key(walk),
                        walk.caption(),
                        self.amount(count as u64)
                    ),
                    Style::Walk(walk),
                ));
                match lines.last_mut() {
                    Some(line) if walks.len() > 1 => {
                        line.extend(styled(&format!(", {state}"), Style::Plain))
                    }
                    _ => lines.push(styled(&state, Style::Plain)),
                }
            }
            lines.extend(window(panel.lines(), focus.unwrap_or(Square::new(0, 0)), column, height));
            Ok(lines)
        };
        let blocks: Vec<_> = panels.iter().map(|walks| block(walks)).collect::<Result<_>>()?;
        let wanted =
            if panels.len() == 1 { column } else { wide.max("Right hand: 1000 squares".len() + 6) };
        lines.extend(side_by_side(&blocks, column.min(wanted)));
        lines.truncate(screen.rows);
        for line in &mut lines {
            line.truncate(screen.columns);
        }
        Ok(screen.render(&lines))
    }

    fn check_text_size(&self, columns: usize, rows: usize) -> Result<()> {
        let (width, height) = Panel::size(self.layout());
        if width > columns || height > rows {
            let message =
                format!("too large for the terminal: it needs {width} columns and {height} rows");
            return Err(
                Error::limit(message).see("draw it as a PNG, SVG or PDF", &[Setting::Output])
            );
        }
        Ok(())
    }
}

/// The part of a panel around `focus`.
fn window(lines: Vec<Vec<Glyph>>, focus: Square, columns: usize, rows: usize) -> Vec<Vec<Glyph>> {
    let first = |at: usize, shown: usize, all: usize| {
        at.saturating_sub(shown / 2).min(all.saturating_sub(shown))
    };
    let (top, left) =
        (first(focus.row, rows, lines.len()), first(2 * focus.col, columns, width(&lines)));
    lines
        .into_iter()
        .skip(top)
        .take(rows)
        .map(|line| line.into_iter().skip(left).take(columns).collect())
        .collect()
}
