//! The project's own file.

use beatwright_plugin::Value;

use crate::toml_file::{self, TomlFile};
use crate::{Control, Problem};

/// The file that makes a folder a project.
pub const MANIFEST: &str = "beatwright.toml";

const KEYS: [&str; 5] = ["format", "id", "title", "first_scene", "actions"];

/// What `beatwright.toml` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// Names the folder of its save data, so that renaming the game loses nobody's scores.
    pub id: String,
    /// The game's name.
    pub title: String,
    /// The scene that the game starts in. Empty is the first by name.
    pub first_scene: String,
    /// Input actions that it adds, or binds differently from the plugins.
    pub actions: Vec<(String, Vec<Control>)>,
}

impl Manifest {
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        let file = TomlFile::parse(MANIFEST, text)?;
        let root = file.root();
        let mut actions = Vec::new();
        if let Some(table) = file.table(root, "actions")? {
            for (name, item) in table.iter() {
                let controls = match item.as_value().and_then(toml_file::read_value) {
                    Some(Value::List(names)) => names.iter().map(|name| name.to_string().parse()).collect(),
                    Some(Value::Text(name)) => name.parse().map(|control| vec![control]),
                    _ => Err("give it a list, such as [\"D\", \"Pad X\"]".into()),
                };
                let controls = controls.map_err(|cause| file.error(table, name, format!("action {name}: {cause}")))?;
                actions.push((name.to_owned(), controls));
            }
        }
        let (id, title) = (file.text(root, "id")?, file.text(root, "title")?);
        Ok(Self { id, title, first_scene: file.text(root, "first_scene")?, actions })
    }

    /// A warning for each key that nothing reads, since a misspelt one would otherwise do nothing in silence.
    pub(crate) fn unknown_keys(text: &str) -> Vec<Problem> {
        let Ok(file) = TomlFile::parse(MANIFEST, text) else { return Vec::new() };
        let warning = |key| {
            let text = format!("nothing reads \"{key}\"; the keys are {}", KEYS.join(", "));
            Problem::warning(MANIFEST, file.line(file.root(), key), text)
        };
        file.root().iter().map(|(key, _)| key).filter(|key| !KEYS.contains(key)).map(warning).collect()
    }

    /// A template's text, as that of a new project with this title.
    pub fn text_for_new_project(template: &str, title: &str) -> Result<String, String> {
        toml_file::edit(template, |document| {
            toml_file::set(document.as_table_mut(), "id", &crate::scene::new_id().into());
            toml_file::set(document.as_table_mut(), "title", &title.into());
            Ok(())
        })
    }

    /// The text with an action bound to `controls`, or with `None` left to the plugins.
    pub fn text_with_action(text: &str, action: &str, controls: Option<&[Control]>) -> Result<String, String> {
        toml_file::edit(text, |document| {
            let names = controls.map(|controls| controls.iter().map(|control| control.to_string().into()).collect());
            let actions = toml_file::table_at(document, &["actions"])?;
            toml_file::set(actions, action, &names.map_or(Value::Empty, Value::List));
            if actions.is_empty() {
                document.remove("actions");
            }
            Ok(())
        })
    }

    /// A name for the folder of its save data that is safe on every system.
    pub fn save_name(&self) -> String {
        let name = if self.id.is_empty() { &self.title } else { &self.id };
        let safe = name.chars().take(60).map(|letter| if letter.is_alphanumeric() { letter } else { '-' });
        format!("game-{}", safe.collect::<String>())
    }
}
