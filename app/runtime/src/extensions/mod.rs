//! What plugins add to the editor, as far as it needs no editor.
