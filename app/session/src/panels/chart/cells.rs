//! Editing the selection's other cells on the timeline, through the fields that a component describes.

use beatwright_chart::{ChartNote, Edit, Placed};
use beatwright_plugin::{FieldKind, ItemField, Value};
use beatwright_project::{alike, find_named};
use beatwright_runtime::accept;
use beatwright_time::Fraction;

use super::{ChartPanel, Layer};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// The form is drawn in every frame, so a larger selection counts as mixed without being compared.
const MOST_COMPARED: usize = 500;

/// One of the fields that all the selected items have.
pub struct FormField<'a> {
    /// What its component says of it.
    pub field: &'a ItemField,
    /// What they all have there, as the field holds it or else as it was typed. `None` if they differ.
    pub value: Option<Value>,
}

/// What is edited under the timeline, for the selection.
pub struct Form<'a> {
    /// The lane that they are all in.
    pub lane: Option<i64>,
    /// The length that they all have.
    pub length: Option<Fraction>,
    /// Their other cells.
    pub fields: Vec<FormField<'a>>,
}

impl<'a> Layer<'a> {
    /// The field of a column in a lane.
    fn field(self, column: &str, lane: i64) -> Option<(usize, &'a ItemField)> {
        self.fields.iter().enumerate().find(|(_, field)| alike(&field.column, column) && field.is_in(lane))
    }

    fn typed(self, row: usize, column: &str) -> String {
        let table = self.view.sheet().table();
        table.column(column).map(|column| table.source(row, column)).unwrap_or_default()
    }
}

impl ChartPanel {
    /// The form for the selection, if there is one and its layer has fields.
    pub fn form(&self) -> Option<Form<'_>> {
        let layer = self.edited().filter(|layer| !layer.fields.is_empty() && layer.view.locked().is_none())?;
        let slots = self.selected().iter().take(MOST_COMPARED);
        let items: Vec<_> = slots.filter_map(|&slot| layer.note_at(slot)).collect();
        let (first, is_whole) = (items.first()?, self.selected().len() <= MOST_COMPARED);
        let shown = |field: &'_ ItemField| {
            let typed = layer.typed(first.row, &field.column);
            let is_shared = is_whole && items.iter().all(|item| layer.typed(item.row, &field.column) == typed);
            let typed = Value::from(typed);
            is_shared.then(|| accept(&field.info(), &typed).unwrap_or(typed))
        };
        let fields = layer.fields.iter().filter(|field| items.iter().all(|item| field.is_in(item.placed.lane)));
        let all = |is_alike: fn(&Placed, &Placed) -> bool| {
            is_whole && items.iter().all(|item| is_alike(&item.placed, &first.placed))
        };
        Some(Form {
            lane: all(|one, other| one.lane == other.lane).then_some(first.placed.lane),
            length: all(|one, other| one.length == other.length).then_some(first.placed.length),
            fields: fields.map(|field| FormField { field, value: shown(field) }).collect(),
        })
    }

    /// What a new row of a lane has in its fields: what was last set there, or else their defaults.
    pub(super) fn new_cells(&self, layer: Layer<'_>, lane: i64) -> Vec<(String, String)> {
        let fields = layer.fields.iter().enumerate().filter(|(_, field)| field.is_in(lane) && layer.added.is_some());
        let cell = |(index, field): (usize, &ItemField)| {
            let last = self.last_cells.get(&(layer.name.to_owned(), index));
            (field.column.clone(), last.unwrap_or(&field.default).clone())
        };
        fields.map(cell).collect()
    }

    /// Sends an item to another lane. A cell that means something else there becomes as a new row's is.
    pub(super) fn change_lane(&self, layer: Layer<'_>, item: &ChartNote, placed: Placed, edit: &mut Edit) {
        edit.change.push((item.row, placed));
        let fresh = self.new_cells(layer, placed.lane);
        for field in layer.fields.iter().filter(|field| field.is_in(item.placed.lane) != field.is_in(placed.lane)) {
            let typed = fresh.iter().find(|(column, _)| *column == field.column).map(|(_, typed)| typed.clone());
            edit.cells.push((item.row, field.column.clone(), typed.unwrap_or_default()));
        }
    }
}

/// A value as its cell is written, or why the field does not take it. Any cell may be emptied.
fn written(field: &ItemField, value: &Value) -> Result<String, String> {
    let (info, text) = (field.info(), value.to_string());
    if text.trim().is_empty() || info.kind == FieldKind::Text {
        return Ok(text.trim().into());
    }
    if let Some(word) = field.options.iter().find(|word| alike(word, &text)) {
        return Ok(word.clone());
    }
    accept(&info, value).map(|value| value.to_string()).map_err(|cause| format!("{}: {cause}", field.column))
}

fn set_cell(workspace: &mut Workspace, call: &Call) -> Outcome {
    let chart = &workspace.chart;
    let (layer, items) = workspace.items_in(call)?;
    let (columns, table) = (layer.view.columns(), layer.view.sheet().table());
    let mut names: Vec<_> = table.columns().iter().map(|column| &column.name).collect();
    for name in layer.fields.iter().map(|field| &field.column).chain([&columns.length]) {
        names.extend((!name.is_empty() && names.iter().all(|known| !alike(known, name))).then_some(name));
    }
    let column = find_named(names.into_iter(), |name| name, "column", &call.required("column")?.to_string())?;
    if [&columns.beat, &columns.difficulty, &columns.kind].iter().any(|own| alike(own, column)) {
        return Err(format!("{column} is changed by moving, pasting or Chart.SetKind"));
    }
    let values = call.value_for_each(items.len())?;
    let (mut edit, mut last) = (Edit::default(), None);
    let is_described = layer.fields.iter().any(|field| alike(&field.column, column));
    for (item, value) in items.iter().zip(values) {
        if alike(column, &columns.lane) {
            let lane = layer.lane_in(&Call::to(&call.command).with("lane", value.clone()), "lane")?;
            chart.change_lane(layer, item, Placed { lane, ..item.placed }, &mut edit);
        } else if alike(column, &columns.length) {
            let length = if value.to_string().trim().is_empty() { Ok(Fraction::ZERO) } else { value.to_fraction() };
            let length = length.map_err(|cause| format!("{column}: {cause}"))?;
            edit.change.push((item.row, Placed { length, ..item.placed }));
        } else if let Some((index, field)) = layer.field(column, item.placed.lane) {
            let typed = written(field, value)?;
            last = Some((index, typed.clone()));
            edit.cells.push((item.row, column.clone(), typed));
        } else if !is_described {
            edit.cells.push((item.row, column.clone(), value.to_string()));
        } else {
            let (noun, lane) = (layer.noun(), layer.lane_name(item.placed.lane));
            return Err(format!("the {noun} on beat {} in {lane} has no {column}", item.placed.beat));
        }
    }
    if edit.change.is_empty() {
        // They stay where they are, and stay selected.
        edit.change = items.iter().map(|item| (item.row, item.placed)).collect();
    }
    let (name, label, slots) = (layer.name.to_owned(), format!("Set {column}"), layer.view.slots_after(&edit));
    workspace.drag_in_layer(&name, &label, &edit, call.truth("dragging")?.unwrap_or(false))?;
    workspace.chart.select_edited(&name, slots);
    workspace.chart.last_cells.extend(last.map(|(index, typed)| ((name, index), typed)));
    Ok(())
}

/// The form's fields, as in `Target = Verse 3`.
pub(super) fn field_lines(chart: &ChartPanel) -> impl Iterator<Item = String> {
    let line = |FormField { field, value }: FormField<'_>| {
        format!("{} = {}", field.column, value.map_or("mixed".into(), |value| value.to_string()))
    };
    chart.form().into_iter().flat_map(|form| form.fields).map(line)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Sets a column of one note or row, or else of all the selected ones: to a value, or each to its own of \
               `values`. The calls of one drag are one undo step.";
    let parameters = &["column", "value", "values", "dragging", "beat", "lane", "layer", "nth"];
    commands.add(Command::new("Chart.SetCell", doc, set_cell).taking(parameters).when(super::has_chart));
}
