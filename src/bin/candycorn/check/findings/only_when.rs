//! The feature that all the failing mazes share.

use super::features::{self, Feature};
use super::finding::Finding;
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

/// A maze, and whether the program passed it.
type Tried = (Case, bool);

/// `is_multiple` means that the smallest failure has several mazes.
pub fn find(survey: &Survey, is_multiple: bool) -> Option<Finding> {
    let tried: Vec<Tried> = survey.alone.iter().map(Trial::outcome).collect();
    let text = if tried.iter().all(|(_, passed)| *passed) {
        let text = format!(
            "It passed all {} mazes that it was given one at a time, and fails only after another maze. \
             Either something is left over from that one, or the reading has slipped out of step.",
            tried.len()
        );
        Some(text).filter(|_| is_multiple)?
    } else {
        // The smallest mazes have few features, so size is the cause only if none of the survey's failed.
        let is_large =
            |(case, passed): &Tried| *passed || case.width().max(case.height()) > LARGEST_ASSORTED;
        if tried.iter().all(is_large) {
            by_size(&tried, false)?
        } else {
            by_feature(&tried).or_else(|| by_size(&tried, true))?
        }
    };
    Some(Finding { name: "only-when", text })
}

/// Most mistakes show more often in larger mazes, so `all_must_fail` above a limit that is small.
fn by_size(tried: &[Tried], all_must_fail: bool) -> Option<String> {
    let found = SIZES.iter().filter_map(|size| Some((size, threshold(tried, size.of)?)));
    // The best is the one that leaves the fewest passes above it.
    let (size, least) = found.min_by_key(|(size, least)| {
        tried.iter().filter(|(case, _)| (size.of)(case) >= *least).count()
    })?;
    let counts = counts(tried, &|case| (size.of)(case) >= least);
    (!all_must_fail || counts[0] == counts[1]).then(|| {
        format!(
            "{}. {}",
            sentence(counts, &format!("{} is {least} or more", size.name)),
            size.advice
        )
    })
}

fn by_feature(tried: &[Tried]) -> Option<String> {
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
    if chosen.is_empty() || (failures as f64) < LEAST_FAILING * among.len() as f64 {
        return None;
    }
    let clause = chosen.iter().map(|it| &*it.clause).collect::<Vec<_>>().join(" and ");
    let mut advice: Vec<&str> = chosen.iter().map(|it| it.advice).collect();
    advice.dedup();
    Some(format!(
        "{}. {}",
        sentence([failures, among.len(), tried.len() - among.len()], &clause),
        advice.join(" ")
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
