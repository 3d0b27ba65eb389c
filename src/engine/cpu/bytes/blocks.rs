//! Runs a lookup with large tables two generations at a time, by remembering what has become of small squares.
//!
//! Each distinct block of 4 x 4 cells gets a number, and four numbers decide the block in their middle two generations later.
//! Machines and loops show few such squares, so most cost one search in place of 32 lookups. Each thread has its own memory,
//! which is emptied when it is full, and is left aside for a while if it has been of little use.

use super::canvas::Canvas;
use crate::life::rule::Lookup;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const SIDE: usize = 4;

/// Row by row.
type Block = [[u8; SIDE]; SIDE];

/// Each fills a map just short of its next size. A thread's memory then has under 5 MiB.
const MOST_BLOCKS: usize = 57_000;
const MOST_SQUARES: usize = 114_000;

/// With fewer searches than this for each new square, it is quicker to do without them.
const LEAST_USES: usize = 4;

/// How many times as much work is then done without.
const REST: usize = 16;

pub struct ByBlocks {
    lookup: Arc<Lookup>,
    /// The first is for any thread outside the pool.
    memories: Vec<Padded>,
}

/// In cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Padded(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    blocks: Vec<Block>,
    numbers: FxHashMap<[u64; 2], u16>,
    /// By the numbers of a square's quarters, from the lowest bits up.
    middles: FxHashMap<u64, u16>,
    /// The canvas, as numbers.
    grid: Vec<u16>,
    searches: usize,
    /// The searches that are still to be left out.
    resting: usize,
}

impl ByBlocks {
    pub fn new(lookup: &Arc<Lookup>) -> Self {
        let memories = (0..=rayon::current_num_threads()).map(|_| Padded::default()).collect();
        Self { lookup: Arc::clone(lookup), memories }
    }

    /// As `ByteKernel::leap`.
    pub fn leap(&self, canvas: &mut Canvas, rows: usize, generations: usize) -> bool {
        if generations == 0 || generations % 2 == 1 {
            return false;
        }
        let thread = rayon::current_thread_index().map_or(0, |index| (index + 1) % self.memories.len());
        let memory = &mut *self.memories[thread].0.lock();
        let size = (canvas.stride / SIDE, rows.div_ceil(SIDE));
        let searches = size.0 * size.1 * generations / 2;
        if memory.resting > 0 {
            memory.resting = memory.resting.saturating_sub(searches);
            return false;
        }
        memory.searches += searches;
        let is_done = memory.leap(&self.lookup, canvas, size, generations / 2).is_some();
        if !is_done {
            let has_paid = memory.searches >= LEAST_USES * memory.middles.len();
            *memory =
                Memory { resting: if has_paid { 0 } else { REST * memory.searches }, ..Memory::default() };
        }
        is_done
    }
}

impl Memory {
    /// Makes so many blocks `across` and `down`, less those at the end of each row that cannot be known.
    /// `None` if it has become full, and then the canvas is as it was.
    fn leap(
        &mut self,
        lookup: &Lookup,
        canvas: &mut Canvas,
        (across, down): (usize, usize),
        steps: usize,
    ) -> Option<()> {
        let stride = canvas.stride;
        let mut grid = std::mem::take(&mut self.grid);
        grid.clear();
        grid.resize(across * (down + steps), self.number(Block::default())?);
        for (numbers, cells) in
            grid.chunks_exact_mut(across).zip(canvas.from(0, 0).chunks_exact(SIDE * stride))
        {
            let lines: [&[[u8; SIDE]]; SIDE] =
                std::array::from_fn(|y| &cells[y * stride..].as_chunks().0[..across]);
            let mut last = (Block::default(), numbers[0]);
            for (x, number) in numbers.iter_mut().enumerate() {
                let block = [lines[0][x], lines[1][x], lines[2][x], lines[3][x]];
                if block != last.0 {
                    last = (block, self.number(block)?);
                }
                *number = last.1;
            }
        }
        for step in 1..=steps {
            for y in 0..down + steps - step {
                let (row, below) = grid[y * across..].split_at_mut(across);
                self.step_row(lookup, &mut row[..=across - step], below)?;
            }
        }
        for (y, numbers) in grid.chunks_exact(across).take(down).enumerate() {
            for line in 0..SIDE {
                let cells = canvas.from(0, SIDE * y + line).as_chunks_mut().0.iter_mut();
                cells
                    .zip(&numbers[..across - steps])
                    .for_each(|(cells, &number)| *cells = self.blocks[usize::from(number)][line]);
            }
        }
        self.grid = grid;
        Some(())
    }

    /// Puts the middle of each square in the place of its first quarter.
    #[inline(always)]
    fn step_row(&mut self, lookup: &Lookup, row: &mut [u16], below: &[u16]) -> Option<()> {
        let below = &below[..row.len()];
        let column = |upper: u16, lower: u16| u64::from(upper) << 32 | u64::from(lower) << 48;
        let mut square = column(row[0], below[0]);
        // Empty space has the first number, and stays empty.
        let mut last = (0, 0);
        for x in 1..row.len() {
            square = square >> 32 | column(row[x], below[x]);
            if square != last.0 {
                let known = self.middles.get(&square).copied();
                last = (square, known.or_else(|| self.learn(lookup, square))?);
            }
            row[x - 1] = last.1;
        }
        Some(())
    }

    #[inline(always)]
    fn number(&mut self, block: Block) -> Option<u16> {
        self.numbers.get(&bytemuck::cast::<_, [u64; 2]>(block)).copied().or_else(|| self.add(block))
    }

    #[cold]
    fn add(&mut self, block: Block) -> Option<u16> {
        let number = (self.blocks.len() < MOST_BLOCKS).then_some(self.blocks.len() as u16)?;
        self.blocks.push(block);
        self.numbers.insert(bytemuck::cast(block), number);
        Some(number)
    }

    #[inline(never)]
    fn learn(&mut self, lookup: &Lookup, square: u64) -> Option<u16> {
        if self.middles.len() >= MOST_SQUARES {
            return None;
        }
        let mut cells = [[0; 2 * SIDE]; 2 * SIDE];
        for quarter in 0..4 {
            let block = &self.blocks[usize::from((square >> (16 * quarter)) as u16)];
            for (cells, line) in cells[quarter % 2 * SIDE..].iter_mut().zip(block) {
                cells[quarter / 2 * SIDE..][..SIDE].copy_from_slice(line);
            }
        }
        let middle = self.number(inner(lookup, &inner::<8, 6>(lookup, &cells)))?;
        self.middles.insert(square, middle);
        Some(middle)
    }
}

/// The next generation of all but the rim. Each level is done for all cells, so that no lookup waits for the one before.
#[inline(always)]
fn inner<const OUTER: usize, const INNER: usize>(
    lookup: &Lookup,
    cells: &[[u8; OUTER]; OUTER],
) -> [[u8; INNER]; INNER] {
    let mut nodes = [[0; INNER]; INNER];
    for level in &lookup.levels {
        let [x, y] = [level.offset.0, level.offset.1].map(|offset| (offset + 1) as usize);
        for (nodes, cells) in nodes.iter_mut().zip(&cells[y..][..INNER]) {
            nodes
                .iter_mut()
                .zip(&cells[x..][..INNER])
                .for_each(|(node, &state)| *node = level.after(*node, state));
        }
    }
    nodes.map(|nodes| nodes.map(|node| node as u8))
}
