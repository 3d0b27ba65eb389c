//! What tests can make a device do wrong, and what they can count of its work.
//!
//! This is compiled only for tests. Each device has its own, so a test that plants a fault opens a
//! device for itself.

use super::Variant;
use super::kernel::Kernel;
use crate::life::Rule;
use crate::life::rule::Family;
use parking_lot::Mutex;

#[derive(Default)]
pub struct Faults {
    /// How many more submissions are carried out, before one is only said to be.
    honest_submissions: Mutex<Option<u32>>,
    miscompiled: Mutex<Vec<Variant>>,
    compiler: Mutex<()>,
    transfers: Mutex<u64>,
    /// A board of at least so many bytes finds no room, so many times.
    shortage: Mutex<(u128, u32)>,
}

impl Faults {
    /// Has these kernels compiled from now on with a birth on seven neighbours.
    pub fn miscompile(&self, variants: &[Variant]) {
        *self.miscompiled.lock() = variants.to_vec();
    }

    /// Has the next allocation of a board of at least this size fail.
    pub fn run_out_of_memory_at(&self, bytes: u128) {
        *self.shortage.lock() = (bytes, 1);
    }

    pub(super) fn has_room_for(&self, bytes: u128) -> bool {
        let (least, times) = &mut *self.shortage.lock();
        bytes < *least || std::mem::take(times) == 0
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

    /// How often cells have been uploaded or read back.
    pub fn transfers(&self) -> u64 {
        *self.transfers.lock()
    }

    pub(super) fn count_transfer(&self) {
        *self.transfers.lock() += 1;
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
            let wrong = Rule::resolve(&Rule::from(*rule).to_string().replace("/S", "7/S")).unwrap().rule;
            if let Family::Nearest(wrong) = wrong.family() {
                *rule = *wrong;
            }
        }
        kernel
    }
}
