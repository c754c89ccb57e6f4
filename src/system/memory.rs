//! Allocations that fail with [`ErrorKind::Limit`](crate::ErrorKind::Limit) instead of aborting.
//!
//! Whatever grows with a maze, or with the number of mazes, is allocated through here.

use crate::message::{Error, Result};

/// An empty vector with room for `length` items.
pub(crate) fn room_for<T>(length: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| Error::out_of_memory())?;
    Ok(items)
}

/// An empty string with room for `bytes` bytes.
pub(crate) fn room_for_text(bytes: u64) -> Result<String> {
    let (mut text, bytes) = (String::new(), usize::try_from(bytes).unwrap_or(usize::MAX));
    text.try_reserve_exact(bytes).map_err(|_| Error::out_of_memory())?;
    Ok(text)
}

/// `length` copies of `item`.
pub(crate) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>> {
    let mut items = room_for(length)?;
    items.resize(length, item);
    Ok(items)
}

/// `length` zeros. The system provides each page of a large vector only when it is first used.
pub(crate) fn zeroed<T: Clone + From<u8>>(length: usize) -> Result<Vec<T>> {
    check_room(length.saturating_mul(size_of::<T>()))?;
    Ok(vec![T::from(0); length])
}

/// Makes room for `more` items, doubling the vector if that fits.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.try_reserve(more).is_err() {
        items.try_reserve_exact(more).map_err(|_| Error::out_of_memory())?;
    }
    Ok(())
}

/// Appends `item`.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Gathers `source` into a vector.
pub(crate) fn collect<T>(mut source: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut items = room_for(source.size_hint().0)?;
    source.try_for_each(|item| push(&mut items, item))?;
    Ok(items)
}

/// Asks whether `bytes` could be had, before work whose own allocations cannot fail softly.
pub(crate) fn check_room(bytes: usize) -> Result<()> {
    // The optimiser would remove an allocation that nobody looks at.
    std::hint::black_box(room_for::<u8>(bytes)?);
    Ok(())
}

/// The result of a search, for the functions that promise one.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
