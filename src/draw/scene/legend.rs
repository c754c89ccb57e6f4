//! The lines of text beneath each panel, and beneath them all.

use super::Scene;
use crate::draw::paint::{Colour, text_width};
use crate::message::{Choice, Result, plural};
use crate::solve::Walk;

/// From the left of a sample to its text, in ems.
pub const SAMPLE_WIDTH: f32 = 2.5;

/// The piece of a route's line, or the patch of a tint, that stands before a caption.
#[derive(Clone, Copy)]
pub enum Sample {
    Route(Walk),
    Tint(Colour),
}

pub struct Caption {
    pub sample: Option<Sample>,
    pub text: String,
}

pub struct Legend {
    pub panels: Vec<Vec<Caption>>,
    /// The lines that are centred beneath all the panels.
    pub footer: Vec<String>,
    /// The widths of the widest caption and of the footer, in ems.
    pub widths: [f32; 2],
}

impl Legend {
    pub fn of(scene: &Scene<'_>, walks: &[&[Walk]]) -> Result<Self> {
        let (mut panels, mut outcomes) = (Vec::new(), outcomes(scene)?.into_iter());
        for (number, walks) in walks.iter().enumerate() {
            let route = |(&walk, text)| Caption { sample: Some(Sample::Route(walk)), text };
            let mut captions = Vec::from_iter(walks.iter().zip(&mut outcomes).map(route));
            if let Some(layer) = scene.layers.get(number) {
                captions.extend(layer.heading.clone().map(|text| Caption { sample: None, text }));
                captions.extend(layer.tints.iter().map(|tint| Caption {
                    sample: Some(Sample::Tint(scene.look.toned(tint.colour))),
                    text: tint.label.clone(),
                }));
            }
            panels.push(captions);
        }

        let (mut footer, layout) = (Vec::new(), scene.layout());
        if let Some(spacing) = scene.look.spacing {
            let [width, height] =
                [layout.width(), layout.height()].map(|it| metres(it as f64 * spacing));
            footer.push(format!("Field: {width} m × {height} m"));
            footer.push(format!("Path to cut: {} m", metres(layout.links() as f64 * spacing)));
        }
        footer.extend(scene.note.clone());

        let width =
            |it: &Caption| text_width(&it.text, 1.0) + it.sample.map_or(0.0, |_| SAMPLE_WIDTH);
        let widths = [
            panels.iter().flatten().map(width).fold(0.0, f32::max),
            footer.iter().map(|text| text_width(text, 1.0)).fold(0.0, f32::max),
        ];
        Ok(Self { panels, footer, widths })
    }

    /// Each of the scene's walks in order, after its panel and the number of its caption there.
    pub fn routes(&self) -> impl Iterator<Item = (usize, usize, Walk)> {
        self.panels.iter().enumerate().flat_map(|(panel, captions)| {
            captions.iter().enumerate().filter_map(move |(number, caption)| match caption.sample {
                Some(Sample::Route(walk)) => Some((panel, number, walk)),
                _ => None,
            })
        })
    }
}

/// Each of the scene's walks, with its count or the news that it never arrives.
pub fn outcomes(scene: &Scene<'_>) -> Result<Vec<String>> {
    if scene.walks.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(maze) = scene.entry.tiled() {
        let outcome = |&walk: &Walk| {
            let (cells, arrives) = maze.route(walk)?;
            Ok(if arrives {
                counted(scene, walk, cells.len() as u64)
            } else {
                format!("{}: never arrives", name(walk))
            })
        };
        return scene.walks.iter().map(outcome).collect();
    }
    let maze = scene.entry.maze()?;
    let (counts, can_move) = (maze.try_solve()?, maze.floor().around(maze.start_square()) != 0);
    let outcome = |&walk: &Walk| {
        let loops = if walk.hand().is_some() && can_move { "loops, " } else { "" };
        let never = || format!("{}: {loops}never arrives", name(walk));
        Ok(maze.count_of(walk, counts)?.map_or_else(never, |count| counted(scene, walk, count)))
    };
    scene.walks.iter().map(outcome).collect()
}

/// Such as "Left hand: 7 cells".
pub fn counted(scene: &Scene<'_>, walk: Walk, count: u64) -> String {
    let noun = scene.layout().unit().name().trim_end_matches('s');
    format!("{}: {}", name(walk), plural(count, noun))
}

fn name(walk: Walk) -> &'static str {
    match walk {
        Walk::Left => "Left hand",
        Walk::Right => "Right hand",
        Walk::Shortest => "Shortest",
        Walk::Seeker => "Seeker",
    }
}

/// To the centimetre, unless the whole is under a metre.
pub fn metres(length: f64) -> String {
    let decimals = if length >= 1.0 { 2 } else { 6 };
    format!("{length:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
