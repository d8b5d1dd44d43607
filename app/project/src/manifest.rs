//! The project's own file.

use beatwright_plugin::Value;

use crate::toml_file::{self, TomlFile};
use crate::{Control, Problem};

/// The file that makes a folder a project.
pub const MANIFEST: &str = "beatwright.toml";

const KEYS: [&str; 9] = ["format", "id", "title", "icon", "first_scene", "window_size", "actions", "plugins", "export"];

/// The pixels that a side of the window may have.
const WINDOW_SIDES: std::ops::RangeInclusive<i64> = 160..=8192;

/// What `beatwright.toml` says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// Names the folder of its save data, so that renaming the game loses nobody's scores.
    pub id: String,
    /// The game's name.
    pub title: String,
    /// The path of the picture that its window shows. Empty is Beatwright's own.
    pub icon: String,
    /// The scene that the game starts in. Empty is the first by name.
    pub first_scene: String,
    /// The width and height that its window opens at, if it says.
    pub window_size: Option<[u32; 2]>,
    /// Input actions that it adds, or binds differently from the plugins.
    pub actions: Vec<(String, Vec<Control>)>,
    /// The plugins that it needs, besides those that come with the program.
    pub plugins: Vec<Need>,
    /// Where its exports differ from what they would choose themselves.
    pub export: ExportRules,
}

/// Files and folders, each with its line in the project's file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportRules {
    /// What goes in although nothing names it.
    pub add: Vec<(String, usize)>,
    /// What stays out.
    pub leave_out: Vec<(String, usize)>,
}

impl ExportRules {
    fn read(file: &TomlFile<'_>) -> Result<Self, Problem> {
        let mut rules = Self::default();
        let Some(table) = file.table(file.root(), "export")? else { return Ok(rules) };
        for (key, item) in table.iter() {
            // An error, since a misspelt key would hand out what was meant to stay private.
            let places = match key {
                "add" => &mut rules.add,
                "leave_out" => &mut rules.leave_out,
                _ => return Err(file.error(table, key, format!("[export] has add and leave_out, and no \"{key}\""))),
            };
            let paths = match item.as_value().and_then(toml_file::read_value) {
                Some(Value::List(paths)) => paths,
                Some(path @ Value::Text(_)) => vec![path],
                _ => return Err(file.error(table, key, format!("give {key} a list, such as [\"Drafts\"]"))),
            };
            let plain =
                |path: &Value| path.to_string().replace('\\', "/").trim_start_matches("./").trim_matches('/').into();
            places.extend(paths.iter().map(|path| (plain(path), file.line(table, key))));
        }
        Ok(rules)
    }
}

/// A plugin that a project needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    /// Its id.
    pub id: String,
    /// The oldest version that will do. Empty is any.
    pub version: String,
    /// Its line in the file.
    pub line: usize,
}

impl Manifest {
    /// Reads the file's text.
    pub fn parse(text: &str) -> Result<Self, Problem> {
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
        let mut plugins = Vec::new();
        if let Some(table) = file.table(root, "plugins")? {
            for (id, _) in table.iter() {
                plugins.push(Need { id: id.into(), version: file.text(table, id)?, line: file.line(table, id) });
            }
        }
        let (id, title) = (file.text(root, "id")?, file.text(root, "title")?);
        let window_size = root.get("window_size").map(|item| {
            let given = item.as_value().and_then(toml_file::read_value).unwrap_or_default();
            Self::read_window_size(&given.to_string()).map_err(|cause| file.error(root, "window_size", cause))
        });
        let (icon, window_size) = (file.text(root, "icon")?, window_size.transpose()?);
        let (first_scene, export) = (file.text(root, "first_scene")?, ExportRules::read(&file)?);
        Ok(Self { id, title, icon, first_scene, window_size, actions, plugins, export })
    }

    /// A window's size from text such as `1280, 720` or `1280x720`.
    pub fn read_window_size(text: &str) -> Result<[u32; 2], String> {
        let side = |text: &str| text.parse().ok().filter(|side| WINDOW_SIDES.contains(side)).map(|side| side as u32);
        let sides = text.split([',', ';', ' ', 'x', 'X', '×']).filter(|part| !part.is_empty()).map(side);
        sides.collect::<Option<Vec<_>>>().and_then(|sides| sides.try_into().ok()).ok_or_else(|| {
            let (least, most) = WINDOW_SIDES.into_inner();
            format!(
                "the window's size is a width and a height, each from {least} to {most} pixels, such as [1280, 720]"
            )
        })
    }

    /// The text with one key set or, with an empty value, left out.
    pub fn text_with(text: &str, key: &str, value: &Value) -> Result<String, String> {
        toml_file::edit(text, |document| {
            toml_file::set(document.as_table_mut(), key, value);
            Ok(())
        })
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
        let names = controls.map(|controls| controls.iter().map(|control| control.to_string().into()).collect());
        Self::text_with_entry(text, "actions", action, &names.map_or(Value::Empty, Value::List))
    }

    /// The text with a plugin needed in this version or, with `None`, no longer needed.
    pub fn text_with_plugin(text: &str, id: &str, version: Option<&str>) -> Result<String, String> {
        Self::text_with_entry(text, "plugins", id, &version.map_or(Value::Empty, Value::from))
    }

    fn text_with_entry(text: &str, heading: &str, key: &str, value: &Value) -> Result<String, String> {
        toml_file::edit(text, |document| {
            let table = toml_file::table_at(document, &[heading])?;
            toml_file::set(table, key, value);
            if table.is_empty() {
                document.remove(heading);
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
