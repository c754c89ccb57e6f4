//! What a file says about routes: the costs of its positions, and a scenario's published length.

use std::str::FromStr;
use std::sync::Arc;

use super::symbol::Symbol;
use crate::maze::{Layout, Position};
use crate::message::{Error, Result};
use crate::route::Costs;

/// What the user says about costs.
#[derive(Clone, Debug)]
pub enum GivenCost {
    /// Each number is its square's cost, and 0, a negative number or infinity is wall.
    Numbers,
    /// These symbols are floor, at this cost.
    Symbols(String, f64),
}

impl FromStr for GivenCost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let split = text.rsplit_once('=').filter(|(symbols, _)| !symbols.is_empty());
        match split.and_then(|(symbols, cost)| Some((symbols, cost.trim().parse::<f64>().ok()?))) {
            None if text.eq_ignore_ascii_case("numbers") => Ok(Self::Numbers),
            None => Err(Error::invalid("expected a symbol and its cost, such as ~=5, or numbers")),
            Some((symbols, cost)) if (0.0..f64::INFINITY).contains(&cost) => {
                Ok(Self::Symbols(symbols.to_owned(), cost))
            }
            Some((_, cost)) => {
                Err(Error::invalid(format!("a cost is 0 or more, and finite, not {cost}")))
            }
        }
    }
}

/// [`GivenCost`]s with their text turned into symbols.
#[derive(Clone, Debug, Default)]
pub(super) struct SymbolCosts {
    pub are_numbers: bool,
    /// The last that was given comes first.
    named: Vec<(Symbol, f64)>,
}

impl SymbolCosts {
    pub fn of(given: &[GivenCost]) -> Self {
        let mut costs = Self::default();
        for given in given.iter().rev() {
            let GivenCost::Symbols(text, cost) = given else {
                costs.are_numbers = true;
                continue;
            };
            // `12` is the number, and not its digits as well.
            let mut symbols = Symbol::named(text);
            if matches!(symbols[..], [Symbol::Number(_), ..]) && !text.contains(' ') {
                symbols.truncate(1);
            }
            costs.named.extend(symbols.into_iter().map(|symbol| (symbol, *cost)));
        }
        costs
    }

    pub fn are_given(&self) -> bool {
        self.are_numbers || !self.named.is_empty()
    }

    /// The cost that was given for `symbol`, or else for its other case.
    pub fn named(&self, symbol: Symbol) -> Option<f64> {
        let own = self.named.iter().find(|(named, _)| *named == symbol);
        let is_end = symbol.is_among("SE");
        own.or_else(|| self.named.iter().find(|it| !is_end && it.0.is_like(symbol))).map(|it| it.1)
    }

    /// The number that `symbol` is, if numbers are costs.
    pub fn number(&self, symbol: Symbol) -> Option<f64> {
        symbol.number().filter(|_| self.are_numbers)
    }

    /// The terrain of `layout`, whose positions have these symbols, if any costs are given.
    pub fn terrain(
        &self,
        layout: &Layout,
        symbol: impl Fn(Position) -> Symbol,
    ) -> Result<Option<Box<Terrain>>> {
        let cost = |at| self.named(symbol(at)).or(self.number(symbol(at))).unwrap_or(1.0);
        let costs = self.are_given().then(|| Costs::from_fn(layout, cost)).transpose()?;
        Ok(costs.map(|costs| Box::new(Terrain { costs: Arc::new(costs), ..Terrain::default() })))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Terrain {
    pub costs: Arc<Costs<'static>>,
    pub is_scenario: bool,
    pub published: Option<f64>,
}
