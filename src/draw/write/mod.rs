//! A scene as a file of its own: the size that it takes in each medium, and its animation.

mod animation;
#[cfg(feature = "pictures")]
mod gif;
pub mod medium;
mod pixels;
#[cfg(feature = "pictures")]
mod png;
#[cfg(feature = "pictures")]
mod resolution;
mod svg;
