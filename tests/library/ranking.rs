use std::num::NonZeroUsize;

use candycorn::rank::{Measure, Order, Ranking};
use proptest::prelude::*;

use crate::arbitrary;

proptest! {
    #![proptest_config(arbitrary::seeded(100))]

    #[test]
    fn the_top_of_a_ranking_is_the_start_of_a_stable_sort(
        mazes in prop::collection::vec(arbitrary::maze(), 0..40),
        top in 1..12_usize,
    ) {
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
