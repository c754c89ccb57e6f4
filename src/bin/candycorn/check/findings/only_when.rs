//! The feature that all the failing mazes share.

use super::features::{self, Feature};
use super::finding::Clue;
use crate::check::case::Case;
use crate::check::evidence::Survey;
use crate::check::sizes::{SIZES, threshold};
use crate::check::suite::LARGEST_ASSORTED;
use crate::check::trial::Trial;

/// A feature is named only if the probability that all the failures share it by chance is below
/// this. It is small because about eighty features are tried.
const SIGNIFICANCE: f64 = 1e-4;
/// This share of the mazes with a feature must fail, or else it only accompanies the cause.
const LEAST_FAILING: f64 = 0.5;
/// Variations of a failing maze inherit all its features, and so make a higher share by chance.
const LEAST_FAILING_VARIATIONS: f64 = 0.9;

/// A maze, and whether the program passed it.
type Tried = (Case, bool);

/// `is_multiple` means that the smallest failure has several mazes.
pub fn find(survey: &Survey, failure: &Trial, is_multiple: bool) -> Option<Clue> {
    let tried: Vec<Tried> = survey.alone.iter().map(Trial::outcome).collect();
    let by_size = |all_must_fail| by_size(&tried, failure.is_out_of_resources(), all_must_fail);
    // The smallest mazes have few features, so size is the cause only if none of the survey's failed.
    let is_large =
        |(case, passed): &Tried| *passed || case.width().max(case.height()) > LARGEST_ASSORTED;
    if tried.iter().all(|(_, passed)| *passed) {
        let seen = format!(
            "It passed all {} mazes that it was given one at a time, and fails only on several together",
            tried.len()
        );
        let guess = if failure.is_out_of_resources() {
            "Either it is too slow for so many, or something is left over from the maze before."
        } else {
            "Either something is left over from the maze before, or the reading has slipped out of step."
        };
        is_multiple.then(|| clue(&seen, guess))
    } else if tried.iter().all(is_large) {
        by_size(false)
    } else {
        let least_failing =
            if survey.has_variations { LEAST_FAILING_VARIATIONS } else { LEAST_FAILING };
        by_feature(&tried, least_failing).or_else(|| by_size(true))
    }
}

fn clue(seen: &str, guess: &str) -> Clue {
    Clue { name: "only-when", seen: format!("{seen}."), guess: format!(" {guess}") }
}

/// Most mistakes show more often in larger mazes, so `all_must_fail` above a limit that is small.
fn by_size(tried: &[Tried], is_slow: bool, all_must_fail: bool) -> Option<Clue> {
    let found = SIZES.iter().filter_map(|size| Some((size, threshold(tried, size.of)?)));
    // The best is the one that leaves the fewest passes above it.
    let (size, least) = found.min_by_key(|(size, least)| {
        tried.iter().filter(|(case, _)| (size.of)(case) >= *least).count()
    })?;
    let counts = counts(tried, &|case| (size.of)(case) >= least);
    let advice = if is_slow && size.is_capacity {
        "Look for work that grows much faster than that does."
    } else {
        size.advice
    };
    let clause = format!("{} is {least} or more", size.name);
    (!all_must_fail || counts[0] == counts[1]).then(|| clue(&sentence(counts, &clause), advice))
}

fn by_feature(tried: &[Tried], least_failing: f64) -> Option<Clue> {
    let (all, failures) = (features::all(), tried.iter().filter(|(_, passed)| !passed).count());
    let is_shared =
        |feature: &&Feature| tried.iter().all(|(case, passed)| *passed || (feature.holds)(case));
    let shared: Vec<&Feature> = all.iter().filter(is_shared).collect();
    // The rarest of the shared features, and then a second that narrows it down, if there is one.
    let (mut chosen, mut among): (Vec<&Feature>, Vec<&Case>) =
        (Vec::new(), tried.iter().map(|(case, _)| case).collect());
    while chosen.len() < 2 {
        let having = |feature: &Feature| {
            among.iter().copied().filter(|case| (feature.holds)(case)).collect::<Vec<_>>()
        };
        let Some((feature, fewer)) =
            shared.iter().map(|&it| (it, having(it))).min_by_key(|(_, fewer)| fewer.len())
        else {
            break;
        };
        let chance: f64 = (0..failures)
            .map(|drawn| (fewer.len() - drawn) as f64 / (among.len() - drawn) as f64)
            .product();
        if chance >= SIGNIFICANCE {
            break;
        }
        chosen.push(feature);
        among = fewer;
    }
    if chosen.is_empty() || (failures as f64) < least_failing * among.len() as f64 {
        return None;
    }
    let clause = chosen.iter().map(|it| &*it.clause).collect::<Vec<_>>().join(" and ");
    let mut advice: Vec<&str> = chosen.iter().map(|it| it.advice).collect();
    advice.dedup();
    Some(clue(
        &sentence([failures, among.len(), tried.len() - among.len()], &clause),
        &advice.join(" "),
    ))
}

/// The failures, the mazes with a feature, and those without.
fn counts(tried: &[Tried], holds: &dyn Fn(&Case) -> bool) -> [usize; 3] {
    let having = tried.iter().filter(|(case, _)| holds(case)).count();
    [tried.iter().filter(|(_, passed)| !passed).count(), having, tried.len() - having]
}

fn sentence([failures, having, others]: [usize; 3], clause: &str) -> String {
    let share = if failures == having {
        format!("all {having}")
    } else {
        format!("{failures} of the {having}")
    };
    format!("It failed on {share} mazes where {clause}, and on none of the {others} others")
}
