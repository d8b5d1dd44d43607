//! Importing and exporting tables.
