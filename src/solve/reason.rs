//! Why a walker goes the way it does, in words for a learner.

use super::walk::Walk;
use crate::maze::{BitGrid, Direction, Hand, Maze, Square};
use crate::message::{Result, listed, plural};

impl Maze {
    /// What `walk` does after it has visited `count` positions, and why, as a sentence or two.
    ///
    /// ```
    /// use candycorn::{Maze, Walk};
    ///
    /// let maze: Maze = "#####\nS...E\n##.##\n#####".parse()?;
    /// assert_eq!(maze.reason(Walk::Right, 2)?, "Facing east, it has wall to its right, so it goes straight on.");
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn reason(&self, walk: Walk, count: u64) -> Result<String> {
        let (mut squares, mut visited) = (self.route(walk)?.squares(), 0);
        let mut seen = BitGrid::new(self.floor().width(), self.floor().height())?;
        let (mut before, mut last) = (None, None);
        let here = squares.by_ref().find(|&square| {
            visited += u64::from(self.layout().counts(square));
            seen.set(square, true);
            before = last.replace(square);
            visited >= count.max(1)
        });
        let next = squares.next().filter(|&next| self.layout().counts(next) || !self.is_exit(next));
        let Some((here, next)) = here.zip(next) else {
            let is_by_exit =
                |at: Square| self.exits().any(|exit| exit == self.layout().position(at));
            return Ok(match walk {
                _ if last.is_some_and(is_by_exit) => "It has arrived.",
                Walk::Left | Walk::Right if visited > 1 => {
                    "It has come round to a move that it made before, so it would circle for ever."
                }
                _ => "No way leads to an exit.",
            }
            .to_owned());
        };
        let (way, heading) =
            (here.toward(next), before.map_or(self.heading(), |it| it.toward(here)));
        Ok(match walk.hand() {
            Some(hand) => self.follower_reason(hand, here, heading, way),
            None if walk == Walk::Shortest => {
                let ahead = squares.chain([next]).filter(|&square| self.layout().counts(square));
                let moves = plural(ahead.count(), "move");
                format!("It goes {way}, as no way is shorter. The exit is {moves} away.")
            }
            None if seen.get(next) => {
                format!("It has been everywhere next to it, so it goes back {way}.")
            }
            None => format!(
                "Of the places next to it that are new, the one to the {way} is nearest the exit as the crow flies."
            ),
        })
    }

    fn follower_reason(
        &self,
        hand: Hand,
        here: Square,
        heading: Direction,
        way: Direction,
    ) -> String {
        let (own, other) = if hand == Hand::Left { ("left", "right") } else { ("right", "left") };
        let tries = [
            (heading.side(hand), format!("to its {own}"), format!("turns {own}")),
            (heading, "ahead".to_owned(), "goes straight on".to_owned()),
            (heading.side(hand.other()), format!("to its {other}"), format!("turns {other}")),
            (heading.opposite(), "behind".to_owned(), "turns back".to_owned()),
        ];
        let taken = tries.iter().position(|it| it.0 == way).unwrap_or(0);
        if tries[..taken].iter().any(|it| self.floor().get(here.step(it.0))) {
            return format!(
                "It began with no wall to hold, so it first goes straight to one. It goes {way}."
            );
        }
        let walls: Vec<&str> = tries[..taken].iter().map(|it| &*it.1).collect();
        let seen = if taken == 0 {
            format!("an opening to its {own}")
        } else {
            format!("wall {}", listed(&walls, "and"))
        };
        format!("Facing {heading}, it has {seen}, so it {}.", tries[taken].2)
    }
}
