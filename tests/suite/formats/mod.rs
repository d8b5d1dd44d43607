//! Other games' charts.
