//! `candycorn route`.

use serde_json::json;

use crate::scratch::{Scratch, sample};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.T..\n.T..\n....\n";

fn cost(options: &str, text: &str) -> String {
    let outcome = Scratch::new().feed(&format!("route {options}"), text);
    assert_eq!(outcome.status, 0, "{text}{}", outcome.err);
    outcome.out.trim_end().to_owned()
}

#[test]
fn with_no_options_the_cost_is_the_shortest_count_minus_one() {
    let scratch = Scratch::new();
    for size in ["--size 15x11", "--cells 7x5"] {
        scratch.run(&format!("generate {size} --loops 0.2 --count 40 --seed 1 -o a.txt")).ok();
        let routes = scratch.run("route a.txt --to json").json();
        let counts = scratch.run("solve a.txt --to json").json();
        assert_eq!(routes.len(), 40);
        for (route, counts) in routes.iter().zip(counts) {
            assert_eq!(route["count"], counts["shortest"]);
            assert_eq!(route["cost"].as_u64().unwrap() + 1, counts["shortest"]);
        }
    }
}

#[test]
fn a_symbol_has_its_cost_in_every_format_that_has_symbols() {
    let art = "+---+---+---+\n| S   ~   E |\n+   +   +   +\n|           |\n+---+---+---+\n";
    for text in
        ["S~E\n...\n", "S,~,E\n.,.,.\n", "[\"S~E\", \"...\"]", "Maze grid: 3x2\nS~E\n...\n", art]
    {
        assert_eq!([cost("--cost ~=2.5", text), cost("--cost ~=9", text)], ["3.5", "4"], "{text}");
    }
    assert_eq!(cost("--cost #=3", "S.#E\n..#.\n"), "5");
    assert_eq!(cost("--cost .=2", &sample()), "7\n15");
    assert_eq!(cost("--cost ~=0", "S~~~E\n.....\n"), "1");
    assert_eq!(cost("--cost T=2 --start 0,0 --exit 0,2", MAP), "3");
}

#[test]
fn numbers_are_costs_however_they_are_written() {
    for text in [
        "123\n406\n781\n",
        "1 2 3\n4 -1 6\n7 8 1\n",
        "3 3\n  1   2   3\n  4 inf   6\n  7   8   1\n",
        "1.0,2.0,3.0\r\n4.0,0.0,6.0\r\n7.0,8.0,1.0\r\n",
        ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,8,1\n",
        "1;2,5;2,5\n4;0;6\n7;8;1\n",
        "S\t2\t3\n4\t#\t6\n7\t8\tE\n",
        "[[1, 2, 3], [4, 0, 6], [7, 8, 1]]",
        "{\"costs\": [[1, 2, 3], [4, 0, 6], [7, 8, 1]], \"start\": [0, 0], \"goal\": [2, 2]}",
    ] {
        assert_eq!(cost("--cost numbers", text), "12", "{text}");
    }
    assert_eq!(cost("--cost numbers", "11 22 1000\n333 44 55\n"), "121");
    assert_eq!(cost("--cost numbers", "5 700\n300 4\n2 2\n"), "304");
}

#[test]
fn a_grid_may_have_any_number_of_different_costs() {
    let row =
        |row: u32| Vec::from_iter((0..40).map(|col| format!("{}.000001", 1000 + 40 * row + col)));
    for separator in [",", " "] {
        let text = String::from_iter((0..40).map(|it| row(it).join(separator) + "\n"));
        let along_the_edge: u32 = (1..40).map(|it| 1000 + it + 1039 + 40 * it).sum();
        assert_eq!(cost("--cost numbers", &text), format!("{along_the_edge}.000078"));
    }
}

#[test]
fn the_first_heading_is_free_unless_it_is_given() {
    assert_eq!(cost("--turn 10", "S.E\n"), "2");
    assert_eq!(cost("--turn 10 --facing west", "S.E\n"), "22");
    assert_eq!(cost("--turn 10", "#####\n#^.E#\n#####\n"), "12");
    assert_eq!(cost("--turn 10 --diagonal --facing east --moves", "S..\n..E\n"), "7.414214 E SE");
}

#[test]
fn json_and_csv_describe_the_route_or_the_lack_of_one() {
    let (scratch, text) = (Scratch::new(), "S.#E\n..#.\n");
    let fields = |options: &str| {
        let row =
            scratch.feed(&format!("route --to json --moves {options}"), text).json().remove(0);
        json!(["cost", "arrives", "count", "turns", "moves", "positions"].map(|name| &row[name]))
    };
    assert_eq!(fields(""), json!([null, false, null, null, null, null]));
    assert_eq!(fields("--nearest"), json!([1, false, 2, 0, "E", [[0, 0], [0, 1]]]));
    assert_eq!(cost("", text), "-1");
    let csv = cost("--to csv --moves --diagonal", "S.\n.E\n");
    assert!(csv.contains("cost,arrives,count,turns,expanded,published,moves,positions\n"));
    assert!(csv.ends_with(",1.414214,true,2,0,1,,SE,\"0,0 1,1\""), "{csv}");
}

#[test]
fn a_scenario_has_eight_moves_and_a_cost_that_differs_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("a.map", MAP);
    let row = |length: &str| format!("0 a.map 4 3 0 0 3 0 {length}\n");
    scratch
        .write("a.scen", format!("version 1\n{}{}{}", row("6.41421356"), row("6.41"), row("6.5")));
    let outcome = scratch.run("route a.scen");
    assert_eq!((outcome.status, outcome.out), (0, "6.414214\n".repeat(3)));
    assert_eq!(
        outcome.err.trim(),
        "warning: a.scen: maze 3: the cost 6.414214 differs from the published 6.5"
    );
    assert_eq!(scratch.run("route a.scen --no-diagonal --maze 1").out, "7\n");
    assert_eq!(
        scratch.run("route a.scen --to json --exit 2,0").json()[0]["published"],
        json!(null)
    );
}

#[test]
fn the_route_is_drawn_over_its_costs_in_every_medium() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "S~.#E\n...#.\n");
    for ending in ["svg", "png", "pdf", "gif"] {
        assert_eq!(
            scratch.run(&format!("route a.txt --cost ~=9 --nearest -o a.{ending}")).out,
            "4\n"
        );
    }
    let svg = scratch.read("a.svg");
    assert!(["As near as it gets: 4", "Costs 9", "Out of reach"].iter().all(|it| svg.contains(it)));
    for name in ["a.png", "a.gif"] {
        let picture = image::open(scratch.path(name)).unwrap().into_rgb8();
        assert_eq!(picture.pixels().any(|it| it.0 == [0x5A, 0x0F, 0x50]), name == "a.png");
    }
}

#[test]
fn bad_input_is_explained() {
    for (command, text, message) in [
        (
            "route --cost numbers",
            "1,2,3\n4,nan,6\n7,8,9\n",
            "line 2, column 3: this field is no cost",
        ),
        ("route --cost numbers", "1 NaN\n4 5\n", "line 1, column 3: this field is no cost"),
        ("route --cost numbers", "1,2,3\n4,,6\n7,8,9\n", "has no cost"),
        (
            "route --cost numbers",
            "1 2 3\n4 5\n7 8 9\n",
            "line 2, column 5: this square has no cost",
        ),
        ("route --cost numbers", "1e+308 1e+308 1e+308\n0 0 1\n", "overflows"),
        ("route --cost numbers --exit 1,1", "1 2 3\n4 0 6\n7 8 9\n", "the exit 1,1 is a wall"),
        ("route --cost ~=-1", "S~E\n", "0 or more"),
        ("route --cost ~=nan", "S~E\n", "0 or more"),
        ("route --cost 5", "S~E\n", "such as ~=5"),
        ("route --turn -1", "S.E\n", "0 or more"),
        ("solve", "1163\n1381\n2136\n3694\n", "route --cost numbers"),
        ("solve", "{\"grid\": [[1, 5, 3], [4, 5, 6], [7, 8, 9]]}", "route --cost numbers"),
    ] {
        Scratch::new().feed(command, text).refused(message);
    }
}
