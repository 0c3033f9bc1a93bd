//! The app in a page's canvas.

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui::{Context, FullOutput, OutputCommand, Plugin, Ui, accesskit};
use wasm_bindgen::{JsCast, JsValue};

use super::App;
use crate::platform::browser::host;
use crate::ui::model::{Launch, Model};
use crate::ui::parts::theme;
use crate::ui::text;

// The app is there before its canvas, so that the rules load meanwhile, and outlasts one that loses its WebGL.
thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
}

fn with_app(work: impl FnOnce(&mut App)) {
    APP.with_borrow_mut(|app| app.as_mut().map(work));
}

pub fn open(launch: Launch, link: Option<String>) {
    let wake = || CONTEXT.with_borrow(|context| context.iter().for_each(Context::request_repaint));
    let mut model = Model::new(launch, Arc::new(wake));
    link.into_iter().for_each(|link| model.open_link(&host::address(), &link));
    APP.set(Some(App::of(model)));
}

pub async fn show(canvas: JsValue) -> Result<(), JsValue> {
    let create = |eframe::CreationContext { egui_ctx: context, .. }: &eframe::CreationContext| {
        context.enable_accesskit();
        context.add_plugin(LiveRegion);
        context.add_plugin(Courier);
        theme::install(context);
        CONTEXT.set(Some(context.clone()));
        // They remember times and sizes of the earlier context.
        with_app(|app| (app.screens, app.sizing) = Default::default());
        Ok(Box::new(OnCanvas) as Box<dyn eframe::App>)
    };
    RUNNER.with(Clone::clone).start(canvas.dyn_into()?, Default::default(), Box::new(create)).await
}

struct OnCanvas;

impl eframe::App for OnCanvas {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        with_app(|app| app.logic(context, frame));
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        with_app(|app| {
            app.ui(ui, frame);
            host::showing(app.model.screen as usize, text::language());
        });
    }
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
