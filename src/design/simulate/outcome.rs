//! How far the visitors of one kind walked.

/// How far the visitors of one kind walked, counted as a walk is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Outcome {
    /// The name of a [`Visitor`](super::Visitor), or of a [`Walk`](crate::Walk).
    pub visitor: &'static str,
    /// How many set out. One stands for all who take a fixed walk.
    pub visitors: u64,
    /// How many never arrived.
    pub gave_up: u64,
    /// The mean count. It is everyone's, or `None` if some did not arrive. With a
    /// [patience](super::Crowd::patience), it is that of those who arrived, if any did.
    pub mean: Option<f64>,
    /// The count within which half of all arrived, if so many did.
    pub median: Option<u64>,
    /// The count within which nine in ten arrived, if so many did.
    pub p90: Option<u64>,
}

impl Outcome {
    /// `counts` are those of the visitors who arrived, in any order.
    pub(super) fn of(visitor: &'static str, visitors: u64, counts: &mut [u64]) -> Self {
        counts.sort_unstable();
        let within =
            |tenths: u64| counts.get((visitors * tenths).div_ceil(10) as usize - 1).copied();
        let total: u128 = counts.iter().copied().map(u128::from).sum();
        Self {
            visitor,
            visitors,
            gave_up: visitors - counts.len() as u64,
            mean: (!counts.is_empty()).then(|| total as f64 / counts.len() as f64),
            median: within(5),
            p90: within(9),
        }
    }

    /// The mean, the median and the p90 in metres, where positions are `spacing` metres apart.
    pub fn metres(&self, spacing: f64) -> [Option<f64>; 3] {
        let [median, p90] = [self.median, self.p90].map(|count| Some(count? as f64));
        [self.mean, median, p90].map(|count| Some(count? * spacing))
    }

    /// The same in minutes, at a `pace` in metres a second.
    pub fn minutes(&self, spacing: f64, pace: f64) -> [Option<f64>; 3] {
        self.metres(spacing).map(|metres| Some(metres? / pace / 60.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_who_gave_up_rank_last_and_stay_out_of_the_mean() {
        let all = Outcome::of("", 10, &mut [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
        assert_eq!((all.mean, all.median, all.p90), (Some(5.5), Some(5), Some(9)));
        let most = Outcome::of("", 10, &mut [8, 7, 6, 5, 4, 3, 2, 1]);
        assert_eq!((most.gave_up, most.mean, most.median, most.p90), (2, Some(4.5), Some(5), None));
        assert_eq!(most.minutes(3.0, 0.5), [Some(0.45), Some(0.5), None]);
    }
}
