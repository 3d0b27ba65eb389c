//! The populations that have been counted on the way to the present generation.

const MOST_POINTS: usize = 8192;
/// Two counts are joined by a line only if they are within one part in so many of the whole plot.
const NEAR: u128 = 50;
/// Counts within one part in so many of the plot, both ways, are one point of it.
const SAME: u64 = 2000;

/// Generations in ascending order, each with its population.
#[derive(Clone, Debug, Default)]
pub struct Populations(pub Vec<(u128, u64)>);

impl Populations {
    /// Whatever came later belongs to a history that has been left.
    pub fn add(&mut self, generation: u128, population: u64) {
        self.0.truncate(self.0.partition_point(|&(earlier, _)| earlier < generation));
        if self.0.len() == MOST_POINTS {
            self.0 = self.0.iter().copied().step_by(2).collect();
        }
        self.0.push((generation, population));
    }

    /// The counts, in stretches that a line can join without seeming to know what lies between them.
    /// None has the same point twice in a row, for which egui draws a solid triangle.
    pub fn stretches(&self) -> impl Iterator<Item = Vec<(u128, u64)>> {
        let span = self.0.first().zip(self.0.last()).map_or(0, |(first, last)| last.0 - first.0);
        let most = self.0.iter().map(|count| count.1).max().unwrap_or(0);
        self.0.chunk_by(move |earlier, later| later.0 - earlier.0 <= (span / NEAR).max(1)).map(
            move |counts| {
                let mut points = counts.to_vec();
                points.dedup_by(|later, kept| {
                    later.0 - kept.0 <= span / u128::from(SAME) && later.1.abs_diff(kept.1) <= most / SAME
                });
                points
            },
        )
    }

    pub fn csv(&self) -> String {
        let rows = self.0.iter().map(|(generation, population)| format!("{generation},{population}\n"));
        format!("generation,population\n{}", rows.collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_crosses_a_jump() {
        let lengths = |generations: Vec<u128>| {
            let populations =
                Populations(generations.into_iter().map(|generation| (generation, 5)).collect());
            populations.stretches().map(|points| points.len()).collect::<Vec<_>>()
        };
        assert_eq!(lengths(vec![0, 1, 2, 32, 33]), [3, 2]);
        assert_eq!(lengths((0..300).step_by(3).chain([1000]).collect()), [100, 1]);
        assert_eq!(lengths(vec![0, 10u128.pow(18)]), [1, 1]);
    }

    #[test]
    fn counts_at_one_spot_of_the_plot_are_one_point() {
        let slow = [(0, 900), (3, 40), (6, 40), (9, 40)];
        let fast = (1..=100).map(|step| (step * 10u128.pow(12), 40));
        let populations = Populations(slow.into_iter().chain(fast.clone()).collect());
        let wanted: Vec<_> = [(0, 900), (3, 40)].into_iter().chain(fast).collect();
        assert_eq!(populations.stretches().collect::<Vec<_>>(), [wanted]);
    }

    #[test]
    fn going_back_drops_what_came_later_and_a_long_run_is_thinned() {
        let mut populations = Populations::default();
        [(0, 5), (4, 6), (9, 7), (4, 8)]
            .into_iter()
            .for_each(|(generation, count)| populations.add(generation, count));
        assert_eq!(populations.csv(), "generation,population\n0,5\n4,8\n");
        (5..50_000).for_each(|generation| populations.add(generation, 1));
        assert!(
            populations.0.len() <= MOST_POINTS
                && populations.0[0] == (0, 5)
                && populations.0.ends_with(&[(49_999, 1)])
        );
    }
}
