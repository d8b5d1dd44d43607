//! The `#NAME:value;` tags that both formats are made of.

use crate::Remark;
use crate::remarks::quoted;
use crate::text::cut_short;

#[derive(Clone, Debug)]
pub(super) struct Tag<'a> {
    /// In upper case.
    pub name: String,
    /// As it is written, with its comments and escapes.
    pub raw: &'a str,
    pub line: usize,
}

/// The tags of a song, or of one chart.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a>(pub &'a [Tag<'a>]);

impl<'a> Tags<'a> {
    /// The last of a name that says anything.
    pub fn get(self, name: &str) -> Option<&'a Tag<'a>> {
        let says_anything = |tag: &Tag<'_>| tag.raw.lines().any(|line| !without_comment(line).is_empty());
        self.0.iter().rfind(|tag| tag.name == name && says_anything(tag))
    }

    pub fn text(self, name: &str) -> String {
        self.get(name).map(Tag::text).unwrap_or_default()
    }
}

impl<'a> Tag<'a> {
    /// Its value, without comments and escapes.
    pub fn text(&self) -> String {
        let (mut text, mut letters) = (String::new(), self.raw.chars().peekable());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => text.extend(letters.next()),
                '/' if letters.peek() == Some(&'/') => while letters.next_if(|letter| *letter != '\n').is_some() {},
                _ => text.push(letter),
            }
        }
        text.trim().into()
    }

    /// Takes off the value's first field, which ends at a colon.
    pub fn take_field(&mut self) -> Option<String> {
        let end = find_unescaped(self.raw, 0, |at| self.raw.as_bytes()[at] == b':')?;
        let field = Self { raw: &self.raw[..end], ..self.clone() };
        (self.raw, self.line) = (&self.raw[end + 1..], self.line + count_lines(field.raw));
        Some(field.text())
    }
}

pub(super) fn without_comment(line: &str) -> &str {
    line.bytes()
        .position(|byte| byte == b'/')
        .filter(|at| line[*at..].starts_with("//"))
        .map_or(line, |at| &line[..at])
        .trim()
}

fn count_lines(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count()
}

/// The first wanted place from `at` on that is neither in a comment nor escaped.
fn find_unescaped(text: &str, mut at: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
    let bytes = text.as_bytes();
    loop {
        at += bytes.get(at..)?.iter().position(|byte| matches!(byte, b'\\' | b'/' | b':' | b';' | b'#'))?;
        match bytes[at] {
            b'\\' => at += 2,
            b'/' if bytes.get(at + 1) == Some(&b'/') => at += text[at..].find('\n')?,
            _ if is_wanted(at) => return Some(at),
            _ => at += 1,
        }
    }
}

/// As in the game, a `#` at the start of a line also ends a tag that lacks its semicolon.
pub(super) fn tags(text: &str) -> Result<Vec<Tag<'_>>, Remark> {
    let (bytes, mut tags) = (text.as_bytes(), Vec::new());
    let (mut at, mut line, mut counted) = (0, 1, 0);
    while let Some(start) = find_unescaped(text, at, |at| bytes[at] == b'#') {
        line += count_lines(&text[std::mem::replace(&mut counted, start)..start]);
        let starts_line = |at: usize| text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
        let end = find_unescaped(text, start + 1, |at| bytes[at] == b';' || bytes[at] == b'#' && starts_line(at));
        let whole = &text[start + 1..end.unwrap_or(text.len())];
        let (name, raw) = whole.split_once(':').unwrap_or((whole, ""));
        at = end.ok_or_else(|| {
            let name = quoted(&format!("#{}", name.trim()));
            cut_short(line, &format!("the tag {name} does not end; if all of it is there, add its semicolon"))
        })?;
        tags.push(Tag { name: name.trim().to_ascii_uppercase(), raw, line });
    }
    Ok(tags)
}
