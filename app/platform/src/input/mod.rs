//! Input, stamped near its source.
