//! The files that one showing of the panel may change.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::error::Error;

use beatwright_plugin::editor::{Editor, Outcome};

use crate::data::{Action, EXTENSION, File, Name, Named, Names, Record, Slot, changes, read};
use crate::moveset::{Move, Moveset, from_project, reading_of_text};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The keys that lead to a member of a group, and its new name.
type Renaming = (Vec<String>, String);

struct Draft {
    text: String,
    saved: File,
    file: File,
    renaming: Option<Renaming>,
}

#[derive(Default)]
pub struct Drafts(BTreeMap<String, Draft>);

/// Has every field of a record that names one thing of a kind name another.
fn replace_name(record: &mut dyn Record, kind: Names, old: &str, new: &str) {
    record.fields(&mut |about, slot| match slot {
        Slot::Name(name) if about.hint.names == kind && **name == *old => *name = new.into(),
        Slot::Record(_, record) => replace_name(record, kind, old, new),
        Slot::Group(group) => group.members().into_iter().for_each(|(_, member)| replace_name(member, kind, old, new)),
        _ => {}
    });
}

fn taken(name: &str) -> Box<dyn Error> {
    if name.is_empty() { "it needs a name".into() } else { format!("the name \"{name}\" is taken").into() }
}

impl Drafts {
    fn open(&mut self, editor: &Editor<'_>, path: &str) -> Fallible<&mut Draft> {
        Ok(match self.0.entry(path.into()) {
            Entry::Occupied(draft) => draft.into_mut(),
            Entry::Vacant(room) => {
                let text = editor.text(path)?;
                let saved = reading_of_text(path, &text).file.clone();
                room.insert(Draft { text, file: saved.clone(), saved, renaming: None })
            }
        })
    }

    /// A file's records, to change.
    pub fn file(&mut self, editor: &Editor<'_>, path: &str) -> Fallible<&mut File> {
        Ok(&mut self.open(editor, path)?.file)
    }

    /// A move's record, in whichever file has it.
    pub fn action(&mut self, editor: &Editor<'_>, of: &Move) -> Fallible<Option<&mut Named<Action>>> {
        Ok(self.file(editor, &of.place.file)?.actions.iter_mut().find(|action| action.name == of.name))
    }

    fn rename(&mut self, editor: &Editor<'_>, path: &str, group: &[&str], old: &str, new: &str) -> Outcome {
        self.open(editor, path)?.renaming =
            Some((group.iter().chain([&old]).map(|&key| key.into()).collect(), new.into()));
        Ok(())
    }

    pub fn rename_part(&mut self, editor: &Editor<'_>, of: &Move, group: &str, old: &str, new: &str) -> Outcome {
        let mut is_taken = new.is_empty();
        super::with_group(&mut of.record.clone(), group, |members| {
            is_taken |= new != old && members.members().iter().any(|(name, _)| **name == *new);
        });
        if is_taken {
            Err(taken(new))
        } else {
            self.rename(editor, &of.place.file, &["actions", &of.name, group], old, new)
        }
    }

    /// The files whose movesets `takes` holds for, each with that.
    fn users(editor: &Editor<'_>, takes: impl Fn(&Moveset) -> bool) -> Vec<(String, Moveset)> {
        let sets =
            editor.files(EXTENSION).into_iter().filter_map(|path| Some((from_project(editor, &path).ok()?, path)));
        sets.filter(|(set, _)| takes(set)).map(|(set, path)| (path, set)).collect()
    }

    /// Whatever leads to it follows, also in other files.
    pub fn rename_action(&mut self, editor: &Editor<'_>, of: &Move, new: &str) -> Outcome {
        for (path, set) in Self::users(editor, |set| set.named(&of.name).is_some_and(|own| own.place == of.place)) {
            if new.is_empty() || *new != *of.name && set.named(new).is_some() {
                return Err(taken(new));
            }
            replace_name(self.file(editor, &path)?, Names::Action, &of.name, new);
        }
        if let Some(action) = self.action(editor, of)?.filter(|_| *new != *of.name) {
            let sprite = Move::sprite_of(of);
            action.record.animation.record.sprite = if **sprite == *new { Name::default() } else { sprite.clone() };
        }
        self.rename(editor, &of.place.file, &["actions"], &of.name, new)
    }

    /// The actions of its own file follow. Those of other files are shared, so they keep the name that all use.
    pub fn rename_sprite(&mut self, editor: &Editor<'_>, set: &Moveset, path: &str, old: &str, new: &str) -> Outcome {
        if new.is_empty() || new != old && set.strip(new).is_some() {
            return Err(taken(new));
        }
        let file = self.file(editor, path)?;
        for action in file.actions.iter_mut().filter(|action| **Move::sprite_of(action) == *old) {
            action.record.animation.record.sprite = if *action.name == *new { "" } else { new }.into();
        }
        replace_name(file, Names::Sprite, old, new);
        self.rename(editor, path, &["sprites"], old, new)
    }

    pub fn write(self, editor: &Editor<'_>) -> Outcome {
        for (path, Draft { text, mut saved, mut file, renaming }) in self.0 {
            let mut draft = changes(&mut saved, &mut file);
            if let Some((keys, name)) = renaming {
                draft.rename(&Vec::from_iter(keys.iter().map(String::as_str)), &name);
            }
            if let Some(new) = draft.applied_to(&text)?.filter(|new| *new != text) {
                if let Some(fault) = read(&path, &new).faults.first() {
                    return Err(fault.text.as_str().into());
                }
                editor.write_file(&path, &new);
            }
        }
        Ok(())
    }
}
