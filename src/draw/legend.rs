//! The lines of text beneath each panel, and beneath them all.

use super::canvas::{Colour, text_width};
use super::scene::Scene;
use crate::message::Result;
use crate::solve::Walk;

/// From the left of a key to its text, in ems.
pub(super) const KEY_WIDTH: f32 = 2.5;

/// What stands before a line's text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Route(Walk),
    Swatch(Colour),
}

pub(super) struct Line {
    pub key: Option<Key>,
    pub text: String,
}

pub(super) struct Legend {
    pub panels: Vec<Vec<Line>>,
    /// Centred beneath all the panels.
    pub footer: Vec<String>,
    /// The widest line of a panel, and of the footer, in ems.
    pub widths: [f32; 2],
}

impl Legend {
    pub fn of(scene: &Scene<'_>) -> Result<Self> {
        scene.check_look()?;
        let (mut panels, mut labels) = (Vec::new(), scene.labels()?.into_iter());
        for (number, walks) in scene.panels().into_iter().enumerate() {
            let routes = walks
                .iter()
                .zip(&mut labels)
                .map(|(&walk, text)| Line { key: Some(Key::Route(walk)), text });
            let mut lines: Vec<Line> = routes.collect();
            if let Some(layer) = scene.layers.get(number) {
                lines.extend(layer.heading.clone().map(|text| Line { key: None, text }));
                for tint in &layer.tints {
                    lines.push(Line {
                        key: Some(Key::Swatch(scene.look.toned(tint.colour))),
                        text: tint.label.clone(),
                    });
                }
            }
            panels.push(lines);
        }

        let mut footer = Vec::new();
        if let Some(spacing) = scene.look.spacing {
            let layout = scene.layout();
            let [width, height] =
                [layout.width(), layout.height()].map(|side| metres(side as f64 * spacing));
            footer.push(format!("Field: {width} m × {height} m"));
            footer.push(format!("Path to cut: {} m", metres(layout.links() as f64 * spacing)));
        }
        footer.extend(scene.note.clone());

        let width = |line: &Line| text_width(&line.text, 1.0) + line.key.map_or(0.0, |_| KEY_WIDTH);
        let widths = [
            panels.iter().flatten().map(width).fold(0.0, f32::max),
            footer.iter().map(|text| text_width(text, 1.0)).fold(0.0, f32::max),
        ];
        Ok(Self { panels, footer, widths })
    }
}

/// To the centimetre, unless the whole is under a metre.
pub(super) fn metres(length: f64) -> String {
    let decimals = if length >= 1.0 { 2 } else { 6 };
    format!("{length:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
