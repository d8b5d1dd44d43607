//! What a value must be like to be put into another.

use rhai::{Dynamic, FnPtr};

use super::{LARGEST_MAP, LONGEST_ARRAY};
use crate::values::Fallible;

/// Copying, printing and dropping a value each recurse through it.
const DEEPEST: usize = 64;
const LONGEST_KEY: usize = 256;
/// Closures can share what they capture, so a few of them can lead to any number of parts.
const MOST_PARTS: usize = 4 * (LONGEST_ARRAY + LARGEST_MAP);

/// For what is assigned, or put into an array or a map. A closure's captured variables are shared, so one that could be
/// stored could come to hold itself, and never be freed, or a chain of any length.
pub fn stored(value: &Dynamic) -> Fallible {
    Inspection { parts: 0 }.part(value, 0, false)
}

/// For a closure that has just captured its variables, which may be closures themselves.
pub fn closure(value: &Dynamic) -> Fallible {
    Inspection { parts: 0 }.part(value, 0, true)
}

/// For what is about to be a map's key or an array's index.
pub fn index(value: &Dynamic) -> Fallible {
    value.as_immutable_string_ref().map_or(Ok(()), |text| key(&text))
}

fn key(text: &str) -> Fallible {
    match text.len() {
        ..=LONGEST_KEY => Ok(()),
        _ => Err(format!("runaway memory: a map's key has at most {LONGEST_KEY} bytes").into()),
    }
}

struct Inspection {
    parts: usize,
}

impl Inspection {
    fn part(&mut self, value: &Dynamic, depth: usize, may_capture: bool) -> Fallible {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(format!("runaway memory: a closure captures at most {MOST_PARTS} items and entries").into());
        }
        if depth > DEEPEST {
            return Err(format!("arrays, maps and closures go at most {DEEPEST} levels inside each other").into());
        }
        if value.is_float() || value.is_int() {
            return Ok(());
        }
        if let Ok(items) = value.as_array_ref() {
            return items.iter().try_for_each(|item| self.part(item, depth + 1, false));
        }
        if let Ok(entries) = value.as_map_ref() {
            return entries
                .iter()
                .try_for_each(|(name, entry)| key(name).and_then(|()| self.part(entry, depth + 1, false)));
        }
        let Some(function) = value.read_lock::<FnPtr>() else { return Ok(()) };
        if function.is_curried() && !may_capture {
            let cause = "a closure that captures variables cannot be assigned or put into an array or a map; \
                         name it with let, or pass it to a function";
            return Err(cause.into());
        }
        function.iter_curry().try_for_each(|captured| self.part(captured, depth + 1, true))
    }
}
