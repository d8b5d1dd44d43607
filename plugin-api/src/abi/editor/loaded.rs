//! A host's side of the editor extension.

use std::ffi::c_void;

use super::{EDITOR_EXTENSION, EDITOR_REVISION, EditorHost, EditorTable};
use crate::abi::loaded::collect;
use crate::abi::{Extensions, Slice, Str, guarded};
use crate::editor::wire::{Answer, EditorInfo, Question, Reply, Request};

/// Gives what a question asks for as JSON, or why there is none.
type Answerer<'a> = &'a dyn Fn(&Question) -> Result<String, String>;

/// What a plugin in any language adds to the editor, behind safe calls. Two are equal if they are of one build.
pub struct LoadedEditor {
    /// What it says that it adds.
    pub info: EditorInfo,
    table: &'static EditorTable,
}

impl PartialEq for LoadedEditor {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table)
    }
}

struct Asked<'a> {
    answer: Answerer<'a>,
    /// The last answer, which the plugin has on loan.
    lent: String,
}

unsafe extern "C" fn ask(context: *mut c_void, question: Str) -> Str {
    // SAFETY: the context is the one that `request` made, and the plugin lends the question.
    let (asked, question) = unsafe { (&mut *context.cast::<Asked<'_>>(), question.items()) };
    let question = serde_json::from_slice(question).map_err(|error| format!("the question is not known here: {error}"));
    asked.lent = match question.and_then(|question| guarded(|| (asked.answer)(&question))?) {
        Ok(answer) => format!("{{\"answer\":{answer}}}"),
        Err(cause) => serde_json::json!(Answer::<()>::Error(cause)).to_string(),
    };
    Slice::of(asked.lent.as_bytes())
}

impl LoadedEditor {
    /// What a plugin adds, if it has the extension, or why that cannot be used.
    pub fn among(extensions: Extensions) -> Option<Result<Self, String>> {
        let table = extensions.find(EDITOR_EXTENSION, EDITOR_REVISION)?.cast::<EditorTable>();
        // SAFETY: each table starts with its size.
        if unsafe { table.cast::<usize>().read() } < size_of::<EditorTable>() {
            return Some(Err("its editor table is too small".into()));
        }
        // SAFETY: a table of this name, revision and size keeps the rules, and lives as long as the process.
        let (table, info) = unsafe { (table.as_ref(), table.as_ref().info.items()) };
        let info = serde_json::from_slice(info).map_err(|error| format!("its editor table cannot be read: {error}"));
        Some(info.map(|info| Self { info, table }))
    }

    /// The bytes of a file of one of its project templates.
    pub fn attachment(&self, position: usize) -> Option<&'static [u8]> {
        // SAFETY: they live as long as the process.
        unsafe { Some(self.table.attachments.items().get(position)?.items()) }
    }

    /// Makes a request. `answer` gives what each question asks for as JSON, and must not call the plugin.
    pub fn request(&self, request: &Request, bytes: &[u8], answer: Answerer<'_>) -> Reply {
        let request = serde_json::json!(request).to_string();
        let mut asked = Asked { answer, lent: String::new() };
        let host = EditorHost { size: size_of::<EditorHost>(), context: (&raw mut asked).cast(), ask };
        // SAFETY: the table keeps the ABI's rules, and everything else outlives the call.
        let (reply, ()) = collect(|sink| unsafe {
            (self.table.reply)(self.table.context, Slice::of(request.as_bytes()), Slice::of(bytes), &host, sink)
        });
        serde_json::from_str(&reply).unwrap_or_else(|error| Reply {
            error: Some(format!("the plugin's reply cannot be read: {error}")),
            ..Reply::default()
        })
    }
}
