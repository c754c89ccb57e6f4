//! Puzzles, and the options of `generate` and `show` that they are made with.

use image::{Rgb, RgbImage};

use crate::print::{pages, tool};
use crate::scratch::Scratch;

const LEVELS: [&str; 5] = ["first", "easy", "medium", "hard", "expert"];

fn measured(scratch: &Scratch, options: &str) -> Vec<serde_json::Value> {
    scratch.run(&format!("puzzles {options} --seed 1 -o made.json")).ok();
    scratch.run("rank made.json --to json").json()
}

#[test]
fn each_level_is_harder_than_the_last_and_no_puzzle_is_trivial() {
    let scratch = Scratch::new();
    let tilings = ["square", "hex", "triangle", "round"].map(|it| format!("--tiling {it}"));
    let shapes = ["heart", "star", "pumpkin", "fish", "tree"].map(|it| format!("--shape {it}"));
    for pattern in tilings.iter().chain(&shapes) {
        let medians = LEVELS.map(|level| {
            let made = measured(&scratch, &format!("{pattern} --level {level} --count 3"));
            for maze in made.iter().filter(|it| it["tiling"] != "round") {
                let number = |field: &str| maze[field].as_u64().unwrap();
                assert!(number("shortest") >= number("width") + number("height"), "{maze}");
            }
            made[1]["lost"].as_u64().unwrap()
        });
        assert!(medians.is_sorted_by(|a, b| a < b), "{pattern}: {medians:?}");
    }
}

#[test]
fn a_range_grows_harder_and_patterns_take_turns() {
    let options = "--level easy..hard --count 6 --tiling hex --tiling round";
    let mut made = measured(&Scratch::new(), options);
    made.sort_by_key(|it| it["maze"].as_u64());
    let found = made.iter().map(|it| format!("{} {} {}", it["name"], it["tiling"], it["height"]));
    assert_eq!(
        Vec::from_iter(found).join(", ").replace('"', ""),
        "Puzzle 1 hex 14, Puzzle 2 round 7, Puzzle 3 hex 22, Puzzle 4 round 10, Puzzle 5 hex 32, Puzzle 6 round 14"
    );
}

#[test]
fn what_cannot_be_made_is_refused_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.write("thin.txt", "#".repeat(60));
    for (options, message) in [
        ("--shape thin.txt --level expert", "cannot reach the level expert"),
        ("--shape hart", "heart, star"),
        ("--shape heart --tiling hex", "only square cells"),
        ("--level hard..easy", "easier level first"),
        ("--count 10001", "limit"),
    ] {
        scratch.run(&format!("puzzles {options} -o a.pdf")).refused(message);
    }
    scratch.run("generate --cells 4x4 --min-shortest 17").refused("17");
    assert!(!scratch.path("a.pdf").exists());
}

#[test]
fn doors_can_be_opposite_and_routes_long() {
    let scratch = Scratch::new();
    let plain = "generate --cells 8x8 --count 40 --seed 1";
    scratch.run(&format!("{plain} --doors opposite --min-shortest 30 -o a.txt")).ok();
    for maze in scratch.run("a.txt --to json").json() {
        assert!(maze["start_door"] == "north" && maze["exit_doors"][0]["side"] == "south");
        assert!(maze["shortest"].as_u64() >= Some(30));
    }
    assert_eq!(scratch.run(&format!("{plain} --min-shortest 1")).ok(), scratch.run(plain).ok());
}

#[test]
fn coloured_clip_art_is_the_outline_that_its_shadow_would_be() {
    let scratch = Scratch::new();
    let fish = |name: &str, [body, tail]: [[u8; 3]; 2]| {
        let picture = RgbImage::from_fn(200, 120, |x, y| match (x as i32, y as i32 - 60) {
            (x, y) if (x - 80).pow(2) + 2 * y.pow(2) < 70 * 70 => Rgb(body),
            (x, y) if x < 195 && y.abs() < x - 135 => Rgb(tail),
            _ => Rgb([255; 3]),
        });
        picture.save(scratch.path(name)).unwrap();
        scratch.run(&format!("generate --cells 20x20 --seed 1 --shape {name}")).ok()
    };
    assert_eq!(fish("a.png", [[255, 120, 0], [255, 230, 0]]), fish("b.png", [[0; 3]; 2]));
}

#[test]
fn marks_and_icons_are_drawn_as_asked() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 6x6 --doors opposite --seed 1 -o a.txt").ok();
    let svg = |options: &str| scratch.run(&format!("show a.txt --routes none --to svg {options}"));
    assert!(svg("--marks arrows").ok().contains(">Finish<") && svg("").ok().contains(">S<"));
    assert!(!svg("--marks none").ok().contains("<text"));
    assert!(svg("--heading <{}>").ok().contains("&lt;1&gt;"));
    RgbImage::from_pixel(9, 9, Rgb([0, 0, 250])).save(scratch.path("mouse.png")).unwrap();
    scratch.run("puzzles --seed 1 --start-icon mouse.png -o b.png").ok();
    let drawn = image::open(scratch.path("b.png")).unwrap().into_rgb8();
    assert!(drawn.pixels().filter(|it| it.0 == [0, 0, 250]).count() > 500);
    scratch.run("puzzles --exit-icon mouse.png -o mouse.png").refused("mouse.png");
    svg("--exit-icon a.txt").refused("a.txt");
}

#[test]
fn a_post_with_no_wall_is_not_drawn_and_the_picture_reads_back() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 9x9 --loops 1 --seed 1 -o a.txt").ok();
    scratch.run("show a.txt --routes none -o a.png").ok();
    let drawn = image::open(scratch.path("a.png")).unwrap().into_rgb8();
    let side = drawn.width() / 3;
    let middle = image::imageops::crop_imm(&drawn, side, side, side, side).to_image();
    assert!(middle.pixels().all(|it| it.0 == [255; 3]));
    assert_eq!(scratch.run("convert a.png --to lines").ok(), scratch.read("a.txt"));
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_a_sheet_is_ready_to_hand_out() {
    let scratch = Scratch::new();
    scratch.run("puzzles --level easy --count 5 --seed 1 --title Friday -o a.pdf").ok();
    let pages = pages(&scratch, "a.pdf");
    let first = ["Friday", "Puzzle 1", "Start", "Finish", "Answer on page 6"];
    assert!(pages.len() == 7 && first.iter().all(|it| pages[0].contains(it)), "{pages:?}");
    assert!(pages[6].contains("Answer to Puzzle 5") && !pages[6].contains("hand"));
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_no_text_or_line_is_too_small_to_print() {
    let scratch = Scratch::new();
    let small = "--paper 6x9in --gutter 0.375in --answers-per-page 4 -o a.pdf";
    scratch.run("generate --cells 14x18 --count 4 --seed 1 -o a.txt").ok();
    for making in [
        "show a.txt --mono --routes left,right,shortest",
        "show a.txt --grid",
        "puzzles --level first..hard --count 4 --seed 1 --tiling round --tiling square",
    ] {
        assert_eq!(scratch.run(&format!("{making} {small}")).status, 0);
        // Poppler gives each size times the scale that it is drawn at.
        let text = tool(&scratch, "pdftohtml -xml -zoom 3 -stdout a.pdf");
        let sizes = text.split(" size=\"").skip(1).map(|it| it.split('"').next().unwrap());
        assert!(sizes.map(|it| it.parse::<u32>().unwrap()).min() >= Some(21), "{making}");
        let lines = tool(&scratch, "pdftocairo -svg -f 5 -l 5 a.pdf -");
        let widths = lines.lines().filter_map(|line| {
            let after = |name: &str| {
                let rest = line.split(name).nth(1)?.trim_start_matches(['=', '"', ':']);
                rest.split(['"', ';', ',']).next()?.parse::<f32>().ok()
            };
            Some(after("stroke-width")? * after("matrix(")?.abs())
        });
        assert!(widths.reduce(f32::min) >= Some(0.749), "{making}");
    }
}
