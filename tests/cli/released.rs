//! What the release wrote and printed: see `tests/released`.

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
fn its_fields_keep_their_order_and_their_values() {
    for (command, stem) in [("solve --moves", "solve"), ("rank", "rank")] {
        for (form, ending) in [("json", "}"), ("csv", "")] {
            let (old, new) = (
                then(&format!("{stem}.{form}")),
                now(&format!("{command} --to {form} {FILES}")).out,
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
