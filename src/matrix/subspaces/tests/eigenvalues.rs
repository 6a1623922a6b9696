//! Eigenvalues and eigenvectors.

use super::*;
use num_complex::Complex64;

#[test]
fn exact_eigenvectors_are_valid_and_integral() {
    let mut rng = SeededRng::new(3);
    let mut checked_count = 0;
    for case in 0..280 {
        let order = 2 + case / 7 % 2;
        let text = generate_matrix_text(&mut rng, POOLS[case % 7], order, order);
        let modulus = (case % 14 == 0).then(|| UBig::from(5u8));
        let matrix = parse_system(&text).to_formulas(modulus.clone(), &Unmonitored).unwrap();
        let arithmetic = &matrix.context.create_arithmetic(&Unmonitored);
        let eigen =
            Eigen::from_matrix(&create_operand(&parse_system(&text), modulus), Precision::Default)
                .unwrap();
        let total_multiplicity: usize = eigen.spaces().iter().map(Eigenspace::multiplicity).sum();
        assert_eq!(total_multiplicity == order, eigen.unsolved().is_empty(), "{text}");
        for space in eigen.spaces().iter().filter(|space| space.value().is_exact()) {
            // With r for the square root: A(p + qr) = (a + br)(p + qr), and r² = d.
            let parts = |value: &Algebraic| {
                (value.base.clone(), value.radical.clone().unwrap_or_default().0)
            };
            let (a, b) = parts(space.value());
            let bd = arithmetic
                .multiply(&b, &space.value().radical.clone().unwrap_or_default().1)
                .unwrap();
            let shifted_rows = arithmetic.subtract_from_diagonal(matrix.rows(), &a).unwrap();
            let scale_vector =
                |vector: &[Formula], factor| {
                    Vec::from_iter(vector.iter().map(|entry| {
                        arithmetic.with_fresh_budget().multiply(entry, factor).unwrap()
                    }))
                };
            for vector in space.vectors() {
                let (p, q): (Vec<_>, Vec<_>) = vector.iter().map(parts).unzip();
                assert!(!p.iter().chain(&q).all(Formula::is_zero), "{text}");
                assert!(
                    !p.iter().any(|entry| entry.has_denominator()
                        || !entry.numerator_polynomial().compute_content().is_int()),
                    "{text}"
                );
                assert_eq!(
                    multiply_vector(&shifted_rows, &p, arithmetic),
                    scale_vector(&q, &bd),
                    "{text}"
                );
                assert_eq!(
                    multiply_vector(&shifted_rows, &q, arithmetic),
                    scale_vector(&p, &b),
                    "{text}"
                );
                checked_count += 1;
            }
            if b.is_zero() {
                assert_eq!(
                    space.vectors().len(),
                    order - compute_rank_by_minors(&shifted_rows, arithmetic),
                    "{text}"
                );
            }
        }
    }
    assert!(checked_count > 350, "{checked_count}");
}

#[test]
fn rounded_eigenvectors_are_accurate_to_last_digit() {
    let to_complex = |formula: &Formula| {
        let [real, imaginary] =
            formula.numerator_polynomial().approximate_parts(64).map(|part| part.to_f64().value());
        Complex64::new(real, imaginary)
    };
    let mut rng = SeededRng::new(4);
    let mut texts = Vec::from_iter((0..30).map(|case| {
        generate_matrix_text(&mut rng, POOLS[[0, 1, 4][case % 3]], 3 + case % 4, 3 + case % 4)
    }));
    // Three cases: two distinct cubics, and one repeated cubic with one or two eigenvectors per
    // root.
    for (corner, last) in [("zeros(3)", "C + eye(3)"), ("eye(3)", "C"), ("zeros(3)", "C")] {
        texts.push(format!("C = [0 1 0; 0 0 1; 1 1 0]; [C, {corner}; zeros(3), {last}]"));
    }
    let mut counts = Vec::new();
    for text in texts {
        let rows = parse_system(&text).to_formulas(None, &Unmonitored).unwrap().rows().to_vec();
        let eigen = text.parse::<AnyMatrix>().unwrap().eigen().unwrap();
        assert_eq!(eigen.spaces().iter().map(Eigenspace::multiplicity).sum::<usize>(), rows.len());
        for space in eigen.spaces().iter().filter(|space| !space.value().is_exact()) {
            for vector in space.vectors() {
                let vector = Vec::from_iter(vector.iter().map(|entry| to_complex(&entry.base)));
                assert!(vector.contains(&Complex64::ONE));
                for (row, entry) in rows.iter().zip(&vector) {
                    let product: Complex64 =
                        row.iter().zip(&vector).map(|(lhs, rhs)| to_complex(lhs) * rhs).sum();
                    assert!(
                        (product - to_complex(&space.value().base) * entry).norm() < 2e-8,
                        "{text}"
                    );
                }
            }
        }
        counts.push(Vec::from_iter(
            eigen.spaces().iter().map(|space| (space.multiplicity(), space.vectors().len())),
        ));
    }
    assert_eq!(counts[30..], [vec![(1, 1); 6], vec![(2, 1); 3], vec![(2, 2); 3]]);
}

#[test]
fn symbolic_eigenvalues_report_conditions_and_unsolved_factors() {
    let eigen = |text: &str| text.parse::<AnyMatrix>().unwrap().eigen().unwrap();
    let values = |eigen: &Eigen| {
        Vec::from_iter(eigen.spaces().iter().map(|space| space.value().to_string()))
    };
    assert_eq!(
        values(&eigen("[cos(t) -sin(t); sin(t) cos(t)]")),
        ["cos(t) - i*sin(t)", "cos(t) + i*sin(t)"]
    );
    assert_eq!(values(&eigen("[k^2 1 1; 0 k^3 1; 0 0 1/k]")), ["1/k", "k^2", "k^3"]);
    assert_eq!(eigen("[a 1; 0 b]").nonzero(), ["a - b".parse().unwrap()]);
    let shear = eigen("[1 k; 0 1]");
    assert_eq!(
        (shear.is_diagonalisable(), shear.nonzero()),
        (Some(false), &["k".parse().unwrap()][..])
    );
    let cubic = eigen("[0 1 0; 0 0 1; k 1 0]");
    assert_eq!((cubic.is_diagonalisable(), cubic.unsolved().len()), (None, 1));
}

/// Half of this matrix's eigenvectors have two largest entries of opposite signs.
#[test]
fn eigenvectors_do_not_depend_on_thread_count() {
    let entry = |row: usize, column: usize| ["2", "-1", "0"][row.abs_diff(column).min(2)];
    let rows =
        (0..22).map(|row| Vec::from_iter((0..22).map(|column| entry(row, column))).join(","));
    let matrix: AnyMatrix = Vec::from_iter(rows).join("\n").parse().unwrap();
    let results = [1, 2, 5].map(|thread_count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| matrix.eigen().unwrap().diagonalisation().unwrap())
    });
    assert!(results.iter().all(|result| *result == results[0]));
    let [vectors, _] = &results[0];
    for column in 0..22 {
        let mut entries = vectors.iter().map(|row| row[column].to_string());
        assert_eq!(entries.rfind(|entry| entry == "1" || entry == "-1").unwrap(), "1");
    }
}

#[test]
fn eigenvalues_modulo_large_prime_are_found() {
    // The eigenvalues are 5 and the square roots of 2, which is a square modulo 2⁶¹ − 1.
    let matrix = "[5 1 1; 0 0 2; 0 1 0]".parse::<AnyMatrix>().unwrap();
    let eigen = matrix.modulo((1 << 61) - 1).unwrap().eigen().unwrap();
    let values = Vec::from_iter(eigen.spaces().iter().map(|space| space.value().to_string()));
    assert_eq!(values, [5, 1 << 31, (1 << 61) - 1 - (1u64 << 31)].map(|value| value.to_string()));
    assert_eq!(eigen.is_diagonalisable(), Some(true));
}

#[test]
fn eigen_limit_follows_number_of_irrational_eigenvalues() {
    let check_limits = |text: &str| {
        let input = parse_for_library(text, Shape::Square, &mut Scope::default()).unwrap();
        let operand = create_operand(&input, None);
        let unknown = operand.context.choose_eigenvalue_symbol();
        eigen_limits::check_eigen_limits(&input.values, unknown, &operand.create_arithmetic())
    };
    let text = generate_matrix_text(&mut SeededRng::new(1), &["1e99", "7", "-3e50"], 110, 110);
    assert_eq!(check_limits(&text).unwrap_err().kind(), MatrixErrorKind::TooLarge);
    check_limits("1e99 * ones(110)").unwrap();
}
