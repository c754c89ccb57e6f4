//! One maze that keeps the contest's guarantees, as rows of characters that are easy to cut about.

use std::collections::VecDeque;

use candycorn::rank::{Measure, Measures};
use candycorn::{Direction, Format, Maze, Position, Writer};

pub type Rows = Vec<Vec<u8>>;

/// Left, right and shortest.
pub type Answer = [i64; 3];

#[derive(Clone, Debug)]
pub struct Case {
    pub rows: Rows,
    pub maze: Maze,
    pub truth: Answer,
}

fn text(rows: &Rows) -> String {
    let size = format!("{} {}\n", rows.first().map_or(0, Vec::len), rows.len());
    rows.iter().fold(size, |text, row| text + &String::from_utf8_lossy(row) + "\n")
}

/// What the program is given.
pub fn input(cases: &[Case]) -> String {
    cases.iter().fold(format!("{}\n", cases.len()), |input, case| input + &text(&case.rows))
}

/// What it should print.
pub fn answers(cases: &[Case]) -> String {
    cases.iter().map(|case| case.truth.map(|count| count.to_string()).join(" ") + "\n").collect()
}

/// The next position, which is outside any maze if it would be above or left of it.
pub fn step(from: Position, way: Direction) -> Position {
    let (down, across) = match way {
        Direction::North => (-1, 0),
        Direction::East => (0, 1),
        Direction::South => (1, 0),
        Direction::West => (0, -1),
    };
    Position::new(from.row().wrapping_add_signed(down), from.col().wrapping_add_signed(across))
}

impl Case {
    /// `None` unless the contest would allow these rows. Every case is made here, so no program is
    /// ever failed on an input that a judge could not give it.
    pub fn new(rows: Rows) -> Option<Self> {
        let input = format!("1\n{}", text(&rows));
        candycorn::validate(input.as_bytes(), |_| Err(std::io::ErrorKind::InvalidData.into()))
            .ok()?;
        let maze: Maze = input.parse().ok()?;
        let counts = maze.solve();
        let truth = [counts.left()?, counts.right()?, counts.shortest()?].map(|count| count as i64);
        Some(Self { rows, maze, truth })
    }

    pub fn of_maze(maze: Maze) -> Option<Self> {
        let mut writer = Writer::new(Vec::new(), Format::Grid);
        writer.write(&maze.into()).ok()?;
        Self::new(
            writer
                .into_inner()
                .trim_ascii()
                .split(|&byte| byte == b'\n')
                .map(<[u8]>::to_vec)
                .collect(),
        )
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn area(&self) -> usize {
        self.width() * self.height()
    }

    pub fn exit(&self) -> Position {
        self.maze.exits().next().unwrap_or(self.maze.start())
    }

    /// How many squares a breadth-first search meets before it is done with E.
    pub fn searched(&self) -> usize {
        self.distances().partition_point(|&distance| distance <= self.truth[2])
    }

    pub fn walls(&self) -> usize {
        self.rows.iter().flatten().filter(|&&square| square == b'#').count()
    }

    pub fn loops(&self) -> usize {
        Measures::of(&self.maze, self.maze.solve()).get(Measure::Loops).unwrap_or(0) as usize
    }

    pub fn neighbours(&self, position: Position) -> impl Iterator<Item = Position> {
        Direction::ALL
            .into_iter()
            .map(move |way| step(position, way))
            .filter(|&next| self.maze.layout().is_floor(next))
    }

    /// The count of the shortest route to each square that can be reached, ascending.
    pub fn distances(&self) -> Vec<i64> {
        let (mut seen, start) = (self.rows.clone(), self.maze.start());
        let (mut queue, mut distances) = (VecDeque::from([(start, 1)]), Vec::new());
        while let Some((position, distance)) = queue.pop_front() {
            if std::mem::replace(&mut seen[position.row()][position.col()], b'#') != b'#' {
                distances.push(distance);
                queue.extend(self.neighbours(position).map(|next| (next, distance + 1)));
            }
        }
        distances
    }
}

pub fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

/// A quarter turn.
pub fn turned(rows: &Rows) -> Rows {
    transposed(rows).into_iter().rev().collect()
}
