//! A plugin author's first steps.
