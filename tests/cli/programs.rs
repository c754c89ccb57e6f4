//! The right solutions in `tests/programs`, and what the tests of `check` do with them.

use std::collections::BTreeMap;
use std::io::Write;

use serde_json::Value;

use crate::scratch::{Outcome, Scratch};

pub const C: &str = include_str!("../programs/right.c");
pub const JAVA: &str = include_str!("../programs/Right.java");
pub const PYTHON: &str = include_str!("../programs/right.py");

/// `source` with each text replaced, which must be there.
#[track_caller]
pub fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.replace("\r\n", "\n"), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

/// The report on one source file. The time limit is long unless `options` gives one.
pub fn check(options: &str, name: &str, source: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write(name, source);
    let limit = if options.contains("--time-limit") { "" } else { "--time-limit 5" };
    let outcome = scratch.run(&format!("check {limit} {options} --rounds 0 --to json ./{name}"));
    assert_eq!(outcome.json().len(), 1, "{outcome:?}");
    let report = outcome.json().remove(0);
    assert_eq!(outcome.status, i32::from(report["verdict"] != "AC"), "{outcome:?}");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    report
}

pub const MARK_CLASS: &str = "check --class class --rounds 0 --time-limit 5 --to json";

/// A class's rows, by submission.
pub fn rows(outcome: &Outcome) -> BTreeMap<String, Value> {
    let named = |row: Value| (row["submission"].as_str().unwrap().to_owned(), row);
    outcome.json().into_iter().map(named).collect()
}

/// Marks the folder `class`, where every submission must pass.
#[track_caller]
pub fn all_pass(scratch: &Scratch) -> BTreeMap<String, Value> {
    let outcome = scratch.run(MARK_CLASS);
    assert_eq!(outcome.status, 0, "{}{}", outcome.err, outcome.out);
    rows(&outcome)
}

pub fn says(text: &Value, phrase: &str) -> bool {
    text.to_string().contains(phrase)
}

/// A deflated zip. A content that begins with `-> ` makes a link.
pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default()
        .compression_method(zip::CompressionMethod::Deflated)
        .compression_level(Some(1));
    for (name, content) in files {
        if let Some(target) = content.strip_prefix("-> ") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
