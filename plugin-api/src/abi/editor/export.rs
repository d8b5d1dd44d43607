//! A Rust plugin's side of the editor extension.

use std::ffi::c_void;

use super::{EDITOR_EXTENSION, EDITOR_REVISION, EditorHost, EditorTable};
use crate::abi::{Extension, Slice, Str, TextSink, guarded};
use crate::editor::Additions;
use crate::editor::wire::{Question, Reply, Request};

fn json_of(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("what crosses the extension is plain data")
}

/// Makes the table, which lives as long as the process.
pub(in crate::abi) fn extension_of(additions: Additions) -> Extension {
    let attachments = Vec::from_iter(additions.attachments.iter().map(|bytes| Slice::of(bytes)));
    let table = EditorTable {
        size: size_of::<EditorTable>(),
        info: Slice::of(json_of(&additions.info).leak().as_bytes()),
        attachments: Slice::of(attachments.leak()),
        context: Box::into_raw(Box::new(additions)).cast(),
        reply,
    };
    let (name, table) = (Slice::of(EDITOR_EXTENSION.as_bytes()), Box::into_raw(Box::new(table)).cast());
    Extension { name, revision: EDITOR_REVISION, table }
}

unsafe extern "C" fn reply(
    context: *const c_void,
    request: Str,
    bytes: Slice<u8>,
    host: *const EditorHost,
    sink: TextSink,
) {
    // SAFETY: the context is the one above, and the host lends the rest for this call.
    let (additions, request, bytes, host) =
        unsafe { (&*context.cast::<Additions>(), request.items(), bytes.items(), &*host) };
    let ask = |question: &Question| {
        // SAFETY: the question outlives the call, and the answer is copied before the next one.
        String::from_utf8_lossy(unsafe { (host.ask)(host.context, Slice::of(json_of(question).as_bytes())).items() })
            .into()
    };
    let reply =
        guarded(|| json_of(&additions.reply(serde_json::from_slice(request).unwrap_or(Request::Unknown), bytes, &ask)));
    let reply = reply
        .unwrap_or_else(|cause| json_of(&Reply { error: Some(format!("the plugin {cause}")), ..Reply::default() }));
    // SAFETY: the host lends the sink for this call.
    unsafe { (sink.write)(sink.context, Slice::of(reply.as_bytes())) };
}
