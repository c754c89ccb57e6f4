use crate::scratch::Scratch;

#[test]
fn a_maze_depends_on_neither_the_count_nor_the_threads() {
    let scratch = Scratch::new();
    let make = |options: &str| {
        scratch.run(&format!("generate --size 20x31 --seed 9 --to grid {options}")).ok()
    };
    let many = make("--count 2000 --threads 1");
    assert!(make("--count 2000 --threads 2") == many);
    assert!(many.starts_with(&make("--count 3")));
}

#[test]
fn without_a_seed_it_prints_the_one_it_picked() {
    let scratch = Scratch::new();
    let first = scratch.run("generate --cells 9x9");
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(scratch.run(&format!("generate --cells 9x9 --seed {seed}")).ok(), first.out);
    assert!(first.out.starts_with('+'));
}

#[test]
fn the_default_is_contest_input_and_a_centre_goal_makes_micromouse_files() {
    let scratch = Scratch::new();
    scratch
        .run("generate --size 40x3 --count 50 --seed 1 --algorithm scatter --density 0.5 -o a.in")
        .ok();
    assert_eq!(scratch.run("validate a.in").ok(), "a.in: valid, 50 mazes\n");
    scratch.run("generate --cells 16x16 --goal center --seed 1 -o a.maz").ok();
    assert!(scratch.run("a.maz").ok().starts_with("-1 -1 "));
}

#[test]
fn what_cannot_be_made_is_refused_before_anything_is_written() {
    for (options, message) in [
        ("--size 2x9", "at least 3x3"),
        ("--size 70000x9", "size limit"),
        ("--size 9", "39x39"),
        ("--cells 9x9 --algorithm scatter", "squares only"),
        ("--size 9x9 --loops -1", "from 0 to 1"),
        ("--size 8x8 --to lines", "no lattice"),
        ("--cells 8x8 --goal centre --to judge", "4 exits"),
        ("--size 9x9 --count 2 --to png", "one maze"),
    ] {
        assert_eq!(Scratch::new().run(&format!("generate {options}")).refused(message), "");
    }
}
