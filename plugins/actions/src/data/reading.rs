//! From a file's text to its records, with every mistake at its line.

use beatwright_plugin::Choice;
use glam::{Vec2, vec2};
use toml_edit::{Document, Item, TableLike, Value};

use super::{About, Condition, Conditions, Curve, FORMAT, File, Hint, Name, Place, Record, Slot, Span, alike};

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
    let line_starts = text.match_indices('\n').map(|(end, _)| end + 1).collect();
    let (mut reader, mut file) = (Reader { path: path.into(), line_starts, faults: Vec::new() }, File::default());
    let mut lines = Vec::new();
    match Document::parse(text) {
        Err(error) => reader.fault(reader.place(error.span()), error.message().trim().replace('\n', "; ")),
        Ok(document) => {
            lines.extend(document.iter().map(|(key, _)| (key.into(), reader.place_of(document.as_table(), key).line)));
            let place = reader.place_of(document.as_table(), "format");
            match document.get("format").and_then(Item::as_integer) {
                Some(FORMAT) => reader.record(document.as_table(), &mut file, "", vec!["format"]),
                Some(newer) if newer > FORMAT => {
                    reader.fault(place, format!("it has format {newer}, and this Beatwright reads format {FORMAT}"));
                }
                _ => reader.fault(place, format!("it must begin with format = {FORMAT}")),
            }
        }
    }
    Reading { file, faults: reader.faults, lines }
}

struct Reader {
    path: Name,
    /// Where each line but the first begins.
    line_starts: Vec<usize>,
    faults: Vec<Fault>,
}

impl Reader {
    fn place(&self, span: Option<std::ops::Range<usize>>) -> Place {
        let start = span.map_or(0, |span| span.start);
        Place { file: self.path.clone(), line: self.line_starts.partition_point(|&line| line <= start) + 1 }
    }

    fn place_of(&self, table: &dyn TableLike, key: &str) -> Place {
        self.place(table.key(key).and_then(|key| key.span()))
    }

    fn fault(&mut self, place: Place, text: String) {
        self.faults.push(Fault { place, is_error: true, text });
    }

    /// `within` says whose fields they are, and `known` lists the keys that have been seen to.
    fn record(&mut self, table: &dyn TableLike, record: &mut dyn Record, within: &str, mut known: Vec<&'static str>) {
        let earlier = self.faults.len();
        record.fields(&mut |about, slot| {
            known.push(about.key);
            if let Some(item) = table.get(about.key) {
                self.field(item, self.place_of(table, about.key), about, slot, within);
            }
        });
        // Which keys apply depends on the values, so after a bad value the others may be innocent.
        let is_sure = within.is_empty() || self.faults.len() == earlier;
        for (key, _) in table.iter().filter(|(key, _)| is_sure && !known.contains(key)) {
            self.fault(self.place_of(table, key), format!("{within}\"{key}\" has no meaning here{}", listed(&known)));
        }
    }

    fn field(&mut self, item: &Item, place: Place, About { key, hint, .. }: About, slot: Slot<'_>, within: &str) {
        match (slot, item.as_table_like()) {
            (Slot::Record(written_at, record), Some(table)) => {
                *written_at = place;
                self.record(table, record, &format!("{within}{key}: "), Vec::new());
            }
            (Slot::Group(group), Some(members)) => {
                for (name, member) in members.iter() {
                    let place = self.place_of(members, name);
                    let within = if key == "actions" { format!("{name}: ") } else { format!("{within}{key}.{name}: ") };
                    match member.as_table_like() {
                        Some(table) if !name.is_empty() => {
                            self.record(table, group.add(name, place), &within, Vec::new());
                        }
                        _ => self.fault(place, format!("{within}{}", how_to_name(key))),
                    }
                }
            }
            (Slot::Record(..), None) => self.fault(place, format!("{within}write it as {key} = {{ ... }}")),
            (Slot::Group(_), None) => self.fault(place, format!("{within}{}", how_to_name(key))),
            (slot, _) => {
                let value = item.as_value().ok_or_else(|| "it takes a value, and not a table".into());
                if let Err(cause) = value.and_then(|value| fill(slot, value, hint)) {
                    self.fault(place, format!("{within}{key}: {cause}"));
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
        Some(points) => Curve::through(points.iter().map(|point| pair(point, Hint::SHARE)).collect::<Result<_, _>>()?),
        None => Curve::through(Curve::NAMED[option(&words(value)?, &Curve::NAMED.map(|(name, _)| name))?].1.into()),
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
