//! The library for the page's workers. Small things cross as JSON, and large ones as typed arrays.

mod board;
mod chart;
mod fault;
mod making;
mod reading;
mod saving;
