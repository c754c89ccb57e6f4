//! What each of the three counts is, taken apart from the others.

use candycorn::Walk;

use super::features::turns_back;
use super::finding::Clue;
use crate::check::case::{Answer, Case};
use crate::check::evidence::Survey;

const NAMES: [&str; 3] = ["left-hand", "right-hand", "shortest"];
/// A pattern in fewer answers than this, or in fewer wrong ones, may be chance.
const FEWEST: usize = 10;
const FEWEST_WRONG: usize = 3;

/// Mazes, and what the program printed for each.
type Answered<'a> = Vec<(&'a Case, Answer)>;

enum Column {
    Right,
    /// It follows a rule, which the text gives.
    Patterned(String),
    /// Its errors have something in common, but it follows no rule.
    Leaning(String),
    Wrong(String),
}

pub fn find(survey: &Survey) -> Option<Clue> {
    let alone: Answered<'_> = survey
        .alone
        .iter()
        .filter_map(|it| Some((&it.cases[0], *it.answers()?.first()?)))
        .collect();
    let together: Answered<'_> =
        survey.together.cases.iter().zip(survey.together.answers().unwrap_or_default()).collect();
    if alone.len() < FEWEST {
        return None;
    }
    let columns = [0, 1, 2].map(|column| describe(column, &alone, &together));
    let is_right = |column: &Column| matches!(column, Column::Right);
    let has_pattern =
        columns.iter().any(|column| matches!(column, Column::Patterned(_) | Column::Leaning(_)));
    if columns.iter().all(is_right) || !has_pattern && !columns.iter().any(is_right) {
        return None;
    }
    let unanswered = survey.alone.len() - alone.len();
    let sentence = |(column, name): (&Column, &str)| match column {
        Column::Right if unanswered > 0 => format!("The {name} count was right on those."),
        Column::Right => format!("The {name} count was always right."),
        Column::Patterned(text) | Column::Leaning(text) | Column::Wrong(text) => {
            format!("The {name} count {text}")
        }
    };
    let mut lines = vec![format!("On the {} mazes that it answered one at a time:", alone.len())];
    lines.extend(columns.iter().zip(NAMES).map(sentence));
    if unanswered > 0 {
        let hung = survey.alone.iter().filter(|it| it.is_out_of_resources()).count();
        let how = [(hung, "hung"), (unanswered - hung, "crashed or gave no three numbers")];
        let how: Vec<String> = how
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, what)| format!("{what} on {count}"))
            .collect();
        lines.push(format!(
            "It {} more, and any of its three parts may be the cause of that.",
            how.join(" more, and ")
        ));
    }
    let is_vague = |column: &Column| matches!(column, Column::Leaning(_) | Column::Wrong(_));
    let mut guess = String::new();
    if columns[..2].iter().any(is_vague) {
        guess += "\nLook at the order of the walker's turns, and at where it counts and stops.";
    }
    if is_vague(&columns[2]) {
        guess += "\nLook at the search: its four moves, its bounds, and when it marks a square.";
    }
    Some(Clue { name: "column", seen: lines.join("\n"), guess })
}

/// The one value that `of` has for every answer, if there is one.
fn constant(answered: &[(&Case, Answer)], of: impl Fn(&Case, Answer) -> i64) -> Option<i64> {
    let mut values = answered.iter().map(|&(case, answer)| of(case, answer));
    values.next().filter(|&first| values.all(|value| value == first))
}

fn off_by(difference: i64) -> String {
    format!("{} too {}", difference.unsigned_abs(), if difference < 0 { "small" } else { "large" })
}

fn describe(column: usize, alone: &Answered<'_>, together: &Answered<'_>) -> Column {
    let error = |case: &Case, answer: Answer| answer[column].saturating_sub(case.truth[column]);
    let wrong: Answered<'_> =
        alone.iter().copied().filter(|&(case, answer)| error(case, answer) != 0).collect();
    if wrong.is_empty() {
        return carried_over(column, together).unwrap_or(Column::Right);
    }
    let share = format!("was wrong on {} of them", wrong.len());
    if wrong.len() < FEWEST_WRONG {
        return Column::Wrong(format!("{share}."));
    }
    if let Some(pattern) = always(column, alone) {
        return Column::Patterned(pattern);
    }
    let sign = constant(&wrong, |case, answer| error(case, answer).signum());
    let seen = match (constant(&wrong, |_, answer| answer[column]), constant(&wrong, error), sign) {
        (Some(value), ..) => format!(", and then it was always {value}"),
        (_, Some(difference), _) => format!(", and then it was always {}", off_by(difference)),
        (.., Some(1)) => ", always too large".to_owned(),
        (.., Some(_)) => ", always too small".to_owned(),
        _ => return Column::Wrong(format!("{share}.")),
    };
    Column::Leaning(format!("{share}{seen}."))
}

/// A rule that every answer follows.
fn always(column: usize, alone: &Answered<'_>) -> Option<String> {
    let over = |model: &dyn Fn(&Case) -> i64| {
        constant(alone, |case, answer| answer[column].saturating_sub(model(case)))
    };
    if let Some(difference) = over(&|case| case.truth[column]) {
        return Some(format!(
            "was always {}. S and E both count, so look at where the counter starts and ends.",
            off_by(difference)
        ));
    }
    if let Some(value) = constant(alone, |_, answer| answer[column]) {
        return Some(format!(
            "was always {value}. Look at what that part starts from, and at whether its result is the one printed."
        ));
    }
    for (other, name) in NAMES.into_iter().enumerate() {
        if let Some(difference) = over(&|case| case.truth[other]) {
            let but = if difference == 0 {
                String::new()
            } else {
                format!(", but {}", off_by(difference))
            };
            return Some(format!(
                "was always the true {name} count{but}. Look at the order of the printing, and at which way that part turns."
            ));
        }
    }
    let walk = [Walk::Left, Walk::Right].get(column)?;
    [-2, -1, 1, 2].into_iter().find(|each| over(&|case| case.truth[column] + each * turns_back(case, *walk) as i64) == Some(0)).map(|each| {
        format!("was {} for each time that the walker turns back in a dead end. Look at how that step is counted.", off_by(each))
    })
}

/// Describes a count that is right for a maze alone, but wrong after other mazes.
fn carried_over(column: usize, together: &Answered<'_>) -> Option<Column> {
    let wrong =
        together.iter().filter(|(case, answer)| answer[column] != case.truth[column]).count();
    if wrong == 0 {
        return None;
    }
    let seen =
        format!("was right alone, but wrong on {wrong} of {} mazes in one input", together.len());
    let follows = |rule: fn(i64, i64) -> i64| {
        let gaps = together
            .windows(2)
            .map(|it| it[1].1[column].saturating_sub(rule(it[0].1[column], it[1].0.truth[column])));
        let gaps: Vec<i64> = gaps.collect();
        wrong >= FEWEST_WRONG && gaps.iter().all(|&gap| gap == gaps[0] && gap.unsigned_abs() <= 1)
    };
    let how = if follows(i64::saturating_add) {
        ": it is carried over from the maze before, and added to"
    } else if follows(i64::min) || follows(i64::max) || follows(|before, _| before) {
        ": it is carried over from the maze before"
    } else {
        ", so something is carried over from the mazes before"
    };
    Some(Column::Patterned(format!(
        "{seen}{how}. Reset its counter, its marks and its queue for each maze."
    )))
}
