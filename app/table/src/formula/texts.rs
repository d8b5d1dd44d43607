//! What the functions of text do.

use beatwright_plugin::Value;

use super::operators::{MAX_TEXT_BYTES, limited_text};
use crate::number::Number;

/// A number of letters, which is 1 where it is left out.
pub(super) fn count(value: Option<&Value>) -> Result<usize, String> {
    let count = value.map_or(Ok(1), |value| Number::of(value)?.to_integer())?;
    if count < 0 { Err(format!("{count} is no count of letters")) } else { Ok(count.try_into().unwrap_or(usize::MAX)) }
}

pub(super) fn letters(text: &Value, skipped: usize, taken: usize) -> Value {
    text.to_string().chars().skip(skipped).take(taken).collect::<String>().into()
}

pub(super) fn right(values: &[Value]) -> Result<Value, String> {
    let taken = count(values.get(1))?;
    Ok(letters(&values[0], values[0].to_string().chars().count().saturating_sub(taken), taken))
}

pub(super) fn middle(values: &[Value]) -> Result<Value, String> {
    let skipped = count(values.get(1))?.checked_sub(1).ok_or("MID counts letters from 1")?;
    Ok(letters(&values[0], skipped, count(values.get(2))?))
}

pub(super) fn contains(values: &[Value]) -> Result<Value, String> {
    Ok(values[0].to_string().to_lowercase().contains(&values[1].to_string().to_lowercase()).into())
}

/// So many copies of a text are over the limit already, so no more need be made.
fn enough_of(text: &str) -> usize {
    MAX_TEXT_BYTES.checked_div(text.len()).map_or(usize::MAX, |copies| copies + 1)
}

pub(super) fn substitute(values: &[Value]) -> Result<Value, String> {
    let [text, old, new] = [0, 1, 2].map(|index| values[index].to_string());
    if old.is_empty() {
        return limited_text(text);
    }
    limited_text(text.replacen(&old, &new, enough_of(&new)))
}

/// Where a part starts, counting letters from 1.
pub(super) fn find(values: &[Value], fold: fn(&str) -> String) -> Result<Value, String> {
    let [part, text] = [0, 1].map(|index| fold(&values[index].to_string()));
    let at = text.find(&part).ok_or_else(|| format!("\"{}\" is not in \"{}\"", values[0], values[1]))?;
    Ok((text[..at].chars().count() as i64 + 1).into())
}

pub(super) fn repeat(values: &[Value]) -> Result<Value, String> {
    let text = values[0].to_string();
    limited_text(text.repeat(count(values.get(1))?.min(enough_of(&text))))
}

pub(super) fn join(values: &[Value], skips_empty: bool) -> Result<Value, String> {
    let parts = values[2..].iter().map(Value::to_string).filter(|part| !(skips_empty && part.is_empty()));
    limited_text(parts.collect::<Vec<_>>().join(&values[0].to_string()))
}

/// A number in a pattern such as `000` or `0.00`.
pub(super) fn formatted(values: &[Value], round: fn(Number, i64) -> Result<Number, String>) -> Result<Value, String> {
    let pattern = values[1].to_string();
    let (whole, places) = pattern.split_once('.').unwrap_or((&pattern, ""));
    if whole.is_empty() || pattern.len() > 32 || whole.bytes().chain(places.bytes()).any(|digit| digit != b'0') {
        return Err(format!("\"{pattern}\" is not a pattern such as \"000\" or \"0.00\""));
    }
    let number = round(Number::of(&values[0])?, places.len() as i64)?.to_f64();
    let sign = if number < 0.0 { "-" } else { "" };
    Ok(format!("{sign}{:0width$.places$}", number.abs(), width = pattern.len(), places = places.len()).into())
}
