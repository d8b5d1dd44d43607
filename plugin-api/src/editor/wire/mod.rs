//! The data that crosses the editor extension as JSON. A reader skips keys that it does not know, and a writer may leave
//! out any that has its default. Plugins written in Rust need none of this but what the parent module exports.

mod answers;
mod drawing;
mod exchange;
mod info;
mod widget;

pub use answers::{
    ColumnData, ComponentData, EntityData, Playhead, RowData, SceneData, Selection, SoundFacts, TableData,
};
pub use drawing::{Area, Drawing, Figure, Mark, Pointer, PointerPhase};
pub use exchange::{Answer, Effect, Event, Finding, Question, Reply, Request, RowChange};
pub use info::{
    AssetKindInfo, CheckInfo, CommandInfo, EditorInfo, ImporterInfo, PanelInfo, Place, ProjectTemplateInfo,
};
pub use widget::{WORLD, Widget, WidgetKind};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
