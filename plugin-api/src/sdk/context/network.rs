//! Playing together, typing and the clipboard.

use serde::de::DeserializeOwned;

use crate::network::{Claim, NetworkOrder, NetworkStatus, Party, SharedMessage, SharedSong, Terms, Turn};
use crate::{Context, Scope, Value};

fn read<T: DeserializeOwned>(json: &Value) -> Option<T> {
    serde_json::from_str(json.text()?).ok()
}

impl Scope<'_> {
    /// Where this machine and this entity stand in a network game.
    pub fn network(&self) -> NetworkStatus {
        self.host.network(self.entity())
    }

    /// The players and their scores. Cache it by [`NetworkStatus::revision`].
    pub fn party(&self) -> Party {
        read(&self.host.party()).unwrap_or_default()
    }

    /// On a guest: the song that this entity was called to play in place of its own. It stays until the scene changes.
    pub fn called_song(&self) -> Option<SharedSong> {
        read(&self.host.called_song(self.entity()))
    }
}

impl Context<'_> {
    /// What the host has sent to everybody since the last step: each player's judgments as the genre's messages, and what
    /// the host's components have shared. Every machine gets them in the same order.
    pub fn shared_messages(&self) -> Vec<SharedMessage> {
        read(&self.host.shared_messages()).unwrap_or_default()
    }

    /// Asks something of the network. What does not fit this machine's role, or this entity's turn, is ignored.
    pub fn order_network(&self, order: &NetworkOrder) {
        if let Ok(json) = serde_json::to_string(order) {
            self.host.order_network(self.entity(), &json);
        }
    }

    /// On the host: brings everybody to this scene to play a song, and says whether this entity now waits for them. It
    /// does not while another entity has a turn.
    pub fn call_song(&self, terms: Terms) -> bool {
        self.order_network(&NetworkOrder::Call(terms));
        self.network().turn == Turn::WAITING
    }

    /// In the turn [`Turn::CALLED`]: says that the called song has loaded.
    pub fn answer_call(&self, terms: Terms) {
        self.order_network(&NetworkOrder::Answer(terms));
    }

    /// Tells the host what this machine's player has done, if this entity has a turn.
    pub fn claim(&self, claim: Claim) {
        if self.network().turn != Turn::NONE {
            self.order_network(&NetworkOrder::Claim(claim));
        }
    }

    /// What was typed or pasted in this step, while some entity has [`crate::Flag::TYPING`]. Backspace is U+0008, Enter and
    /// Tab are a line feed, and Escape is U+001B.
    pub fn typed(&self) -> String {
        self.host.typed().to_string()
    }

    /// Puts text on the player's clipboard.
    pub fn copy_text(&self, text: &str) {
        self.host.copy_text(text);
    }
}
