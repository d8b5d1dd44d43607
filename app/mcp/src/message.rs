//! A tool call and its result, as they pass between the server and whoever has the project open.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::place::Place;

pub type Object = Map<String, Json>;

/// A call of a tool.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub tool: String,
    pub arguments: Object,
    /// Where the agent was, if its last call went to another host.
    pub resume: Option<Place>,
}

/// What a tool gives.
#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    pub facts: Object,
    /// A PNG file in Base64.
    pub image: Option<String>,
}

impl From<Json> for Reply {
    /// What is null at the top of an object is left out.
    fn from(facts: Json) -> Self {
        let Json::Object(mut facts) = facts else { return Self::default() };
        facts.retain(|_, value| !value.is_null());
        Self { facts, image: None }
    }
}

/// How an order ended.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub result: Result<Reply, String>,
    /// Where the agent is now.
    pub place: Option<Place>,
}

impl Answer {
    pub fn failure(cause: impl ToString) -> Self {
        Self { result: Err(cause.to_string()), place: None }
    }
}
