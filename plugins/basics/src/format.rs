//! Text with a value in it.

use beatwright_plugin::Value;

/// Replaces `{0}` with the value, `{0:0.00}` with it as a number of that shape, and `{key:Jump}` with whatever `prompt`
/// gives for that action. Any other braces stay as they are.
pub fn fill(template: &str, value: &Value, prompt: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let replacement = piece.split_once('}').and_then(|(field, rest)| {
            let text = match field.split_once(':').unwrap_or((field, "")) {
                ("0", shape) => shaped(value, shape),
                ("key", action) => prompt(action)?,
                _ => return None,
            };
            Some(text + rest)
        });
        filled += &replacement.unwrap_or_else(|| format!("{{{piece}"));
    }
    filled
}

/// In a shape, `0` is a digit that always shows, `#` one that shows if needed, `,` groups thousands, `+` shows the
/// sign and a `%` at the end shows hundredths. A shape such as `Yes|No` is for a truth.
fn shaped(value: &Value, shape: &str) -> String {
    match (value, value.number(), shape.split_once('|')) {
        (Value::Bool(on), _, Some((yes, no))) => if *on { yes } else { no }.into(),
        (_, Some(number), _) if shape.ends_with('%') => number_shaped(number * 100.0, shape) + "%",
        (_, Some(number), _) => number_shaped(number, if shape.is_empty() { "0.##" } else { shape }),
        _ => value.to_string(),
    }
}

fn number_shaped(number: f64, shape: &str) -> String {
    const MOST_DIGITS: usize = 30;
    let (whole_shape, decimal_shape) = shape.split_once('.').unwrap_or((shape, ""));
    let count = |shape: &str, marks: &[char]| shape.matches(marks).count().min(MOST_DIGITS);
    let (least, most) = (count(decimal_shape, &['0']), count(decimal_shape, &['0', '#']));
    // Halves round away from zero, as players expect, where formatting alone would round them to even.
    let scale = 10_f64.powi(most as i32);
    let digits = format!("{:.most$}", (number.abs() * scale).round() / scale);
    let (whole, decimals) = digits.split_once('.').unwrap_or((&digits, ""));
    let decimals = &decimals[..decimals.trim_end_matches('0').len().max(least).min(decimals.len())];
    let mut whole = format!("{whole:0>width$}", width = count(whole_shape, &['0']));
    if whole_shape.contains(',') {
        for position in (1..whole.len()).rev().skip(2).step_by(3) {
            whole.insert(position, ',');
        }
    }
    let sign = match digits.contains(|digit| ('1'..='9').contains(&digit)) {
        true if number < 0.0 => "-",
        true if shape.starts_with('+') => "+",
        _ => "",
    };
    format!("{sign}{whole}{}{decimals}", if decimals.is_empty() { "" } else { "." })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(template: &str, value: impl Into<Value>) -> String {
        fill(template, &value.into(), |action| (action == "Jump").then(|| "Space".into()))
    }

    #[test]
    fn numbers_take_their_shape() {
        assert_eq!(filled("{0:0.00}%", 96.665_1), "96.67%");
        assert_eq!(filled("{0} {0:0} {0:0.0#}", 2.5), "2.5 3 2.5");
        assert_eq!(filled("{0:000000} {0:#,0}", 23_700), "023700 23,700");
        assert_eq!(filled("{0:0%} {0:0.0%}", 0.35), "35% 35.0%");
        assert_eq!(filled("{0:#,0}", -1_234_567), "-1,234,567");
        assert_eq!([filled("{0:+0}", 12), filled("{0:+0}", -0.2), filled("{0}", 1.0 / 3.0)], ["+12", "0", "0.33"]);
    }

    #[test]
    fn text_truths_and_prompts_go_in_and_other_braces_stay() {
        assert_eq!(filled("{0:New best!|}", true), "New best!");
        assert_eq!(filled("{0:0.0}: {key:Jump} {key:Fly} {1} {{0}", "{0}"), "{0}: Space {key:Fly} {1} {{0}");
    }
}
