//! The "What next?" menu.

use super::command::{FollowUpQuestion, ResultCommand};
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::Transition;
use crate::app::screens::calculator::task::{ResultForm, Task};
use crate::matrix::operation::{FIRST_MENU_NUMBER, Operation};
use crate::matrix::steps::DerivationRequest;
use std::cell::Cell;
use std::rc::Rc;

/// Receives the command of the selected item, for the screen to execute.
pub type MenuSelection = Rc<Cell<Option<ResultCommand<'static>>>>;

pub fn build_menu(selection: MenuSelection) -> Menu {
    Menu::new("What next?", move |_| {
        let build_item = |label, keywords: &[&'static str], command| {
            let selection = selection.clone();
            MenuItem::new(label, keywords, move |_, _| {
                selection.set(Some(command));
                Ok(Transition::Stay)
            })
        };
        let form = ResultForm::Steps(DerivationRequest::default());
        let show_steps = ResultCommand::Run(Task { operation: Operation::Determinant, form });
        let fixed_items: [MenuItem; FIRST_MENU_NUMBER - 1] = [
            build_item("Try again", &["again"], ResultCommand::EnterMatrix(None)),
            MenuItem::new("Main menu", &["main"], |_, _| Ok(Transition::PopToRoot)),
            build_item("Show the steps", &["steps"], show_steps)
                .with_note("or choose, as in steps cofactors row 2"),
            build_item("Work it myself", &["myself"], ResultCommand::OpenWorksheet),
            build_item(
                "Change an entry",
                &["change"],
                ResultCommand::Ask(FollowUpQuestion::Change),
            ),
        ];
        let operations = Operation::ALL.iter().filter(|operation| operation.is_in_menu());
        let operation_items = operations.map(|&operation| {
            let task = Task { operation, form: ResultForm::Answer };
            let command = if operation.is_for_system() {
                ResultCommand::Ask(FollowUpQuestion::RightHandSides(task))
            } else {
                ResultCommand::Run(task)
            };
            build_item(operation.row().title, operation.row().names, command)
        });
        fixed_items.into_iter().chain(operation_items).collect()
    })
    .with_columns_from(4)
}
