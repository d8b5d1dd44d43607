//! The command palette: any command, file or entity by a few of its letters.

use beatwright_project::FileKind;

use crate::panels::assets::{folder_of, name_of};
use crate::{Call, Session};

/// Nobody reads further before typing another letter.
const MOST_SUGGESTIONS: usize = 100;

/// Something that the palette offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// What it is called.
    pub title: String,
    /// Its menu, its folder or its scene.
    pub place: String,
    /// Its keys, such as `Ctrl+Z`, or empty.
    pub keys: &'static str,
    /// Whether it can be done now.
    pub is_enabled: bool,
    /// What does it.
    pub call: Call,
}

/// How well a text fits what has been typed, if it has those letters in that order. Letters that begin words or follow
/// each other count most.
pub fn fit(typed: &str, text: &str) -> Option<i32> {
    const NO_WAY: i32 = i32::MIN / 2;
    let letters: Vec<char> = text.chars().flat_map(char::to_lowercase).collect();
    // For each place in the text, the best score with the last typed letter just before it.
    let mut scores = vec![NO_WAY; letters.len() + 1];
    scores[0] = 0;
    for wanted in typed.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase) {
        let (mut next, mut best_before) = (vec![NO_WAY; scores.len()], NO_WAY);
        for (place, &letter) in letters.iter().enumerate() {
            best_before = best_before.max(scores[place]);
            if letter == wanted && best_before > NO_WAY {
                let begins_word = place == 0 || !letters[place - 1].is_alphanumeric();
                next[place + 1] = best_before.max(scores[place] + 9) + if begins_word { 8 } else { 0 };
            }
        }
        scores = next;
    }
    scores.into_iter().max().filter(|&best| best > NO_WAY)
}

impl Session {
    /// What fits some typed letters, the best first. With none typed, every command that is in a menu.
    pub fn suggestions(&self, typed: &str) -> Vec<Suggestion> {
        let commands = self.commands.iter().filter_map(|command| {
            let (menu, title) = command.menu.rsplit_once('/')?;
            let (keys, is_enabled) = (command.shortcuts.first().copied().unwrap_or_default(), command.is_enabled(self));
            Some(Suggestion {
                title: title.into(),
                place: menu.replace('/', " > "),
                keys,
                is_enabled,
                call: Call::to(&command.id),
            })
        });
        let other = |title: &str, place: &str, call| Suggestion {
            title: title.into(),
            place: place.into(),
            keys: "",
            is_enabled: true,
            call,
        };
        let workspace = self.workspace().filter(|_| !typed.trim().is_empty());
        let files =
            workspace.into_iter().flat_map(|workspace| workspace.project.paths(|kind| kind != FileKind::Manifest));
        let files = files.map(|path| other(name_of(path), folder_of(path), Call::to("Assets.Open").with("path", path)));
        let entities = workspace.and_then(|workspace| workspace.scene()).into_iter().flat_map(|scene| &scene.entities);
        let entities = entities.filter(|entity| fit(typed, &entity.name).is_some());
        let entities = entities.map(|entity| {
            other(&entity.name, "Entity", Call::to("Hierarchy.Select").with("entity", entity.id.as_str()))
        });
        let score = |found: &Suggestion| {
            // "column add" is how the menus have it, and "add column" is how people say it.
            let with_place = [[&found.place, &found.title], [&found.title, &found.place]]
                .map(|[first, second]| fit(typed, &format!("{first} {second}")).map(|score| score - 7));
            let score = fit(typed, &found.title).max(with_place[0]).max(with_place[1])?;
            Some((!found.is_enabled, -score, if typed.trim().is_empty() { 0 } else { found.title.len() }))
        };
        let mut found: Vec<_> =
            commands.chain(files).chain(entities).filter_map(|found| Some((score(&found)?, found))).collect();
        found.sort_by_key(|(score, _)| *score);
        let most = if typed.trim().is_empty() { found.len() } else { MOST_SUGGESTIONS };
        found.into_iter().take(most).map(|(_, found)| found).collect()
    }
}
