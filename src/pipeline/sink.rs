//! Where outcomes go.

use std::convert::Infallible;
use std::io::{self, Write};

use super::{Remark, Summary};
use crate::task::Task;
use xdoku_files::write::{Encoder, Page, Subject, Writer};

/// Takes a task's outcomes in two steps: onto pages on any thread, and then page by page in order.
///
/// A [`Writer`] is a sink, and so is `()`, for when the summary is enough.
pub trait Sink<T: Task> {
    /// What the threads share to fill pages.
    type Encoder: Sync;
    /// What is kept of some consecutive outcomes. Pages are used again.
    type Page: Default + Send;
    /// Why the sink failed.
    type Error;

    /// Starts a run, of which these are the first few records.
    fn open<'a>(&mut self, sample: impl Iterator<Item = Subject<'a>>) -> Self::Encoder;

    /// Adds an outcome to a page, on any thread.
    fn encode(encoder: &Self::Encoder, page: &mut Self::Page, subject: &Subject, outcome: T::Outcome<'_>);

    /// Adds the bytes that follow a chunk's last record, if the reader keeps them.
    fn encode_tail(_encoder: &Self::Encoder, _page: &mut Self::Page, _tail: &[u8]) {}

    /// Takes the next page, and leaves it empty. The remarks and the summary are about its records.
    fn deliver(
        &mut self,
        page: &mut Self::Page,
        remarks: &[Remark],
        summary: &Summary,
    ) -> Result<(), Self::Error>;
}

impl<T: Task> Sink<T> for () {
    type Encoder = ();
    type Page = ();
    type Error = Infallible;

    fn open<'a>(&mut self, _: impl Iterator<Item = Subject<'a>>) {}

    fn encode((): &(), (): &mut (), _: &Subject, _: T::Outcome<'_>) {}

    fn deliver(&mut self, (): &mut (), _: &[Remark], _: &Summary) -> Result<(), Infallible> {
        Ok(())
    }
}

impl<T: Task, W: Write> Sink<T> for Writer<W> {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open<'a>(&mut self, sample: impl Iterator<Item = Subject<'a>>) -> Encoder {
        self.expect_like(sample);
        self.encoder()
    }

    #[inline(always)]
    fn encode(encoder: &Encoder, page: &mut Page, subject: &Subject, outcome: T::Outcome<'_>) {
        encoder.encode(page, subject, &outcome);
    }

    fn encode_tail(encoder: &Encoder, page: &mut Page, tail: &[u8]) {
        encoder.encode_tail(page, tail);
    }

    /// Flushes too, so that the other end of a pipe sees the answers so far.
    fn deliver(&mut self, page: &mut Page, _: &[Remark], _: &Summary) -> io::Result<()> {
        self.append(page).and_then(|()| self.get_mut().flush())
    }
}

/// The sink of [`Pipeline::for_each`](super::Pipeline::for_each).
pub(super) struct Functions<'f, F, G> {
    pub keep: &'f F,
    pub each: G,
}

impl<'f, T, V, E, F, G> Sink<T> for Functions<'f, F, G>
where
    T: Task,
    V: Send,
    F: Fn(&Subject, T::Outcome<'_>) -> V + Sync,
    G: FnMut(V) -> Result<(), E>,
{
    type Encoder = &'f F;
    type Page = Vec<V>;
    type Error = E;

    fn open<'a>(&mut self, _: impl Iterator<Item = Subject<'a>>) -> &'f F {
        self.keep
    }

    #[inline(always)]
    fn encode(keep: &&F, page: &mut Vec<V>, subject: &Subject, outcome: T::Outcome<'_>) {
        page.push(keep(subject, outcome));
    }

    fn deliver(&mut self, page: &mut Vec<V>, _: &[Remark], _: &Summary) -> Result<(), E> {
        page.drain(..).try_for_each(&mut self.each)
    }
}
