//! The mistakes that learners make. To add one, add an entry to [`MISTAKES`].

use std::collections::HashSet;

use anyhow::Result;
use candycorn::{Direction, Hand};

use super::case::{Answer, Case, step};
use super::evidence::Evidence;
use super::sizes::{FEWEST_BELOW, SIZES, Size, threshold};
use super::suite;
use super::trial::{Trial, Verdict};

pub struct Mistake {
    pub name: &'static str,
    pub advice: &'static str,
    fits: fn(&mut Evidence<'_, '_>) -> Result<bool>,
}

/// The first mistake that the evidence fits.
pub fn diagnose(evidence: &mut Evidence<'_, '_>) -> Result<Option<&'static Mistake>> {
    for mistake in MISTAKES {
        if (mistake.fits)(evidence)? {
            return Ok(Some(mistake));
        }
    }
    Ok(None)
}

/// The mistakes that predict exact answers come first, since a looser test would fit them too.
const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "swapped-hands",
        advice: "Your first number is the right-hand count and your second is the left-hand count. \
            Rows grow downward, which mirrors the turns that you may have worked out on paper. \
            Swap the two turning directions, or the order in which you print them.",
        fits: |evidence| {
            evidence.always(|case, [left, right, shortest]| [right, left, shortest] == case.truth)
        },
    },
    Mistake {
        name: "counts-moves",
        advice: "Your counts are one short: you count the moves, but the problem counts the squares. \
            S and E both count, so start each counter at 1.",
        fits: |evidence| {
            let short_by = |by: Answer| {
                move |case: &Case, answer: Answer| {
                    (0..3).all(|n| answer[n] + by[n] == case.truth[n])
                }
            };
            Ok(evidence.always(short_by([1, 1, 1]))?
                || evidence.always(short_by([1, 1, 0]))?
                || evidence.always(short_by([0, 0, 1]))?)
        },
    },
    Mistake {
        name: "distinct-squares",
        advice: "Your walkers take the right way, but you count each square only once. \
            A square counts again every time the walker steps on it, so count steps and keep no set of squares.",
        fits: |evidence| {
            evidence.always(hands_are(|case, hand| {
                case.maze.follow(hand).collect::<HashSet<_>>().len()
            }))
        },
    },
    Mistake {
        name: "visited-marks",
        advice: "Your wall followers refuse squares that they have seen before, as a depth-first search does. \
            A real walker has no memory: it takes the first open square of hand side, ahead, other side and behind. \
            Remove the visited marks and the backtracking, and count every step.",
        fits: |evidence| {
            let reports = |count: fn(usize, usize) -> usize| {
                hands_are(move |case, hand| {
                    let (depth, entered) = search_with_marks(case, hand);
                    count(depth, entered)
                })
            };
            Ok(evidence.always(reports(|depth, _| depth))?
                || evidence.always(reports(|_, entered| entered))?
                || evidence.always(reports(|depth, entered| 2 * entered - depth))?)
        },
    },
    Mistake {
        name: "shortest-is-better-hand",
        advice: "Your third number is the smaller of the first two. \
            The shortest route need not follow a wall at all, so find it with a breadth-first search from S.",
        fits: |evidence| {
            evidence.always(shortest_is(|case, count| count == case.truth[0].min(case.truth[1])))
        },
    },
    Mistake {
        name: "shortest-is-first-found",
        advice: "Your third number is right without loops and too large with them, so it is the length of some route, not of the shortest. \
            A depth-first search stops at the first route that it finds. \
            Search breadth first, with a queue, and mark each square as you add it.",
        fits: |evidence| {
            evidence.always(shortest_is(|case, count| {
                let has_loops = case.loops() > 0;
                let is_a_route = (case.truth[2]..=case.distances().len() as i64).contains(&count)
                    && (count - case.truth[2]) % 2 == 0;
                count == case.truth[2] || has_loops && is_a_route
            }))
        },
    },
    Mistake {
        name: "counts-dequeues",
        advice: "Your third number counts the squares that the search has handled, not the length of the route. \
            Store a distance with each square, one more than that of the square it was reached from, and print E's.",
        fits: |evidence| {
            // Whether E is noticed going into the queue or coming out moves this by a level.
            evidence.always(shortest_is(|case, count| {
                let within =
                    |distance| case.distances().partition_point(|&other| other <= distance) as i64;
                (within(case.truth[2] - 2)..=within(case.truth[2] + 1)).contains(&count)
            }))
        },
    },
    Mistake {
        name: "search-never-marks",
        advice: "Your search goes back to squares that it has already met, so its work multiplies with every step from S. \
            It passes large mazes where E is near, and fails in a small one where E is far. \
            Mark each square as it goes into the queue, and never add a marked one.",
        fits: |evidence| {
            // A crash after many different squares may be a queue that is simply too short.
            let is_runaway = evidence.failure.is_out_of_resources()
                || evidence.failure.cases.iter().all(|it| it.searched() < 36);
            Ok(is_runaway
                && !evidence.failure.has_ended_well()
                && evidence.fails_each(
                    suite::long_corridors().into_iter().take(1).chain(suite::passage(40)),
                )?
                && evidence.passes_each(
                    suite::passage(4).into_iter().chain(suite::dead_ends(40).into_iter().take(2)),
                )?
                && evidence.passes_each(suite::tiny().into_iter().step_by(5))?)
        },
    },
    Mistake {
        name: "search-repeats-squares",
        advice: "Your search handles a square once for every route that leads to it, so its work explodes where routes part and meet again. \
            Mark a square as it goes into the queue, and not as it comes out. \
            A depth-first search that unmarks squares on its way back has the same fault; search breadth first.",
        fits: |evidence| {
            let small = [suite::staircase(6), suite::open_room(5), suite::open_room(6)];
            Ok(evidence.failure.cases.iter().any(|it| it.loops() >= 8)
                && evidence.fails_each(
                    [suite::staircase(36), suite::open_room(24)].into_iter().flatten(),
                )?
                && evidence.passes_each(small.into_iter().flatten())?
                && evidence.passes_each(suite::long_corridors().into_iter().take(2))?)
        },
    },
    Mistake {
        name: "swapped-size",
        advice: "Your program is right on square mazes only. \
            The first number of a maze is its width and the second its height, so read `w h` and then h rows of w characters. \
            Check your bounds tests for the same swap.",
        fits: |evidence| {
            let mut make = |sizes: Vec<(usize, usize)>| {
                sizes
                    .into_iter()
                    .map(|(w, h)| evidence.random.case(w, h))
                    .collect::<Result<Vec<_>>>()
            };
            let squares = make((0..30).map(|n| (3 + n % 12, 3 + n % 12)).collect())?;
            let oblongs = make(
                (0..10)
                    .map(|n| if n % 2 == 0 { (4 + n / 2, 13) } else { (13, 4 + n / 2) })
                    .collect(),
            )?;
            Ok(evidence.failure.cases.iter().any(|case| case.width() != case.height())
                && evidence.passes(squares)? == Some(true)
                && evidence.each_alone(oblongs)?.iter().filter(|(_, passed)| !passed).count() >= 6)
        },
    },
    Mistake {
        name: "stale-state",
        advice: "Your program is right on each maze alone, but not on several in one input. \
            Something is left over from the maze before: visited marks, a queue, a counter, or the squares of a larger grid. \
            Reset all of it at the start of each maze. \
            Or else the reading has slipped out of step: a newline or a row of one maze is left unread, and is taken for part of the next.",
        fits: |evidence| {
            let (failure, others) = (evidence.failure, evidence.random.batch(12, 3..=20)?);
            // A program that stops after one maze has another fault.
            let goes_on = failure.verdict != Verdict::WrongAnswer || failure.is_complete();
            if !goes_on || !(2..=3).contains(&failure.cases.len()) {
                return Ok(false);
            }
            let alone = evidence.each_alone([&failure.cases[..], &others].concat())?;
            Ok(alone.len() > 12 && alone.iter().all(|&(_, passed)| passed))
        },
    },
    Mistake {
        name: "size-limit",
        advice: "Your program is right until a maze or a walk passes some size. \
            A side can be 40 squares, which takes 41 characters as a C string, and a walk can be well over 1,600 squares, since squares repeat. \
            Look for an array, a queue, a step limit, a small integer type or a recursion depth that is too small.",
        fits: |evidence| {
            let [failed] = &evidence.failure.cases[..] else { return Ok(false) };
            // A program that runs out of time is slow, unless it is known to have overrun an array.
            let fault = evidence.sanitized.and_then(|it| it.fault.as_ref());
            let is_slow =
                evidence.failure.is_out_of_resources() && !fault.is_some_and(|it| it.is_overrun);
            if is_slow || evidence.cap()?.is_some() {
                return Ok(false);
            }
            let cases = evidence.growing_cases()?;
            let leaves_room = |size: &Size| {
                cases.iter().filter(|case| (size.of)(case) < (size.of)(failed)).count()
                    >= FEWEST_BELOW
            };
            if !SIZES.iter().any(leaves_room) {
                return Ok(false);
            }
            let mut results: Vec<_> =
                evidence.growing_trials()?.iter().map(Trial::outcome).collect();
            results.push((failed.clone(), false));
            Ok(SIZES.iter().any(|size| size.is_capacity && threshold(&results, size.of).is_some()))
        },
    },
];

/// The shortest count is right, and each hand's is what `model` gives.
fn hands_are(model: impl Fn(&Case, Hand) -> usize) -> impl Fn(&Case, Answer) -> bool {
    move |case, answer| {
        answer == [model(case, Hand::Left) as i64, model(case, Hand::Right) as i64, case.truth[2]]
    }
}

/// Both hands are right, and the shortest count `fits`.
fn shortest_is(fits: impl Fn(&Case, i64) -> bool) -> impl Fn(&Case, Answer) -> bool {
    move |case, answer| answer[..2] == case.truth[..2] && fits(case, answer[2])
}

/// A depth-first search in a hand's order. Gives its depth at the exit, and the squares it entered.
fn search_with_marks(case: &Case, hand: Hand) -> (usize, usize) {
    let turns = if hand == Hand::Left { [3, 0, 1, 2] } else { [1, 0, 3, 2] };
    let (mut stack, mut seen) =
        (vec![(case.maze.start(), case.maze.heading())], HashSet::from([case.maze.start()]));
    while let Some(&(here, heading)) =
        stack.last().filter(|(here, _)| case.rows[here.row()][here.col()] != b'E')
    {
        let mut moves = turns
            .into_iter()
            .map(|turn| Direction::ALL[(heading as usize + turn) % 4])
            .map(|way| (step(here, way), way));
        match moves.find(|&(next, _)| case.maze.layout().is_floor(next) && seen.insert(next)) {
            Some(next) => stack.push(next),
            None => drop(stack.pop()),
        }
    }
    (stack.len(), seen.len())
}
