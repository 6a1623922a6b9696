//! Many integers from their residues modulo the same primes.
//!
//! With M the product of the primes, each integer is the sum of (r / c mod p) × c over each prime p
//! and its residue r, where c = M / p. For all the integers together, that is one matrix product.

use super::block::{BlockView, chunk_range};
use super::integer_product::IntegerProduct;
use crate::matrix::monitor::{Cancelled, ProgressMonitor};
use crate::matrix::ring::field::ResidueRing;
use crate::matrix::ring::prime_field::PrimeField;
use crate::matrix::ring::remainders::CrtAccumulator;
use crate::parallel;
use dashu_base::RemEuclid;
use dashu_int::{IBig, UBig};

/// The product is quadratic in the number of primes, so beyond this a product tree is used.
const MAX_PRODUCT_PRIME_COUNT: usize = 1500;
const INTEGERS_PER_PRODUCT: usize = 512;

/// A prime, and the residue of each integer modulo it.
pub type ResidueTable = (PrimeField, Vec<f32>);

/// Reconstructs the integers nearest zero that have the residues in `tables`, which must not be
/// empty.
pub fn reconstruct_integers(
    tables: &[ResidueTable],
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<IBig>, Cancelled> {
    let count = tables[0].1.len();
    let prime_count = tables.len();
    if prime_count > MAX_PRODUCT_PRIME_COUNT {
        return parallel::try_map(count, |index| {
            let mut accumulator = CrtAccumulator::default();
            for (field, residues) in tables {
                accumulator.add_residue(*field, residues[index].into());
            }
            accumulator.into_value(monitor)
        });
    }
    let modulus = IBig::from(tables.iter().map(|(field, _)| field.modulus()).product::<UBig>());
    let half = &modulus >> 1;
    let cofactors = Vec::from_iter(tables.iter().map(|(field, _)| &modulus / field.modulus()));
    let invert_cofactor =
        |((field, _), cofactor): (&ResidueTable, _)| field.invert(field.embed_integer(cofactor));
    let inverses = Vec::from_iter(tables.iter().zip(&cofactors).map(invert_cofactor));
    let batches = Vec::from_iter(chunk_range(0..count, INTEGERS_PER_PRODUCT));
    let reconstruct_batch = |batch_index: usize| {
        let batch = batches[batch_index].clone();
        let mut weights = vec![IBig::ZERO; batch.len() * prime_count];
        for (prime_index, (field, residues)) in tables.iter().enumerate() {
            let column = weights[prime_index..].iter_mut().step_by(prime_count);
            for (weight, &residue) in column.zip(&residues[batch.clone()]) {
                *weight = (field.reduce(f64::from(residue) * inverses[prime_index]) as i64).into();
            }
        }
        // Starting from `half` and removing it at the end selects the integer nearest zero.
        let mut integers = vec![half.clone(); batch.len()];
        let finish = |sum: &mut IBig| *sum = (&*sum).rem_euclid(&modulus) - &half;
        IntegerProduct::new(
            BlockView::new(&weights, prime_count, batch.len(), prime_count),
            BlockView::new(&cofactors, 1, prime_count, 1),
        )
        .add_to(&mut integers, 1, &finish, monitor)?;
        Ok(integers)
    };
    Ok(parallel::try_map(batches.len(), reconstruct_batch)?.into_iter().flatten().collect())
}
