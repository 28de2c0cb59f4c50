//! A chunk's way through the pipeline: to a worker as a parcel, and from there to the desk as pages.

use super::desk::Desk;
use super::input::Parcel;
use super::sheet::{Page, Rules};
use super::{Error, Items, Result, Sheet};
use crate::format::Chunk;
use crate::pipeline::{Outlet, lock};
use std::sync::Mutex;

/// What a worker sends down the pipeline.
pub(super) enum Message<T> {
    /// Some of a chunk's bytes, sent ahead.
    Part(Page),
    /// A chunk's last bytes, the worker's answer, and the [reach](Parcel::reach) of the run with it.
    End(Page, Result<T>, (u64, u64)),
    /// An input could not be read on.
    Unreadable(Error),
}

pub(super) struct Relay {
    rules: Rules,
    /// The memory that a worker's answer to a chunk holds.
    answer_weight: fn(&Chunk) -> usize,
    /// Buffers that have been written out, and need not be grown again for the next chunks.
    spare: Mutex<Vec<Vec<u8>>>,
}

impl Relay {
    pub fn new(rules: Rules, answer_weight: fn(&Chunk) -> usize) -> Self {
        Self { rules, answer_weight, spare: Mutex::default() }
    }

    /// The part that any thread may do: parses a chunk, has `worker` fill a page, and sends that on.
    pub fn work<T>(
        &self,
        parcel: Result<Parcel>,
        worker: impl FnOnce(Items, &mut Sheet) -> Result<T>,
        outlet: &mut Outlet<Message<T>>,
    ) {
        let parcel = match parcel {
            Ok(parcel) => parcel,
            Err(error) => return outlet.send(Message::Unreadable(error), 0),
        };
        let (reach, answer_bytes) = (parcel.reach(), (self.answer_weight)(&parcel.chunk));
        let blank = Page { out: lock(&self.spare).pop().unwrap_or_default(), ..Page::default() };
        let mut send_ahead = |part| {
            let bytes = weight(&part);
            outlet.send(Message::Part(part), bytes);
        };
        let (page, answer) = Sheet::fill(blank, self.rules, &mut send_ahead, |sheet| worker(parcel.parse(), sheet));
        let bytes = weight(&page) + answer_bytes;
        outlet.send(Message::End(page, answer, reach), bytes);
    }

    /// The part that is done in order. An error ends the process here, once all before it has been written.
    pub fn deliver<T>(&self, message: Message<T>, desk: &mut Desk, in_order: impl FnOnce(T, &mut Sheet) -> Result<()>) {
        match message {
            Message::Part(page) => drop(desk.post(page)),
            Message::End(page, answer, (bytes, records)) => {
                let mut buffer = desk.complete(page, self.rules, |sheet| in_order(answer?, sheet));
                buffer.clear();
                lock(&self.spare).push(buffer);
                desk.progress.set(bytes, records);
            }
            Message::Unreadable(error) => desk.abandon(&error),
        }
    }
}

fn weight(page: &Page) -> usize {
    page.out.capacity() + page.side.capacity()
}
