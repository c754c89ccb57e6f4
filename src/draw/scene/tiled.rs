//! A tiled maze as plain paths. Among rings, what goes round is an arc.

use crate::draw::paint::{Canvas, Colour, Pen, Point, Stroke};
use crate::maze::Hand;
use crate::solve::Walk;
use crate::tiling::{Place, TiledEnd, TiledMaze, Tiling};

/// How far a wall follower keeps from the corners of its cell, as a share of the way to the centre.
const HUGGING: f64 = 0.5;

/// Where one panel's tiled maze is.
#[derive(Clone, Copy)]
pub struct TiledPanel<'a> {
    pub maze: &'a TiledMaze,
    pub origin: Point,
    /// The width of a wall, and of a corridor between two.
    pub sizes: [f32; 2],
}

impl TiledPanel<'_> {
    pub fn size(&self) -> Point {
        self.maze.tiles.extent().map(|side| (side as f32 * self.pitch() + self.sizes[0]).ceil())
    }

    fn pitch(&self) -> f32 {
        self.sizes[0] + self.sizes[1]
    }

    fn point(&self, place: Place) -> Point {
        let point = self.maze.tiles.point(place);
        [0, 1]
            .map(|axis| self.origin[axis] + self.sizes[0] / 2.0 + point[axis] as f32 * self.pitch())
    }

    /// The stroke to `to`, from the pen's place `from`.
    fn stroke(&self, from: Place, to: Place) -> Stroke {
        if self.maze.tiling() != Tiling::Round || (from[1] - to[1]).abs() > 1e-9 || to[1] == 0.0 {
            return Stroke::Line(self.point(to));
        }
        let turns = (to[0] - from[0] + 0.5).rem_euclid(1.0) - 0.5;
        // Turns begin at the top, and angles at the right.
        let angles =
            [from[0], from[0] + turns].map(|it| (std::f64::consts::TAU * (it - 0.25)) as f32);
        Stroke::Arc { centre: self.point([0.0; 2]), radius: to[1] as f32 * self.pitch(), angles }
    }

    pub fn paint_walls(&self, canvas: &mut dyn Canvas, colour: Colour) {
        let (maze, tiles) = (self.maze, &self.maze.tiles);
        let sides =
            (0..maze.cells()).flat_map(|cell| (0..tiles.degree).map(move |side| (cell, side)));
        let is_wall = |&(cell, side): &(usize, usize)| {
            let is_own = tiles.beyond(cell, side).is_none_or(|next| next > cell);
            tiles.has_side(cell, side) && is_own && !maze.is_open(cell, side)
        };
        let mut strokes = sides.filter(is_wall).flat_map(|(cell, side)| {
            let [from, to] = tiles.side(cell, side);
            [Stroke::Move(self.point(from)), self.stroke(from, to)]
        });
        canvas.strokes(&mut strokes, Pen { width: self.sizes[0], colour, dashes: None });
    }

    /// Paints a walk through `cells`.
    pub fn paint_route(&self, canvas: &mut dyn Canvas, walk: Walk, cells: &[usize], pen: Pen) {
        let (maze, tiles) = (self.maze, &self.maze.tiles);
        let way_out = |index: usize| match cells.get(index + 1) {
            Some(&next) => tiles.side_toward(cells[index], next),
            None if cells[index] == maze.exit.cell => maze.exit.door,
            None => maze.start.door,
        };
        let places = (0..cells.len()).flat_map(|index| {
            let before =
                index.checked_sub(1).and_then(|it| tiles.side_toward(cells[index], cells[it]));
            let way_in = before.or(maze.start.door).unwrap_or_default();
            self.through(cells[index], way_in, way_out(index), walk.hand())
        });
        let door = |end: TiledEnd| Some(tiles.middle_of_side(end.cell, end.door?));
        let last =
            cells.last().and_then(|&cell| door(TiledEnd { cell, door: way_out(cells.len() - 1) }));
        let mut pen_place = None;
        let mut strokes = door(maze.start).into_iter().chain(places).chain(last).map(|to| {
            pen_place.replace(to).map_or(Stroke::Move(self.point(to)), |from| self.stroke(from, to))
        });
        canvas.strokes(&mut strokes, pen);
    }

    /// The places that a walk passes in one cell. A wall follower goes by each corner on its side.
    fn through(
        &self,
        cell: usize,
        way_in: usize,
        way_out: Option<usize>,
        hand: Option<Hand>,
    ) -> Vec<Place> {
        let tiles = &self.maze.tiles;
        if let (Some(hand), Some(way_out)) = (hand, way_out) {
            let sides =
                self.maze.sides_after(way_in, hand).filter(|&side| tiles.has_side(cell, side));
            let passed = sides.take_while(|&side| side != way_out).chain([way_out]);
            let corner = |side| tiles.side(cell, side)[usize::from(hand == Hand::Right)];
            return passed.map(|side| tiles.inward(cell, corner(side), [HUGGING; 2])).collect();
        }
        // A route keeps to the middle of a ring, goes through the centre of a hexagon, and crosses a
        // triangle from side to side.
        let shares = match self.maze.tiling() {
            Tiling::Round => [0.0, 1.0],
            Tiling::Triangle if way_out != Some(way_in) => [0.0; 2],
            _ => [1.0; 2],
        };
        let beside = |side| tiles.inward(cell, tiles.middle_of_side(cell, side), shares);
        vec![beside(way_in), way_out.map_or(tiles.centre(cell), beside)]
    }

    /// The middle of an end and, for a door, the way out of it.
    pub fn spot(&self, TiledEnd { cell, door }: TiledEnd) -> (Point, Option<Point>) {
        let centre = self.point(self.maze.tiles.centre(cell));
        let Some(side) = door else { return (centre, None) };
        let [x, y] = self.point(self.maze.tiles.middle_of_side(cell, side));
        let length = (x - centre[0]).hypot(y - centre[1]);
        ([x, y], Some([(x - centre[0]) / length, (y - centre[1]) / length]))
    }
}
