//! The real binary: whole processes, their time and their peak memory.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use candycorn::{Format, Writer};
use wait4::Wait4;

use crate::library::{kinds, write_batch};
use crate::{row, seconds};

const BINARY: &str = env!("CARGO_BIN_EXE_candycorn");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A scratch folder that commands run in.
pub struct Bench(pub tempfile::TempDir);

pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:6.3} s, {:3.0} MiB", self.seconds, self.mebibytes)
    }
}

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str) -> BufWriter<File> {
        BufWriter::new(File::create(self.0.path().join(name)).unwrap())
    }

    /// Runs commands joined by ` | `. The memory is that of the largest.
    pub fn run(&self, pipeline: &str) -> Cost {
        self.run_expecting(pipeline, 0)
    }

    /// What one command prints.
    pub fn json(&self, command: &str) -> serde_json::Value {
        let output = Command::new(BINARY).args(command.split(' ')).current_dir(&self.0).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap()
    }

    pub fn run_expecting(&self, pipeline: &str, status: i32) -> Cost {
        let (began, stages) = (Instant::now(), pipeline.split(" | ").collect::<Vec<_>>());
        let mut children: Vec<std::process::Child> = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let input = children
                .last_mut()
                .and_then(|child| child.stdout.take())
                .map_or_else(Stdio::null, Stdio::from);
            let output = if index + 1 < stages.len() { Stdio::piped() } else { Stdio::null() };
            children.push(
                Command::new(BINARY)
                    .args(stage.split(' '))
                    .current_dir(&self.0)
                    .stdin(input)
                    .stdout(output)
                    .stderr(Stdio::null())
                    .spawn()
                    .unwrap(),
            );
        }
        let ends = children.iter_mut().map(|child| child.wait4().unwrap());
        let peak = ends
            .inspect(|end| assert_eq!(end.status.code(), Some(status), "{pipeline}"))
            .map(|end| end.rusage.maxrss)
            .max();
        Cost {
            seconds: began.elapsed().as_secs_f64(),
            mebibytes: peak.unwrap() as f64 / f64::from(1 << 20),
        }
    }

    /// The median of `runs` runs.
    pub fn median(&self, runs: usize, pipeline: &str) -> Cost {
        let mut costs: Vec<Cost> = (0..runs).map(|_| self.run(pipeline)).collect();
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs.swap_remove(runs / 2)
    }

    /// Copies in the file that a variable names, if it is set.
    pub fn borrow(&self, variable: &str, name: &str) -> bool {
        std::env::var_os(variable)
            .map(|path| fs::copy(path, self.0.path().join(name)).unwrap())
            .is_some()
    }

    pub fn build_learner(&self) {
        let source = Path::new(ROOT).join("tests/programs/learner.rs");
        assert!(
            Command::new("rustc")
                .args(["--edition=2024", "-O"])
                .arg(source)
                .current_dir(&self.0)
                .status()
                .unwrap()
                .success()
        );
    }

    /// The time that the contest solution named by `variable` takes on a file, against ours.
    fn against_baseline(&self, file: &str, variable: &str) -> impl Fn(&Cost) -> String + use<> {
        let solve = || {
            let input = File::open(self.0.path().join(file)).unwrap();
            assert!(
                Command::new(self.0.path().join("baseline"))
                    .stdin(input)
                    .stdout(Stdio::null())
                    .status()
                    .unwrap()
                    .success()
            );
        };
        let theirs = self.borrow(variable, "baseline").then(|| seconds(1, solve));
        move |ours| {
            theirs.map_or_else(
                || ours.to_string(),
                |theirs| {
                    format!("{ours}; the baseline's solving takes {:.1}x", theirs / ours.seconds)
                },
            )
        }
    }
}

pub fn solve() {
    let bench = Bench::new();
    write_batch(bench.file("batch.in"), 100_000, |_| 40);
    let against = bench.against_baseline("batch.in", "CANDYCORN_BASELINE");
    for threads in [1, 2] {
        row(
            &format!("100,000 mazes of 40x40, {threads} thread(s)"),
            against(&bench.median(5, &format!("solve --threads {threads} batch.in"))),
        );
    }
    let json = bench.median(5, "solve --threads 1 --to json batch.in");
    row("the same as JSON, one thread", json);
    // Between two doors that are side by side, one hand walks nearly all of the maze.
    let unequal = "--start 0,1 --exit 0,3";
    for kind in [
        "--loops 0",
        unequal,
        "--loops 0.1",
        "--algorithm scatter",
        "--algorithm scatter --density 0.03",
    ] {
        bench.run(&format!("generate --size 10001x10001 --seed 1 {kind} -o giant.in"));
        let against = bench.against_baseline("giant.in", "CANDYCORN_GIANT_BASELINE");
        row(&format!("10,001x10,001, {kind}"), against(&bench.median(3, "solve giant.in")));
    }
}

pub fn formats() {
    let bench = Bench::new();
    if !bench.borrow("CANDYCORN_PICTURE", "picture.png") {
        bench.run("generate --size 2001x2001 --seed 1 -o picture.png");
    }
    bench.run("convert picture.png -o picture.in");
    let (picture, text) =
        (bench.median(15, "solve picture.png"), bench.median(15, "solve picture.in"));
    row(
        "a picture, against its judge form",
        format!("{picture}; {:.1}x the time", picture.seconds / text.seconds),
    );
    bench.run("generate --size 10001x10001 --seed 1 -o giant.png");
    row("a PNG of 10,001x10,001", bench.run("solve giant.png"));

    bench.run("generate --size 39x39 --count 100000 --seed 1 -o batch.in");
    bench.run("convert batch.in -o batch.npy");
    let [array, text] =
        ["npy", "in"].map(|ending| bench.median(9, &format!("solve --threads 1 batch.{ending}")));
    row(
        "an .npy of 100,000 of 39x39, against its judge form",
        format!("{array}; {:.2}x the time", array.seconds / text.seconds),
    );

    let mut grid = Writer::new(Vec::new(), Format::Grid);
    grid.write(&kinds(511)[0].seeded(1).unwrap().maze(1).unwrap().into()).unwrap();
    let rows = String::from_utf8(grid.into_inner()).unwrap().replace(['#', 'S', 'E'], "@");
    fs::write(
        bench.0.path().join("a.map"),
        format!("type octile\nheight 511\nwidth 511\nmap\n{rows}"),
    )
    .unwrap();
    let query = |number: usize| {
        format!(
            "0 a.map 511 511 {} 0\n",
            [7, 11, 13, 19].map(|step| (number * step % 255 * 2 + 1).to_string()).join(" ")
        )
    };
    fs::write(
        bench.0.path().join("a.scen"),
        format!("version 1\n{}", (0..1000).map(query).collect::<String>()),
    )
    .unwrap();
    let (one, all) = (bench.run("solve --threads 1 a.scen"), bench.run("solve a.scen"));
    row(
        "1,000 scenarios on all threads, against one",
        format!("{all}; {:.1}x as fast", one.seconds / all.seconds),
    );
}

pub fn show() {
    let bench = Bench::new();
    bench.run("generate --size 201x201 --seed 1 | show -o a.svg");
    row(
        "201x201 with three routes, as SVG",
        format!("{} kB", fs::metadata(bench.0.path().join("a.svg")).unwrap().len() / 1000),
    );
    bench.run("generate --size 10001x10001 --seed 1 -o giant.in");
    row("10,001x10,001 with three routes, as PNG", bench.run("show giant.in -o giant.png"));
    bench.run("generate --size 2001x2001 --seed 1 -o large.in");
    row("2,001x2,001 with three routes, as a PDF", bench.run("show large.in -o large.pdf"));
    let [thin, thick] = [50, 500].map(|pages| {
        bench.run(&format!("generate --cells 30x40 --count {pages} --seed 1 -o pages.txt"));
        bench.median(3, "show pages.txt -o book.pdf")
    });
    row(
        "a book of 500 pages, against one of 50",
        format!("{thick}; {:.1}x the time", thick.seconds / thin.seconds),
    );
    bench.run("generate --cells 14x18 --count 4000 --seed 1 -o pages.txt");
    row("4,000 puzzles and their answers", bench.run("show pages.txt --answers -o book.pdf"));
}

pub fn design() {
    let bench = Bench::new();
    let making = "generate --size 39x39 --count 100000 --seed 1 --threads 1";
    bench.run(&format!("{making} -o made.in"));
    row(
        "making 100,000 of 39x39, one thread",
        bench.against_baseline("made.in", "CANDYCORN_BASELINE")(&bench.median(3, making)),
    );
    let (ranking, solving) = (
        bench.median(3, "rank --top 3 --threads 1 made.in"),
        bench.median(3, "solve --threads 1 made.in"),
    );
    row(
        "ranking them with --top, against solve",
        format!("{ranking}; {:.2}x the time", ranking.seconds / solving.seconds),
    );
    row(
        "a million, made and ranked",
        bench.run("generate --size 39x39 --count 1000000 --seed 1 | rank --top 3"),
    );
    row("making one of 10,001x10,001", bench.run("generate --size 10001x10001 --seed 1"));

    let ours = bench.run("generate --cells 10x10 --count 1000000 --seed 1 | solve");
    let sample =
        Command::new("python3").arg(Path::new(ROOT).join("benches/mazelib_sample.py")).output();
    let theirs = sample
        .ok()
        .and_then(|sample| String::from_utf8(sample.stdout).ok()?.trim().parse::<f64>().ok());
    let ratio = theirs.map_or("mazelib is not installed".to_owned(), |each| {
        format!("mazelib takes {:.0}x", each * 1e6 / ours.seconds)
    });
    row("a million of 10x10 cells, made and solved", format!("{ours}; {ratio}"));
}
