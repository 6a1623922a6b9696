//! The algorithms on dense matrices of residues, from which all fast paths are built.
//!
//! | module | responsibility |
//! | --- | --- |
//! | [`block`] | views of a matrix, and the floating-point product that does nearly all the work |
//! | [`digits`], [`integer_product`] | the exact product of integers, from products of their digits |
//! | [`ring_product`] | the product for each type of residue |
//! | [`lu`] | elimination, for every type of residue |
//! | [`bit_rows`] | elimination modulo 2 |
//! | [`adjugate`], [`hessenberg`] | the adjugate and the characteristic polynomial |
//! | [`solver`], [`strips`] | repeated solves from one factorisation, for lifting |
//! | [`crt`] | many integers from their residues |

pub mod adjugate;
pub mod bit_rows;
pub mod block;
pub mod crt;
pub mod dense;
pub mod digits;
mod fma;
pub mod hessenberg;
pub mod integer_product;
pub mod lu;
pub mod ring_product;
pub mod solver;
pub mod strips;
