//! Tests of cancellation, and of early rejection of oversized work.

use std::sync::atomic::Ordering;

use super::*;
use crate::matrix::countdown::CountdownMonitor;
use crate::matrix::monitor::run_cancellable;

#[test]
fn monitor_cancels_determinant() {
    /// Cancels as soon as progress is reported.
    struct CancelOnFirstReport(std::sync::atomic::AtomicBool);
    impl ProgressMonitor for CancelOnFirstReport {
        fn is_cancelled(&self) -> bool {
            self.0.load(Ordering::Relaxed)
        }
        fn report_progress(&self, _: &'static str, _: usize, _: usize) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let mut rng = SeededRng::new(4);
    for (order, sparsity) in [(5, 1), (60, 1), (200, 50)] {
        let matrix = build_matrix(order, |row, column| {
            RBig::from(
                usize::from(row == column || rng.next_below(sparsity) == 0)
                    * (1 + rng.next_below(99)),
            )
        });
        assert_eq!(
            compute_determinant(&matrix, &CancelOnFirstReport(false.into())),
            Err(Cancelled.into())
        );
    }
}

#[test]
fn monitor_cancels_large_power() {
    let mut factors = FactorList::default();
    factors.multiply_by_power_of_ten(2600 * 99_999);
    assert_eq!(factors.into_value(&CountdownMonitor(15.into())), Err(Cancelled));
}

#[test]
fn cancellation_does_not_wait_for_long_operation() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let result = run_cancellable(usize::MAX, &CountdownMonitor(2.into()), move || receiver.recv());
    assert_eq!(result, Err(Cancelled));
    sender.send(()).unwrap();
    assert_eq!(run_cancellable(usize::MAX, &Unmonitored, || 7), Ok(7));
}

#[test]
fn oversized_scaling_is_rejected_before_multiplying() {
    let order = 250;
    let row = |row: u32| {
        let exponent =
            |column: u32| if (row + column).is_multiple_of(2) { 99_999 } else { -99_999 };
        (0..order).map(|column| (column, Number::Small(1, exponent(column)))).collect()
    };
    let rows: Vec<SparseRow> = (0..order).map(row).collect();
    // Multiplying would poll the monitor at each long entry.
    let error = clearing::clear_denominators(
        &rows,
        &mut FactorList::default(),
        &CountdownMonitor(0.into()),
    )
    .err();
    assert!(error.unwrap().to_string().ends_with("would take over 1 GiB"));
}
