//! Numbers the distinct rows of a stream, in the order in which they first occur.

use hashbrown::HashTable;

/// Growable storage for sets, in which equal sets are equal slices.
pub(crate) trait Rows: Send {
    type Word: Copy + Eq + Into<u64>;

    fn height(&self) -> usize;
    fn row(&self, row: usize) -> &[Self::Word];
    fn push(&mut self, row: &[Self::Word]);
}

const RECENT: usize = 1024;

pub(crate) struct Distinct<R> {
    rows: R,
    numbers: HashTable<u32>,
    latest: Option<u32>,
    /// By hash, a number that was asked for lately. Trying that first is quicker than a search.
    recent: [u32; RECENT],
}

impl<R: Rows> Distinct<R> {
    /// Collects into `rows`, which is empty.
    pub(crate) fn new(rows: R) -> Self {
        Self { rows, numbers: HashTable::new(), latest: None, recent: [u32::MAX; RECENT] }
    }

    /// The number of `row`, which is the next free one if it is new.
    #[inline(always)]
    pub(crate) fn number(&mut self, row: &[R::Word]) -> u32 {
        // Rows often repeat. A long one takes longer to hash than a wrong guess does, and an
        // empty one is known by its length.
        let guess = self.latest.filter(|_| !(1..64).contains(&size_of_val(row)));
        let number = match guess {
            Some(latest) if equal(row, self.rows.row(latest as usize)) => latest,
            _ => self.look_up(row),
        };
        self.latest = Some(number);
        number
    }

    #[inline(always)]
    fn look_up(&mut self, row: &[R::Word]) -> u32 {
        let hash = hash(row);
        let slot = (hash >> 40) as usize % RECENT;
        let guess = self.recent[slot];
        if guess as usize >= self.rows.height() || !equal(row, self.rows.row(guess as usize)) {
            let found =
                self.numbers.find(hash, |&number| equal(row, self.rows.row(number as usize)));
            self.recent[slot] = found.copied().unwrap_or_else(|| self.insert(hash, row));
        }
        self.recent[slot]
    }

    #[inline(never)]
    fn insert(&mut self, row_hash: u64, row: &[R::Word]) -> u32 {
        let number = self.rows.height() as u32;
        self.rows.push(row);
        self.numbers.insert_unique(row_hash, number, |&old| hash(self.rows.row(old as usize)));
        number
    }

    pub(crate) fn rows(&self) -> &R {
        &self.rows
    }

    pub(crate) fn into_rows(self) -> R {
        self.rows
    }
}

/// Where each number first occurs, among `numbers` that were given out in rising order.
pub(crate) fn first_places(numbers: &[u32]) -> Vec<u32> {
    let mut places = Vec::new();
    for (place, &number) in (0..).zip(numbers) {
        places.extend((number as usize == places.len()).then_some(place));
    }
    places
}

/// Unlike `==`, this is inlined, and these rows are short.
#[inline(always)]
fn equal<Word: Eq>(a: &[Word], b: &[Word]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let mut equal = true;
    for at in 0..a.len() {
        equal &= a[at] == b[at];
    }
    equal
}

/// Mixes each word on its own, so that the multiplications overlap. A general hasher chains them,
/// and took a quarter of the time of a short draw.
#[inline(always)]
pub(crate) fn hash<Word: Copy + Into<u64>>(row: &[Word]) -> u64 {
    let (mut sum, mut salt) = (0_u64, 0_u64);
    for &word in row {
        salt = salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(word.into() ^ salt) * 0xD6E8_FEB8_6659_FD93;
        sum = sum.wrapping_add((product >> 64) as u64 ^ product as u64);
    }
    sum
}
