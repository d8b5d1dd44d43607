//! The C ABI, and the conformance test.
