//! Ranks, reduced forms and the solutions of systems.

use super::*;

fn assert_solves(
    solutions: &Solutions,
    system: &[Vec<Formula>],
    arithmetic: &Arithmetic,
    text: &str,
) {
    let unknown_count = system[0].len() - 1;
    let rows: Rows = system.iter().map(|row| row[..unknown_count].to_vec()).collect();
    let rank = compute_rank_by_minors(&rows, arithmetic);
    assert_eq!(
        solutions.particular().is_some(),
        rank == compute_rank_by_minors(system, arithmetic),
        "{text}"
    );
    let Some(particular) = solutions.particular() else { return };
    let right_sides = Vec::from_iter(system.iter().map(|row| row[unknown_count].clone()));
    assert_eq!(multiply_vector(&rows, particular, arithmetic), right_sides, "{text}");
    assert_eq!(solutions.basis().len(), unknown_count - rank, "{text}");
    assert_eq!(
        compute_rank_by_minors(solutions.basis(), arithmetic),
        unknown_count - rank,
        "{text}"
    );
    for direction in solutions.basis() {
        assert!(
            multiply_vector(&rows, direction, arithmetic).iter().all(Formula::is_zero),
            "{text}"
        );
    }
}

#[test]
fn rank_matches_minors_and_solutions_satisfy_system() {
    let mut rng = SeededRng::new(1);
    for case in 0..210 {
        let height = 1 + rng.next_below(3);
        let width = 2 + rng.next_below(3);
        let text = generate_matrix_text(&mut rng, POOLS[case % 7], height, width);
        let modulus = (case % 14 == 0).then(|| UBig::from([2u8, 3, 7][rng.next_below(3)]));
        let entries = parse_system(&text);
        let matrix = entries.to_formulas(modulus.clone(), &Unmonitored).unwrap();
        let arithmetic = &matrix.context.create_arithmetic(&Unmonitored);
        let operand = create_operand(&entries, modulus);
        let reducer = Reducer(&operand);
        let rank = compute_rank_by_minors(matrix.rows(), arithmetic);
        assert_eq!(*reducer.compute_rank().unwrap().general(), rank, "{text}");
        assert_solves(reducer.solve_system().unwrap().general(), matrix.rows(), arithmetic, &text);
        let basis =
            reducer.compute_null_space().unwrap().try_map(|basis| Ok(basis.into_rows())).unwrap();
        assert_eq!(basis.general().len(), width - rank, "{text}");
        let rref = reducer.compute_rref().unwrap();
        for rows in [matrix.rows(), rref.general().rows()] {
            assert!(
                basis
                    .general()
                    .iter()
                    .flat_map(|vector| multiply_vector(rows, vector, arithmetic))
                    .all(|entry| entry.is_zero())
            );
        }
    }
}

#[test]
fn cases_cover_every_symbol_value() {
    let mut rng = SeededRng::new(2);
    let symbol = Symbol::from_name("k").unwrap();
    let arithmetic = &Arithmetic::new(None, &Unmonitored);
    let mut special_value_count = 0;
    for case in 0..120 {
        let height = 2 + rng.next_below(2);
        let width = 2 + rng.next_below(3);
        let text = generate_matrix_text(&mut rng, POOLS[[2, 2, 6][case % 3]], height, width);
        let entries = parse_system(&text);
        let rows = entries.values.to_rows(arithmetic).unwrap();
        let rref = Reducer(&create_operand(&entries, None)).compute_rref().unwrap();
        let solutions = Reducer(&create_operand(&entries, None)).solve_system().unwrap();
        let (Some(special), Some(special_solutions)) = (rref.special(), solutions.special()) else {
            continue;
        };
        for value in (-2..=2).map(Formula::from_rational) {
            let Ok(numbers) = arithmetic.substitute_symbol(&rows, symbol, &value) else { continue };
            let general = arithmetic.substitute_symbol(rref.general().rows(), symbol, &value).ok();
            let expected_rows = echelon::row_reduce(
                &MatrixData::from_rows(numbers.clone()),
                EchelonRequest::Entries,
                arithmetic,
            )
            .unwrap()
            .into_matrix()
            .into_rows();
            match special.iter().find(|case| case.value().as_formula() == Some(&value)) {
                Some(case) => {
                    assert!(
                        case.answer().rows() == expected_rows && general != Some(expected_rows),
                        "{text} at {value}"
                    );
                    special_value_count += 1;
                }
                None => assert_eq!(general, Some(expected_rows), "{text} at {value}"),
            }
            let case =
                special_solutions.iter().find(|case| case.value().as_formula() == Some(&value));
            match case {
                Some(case) => assert_solves(case.answer(), &numbers, arithmetic, &text),
                None if solutions.general().particular().is_none() => {
                    assert_solves(solutions.general(), &numbers, arithmetic, &text)
                }
                None => {}
            }
        }
    }
    assert!(special_value_count > 50, "{special_value_count}");
}

#[test]
fn special_values_may_be_complex_or_inexact() {
    let special = |text: &str| {
        let rank = text.parse::<AnyMatrix>().unwrap().rank().unwrap();
        Vec::from_iter(
            rank.special()
                .unwrap()
                .iter()
                .map(|case| format!("{}: {}", case.value(), case.answer())),
        )
    };
    assert_eq!(special("[k 1; -1 k]"), ["-i: 1", "i: 1"]);
    assert_eq!(special("[k sqrt(2); 1 k]"), ["-sqrt(sqrt(2)): 1", "sqrt(sqrt(2)): 1"]);
    assert_eq!(special("[k^2 2; 1 k]")[0], "1.25992105: 1");
    // The minor is (k³ − 2)(k³ − 3), and the rank falls only at the roots of the first factor.
    assert_eq!(special("[(k^3 - 2)*(k^3 - 3), (k^3 - 2)*k^4]").len(), 3);
    assert_eq!(special("[1/k 1; 1 k^2]"), ["1: 1"]);
    assert!("[sin(t) 1]".parse::<AnyMatrix>().unwrap().rank().unwrap().special().is_none());
}

#[test]
fn textbook_equations_parse() {
    let solve_text = |text: &str| text.parse::<LinearSystem>().and_then(|system| system.solve());
    for text in [
        "x + y = 3; x - y = 1",
        "y = 3 - x, 2(x - 1) = x + y - 1",
        "x + y = 3 and x/2 = y.",
        "Solve:\r\n(1) x + y = 3\r\n\r\n(2) x − y = 1  # the second\r\n",
        "{x + y == 3, x - y == 1}",
        r"\begin{cases} x + y &= 3 \\ \frac{1}{2}x - y &= 0 \end{cases}",
        r"\left\{\begin{array}{rcrcl} x &+& y &=& 3\\[2pt] x &-& y &=& 1\end{array}\right.",
    ] {
        assert_eq!(solve_text(text).unwrap().general().to_string(), "x = 2, y = 1", "{text}");
    }
    for (text, expected) in [
        ("x + w = 1; y = 2", "x = 1 - t, y = 2, w = t"),
        ("x10 + x2 = 1", "x2 = 1 - t, x10 = t"),
        ("s + t = 1", "s = 1 - r, t = r"),
        ("kx = a", "x = a/k"),
        ("a + b = 3; a = 2b", "a = 2, b = 1"),
        ("3a+2d-5b=0; a=1; b=1", "a = 1, b = 1, d = 1"),
        ("R*I1 = V for I1", "I1 = V/R"),
        ("1 2 | 5\n3 4 | 6", "x1 = -4, x2 = 9/2"),
        ("[ 1  2  │  5 ]\n[ 3  4  │  6 ]", "x1 = -4, x2 = 9/2"),
        (
            r"\begin{bmatrix} 1 & 2 & \mid & 5 \\ 3 & 4 & \mid & 6 \end{bmatrix}",
            "x1 = -4, x2 = 9/2",
        ),
        ("sep=;\n1;2;5\n3;4;6", "x1 = -4, x2 = 9/2"),
        (
            r"\left[\begin{array}{cc|c} 1 & 2 & 5 \\ 3 & 4 & 6 \end{array}\right]",
            "x1 = -4, x2 = 9/2",
        ),
        ("[x1 | 1]", "y1 = 1/x1"),
    ] {
        assert_eq!(solve_text(text).unwrap().general().to_string(), expected, "{text}");
    }
    for (text, expected) in [
        ("xy = 1", "not linear in x and y"),
        ("1/x = 1", "not linear in x"),
        ("x = 1; y", "not an equation"),
        ("x = 1,5", "not an equation"),
        ("x = 1; y <= 2", "inequality"),
        ("x + y = 3 x - y = 1", "may end one equation"),
        ("x = 3 (2)", "label or a value"),
        ("a+2e-1=0; e=2", "power of ten"),
        ("[1 | 2 3]", "2 columns follow the bar"),
        ("1 | 2 3", "2 columns follow the bar"),
        ("1 200 | 3\n4 500 | 6", "two entries or more"),
        ("[1; 2]", "a column for each unknown"),
    ] {
        let error = solve_text(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn reduction_at_roots_splits_factors_with_different_ranks() {
    let arithmetic = &Arithmetic::new(None, &Unmonitored);
    let rows = parse_system("[k^3 - 2, 0, 1; 0, 1, k]").values.into_rows();
    let reduce = |polynomial: &str| {
        let unknown = Symbol::from_name("k").unwrap();
        extension::row_reduce_at_roots(&rows, &polynomial.parse().unwrap(), unknown, arithmetic)
            .unwrap()
    };
    let extension::RootsResult::Split(factors) = reduce("(k^3 - 2)(2k^2 + 6)") else {
        panic!("the factors were not split")
    };
    assert_eq!(factors.map(|factor| factor.to_string()), ["k^2 + 3", "k^3 - 2"]);
    let extension::RootsResult::Uniform(echelon) = reduce("k^2 + 3") else {
        panic!("an irreducible factor was split")
    };
    // The inverse of k³ − 2 = −3k − 2 is (3k − 2)/31.
    let expected = parse_system("[1, 0, (3k - 2)/31; 0, 1, k]").values.into_rows();
    assert_eq!(echelon.into_matrix().into_rows(), expected);
}

#[test]
fn rank_at_irrational_root_follows_its_multiplicity() {
    for (text, expected) in [
        ("[k^3-2, 1; 0, 1]", 1),
        ("[k^3-2, 0; 0, k^3-2]", 0),
        ("[k^3-2, 1; 0, k^3-2]", 1),
        ("[k^3-2, 2*k^3-4]", 0),
    ] {
        let rank = text.parse::<AnyMatrix>().unwrap().rank().unwrap();
        let ranks = Vec::from_iter(rank.special().unwrap().iter().map(|case| *case.answer()));
        assert_eq!(ranks, [expected; 3], "{text}");
    }
}
