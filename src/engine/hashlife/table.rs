//! Records that are each held once, and found by their content, by many threads at a time.
//!
//! A record's id is its place in one array, and never changes. An index of open addressing leads to it: each
//! slot is an id with some spare bits of the hash, so a search seldom touches a record that it does not want.
//! Threads add records without locks. A table grows, and is indexed anew, only while they have all stopped.

use super::pages::{prefer_huge_pages, prefetch};
use rayon::prelude::*;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

/// 0 is no record's.
pub type Id = u32;

/// The ids of one word of the map of those in use.
const WORD: usize = 64;
const FIRST_RECORDS: usize = 16 * WORD;
const MOST_RECORDS: usize = 1 << 30;

/// The most records that are added to the array, or indexed, at a time. Either takes a few milliseconds.
const PORTION: usize = 1 << 19;

/// A smaller table grows fourfold, since memory is cheaper than indexing.
const SMALL: usize = 1 << 20;

/// The index is at most two thirds full.
const fn slots_for(capacity: usize) -> usize {
    capacity / 2 * 3
}

pub trait Record: Default + Send + Sync {
    type Key: PartialEq;

    fn key(&self) -> Self::Key;
    fn reset(&self, key: &Self::Key);
    fn hash(key: &Self::Key) -> u64;
}

pub struct Table<R> {
    records: Vec<R>,
    slots: Vec<AtomicU32>,
    /// The bits of a slot that are its id.
    id_mask: u32,
    /// A bit for each record that is in use, or in some thread's `Stock`.
    used: Vec<AtomicU64>,
    /// The word of those at which the search for free ids goes on.
    next_word: Padded,
    /// The first word whose records are not in the index, if there is one.
    unindexed: Option<usize>,
}

/// In a cache line of its own, since threads write to it.
#[derive(Default)]
#[repr(align(64))]
struct Padded(AtomicUsize);

/// The free ids of one word, which one thread has taken for itself.
#[derive(Default)]
pub struct Stock {
    word: usize,
    free: u64,
}

/// How many records a table has, and how many its index has room for.
#[derive(Clone, Copy)]
pub struct Size {
    records: usize,
    capacity: usize,
}

impl<R: Record> Table<R> {
    pub fn new() -> Self {
        let mut used: Vec<AtomicU64> = (0..FIRST_RECORDS / WORD).map(|_| AtomicU64::new(0)).collect();
        used[0] = AtomicU64::new(1);
        Self {
            records: (0..FIRST_RECORDS).map(|_| R::default()).collect(),
            slots: bytemuck::zeroed_vec(slots_for(FIRST_RECORDS)),
            id_mask: FIRST_RECORDS as u32 - 1,
            used,
            next_word: Padded::default(),
            unindexed: None,
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &R {
        &self.records[id as usize]
    }

    /// The records, in use or not.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_used(&self, id: Id) -> bool {
        self.used[id as usize / WORD].load(Relaxed) >> (id as usize % WORD) & 1 != 0
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// The first of two stages in which the memory for a search is asked for ahead of it.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(self.home(hash)));
    }

    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64) {
        let id = self.slots[self.home(hash)].load(Relaxed) ^ (hash as u32 & !self.id_mask);
        self.prefetch_record(std::hint::select_unpredictable(id <= self.id_mask, id, 0));
    }

    #[inline(always)]
    pub fn prefetch_record(&self, id: Id) {
        prefetch(self.records.as_ptr().wrapping_add(id as usize));
    }

    /// The id of the record with this key, which is added if it is new. `None` if the table is full.
    #[inline(always)]
    pub fn intern(&self, key: &R::Key, hash: u64, stock: &mut Stock) -> Option<Id> {
        let tag = hash as u32 & !self.id_mask;
        let mut at = self.home(hash);
        loop {
            let mut slot = self.slots[at].load(Acquire);
            if slot == 0 {
                if stock.free == 0 {
                    *stock = self.take_stock()?;
                }
                let id = (stock.word * WORD) as Id + stock.free.trailing_zeros();
                self.get(id).reset(key);
                let Err(other) = self.slots[at].compare_exchange(0, tag | id, Release, Acquire) else {
                    stock.free &= stock.free - 1;
                    return Some(id);
                };
                slot = other;
            }
            let id = slot ^ tag;
            if id <= self.id_mask && self.get(id).key() == *key {
                return Some(id);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }

    #[cold]
    fn take_stock(&self) -> Option<Stock> {
        loop {
            let word = self.next_word.0.fetch_add(1, Relaxed);
            let free = !self.used.get(word)?.swap(u64::MAX, Acquire);
            if free != 0 {
                return Some(Stock { word, free });
            }
        }
    }

    /// Takes back what is left of a stock.
    pub fn restock(&self, stock: &Stock) {
        if stock.free != 0 {
            self.used[stock.word].fetch_and(!stock.free, Release);
            self.next_word.0.fetch_min(stock.word, Relaxed);
        }
    }

    pub fn size(&self) -> Size {
        Size { records: self.records.len(), capacity: self.slots.len() / 3 * 2 }
    }

    /// The memory of a table of this size, with that of a collection's marks.
    pub fn bytes_at(size: Size) -> u64 {
        (size.records * size_of::<R>() + size.records / 4 + slots_for(size.capacity) * 4) as u64
    }

    /// The size to grow to next, unless `spare` bytes are too few for that.
    pub fn next_size(&self, spare: u64) -> Option<Size> {
        let now = self.size();
        let mut capacity = now.capacity;
        if now.records == capacity {
            let affordable = spare / Self::bytes_at(Size { records: WORD, capacity: WORD }) * WORD as u64;
            let wanted = if capacity < SMALL { 3 * capacity } else { capacity };
            capacity += affordable.min(wanted.min(MOST_RECORDS - capacity) as u64) as usize;
        }
        let more = (now.records / 4).clamp(FIRST_RECORDS, PORTION).next_multiple_of(WORD);
        let next = Size { records: capacity.min(now.records + more), capacity };
        // A little more room is not worth a new index.
        let is_worth_it = now.records < now.capacity || capacity >= now.capacity + now.capacity / 8;
        (is_worth_it && Self::bytes_at(next) - Self::bytes_at(now) <= spare).then_some(next)
    }

    /// Returns whether the system gave the memory. The table may then need `index_some`.
    pub fn grow_to(&mut self, size: Size) -> bool {
        let now = self.size();
        if size.capacity > now.capacity {
            let slots = bytemuck::allocation::try_zeroed_vec(slots_for(size.capacity));
            let (Ok(slots), Ok(())) = (slots, self.records.try_reserve_exact(size.capacity - now.records))
            else {
                return false;
            };
            self.slots = slots;
            self.id_mask = size.capacity.next_power_of_two() as u32 - 1;
            self.unindexed = Some(0);
            prefer_huge_pages(&self.slots);
            prefer_huge_pages(&self.records);
        }
        let more = (now.records..size.records).into_par_iter().with_min_len(PORTION / 8);
        self.records.par_extend(more.map(|_| R::default()));
        self.next_word.0.fetch_min(self.used.len(), Relaxed);
        self.used.resize_with(size.records / WORD, AtomicU64::default);
        true
    }

    /// Frees every record that is not marked, and returns how many are left. The table then needs `index_some`.
    pub fn keep_only(&mut self, marks: &[u64]) -> usize {
        self.used = marks.iter().map(|&word| AtomicU64::new(word)).collect();
        self.next_word = Padded::default();
        // Fresh pages are cleared as the indexing comes to them, so no single pause is long.
        match bytemuck::allocation::try_zeroed_vec(self.slots.len()) {
            Ok(slots) => self.slots = slots,
            Err(()) => self.slots.fill_with(AtomicU32::default),
        }
        prefer_huge_pages(&self.slots);
        self.unindexed = Some(0);
        marks.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Puts some more records in the index, and returns whether there were any. Nothing can be interned until
    /// there are none.
    pub fn index_some(&mut self) -> bool {
        let Some(first) = self.unindexed else { return false };
        let end = self.used.len().min(first + PORTION / WORD);
        (first..end).into_par_iter().with_min_len(256).for_each(|word| self.index_word(word));
        self.unindexed = (end < self.used.len()).then_some(end);
        true
    }

    fn index_word(&self, word: usize) {
        let mut found = [(0, 0); WORD];
        let mut count = 0;
        let mut bits = self.used[word].load(Relaxed) & !u64::from(word == 0);
        while bits != 0 {
            let id = (word * WORD) as Id + bits.trailing_zeros();
            let hash = R::hash(&self.get(id).key());
            self.prefetch_slot(hash);
            found[count] = (self.home(hash), hash as u32 & !self.id_mask | id);
            count += 1;
            bits &= bits - 1;
        }
        for &(mut at, slot) in &found[..count] {
            while self.slots[at].compare_exchange(0, slot, Relaxed, Relaxed).is_err() {
                at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
            }
        }
    }
}
