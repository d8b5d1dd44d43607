//! A BMS file's lines, as headers and channel data.

use std::collections::{HashMap, HashSet};

use super::branches::Branches;
use crate::remarks::quoted;
use crate::text::{cut_short, numbered_lines};
use crate::{Remark, Remarks};

/// The headers that end in an object's id.
const DEFINITIONS: [&str; 4] = ["WAV", "BPM", "EXBPM", "STOP"];
pub(super) const MEASURE_LENGTH: [u8; 2] = *b"02";

/// Two letters or digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(pub [u8; 2]);

impl Id {
    pub const REST: Self = Self(*b"00");
}

impl From<Id> for u16 {
    fn from(id: Id) -> Self {
        Self::from_be_bytes(id.0)
    }
}

/// A line such as `#00111:01000100`.
pub(super) struct Data<'a> {
    pub line: usize,
    pub measure: usize,
    /// In upper case.
    pub channel: [u8; 2],
    pub text: &'a str,
}

#[derive(Default)]
pub(super) struct File<'a> {
    /// By name in upper case, with the line.
    headers: HashMap<String, (usize, &'a str)>,
    definitions: HashMap<(&'static str, Id), (usize, &'a str)>,
    /// Every `#STP`, with its line.
    pub timed_stops: Vec<(usize, &'a str)>,
    /// What every `#LNOBJ` names.
    pub hold_ends: HashSet<Id>,
    pub data: Vec<Data<'a>>,
    /// With `#BASE 62`, `a` and `A` are different digits.
    has_case: bool,
}

impl<'a> File<'a> {
    /// With its line, unless it is missing or blank.
    pub fn header(&self, name: &str) -> Option<(usize, &'a str)> {
        self.headers.get(name).copied().filter(|(_, value)| !value.is_empty())
    }

    pub fn text(&self, name: &str) -> &'a str {
        self.header(name).map_or("", |(_, value)| value)
    }

    pub fn defined(&self, kind: &'static str, id: Id) -> Option<(usize, &'a str)> {
        self.definitions.get(&(kind, id)).copied().filter(|(_, value)| !value.is_empty())
    }

    pub fn id(&self, letters: [u8; 2]) -> Id {
        Id(if self.has_case { letters } else { letters.map(|letter| letter.to_ascii_uppercase()) })
    }

    /// Each slot of a line, with its place and how many there are.
    pub fn slots(&self, data: &Data<'a>) -> impl Iterator<Item = (i64, i64, Id)> {
        let (pairs, _) = data.text.as_bytes().as_chunks();
        (0..).zip(pairs).map(move |(index, pair)| (index, pairs.len() as i64, self.id(*pair)))
    }
}

fn data_line(line: usize, content: &str) -> Option<Data<'_>> {
    let [hundreds, tens, units, first, second, b':'] = *content.as_bytes().first_chunk()? else { return None };
    let digit = |letter: u8| letter.is_ascii_digit().then(|| usize::from(letter - b'0'));
    let measure = digit(hundreds)? * 100 + digit(tens)? * 10 + digit(units)?;
    let (channel, text) = ([first, second].map(|letter| letter.to_ascii_uppercase()), content[6..].trim_start());
    let end = if channel == MEASURE_LENGTH { None } else { text.find([' ', '\t', ';', '/']) };
    Some(Data { line, measure, channel, text: &text[..end.unwrap_or(text.len())] })
}

pub(super) fn parse<'a>(text: &'a str, remarks: &mut Remarks) -> Result<File<'a>, Remark> {
    let (mut file, mut branches, mut definitions) = (File::default(), Branches::default(), Vec::new());
    let mut hold_ends = Vec::new();
    let commands = numbered_lines(text).filter_map(|(line, content)| Some((line, content.strip_prefix('#')?)));
    for (line, content) in commands {
        let is_last_word = text.as_bytes().as_ptr_range().end == content.as_bytes().as_ptr_range().end;
        if let Some(data) = data_line(line, content) {
            check_data(&data, is_last_word, remarks)?;
            file.data.extend(branches.is_taken().then_some(data));
            continue;
        }
        let (written, value) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let (name, value) = (written.to_ascii_uppercase(), value.trim());
        if is_last_word && name.bytes().all(|letter| letter.is_ascii_digit()) {
            return Err(cut_short(line, "its last line is not whole"));
        }
        if branches.steer(line, &name, value, remarks) || !branches.is_taken() {
            continue;
        }
        let kind = DEFINITIONS.into_iter().find(|kind| name.len() == kind.len() + 2 && name.starts_with(kind));
        match kind.zip(written.as_bytes().last_chunk()) {
            Some((kind, letters)) => definitions.push((kind, *letters, (line, value))),
            None if name == "LNOBJ" => hold_ends.extend(value.as_bytes().first_chunk::<2>()),
            None if name == "STP" => file.timed_stops.push((line, value)),
            None => drop(file.headers.insert(name, (line, value))),
        }
    }
    if file.data.is_empty() {
        return Err(Remark::whole("it has no measures such as #00111:0101, so it is cut short or is no BMS file"));
    }
    file.has_case = file.text("BASE") == "62";
    file.hold_ends = hold_ends.into_iter().map(|letters| file.id(letters)).collect();
    file.definitions = definitions.into_iter().map(|(kind, id, value)| ((kind, file.id(id)), value)).collect();
    Ok(file)
}

/// The format marks no end, so a last line without its line break is the only sign of a file that is cut short.
fn check_data(data: &Data<'_>, is_last_word: bool, remarks: &mut Remarks) -> Result<(), Remark> {
    let (line, letters) = (data.line, data.text.len());
    if data.channel == MEASURE_LENGTH {
        return Ok(());
    }
    if is_last_word && (letters == 0 || letters % 2 == 1 || 384 % letters != 0) {
        return Err(cut_short(line, "its last line is not whole; if it is, end it with a line break"));
    }
    if is_last_word {
        remarks.add(line, "the last line has no line break, so the file may be cut short");
    }
    if !data.text.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return Err(Remark::at(line, format!("{} is not pairs of letters and digits", quoted(data.text))));
    }
    remarks.count(line, "a line has half an object at its end, which is left out", letters % 2);
    Ok(())
}
