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
        let mut hash = 0xCBF2_9CE4_8422_2325_u64;
        for byte in scratch.run(&format!("generate {options}")).ok().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
        assert_eq!(format!("{hash:016x}"), expected, "{options}");
    }
}
