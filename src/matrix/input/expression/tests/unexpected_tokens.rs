//! No part of the input may be silently ignored.

use super::evaluate_text;
use super::reference::Matrix2x2;
use crate::random::SeededRng;

/// Valid inputs. An extra token may be inserted at any space, and at either end.
const VALID_INPUTS: &[&str] = &[
    "[ 1 2 ; 3 5 ]",
    "[ 1 , 2 ; 3 , 5 ] '",
    "[ [ 1 , 2 ] , [ 3 , 5 ] ]",
    "inv( [ 1 2 ; 3 5 ] ) * [ 2 7 ; 4 9 ] ^ 2",
    "A = [ 1 2 ; 3 5 ] ; B = [ 2 7 ; 4 9 ] ; A * B - 2 * B",
    "[ k + 1 , 2 ; 3 , k / 4 ]",
    "np.array( [ [ 1 , 2 ] , [ 3 , 5 ] ] ) .T",
    "np.linalg.inv( np.array( [ [ 1 , 2 ] , [ 3 , 5 ] ] ) )",
    "Matrix( [ [ 1 + I , 2 ] , [ 3 , 1 - I ] ] ) ** 2",
    "matrix( c( 1 , 2 , 3 , 5 ) , nrow = 2 , byrow = TRUE )",
    "t( rbind( c( 1 , 2 ) , c( 3 , 5 ) ) )",
    "Inverse[ { { 1 , 2 } , { 3 , 5 } } ]",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 5 \end{pmatrix}",
    r"\operatorname{adj} \begin{bmatrix} \frac{ 1 }{ 2 } & 2 \\ 3 & 5 \end{bmatrix} ^{ 2 }",
    r"\left( \begin{array}{cc} 1 & 2 \\ 3 & 5 \end{array} \right)",
    "1 2 \n 3 5",
];

#[test]
fn extra_token_is_never_silently_ignored() {
    for valid_input in VALID_INPUTS {
        let before =
            evaluate_text(valid_input).unwrap_or_else(|error| panic!("{valid_input}: {error}"));
        let offsets = valid_input
            .match_indices(' ')
            .map(|(position, _)| position)
            .chain([0, valid_input.len()]);
        for position in offsets {
            for (extra_token, has_meaning) in
                [("z", true), ("11", true), ("?", false), ("§", false), (r"\foo", false)]
            {
                let text = format!(
                    "{} {extra_token} {}",
                    &valid_input[..position],
                    &valid_input[position..]
                );
                let Ok(after) = evaluate_text(&text) else { continue };
                let is_reported = after.notes.contains(extra_token);
                let has_changed_value = has_meaning && after.value != before.value;
                assert!(is_reported || has_changed_value, "{text} gives {after:?}");
            }
        }
    }
}

/// An independent parser for a subset of MATLAB. It returns `None` for anything else.
struct ReferenceParser<'a> {
    tokens: &'a [&'a str],
    a: &'a Matrix2x2,
    b: &'a Matrix2x2,
}

impl ReferenceParser<'_> {
    fn consume_token(&mut self, token: &str) -> bool {
        let is_next = self.tokens.first() == Some(&token);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn parse_sum(&mut self) -> Option<Matrix2x2> {
        let mut value = self.parse_product()?;
        while let Some(sign) = self.parse_sign() {
            value = value.add_matrix(&self.parse_product()?.scale_by(sign));
        }
        Some(value)
    }

    fn parse_sign(&mut self) -> Option<i32> {
        if self.consume_token("+") { Some(1) } else { self.consume_token("-").then_some(-1) }
    }

    fn parse_product(&mut self) -> Option<Matrix2x2> {
        let mut value = self.parse_factor()?;
        while self.consume_token("*")
            || matches!(self.tokens.first(), Some(&("A" | "B" | "(" | "inv(")))
        {
            value = value.multiply_matrix(&self.parse_factor()?);
        }
        Some(value)
    }

    fn parse_factor(&mut self) -> Option<Matrix2x2> {
        if let Some(sign) = self.parse_sign() {
            return Some(self.parse_factor()?.scale_by(sign));
        }
        let mut value = if self.consume_token("A") {
            self.a.clone()
        } else if self.consume_token("B") {
            self.b.clone()
        } else if self.consume_token("inv(") {
            self.parse_parenthesized()?.invert()?
        } else {
            self.consume_token("(").then(|| self.parse_parenthesized())??
        };
        while self.consume_token(".'") {
            value = value.transpose();
        }
        Some(value)
    }

    fn parse_parenthesized(&mut self) -> Option<Matrix2x2> {
        self.parse_sum().filter(|_| self.consume_token(")"))
    }
}

#[test]
fn accepted_extra_token_matches_reference_parser() {
    let extra_tokens = ["A", "B", "+", "-", "*", ".'", "(", ")", "inv("];
    let mut rng = SeededRng::new(23);
    let mut accepted_count = 0;
    for valid_input in
        ["A * B", "inv( A + B ) * A .'", "( A - B ) * ( B * A ) .' - A", "- A * inv( B )"]
    {
        let valid_input: Vec<&str> = valid_input.split(' ').collect();
        for (position, extra_token) in (0..=valid_input.len())
            .flat_map(|position| extra_tokens.map(|extra_token| (position, extra_token)))
        {
            let tokens =
                [&valid_input[..position], &[extra_token], &valid_input[position..]].concat();
            let a = Matrix2x2::generate_random(&mut rng);
            let b = Matrix2x2::generate_random(&mut rng);
            let text = format!(
                "A = [{}]; B = [{}]; {}",
                a.format_entries(),
                b.format_entries(),
                tokens.join(" ")
            );
            let Ok(actual) = evaluate_text(&text) else { continue };
            let mut reference_parser = ReferenceParser { tokens: &tokens, a: &a, b: &b };
            let value = reference_parser.parse_sum().filter(|_| reference_parser.tokens.is_empty());
            assert_eq!(Some(actual.value), value.as_ref().map(Matrix2x2::format_entries), "{text}");
            accepted_count += 1;
        }
    }
    assert!(accepted_count > 100, "only {accepted_count} inputs were accepted");
}
