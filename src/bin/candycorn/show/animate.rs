//! `candycorn show --animate`: the walkers on the alternate screen, under the keyboard's control.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use candycorn::draw::{Scene, Screen};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::interrupt::Interrupt;
use crate::output::screen::wants_colour;

/// Steps a second.
const SPEEDS: [u32; 10] = [1, 2, 4, 8, 16, 32, 64, 128, 512, 2048];
/// The longest wait before a signal is noticed, and the shortest between two frames.
const TICK: Duration = Duration::from_millis(30);

/// Puts the terminal back when dropped, which a panic does too.
struct AlternateScreen;

impl AlternateScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing to restore.
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Player {
    /// From 1 to `steps`, with the part of a step that is under way.
    position: f64,
    steps: usize,
    speed: usize,
    paused: bool,
}

impl Player {
    fn step(&self) -> usize {
        self.position as usize
    }

    fn seek(&mut self, position: f64) {
        self.position = position.clamp(1.0, self.steps.max(1) as f64);
    }

    fn pass(&mut self, time: Duration) {
        if !self.paused {
            self.seek(self.position + time.as_secs_f64() * f64::from(SPEEDS[self.speed]));
            self.paused = self.step() >= self.steps;
        }
    }

    /// Acts on a key, and returns false if it is one that quits.
    fn press(&mut self, key: KeyEvent) -> bool {
        let step = self.position.floor();
        let target = match key.code {
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return false,
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return false;
            }
            KeyCode::Left | KeyCode::Up => Some(step - 1.0),
            KeyCode::Right | KeyCode::Down => Some(step + 1.0),
            KeyCode::Home => Some(1.0),
            KeyCode::End => Some(f64::MAX),
            _ => None,
        };
        if let Some(target) = target {
            self.seek(target);
            self.paused = true;
        }
        match key.code {
            KeyCode::Char(' ') if self.step() >= self.steps => {
                (self.position, self.paused) = (1.0, false)
            }
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-' | '_') => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        true
    }

    fn status(&self) -> String {
        let state = if self.paused { "paused" } else { "playing" };
        let (step, steps, speed) = (self.step(), self.steps, SPEEDS[self.speed]);
        format!("step {step}/{steps}, {speed}/s, {state} | space pause, ←→ step, +- speed, q quit")
    }
}

pub fn play(scene: &Scene<'_>) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "--animate needs a terminal; leave it out for a still drawing"
    );
    scene.frame(1, Screen::new(80, 24))?;
    let interrupt = Interrupt::catch()?;
    let screen = AlternateScreen::enter()?;
    let mut player = Player { position: 1.0, steps: scene.steps()?, speed: 3, paused: false };
    let (mut clock, mut shown) = (Instant::now(), None);
    while !interrupt.has_come() {
        let now = (player.status(), terminal::size()?);
        if shown.as_ref() != Some(&now) {
            draw(scene, &player, now.1)?;
            shown = Some(now);
        }
        let event = event::poll(TICK)?.then(event::read).transpose()?;
        player.pass(std::mem::replace(&mut clock, Instant::now()).elapsed());
        if let Some(Event::Key(key)) = event
            && key.is_press()
            && !player.press(key)
        {
            break;
        }
    }
    drop(screen);
    Ok(interrupt.obey()?)
}

fn draw(scene: &Scene<'_>, player: &Player, size: (u16, u16)) -> Result<()> {
    // A terminal that was never given a size reports none.
    let (columns, rows) = if size.0 == 0 || size.1 == 0 { (80, 24) } else { size };
    let screen = Screen::new(columns.into(), usize::from(rows) - 1).colour(wants_colour());
    let (frame, status, mut out) =
        (scene.frame(player.step(), screen)?, player.status(), Vec::new());
    for (row, line) in (0..).zip(frame.lines().chain([status.as_str()])) {
        queue!(out, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        out.write_all(line.as_bytes())?;
    }
    queue!(out, Clear(ClearType::FromCursorDown))?;
    io::stdout().write_all(&out)?;
    Ok(io::stdout().flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_pause_step_set_the_speed_and_quit() {
        let mut player = Player { position: 1.0, steps: 20, speed: 3, paused: false };
        let mut after = |code: KeyCode, seconds| {
            assert!(player.press(code.into()));
            player.pass(Duration::from_secs(seconds));
            (player.step(), player.paused)
        };
        assert_eq!(after(KeyCode::Char('-'), 1), (5, false));
        assert_eq!(after(KeyCode::Char(' '), 1), (5, true));
        assert_eq!(after(KeyCode::Left, 1), (4, true));
        assert_eq!(after(KeyCode::Right, 1), (5, true));
        assert_eq!(after(KeyCode::Char('+'), 1), (5, true));
        assert_eq!(after(KeyCode::Char(' '), 1), (13, false));
        assert_eq!(after(KeyCode::Null, 9), (20, true));
        assert_eq!(after(KeyCode::Char(' '), 0), (1, false));
        assert!(!player.press(KeyCode::Char('q').into()));
        assert!(!player.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
    }
}
