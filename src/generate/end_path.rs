//! Placing a maze's ends: those that the user asked for, and doors for the others.

use super::area::{Area, Doorway, SIDES};
use super::rng::Rng;
use crate::maze::{Direction, End, Layout, Position, Square, Unit};
use crate::message::{Error, Result, Setting};

/// The squares from an end to a cell, all of which must be floor.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct EndPath(pub Vec<Square>);

impl EndPath {
    pub fn end(&self) -> Square {
        self.0[0]
    }

    pub fn cell(&self) -> Square {
        self.0[self.0.len() - 1]
    }

    pub fn of_doorway(layout: &Layout, (cell, outward): Doorway) -> Self {
        let mut squares = vec![cell];
        while !layout.on_border(squares[0]) {
            squares.insert(0, squares[0].step(outward));
        }
        Self(squares)
    }

    /// The path for an end that the setting `role` asked for. A door into a hole is refused.
    pub fn of_end(area: &Area, end: End, role: Setting) -> Result<Self> {
        /// Where an outer wall of blocks is double, its corner is this far from the nearest door.
        const CORNER: usize = 2;
        let path = Self::of_any_end(area, end, role)?;
        let is_by_door = |&(cell, outward): &Doorway| {
            let door = Self::of_doorway(&area.walled, (cell, outward)).end();
            door.distance(path.end()) <= if area.walled.unit() == Unit::Cells { 0 } else { CORNER }
        };
        if area.walled.on_border(path.end()) && !area.doorways.iter().any(is_by_door) {
            let error =
                Error::ends(format!("the {} {end} would be a door into a hole", role.name()));
            return Err(
                error.with_hint("put it on the outer edge of the field, or inside the maze")
            );
        }
        Ok(path)
    }

    fn of_any_end(area: &Area, end: End, role: Setting) -> Result<Self> {
        let (layout, position, name) = (&area.walled, end.position(), role.name());
        let fault = match layout.square(position) {
            Some(square) if layout.is_beyond(square) => {
                format!("the {name} {position} is outside the outline")
            }
            Some(square) if layout.unit() == Unit::Cells || end.side().is_some() => {
                let faces_out = |side: &Direction| area.doorways.contains(&(square, *side));
                let Some(side) = end.side().or(SIDES.into_iter().find(faces_out)) else {
                    return Ok(Self(vec![square]));
                };
                let door = layout.clone().open_end(End::door(position, side), name)?;
                return Ok(Self(vec![door, square]));
            }
            Some(square) => return Ok(Self::of_block(layout, square)),
            None => layout.off_grid(name, position),
        };
        let nearest = |&&(cell, _): &&Doorway| apart(layout.position(cell), position);
        let hint = area.doorways.iter().min_by_key(nearest).map(|&doorway| {
            let end = layout.position(Self::of_doorway(layout, doorway).end());
            format!("a position is ROW,COL from 0; the nearest on the outline is {end}")
        });
        Err(Error::ends(fault).with_hint(hint.unwrap_or_default()))
    }

    /// Among blocks an end may be any square, so a way is dug from it to the nearest cell.
    fn of_block(layout: &Layout, end: Square) -> Self {
        let near = |at: usize| at.saturating_sub(2)..=at + 2;
        let cells =
            near(end.row).flat_map(|row| near(end.col).map(move |col| Square::new(row, col)));
        let cell = cells.filter(|&it| layout.floor().get(it)).min_by_key(|&it| it.distance(end));
        let cell = cell.unwrap_or(end);
        let nearer = |here: &Square| {
            let steps = Direction::ALL.into_iter().map(|way| here.step(way));
            let steps = steps.filter(|&next| {
                !layout.is_beyond(next) && next.distance(cell) < here.distance(cell)
            });
            steps.min_by_key(|&next| layout.on_border(next))
        };
        Self(std::iter::successors(Some(end), nearer).collect())
    }
}

fn apart(a: Position, b: Position) -> usize {
    a.row().abs_diff(b.row()).saturating_add(a.col().abs_diff(b.col()))
}

/// The doorways that are free for another door. Doors side by side would be read as one gap, so a
/// doorway beside one of the ends `taken` is a last resort.
fn free<'a>(area: &'a Area, taken: &'a [EndPath]) -> impl Iterator<Item = Doorway> + Clone + 'a {
    let at_least = move |distance: usize| {
        area.doorways.iter().copied().filter(move |&(cell, outward)| {
            taken.iter().all(|path| path.end().distance(cell.step(outward)) >= distance)
        })
    };
    let has_any = |&distance: &usize| at_least(distance).next().is_some();
    at_least([3, 1].into_iter().find(has_any).unwrap_or(0))
}

/// Picks a door at random.
pub(super) fn any_door(area: &Area, taken: &[EndPath], rng: &mut Rng) -> EndPath {
    let mut free = free(area, taken);
    let doorway = free.nth(rng.below(free.clone().count()));
    EndPath::of_doorway(&area.walled, doorway.expect("every area has a doorway"))
}

/// Picks a door at random among the outermost on one side: that across from a door which is `taken`,
/// or else the top.
pub(super) fn opposite_door(area: &Area, taken: &[EndPath], rng: &mut Rng) -> EndPath {
    let door = taken.iter().find(|path| area.walled.on_border(path.end()));
    let side = door.map_or(Direction::North, |path| path.end().toward(path.cell()));
    let (down, across) = side.offset();
    let reach = |&(cell, _): &Doorway| down * cell.row as isize + across * cell.col as isize;
    let facing = free(area, taken).filter(|doorway| doorway.1 == side);
    let farthest = facing.clone().map(|doorway| reach(&doorway)).max();
    let outermost = Vec::from_iter(facing.filter(|doorway| Some(reach(doorway)) == farthest));
    match outermost.get(rng.below(outermost.len())) {
        Some(&doorway) => EndPath::of_doorway(&area.walled, doorway),
        None => any_door(area, taken, rng),
    }
}

/// Picks the door that is farthest by route from the ends `from`, if any door has a route.
pub(super) fn far_door(
    area: &Area,
    layout: &Layout,
    from: &[EndPath],
    taken: &[EndPath],
) -> Result<Option<EndPath>> {
    let distances = layout.distances(from.iter().map(|path| layout.position(path.cell())))?;
    let distance = |doorway: Doorway| Some((distances.get(layout.position(doorway.0))?, doorway));
    let farthest = free(area, taken).filter_map(distance).max_by_key(|it| it.0);
    Ok(farthest.map(|(_, doorway)| EndPath::of_doorway(layout, doorway)))
}
