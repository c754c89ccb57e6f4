//! Choosing among the grids, and the two ways round for wall and floor, that explain a picture.

use super::axis::{self, Axis, Edges, Walls};
use super::blobs::{self, Blob};
use super::frame::Frame;
use super::ink::Ink;
use super::palette::Palette;
use super::pixels::Pixels;
use super::sample;
use super::stamp::Stamp;
use crate::error::{Error, Result};
use crate::format::ends::Draft;
use crate::format::excerpts::gcd;
use crate::format::gaps::Gaps;
use crate::format::options::Options;
use crate::format::stream::Source;
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::solve::wave::reachable;

pub(super) fn read(input: &mut Source<'_>, options: &Options) -> Result<Draft> {
    let pixels = Pixels::read(input)?;
    let name = pixels.text("Title").map(str::to_owned);
    if let Some(draft) =
        Stamp::of(&pixels).map(|stamp| stamp.read(&pixels, options)).transpose()?.flatten()
    {
        return Ok(Draft { name, ..draft });
    }
    let palette = Palette::of(&pixels)?.ok_or_else(no_grid)?;
    let fit = match Fit::of(&pixels, palette, options)? {
        Some(dark) if dark.is_beyond_doubt(&pixels) => dark,
        dark => {
            let fit = match (dark, Fit::of(&pixels, palette.swapped(), options)) {
                (Some(dark), Ok(Some(light))) => Fit::likelier(dark, light)?,
                (Some(dark), Err(_)) if matches!(dark.gaps(), 1 | 2) || !dark.fills(&pixels) => {
                    dark
                }
                (dark, light) => dark.or(light?).ok_or_else(no_grid)?,
            };
            if !fit.stands_alone(&pixels)? {
                return Err(no_grid());
            }
            fit
        }
    };
    let mut draft = Draft { name, ..Draft::new(fit.layout) };
    blobs::mark(&mut draft, &fit.blobs, fit.axes.each_ref(), options)?;
    Ok(draft)
}

fn no_grid() -> Error {
    Error::invalid("no rectangular grid explains this picture").with_hint(
        "it must show one upright maze of square cells or blocks inside an outer wall, \
         with nothing in its corridors but green and red marks",
    )
}

struct Fit {
    layout: Layout,
    axes: [Axis; 2],
    frame: Frame,
    blobs: Vec<Blob>,
}

/// The pairs of grids whose pitches could belong together, the coarsest first.
///
/// Squares are square unless the picture was stretched, and a stretch is believed only if every
/// line of both grids shows in the picture.
fn pairs<'a, T>(
    grids: &'a [Vec<T>; 2],
    axis: impl Fn(&T) -> &Axis,
    edges: &[Edges; 2],
) -> Vec<[&'a T; 2]> {
    let all = grids[0].iter().flat_map(|across| grids[1].iter().map(move |down| [across, down]));
    let mut pairs: Vec<[&T; 2]> = all.collect();
    pairs.retain(|pair| {
        let [across, down] = pair.map(&axis);
        let is_plain =
            |axis: &Axis, edges: &Edges| axis.squares() >= 9 && edges.unused_cuts(axis) == 0;
        (across.pitch / down.pitch).ln().abs() < 0.08
            || is_plain(across, &edges[0]) && is_plain(down, &edges[1])
    });
    pairs.sort_by_key(|pair| axis(pair[0]).squares() * axis(pair[1]).squares());
    pairs
}

impl Fit {
    fn of(pixels: &Pixels, palette: Palette, options: &Options) -> Result<Option<Self>> {
        let mut ink = Ink::of(pixels, palette)?;
        let Some(frame) = Frame::find(&ink.inked) else { return Ok(None) };
        ink.sharpen(&frame.xs, &frame.ys);
        let (edges, blobs) = (axis::edges(&ink, &frame), blobs::find(&ink.marks));
        let grids = edges.each_ref().map(Edges::thin_grids);
        let thin_grids = pairs(&grids, |(axis, _)| axis, &edges);
        let found = match Self::thin(&ink, &thin_grids, &edges, &blobs)? {
            None => Self::blocks(&ink, &edges, &blobs, &frame)?.filter(|(layout, axes)| {
                // Thin walls that were too unclear to read must not pass for blocks, either on the
                // same lines or with wide corridors.
                if grids.iter().zip(axes).any(|(thin, blocks)| may_be_thin(blocks, thin)) {
                    return false;
                }
                let is_evident = |((axis, _), edges): (&&(Axis, Walls), &Edges)| {
                    axis.squares() >= 9 && 5 * edges.unused_cuts(axis) < axis.squares()
                };
                let may_be_open = ink.is_sharp()
                    || !thin_grids.iter().any(|pair| pair.iter().zip(&edges).all(is_evident));
                let is_pointed_at = options.start.is_some() && !options.exits.is_empty();
                is_labyrinth(layout, axes, &edges).unwrap_or_else(|| {
                    may_be_open && (is_pointed_at || has_narrow_end(layout, axes, &blobs))
                })
            }),
            thin => thin,
        };
        let has_outer_wall =
            |(layout, _): &(Layout, _)| !Gaps::of(layout).is_mostly_open() && !is_margin(layout);
        Ok(found.filter(has_outer_wall).map(|(layout, axes)| Self { layout, axes, frame, blobs }))
    }

    fn thin(
        ink: &Ink,
        grids: &[[&(Axis, Walls); 2]],
        edges: &[Edges; 2],
        blobs: &[Blob],
    ) -> Result<Option<(Layout, [Axis; 2])>> {
        for pair in grids {
            let axes = pair.map(|(axis, _)| axis);
            // One cell is an empty room of blocks.
            if axes.iter().all(|axis| axis.squares() == 3)
                || edges.iter().zip(axes).any(|(edges, axis)| edges.may_have_lost_line(axis))
            {
                continue;
            }
            let marks = blobs::squares(blobs, axes);
            if let Some(floor) =
                sample::thin(ink, axes, &marks)?.filter(|floor| !is_subdivided(floor))
            {
                if pair.iter().any(|(_, walls)| *walls == Walls::Doubtful) {
                    return Err(Error::invalid("the walls are so nearly as thick as the corridors that this could be cells or blocks")
                        .with_hint("use the picture at its original size"));
                }
                if sample::marks_hide_walls(ink, axes, &marks) {
                    return Err(Error::invalid(
                        "the cells are so small that the marks blur into the walls",
                    )
                    .with_hint("use the picture at its original size"));
                }
                return Ok(Some((Layout::new(floor, Unit::Cells), axes.map(Axis::clone))));
            }
        }
        Ok(None)
    }

    fn blocks(
        ink: &Ink,
        edges: &[Edges; 2],
        blobs: &[Blob],
        frame: &Frame,
    ) -> Result<Option<(Layout, [Axis; 2])>> {
        let mut grids = [Vec::new(), Vec::new()];
        if ink.is_sharp() {
            // Scaled by a whole number, if the edges share one or an outer wall is a pixel thick.
            let offsets = edges.each_ref().map(Edges::offsets);
            let pitch = offsets.iter().flatten().fold(0, |pitch, &offset| gcd(offset, pitch));
            let long_pitch = edges
                .iter()
                .flat_map(Edges::offsets_without_overhang)
                .fold(0, |pitch, offset| gcd(offset, pitch));
            if long_pitch > pitch.max(2)
                && [&frame.xs, &frame.ys].iter().all(|range| range.len() % long_pitch <= 1)
            {
                let regular = |range: &std::ops::Range<usize>| {
                    Axis::regular(range.start, [long_pitch; 2], range.len() / long_pitch)
                };
                grids = [&frame.xs, &frame.ys]
                    .map(|range| vec![Axis { overhang: 1.0, ..regular(range) }]);
            } else if pitch > 1 || offsets.iter().any(|offsets| offsets.get(1) == Some(&1)) {
                grids = [&frame.xs, &frame.ys]
                    .map(|range| vec![Axis::regular(range.start, [pitch; 2], range.len() / pitch)]);
            }
        }
        if grids[0].is_empty() {
            grids = edges.each_ref().map(Edges::block_grids);
        }
        for axes in pairs(&grids, |axis| axis, edges) {
            Layout::check_size(axes[0].squares(), axes[1].squares(), Unit::Squares)?;
            if let Some(floor) = sample::blocks(ink, axes, &blobs::squares(blobs, axes))? {
                return Ok(Some((Layout::new(floor, Unit::Squares), axes.map(Axis::clone))));
            }
        }
        Ok(None)
    }

    fn gaps(&self) -> usize {
        Gaps::of(&self.layout).iter().count()
    }

    /// Whether the walls are too thin to be the corridors of a maze in the other colour.
    fn is_plainly_thin(&self) -> bool {
        let is_roomy = |axis: &Axis| {
            axis.cuts
                .windows(2)
                .skip(1)
                .step_by(2)
                .any(|cell| cell[1] - cell[0] >= 0.65 * axis.pitch)
        };
        self.layout.unit() == Unit::Cells && self.axes.iter().all(is_roomy)
    }

    fn fills(&self, pixels: &Pixels) -> bool {
        self.frame == Frame { xs: 0..pixels.width, ys: 0..pixels.height }
    }

    /// A wall that fills the picture and has a door in it is no margin.
    fn is_beyond_doubt(&self, pixels: &Pixels) -> bool {
        self.is_plainly_thin() || self.fills(pixels) && self.gaps() > 0
    }

    /// Whether this is unlike the corridors of a maze in the other colour. Those
    /// have a gap wherever a wall meets its outer wall, or else its margin for an outer wall.
    fn stands_alone(&self, pixels: &Pixels) -> Result<bool> {
        let may_be_margin =
            self.layout.unit() == Unit::Cells && self.fills(pixels) && self.gaps() == 0;
        Ok(self.is_plainly_thin()
            || !may_be_margin
                && (self.gaps() <= 2 || self.gaps() <= 8 && joined_share(&self.layout)? > 0.9))
    }

    /// The corridors of a block maze are a block maze too, inside the first one's outer wall.
    fn likelier(dark: Self, light: Self) -> Result<Self> {
        if light.is_plainly_thin() {
            return Ok(light);
        }
        // A cell is two squares.
        let square = |fit: &Self| {
            fit.axes[0].pitch / if fit.layout.unit() == Unit::Cells { 2.0 } else { 1.0 }
        };
        if (square(&dark) / square(&light)).ln().abs() > 0.05 {
            return Ok(if square(&dark) > square(&light) { dark } else { light });
        }
        let is_light_inside = light.frame.xs.len() < dark.frame.xs.len();
        let (inner, outer) = if is_light_inside { (light, dark) } else { (dark, light) };
        let is_inner = match (outer.gaps(), inner.gaps()) {
            (1.., _) | (_, 9..) => false,
            (_, 0) => true,
            (_, 1 | 2) if !is_light_inside => true,
            _ => match joined_share(&inner.layout)?.total_cmp(&joined_share(&outer.layout)?) {
                std::cmp::Ordering::Equal if is_light_inside => {
                    return Err(Error::invalid("either colour could be the walls of this maze")
                        .with_hint("add a light margin if the walls are dark, or crop the dark one if they are light"));
                }
                order => order.is_ge(),
            },
        };
        Ok(if is_inner { inner } else { outer })
    }
}

/// Whether the lines of `blocks` are also those of walls thinner than their corridors. Tiny blocks
/// leave no room for a plain difference, so there a doubtful one counts.
fn may_be_thin(blocks: &Axis, thin_grids: &[(Axis, Walls)]) -> bool {
    thin_grids.iter().any(|(thin, walls)| {
        thin.squares() == blocks.squares() && (*walls == Walls::Thin || blocks.pitch < 2.5)
    })
}

/// Whether a grid of thin walls is a coarser one with its cells cut up. The coarser one was tried
/// first, so something in the picture is unclear that the finer one happens to miss.
fn is_subdivided(floor: &BitGrid) -> bool {
    let step = |lines: usize, length: usize, get: &dyn Fn(usize, usize) -> bool| {
        let shows = |&line: &usize| {
            (0..length).any(|at| {
                if at % 2 == 1 { !get(line, at) } else { get(line - 1, at) != get(line + 1, at) }
            })
        };
        (2..lines - 1).step_by(2).filter(shows).fold(lines / 2, |step, line| gcd(line / 2, step))
    };
    step(floor.width(), floor.height(), &|col, row| floor.get(Square::new(row, col))) > 1
        && step(floor.height(), floor.width(), &|row, col| floor.get(Square::new(row, col))) > 1
}

/// Whether the outer wall is so thick all round, and without a door, that it must be the margin
/// of a maze in the other colour.
fn is_margin(layout: &Layout) -> bool {
    let floor = layout.floor();
    let is_clear = |row: usize| {
        let inner =
            if (2..floor.height() - 2).contains(&row) { 2..floor.width() - 2 } else { 0..0 };
        (0..inner.start)
            .chain(inner.end..floor.width())
            .all(|col| !floor.get(Square::new(row, col)))
    };
    floor.width().min(floor.height()) > 4 && (0..floor.height()).all(is_clear)
}

/// The share of the floor that is joined to its first square.
fn joined_share(layout: &Layout) -> Result<f64> {
    let floor = layout.floor();
    let first = (0..floor.height())
        .find_map(|row| Some(Square::new(row, floor.runs(row, true).next()?.start)));
    let count =
        |grid: &BitGrid| grid.words().iter().map(|word| f64::from(word.count_ones())).sum::<f64>();
    let Some(first) = first else { return Ok(0.0) };
    Ok(count(&reachable(floor, first)?) / count(floor))
}

/// Any sharp picture is some grid of one-pixel blocks. This says whether one with corridors a block
/// wide is a maze, which it is not if resizing has doubled its lines. `None` if it is mostly open.
fn is_labyrinth(layout: &Layout, axes: &[Axis; 2], edges: &[Edges; 2]) -> Option<bool> {
    let (words, stride) = (layout.floor().words(), layout.floor().stride());
    let (mut floor, mut narrow) = (0, 0);
    for at in stride..words.len() - stride {
        let sideways = words[at] << 1 | words[at - 1] >> 63 | words[at] >> 1 | words[at + 1] << 63;
        floor += u64::from(words[at].count_ones());
        narrow += u64::from(
            (words[at] & !(sideways & (words[at - stride] | words[at + stride]))).count_ones(),
        );
    }
    let is_doubled =
        |(axis, edges): (&Axis, &Edges)| edges.unused_cuts(axis) > 1.max(axis.squares() / 40);
    let is_resized =
        (2 * narrow >= floor || axes[0].pitch < 3.0) && axes.iter().zip(edges).all(is_doubled);
    (4 * narrow >= floor && floor > 0).then_some(!is_resized)
}

/// Whether a door or a mark is one block wide, which shows the size of a block in an open room.
fn has_narrow_end(layout: &Layout, axes: &[Axis; 2], blobs: &[Blob]) -> bool {
    blobs.iter().any(|blob| blob.is_one_square(axes.each_ref()))
        || Gaps::of(layout).iter().any(|gap| gap.0.len() == 1)
}
