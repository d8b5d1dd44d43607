//! egui keeps a little for every field that it has ever shown, and the Inspector has new fields for each entity.

use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Context, Popup};

/// Several windows full.
const MOST_FIELDS: usize = 1000;
/// Folds and scrolling, which a user would miss, so they go only when there are those of hundreds of entities.
const MOST_OTHERS: usize = 4000;

/// Drops what is kept of fields once there is much of it, at a moment when none is in use.
pub fn forget_old_fields(context: &Context) {
    let is_much = context.data(|data| data.len() > MOST_FIELDS && data.count::<TextEditState>() > MOST_FIELDS);
    let is_in_use = || {
        context.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some())
            || context.input(|input| input.pointer.any_down() || input.pointer.any_released())
            || Popup::is_any_open(context)
    };
    if is_much && !is_in_use() {
        // Its list of the fields that can take the focus can be emptied in no other way.
        context.memory_mut(|memory| {
            let old = std::mem::take(memory);
            (memory.options, memory.data) = (old.options, old.data);
            memory.data.remove_by_type::<TextEditState>();
            if memory.data.len() > MOST_OTHERS {
                memory.data.clear();
            }
        });
        context.clear_animations();
    }
}
