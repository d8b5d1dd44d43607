//! The .table format and its formulas.
