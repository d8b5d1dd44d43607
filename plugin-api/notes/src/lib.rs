//! Notes from a chart table, and hit windows.
