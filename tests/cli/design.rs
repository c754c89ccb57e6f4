//! `generate` on a site, `simulate` and `improve`.

use crate::scratch::Scratch;

fn with_draft() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("generate --cells 10x10 --doors far --seed 1 -o draft.txt").ok();
    scratch
}

#[test]
fn a_picture_is_an_outline_with_red_kept_open_and_strays_dropped() {
    let (scratch, [black, red, white]) =
        (Scratch::new(), [[0, 0, 0], [220, 20, 20], [255; 3]].map(image::Rgb));
    let colour = |x, y| match (x / 20, y / 20) {
        (2..4, 2..4) => red,
        (col, row) if (1..7).contains(&col) && (1..5).contains(&row) || col > 7 && row == 1 => {
            black
        }
        _ => white,
    };
    image::RgbImage::from_fn(200, 120, colour).save(scratch.path("field.png")).unwrap();
    let outcome = scratch.run("generate --shape field.png --cells 9x9 --seed 1");
    assert!(outcome.err.contains("dropped 1 part"), "{outcome:?}");
    let row = &scratch.feed("rank --to json", &outcome.out).json()[0];
    assert_eq!((&row["width"], &row["height"], &row["loops"]), (&6.into(), &4.into(), &1.into()));
    scratch.run("generate --shape field.png --cells 8x8 -o field.png").refused("also an input");
}

#[test]
fn simulate_gives_a_row_for_each_walk_and_each_kind_of_visitor() {
    let rows = Scratch::new()
        .run("simulate sample.in --to json --visitors 50 --spacing 2 --pace 0.5")
        .json();
    let kinds: Vec<_> = rows[6..].iter().map(|row| row["visitor"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["left", "right", "shortest", "seeker", "explorer", "wanderer"]);
    assert_eq!((&rows[0]["mean"], &rows[0]["p90_metres"]), (&37.0.into(), &74.0.into()));
    assert_eq!((&rows[8]["median_minutes"], &rows[11]["visitors"]), (&0.6.into(), &50.into()));
}

#[test]
fn those_who_give_up_are_counted_and_named() {
    let outcome = with_draft().run("simulate draft.txt --patience 300 --to csv");
    assert!(
        outcome.err.contains("wanderers gave up") && outcome.out.ends_with(",\n"),
        "{outcome:?}"
    );
}

#[test]
fn a_mean_takes_in_walks_of_over_a_million_steps() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 100x100 --doors far --seed 1 -o field.txt").ok();
    let simulate = "simulate field.txt --visitors 5 --spacing 2 --to json";
    let rows = scratch.run(simulate).json();
    assert!(rows[5]["gave_up"] == 0 && rows[5]["p90"].as_u64() > Some(1_000_000), "{rows:?}");
    assert_eq!(rows, scratch.run(&format!("{simulate} --patience 99999999999")).json());
}

#[test]
fn a_heat_map_of_walks_that_never_end_says_where_it_stops() {
    let scratch = Scratch::new();
    let outcome = scratch.feed("simulate --visitors 1 -o heat.svg", "4 1 S.#E");
    assert!(outcome.err.contains("1 of 1 wanderers were still walking"), "{outcome:?}");
    assert_eq!(scratch.read("heat.svg").matches("in its first 1000000 steps").count(), 1);
}

#[test]
fn improve_saves_the_maze_that_it_reports() {
    let scratch = with_draft();
    let run = |threads| {
        scratch.run(&format!(
            "improve draft.txt --effort 3000 --to json --save b.txt -o b.svg --threads {threads}"
        ))
    };
    let report = &run(1).json()[0];
    assert_eq!(report, &run(2).json()[0]);
    assert!(report["after"]["lost"].as_u64() > report["before"]["lost"].as_u64());
    assert_eq!(scratch.run("rank b.txt --to json").json()[0]["lost"], report["after"]["lost"]);
    assert!(scratch.read("b.svg").contains("Open "));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_keeps_its_best() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 30x30 --loops 0.1 --seed 1 -o draft.txt").ok();
    // The signal is sent once the command's status shows a handler for it.
    let outcome = scratch.shell(
        "candycorn improve draft.txt --effort 9999999999 --save best.txt & \
         until grep -q '^SigCgt:.*[4-7c-f]...$' /proc/$!/status; do sleep 0.05; done; kill -TERM $!; wait",
    );
    assert!(outcome.err.contains("best so far") && outcome.out.contains("lost"), "{outcome:?}");
    scratch.run("best.txt").ok();
}

#[test]
fn what_cannot_be_met_is_refused() {
    let scratch = with_draft();
    for (name, text) in [
        ("blank.txt", "...\n...\n"),
        ("ell.txt", "#.\n##\n"),
        ("all.txt", "o\n"),
        ("shut.txt", "3 1 S#E"),
    ] {
        scratch.write(name, text);
    }
    scratch.write("round.jpg", include_bytes!("../../samples/round.jpg"));
    scratch.run("generate --cells 201x200 --seed 1 -o large.txt").ok();
    for (arguments, message) in [
        ("generate --cells 8x8 --shape blank.txt", "outline is empty"),
        ("generate --cells 8x8 --shape ell.txt --start 0,7", "outside the outline"),
        ("generate --cells 8x8 --start 3,3,north", "not on the outer wall"),
        ("generate --cells 8x8 --exit 0,0 --goal centre", "no other"),
        ("improve shut.txt", "unsolvable"),
        ("improve round.jpg", "traced"),
        ("simulate round.jpg", "traced"),
        ("improve large.txt", "200x200"),
        ("improve sample.in", "--maze"),
        ("improve draft.txt --changes 1", "fewer than 2"),
        ("improve draft.txt --by loops", "is kept"),
        ("improve draft.txt --keep all.txt", "no wall to move"),
        ("improve draft.txt --keep ell.txt", "nothing is marked"),
        ("improve draft.txt --min-shortest 101", "only 100 cells"),
        ("improve draft.txt --save draft.txt", "also an input"),
        ("improve draft.txt --save a.png -o a.png", "two outputs"),
    ] {
        assert_eq!(scratch.run(arguments).refused(message), "", "{arguments}");
    }
}
