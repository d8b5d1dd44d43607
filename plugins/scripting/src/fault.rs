//! What is wrong with a script, in words for its author.

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use crate::sandbox::{DEEPEST_CALLS, LARGEST_MAP, LONGEST_ARRAY, LONGEST_TEXT, LONGEST_TURN, MOST_OPERATIONS, Overrun};
use crate::values::held;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// From 1.
    pub line: usize,
    pub text: String,
    /// Whether it used up a limit, and so took a while.
    pub ran_away: bool,
}

pub fn line_of(position: Position) -> usize {
    position.line().unwrap_or(1)
}

/// Rhai's messages begin with a capital, and ours follow a colon.
fn in_lower_case(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn undefined(name: &str) -> String {
    format!("there is no variable \"{name}\" here; a function sees its own, each top-level const, and this.{name}")
}

impl Fault {
    pub fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), ran_away: false }
    }

    pub fn of_parsing(ParseError(kind, position): &ParseError, source: &str) -> Self {
        let line = line_of(*position).min(source.lines().count().max(1));
        let column = position.position().unwrap_or(1).saturating_sub(1);
        let rest: String = source.lines().nth(line - 1).unwrap_or("").chars().skip(column).collect();
        let starts = |symbols: &[&str]| symbols.iter().any(|symbol| rest.starts_with(symbol));
        let text = match &**kind {
            ParseErrorType::VariableUndefined(name) => undefined(name),
            _ if starts(&["**"]) => "write pow(base, exponent), which gives the same result on every machine".into(),
            _ if starts(&["curry"]) => "write a closure in place of curry".into(),
            _ if starts(&["import ", "export ", "eval("]) => "a script cannot load or make other code".into(),
            _ if starts(&["“", "”", "„", "‘", "’"]) => {
                "the line has curly quotes where straight ones belong".into()
            }
            _ if starts(&["\u{a0}", "\u{202f}", "\u{3000}"]) => {
                "the line has a no-break or wide space where a plain one belongs".into()
            }
            other => in_lower_case(&other.to_string()),
        };
        Self::new(line, text)
    }

    /// `line` is that of the function that was called, for errors that have none of their own.
    pub fn of_running(mut error: EvalAltResult, mut line: usize) -> Self {
        loop {
            line = error.take_position().line().unwrap_or(line);
            let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error else { break };
            error = *inner;
        }
        let text = match &error {
            EvalAltResult::ErrorTerminated(overrun, _) => match held(overrun) {
                Some(Overrun::Time) => format!("an endless loop: it ran for over {LONGEST_TURN:?} at a stretch"),
                Some(Overrun::Stack) => "endless recursion: calls and the expressions in them went too deep".into(),
                Some(Overrun::Memory) => "runaway memory: the computer has nearly none left".into(),
                _ => format!("an endless loop: one call took over {MOST_OPERATIONS} operations"),
            },
            EvalAltResult::ErrorStackOverflow(_) => format!("endless recursion: calls went over {DEEPEST_CALLS} deep"),
            EvalAltResult::ErrorDataTooLarge(..) => format!(
                "runaway memory: one value holds at most {LONGEST_ARRAY} items of arrays, {LARGEST_MAP} entries of maps \
                 and {LONGEST_TEXT} bytes of text"
            ),
            EvalAltResult::ErrorRuntime(cause, _) if !cause.is_unit() => cause.to_string(),
            EvalAltResult::ErrorVariableNotFound(name, _) => undefined(name),
            EvalAltResult::ErrorPropertyNotFound(name, _) => format!("\"{name}\" is read before it is given a value"),
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let has_nothing = call.contains("(()") || call.contains(", ()");
                let hint =
                    if has_nothing { "; () is an empty cell, or a name that is misspelt or not set yet" } else { "" };
                format!("no function takes these types: {}{hint}", in_our_types(call))
            }
            EvalAltResult::ErrorUnboundThis(_) => {
                "there is no \"this\" here; call a function that uses it as this.name()".into()
            }
            other => in_our_types(&in_lower_case(&other.to_string())),
        };
        let ran_away = matches!(error, EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorDataTooLarge(..));
        Self { line, text, ran_away }
    }
}

fn in_our_types(text: &str) -> String {
    text.replace("&str | ImmutableString | String", "string").replace("i64", "integer").replace("f64", "float")
}
