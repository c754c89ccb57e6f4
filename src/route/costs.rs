//! What it costs to enter each position.

use std::borrow::Cow;

use crate::maze::{BitGrid, Layout, Position, Unit};
use crate::message::{Error, Result};
use crate::system::memory;

/// What it costs to enter each position of a layout. By default, every one costs 1.
#[derive(Clone, Debug)]
pub struct Costs<'a> {
    pub(super) values: Values<'a>,
    /// The least and the greatest cost of any floor.
    pub(crate) range: [f64; 2],
}

/// Users' arrays are searched where they lie, in their own type.
#[derive(Clone, Debug)]
pub enum Values<'a> {
    Even,
    Bytes(&'a [u8]),
    Singles(&'a [f32]),
    Doubles(Cow<'a, [f64]>),
}

/// A type that costs can be given in: `u8`, `f32` or `f64`.
pub trait Number: Copy + PartialOrd + From<u8> + Into<f64> {
    #[doc(hidden)]
    fn values(numbers: &[Self]) -> Values<'_>;
}

impl Number for u8 {
    fn values(numbers: &[Self]) -> Values<'_> {
        Values::Bytes(numbers)
    }
}

impl Number for f32 {
    fn values(numbers: &[Self]) -> Values<'_> {
        Values::Singles(numbers)
    }
}

impl Number for f64 {
    fn values(numbers: &[Self]) -> Values<'_> {
        Values::Doubles(numbers.into())
    }
}

impl Default for Costs<'_> {
    fn default() -> Self {
        Self { values: Values::Even, range: [1.0; 2] }
    }
}

impl<'a> Costs<'a> {
    /// The layout and the costs that rows of `width` numbers stand for. Each is its square's cost,
    /// and 0, a negative number or infinity is wall.
    ///
    /// # Errors
    ///
    /// If a number is NaN, if the rows are not whole, or if there are too many.
    pub fn of_numbers<T: Number>(width: usize, numbers: &'a [T]) -> Result<(Layout, Self)> {
        let height = numbers.len() / width.max(1);
        Layout::check_size(width, height, Unit::Squares)?;
        if numbers.len() != width * height {
            return Err(Error::invalid(format!(
                "{} numbers are no rows of {width}",
                numbers.len()
            )));
        }
        let (mut floor, mut range) = (BitGrid::new(width, height)?, [f64::INFINITY, 0.0]);
        for (row, numbers) in numbers.chunks(width).enumerate() {
            if let Some(col) = numbers.iter().position(|&it| it.into().is_nan()) {
                let at = Position::new(row, col);
                return Err(Error::invalid(format!("the cost at {at} is NaN"))
                    .with_hint("put a cost in its place, or 0 for a wall"));
            }
            floor.fill_row(row, |col| {
                let cost = numbers[col].into();
                let is_floor = cost > 0.0 && cost < f64::INFINITY;
                // The range seldom changes, so this is quicker than a minimum and a maximum.
                if is_floor && !(range[0]..=range[1]).contains(&cost) {
                    range = [range[0].min(cost), range[1].max(cost)];
                }
                is_floor
            });
        }
        Ok((Layout::new(floor, Unit::Squares), Self::within(T::values(numbers), range)))
    }

    /// The costs that `cost` gives for the floor of `layout`.
    ///
    /// # Errors
    ///
    /// If one is negative, infinite or NaN, or if memory runs out.
    pub fn from_fn(layout: &Layout, mut cost: impl FnMut(Position) -> f64) -> Result<Self> {
        let (width, mut range) = (layout.width(), [f64::INFINITY, 0.0]);
        let mut values = memory::filled(0.0, width * layout.height())?;
        for (index, value) in values.iter_mut().enumerate() {
            let at = Position::new(index / width, index % width);
            if layout.is_floor(at) {
                *value = cost(at);
                if !(0.0..f64::INFINITY).contains(value) {
                    return Err(Error::invalid(format!("{at} must cost 0 or more, not {value}")));
                }
                range = [range[0].min(*value), range[1].max(*value)];
            }
        }
        Ok(Self::within(Values::Doubles(values.into()), range))
    }

    fn within(values: Values<'a>, range: [f64; 2]) -> Self {
        if range == [1.0; 2] { Self::default() } else { Self { values, range } }
    }

    pub(crate) fn is_even(&self) -> bool {
        matches!(self.values, Values::Even)
    }

    /// The cost of the position at `index`, counted row by row.
    pub(crate) fn at(&self, index: usize) -> f64 {
        match &self.values {
            Values::Even => 1.0,
            Values::Bytes(values) => values[index].into(),
            Values::Singles(values) => values[index].into(),
            Values::Doubles(values) => values[index],
        }
    }

    pub(crate) fn check_size(&self, layout: &Layout) -> Result<()> {
        let wanted = layout.width() * layout.height();
        let found = match &self.values {
            Values::Even => wanted,
            Values::Bytes(values) => values.len(),
            Values::Singles(values) => values.len(),
            Values::Doubles(values) => values.len(),
        };
        if found != wanted {
            return Err(Error::invalid(format!("there are {found} costs for {wanted} positions")));
        }
        Ok(())
    }
}

pub(super) fn overflow() -> Error {
    Error::limit("the sum of the costs overflows").with_hint("divide them all by one large number")
}
