//! Mazes among other things: on a table, in a border, in a field, under a shadow, and with marks.

use image::{Rgba, RgbaImage};
use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::rng::Rng;
use crate::sketches::{Camera, Point, Shape, Side, Sketch, middle};

type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// A sheet on a dark table, with the shadow of a hand across it.
    Table,
    /// A worksheet with a coloured border full of figures.
    Worksheet,
    /// Narrow paths in a green field, from above.
    Corn,
    /// Red walls with shadows, on a board.
    Board,
    SquaredPaper,
    /// Walls that are thicker than the corridors.
    Hedges,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    /// The maze has two doors and nothing else.
    None,
    /// Arrows point at the doors.
    Arrows,
    /// The doors are shut in this and the rest, and the cells behind them are marked.
    DullDots,
    Badges,
    Letters,
}

pub const SETTINGS: [Setting; 6] = [
    Setting::Table,
    Setting::Worksheet,
    Setting::Corn,
    Setting::Board,
    Setting::SquaredPaper,
    Setting::Hedges,
];
pub const MARKS: [Marks; 5] =
    [Marks::None, Marks::Arrows, Marks::DullDots, Marks::Badges, Marks::Letters];

pub struct Stage {
    pub sketch: Sketch,
    pub camera: Camera,
    pixmap: Pixmap,
}

impl Stage {
    pub fn new(setting: Setting, marks: Marks, rng: &mut Rng) -> Self {
        let shape =
            if setting == Setting::Board || rng.one_in(2) { Shape::Square } else { Shape::Round };
        let sketch = Sketch::new(shape, if setting == Setting::Corn { 5 } else { 3 }, rng);
        let pitch = if setting == Setting::Corn { 16 } else { rng.between(20, 26) } as f32;
        let camera = Camera { pitch, has_border: false, ..Camera::any(rng) };
        let side = 2 * camera.half_side(&sketch) as u32;
        let mut stage = Self { sketch, camera, pixmap: Pixmap::new(side, side).unwrap() };
        let (ink, paper) = stage.paint_setting(setting, marks, rng);
        stage.paint_marks(marks, ink, paper, if setting == Setting::Hedges { 0.5 } else { 1.0 });
        stage
    }

    /// The x and y of a point in the picture.
    pub fn pixel(&self, point: Point) -> Point {
        self.camera.pixel(&self.sketch, point)
    }

    /// Lines of this width in corridors, or filled shapes if it is 0.
    fn draw(&mut self, lines: &[Side], width: f32, [r, g, b]: Rgb) {
        let (mut path, mut paint) = (PathBuilder::new(), Paint::default());
        for line in lines {
            for (index, [x, y]) in line.iter().map(|&point| self.pixel(point)).enumerate() {
                if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
        }
        paint.set_color_rgba8(r, g, b, 255);
        let (path, place) = (path.finish().unwrap(), Transform::identity());
        let stroke = Stroke {
            width: width * self.camera.pitch,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        if width == 0.0 {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, place, None);
        } else {
            self.pixmap.stroke_path(&path, &paint, &stroke, place, None);
        }
    }

    fn dot(&mut self, [x, y]: Point, width: f32, colour: Rgb) {
        self.draw(&[vec![[x, y], [x + 0.01, y]]], width, colour);
    }

    fn sheet(&mut self, reach: f32, colour: Rgb) {
        self.draw(
            &[vec![[-reach, -reach], [reach, -reach], [reach, reach], [-reach, reach]]],
            0.0,
            colour,
        );
    }

    /// Returns the colours of the walls and of the floor.
    fn paint_setting(&mut self, setting: Setting, marks: Marks, rng: &mut Rng) -> (Rgb, Rgb) {
        let (mut walls, paths) = (self.sketch.walls.clone(), self.sketch.paths.clone());
        let is_open = matches!(marks, Marks::None | Marks::Arrows);
        walls.extend(self.sketch.doors.iter().filter(|_| !is_open).cloned());
        let reach = walls.iter().flatten().map(|it| it[1]).fold(0.0, f32::max);
        let (ground, paper, ink, width) = match setting {
            Setting::Table => (rng.pick(&[[25; 3], [110, 70, 40]]), [240; 3], [20; 3], 0.14),
            Setting::Worksheet => ([120, 190, 220], [250; 3], [15; 3], 0.12),
            Setting::Corn => ([55, 105, 40], [215, 195, 170], [55, 105, 40], 0.0),
            Setting::Board => ([105, 100, 95], [225, 215, 195], [195, 35, 45], 0.14),
            Setting::SquaredPaper => ([235; 3], [235; 3], [45, 35, 30], 0.18),
            Setting::Hedges => ([240, 235, 215], [240, 235, 215], [30, 85, 40], 0.55),
        };
        self.pixmap.fill(tiny_skia::Color::from_rgba8(ground[0], ground[1], ground[2], 255));
        match setting {
            Setting::Corn => {
                let roads = self
                    .sketch
                    .doors
                    .each_ref()
                    .map(middle)
                    .map(|[x, y]| vec![[x, y], [x, 3.0 * y]]);
                self.draw(
                    &[&paths[..], &roads[..if is_open { 2 } else { 0 }]].concat(),
                    0.3,
                    paper,
                );
                return (ink, paper);
            }
            Setting::Worksheet => {
                for _ in 0..16 {
                    let along = rng.between(0, 100) as f32 / 50.0 - 1.0;
                    let colour = [0; 3].map(|_| rng.between(40, 240) as u8);
                    self.dot(
                        [rng.pick(&[-1.0, 1.0]) * (reach + 2.6), along * (reach + 2.0)],
                        1.3,
                        colour,
                    );
                }
            }
            _ => {}
        }
        self.sheet(reach + 1.7, paper);
        if setting == Setting::SquaredPaper {
            let places = (-30..30).map(|step| 0.13 + step as f32 / 2.5);
            let ruling = places
                .flat_map(|at| [vec![[at, -12.0], [at, 12.0]], vec![[-12.0, at], [12.0, at]]]);
            self.draw(&Vec::from_iter(ruling), 0.04, [165, 175, 195]);
        } else if setting == Setting::Board {
            let moved = |wall: &Side| wall.iter().map(|[x, y]| [x + 0.1, y + 0.1]).collect();
            self.draw(&Vec::from_iter(walls.iter().map(moved)), width, [150, 143, 130]);
        }
        self.draw(&walls, width, ink);
        (ink, paper)
    }

    fn paint_marks(&mut self, marks: Marks, ink: Rgb, paper: Rgb, size: f32) {
        let letters: [&[Point]; 2] = [
            &[[1.0, -1.0], [-1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]],
            &[[1.0, -1.0], [-1.0, -1.0], [-1.0, 0.0], [0.5, 0.0], [-1.0, 0.0], [-1.0, 1.0]],
        ];
        for end in 0..2 {
            let [x, y] = self.sketch.ends[end];
            let letter = |scale: f32| {
                vec![
                    letters[end]
                        .iter()
                        .map(|it| [x + 0.7 * scale * it[0], y + scale * it[1]])
                        .collect(),
                ]
            };
            match marks {
                Marks::None => {}
                Marks::Arrows => {
                    let [x, y] = middle(&self.sketch.doors[end]);
                    let y = y + [-0.9, 0.9][end];
                    self.draw(&[vec![[x, y - 0.45], [x, y]]], 0.12, [20; 3]);
                    self.draw(&[vec![[x - 0.3, y], [x + 0.3, y], [x, y + 0.45]]], 0.0, [20; 3]);
                }
                Marks::DullDots => {
                    self.dot([x, y], 0.55 * size, [[35, 70, 150], [215, 140, 40]][end])
                }
                Marks::Badges => {
                    self.dot([x, y], 0.6 * size, ink);
                    self.draw(&letter(0.13 * size), 0.04, paper);
                }
                Marks::Letters => self.draw(&letter(0.2 * size), 0.08, ink),
            }
        }
    }

    /// The picture with uneven light, a shadow across one corner, and grain.
    pub fn photograph(&self, rng: &mut Rng) -> RgbaImage {
        let (side, shadow) = (self.pixmap.width(), rng.pick(&[0.0, 0.25]));
        RgbaImage::from_fn(side, side, |x, y| {
            let along = (x + y) as f32 / (2 * side) as f32;
            let edge = (20.0 * (along - 0.6)).clamp(0.0, 1.0);
            let light = (1.0 - self.camera.shade * along * along) * (1.0 - shadow * edge);
            let (pixel, grain) =
                (self.pixmap.pixel(x, y).unwrap(), rng.between(0, self.camera.noise));
            let lit = |channel: u8| (f32::from(channel) * light - grain as f32) as u8;
            Rgba([lit(pixel.red()), lit(pixel.green()), lit(pixel.blue()), 255])
        })
    }
}
