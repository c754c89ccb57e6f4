//! Choosing the start and the exits among a picture's marks and doors, for a fit and a tracing alike.
//!
//! The evidence is taken in this order, and the first that gives just the missing ends is used:
//!
//! 1. Green and red marks, and then coloured marks of any hue.
//! 2. Those marks together with the doors that none of them stands at.
//! 3. The doors.
//! 4. Marks in the walls' own ink, such as letters and badges: those at doors, and then all.

use super::given::Given;
use super::hue::Hue;
use crate::maze::Square;

/// Why a place may be an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clue {
    Given,
    Colour(Hue),
    /// A letter, a badge or an arrow that has no colour.
    Ink,
    Door,
    /// A short corridor or a small room that sticks out of the maze.
    Porch,
    Middle,
}

impl Clue {
    pub fn is_green_or_red(self) -> bool {
        matches!(self, Self::Colour(hue) if hue.marks_an_end())
    }

    /// Whether the user or a colour points at the place, so that it need not be an opening.
    pub fn is_pointed_at(self) -> bool {
        matches!(self, Self::Given | Self::Colour(_))
    }

    pub fn name(self) -> String {
        match self {
            Self::Given => "the position".to_owned(),
            Self::Colour(hue) => format!("the {} mark", hue.name()),
            Self::Ink => "the mark".to_owned(),
            Self::Door => "the door".to_owned(),
            Self::Porch => "the way out".to_owned(),
            Self::Middle => "the middle".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Candidate {
    pub square: Square,
    pub clue: Clue,
}

/// The ends that were not given.
#[derive(Default)]
pub(super) struct Chosen {
    pub start: Option<Candidate>,
    pub exit: Option<Candidate>,
}

/// Chooses the ends that are missing from `given`. `candidates` has the places of those that were
/// given, the marks in reading order, and the doors with the likeliest start first. `is_near` says
/// whether two squares stand for one end. Returns `None` if the evidence does not single them out.
pub(super) fn choose(
    candidates: &[Candidate],
    given: Given<'_>,
    is_near: impl Fn(Square, Square) -> bool,
) -> Option<Chosen> {
    let (lacks_start, lacks_exit) = (given.start.is_none(), given.exits.is_empty());
    let wanted = usize::from(lacks_start) + usize::from(lacks_exit);
    let is_at = |one: &Candidate, others: &[Candidate]| {
        others.iter().any(|other| is_near(one.square, other.square))
    };
    let those = |from: &[Candidate], is_kept: &dyn Fn(&Candidate) -> bool| -> Vec<Candidate> {
        from.iter().copied().filter(is_kept).collect()
    };
    let taken = those(candidates, &|it| it.clue == Clue::Given);
    // A given start replaces the green mark, and a given exit the red one.
    let is_replaced = |it: &Candidate| match it.clue {
        Clue::Colour(Hue::Green) => !lacks_start,
        Clue::Colour(Hue::Red) => !lacks_exit,
        _ => false,
    };
    let is_on_its_like =
        |it: &Candidate| candidates.iter().any(|mark| mark.clue == it.clue && is_at(mark, &taken));
    let free = those(candidates, &|it| {
        it.clue != Clue::Given && !is_at(it, &taken) && (!is_replaced(it) || is_on_its_like(it))
    });

    let doors = those(&free, &|it| it.clue == Clue::Door);
    let named = those(&free, &|it| it.clue.is_green_or_red());
    let coloured = those(&free, &|it| it.clue.is_pointed_at());
    let marks = those(&free, &|it| it.clue.is_pointed_at() || it.clue == Clue::Ink);
    let with_doors =
        |marks: &[Candidate]| [&those(&doors, &|it| !is_at(it, marks)), marks].concat();
    let tiers = [
        named.clone(),
        coloured.clone(),
        with_doors(&named),
        with_doors(&coloured),
        doors.clone(),
        those(&marks, &|it| is_at(it, &doors)),
        marks.clone(),
        with_doors(&marks),
        [doors.clone(), those(&free, &|it| it.clue == Clue::Porch && !is_at(it, &doors))].concat(),
        those(&free, &|it| matches!(it.clue, Clue::Door | Clue::Middle) && doors.len() < wanted),
    ];
    // One or two green or red marks are never passed over. More of them are decoration.
    let holds_named =
        |tier: &[Candidate]| named.len() > 2 || named.iter().all(|mark| is_at(mark, tier));
    let is_enough =
        |tier: &Vec<Candidate>| wanted == 0 || tier.len() == wanted && holds_named(tier);
    let mut chosen = tiers.into_iter().find(is_enough)?;
    chosen.sort_by_key(|candidate| match candidate.clue {
        Clue::Colour(Hue::Green) => 0,
        Clue::Colour(Hue::Red) => 2,
        _ => 1,
    });
    let (start, exit) = (chosen.first().copied(), chosen.last().copied());
    Some(Chosen { start: start.filter(|_| lacks_start), exit: exit.filter(|_| lacks_exit) })
}
