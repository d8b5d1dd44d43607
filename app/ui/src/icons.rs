//! Icons, named by purpose. The font holds all of Phosphor, so a new one needs only its code point here.
#![expect(missing_docs, reason = "the names say it all")]

/// One character of the icon font. An icon that only one panel uses can be named there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub char);

pub const ADD: Icon = Icon('\u{e3d4}');
pub const CHECK: Icon = Icon('\u{e182}');
pub const CLOSE: Icon = Icon('\u{e4f6}');
pub const CODE: Icon = Icon('\u{e1bc}');
pub const COLLAPSED: Icon = Icon('\u{e13a}');
pub const COMPONENT: Icon = Icon('\u{e596}');
pub const COPY: Icon = Icon('\u{e1ca}');
pub const DELETE: Icon = Icon('\u{e4a6}');
pub const DOWN: Icon = Icon('\u{e03e}');
pub const ENTITY: Icon = Icon('\u{e1da}');
pub const ERROR: Icon = Icon('\u{e4f8}');
pub const EXPANDED: Icon = Icon('\u{e136}');
pub const EXPORT: Icon = Icon('\u{eaf0}');
pub const FILE: Icon = Icon('\u{e230}');
pub const FILTER: Icon = Icon('\u{e266}');
pub const FOLDER: Icon = Icon('\u{e24a}');
pub const FONT: Icon = Icon('\u{e6ee}');
pub const FORMULA: Icon = Icon('\u{ebe4}');
pub const GAME: Icon = Icon('\u{e26e}');
pub const HIDDEN: Icon = Icon('\u{e224}');
pub const HIERARCHY: Icon = Icon('\u{ee48}');
pub const IMAGE: Icon = Icon('\u{e2ca}');
pub const IMPORT: Icon = Icon('\u{e20c}');
pub const INFO: Icon = Icon('\u{e2ce}');
pub const INSPECTOR: Icon = Icon('\u{e434}');
pub const KEYBOARD: Icon = Icon('\u{e2d8}');
pub const LANES: Icon = Icon('\u{e9c8}');
pub const LOOP: Icon = Icon('\u{e3f6}');
pub const MERGE: Icon = Icon('\u{e280}');
pub const METRONOME: Icon = Icon('\u{ec8e}');
pub const MORE: Icon = Icon('\u{e1fe}');
pub const MUSIC: Icon = Icon('\u{e340}');
pub const MUTED: Icon = Icon('\u{e45a}');
pub const NEW: Icon = Icon('\u{e236}');
pub const OPEN: Icon = Icon('\u{e256}');
pub const OUTPUT: Icon = Icon('\u{eae8}');
pub const PAUSE: Icon = Icon('\u{e39e}');
pub const PLAY: Icon = Icon('\u{e3d0}');
pub const PREFAB: Icon = Icon('\u{e390}');
pub const RECORD: Icon = Icon('\u{e3ee}');
pub const REDO: Icon = Icon('\u{e08c}');
pub const RENAME: Icon = Icon('\u{e3b4}');
pub const RESET: Icon = Icon('\u{e038}');
pub const SCENE: Icon = Icon('\u{e8c2}');
pub const SEARCH: Icon = Icon('\u{e30c}');
pub const SETTINGS: Icon = Icon('\u{e272}');
pub const SOUND: Icon = Icon('\u{e44a}');
pub const SPECTRUM: Icon = Icon('\u{e802}');
pub const STEP: Icon = Icon('\u{e5a6}');
pub const STOP: Icon = Icon('\u{e46c}');
pub const TABLE: Icon = Icon('\u{e476}');
pub const TEXT: Icon = Icon('\u{e48a}');
pub const UNDO: Icon = Icon('\u{e08a}');
pub const UP: Icon = Icon('\u{e08e}');
pub const VISIBLE: Icon = Icon('\u{e220}');
pub const WARNING: Icon = Icon('\u{e4e0}');
