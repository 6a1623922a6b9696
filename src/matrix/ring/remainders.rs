//! The Chinese remainder theorem, by a product tree.
//!
//! With M the product of the primes, the result is the sum of (r / c mod p) × c over each prime p
//! and its residue r, where c = M / p. Each c is reduced on the way down the tree, and the sum is
//! accumulated on the way up.

use super::prime_field::PrimeField;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::field::ResidueRing;
use crate::parallel;
use dashu_base::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};

/// The product bit length from which the two subtrees are processed in parallel.
const MIN_PARALLEL_BITS: usize = 10_000;

/// A number modulo a prime.
pub type Residue = (PrimeField, f64);

/// Accumulates residues, and reconstructs the integer nearest zero that has them all.
#[derive(Default)]
pub struct CrtAccumulator {
    residues: Vec<Residue>,
    modulus_bits: f64,
}

impl CrtAccumulator {
    pub fn add_residue(&mut self, field: PrimeField, residue: f64) {
        self.residues.push((field, residue));
        self.modulus_bits += field.prime.log2();
    }

    /// Returns the bit length up to which an integer is uniquely determined. One bit is reserved
    /// for the sign, and one for rounding.
    pub fn determined_bits(&self) -> usize {
        (self.modulus_bits as usize).saturating_sub(2)
    }

    pub fn into_value(self, monitor: &dyn ProgressMonitor) -> Result<IBig, Cancelled> {
        if self.residues.is_empty() {
            return Ok(IBig::ZERO);
        }
        let tree = ProductTree::new(&self.residues);
        let modulus = IBig::from(tree.product.clone());
        let value = IBig::from(tree.compute_sum(UBig::ONE, monitor)?.rem_euclid(&modulus));
        Ok(if &value * 2 > modulus { value - modulus } else { value })
    }
}

/// A product tree of primes.
struct ProductTree {
    product: UBig,
    children: TreeChildren,
}

/// The children of a tree node.
enum TreeChildren {
    Leaf(Residue),
    Branch(Box<[ProductTree; 2]>),
}

impl ProductTree {
    fn new(residues: &[Residue]) -> Self {
        if let [residue] = residues {
            return Self {
                product: residue.0.modulus().into(),
                children: TreeChildren::Leaf(*residue),
            };
        }
        let (left, right) = residues.split_at(residues.len() / 2);
        let halves = [Self::new(left), Self::new(right)];
        let product = &halves[0].product * &halves[1].product;
        Self { product, children: TreeChildren::Branch(Box::new(halves)) }
    }

    /// Computes this subtree's part of the sum. `cofactor` is the product of the primes outside it,
    /// modulo the product of those inside. The result omits that common factor.
    fn compute_sum(
        &self,
        cofactor: UBig,
        monitor: &dyn ProgressMonitor,
    ) -> Result<IBig, Cancelled> {
        let [left, right] = match &self.children {
            TreeChildren::Branch(halves) => halves.as_ref(),
            TreeChildren::Leaf((field, residue)) => {
                let inverse = field.invert(field.embed_integer(&cofactor.into()));
                return Ok((field.reduce(residue * inverse) as i64).into());
            }
        };
        check_cancelled(monitor)?;
        let compute_partial_sum = |half: &Self, sibling: &Self| {
            let cofactor = &cofactor % &half.product * &sibling.product % &half.product;
            Ok(half.compute_sum(cofactor, monitor)? * &sibling.product)
        };
        let partial_sums = if self.product.bit_len() < MIN_PARALLEL_BITS {
            (compute_partial_sum(left, right), compute_partial_sum(right, left))
        } else {
            parallel::join(|| compute_partial_sum(left, right), || compute_partial_sum(right, left))
        };
        Ok(partial_sums.0? + partial_sums.1?)
    }
}
