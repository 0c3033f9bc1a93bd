//! The app in a page's canvas.

use eframe::egui::{Context, FullOutput, OutputCommand, Plugin, accesskit};
use wasm_bindgen::{JsCast, JsValue};

use super::App;
use crate::platform::browser::host;
use crate::ui::model::Launch;

pub async fn run(canvas: JsValue, launch: Launch, link: Option<String>) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        creation.egui_ctx.enable_accesskit();
        creation.egui_ctx.add_plugin(LiveRegion);
        creation.egui_ctx.add_plugin(Courier);
        let mut app = App::new(&creation.egui_ctx, launch);
        link.into_iter().for_each(|link| app.model.open_link(&host::address(), &link));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas.dyn_into()?, Default::default(), Box::new(create)).await
}

/// Hands the page what is copied, which eframe drops on plain http, and tells it when a frame has ended.
struct Courier;

impl Plugin for Courier {
    fn debug_name(&self) -> &'static str {
        "courier"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            host::copy(text);
            false
        });
        host::framed();
    }
}

/// A screen reader sees nothing of a canvas, so the page repeats what is announced and what has the focus.
struct LiveRegion;

impl Plugin for LiveRegion {
    fn debug_name(&self) -> &'static str {
        "announcer"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let Some(mut tree) = output.platform_output.accesskit_update.take() else { return };
        tree.nodes.retain(|(id, node)| node.live() == Some(accesskit::Live::Polite) || *id == tree.focus);
        let mut lines: Vec<&str> = tree.nodes.iter().filter_map(|(_, node)| node.label().or(node.value())).collect();
        lines.sort_unstable();
        host::announce(&lines.join("\n"));
    }
}
