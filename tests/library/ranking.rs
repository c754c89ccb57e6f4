use std::num::NonZeroUsize;

use candycorn::generate::Recipe;
use candycorn::rank::{Measure, Order, Ranking};
use proptest::prelude::*;

use crate::arbitrary;

proptest! {
    #![proptest_config(arbitrary::seeded(100))]

    #[test]
    fn the_top_of_a_ranking_is_the_start_of_a_stable_sort(
        mut mazes in prop::collection::vec(arbitrary::maze(), 1..80),
        top in 1..12_usize,
    ) {
        let unit = mazes[0].layout().unit();
        mazes.retain(|maze| maze.layout().unit() == unit);
        let key = |index: usize| Order::by(Measure::Wasted).key(&mazes[index], mazes[index].solve());
        let mut ranking = Ranking::top(NonZeroUsize::new(top).unwrap());
        for (index, maze) in mazes.iter().enumerate() {
            ranking.push(key(index), maze.layout(), index)?;
        }
        let mut sorted: Vec<usize> = (0..mazes.len()).collect();
        sorted.sort_by_key(|&index| key(index));
        sorted.truncate(top);
        prop_assert_eq!(ranking.finish(), sorted);
    }
}

#[test]
fn a_maze_in_another_unit_is_refused() {
    let mut ranking = Ranking::top(NonZeroUsize::MIN);
    let mut push = |recipe: Recipe| {
        let maze = recipe.seeded(1)?.maze(1)?;
        ranking.push(Order::by(Measure::Lost).key(&maze, maze.solve()), maze.layout(), ())
    };
    push(Recipe::squares(9, 9)).unwrap();
    let error = push(Recipe::cells(4, 4)).unwrap_err();
    assert_eq!(
        error.message(),
        "cannot rank a maze counted in cells against one counted in squares"
    );
}
