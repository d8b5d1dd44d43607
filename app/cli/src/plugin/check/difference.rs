//! What can be seen of a game after a step, and the first place where two such sights differ.

use std::fmt::Debug;

use beatwright_plugin::{DrawItem, DrawList, EntityId, FieldInfo, FieldKind, Message, Music, Transform, Value};
use beatwright_runtime::{ComponentState, Game, Outside};
use serde_json::Value as Json;

/// Longer values are cut, since state can be a whole chart's.
const LONGEST_VALUE: usize = 120;

pub struct Observation {
    pub components: Vec<ComponentState>,
    /// Those sent in the step.
    messages: Vec<Message>,
    placements: Vec<Transform>,
    music: Music,
    drawing: DrawList,
}

impl Observation {
    pub fn of(game: &mut Game, earlier_messages: usize, outside: &mut Outside<'_>) -> Self {
        let drawing = game.draw(game.times().now, outside).clone();
        let messages = game.log().messages[earlier_messages..].to_vec();
        Self {
            components: game.component_states(),
            messages,
            placements: game.placements(),
            music: game.music(),
            drawing,
        }
    }

    /// What is wrong with it whatever another run does.
    pub fn check(&self, game: &Game) -> Result<(), String> {
        for component in &self.components {
            let info = &game.registry().kinds()[component.kind].info;
            let fault = match &component.saved {
                None => Some(breakdown(component, game)),
                Some(saved) if !saved.trim_start().starts_with('{') => {
                    Some(format!("it saves {saved}, which is no JSON object"))
                }
                Some(_) if component.outputs.len() != info.outputs.len() => Some(format!(
                    "it publishes {} outputs and declares {}",
                    component.outputs.len(),
                    info.outputs.len()
                )),
                Some(_) => info
                    .outputs
                    .iter()
                    .zip(&component.outputs)
                    .find(|(field, value)| !is_of_kind(value, field))
                    .map(|(field, value)| {
                        format!("its output {} is declared as {:?} and published as {value:?}", field.name, field.kind)
                    }),
            };
            fault.map_or(Ok(()), |fault| Err(format!("{}: {fault}", title(component, game))))?;
        }
        Ok(())
    }

    /// Where `other`, which `game` has just shown, first differs from this sight of the unbroken run.
    pub fn compare(&self, other: &Self, game: &Game) -> Result<(), String> {
        for (ours, theirs) in self.components.iter().zip(&other.components).filter(|(ours, theirs)| ours != theirs) {
            compare_components(ours, theirs, game)
                .map_err(|difference| format!("{}: {difference}", title(theirs, game)))?;
        }
        compare("the number of components", &self.components.len(), &other.components.len())?;
        for index in 0..self.messages.len().max(other.messages.len()) {
            let [ours, theirs] = [self, other].map(|sight| sight.messages.get(index));
            let Some(Message { from, .. }) = ours.or(theirs).filter(|_| ours != theirs) else { continue };
            let describe =
                |sent: &Message| format!("\"{}\" with \"{}\" at {} s", sent.name, sent.data, sent.time.seconds());
            let [ours, theirs] = [ours, theirs].map(|sent| sent.map_or_else(|| "not sent".into(), describe));
            compare_texts(&format!("{}: its message", other.entity_title(*from, game)), ours, theirs)?;
        }
        for (entity, (ours, theirs)) in game.scene().entities.iter().zip(self.placements.iter().zip(&other.placements))
        {
            compare("place", ours, theirs).map_err(|difference| format!("\"{}\": its {difference}", entity.name))?;
        }
        compare("the music", &self.music, &other.music)?;
        if self.drawing == other.drawing { Ok(()) } else { self.compare_drawings(other, game) }
    }

    fn compare_drawings(&self, other: &Self, game: &Game) -> Result<(), String> {
        for component in &other.components {
            let [ours, theirs] = [&self.drawing, &other.drawing]
                .map(|list| Vec::from_iter(list.items.iter().filter(|item| item.entity == component.entity)));
            let in_entity = |difference| format!("{}: {difference}", other.entity_title(component.entity, game));
            compare("the number of items that it draws", &ours.len(), &theirs.len()).map_err(in_entity)?;
            for (number, (ours, theirs)) in (1..).zip(ours.into_iter().zip(theirs)) {
                let in_item = |difference| in_entity(format!("in item {number} of its drawing, {difference}"));
                compare_items((ours, &self.drawing), (theirs, &other.drawing)).map_err(in_item)?;
            }
        }
        compare("the background", &self.drawing.background, &other.drawing.background)
    }

    /// Messages and drawn items say only which entity they are of, so this names each component there but a clock.
    fn entity_title(&self, entity: EntityId, game: &Game) -> String {
        let kinds = self.components.iter().filter(|component| component.entity == entity);
        let kinds = kinds
            .map(|component| &game.registry().kinds()[component.kind])
            .filter(|kind| kind.key != "core.beat_clock");
        on_entity(&Vec::from_iter(kinds.map(|kind| kind.info.name.as_str())).join(" or "), entity, game)
    }
}

fn title(component: &ComponentState, game: &Game) -> String {
    on_entity(&game.registry().kinds()[component.kind].info.name, component.entity, game)
}

fn on_entity(component: &str, entity: EntityId, game: &Game) -> String {
    match game.name_of(entity).unwrap_or("the game") {
        name if name == component || component.is_empty() => name.into(),
        name => format!("{component} on \"{name}\""),
    }
}

fn breakdown(component: &ComponentState, game: &Game) -> String {
    let key = &game.registry().kinds()[component.kind].key;
    let remarks = game.remarks().filter(|remark| remark.component == *key && remark.problem.is_error());
    remarks.last().map_or_else(|| "it broke down".into(), |remark| remark.cause.clone())
}

fn is_of_kind(value: &Value, field: &FieldInfo) -> bool {
    match (value, field.kind) {
        (Value::Empty, _) => true,
        (Value::List(_), _) => field.list || field.by_name,
        _ if field.list || field.by_name => false,
        (_, FieldKind::Bool) => matches!(value, Value::Bool(_)),
        (_, FieldKind::Integer) => value.integer().is_some(),
        (_, FieldKind::Number) => value.number().is_some(),
        (_, FieldKind::Color) => matches!(value, Value::Color(_)),
        (_, FieldKind::Vec2) => matches!(value, Value::Vec2(_)),
        (_, FieldKind::Entity) => matches!(value, Value::Entity(_)),
        _ => value.text().is_some(),
    }
}

/// Two values that print alike are the same, so that a NaN does not differ from itself.
fn compare<T: Debug + PartialEq>(what: &str, unbroken: &T, other: &T) -> Result<(), String> {
    if unbroken == other { Ok(()) } else { compare_texts(what, format!("{unbroken:?}"), format!("{other:?}")) }
}

fn compare_texts(what: &str, unbroken: String, other: String) -> Result<(), String> {
    if unbroken == other {
        return Ok(());
    }
    let cut = |text: String| match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    };
    Err(format!("{what} is {}, and in the first run {}", cut(other), cut(unbroken)))
}

fn compare_components(ours: &ComponentState, theirs: &ComponentState, game: &Game) -> Result<(), String> {
    if (ours.entity, ours.kind) != (theirs.entity, theirs.kind) {
        return Err("the first run has another component in its place".into());
    }
    for (field, (ours, theirs)) in
        game.registry().kinds()[ours.kind].info.outputs.iter().zip(ours.outputs.iter().zip(&theirs.outputs))
    {
        compare_texts(&format!("its output {}", field.name), ours.to_string(), theirs.to_string())?;
    }
    let read = |component: &ComponentState| {
        serde_json::from_str(component.saved.as_deref().unwrap_or_default())
            .map_err(|error| format!("what it saves is no JSON: {error}"))
    };
    compare_json("", &read(ours)?, &read(theirs)?)
}

fn compare_json(path: &str, ours: &Json, theirs: &Json) -> Result<(), String> {
    match (ours, theirs) {
        (Json::Object(our_fields), Json::Object(their_fields)) => {
            let inner = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            our_fields
                .keys()
                .chain(their_fields.keys())
                .try_for_each(|key| compare_json(&inner(key), &ours[key], &theirs[key]))
        }
        (Json::Array(ours), Json::Array(theirs)) if ours.len() == theirs.len() => (ours.iter().zip(theirs).enumerate())
            .try_for_each(|(index, (ours, theirs))| compare_json(&format!("{path}[{index}]"), ours, theirs)),
        _ => compare_texts(&format!("its state {path}"), ours.to_string(), theirs.to_string()),
    }
}

fn compare_items(
    (ours, our_list): (&DrawItem, &DrawList),
    (theirs, their_list): (&DrawItem, &DrawList),
) -> Result<(), String> {
    compare("the text", &our_list.text_of(ours), &their_list.text_of(theirs))?;
    compare("the font", &our_list.font_of(ours), &their_list.font_of(theirs))?;
    compare("the shader", &our_list.shader_of(ours), &their_list.shader_of(theirs))?;
    let (our_extra, their_extra) = (our_list.extra_of(ours), their_list.extra_of(theirs));
    compare("the shader's values", &our_extra.shader_values, &their_extra.shader_values)?;
    compare("the shader's time", &our_extra.shader_time, &their_extra.shader_time)?;
    // An item's own listing has each field on a line, so none can be left out here.
    let [ours, theirs] =
        [ours, theirs].map(|item| format!("{:#?}", DrawItem { text: Default::default(), extra: 0, ..*item }));
    let mut path: Vec<&str> = Vec::new();
    for (ours, theirs) in ours.lines().zip(theirs.lines()).skip(1) {
        let depth = ((ours.len() - ours.trim_start().len()) / 4).saturating_sub(1);
        let [(key, ours), (_, theirs)] =
            [ours, theirs].map(|line| line.trim().split_once(": ").unwrap_or(("", line.trim())));
        path.resize(depth, "");
        path.push(key);
        let named = Vec::from_iter(path.iter().copied().filter(|key| !key.is_empty())).join(".");
        compare_texts(&named, ours.trim_end_matches(',').into(), theirs.trim_end_matches(',').into())?;
    }
    Ok(())
}
