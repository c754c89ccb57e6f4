//! A folder of real files with known answers, which is kept outside the repository.
//!
//! Its `expected.tsv` has a header and then a row a case: the file, the options for `solve`, and
//! either the lines of output joined by `;` or `refused:` and a description.

use std::process::Command;

use crate::scratch::{BINARY, Outcome};

#[test]
#[ignore = "needs the folder named by CANDYCORN_CORPUS"]
fn every_published_length_of_the_corpus_is_matched() {
    let folder = std::path::PathBuf::from(std::env::var_os("CANDYCORN_CORPUS").unwrap());
    let files =
        std::fs::read_dir(folder.join("public/movingai")).unwrap().map(|it| it.unwrap().path());
    let scenarios = files.filter(|path| path.extension().is_some_and(|ending| ending == "scen"));
    let rows =
        Outcome::of(Command::new(BINARY).args(["route", "--to", "json"]).args(scenarios)).json();
    assert!(rows.len() > 700);
    for row in rows {
        assert!(
            (row["cost"].as_f64().unwrap() / row["published"].as_f64().unwrap() - 1.0).abs() < 1e-5,
            "{row}"
        );
    }
}

#[test]
#[ignore = "needs the folder named by CANDYCORN_CORPUS"]
fn every_row_of_the_corpus_holds() {
    let folder = std::path::PathBuf::from(std::env::var_os("CANDYCORN_CORPUS").unwrap());
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [file, options, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?}")
        };
        let outcome = Outcome::of(
            Command::new(BINARY)
                .current_dir(&folder)
                .args(["solve", file])
                .args(options.split_whitespace()),
        );
        let (status, answers) = match expected.strip_prefix("refused:") {
            Some(why) => (2, why.split_once("after printing ").map_or("", |(_, answers)| answers)),
            None => (0, expected),
        };
        let printed = outcome.out.lines().collect::<Vec<_>>().join(";");
        assert_eq!(
            (outcome.status, &*printed),
            (status, answers),
            "{file} {options}: {}",
            outcome.err
        );
        assert!(
            status == 0 || outcome.err.contains(file) && outcome.err.contains("help:"),
            "{file}: {}",
            outcome.err
        );
    }
}
