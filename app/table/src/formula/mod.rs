//! The formula language.

mod criteria;
mod functions;
mod mentions;
mod operators;
mod references;
mod searching;
mod syntax;
mod texts;

use beatwright_plugin::Value;

pub(crate) use self::criteria::{Criterion, Key};
use self::functions::Function;
pub(crate) use self::mentions::{Mention, Name, spelt};
use self::operators::Operator;
use self::references::Reference;
pub(crate) use self::references::Summary;
pub(crate) use self::searching::Searches;
use crate::evaluate::{Address, Evaluator, Stop};
use crate::number::Number;

/// A formula or a part of one.
pub(crate) enum Expression {
    Literal(Value),
    Reference(Reference),
    Negated(Box<Expression>),
    /// Worked out from left to right. It is flat, so that a long sum is not a deep one.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    Call(&'static Function, Vec<Expression>),
}

impl Expression {
    /// Its value as the formula of the cell `here`.
    pub fn value(&self, cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
        match self {
            Self::Literal(value) => Ok(value.clone()),
            Self::Reference(reference) => reference.value(cells, here),
            Self::Negated(inner) => Ok(Number::of(&inner.value(cells, here)?)?.negated().into()),
            Self::Chain(first, rest) => rest.iter().try_fold(first.value(cells, here)?, |left, (operator, right)| {
                Ok(operator.apply(&left, &right.value(cells, here)?)?)
            }),
            Self::Call(function, arguments) => function.call(arguments, cells, here),
        }
    }
}
