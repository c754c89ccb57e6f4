//! Where the cells of a tiling lie. A corridor is about 1 wide, and y points down.

use std::f64::consts::TAU;

use super::tiles::{Tiles, Tiling};

/// x and y or, among rings, the turns clockwise from the top and the distance from the middle.
pub(crate) type Place = [f64; 2];

const SQRT_3: f64 = 1.732_050_807_568_877_2;
/// From the middle of a hexagon to a corner.
const HEX_RADIUS: f64 = 1.0 / SQRT_3;
const TRIANGLE_SIDE: f64 = 1.5;
const TRIANGLE_HEIGHT: f64 = TRIANGLE_SIDE * SQRT_3 / 2.0;

impl Tiles {
    /// The width and height of the whole.
    pub fn extent(&self) -> [f64; 2] {
        let [width, height] = self.size().map(|side| side as f64);
        match self.tiling {
            Tiling::Round => [2.0 * height; 2],
            Tiling::Triangle => [(width + 1.0) * TRIANGLE_SIDE / 2.0, height * TRIANGLE_HEIGHT],
            Tiling::Hex | Tiling::Square => [width + 0.5, (1.5 * height + 0.5) * HEX_RADIUS],
        }
    }

    /// The x and y of a place.
    pub fn point(&self, [turns, radius]: Place) -> [f64; 2] {
        if self.tiling != Tiling::Round {
            return [turns, radius];
        }
        let (middle, (sin, cos)) = (self.size()[1] as f64, (TAU * turns).sin_cos());
        [middle + radius * sin, middle - radius * cos]
    }

    pub fn centre(&self, cell: usize) -> Place {
        let at = self.position(cell);
        let (row, col) = (at.row() as f64, at.col() as f64);
        match self.tiling {
            Tiling::Round if cell == 0 => [0.0; 2],
            Tiling::Round => [(col + 0.5) / self.length(at.row()) as f64, row + 0.5],
            Tiling::Triangle => {
                let down =
                    if (at.row() + at.col()).is_multiple_of(2) { 2.0 / 3.0 } else { 1.0 / 3.0 };
                [(col + 1.0) * TRIANGLE_SIDE / 2.0, (row + down) * TRIANGLE_HEIGHT]
            }
            Tiling::Hex | Tiling::Square => {
                [col + 0.5 + row % 2.0 / 2.0, (1.5 * row + 1.0) * HEX_RADIUS]
            }
        }
    }

    /// The two ends of a side, going clockwise round its cell.
    pub fn side(&self, cell: usize, side: usize) -> [Place; 2] {
        let (at, [x, y]) = (self.position(cell), self.centre(cell));
        let of_corners = |corners: &[Place], [across, down]: [f64; 2]| {
            [side, (side + 1) % corners.len()]
                .map(|it| [x + corners[it][0] * across, y + corners[it][1] * down])
        };
        let triangle = [TRIANGLE_SIDE / 2.0, TRIANGLE_HEIGHT / 3.0];
        match self.tiling {
            Tiling::Round if cell == 0 => [side, side + 1].map(|it| [it as f64 / 6.0, 1.0]),
            Tiling::Round => {
                // Side 1 is empty, unless the next ring divides.
                let divide = if self.parts(at.row()) == 2 { 0.0 } else { 1.0 };
                let corners = [[-1.0, 1.0], [divide, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
                of_corners(&corners, [0.5 / self.length(at.row()) as f64, 0.5])
            }
            Tiling::Triangle if (at.row() + at.col()).is_multiple_of(2) => {
                of_corners(&[[0.0, -2.0], [1.0, 1.0], [-1.0, 1.0]], triangle)
            }
            Tiling::Triangle => of_corners(&[[-1.0, -1.0], [1.0, -1.0], [0.0, 2.0]], triangle),
            Tiling::Hex | Tiling::Square => {
                let corners =
                    [[0.0, -2.0], [1.0, -1.0], [1.0, 1.0], [0.0, 2.0], [-1.0, 1.0], [-1.0, -1.0]];
                of_corners(&corners, [0.5, HEX_RADIUS / 2.0])
            }
        }
    }

    pub fn middle_of_side(&self, cell: usize, side: usize) -> Place {
        let [from, to] = self.side(cell, side);
        [from[0].midpoint(to[0]), from[1].midpoint(to[1])]
    }

    /// `place`, moved by `shares` of the way to the centre of `cell` along each of its two axes.
    pub fn inward(&self, cell: usize, place: Place, shares: [f64; 2]) -> Place {
        // The middle of the rings is at every angle.
        let centre = if self.tiling == Tiling::Round && cell == 0 {
            [place[0], 0.0]
        } else {
            self.centre(cell)
        };
        [0, 1].map(|axis| place[axis] + shares[axis] * (centre[axis] - place[axis]))
    }
}
