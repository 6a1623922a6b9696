//! Parallel loops on rayon's thread pool.
//!
//! A rayon iterator instantiates thousands of lines of code for each closure. These functions call
//! the pool through trait objects, so its code is compiled once. Only the dispatch of a task is
//! dynamic: loops inside a task are optimised as usual.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// The number of batches per thread into which [`try_map`] divides its indices. More batches
/// balance uneven tasks better, and take more locking.
const BATCHES_PER_THREAD: usize = 64;

/// Returns the number of threads in the pool.
pub fn get_thread_count() -> usize {
    rayon::current_num_threads()
}

/// Returns whether the current thread belongs to the pool.
pub fn is_pool_thread() -> bool {
    rayon::current_thread_index().is_some()
}

/// Runs `task` on the pool, without waiting for it.
pub fn spawn(task: Box<dyn FnOnce() + Send>) {
    rayon::spawn(task);
}

/// Runs `lhs` and `rhs`, in parallel if a thread is idle, and returns both results.
pub fn join<L: Send, R: Send>(
    lhs: impl FnOnce() -> L + Send,
    rhs: impl FnOnce() -> R + Send,
) -> (L, R) {
    let mut tasks = (Some(lhs), Some(rhs));
    let mut results = (None, None);
    let mut run_lhs = || results.0 = tasks.0.take().map(|task| task());
    let mut run_rhs = || results.1 = tasks.1.take().map(|task| task());
    run_both(&mut run_lhs, &mut run_rhs);
    results.0.zip(results.1).expect("both tasks have run")
}

/// Returns `task(index)` for each index in `0..count`, in order.
pub fn map<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
    map_from(0, count, task)
}

/// Like [`map`], but runs on the current thread if `count` is below `min_parallel_count`.
pub fn map_from<T: Send>(
    min_parallel_count: usize,
    count: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let min_batch_size = if count < min_parallel_count { min_parallel_count } else { 1 };
    let Ok(results) =
        try_map_batches(count, min_batch_size, &|index| Ok::<T, Infallible>(task(index)));
    results
}

/// Like [`map`], but stops early if a task fails. If several fail, any of their errors is returned.
pub fn try_map<T: Send, E: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    try_map_batches(count, 1, &task)
}

/// Like [`try_map`], but a thread takes at least `min_batch_size` consecutive indices at a time. A
/// single batch runs on the current thread, without starting the pool.
pub fn try_map_batches<T: Send, E: Send>(
    count: usize,
    min_batch_size: usize,
    task: &(dyn Fn(usize) -> Result<T, E> + Sync),
) -> Result<Vec<T>, E> {
    if count <= min_batch_size {
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            results.push(task(index)?);
        }
        return Ok(results);
    }
    let batch_size = count.div_ceil(BATCHES_PER_THREAD * get_thread_count()).max(min_batch_size);
    let mut slots = allocate_slots(count);
    try_for_each(slots.chunks_mut(batch_size).enumerate(), |(batch_index, batch)| {
        for (offset, slot) in batch.iter_mut().enumerate() {
            *slot = Some(task(batch_index * batch_size + offset)?);
        }
        Ok(())
    })?;
    Ok(unwrap_slots(slots))
}

/// Like [`try_map`], but passes each of `items` by value.
pub fn try_map_owned<I: Send, T: Send, E: Send>(
    items: Vec<I>,
    task: impl Fn(I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let mut slots = allocate_slots(items.len());
    try_for_each(items.into_iter().zip(&mut slots), |(item, slot)| {
        *slot = Some(task(item)?);
        Ok(())
    })?;
    Ok(unwrap_slots(slots))
}

fn allocate_slots<T>(count: usize) -> Vec<Option<T>> {
    let mut slots = Vec::new();
    slots.resize_with(count, || None);
    slots
}

fn unwrap_slots<T>(slots: Vec<Option<T>>) -> Vec<T> {
    let mut results = Vec::with_capacity(slots.len());
    for slot in slots {
        results.push(slot.expect("every task has run"));
    }
    results
}

/// Calls `task` with each of `items`. Taking an item locks a mutex, so pass chunks if tasks are
/// short.
pub fn for_each<I: Iterator + Send>(items: I, task: impl Fn(I::Item) + Sync) {
    let Ok(()) = try_for_each(items, |item| {
        task(item);
        Ok::<(), Infallible>(())
    });
}

/// Like [`for_each`], but stops early if a task fails. If several fail, any of their errors is
/// returned.
pub fn try_for_each<I: Iterator + Send, E: Send>(
    items: I,
    task: impl Fn(I::Item) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let max_item_count = items.size_hint().1.unwrap_or(usize::MAX);
    let items = Mutex::new(items.fuse());
    let first_error = Mutex::new(None);
    repeat_step(max_item_count, &|| {
        let Some(item) = items.lock().unwrap_or_else(PoisonError::into_inner).next() else {
            return false;
        };
        let Err(error) = task(item) else { return true };
        first_error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        false
    });
    first_error.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

/// Calls `step` repeatedly on up to `max_worker_count` threads, until a call returns `false`.
fn repeat_step(max_worker_count: usize, step: &(dyn Fn() -> bool + Sync)) {
    let is_finished = AtomicBool::new(false);
    // The first call of `get_thread_count` starts the pool, which one worker does not need.
    let worker_count =
        if max_worker_count <= 1 { 1 } else { max_worker_count.min(get_thread_count()) };
    run_workers(worker_count, &|| {
        while !is_finished.load(Ordering::Relaxed) {
            if !step() {
                is_finished.store(true, Ordering::Relaxed);
            }
        }
    });
}

/// Calls `worker` `count` times in parallel. A single call runs on the current thread.
fn run_workers(count: usize, worker: &(dyn Fn() + Sync)) {
    match count {
        0 => {}
        1 => worker(),
        _ => run_both(&mut || run_workers(count / 2, worker), &mut || {
            run_workers(count.div_ceil(2), worker);
        }),
    }
}

fn run_both(lhs: &mut (dyn FnMut() + Send), rhs: &mut (dyn FnMut() + Send)) {
    rayon::join(lhs, rhs);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    fn run_on_pool(thread_count: usize, test: &(dyn Fn() + Sync)) {
        rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap().install(test);
    }

    #[test]
    fn map_keeps_index_order() {
        for thread_count in [1, 2, 5] {
            run_on_pool(thread_count, &|| {
                let mut rng = SeededRng::new(1);
                for count in [0, 1, 2, 127, 128, 129, 5000] {
                    let values: Vec<usize> = (0..count).map(|_| rng.next_below(1000)).collect();
                    assert_eq!(map(count, |index| values[index]), values);
                    assert_eq!(map_from(128, count, |index| values[index]), values);
                    let batched = try_map_batches(count, 64, &|index| Ok::<_, ()>(values[index]));
                    assert_eq!(batched, Ok(values.clone()));
                    assert_eq!(try_map_owned(values.clone(), Ok::<_, ()>), Ok(values));
                }
            });
        }
    }

    #[test]
    fn try_map_stops_after_error() {
        run_on_pool(1, &|| {
            let call_count = AtomicUsize::new(0);
            let result = try_map(1000, |index| {
                call_count.fetch_add(1, Ordering::Relaxed);
                if index == 20 { Err(index) } else { Ok(()) }
            });
            assert_eq!(result, Err(20));
            assert_eq!(call_count.into_inner(), 21);
        });
    }

    #[test]
    fn for_each_runs_on_every_thread() {
        run_on_pool(3, &|| {
            let barrier = Barrier::new(3);
            let mut visit_counts = [0; 3];
            for_each(visit_counts.iter_mut(), |count| {
                barrier.wait();
                *count += 1;
            });
            assert_eq!(visit_counts, [1; 3]);
        });
    }

    #[test]
    fn join_returns_results_of_nested_loops() {
        let sum_table = || map(10, |row| map(row, |column| column).iter().sum::<usize>());
        let (sums, text) = join(sum_table, || "rhs");
        assert_eq!((sums.iter().sum::<usize>(), text), (120, "rhs"));
    }
}
