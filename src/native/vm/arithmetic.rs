//! `is/2` and the comparisons, as SWI-Prolog has them within 61 bits.

use std::cmp::Ordering;

use super::bytecode::{Expression, Operation, Sum, operate};
use super::heap::{DEEPEST, Heap};
use super::number::Number;
use super::number::Number::{Real, Whole};
use super::term::{Atoms, Functor, Tagged, TermView};

fn function(name: &str, arguments: &[Number]) -> Option<Number> {
    let whole = |number: f64| (number.abs() < 1e18).then_some(Whole(number as i64));
    let found = match (name, arguments) {
        ("+", &[a]) | ("round" | "integer" | "truncate" | "floor" | "ceiling", &[a @ Whole(_)]) => a,
        ("min" | "max", &[a, b]) => match (a.compare(b)?, a) {
            (Ordering::Equal, Real(_)) => a,
            (Ordering::Equal, Whole(_)) => b,
            (order, _) if order.is_lt() == (name == "min") => a,
            _ => b,
        },
        ("-", &[Whole(a)]) => Whole(a.checked_neg()?),
        ("abs", &[Whole(a)]) => Whole(a.checked_abs()?),
        ("sign", &[Whole(a)]) => Whole(a.signum()),
        ("\\", &[Whole(a)]) => Whole(!a),
        ("/", &[Whole(a), Whole(b)]) if a.checked_rem(b)? != 0 => {
            Real(Whole(a).exactly_real()? / Whole(b).exactly_real()?)
        }
        (_, &[Whole(a), Whole(b)]) => Whole(match name {
            "+" => a.checked_add(b)?,
            "-" => a.checked_sub(b)?,
            "*" => a.checked_mul(b)?,
            "/" | "//" => a.checked_div(b)?,
            "mod" => operate(Operation::Modulo, a, b)?,
            "rem" => a.checked_rem(b)?,
            "div" => a.checked_sub(operate(Operation::Modulo, a, b)?)?.checked_div(b)?,
            "^" | "**" => a.checked_pow(b.try_into().ok()?)?,
            "<<" => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?)?,
            ">>" => a >> u32::try_from(b).ok()?.min(63),
            "/\\" => a & b,
            "\\/" => a | b,
            "xor" => a ^ b,
            _ => return None,
        }),
        (_, &[a]) => match (name, a.exactly_real()?) {
            ("round" | "integer", a) => whole(a.round())?,
            ("truncate", a) => whole(a.trunc())?,
            ("floor", a) => whole(a.floor())?,
            ("ceiling", a) => whole(a.ceil())?,
            ("-", a) => Real(-a),
            ("abs", a) => Real(a.abs()),
            ("float", a) => Real(a),
            ("sqrt", a) => Real(a.sqrt()),
            ("exp", a) => Real(a.exp()),
            ("log", a) => Real(a.ln()),
            _ => return None,
        },
        (_, &[a, b]) => Real(match (name, a.exactly_real()?, b.exactly_real()?) {
            ("+", a, b) => a + b,
            ("-", a, b) => a - b,
            ("*", a, b) => a * b,
            ("/", a, b) => a / b,
            // SWI-Prolog gives a whole 1 for some powers of 0 and of 1.
            ("^" | "**", a, b) if b != 0.0 && a != 1.0 => a.powf(b),
            _ => return None,
        }),
        _ => return None,
    };
    // A subnormal float has the bits of a register.
    (found.real().is_finite() && !found.real().is_subnormal()).then_some(found)
}

impl Heap {
    /// `None` halts the run.
    #[inline(always)]
    pub fn evaluate(&mut self, atoms: &Atoms, expression: &Expression, frame: usize) -> Option<Tagged> {
        match self.sum(&expression.quick, frame).and_then(Tagged::checked) {
            None => self.evaluate_whole(atoms, expression, frame).and_then(|number| self.term_of(number)),
            quick => quick,
        }
    }

    /// `None` halts the run.
    #[inline(always)]
    pub fn order(&mut self, atoms: &Atoms, [a, b]: &[Expression; 2], frame: usize) -> Option<Ordering> {
        match (self.operand(&a.quick, frame), self.operand(&b.quick, frame)) {
            (Some(a), Some(b)) => Some(a.cmp(&b)),
            _ => {
                let order = self.evaluate_whole(atoms, a, frame)?.compare(self.evaluate_whole(atoms, b, frame)?);
                order.or_else(|| self.stop().then_some(Ordering::Equal))
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn evaluate_whole(&mut self, atoms: &Atoms, expression: &Expression, frame: usize) -> Option<Number> {
        let term = self.build(&expression.whole, frame);
        let number = self.number(atoms, term, DEEPEST);
        _ = number.is_none() && self.halt.is_none() && self.stop();
        number
    }

    #[inline(always)]
    fn sum(&self, sum: &Sum, frame: usize) -> Option<i64> {
        match sum {
            Sum::Of(operation, operands) => {
                operate(*operation, self.operand(&operands[0], frame)?, self.operand(&operands[1], frame)?)
            }
            Sum::Other => None,
            _ => self.operand(sum, frame),
        }
    }

    #[inline(always)]
    fn operand(&self, sum: &Sum, frame: usize) -> Option<i64> {
        match sum {
            Sum::Number(number) => Some(*number),
            Sum::Slot(slot) => self.at(frame + slot).as_integer(),
            _ => self.nested(sum, frame),
        }
    }

    #[inline(never)]
    fn nested(&self, sum: &Sum, frame: usize) -> Option<i64> {
        self.sum(sum, frame)
    }

    pub fn number(&mut self, atoms: &Atoms, term: Tagged, depth: usize) -> Option<Number> {
        match self.known(term)?.view() {
            TermView::Integer(number) => Some(Whole(number)),
            TermView::Float(address) => Some(Real(f64::from_bits(self.words[address].0))),
            TermView::Compound(address) => {
                let (Functor { name, arity }, mut arguments) = (Functor::of(self.words[address]), [Whole(0); 2]);
                for (argument, address) in arguments.get_mut(..arity)?.iter_mut().zip(address + 1..) {
                    *argument = self.number(atoms, self.words[address], depth.checked_sub(1)?)?;
                }
                function(atoms.name(name), &arguments[..arity])
            }
            _ => None,
        }
    }

    fn term_of(&mut self, number: Number) -> Option<Tagged> {
        match number {
            Whole(number) => Tagged::checked(number).or_else(|| self.stop().then_some(Tagged::integer(0))),
            Real(number) => Some(self.float(number)),
        }
    }
}
