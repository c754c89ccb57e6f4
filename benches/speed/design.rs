//! Improving a layout against ranking random ones, and simulated steps against a textbook's.

use std::num::NonZeroUsize;

use candycorn::design::{Crowd, Visitor};
use candycorn::generate::Recipe;
use candycorn::{Format, Writer};

use crate::commands::Bench;
use crate::{row, seconds, textbook};

pub fn improve() {
    let bench = Bench::new();
    for side in [19, 40] {
        let making =
            format!("generate --cells {side}x{side} --start 0,0 --exit {0},{0} --seed 1", side - 1);
        bench.run(&format!("{making} -o draft.txt"));
        let improving = bench.run("improve draft.txt --min-shortest 1 --save improved.txt");
        // The plain recipe is the quickest way to a million, and so the time to beat.
        let plain = bench.run(&format!(
            "generate --cells {side}x{side} --count 1000000 --seed 1 | rank --by wasted --top 1"
        ));
        let ranking =
            bench.run(&format!("{making} --count 1000000 | rank --top 1 --save ranked.txt"));
        let lost = |file: &str| bench.json(&format!("rank {file} --to json"))["lost"].clone();
        let ceiling = side * side - (2 * side - 1);
        row(
            &format!("{side}x{side} cells: improve"),
            format!("{improving}; lost {} of {ceiling}", lost("improved.txt")),
        );
        row("  the best of a million", format!("{ranking}; lost {}", lost("ranked.txt")));
        row(
            "  a million with any doors, by wasted",
            format!("{plain}; {:.0}x improve's time", plain.seconds / improving.seconds),
        );
    }
    bench.run("generate --cells 100x100 --seed 1 -o field.txt");
    for visitors in [100, 1000] {
        row(
            &format!("{visitors} visitors in 100x100 cells"),
            bench.run(&format!("simulate field.txt --visitors {visitors}")),
        );
    }
}

pub fn steps() {
    let mazes = (1..=200)
        .map(|number| Recipe::squares(39, 39).loops(0.05).seeded(1).unwrap().maze(number).unwrap());
    let (mazes, mut writer) =
        (mazes.collect::<Vec<_>>(), Writer::with_count(Vec::new(), Format::Judge, 200));
    for maze in &mazes {
        writer.write(&maze.clone().into()).unwrap();
    }
    let theirs = textbook::parse(&String::from_utf8(writer.into_inner()).unwrap());
    let follow = || theirs.iter().flat_map(textbook::Maze::hands).sum::<usize>() as f64;
    let textbook = seconds(9, follow) / follow();
    // Wanderers take most of the steps, unless they are made to give up as early as explorers arrive.
    for (what, patience) in
        [("a simulated step", u64::MAX), ("the same, with half of them explorers'", 100)]
    {
        let crowd = Crowd::new(200).patience(patience).threads(NonZeroUsize::MIN).with_heat();
        let steps = |maze| {
            let simulation = crowd.send(maze).unwrap();
            [Visitor::Explorer, Visitor::Wanderer]
                .iter()
                .flat_map(|&it| simulation.heat(it).unwrap())
                .sum::<u64>()
        };
        let send = || mazes.iter().map(steps).sum::<u64>() as f64;
        let ours = seconds(3, send) / send();
        row(what, format!("{:.1} ns; {:.2}x a textbook follower's", ours * 1e9, ours / textbook));
    }
}
