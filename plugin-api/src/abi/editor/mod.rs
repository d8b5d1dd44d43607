//! The extension through which a plugin adds to the editor. All but the bytes of files crosses it as JSON, in the
//! shapes of [`crate::editor::wire`].

mod export;
mod loaded;

use std::ffi::c_void;

pub(super) use export::extension_of;
pub use loaded::LoadedEditor;

use super::{Slice, Str, TextSink};

/// The name of the extension whose table is an [`EditorTable`].
pub const EDITOR_EXTENSION: &str = "beatwright.editor";

/// Its revision.
pub const EDITOR_REVISION: u32 = 1;

/// What a plugin adds to the editor.
#[repr(C)]
pub struct EditorTable {
    /// The size of this struct as the plugin knows it.
    pub size: usize,
    /// A [`crate::editor::wire::EditorInfo`] as JSON.
    pub info: Str,
    /// The bytes of the files of its project templates.
    pub attachments: Slice<Slice<u8>>,
    /// The first argument of `reply`.
    pub context: *const c_void,
    /// Takes a [`crate::editor::wire::Request`] as JSON, with a file's bytes if it is to import one, and writes a
    /// [`crate::editor::wire::Reply`] as JSON. It keeps nothing for later calls, which may go to another build.
    pub reply: unsafe extern "C" fn(
        context: *const c_void,
        request: Str,
        bytes: Slice<u8>,
        host: *const EditorHost,
        sink: TextSink,
    ),
}

/// What a plugin can ask while it replies.
#[repr(C)]
pub struct EditorHost {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// The first argument of `ask`.
    pub context: *mut c_void,
    /// Takes a [`crate::editor::wire::Question`] as JSON, and gives an [`crate::editor::wire::Answer`] as JSON.
    pub ask: unsafe extern "C" fn(context: *mut c_void, question: Str) -> Str,
}
