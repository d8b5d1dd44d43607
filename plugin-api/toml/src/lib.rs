//! For a plugin whose assets are TOML. A [`File`] reads one and knows the line of whatever is wrong, and a [`Draft`]
//! changes one without touching its other lines.
//!
//! ```
//! use beatwright_toml::{Draft, File, number};
//!
//! let text = "format = 1\nbeats = 4 # One bar\n";
//! let mut draft = Draft::default();
//! draft.set(&["beats"], number(32.0));
//! let changed = draft.applied_to(text).unwrap().unwrap();
//! assert_eq!(changed, "format = 1\nbeats = 32 # One bar\n");
//!
//! let file = File::parse(&changed, 1).unwrap();
//! let fault = file.root().read("beats", |beats| beats.number(0.0..=16.0)).unwrap_err();
//! assert_eq!((fault.line, &*fault.cause), (2, "beats must be a number from 0 to 16"));
//! ```

mod draft;
mod reading;

pub use draft::{Draft, number, points, unused};
pub use reading::{Entry, Fault, File};
pub use toml_edit;
