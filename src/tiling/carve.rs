//! The four ways to join a tiling's cells into a tree, and opening more walls for loops.

// Users keep seeds, so neither the random draws in this module nor their order may ever change.

use super::maze::TiledMaze;
use crate::generate::rng::Rng;
use crate::message::Result;
use crate::system::memory;

/// One of the cells beside `cell` for which `is_wanted` holds, at random.
#[inline(always)]
fn any_neighbour(
    maze: &TiledMaze,
    cell: usize,
    is_wanted: impl Fn(usize) -> bool,
    rng: &mut Rng,
) -> Option<usize> {
    let (wanted, count) = maze.tiles.beside(cell, is_wanted);
    (count > 0).then(|| wanted[rng.below(count)])
}

/// Each inner wall that stands, once, as the cells on its two sides.
fn walls(maze: &TiledMaze) -> impl Iterator<Item = [u32; 2]> + '_ {
    (0..maze.cells()).flat_map(move |cell| {
        let stands = move |&(side, next): &(usize, usize)| next > cell && !maze.is_open(cell, side);
        maze.tiles.neighbours(cell).filter(stands).map(move |(_, next)| [cell as u32, next as u32])
    })
}

pub(super) fn backtracker(maze: &mut TiledMaze, rng: &mut Rng) -> Result<()> {
    let mut way = vec![rng.below(maze.cells()) as u32];
    while let Some(&cell) = way.last() {
        match any_neighbour(maze, cell as usize, |next| maze.open[next] == 0, rng) {
            Some(next) => {
                maze.join(cell as usize, next);
                memory::push(&mut way, next as u32)?;
            }
            None => drop(way.pop()),
        }
    }
    Ok(())
}

pub(super) fn prim(maze: &mut TiledMaze, rng: &mut Rng) -> Result<()> {
    let first = rng.below(maze.cells());
    let (mut is_listed, mut edge) = (memory::filled(false, maze.cells())?, vec![first]);
    is_listed[first] = true;
    while !edge.is_empty() {
        let cell = edge.swap_remove(rng.below(edge.len()));
        if let Some(joined) = any_neighbour(maze, cell, |it| it == first || maze.open[it] != 0, rng)
        {
            maze.join(cell, joined);
        }
        for (_, next) in maze.tiles.neighbours(cell) {
            if !std::mem::replace(&mut is_listed[next], true) {
                memory::push(&mut edge, next)?;
            }
        }
    }
    Ok(())
}

pub(super) fn kruskal(maze: &mut TiledMaze, rng: &mut Rng) -> Result<()> {
    let (mut walls, mut parents) =
        (memory::collect(walls(maze))?, memory::collect(0..maze.cells() as u32)?);
    rng.shuffle(&mut walls);
    for [cell, other] in walls {
        let [own, others] = [cell, other].map(|mut at| {
            while parents[at as usize] != at {
                parents[at as usize] = parents[parents[at as usize] as usize];
                at = parents[at as usize];
            }
            at
        });
        if own != others {
            parents[own as usize] = others;
            maze.join(cell as usize, other as usize);
        }
    }
    Ok(())
}

/// A random walk from each cell runs until it meets the tree. Keeping only the last step out of
/// each cell erases its loops.
pub(super) fn wilson(maze: &mut TiledMaze, rng: &mut Rng) -> Result<()> {
    let mut is_joined = memory::filled(false, maze.cells())?;
    let mut steps = memory::filled(0_u32, maze.cells())?;
    is_joined[rng.below(maze.cells())] = true;
    for first in 0..maze.cells() {
        let mut cell = first;
        while !is_joined[cell]
            && let Some(next) = any_neighbour(maze, cell, |_| true, rng)
        {
            (steps[cell], cell) = (next as u32, next);
        }
        cell = first;
        while !std::mem::replace(&mut is_joined[cell], true) {
            maze.join(cell, steps[cell] as usize);
            cell = steps[cell] as usize;
        }
    }
    Ok(())
}

/// Opens this `share` of the inner walls that stand.
pub(super) fn add_loops(maze: &mut TiledMaze, share: f64, rng: &mut Rng) -> Result<()> {
    if share > 0.0 {
        let mut is_chosen = rng.share(share, walls(maze).count());
        for [cell, other] in memory::collect(walls(maze).filter(|_| is_chosen()))? {
            maze.join(cell as usize, other as usize);
        }
    }
    Ok(())
}
