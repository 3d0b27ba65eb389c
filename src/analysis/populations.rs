//! The populations that have been counted on the way to the present generation.
//!
//! The series is bounded: when it is full, every other count is dropped.

use dashu_int::UBig;

const MOST_POINTS: usize = 8192;
/// Two counts are joined by a line only if they are within one part in so many of the whole plot.
const NEAR: f64 = 50.0;
/// Counts within one part in so many of the plot, both ways, are one point of it.
const SAME: f64 = 2000.0;

/// The plot computes in floats, which overflow not far above this. Larger counts are left out of it.
const LARGEST_PLOTTED: f64 = 1e300;

/// Generations in ascending order, each with its population.
#[derive(Clone, Debug, Default)]
pub struct Populations(pub Vec<(UBig, UBig)>);

impl Populations {
    /// Whatever came later belongs to a history that has been left.
    pub fn add(&mut self, generation: UBig, population: UBig) {
        self.0.truncate(self.0.partition_point(|(earlier, _)| *earlier < generation));
        if self.0.len() == MOST_POINTS {
            self.0 = self.0.iter().step_by(2).cloned().collect();
        }
        self.0.push((generation, population));
    }

    /// The counts as points of a plot, in stretches that a line can join without seeming to know what lies between them.
    /// None has the same point twice in a row, for which egui draws a solid triangle.
    pub fn stretches(&self) -> Vec<Vec<[f64; 2]>> {
        let point = |(generation, population): &(UBig, UBig)| {
            [generation, population].map(|count| count.to_f64().value())
        };
        let points: Vec<[f64; 2]> =
            self.0.iter().map(point).filter(|point| point[0].max(point[1]) < LARGEST_PLOTTED).collect();
        let span = points.first().zip(points.last()).map_or(0.0, |(first, last)| last[0] - first[0]);
        let most = points.iter().map(|point| point[1]).fold(0.0, f64::max);
        let thinned = |stretch: &[[f64; 2]]| {
            let mut points = stretch.to_vec();
            points.dedup_by(|later, kept| {
                later[0] - kept[0] <= span / SAME && (later[1] - kept[1]).abs() <= most / SAME
            });
            points
        };
        points
            .chunk_by(|earlier, later| later[0] - earlier[0] <= (span / NEAR).max(1.0))
            .map(thinned)
            .collect()
    }

    pub fn csv(&self) -> String {
        let rows = self.0.iter().map(|(generation, population)| format!("{generation},{population}\n"));
        format!("generation,population\n{}", rows.collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(counts: impl IntoIterator<Item = (u128, u16)>) -> Populations {
        let mut populations = Populations::default();
        counts.into_iter().for_each(|(generation, count)| populations.add(generation.into(), count.into()));
        populations
    }

    #[test]
    fn no_line_crosses_a_jump() {
        let lengths = |generations: Vec<u128>| {
            of(generations.into_iter().map(|generation| (generation, 5)))
                .stretches()
                .iter()
                .map(Vec::len)
                .collect::<Vec<_>>()
        };
        assert_eq!(lengths(vec![0, 1, 2, 32, 33]), [3, 2]);
        assert_eq!(lengths((0..300).step_by(3).chain([1000]).collect()), [100, 1]);
        assert_eq!(lengths(vec![0, 10u128.pow(18)]), [1, 1]);
    }

    #[test]
    fn counts_at_one_spot_of_the_plot_are_one_point() {
        let slow = [(0, 900), (3, 40), (6, 40), (9, 40)];
        let fast = (1..=100).map(|step| (step * 10u128.pow(12), 40));
        let populations = of(slow.into_iter().chain(fast.clone()));
        let wanted: Vec<_> =
            [(0, 900), (3, 40)].into_iter().chain(fast).map(|(x, y)| [x as f64, y.into()]).collect();
        assert_eq!(populations.stretches(), [wanted]);
    }

    #[test]
    fn going_back_drops_what_came_later_and_a_long_run_is_thinned() {
        let counts = [(0, 5), (4, 6), (9, 7), (4, 8)];
        assert_eq!(of(counts).csv(), "generation,population\n0,5\n4,8\n");
        let long = of(counts.into_iter().chain((5..50_000).map(|generation| (generation, 1))));
        assert!(
            long.0.len() <= MOST_POINTS
                && long.csv().contains("n\n0,5\n")
                && long.csv().ends_with("\n49999,1\n")
        );
    }
}
