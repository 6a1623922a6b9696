//! The characteristic polynomial of a matrix of residues.
//!
//! A basis is built in which the matrix is in Hessenberg form: the image of each basis vector is a
//! combination of those so far and of the next. Each such combination extends the polynomial by one
//! degree. All the work is in products of a vector and a matrix.

use super::block::{BlockView, chunk_range};
use super::dense::DenseMatrix;
use super::ring_product::MatrixRing;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use std::ops::Range;

/// The number of columns of a triangular matrix that are processed together.
const TILE_WIDTH: usize = 16;

/// Computes the coefficients of det(λI − A) for the square `matrix`, from the constant up. Returns
/// `None` if a pivot has no inverse.
pub fn compute_characteristic_coefficients<R: MatrixRing>(
    matrix: DenseMatrix<R::Element>,
    ring: &R,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Vec<R::Element>>, Cancelled> {
    let order = matrix.height;
    let mut polynomials = DenseMatrix::zeros(order + 1, order + 1);
    polynomials.cells[0] = ring.embed_word(1);
    let mut builder = HessenbergBuilder {
        ring,
        monitor,
        matrix,
        basis: DenseMatrix::zeros(order, order),
        polynomials,
        subdiagonal_products: Vec::new(),
    };
    let mut vector = vec![R::Element::default(); order];
    for step in 0..order {
        check_cancelled(monitor)?;
        let Some(subdiagonal) = builder.push_basis_vector(&mut vector, step) else {
            return Ok(None);
        };
        let weights = builder.basis.get_row(step)[step..].to_vec();
        vector.fill(R::Element::default());
        builder.add_rows(&mut vector, &weights, &builder.matrix, step, 0..order)?;
        let combination = builder.eliminate_with_basis(&mut vector, step + 1)?;
        builder.push_polynomial(&subdiagonal, combination)?;
    }
    Ok(Some(builder.polynomials.get_row(order).to_vec()))
}

/// The state of the reduction to Hessenberg form.
struct HessenbergBuilder<'a, R: MatrixRing> {
    ring: &'a R,
    monitor: &'a dyn ProgressMonitor,
    matrix: DenseMatrix<R::Element>,
    /// Row k is 0 before its kth entry, which is 1.
    basis: DenseMatrix<R::Element>,
    /// Row k is the characteristic polynomial of the leading block of order k.
    polynomials: DenseMatrix<R::Element>,
    /// For each polynomial, the product of the subdiagonal entries that were found after it.
    subdiagonal_products: Vec<R::Element>,
}

impl<R: MatrixRing> HessenbergBuilder<'_, R> {
    /// Adds to `target` the product of `weights` and the rows of `source` from `first_row`, in
    /// `columns`.
    fn add_rows(
        &self,
        target: &mut [R::Element],
        weights: &[R::Element],
        source: &DenseMatrix<R::Element>,
        first_row: usize,
        columns: Range<usize>,
    ) -> Result<(), Cancelled> {
        let operands = [
            BlockView::new(weights, weights.len(), 1, weights.len()),
            source.as_block().slice(first_row..first_row + weights.len(), columns.clone()),
        ];
        self.ring.add_product(&mut target[columns.clone()], columns.len(), operands, self.monitor)
    }

    /// Scales `vector`, the reduced image of the previous basis vector, to basis vector `step`.
    /// Returns the scale, or `None` if it has no inverse. For a zero image, any new vector works.
    fn push_basis_vector(&mut self, vector: &mut [R::Element], step: usize) -> Option<R::Element> {
        let order = vector.len();
        let mut subdiagonal = R::Element::default();
        if let Some(pivot) = (step..order).find(|&column| !self.ring.is_zero(&vector[column])) {
            if pivot != step {
                vector.swap(pivot, step);
                for column in 0..order {
                    self.matrix.cells.swap(step * order + column, pivot * order + column);
                }
                for matrix in [&mut self.matrix, &mut self.basis] {
                    for row in matrix.cells.chunks_exact_mut(order) {
                        row.swap(step, pivot);
                    }
                }
            }
            subdiagonal = vector[step].clone();
            self.ring.scale_all(&mut vector[step..], &self.ring.try_invert(&subdiagonal)?);
        }
        vector[step] = self.ring.embed_word(1);
        self.basis.cells[step * order..][step..order].clone_from_slice(&vector[step..]);
        Some(subdiagonal)
    }

    /// Clears the first `count` entries of `vector` by adding multiples of as many basis vectors,
    /// and returns the multipliers.
    fn eliminate_with_basis(
        &self,
        vector: &mut [R::Element],
        count: usize,
    ) -> Result<Vec<R::Element>, Cancelled> {
        let mut weights = Vec::with_capacity(count);
        for tile in chunk_range(0..vector.len(), TILE_WIDTH) {
            self.add_rows(vector, &weights, &self.basis, 0, tile.clone())?;
            for row in tile.start..count.min(tile.end) {
                let mut weight = self.ring.negate(&vector[row]);
                self.ring.normalize(&mut weight);
                let cells = &self.basis.get_row(row)[row..tile.end];
                for (sum, cell) in vector[row..tile.end].iter_mut().zip(cells) {
                    self.ring.add_term(sum, &weight, cell);
                }
                weights.push(weight);
            }
        }
        for sum in vector {
            self.ring.normalize(sum);
        }
        Ok(weights)
    }

    /// Computes the next block's polynomial by expanding along its last line, whose negation is
    /// `combination`.
    fn push_polynomial(
        &mut self,
        subdiagonal: &R::Element,
        mut combination: Vec<R::Element>,
    ) -> Result<(), Cancelled> {
        self.ring.scale_all(&mut self.subdiagonal_products, subdiagonal);
        self.subdiagonal_products.push(self.ring.embed_word(1));
        for (weight, product) in combination.iter_mut().zip(&self.subdiagonal_products) {
            *weight = self.ring.multiply(weight, product);
        }
        let degree = combination.len();
        let width = self.polynomials.width;
        let mut next = self.polynomials.get_row(degree - 1).to_vec();
        // Multiply by λ.
        next.rotate_right(1);
        // Row k has degree k, so the rows before a tile's first column add nothing to it.
        for tile in chunk_range(0..width, TILE_WIDTH).take_while(|tile| tile.start < degree) {
            self.add_rows(
                &mut next,
                &combination[tile.start..],
                &self.polynomials,
                tile.start,
                tile,
            )?;
        }
        self.polynomials.cells[degree * width..][..width].clone_from_slice(&next);
        Ok(())
    }
}
