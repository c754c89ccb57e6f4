//! What the release wrote and printed: see `tests/released`.

use std::collections::HashMap;
use std::path::Path;

use crate::scratch::{Outcome, Scratch};

const FILES: &str = "judge.in grid.txt lines.txt mouse.maz one-bit.png two-bits.png \
    puzzle-blocks.png puzzle-doors.png puzzle-centre.png";
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn then(name: &str) -> String {
    std::fs::read_to_string(Path::new(FOLDER).join(name)).unwrap().replace("\r\n", "\n")
}

fn now(arguments: &str) -> Outcome {
    let outcome =
        Outcome::of(Scratch::new().command(arguments).current_dir(Path::new(FOLDER).join("files")));
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome
}

#[test]
fn its_files_open_whole() {
    assert_eq!(
        now(&format!("convert --to grid {FILES} grid-without-ends.txt")).out,
        then("squares.txt")
    );
    assert_eq!(now(&format!("solve {FILES}")).err, "");
}

#[test]
fn the_fields_of_solve_keep_their_order_and_their_values() {
    for (form, ending) in [("json", "}"), ("csv", "")] {
        let (old, new) = (
            then(&format!("solve.{form}")),
            now(&format!("solve --moves --to {form} {FILES}")).out,
        );
        assert_eq!(old.lines().count(), new.lines().count());
        for (old, new) in old.lines().zip(new.lines()) {
            let added = new.strip_prefix(old.strip_suffix(ending).unwrap());
            assert!(
                added.is_some_and(|added| added == ending || added.starts_with(',')),
                "{old}\n{new}"
            );
        }
    }
}

/// Each record's fields by name, as text.
fn records(form: &str, text: &str) -> Vec<HashMap<String, String>> {
    if form == "csv" {
        return csv::Reader::from_reader(text.as_bytes())
            .deserialize()
            .map(Result::unwrap)
            .collect();
    }
    let record = |line| {
        let fields: HashMap<String, serde_json::Value> = serde_json::from_str(line).unwrap();
        let text =
            |value: serde_json::Value| value.as_str().map_or(value.to_string(), String::from);
        fields.into_iter().map(|(name, value)| (name, text(value))).collect()
    };
    text.lines().map(record).collect()
}

#[test]
fn ranking_by_wasted_keeps_its_order_and_its_values() {
    for (form, unit) in
        [("json", "squares"), ("json", "cells"), ("csv", "squares"), ("csv", "cells")]
    {
        let mut old = records(form, &then(&format!("rank.{form}")));
        old.retain(|record| record["unit"] == unit);
        let has_unit = |file: &&str| old.iter().any(|record| record["file"] == *file);
        let files = Vec::from_iter(FILES.split_whitespace().filter(has_unit)).join(" ");
        let mut new = records(form, &now(&format!("rank --by wasted --to {form} {files}")).out);
        for record in &mut new {
            record.retain(|name, _| old[0].contains_key(name));
        }
        assert_eq!(new, old);
    }
}

#[test]
fn every_kind_of_recipe_keeps_its_mazes() {
    let scratch = Scratch::new();
    scratch.write("pumpkin.txt", include_str!("../../samples/pumpkin.txt"));
    let (plain, on_sites) = (then("seeds.tsv"), then("seeds-on-sites.tsv"));
    for row in plain.lines().skip(1).chain(on_sites.lines().skip(1)) {
        let (options, expected) = row.split_once('\t').unwrap();
        let made = scratch.run(&format!("generate {options}")).ok();
        assert_eq!(fingerprint(&made), expected, "{options}");
    }
    for row in then("seeds-as-graphs.tsv").lines().skip(1) {
        let (command, expected) = row.split_once('\t').unwrap();
        scratch.run(command).ok();
        assert_eq!(fingerprint(&scratch.read("made.json")), expected, "{command}");
    }
}

fn fingerprint(text: &str) -> String {
    let hash = text.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    });
    format!("{hash:016x}")
}

#[test]
fn version_1_of_the_graph_file_opens_whole() {
    assert_eq!(now("graph-1.json").out, "8 13 7\n27 3 3\n-1 -1 7\n-1 -1 4\n5 21 5\n");
    assert_eq!(now("convert graph-1.json --to graph").out, then("files/graph-1.json"));
}
