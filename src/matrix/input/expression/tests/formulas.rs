use crate::matrix::ring::formula::{Formula, OutputFormat};

const PARSE_CASES: &[(&str, &str)] = &[
    ("2k", "2*k"),
    ("1.5D2*k", "150*k"),
    ("k^-1", "1/k"),
    ("1/(s*C) + R", "(s*C*R + 1)/(s*C)"),
    ("(k^2-1)/(2k+2)", "k/2 - 1/2"),
    ("e^x * exp(2x)", "exp(3*x)"),
    ("exp(x)/exp(3x)", "exp(-2*x)"),
    ("sin(3t)^2 + cos(3t)^2", "1"),
    ("sin(2t) - 2sin(t)cos(t)", "0"),
    ("ba", "a*b"),
    ("-2^2", "-4"),
    ("2^3^2", "512"),
    ("2**-2", "1/4"),
    ("k²", "k^2"),
    ("2 − λ", "2 - λ"),
    ("2lambda", "2*λ"),
    ("(a+b)(a-b)", "a^2 - b^2"),
    ("k(k+1)/2", "k^2/2 + k/2"),
    ("1/2*x", "x/2"),
    ("½x", "x/2"),
    ("0.5x^2y", "x^2*y/2"),
    ("a11a22", "a11*a22"),
    ("x₁ + x_1 + x_{1}", "3*x_1"),
    ("a_{1,2} a_n", "a_n*a_1_2"),
    ("2e3 + 2e - k", "2*e - k + 2000"),
    ("√8", "2*sqrt(2)"),
    ("sqrt(6)sqrt(10)", "2*sqrt(15)"),
    ("sqrt(0.5)", "sqrt(2)/2"),
    ("8^(1/2)", "2*sqrt(2)"),
    ("1/(1+√2)", "sqrt(2) - 1"),
    ("1/(√2+√3+√6)*(√2+√3+√6)", "1"),
    ("3/2+sqrt(-6)", "3/2 + sqrt(6)*i"),
    ("(1+2j)/(1-2i)", "-3/5 + 4*i/5"),
    ("j + i1", "i1 + j"),
    ("i^(10^30)", "1"),
    ("rcos(theta)", "r*cos(θ)"),
    ("sin t cos t", "cos(t)*sin(t)"),
    ("sin(-t)^3", "cos(t)^2*sin(t) - sin(t)"),
    ("Cos[t]^2 + np.sin(t)**2", "1"),
    (r"\sin^2\theta + \cos^{2}{\left(\theta \right)}", "1"),
    (r"\frac{k+1}{2} \cdot \sqrt3", "sqrt(3)*k/2 + sqrt(3)/2"),
    (r"\frac12 \lambda_0", "λ_0/2"),
    (r"-\rho\,\sin\varphi", "-ρ*sin(φ)"),
    ("sqrt(99999999999999*49)", "21*sqrt(11111111111111)"),
];

#[test]
fn all_notations_parse() {
    for &(text, expected) in PARSE_CASES {
        assert_eq!(
            text.parse::<Formula>().map(|parsed| parsed.to_string()),
            Ok(expected.into()),
            "{text}"
        );
    }
}

#[test]
fn formatted_formulas_round_trip() {
    for &(text, _) in PARSE_CASES {
        let formula: Formula = text.parse().unwrap();
        for format in
            [OutputFormat::PLAIN, OutputFormat::ASCII, OutputFormat::SCREEN, OutputFormat::LATEX]
        {
            for has_decimals in [false, true] {
                let rendering = formula.format_with(format.with_decimals(has_decimals));
                // With a subscript, `a11` parses back as `a_11`.
                let parsed =
                    rendering.parse::<Formula>().map(|parsed| parsed.to_string().replace('_', ""));
                assert_eq!(parsed, Ok(formula.to_string().replace('_', "")), "{rendering}");
            }
        }
    }
}

#[test]
fn screen_format_uses_textbook_notation() {
    for (text, expected) in [
        ("(2-λ)^2-1", "λ² − 4λ + 3"),
        ("-a11*sqrt(2)/3", "−√2·a₁₁/3"),
        ("2r cos(t)^2", "2r·cos²(t)"),
        ("-3/2", "-3/2"),
    ] {
        assert_eq!(text.parse::<Formula>().unwrap().format_with(OutputFormat::SCREEN), expected);
    }
    let mixed: Formula = "k/8 + 1/3".parse().unwrap();
    assert_eq!(mixed.format_with(OutputFormat::SCREEN.with_decimals(true)), "0.125k + 1/3");
}

#[test]
fn parse_errors_name_their_cause() {
    for (text, expected) in [
        ("1/2x", "two readings"),
        ("√2x", "two readings"),
        ("sin t^2", "two readings"),
        ("asin(t)", "two readings"),
        (r"2\frac{1}{2}", "two readings"),
        ("2e-3f", "two readings"),
        ("1/(k-k)", "divides by zero"),
        ("tan(x)", "unknown function \"tan\""),
        ("2sinh x", "unknown function \"sinh\""),
        ("abs(x)", "unknown function \"abs\""),
        ("f(x)", "unknown function \"f\""),
        (r"\log 2", "unknown function \"\\log\""),
        ("cos(pi)", "other than a sum of terms"),
        ("sqrt(k)", "root of a symbol"),
        ("sqrt(1+√2)", "under a root"),
        ("sqrt(1000003*1000033^2)", "over 15 digits"),
        ("NaN", "missing or infinite"),
        ("2*inf", "missing or infinite"),
        ("None", "missing or infinite"),
        ("2 3", "is missing before a number"),
        ("(k", "a closing ) is missing"),
        ("k)", "never opened"),
        ("k+", "a number or a symbol is missing"),
        ("5!", "\"!\" has no meaning"),
        ("(a+b+c)^9999", "limit of degree 1,000"),
        ("(a+b+c+d+e+f)^30", "limit of 5,000 terms"),
        ("9^9^9", "limit of 100,000 digits"),
        (&"(".repeat(99), "50 levels of nesting"),
        (&"√".repeat(99), "50 levels of nesting"),
        (&"2^".repeat(99), "50 levels of nesting"),
    ] {
        let message = text.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
