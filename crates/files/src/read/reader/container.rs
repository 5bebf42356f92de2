//! Opening a binary container, by whichever features are on.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::Reader;
use super::open::Origin;
use crate::read::container::Container;
use crate::read::source::Source;
#[cfg(any(feature = "parquet", feature = "zip"))]
use crate::read::split::section::Section;
#[cfg(any(feature = "numpy", feature = "parquet"))]
use crate::read::{InputFormat, Records, split::columns::Columns};
use crate::read::{ReadError, ReadOptions};
#[cfg(feature = "numpy")]
use crate::read::{layout::arrays::Arrays, split::npy::Array};

/// An input that has turned out to be a container.
#[cfg_attr(not(any(feature = "numpy", feature = "parquet")), allow(dead_code))]
pub(super) struct Packed {
    pub source: Source,
    pub origin: Origin,
    pub position: Arc<AtomicU64>,
}

impl Packed {
    #[cfg_attr(not(all(feature = "numpy", feature = "parquet")), allow(unused_mut, unused_variables))]
    pub fn open(mut self, container: Container, options: &ReadOptions) -> Result<Reader, ReadError> {
        match container {
            #[cfg(feature = "parquet")]
            Container::Parquet => {
                let file = crate::read::split::parquet::Parquet::open(self.whole()?)?;
                self.into_columns(Box::new(file), InputFormat::Parquet, options)
            }
            #[cfg(feature = "numpy")]
            Container::Npy => {
                let array = Array::open("", Box::new(std::io::BufReader::new(self.whole()?)))?;
                self.into_arrays(vec![array], InputFormat::Npy, options)
            }
            #[cfg(feature = "zip")]
            Container::Zip => super::archive::open(self, options),
            #[allow(unreachable_patterns)]
            _ => Err(container.refusal()),
        }
    }

    /// All of it, where any part can be read: its own file, or a copy.
    #[cfg(any(feature = "parquet", feature = "zip"))]
    pub fn whole(&mut self) -> Result<Section, ReadError> {
        use crate::ReadErrorKind::{Io, TooLarge};
        let file = self.origin.file.take().filter(|_| self.source.is_as_stored);
        if file.is_none() && self.origin.stored > Some(crate::read::split::store::MAX_COPY) {
            return Err(ReadError::new(
                TooLarge,
                None,
                "it is larger than the limit of 16 GiB: unpack it first",
            ));
        }
        let store = self.source.store_rest(file)?;
        self.source.check(None)?;
        Section::whole(store).map_err(|error| ReadError::new(Io, None, error))
    }

    #[cfg(feature = "numpy")]
    pub fn into_arrays(
        self,
        arrays: Vec<Array>,
        format: InputFormat,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        self.into_columns(Box::new(Arrays::new(arrays, options)?), format, options)
    }

    #[cfg(any(feature = "numpy", feature = "parquet"))]
    fn into_columns(
        self,
        columns: Box<dyn Columns>,
        format: InputFormat,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        if let Some(asked) = options.format.filter(|&asked| asked != format) {
            let cause = format!("the layout is {}, not {}", format.name(), asked.name());
            return Err(ReadError::new(crate::ReadErrorKind::Options, None, cause));
        }
        let (mut sample, progress) =
            (Records::default(), (self.position.clone(), self.origin.stored.unwrap_or(0)));
        let opened = super::columns::open(columns, format, options, progress, &mut sample)?;
        Ok(Reader::assemble(self.source, opened, sample, self.origin.stored, self.position))
    }
}
