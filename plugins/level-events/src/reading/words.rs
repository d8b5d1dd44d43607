//! The texts of a table, each kept once under a number, so that nothing after reading compares text.

use std::sync::Arc;

use beatwright_plugin::Value;
use foldhash::HashMap;

use crate::Target;

/// The target of the events that change the view.
pub const VIEW: u32 = 0;
/// The target of the events that send messages.
pub const LISTENERS: u32 = 1;

/// A component's setting.
#[derive(Clone)]
pub struct Field {
    /// Both names as the host compares them, with a dot between.
    pub key: String,
    /// As first typed.
    pub component: String,
    pub setting: String,
}

/// A number stands for the same text in every later show, and shows share them until one has a new text.
#[derive(Clone)]
pub struct Numbered<T> {
    numbers: Arc<HashMap<Arc<str>, u32>>,
    items: Arc<Vec<Arc<T>>>,
}

impl<T> Numbered<T> {
    fn starting_with(items: impl IntoIterator<Item = T>) -> Self {
        Self { numbers: Arc::default(), items: Arc::new(items.into_iter().map(Arc::new).collect()) }
    }

    fn number_of<E>(&mut self, text: &str, read: impl FnOnce() -> Result<T, E>) -> Result<u32, E> {
        if let Some(&number) = self.numbers.get(text) {
            return Ok(number);
        }
        let (item, numbers, items) = (read()?, Arc::make_mut(&mut self.numbers), Arc::make_mut(&mut self.items));
        numbers.insert(text.into(), items.len() as u32);
        items.push(Arc::new(item));
        Ok(items.len() as u32 - 1)
    }

    fn number(&mut self, text: &str, item: impl FnOnce() -> T) -> u32 {
        let Ok(number) = self.number_of(text, || Ok::<_, std::convert::Infallible>(item()));
        number
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn get(&self, number: u32) -> &T {
        &self.items[number as usize]
    }
}

#[derive(Clone)]
pub struct Words {
    pub targets: Numbered<Vec<Target>>,
    pub fields: Numbered<Field>,
    /// Each one's name and data.
    pub messages: Numbered<(String, Value)>,
}

impl Default for Words {
    fn default() -> Self {
        Self {
            targets: Numbered::starting_with([VIEW, LISTENERS].map(|_| Vec::new())),
            fields: Numbered::starting_with([]),
            messages: Numbered::starting_with([]),
        }
    }
}

/// A name without what the host overlooks in one.
pub fn plain(name: &str) -> String {
    name.chars().filter(|letter| !letter.is_whitespace() && *letter != '_').flat_map(char::to_lowercase).collect()
}

impl Words {
    pub fn target(&mut self, text: &str) -> Result<u32, String> {
        self.targets.number_of(text, || match Target::list(text)? {
            targets if targets.is_empty() => {
                Err("it has no Target; write one like Verse 3, Verse 1-40 or Verse *".into())
            }
            targets => Ok(targets),
        })
    }

    pub fn field(&mut self, component: &str, setting: &str) -> u32 {
        let key = format!("{}.{}", plain(component), plain(setting));
        self.fields.number(&key, || Field { key: key.clone(), component: component.into(), setting: setting.into() })
    }

    pub fn message(&mut self, text: &str, name: &str, data: Value) -> u32 {
        self.messages.number(text, || (name.into(), data))
    }
}
