//! The operators that SWI-Prolog users expect, and those that a file adds.

use std::collections::HashMap;

const STANDARD: &[(u16, &str, &str)] = &[
    (1200, "xfx", ":- -->"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization meta_predicate multifile table"),
    (1100, "xfy", "; |"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (760, "yfx", "#<==>"),
    (750, "xfy", "#==>"),
    (750, "yfx", "#<=="),
    (740, "yfx", "#\\/"),
    (730, "yfx", "#\\"),
    (720, "yfx", "#/\\"),
    (710, "fy", "#\\"),
    (900, "fy", "\\+"),
    (700, "xfx", "= \\= == \\== =@= \\=@= @< @> @=< @>= =.. is =:= =\\= < > =< >="),
    (700, "xfx", "#= #\\= #< #> #=< #>= in ins"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (450, "xfx", ".."),
    (400, "yfx", "* / // mod rem div rdiv xor << >>"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
];

/// An operator's priority, and the highest priorities that its operands may have.
#[derive(Debug, Clone, Copy)]
pub struct Operator {
    pub priority: u16,
    pub left: u16,
    pub right: u16,
}

#[derive(Debug, Clone, Default)]
pub struct Operators {
    pub prefix: HashMap<String, Operator>,
    pub infix: HashMap<String, Operator>,
    pub postfix: HashMap<String, Operator>,
}

impl Operators {
    pub fn standard() -> Self {
        let mut operators = Self::default();
        for (priority, kind, names) in STANDARD {
            for name in names.split(' ') {
                operators.declare(*priority, kind, name);
            }
        }
        operators
    }

    /// Does what `op/3` does. False if the declaration is not a valid one.
    pub fn declare(&mut self, priority: u16, kind: &str, name: &str) -> bool {
        let table = match kind {
            _ if priority > 1200 => return false,
            "fy" | "fx" => &mut self.prefix,
            "xfx" | "xfy" | "yfx" => &mut self.infix,
            "xf" | "yf" => &mut self.postfix,
            _ => return false,
        };
        if priority == 0 {
            table.remove(name);
        } else {
            let operand = |equal: bool| priority - u16::from(!equal);
            let (left, right) = (operand(kind.starts_with('y')), operand(kind.ends_with('y')));
            table.insert(name.to_owned(), Operator { priority, left, right });
        }
        true
    }
}
