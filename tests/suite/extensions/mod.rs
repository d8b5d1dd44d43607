//! What plugins add to the editor.
