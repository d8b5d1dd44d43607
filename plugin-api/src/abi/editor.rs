//! The extension through which a plugin adds to the editor.
