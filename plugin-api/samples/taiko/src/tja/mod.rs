//! Reading `.tja` files: headers such as `BPM:150`, and for each difficulty a course between `#START` and `#END`.

mod course;

use std::collections::BTreeSet;

use beatwright_plugin::editor::{ImportError, ImportedChart, ImportedSong};
use beatwright_plugin::time::Fraction;

use course::Course;

const COURSES: [&str; 5] = ["Easy", "Normal", "Hard", "Oni", "Edit"];

/// A number as it is typed in a header or after a command.
fn number(name: &str, text: &str) -> Result<Fraction, String> {
    text.trim().parse().map_err(|error| format!("{name}: {error}"))
}

/// A course is given by its name, in any letter case, or by its number.
fn course_name(given: &str) -> String {
    let numbered = given.parse::<usize>().ok().and_then(|number| COURSES.get(number));
    numbered.or_else(|| COURSES.iter().find(|name| name.eq_ignore_ascii_case(given))).map_or(given, |name| name).into()
}

/// What the headers have said so far. Each holds for the courses after it.
struct Reader {
    song: ImportedSong,
    tempo: Option<Fraction>,
    /// Seconds from the first beat back to the song's start, so mostly negative.
    offset: Fraction,
    difficulty: String,
    course: Option<Course>,
    warnings: BTreeSet<String>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), String> {
        let (word, rest) = line
            .split_at(line.find(|letter: char| letter != '#' && !letter.is_ascii_alphabetic()).unwrap_or(line.len()));
        match (word.to_uppercase().as_str(), &mut self.course) {
            ("#START", Some(_)) => return Err("the course before this one has no #END".into()),
            ("#START", None) => {
                self.course = Some(Course::new(self.tempo.ok_or("no BPM: comes before #START")?, self.offset))
            }
            ("#END", _) => self.end_course()?,
            (command, Some(course)) if command.starts_with('#') => course.command(command, rest.trim())?,
            (_, Some(course)) => course.notes(line)?,
            (_, None) => line.split_once(':').map_or(Ok(()), |(name, value)| self.header(name.trim(), value.trim()))?,
        }
        Ok(())
    }

    fn header(&mut self, name: &str, value: &str) -> Result<(), String> {
        let name = name.to_uppercase();
        match name.as_str() {
            _ if value.is_empty() => {}
            "TITLE" | "WAVE" if value.contains(char::REPLACEMENT_CHARACTER) => {
                self.warnings
                    .insert(format!("{name} is left out, since it is not UTF-8; save the file as UTF-8 to keep it"));
            }
            "TITLE" => self.song.title = value.into(),
            "WAVE" => self.song.audio = value.into(),
            "BPM" => self.tempo = Some(number("BPM", value)?),
            "OFFSET" => self.offset = number("OFFSET", value)?,
            "COURSE" => self.difficulty = course_name(value),
            _ => {}
        }
        Ok(())
    }

    fn end_course(&mut self) -> Result<(), String> {
        let (tempo, notes) = self.course.take().ok_or("#END has no #START")?.finish(&mut self.warnings)?;
        // Each player of a double course has one of the same name.
        let is_taken = |name: &String| self.song.charts.iter().any(|chart| chart.difficulty == *name);
        let numbered = (2..).map(|number| format!("{} {number}", self.difficulty));
        let difficulty = [self.difficulty.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
        self.song.charts.push(ImportedChart { difficulty: difficulty.unwrap_or_default(), lanes: 2, tempo, notes });
        Ok(())
    }
}

pub fn read(_name: &str, bytes: &[u8]) -> Result<ImportedSong, ImportError> {
    let mut reader = Reader {
        song: ImportedSong::default(),
        tempo: None,
        offset: Fraction::ZERO,
        difficulty: "Oni".into(),
        course: None,
        warnings: BTreeSet::new(),
    };
    let text = String::from_utf8_lossy(bytes);
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let line = line.split_once("//").map_or(line, |(kept, _)| kept).trim();
        reader.line(line).map_err(|cause| ImportError::at(number, cause))?;
    }
    if reader.course.is_some() {
        return Err(ImportError::at(text.lines().count(), "the file ends before #END"));
    }
    if reader.song.charts.is_empty() {
        return Err(ImportError::at(
            0,
            "no line says #START; a .tja file is UTF-8 text with a course after each #START",
        ));
    }
    Ok(ImportedSong { warnings: reader.warnings.into_iter().collect(), ..reader.song })
}
