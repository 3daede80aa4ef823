//! Compiled expressions against the same ones worked out directly.

use fastrand::Rng;
use riposte::tree::Binary::*;
use riposte::tree::Expr;

use crate::puppet::Puppet;

/// An expression over the puppet's two vars, and its value.
fn random(rng: &mut Rng, depth: u32, vars: [f64; 2]) -> (Expr, f64) {
    if depth == 0 || rng.u8(..5) == 0 {
        let (var, number) = (rng.u32(..2), f64::from(rng.i8(-2..3)));
        return if rng.bool() { (Expr::sense(var), vars[var as usize]) } else { (number.into(), number) };
    }
    let [(left, a), (right, b)] = [(); 2].map(|()| random(rng, depth - 1, vars));
    let (and, or) = ((And, (a != 0.0 && b != 0.0).into()), (Or, (a != 0.0 || b != 0.0).into()));
    let choices = [
        (Add, a + b),
        (Subtract, a - b),
        (Distance, (a - b).abs()),
        (Multiply, a * b),
        (Divide, if b == 0.0 { 0.0 } else { a / b }),
        (Remainder, if b == 0.0 { 0.0 } else { a.rem_euclid(b) }),
        (Min, a.min(b)),
        (Max, a.max(b)),
        (Less, (a < b).into()),
        (LessOrEqual, (a <= b).into()),
        (Greater, (a > b).into()),
        (GreaterOrEqual, (a >= b).into()),
        (Equal, (a == b).into()),
        (NotEqual, (a != b).into()),
    ];
    let (op, value) = if rng.u8(..3) == 0 { [and, or][rng.usize(..2)] } else { choices[rng.usize(..choices.len())] };
    (left.with(op, right), value)
}

#[test]
fn any_expression_has_the_value_that_its_operations_give() {
    let (mut rng, mut puppet) = (Rng::with_seed(0), Puppet::new(0));
    for _ in 0..20_000 {
        puppet.vars = [(); 2].map(|()| f64::from(rng.i8(-3..4)) / 2.0);
        let (expr, value) = random(&mut rng, 4, puppet.vars);
        assert_eq!(expr.eval(&mut puppet), value, "{expr:?} with {:?}", puppet.vars);
    }
}
