use super::*;
use crate::engine::{NearView, Picture, Shades};
use crate::life::{Point, Rect};
use crate::testing::seeded;

/// Checks that a picture covers the view, and each of its shades against the cells under it.
pub fn assert_true_to(picture: &Picture, view: NearView, board: Rect, cells: &Pattern) {
    let bytes: Vec<u8> = match &picture.shades {
        Shades::Gpu(shades) => shades.download().unwrap(),
        Shades::Host(bytes) => bytes.clone(),
    };
    let side = 1i64 << picture.level;
    let (left, top) = picture.corner.seen_from(&Point::ORIGIN).unwrap();
    let blocks = Rect::new(0, 0, picture.columns.into(), picture.rows.into());
    let covered = Rect::new(left, top, blocks.width() * side, blocks.height() * side);
    assert!(covered.encloses(view.area.intersection(board).unwrap()));

    let mut counts = vec![0; bytes.len()];
    let index = |(column, row): (i64, i64)| (row * i64::from(picture.stride) + column) as usize;
    cells
        .within(covered)
        .cells()
        .for_each(|(x, y)| counts[index(((x - left) / side, (y - top) / side))] += 1);
    for block in blocks.cells().filter(|_| picture.level == 0) {
        let state = cells.state((left + block.0, top + block.1));
        assert_eq!(bytes[index(block)], state.wrapping_neg(), "cell {block:?}");
    }
    for block in blocks.cells().filter(|_| picture.level > 0) {
        let shade = i64::from(bytes[index(block)]);
        let count = counts[index(block)];
        assert_eq!(shade > 0, count > 0, "block {block:?}");
        // Each halving above the base of the pyramid may round once more.
        let slack = 1 + i64::from(picture.level.saturating_sub(5));
        assert!((shade - count * 255 / (side * side)).abs() <= slack, "block {block:?}: {shade} for {count}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn pictures_show_the_density_and_every_lone_cell(
        world in select(&["Life", "Star Wars"]).prop_flat_map(|name| world(rule(name))),
        rig in rig(),
        density in prop_oneof![Just(0.0), Just(0.0005), 0.0..1.0],
        level in prop_oneof![Just(0), 0..9u32],
        (left, top, right, bottom) in (-400..1i64, -400..1i64, 1..400i64, 1..400i64),
    ) {
        let view = NearView { area: Rect { left, top, right, bottom }, level };
        for mut engine in twins(world.clone(), rig, density, 8) {
            // An edit and a step each outdate what was pictured before.
            for round in 0..4 {
                let cells = engine.read(&[world.area]).unwrap();
                assert_true_to(&engine.picture(view).unwrap().unwrap(), view, world.area, &cells);
                match round {
                    0 => engine.edit(&Edit { paint: Paint::Flip, ..Edit::stroke((0, 0), (left, top), 1, 1, view.area) }).unwrap(),
                    _ => advance(&mut *engine, 1, Stride::LONGEST),
                }
            }
            let beside = NearView { area: world.area.shifted((world.area.width(), 0)), level };
            prop_assert!(engine.picture(beside).unwrap().is_none());
        }
    }
}
