//! JSON objects that hold a grid or cells.

use candycorn::{Entry, ErrorKind, Maze, Reader, Unit};

use crate::formats::{answers, only, refusal, survives_damage, warnings};

const GRID: &str = "[[1,1,1,1,1],[1,0,0,0,1],[1,1,1,0,1],[1,1,1,1,1]]";

#[test]
fn an_object_gives_its_grid_its_name_and_its_ends() {
    let expected: Maze = "#####\n#S..#\n###E#\n#####".parse().unwrap();
    for members in [
        format!(r#""grid": {GRID}, "start": [1, 1], "goal": [2, 3]"#),
        format!(r#""start": {{"x": 1, "y": 1}}, "end": {{"x": 3, "y": 2}}, "maze": {GRID}"#),
        format!(r#""startNode": {{"row": 1, "col": 1}}, "finish_tile": [2, 3], "walls": {GRID}"#),
        format!(r#""level": {{"tiles": {GRID}}}, "start": [1, 1], "exit": [3, 2]"#),
        format!(
            r#""solution": [[1,1],[1,2]], "field": {GRID}, "startRow": 1, "startCol": 1, "end": [2, 3]"#
        ),
        r######""rows": ["#####", "#S  #", "###E#", "#####"]"######.to_owned(),
        r######""map": "#####\n#S  #\n###E#\n#####\n""######.to_owned(),
        r#""width": 5, "data": [1,1,1,1,1, 1,2,0,0,1, 1,1,1,3,1, 1,1,1,1,1]"#.to_owned(),
    ] {
        let entry = only(format!("{{\"name\": \"Barn\", {members}}}"));
        assert_eq!((entry.maze().unwrap(), entry.name()), (&expected, Some("Barn")), "{members}");
    }
}

#[test]
fn ends_are_found_deeper_in_an_object_and_other_positions_rule_out_the_corners() {
    let field = r#""grid": [[0,0,0,0],[0,1,1,0],[0,0,0,0]]"#;
    let expected: Maze = "..E.\nS##.\n....".parse().unwrap();
    for ends in [
        r#""start": "( 1 , 0 )", "goal": "0 2""#,
        r#""config": {"start": [1, 0], "goal": [0, 2]}"#,
        r#""things": [{"type": "Start", "x": 0, "y": 1}, {"type": "exit", "x": 2, "y": 0}]"#,
        r#""sx": 0, "sy": 1, "gx": 2, "gy": 0, "size": [4, 3], "run": {"end": 9}"#,
        r#""playerStart": {"x": 0, "z": 1}, "goal": {"pos": [0, 2]}"#,
    ] {
        assert_eq!(only(format!("{{{field}, {ends}}}")).maze().unwrap(), &expected, "{ends}");
    }
    for ends in [r#""mouse": [1, 0], "cheese": [0, 2]"#, r#""start": [1, 0], "gold": [0, 2]"#] {
        assert!(refusal(format!("{{{field}, {ends}}}")).contains("cannot tell the"), "{ends}");
    }
    assert!(only(format!(r#"{{{field}, "size": [4, 3]}}"#)).maze().is_ok());
}

#[test]
fn positions_that_fit_only_as_x_and_y_are_said_to_be() {
    let entry = only(format!(r#"{{"grid": {GRID}, "start": [1, 1], "exit": [3, 2]}}"#));
    assert!(warnings(&entry)[0].contains("as x and y from 0"));
}

#[test]
fn stated_ends_are_never_replaced() {
    let field = r#""grid": [[0,0,0],[0,1,0],[0,0,0]], "start": [0, 0]"#;
    assert_eq!(answers(&[only(format!(r#"{{{field}, "goal": [2, 2]}}"#))]), "5 5 5");
    assert_eq!(answers(&[only(format!(r#"{{{field}, "exits": [[0, 2], [2, 1]]}}"#))]), "3 4 3");
    assert!(refusal(format!(r#"{{{field}, "goal": [1, 1]}}"#)).contains("the exit 1,1 is a wall"));
    assert!(refusal(format!(r#"{{{field}, "goal": 5}}"#)).contains("may be its ends"));
}

#[test]
fn rows_and_squares_may_be_objects() {
    let expected: Maze = "#S#\n#.#\n#E#".parse().unwrap();
    let (wall, floor) = (r#"{"wall": true}"#, r#"{"isWall": false}"#);
    let squares = format!("[{}]", [(); 3].map(|()| format!("[{wall}, {floor}, {wall}]")).join(","));
    let rows = format!(r#"{{"rows": [{}]}}"#, [r#"{"cells": [1, 0, 1]}"#; 3].join(","));
    for text in [squares, rows] {
        assert_eq!(only(&text).maze().unwrap(), &expected, "{text}");
    }
    let two_arrays = r#"{"v": [[1,0,1],[0,1,0],[0,0,0]], "h": [[0,1,1],[0,0,1],[1,0,0]]}"#;
    assert!(refusal(two_arrays).contains("several arrays"));
}

#[test]
fn a_map_from_tiled_is_read_from_json_and_from_tmx() {
    let expected: Maze = "#S###\n#...#\n###E#".parse().unwrap();
    let data = "7,0,7,7,7,\n7,0,0,0,7,\n7,7,7,0,7";
    let json = format!(
        r#"{{"height": 3, "layers": [{{"data": [{data}], "height": 3, "name": "Walls", "type": "tilelayer", "width": 5, "x": 0, "y": 0}}],
        "tileheight": 32, "tilesets": [{{"firstgid": 1, "source": "hedge.tsx"}}], "type": "map", "width": 5}}"#
    );
    let tmx = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" width=\"5\" height=\"3\">\n \
         <tileset firstgid=\"1\" source=\"hedge.tsx\"/>\n <layer id=\"1\" name=\"Walls\" width=\"5\" height=\"3\">\n  \
         <data encoding=\"csv\">\n{data}\n</data>\n </layer>\n</map>\n"
    );
    for text in [json, tmx] {
        assert_eq!(only(&text).maze().unwrap(), &expected, "{text}");
    }
}

#[test]
fn a_file_may_hold_many() {
    let one = r#"{"grid": ["S.E"]}"#;
    for text in [
        format!("[{one}, {one}]"),
        format!("```json\n{one}\n{one}\n```\n"),
        format!(r#"{{"levels": [{one}, {one}]}}"#),
    ] {
        let entries: Vec<Entry> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(answers(&entries), "3 3 3;3 3 3", "{text}");
    }
}

fn cells(keys: [&str; 4], walls: [[u8; 2]; 2]) -> String {
    let cell = |bits: u8| {
        let side = |index: usize| format!("\"{}\": {}", keys[index], bits >> index & 1 == 1);
        format!("{{{}}}", [0, 1, 2, 3].map(side).join(", "))
    };
    format!("[{}]", walls.map(|row| format!("[{}]", row.map(cell).join(", "))).join(",\n"))
}

#[test]
fn cells_name_their_walls() {
    for keys in [["top", "right", "bottom", "left"], ["north", "east", "south", "west"]] {
        let entry = only(cells(keys, [[13, 3], [13, 6]]));
        assert_eq!((entry.layout().unit(), &*answers(&[entry])), (Unit::Cells, "3 3 3"));
        assert_eq!(
            only(cells(keys, [[13, 13], [3, 6]])).layout(),
            only(cells(keys, [[13, 3], [13, 6]])).layout()
        );
        assert!(refusal(cells(keys, [[13, 11], [13, 6]])).contains("disagree"));
    }
}

#[test]
fn what_is_wrong_with_json_is_named() {
    assert!(refusal(r#"{"skin": "bee", "hint": "Get the honey, so go"}"#).contains("no maze"));
    assert!(refusal(r#"{"price": 3, "tags": ["a"]}"#).contains("no maze in this JSON"));
    assert!(refusal("{\"grid\":\n [[1, 0,]]}").contains("line 2"));
    assert!(refusal(r#"{"grid": [[1, 0, 1], [1, 0]]}"#).contains("this row has 2 squares"));
    for opening in ["[", "{\"a\":"] {
        let error = Reader::new(opening.repeat(100_000).as_bytes()).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn damaged_json_does_no_harm() {
    let object =
        format!(r#"{{"width": 5, "grid": {GRID}, "start": [1, 1], "goal": {{"x": 3, "y": 2}}}}"#);
    survives_damage(object.as_bytes(), 5000);
    survives_damage(cells(["n", "e", "s", "w"], [[13, 3], [13, 6]]).as_bytes(), 5000);
}
