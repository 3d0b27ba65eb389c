//! What the engines have to tell the user, apart from errors.
//!
//! A notice is of something that went wrong and was worked around. `Hardware` keeps them until they are
//! taken, since they may arise on a thread that nobody waits for.

use crate::life::Rule;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineNotice {
    #[error("this driver fails the self-check of the {kernel} kernel under {rule}, so that is not used")]
    KernelRejected { kernel: &'static str, rule: Rule },
}
