//! Where findings go.

use std::convert::Infallible;
use std::io::{self, Write};

use xdoku_files::Batch;
use xdoku_files::write::{Encoder, Finding, Page, Subject, Writer};

use super::remark::Remark;
use super::summary::Summary;

/// Takes a task's findings in two steps: onto pages on any thread, and then page by page in order.
///
/// A [`Writer`] is a sink, and so is `()`, for when the summary is enough.
pub trait Sink {
    /// What the threads share to fill pages.
    type Encoder: Sync;
    /// What is kept of some consecutive findings. Pages are used again.
    type Page: Default + Send;
    /// Why the sink failed.
    type Error;

    /// Starts a run, of which these are the first few records.
    fn open(&mut self, sample: &[Batch]) -> Self::Encoder;

    /// The [`Writer`]'s encoder, if the sink writes through one. It shows what the format needs of each record.
    fn writing(_encoder: &Self::Encoder) -> Option<&Encoder> {
        None
    }

    /// The [`Writer`]'s page, likewise.
    fn written(_page: &mut Self::Page) -> Option<&mut Page> {
        None
    }

    /// Adds a finding to a page, on any thread. An error says why the record is refused in its place.
    fn encode(
        _encoder: &Self::Encoder,
        _page: &mut Self::Page,
        _subject: &Subject,
        _finding: &Finding,
    ) -> Result<(), String> {
        Ok(())
    }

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

impl Sink for () {
    type Encoder = ();
    type Page = ();
    type Error = Infallible;

    fn open(&mut self, _: &[Batch]) {}

    fn deliver(&mut self, (): &mut (), _: &[Remark], _: &Summary) -> Result<(), Infallible> {
        Ok(())
    }
}

impl<W: Write> Sink for Writer<W> {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open(&mut self, sample: &[Batch]) -> Encoder {
        sample.iter().for_each(|batch| self.expect_like(batch));
        self.encoder()
    }

    fn writing(encoder: &Encoder) -> Option<&Encoder> {
        Some(encoder)
    }

    fn written(page: &mut Page) -> Option<&mut Page> {
        Some(page)
    }

    #[inline(always)]
    fn encode(
        encoder: &Encoder,
        page: &mut Page,
        subject: &Subject,
        finding: &Finding,
    ) -> Result<(), String> {
        encoder.encode(page, subject, finding)
    }

    fn encode_tail(encoder: &Encoder, page: &mut Page, tail: &[u8]) {
        encoder.encode_tail(page, tail);
    }

    /// Flushes too, so that the other end of a pipe sees the answers so far.
    fn deliver(&mut self, page: &mut Page, _: &[Remark], _: &Summary) -> io::Result<()> {
        self.append(page).and_then(|()| self.get_mut().flush())
    }
}

/// The sink of [`Pipeline::for_each`](super::Pipeline::for_each), whose pages hold what was kept of each outcome.
pub(super) struct Values<'f, V, E>(pub &'f mut dyn FnMut(V) -> Result<(), E>);

impl<V: Send, E> Sink for Values<'_, V, E> {
    type Encoder = ();
    type Page = Vec<V>;
    type Error = E;

    fn open(&mut self, _: &[Batch]) {}

    fn deliver(&mut self, page: &mut Vec<V>, _: &[Remark], _: &Summary) -> Result<(), E> {
        page.drain(..).try_for_each(&mut *self.0)
    }
}

/// The sink of [`Pipeline::for_each_remark`](super::Pipeline::for_each_remark).
pub(super) struct Remarks<'f, E>(pub &'f mut dyn FnMut(&Remark) -> Result<(), E>);

impl<E> Sink for Remarks<'_, E> {
    type Encoder = ();
    type Page = ();
    type Error = E;

    fn open(&mut self, _: &[Batch]) {}

    fn deliver(&mut self, (): &mut (), remarks: &[Remark], _: &Summary) -> Result<(), E> {
        remarks.iter().try_for_each(&mut *self.0)
    }
}
