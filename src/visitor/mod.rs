//! The process-wide state of a hosted visitor: the server's log, the idle timer and the shutdown.
//! In any other process none of them is started, and the functions that report to them do nothing.

pub mod idle;
pub mod log;
pub mod shutdown;
