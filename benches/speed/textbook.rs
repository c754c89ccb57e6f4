//! The solution that a textbook would give: characters, a turn at a time, and a queue.

use std::collections::VecDeque;

type Spot = (usize, usize);

pub struct Maze {
    rows: Vec<Vec<u8>>,
    start: Spot,
}

pub fn parse(text: &str) -> Vec<Maze> {
    let mut words = text.split_ascii_whitespace();
    let count: usize = words.next().unwrap().parse().unwrap();
    let one = |_| {
        let height = words.nth(1).unwrap().parse().unwrap();
        let rows: Vec<Vec<u8>> = words.by_ref().take(height).map(Vec::from).collect();
        let start = (0..height)
            .find_map(|row| Some((row, rows[row].iter().position(|&square| square == b'S')?)))
            .unwrap();
        Maze { rows, start }
    };
    (0..count).map(one).collect()
}

impl Maze {
    fn step(&self, (row, col): Spot, way: usize) -> Option<Spot> {
        let (row, col) = [
            (row.wrapping_sub(1), col),
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
        ][way];
        (*self.rows.get(row)?.get(col)? != b'#').then_some((row, col))
    }

    fn is_exit(&self, (row, col): Spot) -> bool {
        self.rows[row][col] == b'E'
    }

    pub fn hands(&self) -> [usize; 2] {
        [[3, 0, 1, 2], [1, 0, 3, 2]].map(|turns| {
            let (mut here, mut heading, mut count) = (self.start, 0, 1);
            while !self.is_exit(here) {
                let mut ways = turns.iter().map(|turn| (heading + turn) % 4);
                (here, heading) = ways.find_map(|way| Some((self.step(here, way)?, way))).unwrap();
                count += 1;
            }
            count
        })
    }

    pub fn shortest(&self) -> usize {
        let width = self.rows[0].len();
        let (mut seen, mut queue) =
            (vec![false; width * self.rows.len()], VecDeque::from([(self.start, 1)]));
        loop {
            let (here, count) = queue.pop_front().unwrap();
            if self.is_exit(here) {
                return count;
            }
            for next in (0..4).filter_map(|way| self.step(here, way)) {
                if !std::mem::replace(&mut seen[next.0 * width + next.1], true) {
                    queue.push_back((next, count + 1));
                }
            }
        }
    }

    pub fn shortest_by_pathfinding(&self) -> usize {
        let around = |&here: &Spot| (0..4).filter_map(move |way| self.step(here, way));
        pathfinding::prelude::bfs(&self.start, around, |&spot| self.is_exit(spot)).unwrap().len()
    }
}
