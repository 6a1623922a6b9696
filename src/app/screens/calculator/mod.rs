//! The interactive determinant calculator. `entry` reads a matrix, `result` offers operations on
//! it, and `worksheet` lets the user enter the steps.

mod choice;
mod echo;
pub mod entry;
mod error;
mod mode;
mod problem;
pub mod result;
mod row_parser;
mod task;
pub mod worksheet;

use crate::app::menu::{Menu, MenuItem};
use crate::app::reports;
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::Output;
use crate::text::{Capabilities, Role, Text};
use entry::MatrixEntryScreen;
use mode::CalculatorMode;

pub fn open_calculator(capabilities: Capabilities, output: &mut Output) -> ScreenResult {
    output.push_text(if capabilities.is_plain {
        Text::from_line(
            Role::Plain,
            "Type a matrix one row at a time, with commas. Type rules for more.",
        )
    } else {
        reports::render_calculator_rules("")?
    });
    Ok(Transition::push(Menu::new("Ready?", |_| {
        vec![
            MenuItem::new("Start", &["start"], |_, _| {
                Ok(Transition::replace(MatrixEntryScreen::new(CalculatorMode::default())))
            }),
            MenuItem::new("Main menu", &["main"], |_, _| Ok(Transition::PopToRoot)),
            MenuItem::new("Start with symbols", &["symbols"], |_, _| {
                Ok(Transition::replace(MatrixEntryScreen::new(CalculatorMode {
                    has_symbols: true,
                    ..CalculatorMode::default()
                })))
            })
            .with_math_note("entries such as 2 - k, sqrt(2), 1 + i or cos(t)"),
            MenuItem::new("Work it myself", &["myself"], |_, _| {
                Ok(Transition::replace(MatrixEntryScreen::new(CalculatorMode {
                    hides_answer: true,
                    ..CalculatorMode::default()
                })))
            })
            .with_note("you choose the steps, and the answer stays hidden"),
            MenuItem::new("Rules", &["rules"], |_, output| print_rules("", output))
                .with_arguments_action(|part, _, output| print_rules(part, output))
                .into_shortcut(),
        ]
    })))
}

fn print_rules(part: &str, output: &mut Output) -> ScreenResult {
    output.push_text(reports::render_calculator_rules(part)?);
    Ok(Transition::Stay)
}
