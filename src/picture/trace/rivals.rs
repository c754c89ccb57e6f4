//! Proposing the rival readings of a picture, and keeping the best.
//!
//! Each begins with some points for how unusual it is. They are tried from the most usual, for as
//! long as one could still come close to the best so far.

use super::drawing::Drawing;
use super::ink::{Ink, LEVELS, Omit};
use super::oddness::PART;
use super::reduced::Reduced;
use super::region::Region;
use super::shading::{Paper, Shading};
use super::tracing::{LEAST_PITCH, Outcome, Tracing};
use crate::maze::BitGrid;
use crate::message::Result;
use crate::picture::given::{Given, Tone};
use crate::picture::palette::{Palette, Rgb, distance};

/// A rival that is fewer than this many points behind the best is close to it.
const CLOSE: f32 = 0.75;
/// The search stops when it has gone over so many pixels, so that a picture of no maze is soon refused.
const MOST_WORK: usize = 60_000_000;

/// The best tracings so far, best first. The others are close to it.
#[derive(Default)]
pub(super) struct Rivals(pub Vec<Tracing>);

/// A way to tell ink from floor. `source` is an index of the list of papers.
struct Proposal {
    source: usize,
    are_strokes_floor: bool,
    level: usize,
    omit: Omit,
    points: f32,
}

/// Each paper to try, with the points for taking its strokes as walls, and as floor.
fn papers(picture: &Reduced, palette: Palette, given: Given<'_>) -> Vec<(Paper, [f32; 2])> {
    let never = f32::INFINITY;
    let named = |tone: Option<Tone>| Some(Paper::Flat(picture.main_colour_like(tone?.colour()?)));
    let mut papers = Vec::from_iter(named(given.floor).map(|paper| (paper, [-1.0, never])));
    papers.extend(named(given.wall).map(|paper| (paper, [never, -1.0])));
    papers.extend([(Paper::Lighter, [0.0, 2.5]), (Paper::Darker, [0.75, 0.75])]);
    // The colour under a given end is likely to be the floor's, unless it is a mark's.
    let under_ends = given.places().take(2).map(|place| place.position()).map(|pixel| {
        (
            picture.colour([pixel.col(), pixel.row()].map(|at| at as f32 / picture.scale as f32)),
            1.25,
        )
    });
    let mut floors: Vec<(Rgb, f32)> = Vec::new();
    let usual = [([255.0; 3], 0.75), (palette.floor, 1.0)];
    for (colour, points) in usual.into_iter().chain(under_ends).chain([(palette.wall, 2.0)]) {
        let colour = picture.main_colour_like(colour);
        if floors.iter().all(|&(known, _)| distance(known, colour) > 40.0) {
            floors.push((colour, points));
        }
    }
    papers.extend(floors.into_iter().map(|(floor, points)| (Paper::Flat(floor), [points, never])));
    papers
}

fn proposals(papers: &[(Paper, [f32; 2])]) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (source, &(_, points)) in papers.iter().enumerate() {
        for (are_strokes_floor, points) in [false, true].into_iter().zip(points) {
            let omissions = [
                (Omit::Nothing, 0.0),
                (Omit::Paint, 0.3),
                (Omit::Surroundings, 0.5),
                (Omit::Hairlines, 1.5),
            ];
            for (omit, more) in
                omissions.into_iter().take(if are_strokes_floor { 1 } else { omissions.len() })
            {
                proposals.extend((0..LEVELS.len()).map(|level| {
                    let points = points + more + 0.15 * level.abs_diff(1) as f32;
                    Proposal { source, are_strokes_floor, level, omit, points }
                }));
            }
        }
    }
    proposals.sort_by(|a, b| a.points.total_cmp(&b.points));
    proposals
}

impl Rivals {
    /// Whether a reading with at least these `points` could come close to the best.
    fn has_room_for(&self, points: f32) -> bool {
        // Another reading of the same maze is nearly as small, and has much the same ends.
        let limit = |Tracing { oddness, outcome, .. }: &Tracing| {
            let ends = if *outcome == Outcome::Route { oddness.ends.max(0.0) } else { 0.0 };
            oddness.total() - 0.7 * (oddness.smallness + ends) + CLOSE
        };
        points < self.0.first().map_or(f32::INFINITY, limit)
    }

    fn enter(&mut self, mut tracing: Tracing, points: f32, given: Given<'_>) {
        tracing.oddness.reading = points;
        if !tracing.is_maze(given) {
            return;
        }
        for other in &mut self.0 {
            if other.is_part_of(&tracing) {
                other.oddness.part = PART;
            } else if tracing.is_part_of(other) {
                tracing.oddness.part = PART;
            }
        }
        self.0.push(tracing);
        self.0.sort_by(|a, b| a.oddness.total().total_cmp(&b.oddness.total()));
        let limit = self.0[0].oddness.total() + CLOSE;
        self.0.retain(|tracing| tracing.oddness.total() < limit);
    }

    /// Weighs the readings of a picture at one size.
    pub fn of(picture: &Reduced, palette: Palette, given: Given<'_>) -> Result<Self> {
        let (mut rivals, papers) = (Self::default(), papers(picture, palette, given));
        let mut shadings: Vec<Option<Option<Shading<'_>>>> = papers.iter().map(|_| None).collect();
        let (mut passes, mut tried) =
            ((MOST_WORK / picture.colours.len()).clamp(6, 150), Vec::new());
        for Proposal { source, are_strokes_floor, level, omit, points } in proposals(&papers) {
            // A whole maze that merely lacks its ends is not worth reading in the oddest ways.
            let is_whole = |best: &Tracing| best.oddness.scatter + best.oddness.shape < 0.5;
            let is_odd = rivals
                .0
                .first()
                .is_some_and(|best| is_whole(best) && points >= best.oddness.reading + 2.0);
            let is_tiny = rivals
                .0
                .first()
                .is_some_and(|best| best.pitch < LEAST_PITCH[0] && best.oddness.scatter < 1.0);
            if is_odd || is_tiny || !rivals.has_room_for(points) || passes == 0 {
                break;
            }
            if shadings[source].is_none() {
                shadings[source] = Some(Shading::of(picture, papers[source].0)?);
            }
            let Some(Some(shading)) = &shadings[source] else { continue };
            let ink = Ink { shading, are_strokes_floor, level, omit };
            if !given.allows(ink.colours()[0], ink.colours()[1]) {
                continue;
            }
            // In a clean picture, many proposals come to the same ink.
            let pixels = ink.pixels()?;
            let is_same = |other: &BitGrid| {
                let pairs = pixels.words().iter().zip(other.words());
                100 * pairs.map(|(a, b)| u64::from((a ^ b).count_ones())).sum::<u64>()
                    <= pixels.count()
            };
            if tried.iter().any(is_same) {
                continue;
            }
            tried.push(pixels.try_clone()?);
            let drawing = Drawing::of(ink, pixels)?;
            let regions = drawing.map_or(Ok(0), |it| rivals.weigh_regions(&it, points, given))?;
            passes = passes.saturating_sub(1 + regions);
        }
        Ok(rivals)
    }

    /// Weighs the regions of a drawing, and returns how many there were.
    fn weigh_regions(
        &mut self,
        drawing: &Drawing<'_>,
        points: f32,
        given: Given<'_>,
    ) -> Result<usize> {
        let (mut regions, mut is_walled) = (0, false);
        for group in drawing.groups()? {
            if self.has_room_for(points + group.points)
                && let Some(region) = Region::within(drawing, &group)?
            {
                regions += 1;
                if let Some(tracing) = Tracing::of(drawing, &region, given)? {
                    is_walled |= tracing.openness < 0.25;
                    self.enter(tracing, points + group.points, given);
                }
            }
        }
        // Walking round the outside is allowed only where there is no outer wall.
        let colours = drawing.figures.iter().filter(|figure| figure.hue.is_some()).count();
        if !is_walled && colours + given.places().count() >= 2 && self.has_room_for(points + 1.0) {
            regions += 1;
            let field = Tracing::of(drawing, &Region::whole(drawing)?, given)?;
            let is_pointed_at = |it: &Tracing| it.ends.iter().all(|end| end.clue.is_pointed_at());
            if let Some(field) =
                field.filter(|it| it.outcome != Outcome::NoEnds && is_pointed_at(it))
            {
                self.enter(field, points + 1.0, given);
            }
        }
        Ok(regions)
    }
}
