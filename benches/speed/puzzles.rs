//! Making puzzles against drawing them, and tiled mazes against square ones.

use candycorn::generate::Recipe;
use candycorn::tiling::{TiledRecipe, Tiling};

use crate::commands::Bench;
use crate::{row, seconds};

pub fn puzzles() {
    let (bench, forty) = (Bench::new(), "puzzles --level first..expert --count 40 --seed 1");
    bench.run(&format!("{forty} -o forty.txt"));
    let drawing = bench.median(9, "show forty.txt --marks arrows --answers-per-page 4 -o a.pdf");
    let whole = bench.median(9, &format!("{forty} -o b.pdf"));
    let ratio = whole.seconds / drawing.seconds;
    row("forty puzzles, first to expert", format!("{whole}; {ratio:.2}x drawing them"));

    // The graph is refused for its size, but only after the maze has been made.
    let made = bench.run_expecting("generate --tiling hex --cells 1000x1000 --seed 1 --to grid", 2);
    row("a million hexagons, made", format!("{:.0} bytes a cell", made.mebibytes * 1.048_576));
    let squares = seconds(5, || {
        Recipe::cells(1000, 1000).seeded(1).unwrap().maze(1).unwrap().try_solve().unwrap()
    });
    for (tiling, [small, large]) in
        [(Tiling::Hex, [316, 1000]), (Tiling::Triangle, [316, 1000]), (Tiling::Round, [174, 550])]
    {
        let recipe = |side| match tiling {
            Tiling::Round => TiledRecipe::round(side).unwrap(),
            _ => TiledRecipe::new(tiling, side, side).unwrap(),
        };
        let [small, large] = [small, large].map(|side| {
            let time = seconds(5, || recipe(side).maze(1, 1).unwrap().solve().unwrap());
            time / recipe(side).cells() as f64
        });
        row(
            &format!("a million {tiling} cells, made and solved"),
            format!(
                "{:.1}x square cells; {:.1}x a tenth as many",
                large * 1e6 / squares,
                10.0 * large / small
            ),
        );
    }
}
