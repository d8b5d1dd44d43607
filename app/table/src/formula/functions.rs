//! The functions that formulas can call.

use std::ops::RangeInclusive;

use beatwright_plugin::Value;

use self::Body::{Conditional, Lazy, Numbers, Summarising, Values};
use super::Expression;
use super::operators::{compare, limited_text};
use super::references::{Reference, Summary};
use super::searching::{self, count_if, summary_if};
use super::texts::{self, contains, count, letters, middle, right, substitute};
use crate::column::read_bool;
use crate::evaluate::{Address, Evaluator, Stop};
use crate::names;
use crate::number::{Calculated, Number};

const MANY: usize = usize::MAX;
const MAX_PLACES: i64 = 18;

pub(crate) struct Function(&'static str, RangeInclusive<usize>, Body);

enum Body {
    Numbers(fn(&[Number]) -> Calculated),
    Values(fn(&[Value]) -> Result<Value, String>),
    /// Takes whole columns as well as values.
    Summarising(fn(Summary) -> Calculated),
    /// Takes a whole column, a condition on it, and perhaps another column to sum up.
    Conditional(fn(Summary) -> Calculated),
    /// Chooses which of its arguments to work out, and for which row.
    Lazy(fn(&[Expression], &mut Evaluator<'_>, Address) -> Result<Value, Stop>),
}

/// Each with its name and how many arguments it takes.
static FUNCTIONS: &[Function] = &[
    Function("ABS", 1..=1, Numbers(|numbers| Ok(numbers[0].size()))),
    Function("SIGN", 1..=1, Numbers(|numbers| Ok(numbers[0].sign()))),
    Function("MOD", 2..=2, Numbers(|numbers| numbers[0].modulo(numbers[1]))),
    Function("POWER", 2..=2, Numbers(|numbers| numbers[0].power(numbers[1]))),
    Function("SQRT", 1..=1, Numbers(|numbers| numbers[0].power(half()?))),
    Function("EXP", 1..=1, Numbers(|numbers| Number::rough(libm::exp(numbers[0].to_f64())))),
    Function("LN", 1..=1, Numbers(|numbers| Number::rough(libm::log(numbers[0].to_f64())))),
    Function("SIN", 1..=1, Numbers(|numbers| Number::rough(libm::sin(numbers[0].to_f64())))),
    Function("COS", 1..=1, Numbers(|numbers| Number::rough(libm::cos(numbers[0].to_f64())))),
    Function("TAN", 1..=1, Numbers(|numbers| Number::rough(libm::tan(numbers[0].to_f64())))),
    Function("ATAN2", 2..=2, Numbers(|numbers| Number::rough(libm::atan2(numbers[1].to_f64(), numbers[0].to_f64())))),
    Function("RADIANS", 1..=1, Numbers(|numbers| Number::rough(numbers[0].to_f64().to_radians()))),
    Function("DEGREES", 1..=1, Numbers(|numbers| Number::rough(numbers[0].to_f64().to_degrees()))),
    Function("LOG", 1..=2, Numbers(logarithm)),
    Function("QUOTIENT", 2..=2, Numbers(|numbers| towards_zero(numbers[0].over(numbers[1])?))),
    Function("PRODUCT", 1..=MANY, Numbers(|numbers| numbers.iter().copied().try_fold(Number::whole(1), Number::times))),
    Function("PI", 0..=0, Numbers(|_| Number::rough(std::f64::consts::PI))),
    Function("CLAMP", 3..=3, Numbers(clamp)),
    Function("ROUND", 1..=2, Numbers(|numbers| to_places(numbers, nearest))),
    Function("ROUNDUP", 1..=2, Numbers(|numbers| to_places(numbers, |number| by_size(number, ceiling)))),
    Function("ROUNDDOWN", 1..=2, Numbers(|numbers| to_places(numbers, towards_zero))),
    Function("TRUNC", 1..=2, Numbers(|numbers| to_places(numbers, towards_zero))),
    Function("MROUND", 2..=2, Numbers(|numbers| to_step(numbers, nearest))),
    Function("FLOOR", 1..=2, Numbers(|numbers| to_step(numbers, Number::floor))),
    Function("CEILING", 1..=2, Numbers(|numbers| to_step(numbers, ceiling))),
    Function("CEIL", 1..=2, Numbers(|numbers| to_step(numbers, ceiling))),
    Function("INT", 1..=1, Numbers(|numbers| numbers[0].floor())),
    Function("SUM", 1..=MANY, Summarising(|all| all.sum)),
    Function("MIN", 1..=MANY, Summarising(|all| all.sum.map(|zero| all.least.unwrap_or(zero)))),
    Function("MAX", 1..=MANY, Summarising(|all| all.sum.map(|zero| all.greatest.unwrap_or(zero)))),
    Function("AVERAGE", 1..=MANY, Summarising(|all| all.sum?.over(Number::whole(all.count)))),
    Function("COUNT", 1..=MANY, Summarising(|all| Ok(Number::whole(all.count)))),
    Function("COUNTA", 1..=MANY, Summarising(|all| Ok(Number::whole(all.count)))),
    Function("COUNTIF", 2..=2, Lazy(count_if)),
    Function("SUMIF", 2..=3, Conditional(|all| all.sum)),
    Function("AVERAGEIF", 2..=3, Conditional(|all| all.sum?.over(Number::whole(all.count)))),
    Function("XLOOKUP", 3..=4, Lazy(searching::look_up)),
    Function("IFS", 2..=MANY, Lazy(first_that_holds)),
    Function("SWITCH", 3..=MANY, Lazy(switch)),
    Function("CHOOSE", 2..=MANY, Lazy(by_number)),
    Function("ISERROR", 1..=1, Lazy(is_error)),
    Function("ISNUMBER", 1..=1, Values(|values| Ok(values[0].number().is_some().into()))),
    Function("ISEVEN", 1..=1, Values(|values| Ok((!is_odd(&values[0])?).into()))),
    Function("ISODD", 1..=1, Values(|values| Ok(is_odd(&values[0])?.into()))),
    Function("IF", 2..=3, Lazy(choose)),
    Function("IFERROR", 2..=2, Lazy(recover)),
    Function("AND", 1..=MANY, Lazy(|tests, cells, here| Ok((!any_is(false, tests, cells, here)?).into()))),
    Function("OR", 1..=MANY, Lazy(|tests, cells, here| Ok(any_is(true, tests, cells, here)?.into()))),
    Function("NOT", 1..=1, Values(|values| Ok((!truth(&values[0])?).into()))),
    Function("ISBLANK", 1..=1, Values(|values| Ok((values[0] == Value::Empty).into()))),
    Function("CONCAT", 1..=MANY, Values(|values| limited_text(values.iter().map(Value::to_string).collect()))),
    Function("CONCATENATE", 1..=MANY, Values(|values| limited_text(values.iter().map(Value::to_string).collect()))),
    Function("TEXTJOIN", 3..=MANY, Values(|values| texts::join(values, truth(&values[1])?))),
    Function("REPT", 2..=2, Values(texts::repeat)),
    Function("FIND", 2..=2, Values(|values| texts::find(values, str::to_owned))),
    Function("SEARCH", 2..=2, Values(|values| texts::find(values, str::to_lowercase))),
    Function("EXACT", 2..=2, Values(|values| Ok((values[0].to_string() == values[1].to_string()).into()))),
    Function("VALUE", 1..=1, Numbers(|numbers| Ok(numbers[0]))),
    Function("TEXT", 2..=2, Values(|values| texts::formatted(values, rounded))),
    Function("LEN", 1..=1, Values(|values| Ok((values[0].to_string().chars().count() as i64).into()))),
    Function("UPPER", 1..=1, Values(|values| Ok(values[0].to_string().to_uppercase().into()))),
    Function("LOWER", 1..=1, Values(|values| Ok(values[0].to_string().to_lowercase().into()))),
    Function("TRIM", 1..=1, Values(|values| Ok(values[0].to_string().trim().into()))),
    Function("LEFT", 1..=2, Values(|values| Ok(letters(&values[0], 0, count(values.get(1))?)))),
    Function("RIGHT", 1..=2, Values(right)),
    Function("MID", 3..=3, Values(middle)),
    Function("CONTAINS", 2..=2, Values(contains)),
    Function("SUBSTITUTE", 3..=3, Values(substitute)),
    Function("ROW", 0..=0, Lazy(row_number)),
    Function("PREVIOUS", 1..=2, Lazy(|arguments, cells, here| in_other_row(-1, arguments, cells, here))),
    Function("NEXT", 1..=2, Lazy(|arguments, cells, here| in_other_row(1, arguments, cells, here))),
    Function("LOOKUP", 2..=3, Lazy(look_up)),
];

impl Function {
    pub(super) fn named(name: &str) -> Result<&'static Self, String> {
        FUNCTIONS.iter().find(|function| function.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!("there is no function \"{name}\"{}", names::suggestion(FUNCTIONS.iter().map(Self::name), name))
        })
    }

    fn name(&self) -> &'static str {
        self.0
    }

    pub(super) fn check_count(&self, given: usize) -> Result<(), String> {
        let Self(name, counts, _) = self;
        let wanted = match (*counts.start(), *counts.end()) {
            _ if counts.contains(&given) => return Ok(()),
            (1, 1) => "1 value".into(),
            (least, MANY) => format!("{least} or more values"),
            (least, most) if least == most => format!("{least} values"),
            (least, most) => format!("{least} or {most} values"),
        };
        Err(format!("{name} takes {wanted}, not {given}"))
    }

    pub(super) fn call(
        &self,
        arguments: &[Expression],
        cells: &mut Evaluator<'_>,
        here: Address,
    ) -> Result<Value, Stop> {
        match self.2 {
            Conditional(body) => Ok(body(summary_if(arguments, cells, here)?)?.into()),
            Lazy(body) => body(arguments, cells, here),
            Values(body) => {
                let values = arguments.iter().map(|argument| argument.value(cells, here));
                Ok(body(&values.collect::<Result<Vec<_>, _>>()?)?)
            }
            Numbers(body) => {
                let numbers = arguments.iter().map(|argument| Ok(Number::of(&argument.value(cells, here)?)?));
                Ok(body(&numbers.collect::<Result<Vec<_>, Stop>>()?)?.into())
            }
            Summarising(body) => {
                let mut all = Summary::default();
                for argument in arguments {
                    match argument {
                        Expression::Reference(column) if column.is_whole_column => {
                            all.merge(column.summary(cells, here)?)
                        }
                        single => all.add(&single.value(cells, here)?),
                    }
                }
                Ok(body(all)?.into())
            }
        }
    }
}

type Rounding = fn(Number) -> Calculated;

fn half() -> Calculated {
    Number::whole(1).over(Number::whole(2))
}

fn ceiling(number: Number) -> Calculated {
    Ok(number.negated().floor()?.negated())
}

/// Rounds a negative number as its mirror image, as spreadsheets do.
fn by_size(number: Number, round: Rounding) -> Calculated {
    round(number.size())?.times(number.sign())
}

fn nearest(number: Number) -> Calculated {
    by_size(number, |size| size.plus(half()?)?.floor())
}

fn towards_zero(number: Number) -> Calculated {
    by_size(number, Number::floor)
}

fn to_step(numbers: &[Number], round: Rounding) -> Calculated {
    let step = numbers.get(1).map_or(Number::whole(1), |step| step.size());
    round(numbers[0].over(step)?)?.times(step)
}

fn to_places(numbers: &[Number], round: Rounding) -> Calculated {
    let places = numbers.get(1).map_or(Ok(0), |places| places.to_integer())?.clamp(-MAX_PLACES, MAX_PLACES);
    to_step(&[numbers[0], Number::whole(10).power(Number::whole(-places))?], round)
}

fn rounded(number: Number, places: i64) -> Calculated {
    to_places(&[number, Number::whole(places)], nearest)
}

/// Exact where the number is a whole power of the base, which a quotient of two logarithms can miss.
fn logarithm(numbers: &[Number]) -> Calculated {
    let base = numbers.get(1).copied().unwrap_or(Number::whole(10));
    let rough = Number::rough(libm::log(numbers[0].to_f64()) / libm::log(base.to_f64()))?;
    let whole = nearest(rough)?;
    Ok(if base.power(whole).is_ok_and(|power| power.compare(numbers[0]).is_eq()) { whole } else { rough })
}

fn is_odd(value: &Value) -> Result<bool, String> {
    Ok(towards_zero(Number::of(value)?)?.to_integer()? % 2 != 0)
}

fn clamp(numbers: &[Number]) -> Calculated {
    let at_least = std::cmp::max_by(numbers[0], numbers[1], |one, other| one.compare(*other));
    Ok(std::cmp::min_by(at_least, numbers[2], |one, other| one.compare(*other)))
}

fn truth(value: &Value) -> Result<bool, String> {
    match value {
        Value::Text(text) => read_bool(text),
        other => Ok(Number::of(other)?.to_f64() != 0.0),
    }
}

fn choose(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let branch = if truth(&arguments[0].value(cells, here)?)? { 1 } else { 2 };
    arguments.get(branch).map_or(Ok(Value::Empty), |branch| branch.value(cells, here))
}

fn first_that_holds(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    for case in arguments.chunks(2) {
        let [test, result] = case else { return Err("IFS takes a value after each test".to_owned().into()) };
        if truth(&test.value(cells, here)?)? {
            return result.value(cells, here);
        }
    }
    Err("none of the tests of IFS is true".to_owned().into())
}

fn switch(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let value = arguments[0].value(cells, here)?;
    for case in arguments[1..].chunks(2) {
        if case.len() == 1 || compare(&value, &case[0].value(cells, here)?).is_eq() {
            return case[case.len() - 1].value(cells, here);
        }
    }
    Err(format!("SWITCH has no case for \"{value}\"").into())
}

fn by_number(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let number = Number::of(&arguments[0].value(cells, here)?)?.to_integer()?;
    let chosen = usize::try_from(number).ok().filter(|number| *number > 0).and_then(|number| arguments.get(number));
    chosen.ok_or_else(|| format!("CHOOSE has no value number {number}"))?.value(cells, here)
}

fn is_error(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    match arguments[0].value(cells, here) {
        Err(Stop::Failed(_)) => Ok(true.into()),
        other => other.map(|_| false.into()),
    }
}

fn recover(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    match arguments[0].value(cells, here) {
        Err(Stop::Failed(_)) => arguments[1].value(cells, here),
        other => other,
    }
}

fn any_is(wanted: bool, tests: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<bool, Stop> {
    for test in tests {
        if truth(&test.value(cells, here)?)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

fn row_number(_: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    cells.go_by_order(here.table);
    Ok((here.row as i64 + 1).into())
}

fn in_other_row(
    step: isize,
    arguments: &[Expression],
    cells: &mut Evaluator<'_>,
    here: Address,
) -> Result<Value, Stop> {
    cells.go_by_order(here.table);
    match here.row.checked_add_signed(step).filter(|row| *row < cells.table(here.table).row_count()) {
        Some(row) => arguments[0].value(cells, Address { row, ..here }),
        None => arguments.get(1).map_or(Ok(Value::Empty), |otherwise| otherwise.value(cells, here)),
    }
}

fn look_up(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let names = arguments.iter().map(|argument| Ok(argument.value(cells, here)?.to_string()));
    let mut path = names.collect::<Result<Vec<_>, Stop>>()?;
    let table = (path.len() == 3).then(|| path.remove(0));
    Reference { table, path, is_whole_column: false }.value(cells, here)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_function() {
        let manual = include_str!("../../../../docs/tables.md");
        for function in FUNCTIONS {
            assert!(manual.contains(&format!("`{}(", function.name())), "{}", function.name());
        }
    }
}
