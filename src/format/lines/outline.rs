//! The outside of a drawing that has a post at every corner of a cell, and none beyond its cells.

use crate::maze::bits::EVEN_BITS;
use crate::maze::{BitGrid, Direction, Gaps, Layout, Square, Unit};
use crate::message::Result;
use crate::solve::tile_search::reachable;

const MOST_DOORS: usize = 8;

/// The layout of a drawing with its outside, if it has one. `marks` are inside. The error is the
/// first row of squares that lacks a post at its end, where that makes no outline.
pub(super) fn by_posts(
    layout: Layout,
    has_post: impl Fn(Square) -> bool,
    marks: &[Square],
) -> Result<Result<Layout, usize>> {
    let (width, height) = (layout.floor().width(), layout.floor().height());
    let rows = (0..height).step_by(2);
    let posts =
        rows.clone().flat_map(|row| (0..width).step_by(2).map(move |col| Square::new(row, col)));
    let mut missing = posts.filter(|&post| !has_post(post)).peekable();
    let notches = notches(&layout, marks)?;
    if missing.peek().is_none() && notches.count() == 0 {
        return Ok(Ok(layout));
    }
    let is_short =
        |&row: &usize| [0, width - 1].iter().any(|&col| !has_post(Square::new(row, col)));
    let short_row = rows.clone().find(is_short);
    let has_notches = notches.count() > 0;
    let (mut outside, mut is_bare) = (notches, true);
    for post in missing {
        let walls = Direction::ALL.map(|way| post.step(way));
        is_bare &= walls.iter().all(|&wall| layout.is_beyond(wall) || layout.floor().get(wall));
        for cell in Direction::ALL.map(|way| post.step(way).step(way.clockwise(1))) {
            if !layout.is_beyond(cell) {
                outside.set(cell, true);
            }
        }
    }
    // Posts may also be left out inside a room, or along a wall, and then many doors would show.
    let is_walled = |shaped: &Layout| {
        shaped.border().filter(|&it| shaped.floor().get(it)).count() <= MOST_DOORS
    };
    let shaped = if is_bare { layout.less(&outside, marks)?.filter(is_walled) } else { None };
    let gaps = |layout: &Layout| Gaps::of(layout).iter().count();
    Ok(match (shaped, short_row) {
        (Some(shaped), Some(_)) => Ok(shaped),
        // With all the posts of its outer wall, it can only have holes, which have no doors.
        (Some(shaped), None) if has_notches || gaps(&shaped) <= gaps(&layout) => Ok(shaped),
        (_, None) => Ok(layout),
        (None, Some(row)) => layout.outlined(marks)?.ok_or(row),
    })
}

/// The ground beyond each marked door that is not at the edge of the drawing. Where both ends are
/// such doors and they are shut, only the outside is still open to that edge.
fn notches(layout: &Layout, marks: &[Square]) -> Result<BitGrid> {
    let mut notches = BitGrid::new(layout.floor().width(), layout.floor().height())?;
    let is_door = |it: &&Square| (it.row + it.col) % 2 == 1 && layout.floor().get(**it);
    let doors: Vec<Square> = marks.iter().filter(is_door).copied().collect();
    if !(2..=MOST_DOORS).contains(&doors.len()) || doors.iter().all(|&it| layout.on_border(it)) {
        return Ok(notches);
    }
    let mut shut = layout.floor().try_clone()?;
    doors.iter().for_each(|&door| shut.set(door, false));
    for &door in doors.iter().filter(|&&door| !layout.on_border(door)) {
        let cells = Direction::ALL.map(|way| door.step(way)).into_iter().filter(|it| it.is_cell());
        let mut sides = cells.map(|cell| reachable(&shut, cell)).collect::<Result<Vec<_>>>()?;
        sides.retain(|side| layout.border().any(|edge| side.get(edge)));
        if let [side] = &sides[..] {
            notches.combine(side, |notches, side| notches | side);
        }
    }
    Ok(notches)
}

/// Whether leaving out the posts beyond a shaped layout is enough to show its outside. It is not
/// where a hole is one cell wide, since that looks like a corridor that is walled off.
pub(super) fn shows_by_posts(layout: &Layout, marks: &[Square]) -> Result<bool> {
    let mut drawn = layout.unwalled()?.into_owned();
    let (width, height) = (drawn.width(), drawn.height());
    let is_blank = |row: usize| {
        drawn.runs(row, false).next().is_none() && marks.iter().all(|it| it.row != row)
    };
    let is_margin = |col: usize| (0..height).all(|row| layout.is_beyond(Square::new(row, col)));
    if (0..height).any(is_blank) || is_margin(0) || is_margin(width - 1) {
        return Ok(false);
    }
    for row in (0..height).step_by(2) {
        drawn.row_mut(row).iter_mut().for_each(|word| *word &= !EVEN_BITS);
    }
    let read = by_posts(Layout::new(drawn, Unit::Cells), |post| !layout.is_beyond(post), marks)?;
    Ok(read.as_ref() == Ok(layout))
}
