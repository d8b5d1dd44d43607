//! The theme and shared widgets.
