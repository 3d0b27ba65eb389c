//! What becomes of the states of a board's cells when its rule changes.
//!
//! Mostly they stay, and those that the new rule lacks are emptied. But a state means something to a marked rule, so
//! on the way to or from one the cells keep that meaning: what was alive stays alive. A rule file with states of its own may be the
//! stand-in for a marked rule, so between those two the numbers stay.

use super::{MOST_PLANES, Marks, Rule};

/// The new state for each old one. Empty space stays empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restating {
    states: Vec<u8>,
}

impl Restating {
    pub fn between(old: &Rule, new: &Rule) -> Self {
        let kept = |state: u8| if u16::from(state) < new.states() { state } else { 0 };
        let has_own_states = |rule: &Rule| rule.file().is_some() && rule.states() > 2;
        Self::of(old.states().max(new.states()), |state| match (old.marks(), new.marks()) {
            _ if u16::from(state) >= old.states() => state,
            _ if has_own_states(old) || has_own_states(new) => kept(state),
            (old, new) if old.is_some() && old == new => state,
            (Some(Marks::History), Some(Marks::Super)) => state,
            (Some(Marks::Super), Some(Marks::History)) => match state {
                ..=6 => state,
                7 | 8 => state - 4,
                10 | 12 => 2,
                _ => state % 2,
            },
            (Some(Marks::History | Marks::Super), _) => state % 2,

            (Some(Marks::Investigator), _) | (_, Some(_)) => (state == 1).into(),
            (None, None) => kept(state),
        })
    }

    /// For cells of no known rule.
    pub fn down_to(states: u16) -> Self {
        Self::of(256, |state| if u16::from(state) < states { state } else { 0 })
    }

    /// For cells of a History or Super rule that is not known.
    pub fn odd_states() -> Self {
        Self::of(256, |state| state % 2)
    }

    /// Empties the trails of a rule that has any, and leaves its marks and walls.
    pub fn without_trails(rule: &Rule) -> Option<Self> {
        rule.marks().filter(|&marks| marks != Marks::Investigator)?;
        Some(Self::of(rule.states(), |state| if matches!(state, 2 | 10 | 12) { 0 } else { state }))
    }

    fn of(states: u16, new_state: impl Fn(u8) -> u8) -> Self {
        Self { states: (0..states).map(|state| new_state(state as u8)).collect() }
    }

    /// Any state from this one on is emptied.
    pub fn states(&self) -> u16 {
        self.states.len() as u16
    }

    /// Of the states that it knows.
    pub fn changes_nothing(&self) -> bool {
        self.states.iter().enumerate().all(|(old, &new)| old == usize::from(new))
    }

    /// Applies it to the same word of each bit plane. No state gets higher, and state 1 stays.
    pub fn apply(&self, planes: &mut [u32; MOST_PLANES]) {
        let before = *planes;
        let mut left = before[0];
        while left != 0 {
            let bit = left.trailing_zeros();
            let in_plane = |word: &u32| word >> bit & 1;
            let alike =
                before.iter().fold(left, |alike, word| alike & !(word ^ in_plane(word).wrapping_neg()));
            let state = 1 + before[1..].iter().rev().fold(0, |age, word| 2 * age + in_plane(word) as usize);
            let bits = (2 * u32::from(self.states.get(state).copied().unwrap_or(0))).saturating_sub(1);
            for (plane, word) in planes.iter_mut().enumerate() {
                *word = *word & !alike | alike & (bits >> plane & 1).wrapping_neg();
            }
            left &= !alike;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_keeps_its_meaning_or_its_number_under_another_rule() {
        for (old, new, wanted) in [
            ("LifeHistory", "Life", [1, 0, 1, 0]),
            ("LifeHistory", "WireWorld", [1, 2, 3, 0]),
            ("LifeSuper", "JvN29", [1, 2, 3, 4]),
            ("JvN29", "LifeHistory", [1, 2, 3, 4]),
            ("/8/9", "LifeHistory", [1, 0, 0, 0]),
        ] {
            let [from, to] = [old, new].map(|text| Rule::resolve(text).unwrap().rule);
            assert_eq!(Restating::between(&from, &to).states[1..5], wanted, "{old} to {new}");
        }
    }
}
