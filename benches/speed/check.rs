//! `check`: explaining one program, and what confinement adds to marking a class.

use std::fs;

use crate::commands::Bench;
use crate::row;

pub fn check() {
    let bench = Bench::new();
    bench.build_learner();
    let correct =
        if bench.borrow("CANDYCORN_BASELINE", "baseline") { "baseline" } else { "learner" };
    row(
        &format!("passing a correct solution, the {correct}"),
        bench.run(&format!("check -- ./{correct}")),
    );
    for mistake in ["shortest-is-first-found", "stale-state", "short-walks", "two-slips", "hang"] {
        row(
            &format!("finding and explaining {mistake}"),
            bench.run_expecting(&format!("check -- ./learner {mistake}"), 1),
        );
    }
    class(&bench);
}

/// Right programs are the harder case for confinement, since each is started many times and does little.
fn class(bench: &Bench) {
    let sources = [
        ("c", include_str!("../../tests/programs/right.c")),
        ("cpp", include_str!("../../src/bin/candycorn/check/package/solution.cpp")),
        ("py", include_str!("../../tests/programs/right.py")),
    ];
    fs::create_dir(bench.0.path().join("class")).unwrap();
    for (number, (ending, text)) in sources.iter().cycle().take(30).enumerate() {
        fs::write(bench.0.path().join(format!("class/{number}.{ending}")), text).unwrap();
    }
    // The two take turns, so that a change in the machine's speed falls on both.
    let pair = |_| {
        ["", " --unconfined"]
            .map(|option| bench.run(&format!("check --class class{option}")).seconds)
    };
    let mut pairs: Vec<[f64; 2]> = (0..3).map(pair).collect();
    pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let [confined, unconfined] = pairs[1];
    row(
        "a class of 30 in C, C++ and Python",
        format!("{confined:6.3} s, {:.2}× the time unconfined", confined / unconfined),
    );
}
