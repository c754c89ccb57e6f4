//! The many ways to write one maze with thin walls.

use candycorn::generate::Recipe;
use candycorn::{Layout, Position, Reader};

use crate::formats::only;

/// Each cell's wall bits, by rows.
fn cells(layout: &Layout) -> Vec<Vec<u8>> {
    layout.to_bytes().unwrap().chunks(layout.width()).map(<[u8]>::to_vec).collect()
}

fn art(cells: &[Vec<u8>], post: &str, across: &str) -> String {
    let gap = " ".repeat(across.len());
    let posts = |row: &[u8], bit: u8| {
        let walls = row.iter().map(|cell| if cell & bit != 0 { across } else { &gap });
        walls.map(|wall| format!("{post}{wall}")).collect::<String>() + post + "\n"
    };
    let mut text = posts(&cells[0], 1);
    for row in cells {
        text += if row[0] & 8 != 0 { "|" } else { " " };
        text.extend(
            row.iter().map(|cell| format!("{gap}{}", if cell & 2 != 0 { '|' } else { ' ' })),
        );
        text = text + "\n" + &posts(row, 4);
    }
    text
}

/// `under` is drawn where there is no upright wall.
fn underscores(cells: &[Vec<u8>], width: usize, under: char) -> String {
    let floor = |is_wall: bool| if is_wall { "_" } else { " " }.repeat(width);
    let mut text: String =
        cells[0].iter().map(|cell| format!(" {}", floor(cell & 1 != 0))).collect();
    for row in cells {
        text += if row[0] & 8 != 0 { "\n|" } else { "\n " };
        for cell in row {
            text += &floor(cell & 4 != 0);
            text.push(if cell & 2 != 0 { '|' } else { under });
        }
    }
    text + "\n"
}

fn hexadecimal(cells: &[Vec<u8>]) -> String {
    let row = |row: &Vec<u8>| row.iter().map(|cell| format!("{cell:X}")).collect::<String>() + "\n";
    cells.iter().map(row).collect()
}

#[test]
fn every_way_of_drawing_gives_the_same_walls() {
    for number in 0..60 {
        let recipe = Recipe::cells(4 + number % 5, 3 + number % 4).loops(0.1);
        let maze = recipe.seeded(1).unwrap().maze(number as u64 + 1).unwrap();
        let cells = cells(maze.layout());
        for text in [
            art(&cells, "+", "=="),
            art(&cells, "+", " - "),
            art(&cells, "*", "---"),
            art(&cells, "#", "--"),
            art(&cells, ".", "---"),
            art(&cells, " ", "--"),
            underscores(&cells, 1, ' '),
            underscores(&cells, 1, '_'),
            underscores(&cells, 3, ' '),
            hexadecimal(&cells),
            hexadecimal(&cells).to_lowercase(),
        ] {
            let entry = Reader::new(text.as_bytes()).next().unwrap();
            let entry = entry.unwrap_or_else(|error| panic!("{text}{error}"));
            assert_eq!(entry.layout(), maze.layout(), "{text}");
        }
    }
}

#[test]
fn hexadecimal_ends_are_x_and_y() {
    let entry = only("D53\nD56\n\n2,0\n0,1\nSWW\n");
    let maze = entry.maze().unwrap();
    assert_eq!((maze.start(), maze.solve().shortest()), (Position::new(0, 2), Some(4)));
}

#[test]
fn pyamaze_runs_from_the_last_cell_to_the_first() {
    let lines = ["(1, 1)\",1,0,0,0", "(2, 1)\",1,0,0,0", "(1, 2)\",0,1,0,1", "(2, 2)\",0,1,1,0"];
    let entry = only(format!("  cell  ,E,W,N,S\n\n\"{}\n", lines.join("\n\n\"")));
    let maze = entry.maze().unwrap();
    assert_eq!((maze.start(), maze.solve().shortest()), (Position::new(1, 1), Some(3)));
}

#[test]
fn a_maze_one_cell_wide_stays_one_maze() {
    assert_eq!(only("+--+\n|S |\n+  +\n|  |\n+  +\n|E |\n+--+\n").layout().height(), 3);
    assert_eq!(only("+--+\n|  |\n+  +\n    \n+  +\n|  |\n+--+\n").layout().height(), 3);
}
