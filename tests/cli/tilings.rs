//! Tiled mazes, and the graph file.

use serde_json::{Value, json};

use crate::scratch::Scratch;

const SIZES: [&str; 3] =
    ["--tiling hex --cells 5x4", "--tiling triangle --cells 7x4", "--tiling round --rings 3"];

fn with_round() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("generate --rings 3 --seed 1 -o a.json").ok();
    scratch
}

#[test]
fn a_graph_reads_back_and_its_own_shortest_route_is_ours() {
    let scratch = Scratch::new();
    let square = ["--cells 6x5 --goal centre", "--size 9x7", "--cells 9x9 --shape star"];
    for size in SIZES.iter().chain(&square).chain(&["--size 21x21 --shape heart"]) {
        let making = format!("generate {size} --loops 0.2 --count 3 --seed 1");
        scratch.run(&format!("{making} -o a.json")).ok();
        assert_eq!(scratch.run("convert a.json --to graph").ok(), scratch.read("a.json"));
        let counts = scratch.run("a.json --to json").json();
        if !SIZES.contains(size) {
            let text = scratch.run(&format!("{making} --to grid")).out;
            assert_eq!(scratch.run("convert a.json --to grid").out, text);
        }
        for (graph, counts) in scratch.run("convert a.json --to graph").json().iter().zip(counts) {
            assert_eq!(counts["shortest"], shortest(graph), "{size}");
        }
    }
}

/// The nodes on the shortest route, by the edges alone.
fn shortest(graph: &Value) -> usize {
    let [edges, exits] =
        [&graph["edges"], &graph["graph"]["exits"]].map(|it| it.as_array().unwrap());
    let (mut reached, mut count) = (vec![&graph["graph"]["start"]], 1);
    while !reached.iter().any(|it| exits.contains(it)) {
        let ends = edges.iter().map(|it| [&it["source"], &it["target"]]);
        let next = ends.filter(|[a, b]| reached.contains(a) != reached.contains(b)).flatten();
        (reached, count) = ([reached.clone(), next.collect()].concat(), count + 1);
    }
    count
}

#[test]
fn a_graph_opens_in_any_order_and_layout() {
    let scratch = with_round();
    let mut graph: Value = serde_json::from_str(&scratch.read("a.json")).unwrap();
    graph["edges"].as_array_mut().unwrap().reverse();
    let text = serde_json::to_string_pretty(&graph).unwrap().replace("\"edges\"", "\"links\"");
    scratch.write("b.json", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(scratch.run("convert b.json --to graph").ok(), scratch.read("a.json"));
}

#[test]
fn a_bad_graph_is_refused_with_the_cause() {
    let scratch = with_round();
    let whole = scratch.read("a.json");
    for (place, value, message) in [
        ("/graph/candycorn", json!(2), "from a later candycorn"),
        ("/graph/size", json!([0, 4_000_000_000_u64]), "limit"),
        ("/graph/size", json!([0, 900]), "damaged"),
        ("/graph/tiling", json!("kite"), "damaged"),
        ("/graph/start", json!(2), "damaged"),
        ("/graph/doors", json!([]), "damaged"),
        ("/graph/doors/0/side", json!(99), "damaged"),
        ("/edges/0/target", json!(40), "do not touch"),
        ("/edges/0/source", json!(1e9 as u64), "do not touch"),
        ("/nodes", json!([]), "damaged"),
    ] {
        let mut graph: Value = serde_json::from_str(&whole).unwrap();
        *graph.pointer_mut(place).unwrap() = value;
        scratch.feed("", &graph.to_string()).refused(message);
    }
    scratch.feed("", &whole[..whole.len() / 2]).refused("damaged");
}

#[test]
fn what_needs_square_cells_says_so() {
    let scratch = with_round();
    for command in [
        "solve --moves",
        "route",
        "simulate",
        "improve",
        "show --animate -o a.gif",
        "show --grid -o a.svg",
        "convert --to grid",
        "convert --to judge",
        "convert -o b.png",
        "convert -o b.npy",
        "convert -o b.txt",
    ] {
        scratch.run(&format!("{command} a.json")).refused("square cells");
    }
    scratch.run("show a.json").refused("draw it as a PNG, SVG or PDF");
    scratch.run("a.json --start 1,1").refused("keeps its own ends");
    scratch.run("generate --tiling hex --size 9x9").refused("--cells");
    scratch.run("generate --rings 4 --algorithm scatter").refused("squares only");
    scratch.run("generate --rings 99999999").refused("limit");
}

#[test]
fn rings_are_drawn_as_arcs_in_every_medium() {
    let scratch = with_round();
    let svg = scratch.run("show a.json --routes none --marks none --to svg").ok();
    assert!(svg.matches('A').count() >= 23, "{svg}");
    for ending in ["png", "pdf"] {
        scratch.run(&format!("show a.json -o b.{ending}")).ok();
    }
    let drawn = image::open(scratch.path("b.png")).unwrap().into_rgb8();
    assert!(drawn.pixels().any(|it| it.0 == [90, 15, 80]));
}

#[test]
fn rank_orders_them_and_saves_them() {
    let scratch = Scratch::new();
    scratch.run(&format!("generate {} --count 9 --seed 1 -o a.json", SIZES[0])).ok();
    let listed = scratch.run("rank a.json --by shortest --to json --save b.json").json();
    let counts =
        |records: Vec<Value>| Vec::from_iter(records.iter().map(|it| it["shortest"].as_u64()));
    let saved = counts(scratch.run("b.json --to json").json());
    assert!(saved.len() == 9 && saved.iter().rev().is_sorted() && saved == counts(listed));
}
