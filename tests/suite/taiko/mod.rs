//! A genre that is built outside the workspace.
