//! Text files: scripts, and the text of any other.

use beatwright_project::Access;
use serde_json::json;

use super::{Kind, LIMIT, OFFSET, Parameter, Tool, optional, required};
use crate::arguments::{Arguments, value_of};
use crate::turn::{Outcome, Turn, reply};

const USUAL_LINES: usize = 500;
/// A page of few lines can still be long.
const LONGEST_PAGE: usize = 1 << 20;
const PATH: Parameter = required("path", Kind::Text, "From the project's folder, such as Scripts/Judge.rhai.");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "file_read",
        doc: "Reads a page of lines of any text file of the project.",
        only_reads: true,
        parameters: &[PATH, OFFSET, LIMIT],
        run: read,
    },
    Tool {
        name: "file_write",
        doc: "Makes or replaces a text file, as one undo step: a script, a tune's recipe, an SVG picture, a table, a scene. \
              A scene, a table or a tune that could not be read afterwards is refused, with the line and the cause.",
        only_reads: false,
        parameters: &[PATH, required("text", Kind::Text, "All that it is to hold.")],
        run: write,
    },
    Tool {
        name: "file_edit",
        doc: "Replaces a piece of a text file, as one undo step.",
        only_reads: false,
        parameters: &[
            PATH,
            required("old", Kind::Text, "The exact text to replace. It must be in the file once."),
            required("new", Kind::Text, "What takes its place."),
            optional("all", Kind::Truth, "Replaces it wherever it is."),
        ],
        run: edit,
    },
];

impl Turn<'_> {
    fn existing_file(&mut self, arguments: &Arguments) -> Result<String, String> {
        let typed = arguments.required("path")?;
        self.bounds.check(&typed, Access::Read)?;
        self.file("file", &typed, |_| true)
    }
}

fn exactly(arguments: &Arguments, name: &str) -> Result<String, String> {
    arguments.get(name).map(|text| value_of(text).to_string()).ok_or_else(|| format!("{name} is needed"))
}

fn read(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let path = turn.existing_file(&arguments)?;
    let text = turn.workspace()?.text_of_file(&path)?;
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let page = arguments.page(lines.len(), USUAL_LINES)?;
    match lines[page.range.clone()].concat() {
        text if text.len() > LONGEST_PAGE => Err(format!("those lines of {path} are over 1 MB; give a lower limit")),
        text => reply(json!({ "path": path, "lines": lines.len(), "text": text, "more": page.more("the file") })),
    }
}

fn write(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let path = turn.bounds.relative(&arguments.required("path")?)?;
    turn.bounds.check(&path, Access::Write)?;
    turn.invoke("File.Write", json!({ "path": path, "text": exactly(&arguments, "text")? }))?;
    reply(json!({ "path": path }))
}

fn edit(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (path, all) = (turn.existing_file(&arguments)?, arguments.truth("all")?);
    let (old, new) = (exactly(&arguments, "old")?, exactly(&arguments, "new")?);
    turn.invoke("File.Replace", json!({ "path": path, "old": old, "new": new, "all": all }))?;
    reply(json!({ "path": path }))
}
