//! Note lanes.
