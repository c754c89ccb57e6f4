//! NumPy's `.npy`, and arrays in a program's source.

use candycorn::generate::Recipe;
use candycorn::{Entry, ErrorKind, Format, Maze, Reader, Writer};

use crate::formats::{answers, only, refusal, survives_damage};

const WALLS: [[u8; 4]; 3] = [[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]];

fn expected() -> Maze {
    "#S##\n#..#\n##E#".parse().unwrap()
}

fn npy(kind: &str, is_by_column: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_by_column { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn every_type_and_order_is_the_same_maze() {
    type Encode = fn(u8) -> Vec<u8>;
    let kinds: [(&str, Encode); 12] = [
        ("|b1", |value| vec![value]),
        ("|u1", |value| vec![value]),
        ("<i4", |value| i32::from(value).to_le_bytes().into()),
        (">i2", |value| i16::from(value).to_be_bytes().into()),
        ("<i8", |value| i64::from(value).to_le_bytes().into()),
        ("<f4", |value| f32::from(value).to_le_bytes().into()),
        (">f8", |value| f64::from(value).to_be_bytes().into()),
        ("<f2", |value| vec![0, 0x3C * value]),
        (">u8", |value| u64::from(value).to_be_bytes().into()),
        ("|S2", |value| vec![b".#"[usize::from(value)], 0]),
        (">U1", |value| vec![0, 0, 0, b".#"[usize::from(value)]]),
        ("<U1", |value| vec![b".#"[usize::from(value)], 0, 0, 0]),
    ];
    for (kind, encode) in kinds {
        let by_row: Vec<u8> = WALLS.concat().into_iter().flat_map(encode).collect();
        let by_column: Vec<u8> =
            (0..4).flat_map(|col| WALLS.map(|row| row[col])).flat_map(encode).collect();
        for bytes in [npy(kind, false, "3, 4", &by_row), npy(kind, true, "3, 4", &by_column)] {
            assert_eq!(only(bytes).maze().unwrap(), &expected(), "{kind}");
        }
    }
}

#[test]
fn many_mazes_are_written_as_one_array_and_read_back() {
    let generator = Recipe::squares(9, 7).loops(0.2).seeded(3).unwrap();
    let mazes: Vec<Maze> = (1..=50).map(|number| generator.maze(number).unwrap()).collect();
    let mut writer = Writer::with_count(Vec::new(), Format::Npy, 50);
    for maze in &mazes {
        writer.write(&maze.clone().into()).unwrap();
    }
    let bytes = writer.into_inner();
    let header = "{'descr': '|u1', 'fortran_order': False, 'shape': (50, 7, 9, ), }";
    assert_eq!(
        bytes[..128],
        [b"\x93NUMPY\x01\0v\0", format!("{header:117}\n").as_bytes()].concat()
    );
    let entries: Vec<Entry> = Reader::new(&bytes[..]).map(Result::unwrap).collect();
    assert!(entries.iter().map(|entry| entry.maze().unwrap()).eq(&mazes));
    assert!(entries.iter().all(|entry| entry.warnings().is_empty()));
}

#[test]
fn a_batch_may_be_in_column_order() {
    let other = [[1, 1, 1, 1], [0, 0, 0, 0], [1, 1, 1, 1]];
    let data: Vec<u8> =
        (0..12).flat_map(|at| [WALLS[at % 3][at / 3], other[at % 3][at / 3]]).collect();
    let bytes = npy("|u1", true, "2, 3, 4", &data);
    let entries: Vec<Entry> = Reader::new(&bytes[..]).map(Result::unwrap).collect();
    assert_eq!(entries[0].maze().unwrap(), &expected());
    assert_eq!(answers(&entries), "4 4 4;4 4 4");
}

const MARKED: &[u8; 35] = b"00000000211030000101001111100000000";

#[test]
fn an_array_means_the_same_whatever_its_type() {
    let expected: Maze = "#######\n#S..#E#\n###.#.#\n#.....#\n#######".parse().unwrap();
    let text = |c: u8| [u32::from(c)].into_iter().chain([0; 20]).flat_map(u32::to_le_bytes);
    let cost = |c: u8| [f32::INFINITY, 1.0, 2.0, 3.0][usize::from(c - b'0')].to_le_bytes();
    for (kind, data) in [
        ("|u1", MARKED.map(|c| c - b'0').to_vec()),
        ("<i8", MARKED.map(|c| i64::from(c - b'0').to_le_bytes()).concat()),
        ("<U21", MARKED.iter().flat_map(|&c| text(b"10SE"[usize::from(c - b'0')])).collect()),
        ("<f4", MARKED.map(cost).concat()),
    ] {
        assert_eq!(only(npy(kind, false, "5, 7", &data)).maze().unwrap(), &expected, "{kind}");
    }
}

#[cfg(feature = "pictures")]
#[test]
fn an_array_with_channels_is_a_picture() {
    let maze = Recipe::squares(9, 7).seeded(1).unwrap().maze(1).unwrap();
    let mut writer = Writer::new(Vec::new(), Format::Npy);
    writer.write(&maze.clone().into()).unwrap();
    let walls = &writer.into_inner()[128..];
    for channels in [1, 3, 4] {
        let pixel = |wall: &u8| [255 - 255 * wall; 3].into_iter().chain([255]).take(channels);
        let bytes: Vec<u8> = walls.iter().flat_map(pixel).collect();
        let floats: Vec<u8> =
            bytes.iter().flat_map(|&it| (f32::from(it) / 255.0).to_le_bytes()).collect();
        for (kind, data) in [("|u1", bytes), ("<f4", floats)] {
            let entry = only(npy(kind, false, &format!("7, 9, {channels}"), &data));
            assert_eq!(entry.maze().unwrap().solve(), maze.solve(), "{kind} {channels}");
        }
    }
    let either = npy("|u1", false, "3, 3, 4", &WALLS.concat().repeat(3));
    let error = Reader::new(&either[..]).next().unwrap().unwrap_err();
    let formats = error.advice().unwrap().choices().iter().flat_map(|it| it.settings().next()?.1);
    assert!(formats.eq(["npy", "picture"]));
    assert_eq!(Reader::new(&either[..]).format(Format::Npy).flatten().count(), 3);
}

#[test]
fn arrays_that_are_no_mazes_are_refused() {
    let nan: Vec<u8> = [1.0, f32::NAN, 0.0, 1.0].into_iter().flat_map(f32::to_le_bytes).collect();
    for (bytes, expected) in [
        (npy("|O", false, "3, 4", b"\x80\x04"), "Python objects"),
        (npy("|u1", false, "12,", &WALLS.concat()), "no maze's"),
        (npy("|u1", false, "2, 3, 4", &WALLS.concat()), "the data ends in maze 2"),
        (npy("<f4", false, "2, 2", &nan), "the value at 0,1 is not a square"),
    ] {
        assert!(refusal(&bytes).contains(expected), "{}", refusal(&bytes));
    }
    for shape in ["70000, 70000", "99999999999999999999, 3, 4", "4294967296, 4294967296, 3, 4"] {
        let error = Reader::new(&npy("|u1", false, shape, b"")[..]).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn damaged_arrays_do_no_harm() {
    survives_damage(&npy("|u1", false, "1, 3, 4", &WALLS.concat()), 5000);
    survives_damage(&npy("|u1", true, "3, 4", &WALLS.concat()), 5000);
}

#[test]
fn an_array_is_found_in_source_code() {
    for text in [
        "int maze[3][4] = {{1,0,1,1},{1,0,0,1},{1,1,0,1}};",
        "#define N 4\nint dx[] = {0, 1, 0, -1};\nint maze[][N] = {\n  {1,0,1,1}, // top\n  {1,0,0,1},\n  {1,1,0,1},\n};\nint main() { return 0; }\n",
        "class A {\n  static int[][] maze = new int[][] {\n    {1, 0, 1, 1},\n    {1, 0, 0, 1},\n    {1, 1, 0, 1}\n  };\n}\n",
        "char maze[3][5] = {\n  \"#S##\",\n  \"#  #\",\n  \"##E#\"\n};",
        "maze = [1 0 1 1; 1 0 0 1; 1 1 0 1];",
        "clc;\nmaze = [1,0,1,1; ...\n  1,0, ...\n 0,1; ...\n  1,1,0,1];",
        "% the field\nM = [1 0 1 1\n     1 0 0 1\n     1 1 0 1];\n",
        "array([[1., 0., 1., 1.],\n       [1., 0., 0., 1.],\n       [1., 1., 0., 1.]])",
        "const maze = [\n  ['#','S','#','#'],\n  ['#',' ',' ','#'],\n  ['#','#','E','#'],\n];",
        "let maze = vec![vec![1,0,1,1], vec![1,0,0,1], vec![1,1,0,1]];",
    ] {
        assert_eq!(only(text).maze().unwrap(), &expected(), "{text}");
    }
}
