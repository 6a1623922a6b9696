//! `practice --json`: writes one object at the start, and one for each input line.

use serde_json::{Map, Value, json};

use super::error::PracticeError;
use super::session::{PracticeResponse, PracticeSession};
use crate::app::Context;
use crate::app::commands::{self, CommandScope, GlobalAction};
use crate::text::UserError;

/// Practice over the JSON protocol, which answers each line with one object.
pub struct JsonPractice {
    context: Context,
    practice: PracticeSession,
}

impl JsonPractice {
    /// Returns the protocol handler with its first output line.
    pub fn start(context: Context, practice: PracticeSession) -> (Self, String) {
        let mut protocol = Self { context, practice };
        let first_line = protocol.format_reply(Ok(Some(PracticeResponse::NewPuzzle)));
        (protocol, first_line)
    }

    pub fn handle_line(&mut self, line: Result<&str, UserError>) -> String {
        let response = line.and_then(|line| self.execute_line(line.trim()));
        self.format_reply(response)
    }

    fn execute_line(&mut self, line: &str) -> Result<Option<PracticeResponse>, UserError> {
        match commands::parse_global_json(line) {
            _ if line.is_empty() || line.starts_with('#') => Ok(None),
            Some(GlobalAction::Quit) => Ok(None),
            Some(GlobalAction::Menu) => Err(PracticeError::NoMenus.into()),
            Some(GlobalAction::Help) => {
                let usages =
                    CommandScope::Practice.list_usages().filter(|usage| !usage.has_name("back"));
                Ok(Some(PracticeResponse::Message(commands::render_help(usages))))
            }
            None => match self.practice.execute_line(line, &mut self.context)? {
                PracticeResponse::Left => Err(PracticeError::NoMenus.into()),
                response => Ok(Some(response)),
            },
        }
    }

    fn format_reply(&mut self, response: Result<Option<PracticeResponse>, UserError>) -> String {
        let puzzle = &self.practice.puzzle;
        let (status, view, events) = puzzle.to_json_state();
        let mut reply = json!({"ok": response.is_ok(), "status": status, "view": view});
        match response {
            Err(error) => reply["error"] = error.to_string().into(),
            Ok(response) => {
                reply["events"] = if matches!(response, Some(PracticeResponse::Moved(_))) {
                    events
                } else {
                    json!([])
                };
                for (field, value) in
                    response.map_or_default(|response| self.collect_fields(response))
                {
                    reply[field] = value;
                }
            }
        }
        let question = puzzle.question();
        let source = if self.practice.is_own_mistake() { "own" } else { "made" };
        reply["puzzle"] =
            json!({"source": source, "kind": question.kind, "question": question.text});
        let warnings = self.context.profile.take_warnings();
        if !warnings.is_empty() {
            reply["warnings"] = warnings.into();
        }
        format!("{reply}\n")
    }

    fn collect_fields(&self, response: PracticeResponse) -> Map<String, Value> {
        let mut fields = Map::new();
        let text = match response {
            PracticeResponse::NewPuzzle
            | PracticeResponse::Moved(None)
            | PracticeResponse::Left => None,
            PracticeResponse::ShowPuzzle => {
                Some(self.practice.puzzle.render_position(self.context.capabilities()))
            }
            PracticeResponse::Message(text) => Some(text),
            PracticeResponse::QueryAnswer(answer) => {
                fields = answer.details;
                Some(answer.text)
            }
            PracticeResponse::Hint(solution, step) => {
                fields.insert(
                    "hint".into(),
                    json!({"move": solution.line, "why": solution.explanation}),
                );
                step
            }
            PracticeResponse::Moved(Some(verdict)) => {
                fields.insert(
                    "verdict".into(),
                    json!({"right": verdict.is_correct, "comment": verdict.comment}),
                );
                verdict.correction
            }
        };
        if let Some(text) = text {
            fields.insert("text".into(), text.as_str().into());
        }
        fields
    }
}
