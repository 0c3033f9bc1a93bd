//! What the workshop's screen remembers between frames, and going to a place in a file.

use super::editor::Editor;
use super::tree::Outline;
use crate::engine::GoalPlace;
use crate::rules::reference::Wanted;
use crate::rules::{MINIMAX, RuleFile};
use crate::syntax::Source;
use crate::ui::model::{Model, UiAction};

#[derive(Default)]
pub struct Desk {
    pub editor: Editor,
    pub outline: Outline,
    /// In place of the editor, where there is no room for both.
    pub shows_board: bool,
    /// The byte to put the cursor at in the next frame, when the model has the tab and text that it is in.
    pub jump: Option<usize>,
    /// A file of `lib/` that is shown in place of the draft.
    pub reading: Option<Source>,
    pub console_wants_focus: bool,
    /// How far back in the console's history the field is.
    pub recalled: usize,
    /// The clause or goal that the editor was last sent to by an explanation.
    pub explained: Option<GoalPlace>,
}

impl Desk {
    pub fn go_to(&mut self, tab: usize, offset: usize, actions: &mut Vec<UiAction>) {
        (self.reading, self.jump) = (None, Some(offset));
        actions.push(UiAction::ShowTab(tab));
    }

    pub fn go_to_spot(&mut self, spot: &GoalPlace, actions: &mut Vec<UiAction>) {
        self.go_to(usize::from(spot.file == MINIMAX), spot.offset, actions);
    }

    /// Calls `look` with the files in which a name is sought: the one shown first.
    pub fn with_files<T>(&self, model: &Model, look: impl FnOnce(&mut dyn Iterator<Item = &RuleFile>) -> T) -> T {
        let drafts =
            [model.workshop.tab, 0].map(|tab| model.workshop.drafts[tab].as_ref().ok().map(|draft| draft.source()));
        let own: Vec<_> =
            self.reading.clone().into_iter().chain(drafts.into_iter().flatten()).map(RuleFile::parse).collect();
        let library = model.table.rules().into_iter().flat_map(|rules| rules.toolkit().definitions());
        look(&mut own.iter().chain(library))
    }

    pub fn go_to_definition(&mut self, name: &str, model: &Model, actions: &mut Vec<UiAction>) {
        let found = self.with_files(model, |files| {
            let (file, predicates) = Wanted(name, None).definition(files)?;
            Some((file.source.clone(), predicates.iter().map(|own| file.predicates[*own][0].0.span.start).min()?))
        });
        match found {
            Some((source, offset)) if source.name.starts_with("lib/") => {
                (self.reading, self.jump) = (Some(source), Some(offset))
            }
            Some((source, offset)) => self.go_to(usize::from(source.name == MINIMAX), offset, actions),
            None => {}
        }
    }
}
