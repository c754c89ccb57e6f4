//! A scene as lines of text: still, or at one moment of the walk.

mod panel;
pub mod screen;

use crate::draw::scene::{Scene, legend, track::Track};
use crate::maze::Square;
use crate::message::{Error, Result, Setting};
use crate::solve::Walk;
use panel::Panel;
use screen::{BLANK, Character, Meaning, Screen, characters};

/// The columns between two panels.
const GUTTER: usize = 3;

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
    /// If one panel is larger than the screen, or if memory runs out.
    pub fn to_text(&self, screen: Screen) -> Result<String> {
        self.check_text_size(screen.columns, screen.rows)?;
        let (mut panels, mut outcomes) = (Vec::new(), legend::outcomes(self)?.into_iter());
        for walks in self.panels() {
            let mut panel = Panel::new(&self.entry, walks.len() > 1);
            for (&walk, outcome) in walks.iter().zip(&mut outcomes) {
                panel.add(walk, &outcome, self.entry.maze()?.route(walk)?.squares())?;
            }
            panels.push(panel);
        }
        let width = panels.iter().map(Panel::width).max().unwrap_or(0);
        let title = self.title.iter().map(|title| characters(title, Meaning::Title));
        if panels.len() * (width + GUTTER) - GUTTER <= screen.columns {
            return screen.render(title.chain(side_by_side(&panels, width)));
        }
        let stacked = panels.iter().flat_map(|panel| [Vec::new()].into_iter().chain(panel.lines()));
        screen.render(title.chain(stacked.skip(1)))
    }

    /// The greatest number of positions on any of the scene's routes. It fails if memory runs out.
    pub fn steps(&self) -> Result<usize> {
        self.walks
            .iter()
            .try_fold(0, |most, &it| Ok(self.entry.maze()?.route(it)?.count().max(most)))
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
        /// This keeps the panels from moving as their captions grow.
        const LEAST_WIDTH: usize = 30;
        self.check_text_size(2 * LONGEST_SIDE, LONGEST_SIDE)?;
        let ([wide, high], mut groups) = (panel::size(self.layout()), self.panels());
        let share = |panels: usize| screen.columns.saturating_sub((panels - 1) * GUTTER) / panels;
        let rows = screen.rows.saturating_sub(self.title.iter().len());
        if wide > share(groups.len()) && wide <= screen.columns && self.walks.len() + high <= rows {
            groups = vec![&self.walks];
        }
        let room = [share(groups.len()), rows];
        let panels = groups.iter().map(|walks| self.panel_at(step, walks, room));
        let panels = panels.collect::<Result<Vec<_>>>()?;
        let width = if let [only] = &panels[..] { only.width() } else { wide.max(LEAST_WIDTH) };
        let title = self.title.iter().map(|title| characters(title, Meaning::Title));
        let lines = title.chain(side_by_side(&panels, width.min(room[0]))).take(screen.rows);
        screen.render(lines.map(|line| line.into_iter().take(screen.columns).collect()))
    }

    /// A panel of `walks` after `step` positions, cropped around a walker to fit in `room`.
    fn panel_at(&self, step: usize, walks: &[Walk], mut room: [usize; 2]) -> Result<Panel<'_>> {
        let (mut panel, mut focus) = (Panel::new(&self.entry, walks.len() > 1), None);
        for &walk in walks {
            let maze = self.entry.maze()?;
            let track = Track::of(maze, walk)?;
            let (walked, count) = (track.walked(step), step.min(track.count()));
            let [before, here] = [2, 1].map(|back| track.get(walked.wrapping_sub(back)));
            let heading = before.zip(here).map_or(maze.heading(), |(from, to)| from.toward(to));
            let (caption, is_under_way) =
                (legend::counted(self, walk, count as u64), walked < track.len());
            panel.add(walk, &caption, (0..walked).filter_map(|index| track.get(index)))?;
            panel.walkers.extend(here.map(|square| (square, walk, heading)));
            focus = focus.or(here.filter(|_| is_under_way || walks.last() == Some(&walk)));
            let state = match track.arrives {
                _ if is_under_way => &format!("facing {heading}"),
                true => "arrived",
                false => "never arrives",
            };
            // A walker's count and its state take a line each, or share one in an overlay.
            match panel.captions.last_mut().filter(|_| walks.len() > 1) {
                Some(line) => line.extend(characters(&format!(", {state}"), Meaning::Plain)),
                None => panel.captions.push(characters(state, Meaning::Plain)),
            }
        }
        room[1] = room[1].saturating_sub(panel.captions.len());
        let Square { row, col } = focus.unwrap_or(Square::new(0, 0));
        for ((window, at), room) in panel.window.iter_mut().zip([2 * col, row]).zip(room) {
            let shown = room.min(window.end);
            let first = at.saturating_sub(shown / 2).min(window.end - shown);
            *window = first..first + shown;
        }
        Ok(panel)
    }

    fn check_text_size(&self, columns: usize, rows: usize) -> Result<()> {
        if self.entry.tiled().is_some() {
            let error = Error::unsupported("a terminal can show only square cells");
            return Err(error.see("draw it as a PNG, SVG or PDF", &[Setting::Output]));
        }
        let [width, height] = panel::size(self.layout());
        if width > columns || height > rows {
            let message =
                format!("too large for the terminal: it needs {width} columns and {height} rows");
            let hint = "draw it as a PNG, SVG or PDF";
            return Err(Error::limit(message).see(hint, &[Setting::Output]));
        }
        Ok(())
    }
}

/// The lines of panels that stand in a row, each cut or padded to `width`.
fn side_by_side(panels: &[Panel<'_>], width: usize) -> impl Iterator<Item = Vec<Character>> {
    let mut panels = Vec::from_iter(panels.iter().map(Panel::lines));
    std::iter::from_fn(move || {
        let (mut line, mut has_more) = (Vec::new(), false);
        for (index, part) in panels.iter_mut().map(Iterator::next).enumerate() {
            has_more |= part.is_some();
            line.resize(index * (width + GUTTER), BLANK);
            line.extend(part.into_iter().flatten().take(width));
        }
        has_more.then_some(line)
    })
}
