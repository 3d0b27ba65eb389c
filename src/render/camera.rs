//! Which part of the board is on screen.
//!
//! The camera's origin is the cell in the middle of the canvas, and it moves with the view. That cell has
//! coordinates of any size, and all else is a float that is counted from it. So the picture is as exact at
//! 2^200 as at 0.

use crate::engine::View;
use crate::life::rule::Lattice;
use crate::life::{Point, Rect, Region};
use dashu_int::IBig;
use std::cmp::Ordering;

/// A place or a distance in the window's physical pixels.
pub type Pixel = [f64; 2];

/// The largest cell, in points, and the largest that fitting makes.
const MAX_CELL_POINTS: f64 = 1024.0;
const FITTED_CELL_POINTS: f64 = 64.0;

/// The scale is a float, so the view is at most some 10^290 cells wide.
pub const LEAST_CELL_PIXELS: f64 = 1e-287;

/// Places on screen are kept within this, far past any canvas, so that they are finite in 32 bits too.
const FARTHEST_PIXEL: f64 = 1e30;

/// Pictures reach this far past the canvas, so that a pan shows no gap while the next is made.
const PICTURE_MARGIN_PIXELS: f64 = 64.0;

/// On an unbounded board, the view can be zoomed out to this many cells around the life.
const LEAST_REACH: u32 = 1 << 15;

/// Rows of hexagons are this far apart, and each starts half a cell left of the one above.
const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

/// The part of the window that shows the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    pub corner: Pixel,
    pub size: Pixel,
    pub pixels_per_point: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    board: Region,
    /// What can be zoomed out to. Along an unbounded side it grows with the life.
    reach: Region,
    canvas: Canvas,
    origin: Point,
    /// Where in that cell the middle of the canvas is.
    fraction: [f64; 2],
    cell_pixels: f64,
    pub lattice: Lattice,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            board: Region::of_point(&Point::ORIGIN),
            reach: Region::of_point(&Point::ORIGIN),
            canvas: Canvas { corner: [0.0; 2], size: [800.0, 600.0], pixels_per_point: 1.0 },
            origin: Point::ORIGIN,
            fraction: [0.0; 2],
            cell_pixels: 1.0,
            lattice: Lattice::Squares,
        }
    }
}

impl Camera {
    pub fn board(&self) -> &Region {
        &self.board
    }

    pub fn canvas(&self) -> Canvas {
        self.canvas
    }

    /// The cell in the middle of the canvas.
    pub fn centre(&self) -> &Point {
        &self.origin
    }

    pub fn cell_pixels(&self) -> f64 {
        self.cell_pixels
    }

    pub fn cell_points(&self) -> f64 {
        self.cell_pixels / self.canvas.pixels_per_point
    }

    /// Starts on a new board, with `shown` in view.
    pub fn set_board(&mut self, board: Region, shown: &Region) {
        self.board = board;
        self.reach = shown.clone();
        self.allow(shown);
        self.fit(shown);
    }

    /// Lets the view be zoomed out to `region` and well beyond, as far as the board goes.
    pub fn allow(&mut self, region: &Region) {
        let around = region.grown(region.width().max(region.height()).max(LEAST_REACH.into()));
        if let Some(around) = around.intersection(&self.board) {
            self.reach = self.reach.union(&around);
        }
    }

    pub fn set_canvas(&mut self, canvas: Canvas) {
        self.cell_pixels *= canvas.pixels_per_point / self.canvas.pixels_per_point;
        self.canvas = Canvas { size: canvas.size.map(|side| side.max(1.0)), ..canvas };
        self.cell_pixels = self.allowed(self.cell_pixels);
    }

    /// Shows all of `region`, with a little room around it.
    pub fn fit(&mut self, region: &Region) {
        let snug = (0.94 * self.scale_to_fill(region)).min(FITTED_CELL_POINTS * self.canvas.pixels_per_point);
        // Whole pixels keep cells crisp.
        self.cell_pixels = self.allowed(if snug >= 4.0 { snug.floor() } else { snug });
        self.face(region);
    }

    fn face(&mut self, region: &Region) {
        self.origin = region.middle();
        self.fraction = [region.width(), region.height()].map(|side| f64::from(side % 2u8) / 2.0);
    }

    /// One whose canvas just holds a region of a board, at the scale that `cell_pixels` gives for the canvas's size in cells.
    pub fn around(
        region: &Region,
        board: Region,
        lattice: Lattice,
        cell_pixels: impl FnOnce([f64; 2]) -> f64,
    ) -> Self {
        let mut camera = Self { board, reach: region.clone(), lattice, ..Self::default() };
        let extent = camera.extent_of(region);
        camera.cell_pixels = cell_pixels(extent);
        camera.canvas.size = extent.map(|cells| cells * camera.cell_pixels);
        camera.face(region);
        camera
    }

    /// The same view on a canvas that is so many times as large.
    pub fn magnified(&self, factor: f64) -> Self {
        let Canvas { corner, size, pixels_per_point } = self.canvas;
        let corner = if factor == 1.0 { corner } else { [0.0; 2] };
        let canvas = Canvas {
            corner,
            size: size.map(|side| side * factor),
            pixels_per_point: pixels_per_point * factor,
        };
        Self { canvas, cell_pixels: self.cell_pixels * factor, ..self.clone() }
    }

    /// The same from so many whole cells and parts of one further on.
    pub fn moved(&self, cells: &Point, parts: [f64; 2]) -> Self {
        let origin = Point { x: &self.origin.x + &cells.x, y: &self.origin.y + &cells.y };
        Self { origin, fraction: [0, 1].map(|axis| self.fraction[axis] + parts[axis]), ..self.clone() }
    }

    /// Looks where another does, and from as near, whatever board that is of.
    pub fn look_like(&mut self, other: &Self) {
        self.origin = other.origin.clone();
        self.fraction = other.fraction;
        self.cell_pixels = other.cell_pixels;
    }

    /// Whether all of a region can be in view at this scale.
    pub fn has_room_for(&self, region: &Region) -> bool {
        self.scale_to_fill(region) >= self.cell_pixels
    }

    /// Centres on a cell of the board, or the nearest, at the present scale.
    pub fn centre_on(&mut self, cell: &Point) {
        self.origin = self.board.nearest(cell);
        self.fraction = [0.5; 2];
    }

    /// Keeps `life` in the middle, and zooms out if it no longer fits.
    pub fn follow(&mut self, life: &Region) {
        let scale = self.cell_pixels;
        self.fit(life);
        self.cell_pixels =
            if self.scale_to_fill(life) < scale { self.allowed(0.8 * self.cell_pixels) } else { scale };
    }

    /// The cells on the canvas.
    pub fn visible(&self) -> Region {
        let Canvas { corner, size, .. } = self.canvas;
        Region::spanning(
            &self.cell_at(corner),
            &self.cell_at([corner[0] + size[0] - 1.0, corner[1] + size[1] - 1.0]),
        )
    }

    /// Centres on a cell, at this many points a cell.
    pub fn go_to(&mut self, cell: &Point, cell_points: f64) {
        self.fit(&Region::of_point(cell));
        self.cell_pixels = self.allowed((cell_points * self.canvas.pixels_per_point).round().max(1.0));
    }

    /// Drags the board by some pixels. The centre of the canvas never leaves it.
    pub fn pan(&mut self, by: Pixel) {
        let by = self.straightened(by);
        let offset = [0, 1].map(|axis| self.fraction[axis] - by[axis] / self.cell_pixels);
        let wanted = self.cell_from_origin(offset);
        let origin = self.board.nearest(&wanted);
        let sides = [wanted.x.cmp(&origin.x), wanted.y.cmp(&origin.y)];
        self.fraction = [0, 1].map(|axis| match sides[axis] {
            Ordering::Less => 0.0,
            Ordering::Equal if offset[axis].is_finite() => offset[axis] - offset[axis].floor(),
            _ => 0.999,
        });
        self.origin = origin;
    }

    /// Magnifies by `factor`, keeping still what is under `about`.
    pub fn zoom(&mut self, factor: f64, about: Pixel) {
        let before = self.cell_pixels;
        self.cell_pixels = self.allowed(before * factor);
        let middle = self.middle();
        self.pan([0, 1].map(|axis| (about[axis] - middle[axis]) * (1.0 - self.cell_pixels / before)));
    }

    pub fn middle(&self) -> Pixel {
        [0, 1].map(|axis| self.canvas.corner[axis] + self.canvas.size[axis] / 2.0)
    }

    /// How far left the next row starts, and how far down, in cells.
    pub fn lean(&self) -> [f64; 2] {
        match self.lattice {
            Lattice::Squares => [0.0, 1.0],
            Lattice::Hexagons => [0.5, HEXAGON_ROW],
            Lattice::Triangles => [0.0, 2.0 * HEXAGON_ROW],
        }
    }

    /// A distance on screen, as it would be if the cells were squares.
    fn straightened(&self, [x, y]: Pixel) -> Pixel {
        let [left, down] = self.lean();
        [x + left * y / down, y / down]
    }

    fn leaning(&self, [x, y]: Pixel) -> Pixel {
        let [left, down] = self.lean();
        [x - left * y, y * down]
    }

    /// The cell that holds a place, which is given in cells from the origin's corner.
    fn cell_from_origin(&self, offset: [f64; 2]) -> Point {
        let [dx, dy] = offset.map(|cells| IBig::try_from(cells.floor()).unwrap_or_default());
        Point { x: &self.origin.x + dx, y: &self.origin.y + dy }
    }

    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let zero = self.pixel_of(&self.origin);
        let [x, y] = self.straightened([0, 1].map(|axis| (pixel[axis] - zero[axis]) / self.cell_pixels));
        let mut cell = [x.floor(), y.floor()];
        if self.lattice == Lattice::Triangles {
            let steps = &self.origin.x + &self.origin.y - &self.board.left - &self.board.top;
            let points_down = (steps % 2 == 0) == ((cell[0] + cell[1]) % 2.0 == 0.0);
            let (across, down) = (x - cell[0] - 0.5, y - cell[1]);
            if across.abs() > if points_down { 1.0 - down } else { down } {
                cell[0] += across.signum();
            }
        } else if self.lattice == Lattice::Hexagons {
            // The nearest middle is that of the cell whose rhombus it is in, or of a neighbour.
            let distance = |[column, row]: &[f64; 2]| {
                let [across, down] = self.leaning([column + 0.5 - x, row + 0.5 - y]);
                across.hypot(down)
            };
            let around =
                Rect::new(-1, -1, 3, 3).cells().map(|(dx, dy)| [cell[0] + dx as f64, cell[1] + dy as f64]);
            cell =
                around.min_by(|first, second| distance(first).total_cmp(&distance(second))).unwrap_or(cell);
        }
        self.cell_from_origin(cell)
    }

    /// Where the top left corner of a cell is, or of the rhombus that stands for a hexagon.
    pub fn pixel_of(&self, cell: &Point) -> Pixel {
        let square = self.square_pixel_of(cell);
        let middle = self.middle();
        let [x, y] = self.leaning([square[0] - middle[0], square[1] - middle[1]]);
        if self.lattice == Lattice::Squares { square } else { [middle[0] + x, middle[1] + y] }
    }

    /// The same if the cells were squares. They are lined up with whole pixels where they can be.
    pub(super) fn square_pixel_of(&self, cell: &Point) -> Pixel {
        let cells = cell.distance_from(&self.origin);
        let middle = self.middle();
        let crisp = self.cell_pixels.fract() == 0.0;
        [0, 1].map(|axis| {
            let zero = middle[axis] - self.fraction[axis] * self.cell_pixels;
            (if crisp { zero.round() } else { zero })
                + (cells[axis] * self.cell_pixels).clamp(-FARTHEST_PIXEL, FARTHEST_PIXEL)
        })
    }

    /// What to picture: the canvas, in the smallest blocks that are at least a pixel wide.
    pub fn view(&self) -> View {
        let Canvas { corner, size, .. } = self.canvas;
        let start = corner.map(|start| start - PICTURE_MARGIN_PIXELS);
        let end = [0, 1].map(|axis| corner[axis] + size[axis] + PICTURE_MARGIN_PIXELS);
        View {
            region: Region::spanning(&self.cell_at(start), &self.cell_at(end))
                .grown(u8::from(self.lattice != Lattice::Squares)),
            level: (-self.cell_pixels.log2()).ceil().max(0.0) as u32,
        }
    }

    /// The width and the height of a region on screen, in cells.
    fn extent_of(&self, region: &Region) -> [f64; 2] {
        let [left, down] = self.lean();
        let [width, height] = region.sides().map(|side| side.min(1e300));
        [width + left * height, down * height]
    }

    fn scale_to_fill(&self, region: &Region) -> f64 {
        let [width, height] = self.extent_of(region);
        (self.canvas.size[0] / width).min(self.canvas.size[1] / height)
    }

    fn allowed(&self, cell_pixels: f64) -> f64 {
        let [fitted, largest] =
            [FITTED_CELL_POINTS, MAX_CELL_POINTS].map(|points| points * self.canvas.pixels_per_point);
        cell_pixels
            .clamp((0.7 * self.scale_to_fill(&self.reach)).clamp(LEAST_CELL_PIXELS, fitted / 4.0), largest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Cell;

    fn over(board: impl Into<Region>) -> Camera {
        let mut camera = Camera::default();
        let board = board.into();
        camera.set_board(board.clone(), &board);
        camera
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_even_far_from_the_origin() {
        let far = Point { x: IBig::ONE << 200, y: -(IBig::ONE << 3000) };
        let mut camera = over(Region::at(&far, Rect::new(0, 0, 65_536, 65_536)));
        assert!(camera.view().region.encloses(camera.board()));
        let pointer = [301.3, 111.7];
        let cell = camera.cell_at(pointer);
        for _ in 0..110 {
            camera.zoom(1.13, pointer);
            assert_eq!(camera.cell_at(pointer), cell);
        }
        assert_eq!(camera.cell_pixels(), 1024.0);
    }

    #[test]
    fn a_block_is_from_one_to_two_pixels_wide_when_zoomed_out() {
        let mut camera = over(Rect::new(0, 0, 2_000_000_000, 3));
        while camera.cell_pixels() < 1.0 {
            let block = camera.cell_pixels() * f64::from(1u32 << camera.view().level);
            assert!((1.0..2.0).contains(&block), "{block}");
            camera.zoom(1.37, camera.middle());
        }
    }

    #[test]
    fn on_the_plane_the_view_goes_as_far_out_as_life_does() {
        let mut camera = Camera::default();
        camera.set_board(crate::life::Grid::Unbounded.region(), &Rect::new(0, 0, 3, 3).into());
        for (life, widest) in [(3, 262_144.0), (10i64.pow(18), 1e19)] {
            let life = &Region::from(Rect::new(0, 0, life, life));
            camera.allow(life);
            camera.fit(life);
            camera.zoom(1e-30, [0.0, 0.0]);
            camera.pan([-1e3, 1e3]);
            camera.fit(life);
            assert!(camera.view().region.encloses(life));
            camera.zoom(1e-30, camera.middle());
            assert!((65_536.0..widest).contains(&camera.view().region.sides()[0]), "{:?}", camera.view());
        }
    }

    #[test]
    fn hexagons_touch_their_six_neighbours_and_are_hit_where_they_are_drawn() {
        let mut camera = Camera { lattice: Lattice::Hexagons, ..over(Rect::new(-50, -50, 100, 100)) };
        camera.go_to(&Point::ORIGIN, 40.0);
        let middle = |(x, y): Cell| {
            let first = camera.pixel_of(&(x, y).into());
            let last = camera.pixel_of(&(x + 1, y + 1).into());
            [first[0].midpoint(last[0]), first[1].midpoint(last[1])]
        };
        let [x, y] = middle((3, 4));
        for neighbour in [(2, 3), (3, 3), (2, 4), (4, 4), (3, 5), (4, 5)] {
            let [dx, dy] = [middle(neighbour)[0] - x, middle(neighbour)[1] - y];
            assert!((dx.hypot(dy) - 40.0).abs() < 1e-9);
            assert_eq!(
                [0.49, 0.51].map(|share| camera.cell_at([x + share * dx, y + share * dy])),
                [(3, 4), neighbour].map(Point::from)
            );
        }
        let corners = [[0.0, 0.0], [800.0, 0.0], [0.0, 600.0], [800.0, 600.0]];
        assert!(corners.iter().all(|&corner| camera.view().region.contains(&camera.cell_at(corner))));
    }

    #[test]
    fn the_board_cannot_be_dragged_out_of_sight() {
        let mut camera = over(Rect::new(-50, -50, 100, 100));
        camera.pan([1e9, -1e9]);
        assert_eq!(*camera.centre(), (-50, 49).into());
    }

    #[test]
    fn a_vast_board_is_seen_whole_and_then_cell_by_cell() {
        let board = Region::of_point(&Point::ORIGIN).grown(IBig::ONE << 199);
        let mut camera = over(board.clone());
        assert!(camera.view().region.encloses(&board) && camera.view().level > 190);
        camera.go_to(&board.last(), 10.0);
        camera.pan([30.0, 0.0]);
        assert_eq!(*camera.centre(), board.last().shifted((-3, 0)));
    }
}
