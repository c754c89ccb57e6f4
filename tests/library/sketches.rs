//! Round, hexagonal and shaped mazes with known routes, and what a camera does to them.

use std::collections::HashMap;
use std::f32::consts::TAU;

use image::{Rgba, RgbaImage, imageops};
use tiny_skia::{LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::rng::Rng;

/// x and y, in corridors, from the middle of the maze.
pub type Point = [f32; 2];
/// A side of a cell, as a line through these points.
pub type Side = Vec<Point>;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Round,
    Hexagonal,
    /// Square cells inside a diamond.
    Diamond,
    Square,
}

pub struct Sketch {
    pub walls: Vec<Side>,
    /// The openings on the way from the first door to the second, doors left out.
    pub way: Vec<Side>,
    pub doors: [Side; 2],
    /// The links between the middles of cells that are open to each other, and out through the doors.
    pub paths: Vec<Side>,
    /// The middles of the cells behind the doors.
    pub ends: [Point; 2],
    /// From the middle to the farthest wall.
    pub radius: f32,
}

fn polar(radius: f32, turns: f32) -> Point {
    [radius * (turns * TAU).cos(), radius * (turns * TAU).sin()]
}

fn polygon(corners: &[Point]) -> Vec<Side> {
    (0..corners.len()).map(|at| vec![corners[at], corners[(at + 1) % corners.len()]]).collect()
}

/// The sides of each cell.
fn cells(shape: Shape, rings: i32) -> Vec<Vec<Side>> {
    let spots = (-rings..=rings).flat_map(|a| (-rings..=rings).map(move |b| (a, b)));
    match shape {
        Shape::Diamond | Shape::Square => spots
            .filter(|(a, b)| matches!(shape, Shape::Square) || a.abs() + b.abs() <= rings + 2)
            .map(|(a, b)| {
                polygon(
                    &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                        .map(|[x, y]| [a as f32 + x, b as f32 + y]),
                )
            })
            .collect(),
        Shape::Hexagonal => spots
            .filter(|(a, b)| (a + b).abs() <= rings)
            .map(|(a, b)| {
                let [x, y] = [1.2 * (a as f32 + b as f32 / 2.0), 1.2 * 0.75_f32.sqrt() * b as f32];
                let corner =
                    |sixth: u8| polar(1.2 / 3.0_f32.sqrt(), (f32::from(sixth) + 0.5) / 6.0);
                polygon(&[0, 1, 2, 3, 4, 5].map(corner).map(|it| [x + it[0], y + it[1]]))
            })
            .collect(),
        Shape::Round => {
            let count = |ring: i32| 6 << (ring as f32 * 1.2).log2() as i32;
            let arc = |ring: i32, index: i32| -> Side {
                let turns = |step: i32| (index as f32 + step as f32 / 6.0) / count(ring) as f32;
                (0..=6).map(|step| polar(ring as f32, turns(step))).collect()
            };
            let cell = |ring: i32, index: i32| {
                let spoke =
                    |index: i32| {
                        Vec::from([0, 1].map(|out| {
                            polar((ring + out) as f32, index as f32 / count(ring) as f32)
                        }))
                    };
                let split = count(ring + 1) / count(ring);
                let outer = (0..split).map(|part| arc(ring + 1, index * split + part));
                outer.chain([arc(ring, index), spoke(index), spoke(index + 1)]).collect()
            };
            let others =
                (1..=rings).flat_map(|ring| (0..count(ring)).map(move |index| (ring, index)));
            let centre = (0..6).map(|index| arc(1, index)).collect();
            [centre].into_iter().chain(others.map(|(ring, index)| cell(ring, index))).collect()
        }
    }
}

pub fn middle(side: &Side) -> Point {
    let (a, b) = (side[(side.len() - 1) / 2], side[side.len() / 2]);
    [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0]
}

impl Sketch {
    /// A maze without loops, with a door at the top and one at the bottom.
    pub fn new(shape: Shape, rings: i32, rng: &mut Rng) -> Self {
        let (mut sides, mut numbers) = (Vec::<(Side, Vec<usize>)>::new(), HashMap::new());
        let all = cells(shape, rings);
        for (cell, side) in
            all.iter().enumerate().flat_map(|(cell, sides)| sides.iter().map(move |it| (cell, it)))
        {
            let key = middle(side).map(|at| (at * 50.0 + 0.123).round() as i32);
            let number = *numbers.entry(key).or_insert(sides.len());
            sides.extend((number == sides.len()).then(|| (side.clone(), Vec::new())));
            sides[number].1.push(cell);
        }
        let outer = || (0..sides.len()).filter(|&side| sides[side].1.len() == 1);
        let height = |side: &usize| (100.0 * middle(&sides[*side].0)[1]) as i32;
        let doors = [outer().min_by_key(height).unwrap(), outer().max_by_key(height).unwrap()];

        // The side that each cell was first entered by.
        let (mut entered, mut stack) =
            (HashMap::from([(sides[doors[0]].1[0], doors[0])]), sides[doors[0]].1.clone());
        while let Some(&cell) = stack.last() {
            let beyond =
                |side: usize| sides[side].1.iter().copied().find(|it| !entered.contains_key(it));
            let onward = (0..sides.len()).filter(|&side| sides[side].1.contains(&cell));
            let onward: Vec<(usize, usize)> =
                onward.filter_map(|side| Some((beyond(side)?, side))).collect();
            if onward.is_empty() {
                stack.pop();
            } else {
                let (next, side) = rng.pick(&onward);
                entered.insert(next, side);
                stack.push(next);
            }
        }
        let (mut way, mut cell) = (Vec::new(), sides[doors[1]].1[0]);
        while entered[&cell] != doors[0] {
            let (side, both) = &sides[entered[&cell]];
            way.insert(0, side.clone());
            cell = both[0] + both[1] - cell;
        }
        let is_wall =
            |side: &usize| !doors.contains(side) && !entered.values().any(|it| it == side);
        let walls: Vec<Side> =
            (0..sides.len()).filter(is_wall).map(|side| sides[side].0.clone()).collect();
        let radius = walls.iter().flatten().map(|[x, y]| x.hypot(*y)).fold(0.0, f32::max);
        let centre = |cell: usize| {
            let sum = |axis: usize| all[cell].iter().map(|side| middle(side)[axis]).sum::<f32>();
            [0, 1].map(|axis| sum(axis) / all[cell].len() as f32)
        };
        let open = sides.iter().enumerate().filter(|(side, _)| !is_wall(side)).map(|it| it.1);
        let paths = open
            .flat_map(|(side, cells)| cells.iter().map(|&cell| vec![centre(cell), middle(side)]))
            .collect();
        let ends = doors.map(|door| centre(sides[door].1[0]));
        Self { walls, way, paths, ends, doors: doors.map(|door| sides[door].0.clone()), radius }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Pixels a corridor, and the walls' share of that.
    pub pitch: f32,
    pub thickness: f32,
    /// In radians.
    pub tilt: f32,
    /// How much larger the bottom is than the middle.
    pub perspective: f32,
    /// The share of the light that the darkest corner lacks.
    pub shade: f32,
    pub blur: f32,
    pub noise: usize,
    /// Of the ink and of the paper.
    pub colours: [[u8; 3]; 2],
    pub has_border: bool,
}

impl Camera {
    pub const SCANNER: Self = Self {
        pitch: 24.0,
        thickness: 0.12,
        tilt: 0.0,
        perspective: 0.0,
        shade: 0.0,
        blur: 0.0,
        noise: 0,
        colours: [[0; 3], [255; 3]],
        has_border: false,
    };

    pub fn any(rng: &mut Rng) -> Self {
        let mut share = |least: usize, most: usize| rng.between(least, most) as f32 / 100.0;
        let (pitch, thickness, tilt) = (share(1200, 3200), share(7, 25), share(0, 60) - 0.3);
        let (perspective, shade, blur) = (share(0, 20), share(0, 55), share(0, 130));
        let colours = rng.pick(&[
            [[10; 3], [245; 3]],
            [[60, 55, 50], [225, 215, 190]],
            [[30, 40, 150], [240; 3]],
            [[210, 230, 230], [20, 22, 35]],
        ]);
        Self {
            pitch,
            thickness,
            tilt,
            perspective,
            shade,
            blur,
            noise: rng.between(0, 8),
            colours,
            has_border: rng.one_in(3),
        }
    }

    pub fn half_side(self, sketch: &Sketch) -> f32 {
        (1.35 * (sketch.radius + 3.0) * self.pitch).round()
    }

    /// The x and y of a point in the picture.
    pub fn pixel(self, sketch: &Sketch, [x, y]: Point) -> Point {
        let scale = self.pitch / (1.0 - self.perspective * y / (sketch.radius + 3.0));
        let (sin, cos) = self.tilt.sin_cos();
        [x * cos - y * sin, x * sin + y * cos].map(|at| self.half_side(sketch) + at * scale)
    }

    pub fn take(self, sketch: &Sketch, rng: &mut Rng) -> RgbaImage {
        let (side, reach) = (2 * self.half_side(sketch) as u32, sketch.radius + 2.0);
        let border = polygon(&[[-reach, -reach], [reach, -reach], [reach, reach], [-reach, reach]]);
        let mut path = PathBuilder::new();
        for line in sketch.walls.iter().chain(border.iter().filter(|_| self.has_border)) {
            for (index, [x, y]) in line.iter().map(|&point| self.pixel(sketch, point)).enumerate() {
                if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
        }
        let stroke = Stroke {
            width: self.thickness * self.pitch,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        let mut ink = Pixmap::new(side, side).unwrap();
        ink.stroke_path(
            &path.finish().unwrap(),
            &Paint::default(),
            &stroke,
            Transform::identity(),
            None,
        );
        let mut ink =
            image::GrayImage::from_fn(side, side, |x, y| [ink.pixel(x, y).unwrap().alpha()].into());
        if self.blur > 0.3 {
            ink = imageops::blur(&ink, self.blur);
        }
        RgbaImage::from_fn(side, side, |x, y| {
            let light = 1.0 - self.shade * ((x + y) as f32 / (2 * side) as f32).powi(2);
            let (cover, noise) =
                (f32::from(ink[(x, y)][0]) / 255.0, rng.between(0, self.noise) as f32);
            let channel = |at: usize| {
                let [ink, paper] = self.colours.map(|colour| f32::from(colour[at]));
                ((paper + (ink - paper) * cover) * light - noise) as u8
            };
            Rgba([channel(0), channel(1), channel(2), 255])
        })
    }
}
