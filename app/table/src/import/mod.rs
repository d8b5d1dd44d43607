//! Tables from spreadsheets.
