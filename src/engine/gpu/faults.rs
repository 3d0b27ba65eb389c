//! What tests can make a device do wrong.

use super::kernel::{Kernel, Variant};
use crate::life::parse_rule;
use parking_lot::Mutex;

#[derive(Default)]
pub struct Faults {
    /// How many more submissions are carried out, before one is only said to be.
    honest_submissions: Mutex<Option<u32>>,
    miscompiled: Mutex<Vec<Variant>>,
    compiler: Mutex<()>,
}

impl Faults {
    /// Has these kernels compiled from now on with a birth on seven neighbours.
    pub fn miscompile(&self, variants: &[Variant]) {
        *self.miscompiled.lock() = variants.to_vec();
    }

    /// No kernel is compiled until the result is dropped.
    pub fn stall_compiler(&self) -> impl Sized {
        self.compiler.lock()
    }

    /// Has one submission after this many do nothing, and yet be reported as done.
    pub fn fail_silently_after(&self, submissions: u32) {
        *self.honest_submissions.lock() = Some(submissions);
    }

    pub fn is_yet_to_fail(&self) -> bool {
        self.honest_submissions.lock().is_some()
    }

    /// Counts a submission, and returns whether it is to be carried out.
    pub(super) fn is_honest_now(&self) -> bool {
        let mut honest = self.honest_submissions.lock();
        let left = honest.take();
        *honest = left.and_then(|left| left.checked_sub(1));
        left != Some(0)
    }

    /// What the compiler makes of a kernel, once it is free.
    pub(super) fn compiled(&self, mut kernel: Kernel) -> Kernel {
        drop(self.compiler.lock());
        if let Kernel::Step { variant, rule, .. } = &mut kernel
            && self.miscompiled.lock().contains(variant)
        {
            *rule = parse_rule(&rule.to_string().replace("/S", "7/S")).unwrap().0;
        }
        kernel
    }
}
