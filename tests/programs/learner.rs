//! A learner's solution of POJ 3083, which makes the mistake that its argument names.
//!
//! The tests of `candycorn check` run it as a child program. It shares no code with the product.

use std::collections::{HashSet, VecDeque};
use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

type Spot = (i32, i32);

const WAYS: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

struct Maze {
    rows: Vec<Vec<u8>>,
}

impl Maze {
    fn at(&self, (row, col): Spot) -> u8 {
        self.rows.get(row as usize).and_then(|row| row.get(col as usize)).copied().unwrap_or(b'#')
    }

    fn start(&self) -> Option<Spot> {
        (0..40 * 40).map(|index| (index / 40, index % 40)).find(|&spot| self.at(spot) == b'S')
    }

    /// The open squares around `spot`, from the side that `turn` points to.
    fn moves(&self, spot: Spot, heading: usize, turn: usize) -> Vec<(Spot, usize)> {
        let ways = (0..4).map(|tries| (heading + turn + tries * (4 - turn)) % 4);
        let moves = ways.map(|way| ((spot.0 + WAYS[way].0, spot.1 + WAYS[way].1), way));
        moves.filter(|&(next, _)| self.at(next) != b'#').collect()
    }

    fn follow(&self, start: Spot, turn: usize, most: usize) -> Vec<Spot> {
        let (mut route, mut here) = (vec![start], (start, 0));
        while self.at(here.0) != b'E' && route.len() < most {
            here = self.moves(here.0, here.1, turn).first().copied().unwrap_or(here);
            route.push(here.0);
        }
        route
    }

    /// The depth at which the exit is found. `steps` counts going back too.
    fn dive(
        &self,
        here: (Spot, usize),
        turn: Option<usize>,
        seen: &mut HashSet<Spot>,
        steps: &mut usize,
    ) -> Option<usize> {
        seen.insert(here.0);
        *steps += 1;
        if self.at(here.0) == b'E' {
            return Some(1);
        }
        for next in
            turn.map_or_else(|| self.moves(here.0, 1, 3), |turn| self.moves(here.0, here.1, turn))
        {
            if !seen.contains(&next.0) {
                if let Some(depth) = self.dive(next, turn, seen, steps) {
                    return Some(depth + 1);
                }
                *steps += 1;
            }
        }
        None
    }

    /// The exit's distance, and the squares taken from the queue.
    fn spread(&self, start: Spot, seen: &mut HashSet<Spot>) -> (usize, usize) {
        let (mut queue, mut taken) = (VecDeque::from([(start, 1)]), 0);
        seen.insert(start);
        while let Some((spot, distance)) = queue.pop_front() {
            taken += 1;
            if self.at(spot) == b'E' {
                return (distance, taken);
            }
            let fresh = self.moves(spot, 0, 3).into_iter().filter(|&(next, _)| seen.insert(next));
            queue.extend(fresh.map(|(next, _)| (next, distance + 1)));
        }
        (0, taken)
    }

    /// A search that marks squares only as they leave the queue, or not at all.
    fn spread_badly(&self, start: Spot, has_marks: bool) -> usize {
        let (mut queue, mut seen) = (VecDeque::from([(start, 1)]), HashSet::new());
        loop {
            let (spot, distance) = queue.pop_front().unwrap();
            if self.at(spot) == b'E' {
                return distance;
            }
            seen.extend(has_marks.then_some(spot));
            let fresh = self.moves(spot, 0, 3).into_iter().filter(|(next, _)| !seen.contains(next));
            queue.extend(fresh.map(|(next, _)| (next, distance + 1)));
            assert!(queue.len() < 5000, "the queue is full");
        }
    }

    /// A search over the squares in one row, which tests only that an index is inside that.
    fn spread_flat(&self) -> usize {
        let (mut squares, width) = (self.rows.concat(), self.rows[0].len());
        let mut queue =
            VecDeque::from_iter(squares.iter().position(|&it| it == b'S').map(|at| (at, 1)));
        loop {
            let (at, distance) = queue.pop_front().unwrap();
            match squares.get_mut(at).map(|square| std::mem::replace(square, b'#')) {
                Some(b'E') => return distance,
                Some(b'#') | None => {}
                Some(_) => queue.extend(
                    [at + 1, at + width, at.wrapping_sub(1), at.wrapping_sub(width)]
                        .map(|next| (next, distance + 1)),
                ),
            }
        }
    }
}

fn answer(maze: &Maze, mistake: &str, seen: &mut HashSet<Spot>) -> [usize; 3] {
    let Some(start) = maze.start() else { return [0; 3] };
    let area = maze.rows.len() * maze.rows[0].len();
    let most = match mistake {
        "short-walks" => 1600,
        "capped" => area,
        _ => 10_000,
    };
    let routes = [3, 1].map(|turn| maze.follow(start, turn, most));
    let ([left, right], (shortest, taken)) =
        (routes.each_ref().map(Vec::len), maze.spread(start, seen));
    let dive = |turn| {
        let mut steps = 0;
        (maze.dive((start, 0), turn, &mut HashSet::new(), &mut steps).unwrap_or(0), steps)
    };
    let distinct = |hand: usize| routes[hand].iter().collect::<HashSet<_>>().len();
    match mistake {
        "swapped-hands" => [right, left, shortest],
        "counts-moves" => [left - 1, right - 1, shortest - 1],
        "distinct-squares" => [distinct(0), distinct(1), shortest],
        "marks-depth" => [dive(Some(3)).0, dive(Some(1)).0, shortest],
        "marks-backtracking" => [dive(Some(3)).1, dive(Some(1)).1, shortest],
        "shortest-is-better-hand" => [left, right, left.min(right)],
        "shortest-is-first-found" => [left, right, dive(None).0],
        "counts-dequeues" => [left, right, taken],
        "short-queue" if taken > 1000 => panic!("index out of range"),
        "never-marks" | "marks-late" => {
            [left, right, maze.spread_badly(start, mistake == "marks-late")]
        }
        "flat-index" => [left, right, maze.spread_flat()],
        "no-count-and-slips" => [right, left + 3, 0],
        "wrong-and-hangs" if start.1 == 0 && maze.rows.len() == 6 => loop {
            std::thread::sleep(Duration::from_secs(1));
        },
        "wrong-and-hangs" => [left, right, shortest + 1],
        "two-slips" => [right, right, shortest + 2],
        "odd-one" => [left + usize::from(right % 7 == 3), right, shortest],
        "crash" if start.0 == 0 => panic!("no way in from the top"),
        "hang" if start.0 == 0 => loop {
            std::thread::sleep(Duration::from_secs(1));
        },
        _ => [left, right, shortest],
    }
}

/// Misbehaves without solving anything. False if `mistake` is none of these.
fn misbehave(mistake: &str, note: &str) -> bool {
    match mistake {
        "flood" => while std::io::stdout().write_all(&[b'7'; 4096]).is_ok() {},
        "flood-errors" => while std::io::stderr().write_all(&[b'7'; 4096]).is_ok() {},
        "escapes" => print!("\x1b[2J"),
        "hog" => {
            let _memory = std::hint::black_box(vec![1_u8; 20 << 20]);
            std::thread::sleep(Duration::from_secs(1));
        }
        "deaf" => {}
        "sleep" => std::thread::sleep(Duration::from_secs(600)),
        "fork" | "fork-and-wait" => {
            #[allow(clippy::zombie_processes, reason = "leaving a child behind is the point")]
            let child =
                Command::new(std::env::current_exe().unwrap()).arg("sleep").spawn().unwrap();
            let mut file = std::fs::File::options().create(true).append(true).open(note).unwrap();
            file.write_all(format!("{}\n{}\n", std::process::id(), child.id()).as_bytes()).unwrap();
            misbehave(if mistake == "fork" { "deaf" } else { "sleep" }, note);
        }
        _ => return false,
    }
    true
}

fn main() {
    let [mistake, note] = [1, 2].map(|index| std::env::args().nth(index).unwrap_or_default());
    if misbehave(&mistake, &note) {
        return;
    }
    if mistake == "every-other-run" && std::fs::remove_file(&note).is_err() {
        return std::fs::write(&note, "").unwrap();
    }
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (mut words, mut seen) = (input.split_whitespace(), HashSet::new());
    let count =
        if mistake.starts_with("no-count") { 1 } else { words.next().unwrap().parse().unwrap() };
    let mut total = 0;
    for _ in 0..if mistake == "first-only" { 1 } else { count } {
        let [width, height] = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        let squares: Vec<u8> = words.by_ref().take(height).flat_map(str::bytes).collect();
        assert!(mistake != "narrow-grid" || width.max(height) <= 30, "index out of range");
        let rows = squares.chunks(if mistake == "swapped-size" { height } else { width });
        if !mistake.starts_with("stale-") {
            seen.clear();
        }
        let [left, right, shortest] =
            answer(&Maze { rows: rows.map(<[u8]>::to_vec).collect() }, &mistake, &mut seen);
        total += left;
        match mistake.as_str() {
            "labels" => println!("left: {left}, right: {right}, shortest: {shortest}"),
            "joined" => println!("{left}{right}{shortest}"),
            "running-total" => println!("{total} {right} {shortest}"),
            "spacing" => println!("{left} {right}\n{shortest}"),
            "stale-none" if shortest == 0 => println!("{left} {right} None"),
            _ => println!("{left} {right} {shortest}"),
        }
    }
}
