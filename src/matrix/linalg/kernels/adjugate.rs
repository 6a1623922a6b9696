//! The adjugate of a matrix of residues, singular or not, from the reduced form of [A | I].

use super::dense::DenseMatrix;
use super::lu::LuFactorization;
use super::ring_product::MatrixRing;
use crate::matrix::monitor::{Cancelled, ProgressMonitor};

/// Computes the adjugate of the square `matrix`. Returns `None` if a pivot has no inverse.
pub fn compute_adjugate<R: MatrixRing>(
    matrix: &DenseMatrix<R::Element>,
    ring: &R,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<DenseMatrix<R::Element>>, Cancelled> {
    let order = matrix.height;
    let mut augmented = DenseMatrix::from_row_fn(order, 2 * order, &|index, row| {
        row[..order].clone_from_slice(matrix.get_row(index));
        row[order + index] = ring.embed_word(1);
    });
    let lu = LuFactorization::try_new(&mut augmented.cells, (order, 2 * order), ring, monitor)?;
    let Some(mut echelon) = lu.map(|lu| lu.to_echelon()) else { return Ok(None) };
    let rank = echelon.pivots.partition_point(|&pivot| pivot < order);
    if rank == order {
        ring.scale_all(&mut echelon.free_columns.cells, &echelon.minor);
        return Ok(Some(echelon.free_columns));
    } else if rank + 1 < order {
        return Ok(Some(DenseMatrix::zeros(order, order)));
    }
    // The adjugate is a multiple of u·vᵀ, for the right and left null vectors u and v. They are 1
    // at the free column j of A and at the pivot i in I, so the multiple is the cofactor at (i, j).
    let free_column = (0..rank).find(|&index| echelon.pivots[index] != index).unwrap_or(rank);
    let mut right_vector =
        Vec::from_iter((0..rank).map(|index| ring.negate(&echelon.free_columns.get_row(index)[0])));
    right_vector.insert(free_column, ring.embed_word(1));
    let mut left_vector = echelon.free_columns.get_row(rank)[1..].to_vec();
    left_vector.insert(echelon.pivots[rank] - order, ring.embed_word(1));
    // The minor has column i of I last, where the cofactor has it at j.
    let is_negated = (rank - free_column) % 2 == 1;
    let cofactor = if is_negated { ring.negate(&echelon.minor) } else { echelon.minor };
    ring.scale_all(&mut right_vector, &cofactor);
    Ok(Some(DenseMatrix::from_row_fn(order, order, &|index, row| {
        ring.add_multiple(row, &right_vector[index], &left_vector);
    })))
}
