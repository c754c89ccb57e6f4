//! Seeded inputs that the unit tests share.

use fearless_simd::{Level, Simd};

use crate::generate::Recipe;
use crate::generate::rng::Rng;
use crate::maze::{Layout, Maze, Position, Unit, walled_cells};

/// Every vector level that this processor has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
            best.as_avx512().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    #[cfg(target_arch = "aarch64")]
    levels.extend(best.as_neon().map(Simd::level));
    levels
}

/// Every layout of squares of this size, with each pair of ends that is wanted, given the floor's
/// bits and the ends' indices.
pub(crate) fn every_maze(
    width: usize,
    height: usize,
    is_wanted: impl Fn(usize, usize, usize) -> bool,
) -> Vec<Maze> {
    let (area, at) = (width * height, |index: usize| Position::new(index / width, index % width));
    let mut mazes = Vec::new();
    for bits in 0..1_usize << area {
        let is_floor = |it: Position| bits >> (it.row() * width + it.col()) & 1 == 1;
        let layout = Layout::from_squares(width, height, is_floor).unwrap();
        for (start, exit) in (0..area * area).map(|pair| (pair / area, pair % area)) {
            if bits >> start & bits >> exit & 1 == 1 && is_wanted(bits, start, exit) {
                mazes.push(Maze::new(layout.clone(), at(start), [at(exit)]).unwrap());
            }
        }
    }
    mazes
}

/// Every layout of cells of this size, with each pair of ends among its cells and doors.
pub(crate) fn every_maze_of_cells(width: usize, height: usize) -> Vec<Maze> {
    let walls = walled_cells(width, height).unwrap();
    let layout = Layout::new(walls.clone(), Unit::Cells);
    let (doors, inner): (Vec<_>, Vec<_>) = walls
        .squares()
        .filter(|it| (it.row + it.col) % 2 == 1)
        .partition(|&it| layout.on_border(it));
    let ends: Vec<_> =
        walls.squares().filter(|it| it.is_cell()).chain(doors).map(|it| layout.end(it)).collect();
    let mut mazes = Vec::new();
    for bits in 0..1_usize << inner.len() {
        let mut layout = layout.clone();
        for (bit, &wall) in inner.iter().enumerate() {
            layout.set_square(wall, bits >> bit & 1 == 1).unwrap();
        }
        for &start in &ends {
            mazes.extend(
                ends.iter().map(|&exit| Maze::with_ends(layout.clone(), start, [exit]).unwrap()),
            );
        }
    }
    mazes
}

/// The maze with this `number` among those of `seed`.
pub(crate) fn made(recipe: Recipe, seed: u64, number: u64) -> Maze {
    recipe.seeded(seed).unwrap().maze(number).unwrap()
}

/// Random walls with no border, and random ends.
pub(crate) fn field((width, height): (usize, usize), walls: f64, rng: &mut Rng) -> Maze {
    let is_floor = |position| position == Position::new(0, 0) || !rng.chance(walls);
    with_random_ends(Layout::from_squares(width, height, is_floor).unwrap(), rng)
}

/// A start and one to three exits, anywhere on the floor.
pub(crate) fn with_random_ends(layout: Layout, rng: &mut Rng) -> Maze {
    let exits = [1, 1, 1, 3][rng.below(4)];
    let anywhere = || Position::new(rng.below(layout.height()), rng.below(layout.width()));
    let mut floor = std::iter::repeat_with(anywhere).filter(|&position| layout.is_floor(position));
    Maze::new(layout.clone(), floor.next().unwrap(), floor.take(exits)).unwrap()
}

/// `bytes` with a few changed, dropped, added or cut off.
pub(crate) fn mutated(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const LIKELY: &[u8] = b"#.SEAB01x9 \t\r\n,;+-|o[]\"\xC2\xA0\xE2\0";
    let mut bytes = bytes.to_vec();
    for _ in 0..=rng.below(3) {
        let at = rng.below(bytes.len() + 1);
        let byte =
            if rng.chance(0.7) { LIKELY[rng.below(LIKELY.len())] } else { rng.below(256) as u8 };
        match rng.below(8) {
            0 => bytes.truncate(at),
            1 | 2 => bytes.insert(at, byte),
            3 => drop(bytes.drain(at..bytes.len().min(at + 1 + rng.below(20)))),
            _ => bytes.get_mut(at).into_iter().for_each(|old| *old = byte),
        }
    }
    bytes
}

/// A stream that gives at most `most` bytes a read, as a pipe may.
pub(crate) struct Trickle<'a> {
    pub bytes: &'a [u8],
    pub most: usize,
}

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let length = into.len().min(self.most);
        self.bytes.read(&mut into[..length])
    }
}
