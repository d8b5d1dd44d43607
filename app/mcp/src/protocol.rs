//! The protocol, on standard input and output. It has a thread of its own, so it answers while a tool is at work.

use std::path::Path;
use std::sync::mpsc::{Sender, channel};

use beatwright_platform::plugins::Search;
use beatwright_project::Problem;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::oneshot;

use crate::message::{Order, Reply};
use crate::output::Output;
use crate::relay::{Errand, Relay};
use crate::{system, tools};

const INSTRUCTIONS: &str = include_str!("instructions.md");

struct Server {
    errands: Sender<Errand>,
}

fn result_of(result: Result<Reply, String>) -> CallToolResult {
    match result {
        Ok(Reply { facts, image }) => {
            let mut result = CallToolResult::structured(facts.into());
            result.content.extend(image.map(|png| ContentBlock::image(png, "image/png")));
            result
        }
        Err(cause) => CallToolResult::error(vec![ContentBlock::text(cause)]),
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("beatwright", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = tools::all().map(|tool| {
            let hints = ToolAnnotations::new().read_only(tool.only_reads).open_world(false);
            rmcp::model::Tool::new(tool.name, tool.doc, tool.schema()).with_annotations(hints)
        });
        Ok(ListToolsResult::with_all_items(listed.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let order = Order { tool: request.name.into(), arguments: request.arguments.unwrap_or_default(), resume: None };
        let (result, awaited) = oneshot::channel();
        // If nobody takes it, `awaited` says so.
        _ = self.errands.send(Errand { order, result });
        match context.ct.run_until_cancelled(awaited).await {
            Some(Ok(result)) => Ok(result_of(result).into()),
            _ => Err(ErrorData::internal_error("the call was given up", None)),
        }
    }
}

fn speak(output: std::fs::File, errands: Sender<Errand>) -> Result<(), String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|error| error.to_string())?;
    let (output, writer) = Output::to(output);
    let outcome = runtime.block_on(async {
        match (Server { errands }).serve((tokio::io::stdin(), output)).await {
            Ok(service) => service.waiting().await.map(drop).map_err(|error| error.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    });
    // A read of standard input cannot be called off.
    runtime.shutdown_background();
    // A client that has gone reads no more, which is no failure.
    _ = writer.join();
    outcome
}

/// Serves the project in `folder` until standard input ends. While no editor has the project open, it runs with the
/// plugins that `search` finds.
pub fn serve(folder: &Path, search: Search) -> Result<(), Problem> {
    let fault = |cause: String| Problem::error("", 0, format!("the MCP server has stopped: {cause}"));
    let output = system::reserve_standard_output().map_err(|error| fault(error.to_string()))?;
    let (errands, inbox) = channel();
    let speaker = std::thread::spawn(move || speak(output, errands));
    Relay::new(folder, search).run(&inbox);
    speaker.join().unwrap_or_else(|_| Err("its thread panicked".into())).map_err(fault)
}
