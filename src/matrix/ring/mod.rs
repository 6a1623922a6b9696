//! The types of matrix entries, and their arithmetic.
//!
//! | module | entries |
//! | --- | --- |
//! | [`prime_field`], [`word_residues`], [`big_residues`] | residues, for a modulus below 2²², below 2⁶⁴ and of any size |
//! | [`polynomial`] | sums of terms in symbols, square roots, `i`, sines, cosines and exponentials |
//! | [`formula`] | quotients of polynomials |
//!
//! [`field`] has the traits that the residue types share, and [`univariate`] has Euclid's algorithm
//! and root finding over them. [`remainders`] recovers an integer from its residues.

pub mod big_residues;
pub mod compact_int;
pub mod field;
pub mod formula;
pub mod polynomial;
pub mod primality;
pub mod prime_field;
pub mod primes;
pub mod remainders;
pub mod residues;
pub mod univariate;
pub mod word_residues;
