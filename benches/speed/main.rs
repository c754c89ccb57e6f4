//! The benchmark: `cargo bench`, or `cargo bench -- NAME` for one section.
//!
//! Each time is set against another from the same run. See `docs/performance.md`.

mod check;
mod commands;
mod design;
mod library;
mod pictures;
mod puzzles;
mod reading;
mod routes;
mod strategies;
mod textbook;

use std::time::Instant;

/// The commands come first: a child's peak memory starts from that of this process.
const SECTIONS: [(&str, fn()); 14] = [
    ("solve", commands::solve),
    ("formats", commands::formats),
    ("show", commands::show),
    ("design", commands::design),
    ("improve", design::improve),
    ("puzzles", puzzles::puzzles),
    ("check", check::check),
    ("tracing", pictures::tracing),
    ("weighing", reading::weighing),
    ("routes", routes::routes),
    ("stages", library::stages),
    ("shapes", library::shapes),
    ("strategies", strategies::strategies),
    ("steps", design::steps),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section();
        }
    }
}

/// The median of `runs` runs, in seconds.
fn seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let began = Instant::now();
        std::hint::black_box(work());
        began.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn row(what: &str, result: impl std::fmt::Display) {
    println!("  {what:58} {result}");
}
