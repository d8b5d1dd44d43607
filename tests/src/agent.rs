//! The official MCP client, talking to the real program.

use std::process::{Command, Stdio};

use rmcp::model::{CallToolRequestParams, CallToolResult, Tool};
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value as Json, json};
use tokio::runtime::Runtime;

/// A client and its server, which ends when this is dropped.
pub struct Agent {
    client: RunningService<RoleClient, ()>,
    server: tokio::process::Child,
    runtime: Runtime,
}

impl Agent {
    /// Starts a `beatwright mcp` command, and goes through the protocol's opening.
    pub fn start(command: Command) -> Self {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be made");
        let (client, server) = runtime.block_on(async {
            let mut command = tokio::process::Command::from(command);
            let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
            let mut server = command.spawn().expect("the program starts");
            let pipes = server.stdout.take().zip(server.stdin.take()).expect("both were asked for");
            (().serve(pipes).await.expect("the server answers the client's opening"), server)
        });
        Self { client, server, runtime }
    }

    /// The tools that the server lists.
    pub fn tools(&self) -> Vec<Tool> {
        self.runtime.block_on(self.client.list_all_tools()).expect("the server lists its tools")
    }

    /// A tool's result, whether or not it is an error.
    #[track_caller]
    pub fn attempt(&self, tool: &str, arguments: Json) -> CallToolResult {
        self.answer_to(tool, arguments).expect("the server answers")
    }

    fn answer_to(&self, tool: &str, arguments: Json) -> Result<CallToolResult, rmcp::ServiceError> {
        let arguments = arguments.as_object().expect("arguments are an object").clone();
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        self.runtime.block_on(self.client.call_tool(request))
    }

    /// The server's.
    pub fn process_id(&self) -> u32 {
        self.server.id().expect("nothing waits for the server to end")
    }

    /// Calls a tool that must succeed unless the server is killed meanwhile, and says whether it answered.
    #[track_caller]
    pub fn lives_through(&self, tool: &str, arguments: Json) -> bool {
        let Ok(result) = self.answer_to(tool, arguments.clone()) else { return false };
        assert!(result.is_error != Some(true), "{tool} {arguments} failed: {}", text_of(&result));
        true
    }

    /// Calls a tool that must succeed.
    #[track_caller]
    pub fn call(&self, tool: &str, arguments: Json) -> Json {
        let result = self.attempt(tool, arguments.clone());
        assert!(result.is_error != Some(true), "{tool} {arguments} failed: {}", text_of(&result));
        serde_json::from_str(text_of(&result)).expect("a result is JSON")
    }

    /// Calls a tool that must fail, and gives the cause.
    #[track_caller]
    pub fn refused(&self, tool: &str, arguments: Json) -> String {
        let result = self.attempt(tool, arguments.clone());
        assert!(result.is_error == Some(true), "{tool} {arguments} gave {}", text_of(&result));
        text_of(&result).into()
    }

    /// `ui_set`.
    #[track_caller]
    pub fn set(&self, panel: &str, property: &str, value: impl Into<Json>) -> Json {
        self.call("ui_set", json!({ "panel": panel, "property": property, "value": value.into() }))
    }

    /// `ui_invoke`.
    #[track_caller]
    pub fn invoke(&self, panel: &str, action: &str, arguments: Json) -> Json {
        self.call("ui_invoke", json!({ "panel": panel, "action": action, "arguments": arguments }))
    }

    /// One property, by `ui_inspect`.
    #[track_caller]
    pub fn property(&self, panel: &str, name: &str) -> Json {
        self.call("ui_inspect", json!({ "panel": panel }))["properties"][name].take()
    }
}

fn text_of(result: &CallToolResult) -> &str {
    &result.content[0].as_text().expect("a result begins with text").text
}
