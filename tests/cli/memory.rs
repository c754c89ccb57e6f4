//! What does not fit in memory is refused with status 2, and never aborts.

use crate::scratch::Scratch;

/// A shell line that prints an empty room of 20,000×15,000, which takes 36 MiB to hold.
fn giant() -> String {
    let row = ".".repeat(19_998);
    format!("(echo 20000 15000 S.{row}; yes ..{row} | head -14998; echo .E{row})")
}

#[test]
fn claims_of_huge_sizes_are_refused_without_the_memory_they_claim() {
    for (input, message) in [
        ("echo 1 65535 65535 S.E", "not 65535"),
        ("echo 4000000000 2 1 SE", "1 found"),
        ("echo 1 5 3; yes . | tr -d '\\n'", "size limit"),
        ("yes '#.#'", "size limit"),
        ("yes", "size limit"),
        ("yes some words", "1000 lines"),
        ("yes '[' | tr -d '\\n'", "64 levels"),
        ("printf 'type octile\\nheight 65535\\nwidth 65535\\nmap\\n'", "ends after 0 rows"),
        ("echo 30000 30000 1 1 1 1", "missing"),
    ] {
        Scratch::new().shell(&format!("ulimit -v 200000; ({input}) | candycorn")).refused(message);
    }
}

#[test]
fn a_maze_that_can_be_read_but_not_searched_is_a_bad_maze() {
    let scratch = Scratch::new();
    let limited = |command: &str| {
        let line = format!("{} | (ulimit -v 130000; candycorn {command})", giant());
        scratch.shell(&line).refused("memory available")
    };
    assert_eq!(limited("--threads 1 - sample.in"), "37 5 5\n17 17 9\n");
    assert_eq!(limited("rank --threads 1 - sample.in").lines().count(), 3);
    assert_eq!(limited("show -o giant.png"), "");
}

#[test]
fn moves_that_do_not_fit_are_refused_and_leave_no_half_answer() {
    let scratch = Scratch::new();
    scratch.run("generate --size 6001x6001 --seed 1 -o big.in").ok();
    for form in ["plain", "json", "csv"] {
        let line = format!("ulimit -v 90000; candycorn --threads 1 --moves --to {form} big.in");
        assert!(scratch.shell(&line).refused("memory available").len() < 200);
    }
}

#[test]
fn every_generator_refuses_what_does_not_fit() {
    for algorithm in ["backtracker", "wilson", "kruskal", "prim", "scatter"] {
        let line =
            format!("candycorn generate --size 65535x65535 --seed 1 --algorithm {algorithm}");
        Scratch::new().shell(&format!("ulimit -v 1000000; {line}")).refused("memory available");
    }
}

#[test]
fn ranking_an_endless_pipe_names_top() {
    for threads in [1, 2] {
        let line = format!("yes '2 1 SE' | (ulimit -v 400000; candycorn rank --threads {threads})");
        Scratch::new().shell(&line).refused("--top");
    }
}

#[test]
fn a_pdf_is_refused_as_soon_as_it_is_past_a_limit() {
    let scratch = Scratch::new();
    let endless = "candycorn generate --size 1001x1001 --count 1000000 --seed 1";
    scratch.shell(&format!("{endless} | candycorn show -o a.pdf")).refused("maze 34: the PDF");
}

#[test]
fn very_many_exits_are_drawn_and_converted() {
    let scratch = Scratch::new();
    scratch.write(
        "exits.txt",
        format!("S{}\n", "E".repeat(299)) + &format!("{}\n", "E".repeat(300)).repeat(299),
    );
    assert_eq!(scratch.shell("ulimit -v 300000; candycorn show exits.txt -o a.pdf").status, 0);
}
