//! The operations offered on a matrix after its determinant has been displayed.

mod command;
mod menu;

use std::rc::Rc;

use super::choice::{ChoiceReply, MeaningChoice};
use super::error::CalculatorError;
use super::mode::{CalculatorMode, SCRIPT_SYMBOLS_HINT, execute_names_command};
use super::problem::MatrixProblem;
use super::task::Task;
use super::worksheet::WorksheetScreen;
use crate::app::menu::Menu;
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition, is_back_command};
use crate::app::screens::calculator::row_parser::{
    is_matrix_start, parse_cell, parse_right_hand_sides,
};
use crate::app::{Context, reports};
use crate::engine::Output;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::read;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::steps::DeterminantSheet;
use crate::text::{Role, Text, UserError};
use command::{FollowUpQuestion, ResultCommand};
use menu::{MenuSelection, build_menu};

const COMMANDS: [(&str, &str); 11] = [
    ("show", "the matrix again"),
    ("steps reduction", "by that method: also formula, cofactors or permutations"),
    ("steps cofactors row 2", "along that row or column"),
    ("inverse steps", "the working of any entry from 6 on"),
    ("latex", "in place of steps: the same as a LaTeX document"),
    ("change 2 3 -5", "put -5 in row 2, column 3"),
    ("solve 5, 1", "with these right-hand sides; also cramer 5, 1"),
    ("rank [1 2 3; 4 5 6]", "or any entry from 6 on, for another matrix"),
    ("rref myself", "you choose the row operations"),
    ("ans^2", "any expression; ans is the last result"),
    ("mod 26", "work modulo that number; mod off ends it"),
];

/// Opens the entry screen for the next matrix, optionally with its first input line.
type OpenEntryScreen = fn(CalculatorMode, Option<&str>, &mut Context, &mut Output) -> ScreenResult;

/// The "What next?" screen, which follows a determinant.
pub struct ResultScreen {
    problem: Rc<MatrixProblem>,
    open_entry_screen: OpenEntryScreen,
    menu: Menu,
    selection: MenuSelection,
    /// Asked by this screen, so that the menu is not redrawn over the result.
    question: Option<FollowUpQuestion>,
    /// The matrix augmented with the most recent right-hand sides.
    system: Option<MatrixProblem>,
    /// The meanings on offer, with the line and the question that led to them.
    pending_choice: Option<(MeaningChoice, String, Option<FollowUpQuestion>)>,
}

impl ResultScreen {
    /// Prints the determinant, or opens a worksheet if the mode hides the answer.
    pub fn open(
        problem: MatrixProblem,
        open_entry_screen: OpenEntryScreen,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        if !problem.entries.is_scalar {
            problem.store_as_latest(&mut context.variables);
        }
        let problem = Rc::new(problem);
        if problem.mode.hides_answer {
            problem.require_one_meaning(context)?;
            match Self::open_worksheet(&problem, open_entry_screen, context) {
                Ok(transition) => {
                    output.push_text(problem.render_notes(context)?);
                    return Ok(transition);
                }
                // The matrix is too large for a worksheet. Print the answer, so that the input is
                // not lost.
                Err(error) => {
                    let answer = problem.render_default_result(context)?;
                    output.push_math_line(Role::Warning, format_args!("Note: {error}."));
                    output.push_text(answer);
                }
            }
        } else {
            output.push_text(problem.render_default_result(context)?);
        }
        Ok(Transition::replace(Self::new(problem, open_entry_screen)))
    }

    fn open_worksheet(
        problem: &Rc<MatrixProblem>,
        open_entry_screen: OpenEntryScreen,
        context: &mut Context,
    ) -> ScreenResult {
        let sheet = DeterminantSheet::new(problem.build_exercise(context)?);
        let problem = problem.clone();
        Ok(Transition::replace(WorksheetScreen::from_determinant(sheet, move || {
            Transition::replace(Self::new(problem.clone(), open_entry_screen))
        })))
    }

    fn new(problem: Rc<MatrixProblem>, open_entry_screen: OpenEntryScreen) -> Self {
        let selection = MenuSelection::default();
        let menu = build_menu(selection.clone());
        Self {
            problem,
            open_entry_screen,
            menu,
            selection,
            question: None,
            system: None,
            pending_choice: None,
        }
    }

    fn read_options(&self) -> ReadOptions<'static> {
        let options = self.problem.mode.read_options(SCRIPT_SYMBOLS_HINT, &Unmonitored);
        if self.problem.entries.is_numeric() {
            options
        } else {
            ReadOptions { formulas: FormulaPolicy::Everywhere, ..options }
        }
    }

    fn build_column(
        &self,
        cells: Vec<read::InputCell>,
        context: &Context,
    ) -> Result<ParsedInput, UserError> {
        let rows = Vec::from_iter(cells.into_iter().map(|cell| vec![cell]));
        let entries = read::parse_cells(&rows, self.read_options(), &context.variables)?;
        let column = MatrixProblem::new(entries, self.problem.mode.clone());
        column.require_one_meaning(context)?;
        Ok(column.entries)
    }

    fn execute_command(
        &mut self,
        command: ResultCommand,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        match command {
            ResultCommand::EnterMatrix(line) => {
                (self.open_entry_screen)(self.problem.mode.clone(), line, context, output)
            }
            ResultCommand::ShowMatrix => {
                output.push_text(self.problem.render_matrix(context)?);
                Ok(Transition::Stay)
            }
            ResultCommand::OpenWorksheet => {
                Self::open_worksheet(&self.problem, self.open_entry_screen, context)
            }
            ResultCommand::ChangeEntry(text) => self.change_entry(text, context, output),
            ResultCommand::SolveSystem(task, text) => {
                self.solve_system(text, task, context, output)
            }
            ResultCommand::Run(task) => match &self.system {
                _ if !task.operation.is_for_system() => task.run(&self.problem, context, output),
                Some(system) => task.run(system, context, output),
                None => Ok(self.ask_follow_up(FollowUpQuestion::RightHandSides(task))),
            },
            ResultCommand::Ask(question) => Ok(self.ask_follow_up(question)),
        }
    }

    fn ask_follow_up(&mut self, question: FollowUpQuestion) -> Transition {
        self.question = Some(question);
        Transition::Stay
    }

    fn change_entry(&self, line: &str, context: &mut Context, output: &mut Output) -> ScreenResult {
        self.problem.require_one_meaning(context)?;
        let order = self.problem.entries.row_count();
        let parse_index = |text: &str| {
            let (number, rest) = text.trim_start().split_once([' ', ',', ')', '=', ':'])?;
            let index =
                number.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < order)?;
            Some((index, rest.trim_start_matches([' ', ',', ')', '=', ':']).to_string()))
        };
        let position = parse_index(line.trim_start_matches('('))
            .and_then(|(row, rest)| Some((row, parse_index(&rest)?)));
        let Some((row, (column, value))) = position else {
            return Err(CalculatorError::InvalidPosition { order }.into());
        };
        let cell = parse_cell(&value, (row, column), self.read_options(), &context.variables)?;
        let entries = self.problem.entries.with_entry(
            row,
            column,
            &self.build_column(vec![cell], context)?,
            &*context.create_monitor(),
        )?;
        Self::open(
            MatrixProblem::new(entries, self.problem.mode.clone()),
            self.open_entry_screen,
            context,
            output,
        )
    }

    fn solve_system(
        &mut self,
        line: &str,
        task: Task,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.problem.require_one_meaning(context)?;
        let order = self.problem.entries.row_count();
        let right_hand_sides = self.build_column(
            parse_right_hand_sides(line, order, self.read_options(), &context.variables)?,
            context,
        )?;
        let system = MatrixProblem::new(
            self.problem.entries.with_column(&right_hand_sides, &*context.create_monitor())?,
            self.problem.mode.clone(),
        );
        self.question = None;
        task.run(self.system.insert(system), context, output)
    }

    fn change_mode(
        &mut self,
        mode: CalculatorMode,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let needs_reparse = (&mode.modulus, mode.orientation)
            != (&self.problem.mode.modulus, self.problem.mode.orientation);
        if needs_reparse {
            let problem = self.problem.with_mode(mode, context)?;
            return Self::open(problem, self.open_entry_screen, context, output);
        }
        mode.confirm_change(&self.problem.mode, output);
        Rc::make_mut(&mut self.problem).mode = mode;
        Ok(Transition::Stay)
    }

    fn process_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        if let Some(mode) = self.problem.mode.apply_command(line) {
            return self.change_mode(mode?, context, output);
        } else if let Some(names_result) = execute_names_command(line, context, output) {
            return names_result.map(|()| Transition::Stay);
        }
        let command = match self.question {
            Some(_) if is_back_command(line) => {
                self.question = None;
                return Ok(Transition::Stay);
            }
            Some(FollowUpQuestion::Change) => ResultCommand::ChangeEntry(line),
            Some(FollowUpQuestion::RightHandSides(task)) => ResultCommand::SolveSystem(task, line),
            None if let Some(command) = ResultCommand::parse(line, &context.variables) => command?,
            None => match (self.menu.handle_line(line, context, output), self.selection.take()) {
                (Ok(_), Some(command)) => command,
                (Err(_), _)
                    if is_matrix_start(line, &context.variables)
                        || read::is_equation_system(line, &context.variables) =>
                {
                    ResultCommand::EnterMatrix(Some(line))
                }
                (result, _) => return result,
            },
        };
        self.execute_command(command, context, output)
    }
}

impl Screen for ResultScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.menu.on_enter(context, output);
    }

    fn build_prompt(&self) -> Prompt {
        match self.question {
            _ if self.pending_choice.is_some() => MeaningChoice::build_prompt(),
            None => self.menu.build_prompt(),
            Some(FollowUpQuestion::Change) => {
                Prompt::new(InputKind::Command, "Row, column and new entry")
            }
            Some(FollowUpQuestion::RightHandSides(_)) => Prompt::new(
                InputKind::Command,
                format!("The {} right-hand sides", self.problem.entries.row_count()),
            ),
        }
    }

    fn move_marker(&mut self, offset: isize, context: &Context) -> Option<Text> {
        self.menu.move_marker(offset, context).filter(|_| self.is_menu())
    }

    fn is_menu(&self) -> bool {
        self.question.is_none() && self.pending_choice.is_none()
    }

    fn list_completions(&self) -> Vec<&'static str> {
        [self.menu.list_completions(), vec!["show", "latex", "mod", "symbols", "names", "orient"]]
            .concat()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let reply = self.pending_choice.as_ref().map(|(choice, ..)| choice.parse_reply(line));
        let line = match (reply.transpose()?, self.pending_choice.take()) {
            (Some(ChoiceReply::Selected(interpretation)), Some((_, line, question))) => {
                let mode = CalculatorMode { interpretation, ..self.problem.mode.clone() };
                self.problem = Rc::new(self.problem.with_mode(mode, context)?);
                self.problem.store_as_latest(&mut context.variables);
                self.question = question;
                line
            }
            (Some(ChoiceReply::Cancelled), _) => return Ok(Transition::Stay),
            _ => line.into(),
        };
        let question = self.question;
        self.process_line(&line, context, output).or_else(|error| {
            let Some(choice) = MeaningChoice::offer(&error, context, output) else {
                return Err(error);
            };
            self.pending_choice = Some((choice, line, question));
            Ok(Transition::Stay)
        })
    }

    fn print_help(&mut self, context: &mut Context, output: &mut Output) {
        match self.question {
            _ if let Some((choice, ..)) = &self.pending_choice => choice.print_meanings(output),
            Some(FollowUpQuestion::Change) => output.push_math_line(
                Role::Plain,
                "Type 1 2 -5 to put -5 in row 1, column 2, or 0 to go back.",
            ),
            Some(FollowUpQuestion::RightHandSides(_)) => output.push_line(
                Role::Plain,
                "Type one for each row, with commas between, or 0 to go back.",
            ),
            None => {
                self.menu.print_help(context, output);
                output.push_text(reports::render_command_list(&COMMANDS).into_math());
            }
        }
    }
}
