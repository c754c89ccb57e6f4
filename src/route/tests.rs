//! Every search against a plain Dijkstra, which shares no code with them.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::generate::rng::Rng;
use crate::generate::{Recipe, samples};
use crate::maze::Direction;

type Place = (isize, isize);

fn place(position: Position) -> Place {
    (position.row() as isize, position.col() as isize)
}

fn position((row, col): Place) -> Position {
    Position::new(row as usize, col as usize)
}

fn is_open(layout: &Layout, rules: Rules, from: Place, (down, across): Place) -> bool {
    let (to, is_floor) = ((from.0 + down, from.1 + across), |it| layout.is_floor(position(it)));
    if down == 0 || across == 0 {
        let way = Direction::ALL.into_iter().find(|way| way.offset() == (down, across)).unwrap();
        return is_floor(to) && layout.is_open(position(from), way);
    }
    let beside = [(to.0, from.1), (from.0, to.1)];
    let is_closed = |by: &Place| match layout.unit() {
        Unit::Cells => [(from, *by), (*by, to)]
            .iter()
            .any(|&(a, b)| !is_open(layout, rules, a, (b.0 - a.0, b.1 - a.1))),
        _ => !is_floor(*by),
    };
    let most = if layout.unit() == Unit::Cells { rules.corners.min(1) } else { rules.corners };
    rules.is_diagonal
        && is_floor(to)
        && beside.iter().filter(|it| is_closed(it)).count() <= most.into()
}

/// The least cost from `start` to each place that it reaches.
fn twin(
    layout: &Layout,
    costs: &Costs<'_>,
    rules: Rules,
    start: Place,
    heading: Option<Place>,
) -> BTreeMap<Place, f64> {
    let (mut queue, mut done) = (BTreeSet::from([(0_u64, start, heading)]), BTreeSet::new());
    let mut least = BTreeMap::new();
    while let Some((bits, here, heading)) = queue.pop_first() {
        if !done.insert((here, heading)) {
            continue;
        }
        least.entry(here).or_insert(f64::from_bits(bits));
        let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
        for step in steps.filter(|&step| step != (0, 0) && is_open(layout, rules, here, step)) {
            let angle = |(down, across): Place| (down as f64).atan2(across as f64).to_degrees();
            let degrees = heading.map_or(0.0, |it| (angle(it) - angle(step)).abs());
            let turning = rules.turn * degrees.min(360.0 - degrees) / 90.0;
            let next = (here.0 + step.0, here.1 + step.1);
            let entering = costs.at(next.0 as usize * layout.width() + next.1 as usize);
            let cost =
                f64::from_bits(bits) + entering * (step.0 as f64).hypot(step.1 as f64) + turning;
            queue.insert((cost.to_bits(), next, Some(step).filter(|_| rules.turn > 0.0)));
        }
    }
    least
}

fn assert_close(found: Option<f64>, wanted: Option<f64>, case: &dyn std::fmt::Debug) {
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 1e-9 * b.max(1.0);
    assert!(
        found.zip(wanted).map_or(found == wanted, is_close),
        "{found:?}, not {wanted:?}: {case:?}"
    );
}

fn check(router: &mut Router, maze: &Maze, costs: &Costs<'_>) {
    let (rules, layout) = (router.rules(), maze.layout());
    let heading = maze.given_heading().map(Direction::offset);
    let least = twin(layout, costs, rules, place(maze.start()), heading);
    let distance = |(row, col): Place| {
        maze.exits().map(place).map(|exit| (exit.0 - row).pow(2) + (exit.1 - col).pow(2)).min()
    };
    let ends = least.iter().map(|(&end, cost)| (distance(end).unwrap(), cost.to_bits()));
    let wanted = ends.min().filter(|&(distance, _)| distance == 0 || rules.is_nearest);

    let found = router.route(maze, costs).unwrap();
    assert_close(found.cost(), wanted.map(|it| f64::from_bits(it.1)), &(rules, maze, costs));
    let places = Vec::from_iter(found.positions().iter().copied().map(place));
    assert_eq!(places.last().and_then(|&last| distance(last)), wanted.map(|it| it.0));
    assert_eq!(found.arrives(), wanted.is_some_and(|it| it.0 == 0));
    assert!(places.first().is_none_or(|&first| first == place(maze.start())));
    assert!(places.windows(2).all(|it| is_open(
        layout,
        rules,
        it[0],
        (it[1].0 - it[0].0, it[1].1 - it[0].1)
    )));
    if let Some(reached) = &found.reached {
        assert_eq!(reached.count(), least.len() as u64);
    }
}

fn every_rule() -> impl Iterator<Item = Rules> {
    let moves = [(false, 0), (true, 0), (true, 1), (true, 2)];
    let rules = moves.map(|(diagonal, corners)| Rules::new().diagonal(diagonal).corners(corners));
    let turning = rules.into_iter().flat_map(|rules| [rules, rules.turn(1.5)]);
    turning.flat_map(|rules| [rules, rules.nearest(true)])
}

/// Each layout of this size, with each of its squares of floor.
fn every_layout(width: usize, height: usize) -> impl Iterator<Item = (Layout, Vec<Position>)> {
    (1..1 << (width * height)).map(move |bits: u32| {
        let floor = (0..width * height).filter(|index| bits >> index & 1 == 1);
        let floor = Vec::from_iter(floor.map(|index| Position::new(index / width, index % width)));
        (Layout::from_squares(width, height, |at| floor.contains(&at)).unwrap(), floor)
    })
}

#[test]
fn every_layout_of_nine_squares_agrees_with_the_twin_under_every_rule() {
    for mut router in every_rule().map(|rules| Router::new(rules).unwrap()) {
        for (layout, floor) in every_layout(3, 3) {
            for &exit in &floor {
                let maze = Maze::new(layout.clone(), floor[0], [exit]).unwrap();
                check(&mut router, &maze, &Costs::default());
            }
        }
    }
}

#[test]
fn jumping_agrees_with_the_twin_between_any_two_squares_of_any_tiny_layout() {
    let mut router = Router::new(Rules::new().diagonal(true)).unwrap();
    for (layout, floor) in every_layout(4, 3) {
        for &start in &floor {
            let least = twin(&layout, &Costs::default(), router.rules(), place(start), None);
            for &exit in &floor {
                let maze = Maze::new(layout.clone(), start, [exit]).unwrap();
                let found = router.route(&maze, &Costs::default()).unwrap();
                assert_close(found.cost(), least.get(&place(exit)).copied(), &maze);
            }
        }
    }
}

#[test]
fn jumping_agrees_with_the_twin_around_every_word_boundary() {
    let (rng, mut router) =
        (&mut Rng::new(1, 0), Router::new(Rules::new().diagonal(true)).unwrap());
    for side in [1, 20, 63, 64, 65, 128, 130] {
        for density in [0.01, 0.05, 0.1, 0.2, 0.3] {
            for size in [(side, 12), (12, side)].repeat(3) {
                check(&mut router, &samples::field(size, density, rng), &Costs::default());
            }
        }
    }
}

#[test]
fn any_costs_agree_with_the_twin_in_squares_and_in_cells() {
    let rng = &mut Rng::new(2, 0);
    // The last two are too far apart for buckets.
    let palettes: [&[f64]; 4] =
        [&[1.0, 2.0, 9.0], &[0.1, 0.3, 0.7], &[0.0, 1.0], &[1e-3, 1.0, 1e6]];
    for (round, rules) in (0..24).flat_map(|round| every_rule().map(move |rules| (round, rules))) {
        let maze = match round % 3 {
            0 => Recipe::cells(6, 5).loops(0.6).seeded(1).unwrap().maze(round as u64).unwrap(),
            _ => samples::field((7, 6), 0.3, rng),
        };
        let (layout, palette) = (maze.layout().clone(), palettes[round % 4]);
        let costs = Costs::from_fn(&layout, |_| palette[rng.below(palette.len())]).unwrap();
        let (mut router, width) = (Router::new(rules).unwrap(), layout.width());
        let floor = (0..width * layout.height()).map(|it| Position::new(it / width, it % width));
        let floor = Vec::from_iter(floor.filter(|&at| layout.is_floor(at)));
        let exits = [floor[floor.len() / 2], floor[floor.len() - 1]];
        let two_exits = Maze::new(layout.clone(), maze.start(), exits).unwrap();
        check(&mut router, &maze, &costs);
        check(&mut router, &two_exits.facing(Direction::ALL[round % 4]), &costs);

        let mut field = vec![0.0; width * layout.height()];
        router.write_costs(&layout, &costs, &exits, &mut field).unwrap();
        for &from in floor.iter().step_by(5) {
            let least = twin(&layout, &costs, rules, place(from), None);
            let wanted =
                exits.iter().filter_map(|&it| least.get(&place(it)).copied()).reduce(f64::min);
            let found = Some(field[from.row() * width + from.col()]).filter(|it| it.is_finite());
            assert_close(found, wanted, &(rules, from, &layout));
        }
    }
}

#[test]
fn ripples_agree_with_the_twin_up_to_their_dearest_cost() {
    let (rng, mut router) = (&mut Rng::new(3, 0), Router::new(Rules::new()).unwrap());
    let mut suited = 0;
    for dearest in [2.0, 255.0, 256.0, 2.5].repeat(40) {
        let maze = samples::field((13, 9), 0.3, rng);
        let costs = Costs::from_fn(maze.layout(), |_| [1.0, 7.0, dearest][rng.below(3)]).unwrap();
        suited += usize::from(Ripples::new(&maze, &costs).unwrap().is_some());
        check(&mut router, &maze, &costs);
    }
    assert!((50..=80).contains(&suited), "{suited}");
}

#[test]
fn every_type_of_number_is_the_same_map() {
    let rng = &mut Rng::new(3, 0);
    let bytes =
        Vec::from_iter((0..400).map(|at| if at % 399 == 0 { 1 } else { rng.below(10) as u8 }));
    let singles =
        Vec::from_iter(bytes.iter().map(|&it| if it == 0 { f32::INFINITY } else { it.into() }));
    let doubles =
        Vec::from_iter(bytes.iter().map(|&it| if it == 0 { -1.0 } else { f64::from(it) }));
    let maps = [
        Costs::of_numbers(20, &bytes),
        Costs::of_numbers(20, &singles),
        Costs::of_numbers(20, &doubles),
    ];
    let maps = maps.map(Result::unwrap);
    for (layout, costs) in &maps {
        assert_eq!((layout, costs.range), (&maps[0].0, [1.0, 9.0]));
        let maze = Maze::new(layout.clone(), Position::new(0, 0), [Position::new(19, 19)]).unwrap();
        every_rule().for_each(|rules| check(&mut Router::new(rules).unwrap(), &maze, costs));
    }
}

#[test]
fn a_router_is_right_after_its_marks_have_run_out() {
    let (mut router, room) = (
        Router::new(Rules::new().diagonal(true).corners(1)).unwrap(),
        "5 1 S...E".parse::<Maze>().unwrap(),
    );
    for search in 0..10_000 {
        let exit = if search % 4095 == 0 { 4 } else { 1 };
        let maze =
            Maze::new(room.layout().clone(), room.start(), [Position::new(0, exit)]).unwrap();
        assert_eq!(router.route(&maze, &Costs::default()).unwrap().cost(), Some(exit as f64));
    }
}

#[test]
fn a_sum_that_overflows_is_an_error_only_on_the_route() {
    let (layout, costs) = Costs::of_numbers(4, &[1.0, 1.0, 1e308, 1e308]).unwrap();
    let mut router = Router::new(Rules::new()).unwrap();
    let mut to = |col| {
        router.route(
            &Maze::new(layout.clone(), Position::new(0, 0), [Position::new(0, col)])?,
            &costs,
        )
    };
    assert_eq!(to(1).unwrap().cost(), Some(1.0));
    assert!(to(3).unwrap_err().message().contains("overflows"));
    assert!(router.write_costs(&layout, &costs, &[Position::new(0, 3)], &mut [0.0; 4]).is_err());
}
