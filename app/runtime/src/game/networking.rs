//! A game's side of the network and of the clipboard.

use beatwright_net::{News, Order};
use beatwright_plugin::network::Role;
use beatwright_plugin::{EntityId, Value};
use beatwright_time::GameTime;

use super::Game;
use super::shared::Shared;
use crate::Outside;

/// What a step has brought beside its input, and what steps have to pass on.
#[derive(Default)]
pub(super) struct Post {
    pub typed: String,
    /// How many of the log's shared messages are of earlier steps.
    pub shared_before: usize,
    pub orders: Vec<Order>,
    pub copied: Option<String>,
}

pub(super) fn json(data: &impl serde::Serialize) -> Value {
    serde_json::to_string(data).map_or(Value::Empty, Value::Text)
}

impl Shared {
    pub fn take_news(&mut self, news: &News, time: GameTime) {
        let messages = self.state.network.take_in(news, time);
        self.log.shared.extend(messages);
        match news {
            News::Entered { code, .. } if self.state.network.status(EntityId::NONE).role == Role::HOST => {
                self.log.print(time, "Network", &format!("Hosting with the code {code}"));
            }
            News::Notice(text) | News::Ended(text) if !text.is_empty() => self.log.print(time, "Network", text),
            _ => {}
        }
    }

    pub fn shared_messages(&self) -> Value {
        match self.log.shared.get(self.post.shared_before..).unwrap_or_default() {
            [] => Value::Empty,
            messages => json(&messages),
        }
    }

    pub fn order_network(&mut self, entity: EntityId, order: &str) {
        let scene = &self.world.blueprint.scene.path;
        let order = serde_json::from_str(order).ok().and_then(|order| self.state.network.order(order, entity, scene));
        self.pass_on(order);
    }

    fn pass_on(&mut self, order: Option<Order>) {
        self.post.orders.extend(order.filter(|_| !self.replaying));
    }

    /// Has the game go to the scene of a song that the host has called, whichever it meant to go to.
    pub fn follow_call(&mut self, outside: &mut Outside<'_>) {
        let is_missing = match self.state.network.summons().map(String::from) {
            Some(scene) => self.choose_next_scene(&scene, outside).is_err(),
            None => self.state.network.called_entity().is_some_and(|entity| self.world.position(entity).is_none()),
        };
        if is_missing {
            let order = self.state.network.refuse_call();
            self.pass_on(order);
        }
    }

    /// `next` is empty if it is the first scene again.
    pub fn bring_network_to(&mut self, next: &str) {
        let scene = if next.is_empty() { &self.world.blueprint.scene.path } else { next };
        let order = self.state.network.enter_scene(scene);
        self.pass_on(order);
    }
}

impl Game {
    /// Whether it hosts or joins a network game, or tries to.
    pub fn is_networked(&self) -> bool {
        !self.shared.state.network.is_alone()
    }

    /// Whether a text field has the keyboard, so that [`crate::Deed::Typed`] is wanted.
    pub fn is_typing(&self) -> bool {
        self.shared.state.flags.is_typing()
    }

    /// What a component has put on the clipboard since the last call.
    pub fn take_copied(&mut self) -> Option<String> {
        self.shared.post.copied.take()
    }

    pub(crate) fn is_in_shared_song(&self) -> bool {
        self.shared.state.network.is_in_song()
    }

    pub(crate) fn take_network_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.shared.post.orders)
    }
}
