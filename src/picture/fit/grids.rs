//! Trying each kind of grid on a picture's ink, until one explains it.

use std::ops::Range;

use num_integer::gcd;

use super::axis::{self, Axis, LEAST_SIGNIFICANT_SQUARES, Walls, pairs};
use super::bounds::Bounds;
use super::crop::Crop;
use super::edges::{self, Edges};
use super::ink::InkMap;
use super::{blobs, sample, signs, tiles};
use crate::maze::{Gaps, Layout, Square, Unit};
use crate::message::{Advice, Error, Result, Setting};
use crate::picture::given::Given;
use crate::picture::hue::Hue;
use crate::picture::palette::Palette;
use blobs::Blob;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GridKind {
    Thin,
    Blocks,
    /// Blocks round an open room, with no corridor or door to show their size.
    Room,
    /// Blocks with lines between them.
    Tiles,
    /// Blocks that fill the picture, with no outer wall.
    Unwalled,
}

pub(super) struct Fit {
    pub kind: GridKind,
    pub palette: Palette,
    pub layout: Layout,
    pub axes: [Axis; 2],
    pub bounds: Bounds,
    /// Whether the bounds are those of the whole picture.
    pub fills: bool,
    /// Whether there is ink outside the bounds, such as a caption or an arrow.
    pub has_ink_beside: bool,
    pub blobs: Vec<Blob>,
    /// Whether paint of every colour was read as floor.
    pub is_paint_floor: bool,
    pub crop: Option<Crop>,
}

type FoundGrid = Option<(GridKind, Layout, [Axis; 2])>;
type ThinPair<'a> = [&'a (Axis, Walls); 2];

/// Looks for a grid within one rectangle of the picture.
struct GridFinder<'a> {
    ink: &'a InkMap,
    bounds: Bounds,
    given: Given<'a>,
    edges: [Edges; 2],
    blobs: &'a [Blob],
}

impl Fit {
    pub fn of(ink: &mut InkMap, given: Given<'_>) -> Result<Option<Self>> {
        /// The tip of a pointed outline may be one cell wide, so its edge may be this light.
        const TIP: f64 = 0.1;
        let (whole, largest) = (Bounds::whole(&ink.inked), Bounds::of_largest(&ink.inked));
        let walled = largest.clone().and_then(|bounds| bounds.trimmed(&ink.inked));
        let mut candidates = walled.iter().chain(&largest).cloned();
        let Some(mut bounds) = candidates.next().or_else(|| Bounds::around(&ink.inked)) else {
            return Ok(None);
        };
        ink.sharpen(&bounds.xs, &bounds.ys);
        let (ink, blobs) = (&*ink, blobs::find(&ink.paint)?);
        let finder = |bounds: &Bounds, outer_share: f64| {
            let edges = edges::edges(ink, bounds).map(|edges| Edges { outer_share, ..edges });
            GridFinder { ink, bounds: bounds.clone(), edges, blobs: &blobs, given }
        };

        let mut found = if walled.as_ref() == Some(&whole) { None } else { unwalled(ink, &blobs)? };
        if found.is_some() {
            bounds = whole.clone();
        } else if walled.is_some() {
            found = finder(&bounds, 1.0).walled()?;
        } else if ink.is_sharp() {
            // Light lines between tiles cut up the outer wall, so that it is not found.
            bounds = Bounds::around(&ink.inked).unwrap_or(bounds);
            found = finder(&bounds, 1.0).tiles()?;
        }
        if let Some(largest) = largest.filter(|it| found.is_none() && it.may_be_outline(&ink.inked))
        {
            found = finder(&largest, TIP).walled().unwrap_or(None);
            found = found.filter(|(_, layout, _)| layout.outside().is_some());
            bounds = largest;
        }
        let Some((kind, layout, axes)) = found else { return Ok(None) };
        let (fills, is_paint_floor) = (bounds == whole, !ink.has_dark_paint);
        let has_ink_beside = Bounds::around(&ink.inked).as_ref() != Some(&bounds);
        Ok(Some(Self {
            kind,
            palette: ink.palette,
            layout,
            axes,
            bounds,
            fills,
            has_ink_beside,
            blobs,
            is_paint_floor,
            crop: None,
        }))
    }

    pub fn gaps(&self) -> usize {
        Gaps::of(&self.layout).iter().count()
    }

    pub fn is_marked(&self) -> bool {
        blobs::has_both_ends(&self.blobs, self.axes.each_ref())
    }

    /// The warning for what this kind of fit had to assume, if anything.
    pub fn warning(&self) -> Option<Advice> {
        let size = self.axes[0].pitch;
        match self.kind {
            GridKind::Room => Some(Advice::new(format!(
                "read the picture as squares that are {size:.0} px wide, though no corridor or door shows that size"
            )).see(&[Setting::OnPicture])),
            GridKind::Unwalled => Some(Advice::new(
                "found no outer wall, so took the whole picture as the maze, in squares of its marks' size",
            )),
            GridKind::Thin | GridKind::Blocks | GridKind::Tiles => None,
        }
    }
}

/// Fits blocks that run into the picture's edge. Their size is taken from a green and a red square.
fn unwalled(ink: &InkMap, blobs: &[Blob]) -> Result<FoundGrid> {
    /// A mark is a whole block if it covers this share of its box, and its sides match the block's
    /// size by this ratio.
    const WHOLE: f64 = 0.85;
    let largest = |hue| blobs.iter().filter(|it| it.kind.hue == hue).max_by_key(|it| it.area);
    let Some((green, red)) = largest(Hue::Green).zip(largest(Hue::Red)) else { return Ok(None) };
    let size = (green.area as f64).sqrt();
    let is_block = |blob: &Blob| {
        let is_as_long = |side: usize| (WHOLE..1.0 / WHOLE).contains(&(side as f64 / size));
        blob.fill() >= WHOLE && is_as_long(blob.xs.len()) && is_as_long(blob.ys.len())
    };
    let (whole, inked) = (Bounds::whole(&ink.inked), Bounds::around(&ink.inked));
    if !is_block(green) || !is_block(red) || !inked.is_some_and(|inked| inked.shares_side(&whole)) {
        return Ok(None);
    }
    let axis =
        |side: usize| Axis::even(0.0, side as f64, (side as f64 / size).round().max(1.0) as usize);
    let axes = [axis(whole.xs.end), axis(whole.ys.end)];
    Layout::check_size(axes[0].squares(), axes[1].squares(), Unit::Squares)?;
    let floor = sample::blocks(ink, axes.each_ref(), &blobs::squares(blobs, axes.each_ref()))?;
    Ok(floor.map(|floor| (GridKind::Unwalled, Layout::new(floor, Unit::Squares), axes)))
}

impl GridFinder<'_> {
    fn walled(&self) -> Result<FoundGrid> {
        let grids = self.edges.each_ref().map(axis::thin_grids);
        let thin_pairs = pairs(&grids, |(axis, _)| axis, &self.edges);
        let mut found = self.thin(&thin_pairs)?;
        if found.is_none() {
            if let Some(tiles) = self.tiles()? {
                return Ok(Some(tiles));
            }
            found = self.blocks()?.and_then(|(layout, axes)| {
                // Thin walls that were too unclear to read must not pass for blocks.
                let may_be_thin =
                    grids.iter().zip(&axes).any(|(thin, blocks)| signs::may_be_thin(blocks, thin));
                let kind =
                    self.kind_of_blocks(&layout, &axes, &thin_pairs).filter(|_| !may_be_thin);
                Some((kind?, layout, axes))
            });
        }
        Ok(found.filter(|(_, layout, _)| signs::has_outer_wall(layout)))
    }

    fn thin(&self, grids: &[ThinPair<'_>]) -> Result<FoundGrid> {
        let too_small = |message: &str| {
            Error::invalid(message).with_hint("use the picture at its original size")
        };
        for pair in grids {
            let axes = pair.map(|(axis, _)| axis);
            // One cell is an empty room of blocks.
            if axes.iter().all(|axis| axis.squares() == 3)
                || self.edges.iter().zip(axes).any(|(edges, axis)| axis.may_have_lost_line(edges))
            {
                continue;
            }
            let marks = blobs::squares(self.blobs, axes);
            let floor = sample::thin(self.ink, axes, &marks)?;
            let Some(floor) = floor.filter(|floor| !signs::is_subdivided(floor)) else { continue };
            if pair.iter().any(|(_, walls)| *walls == Walls::Doubtful) {
                return Err(too_small(
                    "the walls are so nearly as thick as the corridors that this could be cells or blocks",
                ));
            }
            if sample::marks_hide_walls(self.ink, axes, &marks) {
                return Err(too_small("the cells are so small that the marks blur into the walls"));
            }
            let layout = self.outlined(Layout::new(floor, Unit::Cells), marks)?;
            return Ok(Some((GridKind::Thin, layout, axes.map(Axis::clone))));
        }
        Ok(None)
    }

    /// The layout with its outside, if it has one that no end is in.
    fn outlined(&self, layout: Layout, mut marks: Vec<Square>) -> Result<Layout> {
        marks.extend(self.given.positions().filter_map(|end| layout.square(end)));
        match layout.outlined(&marks)? {
            Some(shaped) if shaped.is_plain_outline()? => Ok(shaped),
            _ => Ok(layout),
        }
    }

    fn tiles(&self) -> Result<FoundGrid> {
        let grids = self.edges.each_ref().map(axis::tile_grids);
        for axes in pairs(&grids, |axis| axis, &self.edges) {
            if let Some(floor) = tiles::sample(self.ink, axes)? {
                let layout = Layout::new(floor, Unit::Squares);
                // With neither, the other colour may as well be the wall.
                let is_sure =
                    signs::has_outer_wall(&layout) || blobs::has_both_ends(self.blobs, axes);
                return Ok(is_sure.then(|| (GridKind::Tiles, layout, axes.map(Axis::clone))));
            }
        }
        Ok(None)
    }

    fn blocks(&self) -> Result<Option<(Layout, [Axis; 2])>> {
        let grids = match self.whole_pixel_blocks() {
            Some(axes) => axes.map(|axis| vec![axis]),
            None => self.edges.each_ref().map(axis::block_grids),
        };
        for axes in pairs(&grids, |axis| axis, &self.edges) {
            Layout::check_size(axes[0].squares(), axes[1].squares(), Unit::Squares)?;
            let marks = blobs::squares(self.blobs, axes);
            if let Some(floor) = sample::blocks(self.ink, axes, &marks)? {
                let layout = self.outlined(Layout::new(floor, Unit::Squares), marks)?;
                return Ok(Some((layout, axes.map(Axis::clone))));
            }
        }
        Ok(None)
    }

    /// The grid of a sharp picture that was scaled by a whole number. The scale is the greatest
    /// common divisor of its edges' places, and is 1 only if the outer wall is one pixel thick.
    fn whole_pixel_blocks(&self) -> Option<[Axis; 2]> {
        if !self.ink.is_sharp() {
            return None;
        }
        let sides = [&self.bounds.xs, &self.bounds.ys];
        let regular = |side: &Range<usize>, pitch: usize| {
            Axis::regular(side.start, [pitch; 2], side.len() / pitch)
        };
        let offsets = self.edges.each_ref().map(Edges::offsets);
        let pitch = offsets.iter().flatten().copied().fold(0, gcd);
        let long_pitch = self.edges.iter().flat_map(Edges::offsets_without_overhang).fold(0, gcd);
        if long_pitch > pitch.max(2) && sides.iter().all(|side| side.len() % long_pitch <= 1) {
            return Some(sides.map(|side| Axis { overhang: 1.0, ..regular(side, long_pitch) }));
        }
        let has_hairline = offsets.iter().any(|offsets| offsets.get(1) == Some(&1));
        (pitch > 1 || has_hairline).then(|| sides.map(|side| regular(side, pitch)))
    }

    /// Decides whether blocks are a maze, since any sharp picture fits a grid of one-pixel blocks.
    fn kind_of_blocks(
        &self,
        layout: &Layout,
        axes: &[Axis; 2],
        thin_pairs: &[ThinPair<'_>],
    ) -> Option<GridKind> {
        /// A thin grid is evident if all but one in so many of its cuts have an edge.
        const CUTS_PER_MISS: usize = 5;
        if let Some(is_labyrinth) = signs::is_labyrinth(layout, axes, &self.edges) {
            return is_labyrinth.then_some(GridKind::Blocks);
        }
        let is_evident = |((axis, _), edges): (&&(Axis, Walls), &Edges)| {
            axis.squares() >= LEAST_SIGNIFICANT_SQUARES
                && CUTS_PER_MISS * axis.unused_cuts(edges) < axis.squares()
        };
        let may_be_thin =
            thin_pairs.iter().any(|pair| pair.iter().zip(&self.edges).all(is_evident));
        if may_be_thin && !self.ink.is_sharp() {
            return None;
        }
        // A door or a mark that is one block wide shows the size of a block in an open room.
        let has_narrow_end = self.blobs.iter().any(|blob| blob.is_one_square(axes.each_ref()))
            || Gaps::of(layout).iter().any(|gap| gap.0.len() == 1);
        if has_narrow_end {
            return Some(GridKind::Blocks);
        }
        self.given.has_both().then_some(GridKind::Room)
    }
}
