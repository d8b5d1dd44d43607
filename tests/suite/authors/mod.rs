//! A plugin author's first steps.

mod kit;
mod starter;
