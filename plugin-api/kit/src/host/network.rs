//! Playing together.

use beatwright_plugin::abi::NetworkHost;
use beatwright_plugin::network::NetworkStatus;
use beatwright_plugin::{EntityId, Value};

use crate::world::World;

impl NetworkHost for World {
    // A rig plays alone.
    fn network(&mut self, _: EntityId) -> NetworkStatus {
        NetworkStatus::default()
    }

    fn party(&mut self) -> Value {
        Value::Empty
    }

    fn called_song(&mut self, _: EntityId) -> Value {
        Value::Empty
    }

    fn shared_messages(&mut self) -> Value {
        Value::Empty
    }

    // This reaches only other machines.
    fn order_network(&mut self, _: EntityId, _: &str) {}
}
