//! From a file's text to its records, with every mistake at its line.

use beatwright_plugin::{Choice, Curve};
use beatwright_toml::Entry;
use beatwright_toml::toml_edit::Value;
use glam::{Vec2, vec2};

use super::curve::NAMED;
use super::{Condition, Conditions, FORMAT, File, Hint, Name, Place, Record, Slot, Span, alike};

const MOST_LISTED: usize = 40;

/// Something that is wrong, or probably so.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub place: Place,
    pub is_error: bool,
    pub text: String,
}

/// What could be made of a text. A value that cannot be read has its default.
#[derive(Default)]
pub struct Reading {
    pub file: File,
    pub faults: Vec<Fault>,
    /// The line of each key at the top level.
    lines: Vec<(String, usize)>,
}

impl Reading {
    pub fn line_of(&self, key: &str) -> usize {
        self.lines.iter().find(|(own, _)| own == key).map_or(1, |(_, line)| *line)
    }
}

/// What to choose from, for the end of a message.
pub fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    match Vec::from_iter(names.into_iter().take(MOST_LISTED).map(|name| name.to_string())) {
        names if names.is_empty() => ", nor any other".into(),
        names => format!("; choose from {}", names.join(", ")),
    }
}

pub fn read(path: &str, text: &str) -> Reading {
    let (mut reader, mut file) = (Reader { path: path.into(), faults: Vec::new() }, File::default());
    let mut lines = Vec::new();
    match beatwright_toml::File::parse(text, FORMAT) {
        Err(fault) => reader.fault(fault.line, fault.cause),
        Ok(parsed) => {
            lines.extend(parsed.root().entries().into_iter().flatten().map(|entry| (entry.key.into(), entry.line)));
            reader.record(parsed.root(), &mut file, "", vec!["format"]);
        }
    }
    Reading { file, faults: reader.faults, lines }
}

struct Reader {
    path: Name,
    faults: Vec<Fault>,
}

impl Reader {
    fn place(&self, line: usize) -> Place {
        Place { file: self.path.clone(), line }
    }

    fn fault(&mut self, line: usize, text: String) {
        self.faults.push(Fault { place: self.place(line), is_error: true, text });
    }

    /// `within` says whose fields they are, and `known` lists the keys that have been seen to.
    fn record(&mut self, table: Entry<'_>, record: &mut dyn Record, within: &str, mut known: Vec<&'static str>) {
        let earlier = self.faults.len();
        record.fields(&mut |about, slot| {
            known.push(about.key);
            if let Some(entry) = table.get(about.key) {
                self.field(entry, about.hint, slot, within);
            }
        });
        // Which keys apply depends on the values, so after a bad value the others may be innocent.
        let is_sure = within.is_empty() || self.faults.len() == earlier;
        for odd in table.entries().into_iter().flatten().filter(|entry| is_sure && !known.contains(&entry.key)) {
            self.fault(odd.line, format!("{within}\"{}\" has no meaning here{}", odd.key, listed(&known)));
        }
    }

    fn field(&mut self, entry: Entry<'_>, hint: Hint, slot: Slot<'_>, within: &str) {
        let Entry { key, line, item, .. } = entry;
        match (slot, item.is_table_like()) {
            (Slot::Record(written_at, record), true) => {
                *written_at = self.place(line);
                self.record(entry, record, &format!("{within}{key}: "), Vec::new());
            }
            (Slot::Group(group), true) => {
                for member in entry.entries().into_iter().flatten() {
                    let name = member.key;
                    let within = if key == "actions" { format!("{name}: ") } else { format!("{within}{key}.{name}: ") };
                    match member.item.is_table_like() && !name.is_empty() {
                        true => self.record(member, group.add(name, self.place(member.line)), &within, Vec::new()),
                        false => self.fault(member.line, format!("{within}{}", how_to_name(key))),
                    }
                }
            }
            (Slot::Record(..), false) => self.fault(line, format!("{within}write it as {key} = {{ ... }}")),
            (Slot::Group(_), false) => self.fault(line, format!("{within}{}", how_to_name(key))),
            (slot, _) => {
                let value = item.as_value().ok_or_else(|| "it takes a value, and not a table".into());
                if let Err(cause) = value.and_then(|value| fill(slot, value, hint)) {
                    self.fault(line, format!("{within}{key}: {cause}"));
                }
            }
        }
    }
}

fn how_to_name(key: &str) -> String {
    format!("each has a name and its own keys, as in {key}.name = {{ ... }}")
}

/// A number or a string, as it reads.
fn words(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.value().trim().into()),
        Value::Integer(whole) => Ok(whole.value().to_string()),
        Value::Float(number) => Ok(number.value().to_string()),
        _ => Err(format!("it takes a number or words in quotes, and not this {}", value.type_name())),
    }
}

/// The items of a list, or one item that stands for a list.
fn items(value: &Value) -> Vec<&Value> {
    value.as_array().map_or_else(|| vec![value], |array| array.iter().collect())
}

fn number(value: &Value, Hint { limits: [least, most], .. }: Hint) -> Result<f32, String> {
    let text = words(value).map_err(|_| format!("it takes a number, and not this {}", value.type_name()))?;
    match text.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Ok(_) => Err(format!("{text} is not between {least} and {most}")),
        Err(_) => Err(format!("\"{text}\" is not a number")),
    }
}

fn pair(value: &Value, hint: Hint) -> Result<Vec2, String> {
    match items(value)[..] {
        [x, y] => Ok(vec2(number(x, hint)?, number(y, hint)?)),
        _ => Err("it takes two numbers, as in [0.5, 1]".into()),
    }
}

fn option(word: &str, options: &[&str]) -> Result<usize, String> {
    let found = options.iter().position(|option| alike(option, word));
    found.ok_or_else(|| format!("there is no \"{word}\"{}", listed(options.iter().map(|name| name.to_lowercase()))))
}

fn conditions(value: &Value) -> Result<Conditions, String> {
    let names = Vec::from_iter(Condition::ALL.iter().map(|condition| condition.name()));
    let mut all = Conditions::default();
    for item in items(value) {
        for word in words(item)?.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            all = all.with(Condition::ALL[option(word, &names)?], true);
        }
    }
    Ok(all)
}

fn curve(value: &Value) -> Result<Curve, String> {
    match value.as_array() {
        Some(points) => Curve::through(
            points.iter().map(|point| pair(point, Hint::SHARE).map(Into::into)).collect::<Result<_, _>>()?,
        ),
        None => Curve::through(NAMED[option(&words(value)?, &NAMED.map(|(name, _)| name))?].1.into()),
    }
}

fn fill(slot: Slot<'_>, value: &Value, hint: Hint) -> Result<(), String> {
    match slot {
        Slot::Switch(on) => *on = value.as_bool().ok_or("it is true or false, without quotes")?,
        Slot::Number(own) => *own = number(value, hint)?,
        Slot::Whole(own) => match number(value, hint)? {
            whole if whole.fract() == 0.0 => *own = whole as i32,
            other => return Err(format!("{other} is not a whole number")),
        },
        Slot::Point(point) => *point = pair(value, hint)?,
        Slot::Span(span) => match pair(value, hint)? {
            Vec2 { x, y } if x <= y => *span = Span(x, y),
            _ => return Err("it ends before it starts".into()),
        },
        Slot::Name(name) => *name = words(value)?.into(),
        Slot::Paths(paths) => {
            *paths = items(value).into_iter().map(|path| words(path).map(Name::from)).collect::<Result<_, _>>()?;
        }
        Slot::Numbers(numbers) => {
            let mut given = items(value).into_iter().map(|item| number(item, hint)).collect::<Result<Vec<_>, _>>()?;
            given.resize(given.len().max(numbers.len()), 0.0);
            *numbers = given.try_into().map_err(|_| "it takes at most four numbers")?;
        }
        Slot::Color(color) => *color = Some(words(value)?.parse()?),
        Slot::Length(length) => *length = words(value)?.parse()?,
        Slot::Frames(frames) => *frames = words(value)?.parse()?,
        Slot::Cells(cells) => {
            *cells = items(value).into_iter().map(words).collect::<Result<Vec<_>, _>>()?.join(",").parse()?;
        }
        Slot::Curve(own) => *own = curve(value)?,
        Slot::Conditions(own) => *own = conditions(value)?,
        Slot::Choice(choice) => choice.pick(option(&words(value)?, &choice.options())?),
        Slot::Record(..) | Slot::Group(_) => {}
    }
    Ok(())
}
