//! The derive macros of the Beatwright plugin SDK.
