//! Finding, trusting, installing and reloading plugins.
