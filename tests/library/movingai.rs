//! Moving AI scenarios, and the maps that they name.

use candycorn::{Entry, Error, Reader};

use crate::formats::{answers, warnings};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.S@\nTG.\n";

/// Reads a scenario that has `a b.map` beside it.
fn read(map: &str, scenario: &str) -> Vec<Result<Entry, Error>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.map"), map).unwrap();
    std::fs::write(folder.path().join("a.scen"), scenario).unwrap();
    Reader::open(folder.path().join("a.scen")).unwrap().collect()
}

fn solved(map: &str, scenario: &str) -> Vec<Entry> {
    read(map, scenario).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_scenario_finds_its_map_beside_it() {
    let rows =
        "version 1\n0\tmaps/a b.map\t3\t2\t0\t0\t2\t1\t2.4\n0\ta b.map\t3\t2\t1\t0\t1\t1\t1\n";
    assert_eq!(answers(&solved(MAP, rows)), "4 4 4;2 4 2");
    let entries = read(MAP, &format!("{rows}0\ta b.map\t3\t2\t2\t0\t1\t1\t1\n{rows}"));
    let [Ok(_), Ok(_), Err(error)] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(error.to_string(), "line 4, column 1: the start 0,2 is a wall");
}

#[test]
fn water_is_crossed_only_from_water() {
    let map = "type octile\nheight 2\nwidth 5\nmap\n.WWW.\n.....\n";
    let entries = solved(map, "version 1\n0 a b.map 5 2 1 0 3 0 2\n0 a b.map 5 2 0 0 4 0 6\n");
    assert_eq!(answers(&entries), "3 3 3;7 7 7");
    let error = read(map, "version 1\n0 a b.map 5 2 0 0 3 0 3\n").remove(0).unwrap_err();
    assert!(error.message().contains("the start is on land"));
}

#[test]
fn a_map_is_scaled_to_the_scenarios_size() {
    let entries = solved(MAP, "version 1\n0 a b.map 6 4 0 0 5 3 6\n");
    assert_eq!(
        (entries[0].layout().width(), entries[0].maze().unwrap().solve().shortest()),
        (6, Some(9))
    );
    assert_eq!(warnings(&entries[0]), ["scaled the map from 3x2 to the scenario's 6x4"]);
}

#[test]
fn version_0_and_octile_corner_maps_are_read() {
    let map = MAP.replace("octile", "octile-corner");
    for scenario in ["version 0\n0 a b.map 0 0 2 1 3\n", "0 a b.map 0 0 2 1 3\n"] {
        assert_eq!(answers(&solved(&map, scenario)), "4 4 4");
    }
}
