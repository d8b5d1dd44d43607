//! What a plugin can add to the editor.
